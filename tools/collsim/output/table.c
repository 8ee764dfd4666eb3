#include "output/table.h"

#include "collectives/facts.h"
#include "output/arrival_table.h"
#include "output/detail.h"
#include "output/grid.h"
#include "output/words.h"
#include "support/english.h"
#include "support/units.h"
#include "words/ties.h"

#include <string.h>

/* The points of one rank count. */
typedef struct {
    const result_list *rows;
    GArray *verdicts;
    bool on_machine, shows_unchecked;
    FILE *out;
} section;

static const verdict *verdict_at(const section *s, guint index) { return &g_array_index(s->verdicts, verdict, index); }
static const result *first_row(const section *s, guint index)
{
    return result_at(s->rows, verdict_at(s, index)->first);
}

/* A row's time over the winner's. */
static char *against(section *s, const result *row, const result *winner)
{
    if (!result_is_ok(row))
        return g_strdup(row ? status_names[row->status] : "-");
    s->shows_unchecked |= result_is_unchecked(row);
    return against_winner(row, winner, s->on_machine, "x");
}

static void print_winners(section *s)
{
    grid g = grid_new("rlrlr");
    grid_add_all(&g, (const char *[]){"size", "winner", "time", "runner-up", "slower", NULL});
    for (guint i = 0; i < s->verdicts->len; i++) {
        const verdict *v = verdict_at(s, i);
        grid_take(&g, format_size(first_row(s, i)->bytes));
        grid_add(&g, "%s", v->winner ? v->winner->algorithm : v->runner_up ? "(none checked)" : "(none)");
        grid_take(&g, v->winner ? format_duration(v->winner->time_s) : g_strdup("-"));
        grid_add(&g, "%s", v->runner_up ? v->runner_up->algorithm : "-");
        grid_take(&g, against(s, v->runner_up, v->winner));
    }
    grid_print(&g, s->out);
}

static void print_words(const section *s, const study *of, known_terms *known)
{
    int ranks = first_row(s, 0)->ranks;
    g_autoptr(level_map) map = level_map_of_study(of, ranks, NULL);
    g_autoptr(GPtrArray) picks = picks_new();
    for (guint i = 0; map && i < s->verdicts->len; i++) {
        const result *winner = verdict_at(s, i)->winner;
        if (winner)
            picks_add(picks, winner->algorithm, map, variant_shape(&of->variant, ranks, winner->bytes), winner->bytes);
    }
    print_picks(picks, known, s->out);
}

static void print_sizes(const section *s)
{
    for (guint i = 0; i < s->verdicts->len && first_row(s, i)->has_sizes; i++) {
        fputs(i ? "" : "\n", s->out);
        print_workload(first_row(s, i), s->out);
    }
}

static void print_builtins(section *s)
{
    g_autoptr(GPtrArray) selectors = g_ptr_array_new();
    g_autoptr(GString) alignment = g_string_new("rlr");
    bool any = false;
    for (const builtin *each = facts_of(first_row(s, 0)->collective)->builtins.rows; each && each->name; each++) {
        bool studied = verdict_row(s->rows, verdict_at(s, 0), each->name);
        any |= studied;
        if (studied && each->traits & SELECTOR) {
            g_ptr_array_add(selectors, (char *)each->name);
            g_string_append_c(alignment, 'r');
        }
    }
    if (!any)
        return;
    grid g = grid_new(alignment->str);
    grid_add_all(&g, (const char *[]){"size", "best built-in", "slower", NULL});
    for (guint i = 0; i < selectors->len; i++)
        grid_add(&g, "%s", (const char *)selectors->pdata[i] + strlen(BUILTIN_PREFIX));
    for (guint i = 0; i < s->verdicts->len; i++) {
        const verdict *v = verdict_at(s, i);
        grid_take(&g, format_size(first_row(s, i)->bytes));
        grid_add(&g, "%s", v->best_builtin ? v->best_builtin->algorithm : "-");
        grid_take(&g, against(s, v->best_builtin, v->winner));
        for (guint selector = 0; selector < selectors->len; selector++)
            grid_take(&g, against(s, verdict_row(s->rows, v, selectors->pdata[selector]), v->winner));
    }
    fputs(selectors->len ? "\nAgainst SMPI's built-ins, and its imitations of MPI libraries' choices:\n" : "\n",
          s->out);
    grid_print(&g, s->out);
}

/* A real MPI's own choice. */
static void print_library(section *s)
{
    if (!verdict_row(s->rows, verdict_at(s, 0), LIBRARY_ALGORITHM))
        return;
    grid g = grid_new("rrr");
    grid_add_all(&g, (const char *[]){"size", LIBRARY_ALGORITHM, "slower", NULL});
    for (guint i = 0; i < s->verdicts->len; i++) {
        const result *row = verdict_row(s->rows, verdict_at(s, i), LIBRARY_ALGORITHM);
        grid_take(&g, format_size(first_row(s, i)->bytes));
        grid_take(&g, result_is_ok(row) ? format_duration(row->time_s) : g_strdup("-"));
        grid_take(&g, against(s, row, verdict_at(s, i)->winner));
    }
    fputc('\n', s->out);
    grid_print(&g, s->out);
}

/* One line for each algorithm and way of failing, with the reason at its first size. */
static void print_failures(const section *s)
{
    guint points = s->verdicts->len;
    g_autoptr(GPtrArray) groups = failures_by_kind(s->rows, verdict_at(s, 0)->first, verdict_at(s, points - 1)->end);
    fputs(groups->len > 0 ? "\n" : "", s->out);
    for (guint kind = 0; kind < groups->len; kind++) {
        const result_list *group = groups->pdata[kind];
        const result *first = result_at(group, 0);
        bool everywhere = group->len == points && points > 1;
        fprintf(s->out, "%s: %s at %s", first->algorithm, status_names[first->status], everywhere ? "every size" : "");
        for (guint i = 0; i < group->len && !everywhere; i++) {
            g_autofree char *size = format_size(result_at(group, i)->bytes);
            fprintf(s->out, "%s%s", i ? ", " : "", size);
        }
        fprintf(s->out, " (%s)\n", first->reason);
    }
}

void print_table(const result_list *rows, const study *of, FILE *out)
{
    known_terms known = 0;
    for (guint next = 0; next < rows->len;) {
        const result *first = result_at(rows, next);
        fprintf(out, "%s%s on %d rank%s, in %s time\n\n", next ? "\n" : "", first->collective->name, first->ranks,
                plural_s(first->ranks), of->on_machine ? "measured" : "simulated");
        g_autoptr(GArray) verdicts = g_array_new(false, false, sizeof(verdict));
        while (next < rows->len && result_at(rows, next)->ranks == first->ranks) {
            verdict v = point_verdict(rows, next);
            g_array_append_val(verdicts, v);
            next = v.end;
        }
        section s = {rows, verdicts, of->on_machine, .out = out};
        print_winners(&s);
        print_words(&s, of, &known);
        print_arrival_table(rows, verdicts, out);
        print_sizes(&s);
        print_builtins(&s);
        print_library(&s);
        if (s.shows_unchecked)
            fputs(UNCHECKED_LEGEND "\n", out);
        print_failures(&s);
    }
}
