#include "fit/statistics.h"

static int by_value(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void sort_numbers(GArray *numbers) { g_array_sort(numbers, by_value); }

double median_of(GArray *numbers)
{
    sort_numbers(numbers);
    guint lower = (numbers->len - 1) / 2, upper = numbers->len / 2;
    return (g_array_index(numbers, double, lower) + g_array_index(numbers, double, upper)) / 2;
}
