#include "measure/trial.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(double) == sizeof(int64_t), "a trial's arrays share one type");

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

candidate_kind kind_of_name(const char *name)
{
    if (starts_with(name, BUILTIN_PREFIX) || strcmp(name, LIBRARY_ALGORITHM) == 0)
        return MPI_LIBRARY;
    return starts_with(name, PLUGIN_PREFIX) ? PLUGIN : LIBCOLL;
}

int64_t length_count(const collective *which, int ranks)
{
    if (!collective_is_uneven(which))
        return 0;
    return which->counts == PAIRS_KNOW ? (int64_t)ranks * ranks : ranks;
}

static size_t array_bytes(const trial *t) { return (size_t)(t->start_count + t->arrival_count) * sizeof(int64_t); }

/* The arrays are zero. */
static trial *with_room_for_arrays(const trial *header)
{
    return memcpy(allocate_zeroed(1, sizeof(trial) + array_bytes(header)), header, sizeof(trial));
}

static int64_t unit_of(const trial *t)
{
    if (trial_collective(t)->counts == NO_DATA)
        return 0;
    return trial_collective(t)->has_operator ? trial_type(t)->size : 1;
}

trial *trial_new(const trial *header, const int64_t *lengths)
{
    trial sized = *header;
    int64_t blocks = lengths ? length_count(trial_collective(header), header->ranks) : 0;
    sized.start_count = blocks > 0 ? blocks + 1 : 0;
    sized.arrival_count = 0;
    trial *t = with_room_for_arrays(&sized);
    int64_t unit = trial_collective(t)->has_operator ? trial_type(t)->size : 1;
    for (int64_t block = 0; block < blocks; block++)
        t->arrays[block + 1] = t->arrays[block] + lengths[block] / unit;
    return t;
}

trial *trial_with_arrivals(trial *t, const double *arrivals, int draws)
{
    t->arrival_count = draws * t->ranks;
    trial *skewed = with_room_for_arrays(t);
    memcpy(skewed->arrays, t->arrays, t->start_count * sizeof(int64_t));
    memcpy(skewed->arrays + t->start_count, arrivals, t->arrival_count * sizeof(double));
    free(t);
    return skewed;
}

trial *trial_copy(const trial *t)
{
    trial *copy = with_room_for_arrays(t);
    memcpy(copy->arrays, t->arrays, array_bytes(t));
    return copy;
}

bool trial_write(const trial *t, FILE *file) { return fwrite(t, sizeof(trial) + array_bytes(t), 1, file) == 1; }

trial *trial_read(FILE *file)
{
    trial header;
    if (fread(&header, sizeof header, 1, file) != 1)
        return NULL;
    trial *t = with_room_for_arrays(&header);
    if (fread(t->arrays, 1, array_bytes(t), file) == array_bytes(t))
        return t;
    free(t);
    return NULL;
}

call_shape trial_shape(const trial *t)
{
    const collective *which = trial_collective(t);
    int64_t unit = unit_of(t);
    int64_t blocks = t->start_count - 1, even_count = unit > 0 ? t->bytes / unit : 1;
    return (call_shape){.collective = which,
                        .ranks = t->ranks,
                        .count = blocks > 0 ? divide_up(t->arrays[blocks], blocks) : even_count,
                        .unit = unit,
                        .root = t->root,
                        .commutative = !which->has_operator || trial_op(t)->commutative,
                        .in_place = t->in_place,
                        .starts = t->start_count > 0 ? t->arrays : NULL};
}

double trial_arrival(const trial *t, int draw, int rank)
{
    double arrival = 0;
    if (t->arrival_count > 0)
        memcpy(&arrival, &t->arrays[t->start_count + (int64_t)draw * t->ranks + rank], sizeof arrival);
    return arrival;
}

double trial_last_arrival(const trial *t, int draw)
{
    double last = 0;
    for (int rank = 0; rank < t->ranks && t->arrival_count > 0; rank++)
        last = fmax(last, trial_arrival(t, draw, rank));
    return last;
}

double trial_mean_last_arrival(const trial *t)
{
    double sum = 0;
    for (int draw = 0; draw < trial_draws(t); draw++)
        sum += trial_last_arrival(t, draw);
    return sum / trial_draws(t);
}

static bool has_row_on_every_rank(buffer_form form) { return form.block_per_rank && form.owners != ROOT_ONLY; }

double trial_volume(const trial *t)
{
    const collective *which = trial_collective(t);
    double mean_block = (double)t->bytes;
    if (t->start_count > 0)
        mean_block = (double)(t->arrays[t->start_count - 1] * unit_of(t)) / (double)(t->start_count - 1);
    bool squared = has_row_on_every_rank(which->input) || has_row_on_every_rank(which->output);
    return mean_block * t->ranks * (squared ? t->ranks : 1);
}
