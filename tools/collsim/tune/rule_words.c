#include "tune/rule_words.h"

#include "platform/derive/costs.h"

bool rule_words_find(rule_words *w, const tuning *t, GError **error)
{
    placement job = {t->site.slots.job_ranks, t->site.slots.host.at};
    w->costs = machine_costs_new(t->site.machine, MODEL_DEFAULT, 0);
    w->picks = picks_new();
    if (!(w->map = level_map_new(t->site.machine, w->costs, &job, error)))
        return false;
    for (const band *b = t->job_bands.at; b < t->job_bands.at + t->job_bands.count; b++) {
        variant usual = variant_usual(b->collective);
        for (const band_test *test = b->tests.at; b->replaces_library && test < b->tests.at + b->tests.count; test++)
            picks_add(w->picks, test->pick, w->map, variant_shape(&usual, job.ranks, test->contest->bytes),
                      test->contest->bytes);
    }
    return true;
}

void rule_words_clear(rule_words *w)
{
    g_clear_pointer(&w->picks, g_ptr_array_unref);
    level_map_free(w->map);
    g_free(w->costs);
}
