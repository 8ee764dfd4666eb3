#include "sweep/trend.h"

enum { MOST_HALVINGS = 10 };
static const double NARROW_ENOUGH = 1.04; /* its middle is then within 2% of the change */

static const char *own_winner(const sweep_step *each, sweep_point point)
{
    for (guint i = 0; i < each->rows->len; i++)
        if (result_at(each->rows, i)->ranks == point.ranks && result_at(each->rows, i)->bytes == point.bytes) {
            const result *winner = point_verdict(each->rows, i).winner;
            return winner ? winner->algorithm : NULL;
        }
    return NULL;
}

/* The one as given comes first, and so takes the ties. */
static void list_winners(const sweep_steps *steps, sweep_point point, const char **names)
{
    for (int i = 0, count = 0; i < steps->count; i++) {
        const char *name = own_winner(&steps->at[(steps->as_given + i) % steps->count], point);
        if (name && !g_strv_contains(names, name))
            names[count++] = name;
    }
}

static bool find_winners(time_cache *t, const sweep_steps *steps, trend *c, GError **error)
{
    const char *names[MOST_VALUES + 2] = {0};
    list_winners(steps, c->point, names);
    for (int i = 0; i < steps->count; i++) {
        double value = steps->at[i].value;
        if (!time_cache_fill(t, value, c->point, names, error))
            return false;
        c->at[i] = (trend_step){.time_s = INFINITY, .kept_s = INFINITY, .change_at = NAN};
        for (const char **name = names; *name; name++)
            if (time_cache_seconds(t, value, c->point, *name) < c->at[i].time_s) {
                c->at[i].winner = *name;
                c->at[i].time_s = time_cache_seconds(t, value, c->point, *name);
            }
    }
    const char *kept = c->at[steps->as_given].winner;
    for (int i = 0; i < steps->count && kept; i++)
        c->at[i].kept_s = time_cache_seconds(t, steps->at[i].value, c->point, kept);
    return true;
}

static bool has_lost(time_cache *t, sweep_point point, const trend_step *change, double value, bool *lost,
                     GError **error)
{
    if (!time_cache_fill(t, value, point, (const char *[]){change->replaces, change->winner, NULL}, error))
        return false;
    *lost = time_cache_seconds(t, value, point, change->replaces) >
            WORTH_A_CHANGE * time_cache_seconds(t, value, point, change->winner);
    return true;
}

static double halfway(double a, double b) { return a > 0 && b > 0 ? sqrt(a * b) : (a + b) / 2; }

/* The old winner holds at `near`, and has lost at `far`. */
static bool narrow_down(time_cache *t, sweep_point point, double near, double far, trend_step *change, GError **error)
{
    /* If the platform's own figures differ, no one value stands for them, and the change may not lie in between. */
    const variation *v = t->variation;
    bool lost = false;
    if (!v->axis->by_factors && v->least != v->most && !has_lost(t, point, change, near, &lost, error))
        return false;
    if (lost)
        return true;
    for (int i = 0; i < MOST_HALVINGS && fmax(near, far) > NARROW_ENOUGH * fmin(near, far); i++) {
        double middle = halfway(near, far);
        if (!has_lost(t, point, change, middle, &lost, error))
            return false;
        if (lost)
            far = middle;
        else
            near = middle;
    }
    change->change_at = halfway(near, far);
    return true;
}

static bool walk_away(time_cache *t, const sweep_steps *steps, int direction, trend *c, GError **error)
{
    const char *holder = c->at[steps->as_given].winner;
    for (int i = steps->as_given + direction; holder && i >= 0 && i < steps->count; i += direction) {
        trend_step *here = &c->at[i];
        here->replaced_s = time_cache_seconds(t, steps->at[i].value, c->point, holder);
        if (here->replaced_s <= WORTH_A_CHANGE * here->time_s)
            continue;
        here->replaces = holder;
        holder = here->winner;
        if (!narrow_down(t, c->point, steps->at[i - direction].position, steps->at[i].position, here, error))
            return false;
    }
    return true;
}

bool trend_find(time_cache *t, const sweep_steps *steps, sweep_point point, trend *found, GError **error)
{
    found->point = point;
    return find_winners(t, steps, found, error) && walk_away(t, steps, -1, found, error) &&
           walk_away(t, steps, 1, found, error);
}
