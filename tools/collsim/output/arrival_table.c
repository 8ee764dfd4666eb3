#include "output/arrival_table.h"

#include "support/units.h"

static const result *least_in_call(const result_list *rows, const verdict *v)
{
    const result *least = v->winner;
    for (guint i = v->first; i < v->end; i++)
        if (result_is_checked(result_at(rows, i)) && result_at(rows, i)->mean_s < least->mean_s)
            least = result_at(rows, i);
    return least;
}

grid arrival_grid(const result_list *rows, const GArray *verdicts)
{
    grid g = grid_new("rrrrlr");
    grid_add_all(&g, (const char *[]){"size", "draws", "worst draw", "in the call", "least in the call", "time", NULL});
    for (guint i = 0; i < verdicts->len; i++) {
        const verdict *v = &g_array_index(verdicts, verdict, i);
        if (!v->winner)
            continue;
        const result *least = least_in_call(rows, v);
        grid_take(&g, format_size(least->bytes));
        grid_add(&g, "%d", (int)least->draws);
        grid_take(&g, format_duration(v->winner->worst_s));
        grid_take(&g, format_duration(v->winner->mean_s));
        grid_add(&g, "%s", least == v->winner ? "(the winner)" : least->algorithm);
        grid_take(&g, format_duration(least->mean_s));
    }
    return g;
}

void print_arrival_table(const result_list *rows, const GArray *verdicts, FILE *out)
{
    if (!result_at(rows, g_array_index(verdicts, verdict, 0).first)->has_arrival)
        return;
    grid g = arrival_grid(rows, verdicts);
    fputc('\n', out);
    grid_print(&g, out);
    fputs("\"In the call\" is a rank's mean time there, with its wait for the others.\n", out);
}

void print_arrival_line(const arrival *a, FILE *out)
{
    g_autofree char *words = arrival_words(a);
    if (a->seconds > 0)
        fprintf(out, "\nArrival: %s. Times run from the last arrival, as a mean over the draws.\n", words);
}
