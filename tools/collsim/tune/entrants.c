#include "tune/entrants.h"

#include "rules/adapt.h"

#include <math.h>

/* The model would have to be badly wrong for one to win that is so far behind in simulation. */
static const double FAR_BEHIND = 4;

/* A family is searched for its best in the model, so a few of its shapes run, but no more. */
enum { MOST_OF_A_FAMILY = 3 };

static const double NEIGHBOURING_SIZES = 4.1; /* two doublings, with room for sizes that are rounded to elements */
enum { CHALLENGING_KINDS = 2 };

static bool same_family(const char *a, const char *b)
{
    size_t length = strcspn(a, ":");
    return length == strcspn(b, ":") && strncmp(a, b, length) == 0;
}

/* Names of one kind differ only in their numbers. */
static bool same_kind(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, G_CSET_DIGITS);
        b += strspn(b, G_CSET_DIGITS);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool adds_a_kind(const contest *c, const char *name, int most_of_family)
{
    int relatives = 0;
    for (int i = 0; i < c->field.count; i++) {
        if (same_kind(c->field.at[i], name) && !contest_find(c, c->field.at[i])->was_timed)
            return false;
        relatives += same_family(c->field.at[i], name);
    }
    return relatives < most_of_family;
}

/* One that the model cannot rate comes last. */
static const entry *best_new_kind(const contest *c, int most_of_family)
{
    double least_s = INFINITY;
    const entry *best = NULL;
    for (const entry *e = c->entries.at; e < c->entries.at + c->entries.count; e++) {
        least_s = fmin(least_s, e->estimated_s);
        if (!e->was_timed && kind_of_name(e->name) == LIBCOLL && adds_a_kind(c, e->name, most_of_family) &&
            (!best || e->estimated_s < best->estimated_s))
            best = e;
    }
    return best && (isinf(best->estimated_s) || best->estimated_s <= FAR_BEHIND * least_s) ? best : NULL;
}

/* Every other turn is for a family that has none in the field. */
void enter_kinds(contest *c, int most)
{
    for (int turn = 0; turn < most; turn++) {
        const entry *next = turn % 2 ? best_new_kind(c, 1) : NULL;
        next = next ? next : best_new_kind(c, MOST_OF_A_FAMILY);
        next = next ? next : best_new_kind(c, 1);
        if (!next)
            return;
        contest_enter(c, next->name);
    }
}

static void enter_if_new(contest *c, const char *name)
{
    if (name && !contest_entry(c, name)->was_timed)
        contest_enter(c, name);
}

static void enter_choice(contest *c, const choice *chosen)
{
    char name[MAX_NAME_LENGTH];
    choice valid;
    reason why;
    choice_name(chosen, name);
    if (choice_parse(c->collective, name, &valid, &why))
        enter_if_new(c, name);
}

/* Real networks like other segments than models do, and by far. */
static void enter_scaled(contest *c, const char *name, double factor)
{
    choice around;
    reason why;
    if (!name || !choice_parse(c->collective, name, &around, &why))
        return;
    for (int i = 0; i < MAX_PARAMETERS && around.algorithm->parameters[i].name; i++) {
        const parameter *p = &around.algorithm->parameters[i];
        if (p->check || p->list || g_str_equal(p->name, "ports"))
            continue;
        choice changed = around;
        int64_t value = CLAMP((int64_t)ceil(choice_number(&around, i) * factor), p->least, p->most);
        snprintf(changed.arguments[i].text, MAX_VALUE_LENGTH, "%" G_GINT64_FORMAT, value);
        changed.arguments[i].numbers[0] = value;
        /* Two sizes that both hold all the data are the same. */
        if (choice_number(&around, i) < c->bytes || value < c->bytes)
            enter_choice(c, &changed);
    }
}

static bool is_neighbour(const contest *c, const contest *other)
{
    return other->collective == c->collective &&
           MAX(other->bytes, c->bytes) <= NEIGHBOURING_SIZES * MIN(other->bytes, c->bytes);
}

void enter_challengers(contest *c, const contest_list *others)
{
    const char *leader = contest_leader(c), *second = c->ranking.count > 1 ? c->ranking.at[1] : NULL;
    contest_enter(c, leader);
    int defenders = c->field.count;
    for (guint i = 0; i < others->len; i++)
        if (is_neighbour(c, contest_at(others, i)))
            enter_if_new(c, contest_leader(contest_at(others, i)));
    enter_scaled(c, leader, 1.0 / 2);
    enter_scaled(c, leader, 2);
    enter_kinds(c, CHALLENGING_KINDS);
    enter_scaled(c, leader, 1.0 / 4);
    enter_scaled(c, second, 1.0 / 2);
    enter_scaled(c, second, 2);
    if (c->field.count == defenders)
        c->field.count = 0;
}

static level_list levels_on(const site *s, const allocation *a)
{
    layout *where = site_layout(s, a);
    level_list levels = levels_of(where);
    layout_free(where);
    return levels;
}

void enter_job_leader(const site *s, contest *c, const contest_list *of_job)
{
    for (guint i = 0; i < of_job->len; i++) {
        const contest *same = contest_at(of_job, i);
        choice leader;
        reason why;
        if (same->collective != c->collective || same->bytes != c->bytes || !contest_leader(same) ||
            !choice_parse(c->collective, contest_leader(same), &leader, &why))
            continue;
        level_list found_on = levels_on(s, same->where), wanted = levels_on(s, c->where);
        choice adapted = choice_adapt(&leader, &found_on, &wanted);
        enter_choice(c, &adapted);
    }
}
