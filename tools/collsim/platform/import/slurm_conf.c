#include "platform/import/slurm_conf.h"

#include "platform/import/wiring.h"
#include "platform/read/hostlist.h"
#include "support/problem.h"
#include "support/spelling.h"
#include "support/text.h"
#include "support/text_file.h"

enum { MOST_INCLUDES = 200, LARGEST_INCLUDE = 16 << 20 };

static void group_free(gpointer data)
{
    slurm_group *group = data;
    g_free(group->name);
    g_free(group->place);
    g_ptr_array_unref(group->hosts);
    g_ptr_array_unref(group->switches);
    g_free(group);
}

slurm_conf *slurm_conf_new(void)
{
    slurm_conf *conf = g_new0(slurm_conf, 1);
    conf->switches = g_ptr_array_new_with_free_func(group_free);
    conf->blocks = g_ptr_array_new_with_free_func(group_free);
    conf->block_sizes = g_array_new(false, false, sizeof(int));
    return conf;
}

void slurm_conf_free(slurm_conf *conf)
{
    g_ptr_array_unref(conf->switches);
    g_ptr_array_unref(conf->blocks);
    g_array_unref(conf->block_sizes);
    g_free(conf);
}

static bool is_key(const char *typed, const char *key) { return g_ascii_strcasecmp(typed, key) == 0; }

static bool starts_with(const char *line, const char *word)
{
    return g_ascii_strncasecmp(line, word, strlen(word)) == 0;
}

bool slurm_conf_recognises(const char *line)
{
    return starts_with(line, "SwitchName") || starts_with(line, "BlockName") || starts_with(line, "RingName") ||
           starts_with(line, "Include ");
}

/* Where a value ends: at a space, unless that is in brackets or beside a comma. */
static char *end_of_value(char *value)
{
    char *end = value;
    for (bool in_brackets = false; *end; end++) {
        in_brackets = *end == '[' || (in_brackets && *end != ']');
        if (*end != ' ' || in_brackets)
            continue;
        char *next = end + strspn(end, " ");
        bool is_next_a_key = next[strspn(next, G_CSET_a_2_z G_CSET_A_2_Z)] == '=';
        if (is_next_a_key || (end[-1] != ',' && *next != ','))
            break;
        end = next - 1;
    }
    return end;
}

/* Cuts KEY=VALUE or KEY="VALUE" off the rest of a line. */
static bool take_setting(char **rest, char **key, char **value, GError **error)
{
    *key = *rest;
    char *key_end = *key + strcspn(*key, " ="), *equals = key_end + strspn(key_end, " ");
    if (*equals != '=' || key_end == *key)
        return bad_input(error, "'%.40s' is not KEY=VALUE; separate names with commas, and start a comment with #",
                         *key);
    *value = equals + 1 + strspn(equals + 1, " ");
    char *end;
    if (**value == '"') {
        end = strchr(++*value, '"');
        if (!end)
            return bad_input(error, "a '\"' is never closed");
    } else {
        end = end_of_value(*value);
    }
    *rest = *end ? end + 1 + strspn(end + 1, " ") : end;
    *key_end = *end = '\0';
    return true;
}

typedef struct {
    slurm_conf *conf;
    GPtrArray *names;
    bool are_hosts;
} name_list;

static bool add_name(const char *name, void *data, GError **error)
{
    name_list *list = data;
    if (list->are_hosts && !is_host_name(name))
        return bad_input(error, "'%.60s' is no host name; one has up to %d letters, digits, '-', '_' and '.'", name,
                         LONGEST_HOST_NAME);
    if (list->names->len >= MOST_IMPORTED_HOSTS || ++list->conf->name_count > MOST_CABLES)
        return bad_input(error, "the names pass the limit of %d on a line or %d in all", MOST_IMPORTED_HOSTS,
                         MOST_CABLES);
    g_ptr_array_add(list->names, g_strdup(name));
    return true;
}

static bool add_names(name_list list, char *value, GError **error)
{
    if (g_str_equal(value, "(null)")) /* scontrol's empty list */
        return true;
    for (char *item; (item = hostlist_next_item(&value));)
        if (!hostlist_expand(item, add_name, &list, error))
            return false;
    return true;
}

static bool read_link_speed(const char *value, double *speed, GError **error)
{
    int64_t number;
    if (!text_is_number(value, UINT32_MAX, &number))
        return bad_input(error, "LinkSpeed takes a whole number without a unit, not '%.40s'", value);
    *speed = (double)number;
    return true;
}

static bool read_block_sizes(GArray *sizes, char *value, GError **error)
{
    g_array_set_size(sizes, 0);
    for (const char *item; (item = hostlist_next_item(&value));) {
        int64_t number;
        if (!text_is_number(item, INT32_MAX, &number) || number == 0)
            return bad_input(error, "BlockSizes takes numbers of hosts, such as 16,64, not '%.40s'", item);
        int size = (int)number, before = sizes->len ? g_array_index(sizes, int, sizes->len - 1) : size;
        if (size % before != 0 || __builtin_popcount(size / before) != 1)
            return bad_input(error, "in BlockSizes, %d is not a power of two times %d", size, before);
        if (size > before || sizes->len == 0)
            g_array_append_val(sizes, size);
    }
    return true;
}

static bool start_group(GPtrArray *groups, const char *name, const char *place, slurm_group **group, GError **error)
{
    if (!*name || strchr(name, '='))
        return bad_input(error, "the name is missing");
    if (groups->len >= MOST_SWITCHES)
        return bad_input(error, "there are more than %d switches or blocks, which is the limit", MOST_SWITCHES);
    *group = g_new(slurm_group, 1);
    **group = (slurm_group){.name = g_strdup(name),
                            .place = g_strdup(place),
                            .hosts = g_ptr_array_new_with_free_func(g_free),
                            .switches = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(groups, *group);
    return true;
}

static bool refuse_key(const char *key, GError **error)
{
    static const char *const keys[] = {"SwitchName", "Switches", "Nodes", "LinkSpeed", "BlockName", "BlockSizes"};
    spelling guess = {.typed = key};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        spelling_offer(&guess, keys[i]);
    if (guess.best && is_key(key, guess.best))
        return bad_input(error, "%s needs SwitchName or BlockName before it; to continue a line, end it with \\", key);
    g_autofree char *advice = spelling_advice(&guess, "see `man topology.conf`");
    return bad_input(error, "topology.conf has no key '%.40s'; %s", key, advice);
}

/* `group` is the one that the line has started, or NULL. */
static bool apply_setting(slurm_conf *conf, const char *place, const char *key, char *value, slurm_group **group,
                          GError **error)
{
    if (is_key(key, "SwitchName"))
        return start_group(conf->switches, value, place, group, error);
    if (is_key(key, "BlockName"))
        return start_group(conf->blocks, value, place, group, error);
    if (is_key(key, "BlockSizes"))
        return read_block_sizes(conf->block_sizes, value, error);
    if (is_key(key, "RingName"))
        return bad_input(error, "rings cannot be imported; `collsim platform generate torus --shape N` writes one");
    if (*group && is_key(key, "Nodes"))
        return add_names((name_list){conf, (*group)->hosts, .are_hosts = true}, value, error);
    if (*group && is_key(key, "Switches"))
        return add_names((name_list){conf, (*group)->switches, .are_hosts = false}, value, error);
    if (*group && is_key(key, "LinkSpeed"))
        return read_link_speed(value, &(*group)->link_speed, error);
    bool is_from_scontrol = is_key(key, "Level") || is_key(key, "BlockIndex") || is_key(key, "BlockSize");
    return is_from_scontrol || refuse_key(key, error);
}

static bool add_include(slurm_conf *conf, const char *path, const char *place, const char *name, GError **error)
{
    if (++conf->include_count > MOST_INCLUDES)
        return bad_input(error, "%s: includes pass the limit of %d; does %s include itself?", place, MOST_INCLUDES,
                         name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *included = g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    if (!g_file_test(included, G_FILE_TEST_EXISTS)) { /* as when the files were copied from /etc/slurm */
        g_autofree char *base = g_path_get_basename(name);
        g_free(included);
        included = g_build_filename(folder, base, NULL);
    }
    if (!g_file_test(included, G_FILE_TEST_IS_REGULAR))
        return bad_input(error, "%s: there is no file '%.200s' to include; put it beside this one", place, name);
    g_autofree char *text = text_read_lines(included, LARGEST_INCLUDE, error);
    return text && slurm_conf_add(conf, included, text, error);
}

static bool add_statement(slurm_conf *conf, const char *place, char *statement, GError **error)
{
    if (starts_with(statement, "AggregatedBlock=")) /* scontrol's, made of the blocks above */
        return true;
    slurm_group *group = NULL;
    for (char *key, *value; *statement;)
        if (!take_setting(&statement, &key, &value, error) || !apply_setting(conf, place, key, value, &group, error))
            return false;
    return true;
}

/* Joins the lines from *next on while they end in a backslash, and drops their comments. */
static char *take_statement(char *const *lines, guint *next)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (bool goes_on = true; goes_on && lines[*next];) {
        const char *line = lines[(*next)++];
        g_autofree char *content = g_strchomp(g_strndup(line, strcspn(line, "#")));
        goes_on = g_str_has_suffix(content, "\\");
        g_string_append_len(joined, content, (gssize)(strlen(content) - goes_on));
    }
    return text_plain(joined->str);
}

bool slurm_conf_add(slurm_conf *conf, const char *path, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (guint next = 0; lines[next];) {
        g_autofree char *place = g_strdup_printf("%s:%u", path, next + 1);
        g_autofree char *statement = take_statement(lines, &next);
        if (starts_with(statement, "Include ")) {
            if (!add_include(conf, path, place, g_strstrip(statement + strlen("Include ")), error))
                return false;
        } else if (!add_statement(conf, place, statement, error)) {
            g_prefix_error(error, "%s: ", place);
            return false;
        }
    }
    return true;
}
