#include "export/sample_sizes.h"

static const double STEEP_LOSS = 1.04; /* two winners that each lose this at the other's size leave room for a third */
static const double FINEST_DOUBLINGS = 0.6;

static double doublings_between(int64_t low, int64_t high) { return log2((double)high / MAX(low, sizeof(double))); }

static bool winner_changes(timings *t, const repertoire *from, int64_t low, int64_t high)
{
    return g_strcmp0(repertoire_winner(t, from, low), repertoire_winner(t, from, high)) != 0;
}

/* Until neighbours are at most 4 times apart, and 2 times where the winner changes. */
static void fill_wide_gaps(timings *t, const repertoire *from, GArray *sizes)
{
    for (guint known = 0; known < sizes->len;) {
        timings_search(t, sizes);
        known = sizes->len;
        for (guint i = 1; i < known; i++) {
            int64_t low = size_at(sizes, i - 1), high = size_at(sizes, i);
            double whole = ceil(doublings_between(low, high));
            int64_t middle = timings_size_between(t, low, high, floor(whole / 2) / whole);
            if (middle && whole > (winner_changes(t, from, low, high) ? 1 : 2))
                g_array_append_val(sizes, middle);
        }
        g_array_sort(sizes, ascending_int64);
    }
}

/* The time of one size's winner at another size, over that of the winner there. */
static double loss_of_winner(timings *t, const repertoire *from, int64_t own, int64_t other)
{
    return repertoire_time(t, from, repertoire_winner(t, from, own), other, INFINITY) /
           repertoire_time(t, from, repertoire_winner(t, from, other), other, INFINITY);
}

typedef struct {
    double loss; /* the lesser of the two winners' */
    int64_t middle;
} steep_gap;

static int by_falling_loss(const void *a, const void *b)
{
    return COMPARE(((const steep_gap *)b)->loss, ((const steep_gap *)a)->loss);
}

/* Only as many as the study has gaps, so that an export takes less time than its study. */
static void fill_steep_gaps(timings *t, const repertoire *from, GArray *sizes)
{
    g_autoptr(GArray) gaps = g_array_new(false, false, sizeof(steep_gap));
    for (guint i = 1; i < sizes->len; i++) {
        int64_t low = size_at(sizes, i - 1), high = size_at(sizes, i), middle = timings_size_between(t, low, high, 0.5);
        if (!middle || doublings_between(low, high) <= FINEST_DOUBLINGS || !winner_changes(t, from, low, high))
            continue;
        steep_gap gap = {fmin(loss_of_winner(t, from, low, high), loss_of_winner(t, from, high, low)), middle};
        if (gap.loss > STEEP_LOSS)
            g_array_append_val(gaps, gap);
    }
    g_array_sort(gaps, by_falling_loss);
    for (guint i = 0; i < MIN(gaps->len, t->sizes->len - 1); i++)
        g_array_append_val(sizes, g_array_index(gaps, steep_gap, i).middle);
    g_array_sort(sizes, ascending_int64);
}

GArray *sample_sizes(timings *t, const repertoire *from)
{
    GArray *sizes = g_array_copy(t->sizes);
    if (from->natives)
        return sizes;
    if (!from->one_for_all_sizes) {
        fill_wide_gaps(t, from, sizes);
        fill_steep_gaps(t, from, sizes);
    }
    timings_search(t, sizes);
    return sizes;
}
