#include "words/ties.h"

#include "support/units.h"

char *against_winner(const result *row, const result *winner, bool on_machine, const char *times_sign)
{
    if (row == winner)
        return g_strdup("best");
    if (winner && times_tie(row->time_s, winner->time_s, on_machine))
        return g_strconcat("tie", result_mark(row), NULL);
    if (winner && winner->time_s > 0)
        return g_strdup_printf("%.2f%s%s", row->time_s / winner->time_s, times_sign, result_mark(row));
    g_autofree char *time = format_duration(row->time_s);
    return g_strconcat(time, result_mark(row), NULL);
}
