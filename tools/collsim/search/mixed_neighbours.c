/* The neighbours of a mixed-radix candidate. Each is offered with a guess of its time over the candidate's. */
#include "patterns/rounds/script.h"
#include "search/families.h"
#include "search/recipe_names.h"
#include "search/recipes.h"
#include "search/sketched.h"

#include <math.h>

/* The guesses for changes that the sketch cannot judge, by how they pay. */
static const double OFTEN = 0.985, SOMETIMES = 0.995, SELDOM = 1.005;

/* The sketch's ratio counts to this power: less where it foresees a gain, since it was climbed already. */
static const double TRUST_IN_GAIN = 0.25, TRUST_IN_LOSS = 0.4;

static const double HARDLY_WORSE = 1.015; /* a ratio of two scores */

enum { IN_FLIGHT_STEP = 4 };

typedef struct {
    search *s;
    const choice *chosen;
    recipe r;
} origin;

static void offer_recipe(const origin *from, recipe r, double guess)
{
    g_autofree char *name = recipe_name(from->s, r);
    if (name)
        search_offer(from->s, from->chosen, guess, name);
}

static void offer_setting(const origin *from, const char *key, int64_t value, double guess)
{
    if (!choice_argument(from->chosen, key) || choice_value(from->chosen, key, 0) == value)
        return;
    char name[MAX_NAME_LENGTH];
    choice_name(from->chosen, name);
    g_autofree char *changed = g_strdup_printf("%s:%s=%" G_GINT64_FORMAT, name, key, value);
    search_offer(from->s, from->chosen, guess, changed);
}

static void offer_segments(const origin *from)
{
    recipe in_step = from->r;
    in_step.ahead = MAX(in_step.ahead, 1);
    recipe_list others = {0};
    sketched_list allowed = {0};
    add_other_segments(from->s, &in_step, &others);
    for (int i = 0; i < others.count; i++)
        add_sketched(from->s, &allowed, others.at[i]);
    for (int i = 0; i < allowed.count; i++)
        offer_recipe(from, allowed.at[i].r, OFTEN);
    free(others.at);
    free(allowed.at);
}

/* A projection does not show what these do. */
static void offer_limits(const origin *from)
{
    const recipe *r = &from->r;
    int usual = usual_awaited(from->s);
    offer_setting(from, "awaited", r->awaited > 0 ? 0 : usual, SOMETIMES);
    if (r->ahead > 0) {
        recipe by_bytes = *r;
        by_bytes.ahead = 0;
        by_bytes.awaited = usual;
        by_bytes.in_flight = MESSAGES_IN_FLIGHT;
        offer_recipe(from, by_bytes, SOMETIMES);
        offer_setting(from, "ahead", r->ahead / 2, SELDOM);
        offer_setting(from, "ahead", 2 * r->ahead < r->segments ? 2 * r->ahead : 0, OFTEN);
        offer_setting(from, "in_flight", MAX(r->in_flight / IN_FLIGHT_STEP, MESSAGES_IN_FLIGHT), SOMETIMES);
        if (!search_plays_fair(from->s))
            offer_setting(from, "in_flight", (int64_t)IN_FLIGHT_STEP * r->in_flight, SOMETIMES);
        return;
    }
    offer_setting(from, "ahead", r->segments > 1, SELDOM);
    offer_setting(from, "awaited", r->awaited > 0 ? r->awaited / AWAITED_STEP : AWAITED_STEP * usual, SELDOM);
    offer_setting(from, "awaited", (int64_t)AWAITED_STEP * r->awaited, SELDOM);
    if (r->packs && r->segments * r->ports == 1)
        return;
    offer_setting(from, "in_flight", r->in_flight / 2, SELDOM);
    if (!search_plays_fair(from->s))
        offer_setting(from, "in_flight", (int64_t)2 * r->in_flight, SELDOM);
}

static void offer_owners(const origin *from)
{
    const int owners[] = {0, owners_like(from->s, MEDIAN), owners_like(from->s, NARROWEST)};
    recipe r = from->r;
    for (int i = 0; i < COUNT_OF(owners); i++)
        if ((r.owners = owners[i]) != from->r.owners)
            offer_recipe(from, r, SOMETIMES);
}

static void offer_sketched(const origin *from, double own_score)
{
    sketched_list nearby = sketch_nearby(from->s, &from->r);
    for (int i = 0; i < nearby.count; i++) {
        double ratio = nearby.at[i].score / own_score;
        if (ratio < SURELY_WORSE)
            offer_recipe(from, nearby.at[i].r, pow(ratio, ratio < 1 ? TRUST_IN_GAIN : TRUST_IN_LOSS));
    }
    free(nearby.at);
}

/* Whether one that differs only in its limits, and is hardly worse, has offered its neighbours. They would do alike.
 * The leader offers its own all the same. */
static bool has_explored_like(const origin *from)
{
    const proposal *own = search_known(from->s, from->chosen);
    for (guint i = 0; i < from->s->proposals->len && own->score > from->s->best; i++) {
        const proposal *each = from->s->proposals->pdata[i];
        const choice *other = &each->chosen;
        if (each == own || !each->explored || each->projected != own->projected ||
            other->algorithm != from->chosen->algorithm || each->score > HARDLY_WORSE * own->score ||
            each->time == own->time)
            continue;
        if (g_str_equal(choice_argument(other, "plan")->text, choice_argument(from->chosen, "plan")->text) &&
            choice_value(other, "segments", 1) == from->r.segments && choice_value(other, "ports", 1) == from->r.ports)
            return true;
    }
    return false;
}

void mixed_neighbours(search *s, const choice *around)
{
    origin from = {s, around, recipe_of(around)};
    sketched_list own = {0};
    if (s->net->layout->ranks > 1)
        add_sketched(s, &own, from.r);
    if (own.count == 0)
        return;
    offer_setting(&from, "pack", !from.r.packs, SOMETIMES);
    offer_owners(&from);
    if (!recipe_is_projected(s, &from.r))
        offer_limits(&from);
    if (!has_explored_like(&from)) {
        offer_segments(&from);
        offer_sketched(&from, own.at[0].score);
    }
    free(own.at);
}
