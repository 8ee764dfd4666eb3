#include "rules/profile_file.h"

#include "base/json_file.h"
#include "collectives/catalog.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define PROFILE_FORMAT "coll-profile"
enum { DIGITS = 9 };

static bool read_row(program_profile *profile, json_t *json, reason *why)
{
    profile_row row;
    const char *name;
    json_int_t bytes;
    json_error_t error;
    if (json_unpack_ex(json, &error, 0, "{ss si si sI sF sF sF}", "collective", &name, "ranks", &row.ranks, "hosts",
                       &row.hosts, "bytes", &bytes, "calls", &row.calls, "served", &row.served, "seconds",
                       &row.seconds))
        return because(why, "%s", error.text);
    if (!(row.collective = catalog_find(name)) || !row.collective->call_mpi)
        return because(why, "'%.60s' is none of the MPI collectives that `collsim list` shows", name);
    if (row.hosts < 1 || row.hosts > row.ranks || row.ranks > profile->ranks)
        return because(why, "%d ranks on %d hosts are no part of this job", row.ranks, row.hosts);
    if (bytes < 0 || row.calls <= 0 || row.served < 0 || row.seconds < 0)
        return because(why, "a figure is negative, or there are no calls");
    row.bytes = bytes;
    APPEND(profile->rows) = row;
    return true;
}

static bool read_arrivals(program_profile *profile, json_t *list, reason *why)
{
    if (json_array_size(list) != (size_t)profile->ranks)
        return because(why, "\"arrivals\" must have a number for each rank");
    profile->arrivals = NEW_ARRAY(double, profile->ranks);
    for (int rank = 0; rank < profile->ranks; rank++)
        if (json_unpack(json_array_get(list, rank), "F", &profile->arrivals[rank]) || profile->arrivals[rank] < 0)
            return because(why, "the arrival of rank %d is no time", rank);
    return true;
}

static bool read_document(program_profile *profile, json_t *document, reason *why)
{
    const char *format;
    int version;
    json_t *rows, *arrivals = NULL;
    json_error_t error;
    if (json_unpack(document, "{ss si}", "format", &format, "version", &version) || strcmp(format, PROFILE_FORMAT) != 0)
        return because(why, "this is no profile; make one by running a program with COLL_PROFILE=FILE");
    if (version != PROFILE_VERSION)
        return because(why, "profile version %d is unknown; this release reads version %d", version, PROFILE_VERSION);
    if (json_unpack_ex(document, &error, 0, "{si si sF so s?o}", "ranks", &profile->ranks, "hosts", &profile->hosts,
                       "seconds", &profile->seconds, "calls", &rows, "arrivals", &arrivals))
        return because(why, "%s", error.text);
    if (profile->hosts < 1 || profile->hosts > profile->ranks || profile->seconds < 0 || !json_is_array(rows))
        return because(why, "a job has ranks on at least one host, a time, and a list of calls");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        reason cause;
        if (!read_row(profile, json_array_get(rows, i), &cause))
            return because(why, "item %zu of \"calls\": %.200s", i + 1, cause.text);
    }
    return !arrivals || read_arrivals(profile, arrivals, why);
}

static int costliest_first(const void *left, const void *right)
{
    const profile_row *a = left, *b = right;
    return COMPARE(b->seconds, a->seconds);
}

void profile_sort(program_profile *profile)
{
    if (profile->rows.count > 0)
        qsort(profile->rows.at, profile->rows.count, sizeof(profile_row), costliest_first);
}

bool profile_read(const char *path, program_profile *profile, reason *why)
{
    reason cause;
    json_t *document = json_file_read(path, why);
    *profile = (program_profile){0};
    bool is_read = document && read_document(profile, document, &cause);
    if (document && !is_read)
        because_in(why, path, cause.text);
    json_decref(document);
    if (is_read)
        profile_sort(profile);
    else
        profile_clear(profile);
    return is_read;
}

static json_t *document_of(const program_profile *profile)
{
    json_t *rows = json_array(), *arrivals = profile->arrivals ? json_array() : NULL;
    for (const profile_row *row = profile->rows.at; row < profile->rows.at + profile->rows.count; row++)
        json_array_append_new(rows, json_pack("{ss si si sI sf sf sf}", "collective", row->collective->name, "ranks",
                                              row->ranks, "hosts", row->hosts, "bytes", (json_int_t)row->bytes, "calls",
                                              row->calls, "served", row->served, "seconds", row->seconds));
    for (int rank = 0; arrivals && rank < profile->ranks; rank++)
        json_array_append_new(arrivals, json_real(profile->arrivals[rank]));
    return json_pack("{ss si si si sf so so*}", "format", PROFILE_FORMAT, "version", PROFILE_VERSION, "ranks",
                     profile->ranks, "hosts", profile->hosts, "seconds", profile->seconds, "calls", rows, "arrivals",
                     arrivals);
}

/* A slip such as COLL_PROFILE=rules.json must not cost the user that file. */
static bool holds_something_else(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == 0)
        return false;
    const char *format = "";
    reason ignored;
    json_t *document = json_file_read(path, &ignored);
    bool is_profile = !json_unpack(document, "{ss}", "format", &format) && strcmp(format, PROFILE_FORMAT) == 0;
    json_decref(document);
    return !is_profile;
}

bool profile_write(const char *path, const program_profile *profile, reason *why)
{
    if (holds_something_else(path))
        return because(why, "%.200s is no profile, so it is kept; name another file", path);
    json_t *document = document_of(profile);
    bool is_written = json_dump_file(document, path, JSON_INDENT(1) | JSON_REAL_PRECISION(DIGITS)) == 0;
    if (!is_written)
        because(why, "cannot write %.200s: %s", path, strerror(errno));
    json_decref(document);
    return is_written;
}

void profile_clear(program_profile *profile)
{
    free(profile->rows.at);
    free(profile->arrivals);
    *profile = (program_profile){0};
}
