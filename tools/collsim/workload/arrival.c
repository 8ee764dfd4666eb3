#include "workload/arrival.h"

#include "measure/trial.h"
#include "support/dice.h"
#include "support/english.h"
#include "support/problem.h"
#include "support/quantity.h"
#include "support/text.h"
#include "support/units.h"

enum { USUAL_DRAWS = 8 };

#define LAWS "uniform:WIDTH, normal:SD, exponential:MEAN, late-rank:TIME[@RANK], late-host:TIME[@HOST] or a file"

static const char *const law_names[] = {[UNIFORM_SPREAD] = "uniform",
                                        [NORMAL_SPREAD] = "normal",
                                        [EXPONENTIAL_SPREAD] = "exponential",
                                        [LATE_RANK] = "late-rank",
                                        [LATE_HOST] = "late-host"};

/* TOGETHER if the text names none. */
static arrival_law law_of(const char *text)
{
    g_autofree char *name = text_plain(text);
    g_strchomp(g_strdelimit(g_strdelimit(name, ":", '\0'), "_", '-'));
    for (arrival_law law = UNIFORM_SPREAD; law < FROM_FILE; law++)
        if (g_ascii_strcasecmp(name, law_names[law]) == 0)
            return law;
    return TOGETHER;
}

bool arrival_is_file(const char *text)
{
    return text && (strchr(text, '/') || !strchr(text, ':') || law_of(text) == TOGETHER);
}

static bool parse_time(const char *text, double *seconds, GError **error)
{
    quantity time;
    if (!quantity_parse(QUANTITY_TIME, text, &time, error))
        return false;
    *seconds = time.value;
    if (!*time.unit && time.value != 0)
        return bad_input(error, "'%s' needs a unit, as in %sus", text, time.number);
    return (time.value >= 0 && time.value <= LATEST_ARRIVAL_S) ||
           bad_input(error, "give a time from 0 to %d s", LATEST_ARRIVAL_S);
}

static bool parse_law(const char *text, arrival *a, GError **error)
{
    g_autofree char *plain = text_plain(strchr(text, ':') + 1);
    g_auto(GStrv) parts = g_strsplit(plain, "@", 2);
    a->law = law_of(text);
    if (!parts[0] || strchr(parts[0], ':') || (parts[1] && a->law != LATE_RANK && a->law != LATE_HOST))
        return bad_input(error, "give " LAWS);
    if (!parse_time(parts[0], &a->seconds, error))
        return false;
    a->who = parts[1] ? g_strstrip(g_strdup(parts[1])) : NULL;
    gint64 rank = 0;
    if (a->who && a->law == LATE_RANK && !g_ascii_string_to_signed(a->who, 10, 0, MOST_RANKS, &rank, NULL))
        return bad_input(error, "'%s' is no rank; write for example late-rank:50us@3", a->who);
    a->rank = (int)rank;
    return true;
}

static bool read_file(const char *path, arrival *a, GError **error)
{
    if (!strchr(path, '/') && !g_file_test(path, G_FILE_TEST_EXISTS))
        return bad_input(error, "--arrival %s: there is no such law or file; give " LAWS, path);
    a->law = FROM_FILE;
    if (!arrival_file_read(path, &a->listed, error))
        return false;
    for (int i = 0; i < a->listed.calls * a->listed.ranks; i++)
        a->seconds = fmax(a->seconds, a->listed.offsets[i]);
    return true;
}

bool arrival_parse(const char *text, const char *count, arrival *a, GError **error)
{
    if (!text)
        return !count || bad_input(error, "--draws counts patterns of --arrival; add that, or leave it out");
    gint64 draws = 0;
    if (count && !g_ascii_string_to_signed(count, 10, 1, MOST_DRAWS, &draws, NULL))
        return bad_input(error, "--draws %s: give 1 to %d", count, MOST_DRAWS);
    if (arrival_is_file(text)) {
        bool is_read = read_file(text, a, error);
        a->draws = MIN(a->listed.calls, draws > 0 ? draws : MOST_DRAWS);
        return is_read;
    }
    if (!parse_law(text, a, error)) {
        g_prefix_error(error, "--arrival %s: ", text);
        return false;
    }
    bool is_random = !a->who && a->seconds != 0;
    a->draws = is_random ? (draws > 0 ? draws : USUAL_DRAWS) : 1;
    return true;
}

void arrival_clear(arrival *a)
{
    g_clear_pointer(&a->who, g_free);
    g_clear_pointer(&a->listed.offsets, g_free);
}

bool arrival_check(const arrival *a, const machine *m, const placement *p, GError **error)
{
    if (a->law == FROM_FILE && a->listed.ranks != p->ranks)
        return bad_input(error, "--arrival has %d call%s of %d ranks, but --np is %d; give one time for each rank",
                         a->listed.calls, plural_s(a->listed.calls), a->listed.ranks, p->ranks);
    if (a->law == LATE_RANK && a->rank >= p->ranks)
        return bad_input(error, "--arrival: with --np %d, give a late rank from 0 to %d", p->ranks, p->ranks - 1);
    if (a->law != LATE_HOST || !a->who)
        return true;
    int host = machine_require_host(m, a->who, error);
    g_autofree int *ranks_on_host = placement_count_ranks(p, m);
    return host >= 0 &&
           (ranks_on_host[host] > 0 ||
            bad_input(error, "--arrival: with --np %d, no rank runs on '%s'; `collsim map` shows where they do",
                      p->ranks, a->who));
}

/* What a rank is late with: itself, or its host. */
static int party_of(const arrival *a, const placement *p, int rank)
{
    return a->law == LATE_HOST ? p->host_of_rank[rank] : rank;
}

/* The ranks or hosts that take turns to be late. None comes twice, so that few draws tell the most. */
static GArray *late_parties(const arrival *a, const machine *m, const placement *p, GRand *dice)
{
    GArray *parties = g_array_new(false, false, sizeof(int));
    if (a->who) {
        int named = a->law == LATE_HOST ? machine_find_host(m, a->who) : a->rank;
        return g_array_append_val(parties, named);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int rank = 0; rank < p->ranks; rank++) {
        int party = party_of(a, p, rank);
        if (g_hash_table_add(seen, GINT_TO_POINTER(party)))
            g_array_append_val(parties, party);
    }
    int *order = (int *)(void *)parties->data, count = (int)parties->len;
    for (int i = 0; i < MIN(count, a->draws); i++) {
        int other = g_rand_int_range(dice, i, count), picked = order[other];
        order[other] = order[i];
        order[i] = picked;
    }
    return g_array_set_size(parties, MIN(count, a->draws));
}

static double spread_of(arrival_law law, GRand *dice)
{
    return law == UNIFORM_SPREAD  ? g_rand_double(dice)
           : law == NORMAL_SPREAD ? dice_normal(dice)
                                  : dice_exponential(dice);
}

double *arrival_draw(const arrival *a, const machine *m, const placement *p, int64_t seed, int *draws)
{
    /* With the seed itself, the ranks that draw long blocks would also be the late ones. */
    g_autoptr(GRand) dice = dice_new(~seed);
    g_autoptr(GArray) late = a->law == LATE_RANK || a->law == LATE_HOST ? late_parties(a, m, p, dice) : NULL;
    *draws = late ? (int)late->len : a->draws;
    double *all = g_new(double, (size_t)*draws * p->ranks);
    for (int draw = 0; draw < *draws; draw++) {
        double *offsets = all + (size_t)draw * p->ranks, first = INFINITY;
        int64_t call = (int64_t)draw * a->listed.calls / *draws;
        for (int rank = 0; rank < p->ranks; rank++) {
            if (a->law == FROM_FILE)
                offsets[rank] = a->listed.offsets[call * p->ranks + rank];
            else if (late)
                offsets[rank] = party_of(a, p, rank) == g_array_index(late, int, draw) ? a->seconds : 0;
            else
                offsets[rank] = a->seconds * spread_of(a->law, dice);
            first = fmin(first, offsets[rank]);
        }
        /* SimGrid tells times apart to a nanosecond. */
        for (int rank = 0; rank < p->ranks; rank++)
            offsets[rank] = round((offsets[rank] - first) * 1e9) / 1e9;
    }
    return all;
}

char *arrival_law_text(const arrival *a, double seconds)
{
    return g_strdup_printf("%s:%.15gus%s%s", law_names[a->law], seconds * 1e6, a->who ? "@" : "", a->who ? a->who : "");
}

char *arrival_words(const arrival *a)
{
    g_autofree char *time = format_duration(a->seconds);
    const char *party = a->law == LATE_HOST ? "host" : "rank";
    switch (a->law) {
    case UNIFORM_SPREAD:
        return g_strdup_printf("ranks arrive at random within %s", time);
    case NORMAL_SPREAD:
        return g_strdup_printf("ranks arrive at random, with a standard deviation of %s", time);
    case EXPONENTIAL_SPREAD:
        return g_strdup_printf("each rank has an exponential delay with a mean of %s", time);
    case LATE_RANK:
    case LATE_HOST:
        return a->who ? g_strdup_printf("%s %s is %s late", party, a->who, time)
                      : g_strdup_printf("one %s at random is %s late", party, time);
    case FROM_FILE:
        return a->listed.calls == 1 ? g_strdup_printf("ranks arrive as listed, within %s", time)
                                    : g_strdup_printf("ranks arrive as in %d of %d listed calls, within %s", a->draws,
                                                      a->listed.calls, time);
    default:
        return NULL;
    }
}
