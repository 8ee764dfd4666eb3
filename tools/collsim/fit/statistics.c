#include "fit/statistics.h"

#include "base/memory.h"

void sort_numbers(GArray *numbers) { g_array_sort(numbers, ascending_double); }

double median_of(GArray *numbers)
{
    sort_numbers(numbers);
    guint lower = (numbers->len - 1) / 2, upper = numbers->len / 2;
    return (g_array_index(numbers, double, lower) + g_array_index(numbers, double, upper)) / 2;
}
