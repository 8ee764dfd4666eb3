#include "tune/contest.h"

#include <math.h>

void contest_free(contest *c)
{
    arrival_clear(&c->skew);
    free(c->entries.at);
    free(c->field.at);
    free(c->ranking.at);
    g_free(c);
}

const entry *contest_find(const contest *c, const char *name)
{
    name = g_intern_string(name);
    for (int i = 0; i < c->entries.count; i++)
        if (c->entries.at[i].name == name)
            return &c->entries.at[i];
    return NULL;
}

entry *contest_entry(contest *c, const char *name)
{
    if (!contest_find(c, name))
        APPEND(c->entries) = (entry){g_intern_string(name), NAN, INFINITY};
    return (entry *)contest_find(c, name);
}

bool name_list_has(const name_list *list, const char *name)
{
    name = g_intern_string(name);
    for (int i = 0; i < list->count; i++)
        if (list->at[i] == name)
            return true;
    return false;
}

void contest_enter(contest *c, const char *name)
{
    if (name && !contest_entry(c, name)->failed && !name_list_has(&c->field, name))
        APPEND(c->field) = g_intern_string(name);
}

static int by_time(const void *a, const void *b, void *c)
{
    return COMPARE(contest_find(c, *(const char *const *)a)->timed.time_s,
                   contest_find(c, *(const char *const *)b)->timed.time_s);
}

void contest_close_heat(contest *c)
{
    if (c->field.count == 0)
        return;
    const char *earlier = contest_leader(c);
    c->ranking.count = 0;
    for (int i = 0; i < c->field.count; i++)
        if (kind_of_name(c->field.at[i]) == LIBCOLL && !contest_find(c, c->field.at[i])->failed)
            APPEND(c->ranking) = c->field.at[i];
    g_qsort_with_data(c->ranking.at, c->ranking.count, sizeof *c->ranking.at, by_time, c);
    c->field.count = 0;
    c->heats_run++;
    c->has_new_leader = contest_leader(c) != earlier;
}

static bool has_time(const entry *e) { return e && e->was_timed && !e->failed; }

gain contest_gain(const contest *c, const char *name)
{
    const entry *library = contest_find(c, LIBRARY_ALGORITHM), *ours = contest_find(c, name);
    gain found = {has_time(library) ? library->timed.time_s : 0, has_time(ours) ? ours->timed.time_s : 0};
    if (has_time(library) && has_time(ours)) {
        found.times = found.library_s / found.ours_s;
        found.error = hypot(library->timed.error, ours->timed.error);
    }
    return found;
}
