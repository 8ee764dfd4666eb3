/* The ranking as people read it: for each rank count, who wins at each size, what each library loses, and who failed.
 */
#include "output/detail.h"
#include "output/formats.h"
#include "output/grid.h"
#include "runner/builtins.h"
#include "study/results.h"
#include "support/units.h"

#include <string.h>

enum { MOST_SELECTORS = 4 };

typedef struct {
    const json_t *rows;
    GArray *verdicts; /* of one rank count */
} section;

static const verdict *verdict_at(const section *s, guint index) { return &g_array_index(s->verdicts, verdict, index); }
static const json_t *first_row(const section *s, guint index)
{
    return json_array_get(s->rows, verdict_at(s, index)->first);
}
static char *size_of(const json_t *row) { return format_size((int64_t)row_number(row, "bytes")); }

/* A row's time over the winner's; '?' marks one whose answer was not checked and that could not be. */
static char *against(const json_t *row, const json_t *winner)
{
    if (!row || !row_is(row, "status", "ok"))
        return g_strdup(row ? row_text(row, "status") : "-");
    double time = row_number(row, "time_s"), best = row_number(winner, "time_s");
    const char *mark = row_is(row, "checked", "too big") ? "?" : "";
    g_autofree char *plain = format_duration(time);
    return best > 0 ? g_strdup_printf("%.2fx%s", time / best, mark) : g_strconcat(plain, mark, NULL);
}

static void print_winners(const section *s, FILE *out)
{
    grid g = grid_new("rlrlr");
    const char *const titles[] = {"size", "winner", "time", "runner-up", "slower"};
    for (int i = 0; i < COUNT_OF(titles); i++)
        grid_add(&g, "%s", titles[i]);
    for (guint i = 0; i < s->verdicts->len; i++) {
        const verdict *v = verdict_at(s, i);
        grid_take(&g, size_of(first_row(s, i)));
        grid_add(&g, "%s", v->winner ? row_text(v->winner, "algorithm") : v->runner_up ? "(none checked)" : "(none)");
        grid_take(&g, v->winner ? format_duration(row_number(v->winner, "time_s")) : g_strdup("-"));
        grid_add(&g, "%s", v->runner_up ? row_text(v->runner_up, "algorithm") : "-");
        grid_take(&g, against(v->runner_up, v->winner));
    }
    grid_print(&g, out);
}

static void print_builtins(const section *s, FILE *out)
{
    const char *selectors[MOST_SELECTORS];
    int count = 0;
    bool any = false, unchecked = false;
    for (const builtin *each = builtins; each->name; each++) {
        const json_t *row = verdict_row(s->rows, verdict_at(s, 0), each->name);
        any |= row != NULL;
        if (row && each->traits & SELECTOR && row_is(row, "collective", each->collective->name))
            selectors[count++] = each->name;
    }
    if (!any)
        return;
    g_autofree char *alignment = g_strndup("rlrrrrr", 3 + count);
    grid g = grid_new(alignment);
    const char *const titles[] = {"size", "best built-in", "slower"};
    for (int i = 0; i < COUNT_OF(titles) + count; i++)
        grid_add(&g, "%s", i < COUNT_OF(titles) ? titles[i] : selectors[i - COUNT_OF(titles)] + strlen(BUILTIN_PREFIX));
    for (guint i = 0; i < s->verdicts->len; i++) {
        const verdict *v = verdict_at(s, i);
        unchecked |= row_is(v->best_builtin, "checked", "too big");
        grid_take(&g, size_of(first_row(s, i)));
        grid_add(&g, "%s", v->best_builtin ? row_text(v->best_builtin, "algorithm") : "-");
        grid_take(&g, against(v->best_builtin, v->winner));
        for (int selector = 0; selector < count; selector++)
            grid_take(&g, against(verdict_row(s->rows, v, selectors[selector]), v->winner));
    }
    fputc('\n', out);
    grid_print(&g, out);
    if (unchecked)
        fputs("? marks a time whose answer is too big to check in memory.\n", out);
}

/* One line for each algorithm and way of failing, with the reason at its first size. */
static void print_failures(const section *s, FILE *out)
{
    json_auto_t *groups = json_object();
    for (size_t i = verdict_at(s, 0)->first; i < verdict_at(s, s->verdicts->len - 1)->end; i++) {
        json_t *row = json_array_get(s->rows, i);
        if (row_is(row, "status", "ok") || row_is(row, "status", "pruned"))
            continue;
        g_autofree char *key = g_strconcat(row_text(row, "algorithm"), " ", row_text(row, "status"), NULL);
        if (!json_object_get(groups, key))
            json_object_set_new(groups, key, json_array());
        json_array_append(json_object_get(groups, key), row);
    }
    const char *key;
    json_t *group;
    fputs(json_object_size(groups) ? "\n" : "", out);
    json_object_foreach (groups, key, group) {
        const json_t *first = json_array_get(group, 0);
        bool everywhere = json_array_size(group) == s->verdicts->len && s->verdicts->len > 1;
        fprintf(out, "%s: %s at %s", row_text(first, "algorithm"), row_text(first, "status"),
                everywhere ? "every size" : "");
        for (size_t i = 0; i < json_array_size(group) && !everywhere; i++) {
            g_autofree char *size = size_of(json_array_get(group, i));
            fprintf(out, "%s%s", i ? ", " : "", size);
        }
        fprintf(out, " (%s)\n", row_text(first, "reason"));
    }
}

void print_table(const json_t *rows, FILE *out)
{
    for (size_t next = 0; next < json_array_size(rows);) {
        const json_t *first = json_array_get(rows, next);
        g_autoptr(GArray) verdicts = g_array_new(false, false, sizeof(verdict));
        fprintf(out, "%s%s on %.0f ranks, in simulated time\n\n", next ? "\n" : "", row_text(first, "collective"),
                row_number(first, "ranks"));
        do {
            verdict v = point_verdict(rows, next);
            g_array_append_val(verdicts, v);
            next = v.end;
        } while (row_number(json_array_get(rows, next), "ranks") == row_number(first, "ranks"));
        section s = {rows, verdicts};
        print_winners(&s, out);
        for (guint i = 0; i < verdicts->len && json_object_get(first, "total_bytes"); i++) {
            fputs(i ? "" : "\n", out);
            print_workload(first_row(&s, i), out);
        }
        print_builtins(&s, out);
        print_failures(&s, out);
    }
}
