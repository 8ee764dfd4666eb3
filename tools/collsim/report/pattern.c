#include "report/pattern.h"

#include "schedule/walker.h"
#include "words/settings.h"

/* A second or so of work. */
enum { MOST_MESSAGES = 1000000 };

typedef struct {
    int from, to, step, level;
    int64_t bytes;
} arrow;

typedef struct {
    const level_map *map;
    int64_t unit;
    VECTOR(arrow) arrows;
    int steps;
} traffic;

static void add_arrow(traffic *t, int from, int to, int in_step, int64_t bytes)
{
    if (from == to)
        return;
    APPEND(t->arrows) = (arrow){from, to, in_step, level_between(t->map, from, to), bytes};
    t->steps = MAX(t->steps, in_step + 1);
}

/* A level's steps stay in one phase unless over `pause` steps pass from one to the next. False if that gives too many
 * phases. */
static bool cut_phases(call_pattern *p, const traffic *t, const bool *is_busy, int pause)
{
    int levels = t->map->level_count;
    p->count = 0;
    for (int now = 0; now < t->steps; now++)
        for (int level = 0; level < levels; level++) {
            if (!is_busy[(size_t)now * levels + level])
                continue;
            int open = p->count - 1;
            while (open >= 0 && p->phases[open].level != level)
                open--;
            if (open >= 0 && now - p->phases[open].last_step <= pause)
                p->phases[open].last_step = now;
            else if (p->count == MOST_PHASES)
                return false;
            else
                p->phases[p->count++] = (phase){level, now, now, .least_bytes = INT64_MAX};
        }
    return true;
}

static bool belongs(const arrow *a, const phase *to)
{
    return a->level == to->level && a->step >= to->first_step && a->step <= to->last_step;
}

/* Gives the group with the most messages. */
static int count_messages(phase *ph, const traffic *t)
{
    const named_level *level = &t->map->levels[ph->level];
    g_autofree int *by_group = g_new0(int, level->groups);
    for (const arrow *a = t->arrows.at; a < t->arrows.at + t->arrows.count; a++)
        if (belongs(a, ph)) {
            ph->groups += by_group[level->group_of[a->from]]++ == 0;
            ph->messages++;
            ph->least_bytes = MIN(ph->least_bytes, a->bytes);
            ph->most_bytes = MAX(ph->most_bytes, a->bytes);
        }
    int busiest = 0;
    for (int group = 0; group < level->groups; group++)
        busiest = by_group[group] > by_group[busiest] ? group : busiest;
    return busiest;
}

static void fill_phase(phase *ph, const traffic *t)
{
    int group = count_messages(ph, t), first = INT_MAX, last = 0;
    const int *group_of = t->map->levels[ph->level].group_of, *member_of = level_below(t->map, ph->level)->group_of;
    for (int rank = 0; rank < t->map->ranks.groups; rank++)
        if (group_of[rank] == group) {
            first = MIN(first, member_of[rank]);
            last = MAX(last, member_of[rank]);
        }
    ph->members = last - first + 1;
    ph->places = MIN(ph->members, MOST_MEMBERS_DRAWN);
    for (const arrow *a = t->arrows.at; a < t->arrows.at + t->arrows.count; a++)
        if (belongs(a, ph) && group_of[a->from] == group)
            ph->sends[(member_of[a->from] - first) * ph->places / ph->members]
                     [(member_of[a->to] - first) * ph->places / ph->members] = true;
}

/* It frees the arrows. */
static call_pattern *pattern_of(traffic *t)
{
    call_pattern *p = g_new0(call_pattern, 1);
    g_autofree bool *is_busy = g_new0(bool, (size_t)t->steps * t->map->level_count);
    for (const arrow *a = t->arrows.at; a < t->arrows.at + t->arrows.count; a++)
        is_busy[(size_t)a->step * t->map->level_count + a->level] = true;
    for (int pause = 0; !cut_phases(p, t, is_busy, pause) && pause < t->steps;)
        pause = 2 * pause + 1;
    for (int i = 0; i < p->count; i++)
        fill_phase(&p->phases[i], t);
    free(t->arrows.at);
    return p;
}

/* The walk's clock counts steps. */
static void take_step(void *user, walked_step *reader, walked_step *writer)
{
    traffic *t = user;
    reader->end = reader->start;
    if (reader == writer)
        return;
    add_arrow(t, reader->rank, writer->rank, (int)reader->start, reader->step->count * t->unit);
    writer->end = fmax(writer->start, reader->start + 1);
}

call_pattern *pattern_of_schedule(const choice *chosen, const level_map *map, call_shape call)
{
    choice whole = choice_unpipelined(chosen);
    schedule *steps = choice_schedule(&whole, map->layout, call, ALL_RANKS, MOST_MESSAGES);
    if (!steps)
        return NULL;
    traffic t = {map, call.unit};
    reason why;
    schedule_walk(steps, take_step, &t, &why);
    schedule_free(steps);
    return pattern_of(&t);
}

call_pattern *pattern_of_trace(const trace *from, const level_map *map)
{
    traffic t = {map};
    g_autofree int *depths = trace_depths(from);
    for (size_t i = 0; i < from->messages->count; i++) {
        const traced_message *m = &from->messages->at[i];
        add_arrow(&t, m->from, m->to, depths[i] - 1, m->bytes);
    }
    return pattern_of(&t);
}
