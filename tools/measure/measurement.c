#include "measure/measurement.h"

#include <math.h>
#include <stdarg.h>
#include <stddef.h>

const char *const status_names[STATUS_COUNT] = {
    [STATUS_OK] = "ok",          [STATUS_PRUNED] = "pruned",     [STATUS_WRONG] = "wrong",
    [STATUS_CRASH] = "crash",    [STATUS_DEADLOCK] = "deadlock", [STATUS_UNSUPPORTED] = "unsupported",
    [STATUS_TIMEOUT] = "timeout"};

const char *const check_names[CHECK_KIND_COUNT] = {
    [NOT_CHECKED] = "no", [TOO_BIG_TO_CHECK] = "too big", [CHECKED_ON_DATA] = "data", [CHECKED_BY_PROOF] = "proof"};

const char *const timer_names[TIMER_COUNT] = {
    [TIMED_BY_SMPI] = "smpi", [TIMED_BY_PLAYER] = "player", [TIMED_BY_MACHINE] = "machine"};

measurement measurement_begin(void) { return (measurement){.status = STATUS_OK, .bound_s = NAN, .setup_s = NAN}; }

measurement measurement_of_failure(trial_status status, const char *format, ...)
{
    measurement m = measurement_begin();
    m.status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(m.why.text, sizeof m.why.text, format, arguments);
    va_end(arguments);
    return m;
}

measurement measurement_of_pruning(double bound_s, const char *how)
{
    measurement m = measurement_of_failure(STATUS_PRUNED, "%s", how);
    m.bound_s = bound_s;
    return m;
}

void run_detail_clear(run_detail *detail)
{
    free(detail->finish_s.at);
    free(detail->events.at);
    free(detail->merges.at);
    *detail = (run_detail){0};
}

void measurement_clear(measurement *m)
{
    run_detail_clear(&m->detail);
    free(m->samples.at);
    *m = measurement_begin();
}

static double median_of(const measurement *m, size_t member)
{
    int count = m->samples.count;
    if (count == 0)
        return NAN;
    double *times = NEW_ARRAY(double, count);
    for (int i = 0; i < count; i++)
        times[i] = *(const double *)((const char *)&m->samples.at[i] + member);
    qsort(times, count, sizeof(double), ascending_double);
    double median = (times[(count - 1) / 2] + times[count / 2]) / 2;
    free(times);
    return median;
}

double measurement_time(const measurement *m) { return median_of(m, offsetof(sample, time_s)); }

sample measurement_median(const measurement *m)
{
    return (sample){measurement_time(m), median_of(m, offsetof(sample, mean_s)),
                    median_of(m, offsetof(sample, worst_s))};
}

static bool write_items(const void *items, size_t size, size_t count, FILE *file)
{
    return count == 0 || fwrite(items, size, count, file) == count;
}

static void *read_items(size_t size, size_t count, FILE *file, bool *whole)
{
    void *items = allocate_zeroed(count + 1, size);
    *whole = *whole && fread(items, size, count, file) == count;
    return items;
}

#define WRITE_VECTOR(vector, file) write_items((vector).at, sizeof *(vector).at, (vector).count, file)
#define READ_VECTOR(vector, file, whole) \
    ((vector).room = (vector).count, (vector).at = read_items(sizeof *(vector).at, (vector).count, file, whole))

bool measurement_write(const measurement *m, FILE *file)
{
    return write_items(m, sizeof *m, 1, file) && WRITE_VECTOR(m->samples, file) &&
           WRITE_VECTOR(m->detail.finish_s, file) && WRITE_VECTOR(m->detail.events, file) &&
           WRITE_VECTOR(m->detail.merges, file);
}

bool measurement_read(measurement *m, FILE *file)
{
    bool whole = fread(m, sizeof *m, 1, file) == 1;
    if (!whole)
        *m = measurement_begin();
    READ_VECTOR(m->samples, file, &whole);
    READ_VECTOR(m->detail.finish_s, file, &whole);
    READ_VECTOR(m->detail.events, file, &whole);
    READ_VECTOR(m->detail.merges, file, &whole);
    if (!whole)
        measurement_clear(m);
    return whole;
}
