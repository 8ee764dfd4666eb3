#include "tune/rules_out.h"

#include "export/rules_text.h"

typedef VECTOR(rule) rule_list;

static bool same_rule(const rule *a, const rule *b)
{
    bool same = a->algorithm == b->algorithm && a->candidate_count == b->candidate_count;
    for (int i = 0; same && i < a->candidate_count; i++)
        same = same_candidate(&a->candidates[i], &b->candidates[i]);
    return same;
}

/* A rule that only repeats the one before is left out. */
static void add_rule(rule_list *rules, rule added)
{
    if (rules->count > 0 && rules->at[rules->count - 1].from == added.from)
        rules->count--;
    if (rules->count == 0 || !same_rule(&rules->at[rules->count - 1], &added))
        APPEND(*rules) = added;
}

static rule_list rules_of(const band *first, const band *end, bool is_for_job)
{
    rule_list rules = {0};
    add_rule(&rules, (rule){0});
    for (const band *b = first; b < end; b++) {
        if (!b->replaces_library)
            continue;
        add_rule(&rules, is_for_job
                             ? (rule){b->from, b->candidates.at[0].name}
                             : (rule){b->from, .candidate_count = b->candidates.count, .candidates = b->candidates.at});
        if (b->end < INT64_MAX)
            add_rule(&rules, (rule){b->end});
    }
    return rules;
}

static bool share_a_table(const band *a, const band *b)
{
    return a->collective == b->collective && same_class(a->of, b->of);
}

/* The largest class across hosts serves all larger communicators too. */
static int most_ranks_of(const band *b, const band *next) { return !next && !b->of.on_one_host ? 0 : b->of.most; }

static void add_tables(GString *out, const tuning *t, const band_list *bands)
{
    bool is_for_job = bands == &t->job_bands;
    placement job = {t->site.slots.job_ranks, t->site.slots.host.at};
    const band *last = bands->at + bands->count;
    for (const band *first = bands->at, *end = first; first < last; first = end) {
        while (end < last && share_a_table(first, end))
            end++;
        rule_list rules = rules_of(first, end, is_for_job);
        rule_table table = {first->collective, job.ranks, job.ranks, .count = rules.count, .rules = rules.at};
        if (!is_for_job) {
            table.least_ranks = first->of.least;
            table.most_ranks = most_ranks_of(first, end < last && end->collective == first->collective ? end : NULL);
            table.spread = first->of.on_one_host ? ONE_HOST : SEVERAL_HOSTS;
        }
        /* The job's table also keeps its class's from a job that lost to the library. */
        if (is_for_job || rules.count > 1 || rules.at[0].candidate_count > 0)
            rules_text_add_table(out, &table, t->site.machine, is_for_job ? &job : NULL);
        free(rules.at);
    }
}

char *tuning_rules_text(const tuning *t)
{
    GString *out = g_string_new(NULL);
    rules_text_begin(out, RULES_VERSION);
    add_tables(out, t, &t->job_bands);
    add_tables(out, t, &t->class_bands);
    /* On a real machine, only what won a race may run. */
    price_list prices = t->site.prices;
    rule_book book = {.has_real_hosts = t->site.measured != NULL,
                      .refines = !t->site.measured || site_races_in_simulation(&t->site),
                      .prices = &prices};
    rules_text_end(out, t->site.topology_text, &book);
    return g_string_free(out, false);
}
