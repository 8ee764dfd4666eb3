#include "search/neighbours.h"

#include <math.h>
#include <string.h>

/* Doubling and halving come first. */
static const double SCALINGS[] = {2, 0.5, 1.4, 0.7, 1.15, 0.87, 1.05, 0.95};
enum { COARSE_FACTORS = 2, MIDDLE_FACTORS = 6 };

/* A place on the way down from a candidate. */
typedef struct {
    search *s;
    choice chosen;
    double score;
} descent;

/* Moves to the candidate with these settings, given as in "segments=8", if it is better. */
static bool step_to(descent *d, const char *settings)
{
    char name[MAX_NAME_LENGTH];
    choice_name(&d->chosen, name);
    g_autofree char *changed = g_strconcat(name, ":", settings, NULL);
    double score = search_try(d->s, "%s", changed);
    reason why;
    if (!(score < LEAST_GAIN * d->score))
        return false;
    d->score = score;
    return choice_parse(d->s->call.collective, changed, &d->chosen, &why);
}

static char *scaled_setting(const descent *d, const char *key, double factor)
{
    double value = (double)choice_value(&d->chosen, key, 0) * factor;
    return g_strdup_printf("%s=%.0f", key, factor > 1 ? fmax(1, ceil(value)) : floor(value));
}

static bool scale(descent *d, const char *key, double factor)
{
    g_autofree char *setting = scaled_setting(d, key, factor);
    return step_to(d, setting);
}

/* Shorter segments keep a link busy only if more of them are under way. */
static bool scale_with_flight(descent *d, const char *key, double factor)
{
    if (search_plays_fair(d->s) || !choice_argument(&d->chosen, "in_flight"))
        return false;
    bool shorter = (factor > 1) == g_str_equal(key, "segments");
    g_autofree char *own = scaled_setting(d, key, factor), *flight = scaled_setting(d, "in_flight", shorter ? 2 : 0.5);
    g_autofree char *both = g_strconcat(own, ":", flight, NULL);
    return step_to(d, both);
}

static int factors_for(const descent *d, const parameter *kind)
{
    const search *s = d->s;
    if (g_str_equal(kind->name, "in_flight")) {
        bool is_pipelined = choice_value(&d->chosen, "segments", 1) > 1 || choice_argument(&d->chosen, "segment") ||
                            !choice_value(&d->chosen, "pack", 1);
        return is_pipelined && !search_plays_fair(s) ? COARSE_FACTORS : 0;
    }
    if (g_str_equal(kind->name, "inner"))
        return s->net->hosts.count + 1 < s->call.ranks ? MIDDLE_FACTORS : 0;
    if (g_str_has_prefix(kind->name, "segment"))
        return search_plays_fair(s) ? COARSE_FACTORS : MIDDLE_FACTORS;
    if (kind->list || kind->check)
        return 0;
    return g_str_equal(kind->name, "window") ? COARSE_FACTORS : COUNT_OF(SCALINGS);
}

void number_neighbours(search *s, const choice *around)
{
    char name[MAX_NAME_LENGTH];
    choice_name(around, name);
    descent d = {s, *around, search_try(s, "%s", name)};
    const parameter *kinds = around->algorithm->parameters;
    for (int i = 0; i < COUNT_OF(SCALINGS); i++)
        for (const parameter *kind = kinds; kind < kinds + MAX_PARAMETERS && kind->name; kind++) {
            bool cuts = i < COARSE_FACTORS && g_str_has_prefix(kind->name, "segment");
            while (i < factors_for(&d, kind) &&
                   (scale(&d, kind->name, SCALINGS[i]) || (cuts && scale_with_flight(&d, kind->name, SCALINGS[i]))))
                continue;
        }
}

char *radix_list_text(const radix_list *list)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < list->count; i++)
        g_string_append_printf(text, "%s%d", i ? "-" : "", list->at[i]);
    return g_string_free(text, false);
}

/* Puts one or two radixes in the place of `replaced` from `at` on. A `second` of 1 is none. */
static void try_replacing(search *s, const choice *around, radix_list list, span replaced, int first, int second)
{
    int added = second > 1 ? 2 : 1, later = list.count - (int)replaced.end;
    list.count = (int)replaced.start + added + later;
    if (first < 2 || list.count > MAX_LIST_LENGTH)
        return;
    memmove(&list.at[replaced.start + added], &list.at[replaced.end], later * sizeof(int));
    list.at[replaced.start + added - 1] = second;
    list.at[replaced.start] = first;
    g_autofree char *text = radix_list_text(&list);
    search_vary(s, around, "radix", "%s", text);
}

void radix_list_neighbours(search *s, const choice *around)
{
    const argument *given = choice_argument(around, "radix");
    radix_list list = {given->count};
    for (int i = 0; i < list.count; i++)
        list.at[i] = (int)given->numbers[i];
    for (int i = 0; i < list.count; i++) {
        int radix = list.at[i], halves[2];
        if (radix >= 4) {
            even_radixes(radix, 2, halves);
            try_replacing(s, around, list, (span){i, i + 1}, halves[0], halves[1]);
        }
        if (i + 1 == list.count)
            break;
        int both = (int)MIN((int64_t)radix * list.at[i + 1], s->net->layout->ranks);
        const int options[] = {both, list.at[i + 1], 2 * radix, radix / 2, radix + 1, radix - 1};
        for (int option = 0; option < COUNT_OF(options); option++)
            if (options[option] >= 2 && options[option] <= both)
                try_replacing(s, around, list, (span){i, i + 2}, options[option],
                              (int)divide_up(both, options[option]));
    }
    number_neighbours(s, around);
}
