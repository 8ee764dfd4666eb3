#include "estimate/agenda.h"

#include <math.h>

enum { NONE = -1, WORD_BITS = 64, MOST_SORTED_BY_INSERTION = 8 };

/* So many batches are listed anew in the time that it takes to drop one from the heap. */
enum { LISTED_FOR_ONE_DROPPED = 4 };

void agenda_free(agenda *a)
{
    void *lists[] = {a->times.at, a->batches.at, a->unused_batches.at, a->places.at, a->marks.at};
    for (int i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
}

static void retire_batch(agenda *a, int batch)
{
    a->batches.at[batch].time = NAN;
    APPEND(a->unused_batches) = batch;
}

static void drop_empty_batches(agenda *a)
{
    int listed = a->times.count;
    a->times.count = a->empty_batches = 0;
    for (int i = 0; i < listed; i++) {
        heap_entry each = a->times.at[i];
        if (a->batches.at[each.item].first == NONE)
            retire_batch(a, each.item);
        else
            heap_push(&a->times, each.key, each.item);
    }
}

static int new_batch(agenda *a, double time)
{
    if (a->unused_batches.count == 0) {
        APPEND(a->unused_batches) = a->batches.count;
        APPEND(a->batches) = (agenda_batch){0};
    }
    int batch = a->unused_batches.at[--a->unused_batches.count];
    a->batches.at[batch] = (agenda_batch){time, NONE};
    a->empty_batches++;
    heap_push(&a->times, time, batch);
    return batch;
}

static int batch_for(agenda *a, double time)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15; /* of 2^64: Knuth's multiplicative hash */
    union {
        double time;
        uint64_t bits;
    } key = {time};
    int *recent = &a->recent[key.bits * golden_ratio >> (WORD_BITS - AGENDA_RECENT_BITS)];
    if (*recent >= a->batches.count || a->batches.at[*recent].time != time)
        *recent = new_batch(a, time);
    return *recent;
}

static void leave_batch(agenda *a, agenda_place place)
{
    if (place.next != NONE)
        a->places.at[place.next].previous = place.previous;
    if (place.previous != NONE)
        a->places.at[place.previous].next = place.next;
    else
        a->batches.at[place.batch].first = place.next;
    a->empty_batches += place.previous == NONE && place.next == NONE;
}

void agenda_put(agenda *a, int item, double time)
{
    while (a->places.count <= item)
        APPEND(a->places) = (agenda_place){NONE};
    if (a->places.at[item].batch != NONE)
        leave_batch(a, a->places.at[item]);
    int batch = batch_for(a, time), *first = &a->batches.at[batch].first;
    a->places.at[item] = (agenda_place){batch, NONE, *first};
    if (*first != NONE)
        a->places.at[*first].previous = item;
    else
        a->empty_batches--;
    *first = item;
}

double agenda_next_time(agenda *a)
{
    if (a->empty_batches * LISTED_FOR_ONE_DROPPED > a->times.count)
        drop_empty_batches(a);
    for (; a->empty_batches > 0 && a->batches.at[a->times.at[0].item].first == NONE; a->empty_batches--)
        retire_batch(a, heap_pop(&a->times).item);
    return a->times.count > 0 ? a->times.at[0].key : INFINITY;
}

static void sort_by_insertion(int *items, int count)
{
    for (int i = 1; i < count; i++) {
        int item = items[i], hole = i;
        for (; hole > 0 && items[hole - 1] > item; hole--)
            items[hole] = items[hole - 1];
        items[hole] = item;
    }
}

static void sort_by_marks(agenda *a, int *items, int count)
{
    while (a->marks.count * WORD_BITS < a->places.count)
        APPEND(a->marks) = 0;
    uint64_t *marks = a->marks.at;
    int least = items[0];
    for (int i = 0; i < count; i++) {
        marks[(unsigned)items[i] / WORD_BITS] |= (uint64_t)1 << (unsigned)items[i] % WORD_BITS;
        least = LESSER(least, items[i]);
    }
    for (int word = least / WORD_BITS, sorted = 0; sorted < count; marks[word++] = 0)
        for (uint64_t bits = marks[word]; bits != 0; bits &= bits - 1)
            items[sorted++] = word * WORD_BITS + __builtin_ctzll(bits);
}

static void take_first_batch(agenda *a, number_list *due)
{
    int batch = heap_pop(&a->times).item;
    a->empty_batches -= a->batches.at[batch].first == NONE;
    for (int item = a->batches.at[batch].first; item != NONE; item = a->places.at[item].next) {
        a->places.at[item].batch = NONE;
        APPEND(*due) = item;
    }
    retire_batch(a, batch);
}

void agenda_take(agenda *a, double limit, number_list *due)
{
    while (a->times.count > 0 && a->times.at[0].key < limit) {
        int first = due->count;
        for (double time = a->times.at[0].key; a->times.count > 0 && a->times.at[0].key == time;)
            take_first_batch(a, due);
        int count = due->count - first;
        if (count > MOST_SORTED_BY_INSERTION)
            sort_by_marks(a, due->at + first, count);
        else if (count > 1)
            sort_by_insertion(due->at + first, count);
    }
}
