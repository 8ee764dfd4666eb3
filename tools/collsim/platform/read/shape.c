#include "platform/read/shape.h"

#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"

enum { MOST_LISTS = 4, MOST_LINKS = 1 << 25 };

/* Lists of numbers: commas within a list, semicolons between them. */
typedef struct {
    int count, length[MOST_LISTS], numbers[MOST_LISTS][SHAPE_MOST_LEVELS];
} number_lists;

static bool parse_lists(const char *text, number_lists *lists)
{
    *lists = (number_lists){.count = 1};
    for (const char *at = text;; at++) {
        int list = lists->count - 1;
        int64_t number;
        at += strspn(at, " ");
        if (list == MOST_LISTS || lists->length[list] == SHAPE_MOST_LEVELS ||
            !text_take_number(&at, MOST_HOSTS, &number) || number == 0)
            return false;
        lists->numbers[list][lists->length[list]++] = (int)number;
        at += strspn(at, " ");
        if (*at != ',' && *at != ';')
            return !*at;
        lists->count += *at == ';';
    }
}

static bool read_torus(const number_lists *lists, shape *s)
{
    bool has_side_of_one = false;
    for (int i = 0; i < lists->length[0]; i++) {
        int side = lists->numbers[0][i];
        if (side > 1 || !has_side_of_one) /* a second one adds nothing, and makes SimGrid declare a link twice */
            s->size[s->levels++] = side;
        has_side_of_one |= side == 1;
    }
    return lists->count == 1;
}

static bool read_fat_tree(const number_lists *lists, shape *s)
{
    if (lists->count != 4 || lists->length[0] != 1)
        return false;
    s->levels = lists->numbers[0][0];
    memcpy(s->size, lists->numbers[1], sizeof s->size);
    memcpy(s->parents, lists->numbers[2], sizeof s->parents);
    memcpy(s->cables, lists->numbers[3], sizeof s->cables);
    return lists->length[1] == s->levels && lists->length[2] == s->levels && lists->length[3] == s->levels;
}

static bool read_dragonfly(const number_lists *lists, shape *s)
{
    for (s->levels = 0; s->levels < MOST_LISTS; s->levels++) {
        if (lists->length[s->levels] != (s->levels == DRAGONFLY_HOSTS ? 1 : 2))
            return false;
        s->size[s->levels] = lists->numbers[s->levels][0];
        s->cables[s->levels] = lists->numbers[s->levels][1];
    }
    return true;
}

static double count_links(const shape *s)
{
    if (s->kind == SHAPE_DRAGONFLY)
        return (double)s->hosts / s->size[DRAGONFLY_HOSTS] * (s->size[DRAGONFLY_ROUTERS] + s->size[DRAGONFLY_CHASSIS]) /
               2;
    double links = 0, nodes = s->hosts;
    for (int level = 0; s->kind == SHAPE_FAT_TREE && level < s->levels; level++) {
        links += nodes * s->parents[level] * s->cables[level];
        nodes *= (double)s->parents[level] / s->size[level];
    }
    return links;
}

bool shape_parse(shape_kind kind, const char *parameters, shape *read, GError **error)
{
    static const struct {
        bool (*read)(const number_lists *, shape *);
        const char *form;
    } kinds[] = {
        [SHAPE_TORUS] = {read_torus, "a torus; give its sides, such as 4,4,2"},
        [SHAPE_FAT_TREE] = {read_fat_tree, "a fat tree; give LEVELS;CHILDREN;PARENTS;LINKS with one number for each "
                                           "level in each list, such as 2;8,8;1,2;1,1"},
        [SHAPE_DRAGONFLY] = {read_dragonfly, "a dragonfly; give GROUPS,LINKS;CHASSIS,LINKS;ROUTERS,LINKS;HOSTS, such "
                                             "as 4,2;2,1;4,1;3"},
    };
    *read = (shape){.kind = kind};
    if (!kinds[kind].read)
        return true;
    g_autofree char *plain = text_plain(parameters);
    number_lists lists;
    if (!parse_lists(plain, &lists) || !kinds[kind].read(&lists, read))
        return bad_input(error, "'%.60s' does not describe %s", plain, kinds[kind].form);
    double hosts = 1;
    for (int level = 0; level < read->levels; level++)
        hosts *= read->size[level];
    if (hosts > MOST_HOSTS)
        return bad_input(error, "'%s' gives more than %d hosts, which is the limit", plain, MOST_HOSTS);
    read->hosts = (int)hosts;
    if (count_links(read) > MOST_LINKS)
        return bad_input(error, "'%s' gives more than %d links, which is the limit", plain, MOST_LINKS);
    if (kind == SHAPE_DRAGONFLY && read->size[DRAGONFLY_GROUPS] > read->size[DRAGONFLY_ROUTERS])
        return bad_input(error,
                         "a dragonfly with %d groups needs at least as many routers in a chassis, not %d, or SimGrid "
                         "crashes; use fewer groups or more routers",
                         read->size[DRAGONFLY_GROUPS], read->size[DRAGONFLY_ROUTERS]);
    return true;
}

static void append_list(GString *text, const int *numbers, int count)
{
    if (count > 0 && text->len > 0)
        g_string_append_c(text, ';');
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%d", i ? "," : "", numbers[i]);
}

char *shape_parameters(const shape *s)
{
    GString *text = g_string_new(NULL);
    if (s->kind == SHAPE_DRAGONFLY) {
        for (int level = 0; level < s->levels; level++)
            append_list(text, (int[]){s->size[level], s->cables[level]}, level == DRAGONFLY_HOSTS ? 1 : 2);
        return g_string_free(text, false);
    }
    int tree_levels = s->kind == SHAPE_FAT_TREE ? s->levels : 0;
    append_list(text, &s->levels, tree_levels > 0);
    append_list(text, s->size, s->levels);
    append_list(text, s->parents, tree_levels);
    append_list(text, s->cables, tree_levels);
    return g_string_free(text, false);
}
