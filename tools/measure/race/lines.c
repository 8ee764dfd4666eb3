#include "measure/race/lines.h"

#include <string.h>

enum { DIGITS = 7 };

static const char *const kind_names[] = {[RUNNING_LINE] = "running", [RESULT_LINE] = "result", [ENDED_LINE] = "ended"};

static json_t *result_to_json(const measurement *m)
{
    json_t *times = json_array(), *means = json_array(), *worst = json_array();
    for (int i = 0; i < m->samples.count; i++) {
        json_array_append_new(times, json_real(m->samples.at[i].time_s));
        json_array_append_new(means, json_real(m->samples.at[i].mean_s));
        json_array_append_new(worst, json_real(m->samples.at[i].worst_s));
    }
    return json_pack("{ss so* so so so}", "status", status_names[m->status], "reason", json_string(m->why.text),
                     "times_s", times, "means_s", means, "worst_s", worst);
}

/* Takes it over. */
static void print_object(json_t *json, FILE *file)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    fprintf(file, "%s\n", text);
    fflush(file);
    free(text);
    json_decref(json);
}

/* A launcher may put a label before it. */
static json_t *read_object(const char *text)
{
    const char *start = strstr(text, "{\"race\"");
    return start ? json_loads(start, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
}

void race_line_print(const race_line *line, FILE *file)
{
    json_t *json =
        json_pack("{ss ss ss}", "race", kind_names[line->kind], "heat", line->heat, "algorithm", line->candidate.text);
    if (line->kind == RESULT_LINE)
        json_object_update_new(json, result_to_json(&line->result));
    print_object(json, file);
}

static bool read_result(json_t *json, measurement *m)
{
    const char *status, *cause = "";
    json_t *times, *means, *worst = NULL;
    if (json_unpack(json, "{ss s?s so so s?o}", "status", &status, "reason", &cause, "times_s", &times, "means_s",
                    &means, "worst_s", &worst))
        return false;
    for (m->status = 0; m->status < STATUS_COUNT && strcmp(status_names[m->status], status) != 0;)
        m->status++;
    because(&m->why, "%s", cause);
    for (size_t i = 0; i < json_array_size(times); i++)
        APPEND(m->samples) =
            (sample){json_number_value(json_array_get(times, i)), json_number_value(json_array_get(means, i)),
                     json_number_value(json_array_get(worst ? worst : times, i))};
    m->checked = m->status == STATUS_OK || m->status == STATUS_WRONG ? CHECKED_ON_DATA : NO_ANSWER;
    return m->status < STATUS_COUNT && (m->status != STATUS_OK || m->samples.count > 0);
}

race_line race_line_read(const char *text)
{
    race_line line = {OTHER_LINE, .result = measurement_begin()};
    const char *kind, *heat_name, *name;
    json_t *json = read_object(text);
    if (json && !json_unpack(json, "{ss ss ss}", "race", &kind, "heat", &heat_name, "algorithm", &name)) {
        for (line_kind each = RUNNING_LINE; each <= ENDED_LINE; each++)
            if (strcmp(kind, kind_names[each]) == 0 && (each != RESULT_LINE || read_result(json, &line.result)))
                line.kind = each;
        snprintf(line.heat, sizeof line.heat, "%s", heat_name);
        snprintf(line.candidate.text, sizeof line.candidate.text, "%s", name);
    }
    json_decref(json);
    return line;
}

void host_line_print(const host_line *line, FILE *file)
{
    print_object(
        json_pack("{ss si si ss}", "race", "host", "rank", line->rank, "ranks", line->ranks, "name", line->name), file);
}

bool host_line_read(const char *text, host_line *line)
{
    const char *name;
    json_t *json = read_object(text);
    bool is_one = json && !json_unpack(json, "{si si ss}", "rank", &line->rank, "ranks", &line->ranks, "name", &name);
    if (is_one)
        snprintf(line->name, sizeof line->name, "%s", name);
    json_decref(json);
    return is_one;
}
