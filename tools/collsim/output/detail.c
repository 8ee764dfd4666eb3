#include "output/detail.h"

#include "output/grid.h"
#include "study/results.h"
#include "support/units.h"

enum { EVENT_RANK, EVENT_KIND, EVENT_PEER, EVENT_BYTES, EVENT_START, EVENT_END };

static const char *const counters[] = {"sends", "bytes_sent", "receives", "bytes_received"};

static double field(const json_t *event, int index) { return json_number_value(json_array_get(event, index)); }
static const char *kind_of(const json_t *event) { return json_string_value(json_array_get(event, EVENT_KIND)); }

static void increase(json_t *entry, const char *key, double amount)
{
    json_object_set_new(entry, key, json_integer((json_int_t)(row_number(entry, key) + amount)));
}

void detail_by_rank(json_t *row, const machine *m, const placement *p)
{
    const json_t *finishes = json_object_get(row, "finish_s"), *events = json_object_get(row, "events");
    json_t *ranks = json_array();
    for (size_t rank = 0; rank < json_array_size(finishes); rank++) {
        json_t *entry = json_pack("{si ss}", "rank", (int)rank, "host", machine_host_name(m, p->host_of_rank[rank]));
        row_set_seconds(entry, "time_s", field(finishes, (int)rank));
        for (int i = 0; i < COUNT_OF(counters) && events; i++)
            increase(entry, counters[i], 0);
        json_array_append_new(ranks, entry);
    }
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        bool sends = g_str_equal(kind_of(event), "send");
        if (sends || g_str_equal(kind_of(event), "receive")) {
            json_t *entry = json_array_get(ranks, (size_t)field(event, EVENT_RANK));
            increase(entry, counters[sends ? 0 : 2], 1);
            increase(entry, counters[sends ? 1 : 3], field(event, EVENT_BYTES));
        }
    }
    json_object_del(row, "finish_s");
    json_object_set_new(row, "per_rank", ranks);
}

static void print_ranks(const json_t *row, FILE *out)
{
    const json_t *ranks = json_object_get(row, "per_rank");
    int counted = json_object_get(row, "events") ? COUNT_OF(counters) : 0;
    if (json_array_size(ranks) == 0)
        return;
    grid g = grid_new(counted ? "rlrrrrr" : "rlr");
    const char *const titles[] = {"rank", "host", "returns at", "sends", "bytes sent", "receives", "bytes received"};
    for (int i = 0; i < 3 + counted; i++)
        grid_add(&g, "%s", titles[i]);
    for (size_t rank = 0; rank < json_array_size(ranks); rank++) {
        const json_t *entry = json_array_get(ranks, rank);
        grid_add(&g, "%zu", rank);
        grid_add(&g, "%s", row_text(entry, "host"));
        grid_take(&g, format_duration(row_number(entry, "time_s")));
        for (int i = 0; i < counted; i++)
            grid_add(&g, "%.0f", row_number(entry, counters[i]));
    }
    fputc('\n', out);
    grid_print(&g, out);
}

static void print_steps(const json_t *events, int rank, FILE *out)
{
    grid g = grid_new("lrrrr");
    const char *const titles[] = {"step", "peer", "bytes", "start", "end"};
    for (int i = 0; i < COUNT_OF(titles); i++)
        grid_add(&g, "%s", titles[i]);
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (field(event, EVENT_RANK) != rank)
            continue;
        grid_add(&g, "%s", kind_of(event));
        grid_take(&g,
                  field(event, EVENT_PEER) == rank ? g_strdup("-") : g_strdup_printf("%.0f", field(event, EVENT_PEER)));
        grid_add(&g, "%.0f", field(event, EVENT_BYTES));
        grid_take(&g, format_duration(round_to_ns(field(event, EVENT_START))));
        grid_take(&g, format_duration(round_to_ns(field(event, EVENT_END))));
    }
    fprintf(out, "\nSteps of rank %d\n", rank);
    grid_print(&g, out);
}

void print_workload(const json_t *row, FILE *out)
{
    const double mib = 1 << 20;
    if (json_object_get(row, "total_bytes"))
        fprintf(out, "Bytes a rank: requested %.12g ± %.12g, drawn %.12g ± %.12g; %.0f in all\n",
                row_number(row, "requested_mean"), row_number(row, "requested_sd"), row_number(row, "drawn_mean"),
                row_number(row, "drawn_sd"), row_number(row, "total_bytes"));
    if (json_is_number(json_object_get(row, "raw_time_s")))
        fprintf(out, "%.0f timesteps, %.2f MiB: raw %.9f s, %.2f MiB/s; observed %.9f s, %.2f MiB/s\n",
                row_number(row, "timesteps"), row_number(row, "workload_bytes") / mib, row_number(row, "raw_time_s"),
                row_number(row, "raw_rate_Bps") / mib, row_number(row, "observed_time_s"),
                row_number(row, "observed_rate_Bps") / mib);
}

static void print_aggregation(const json_t *row, FILE *out)
{
    const json_t *steps = json_object_get(row, "steps");
    if (!steps)
        return;
    grid g = grid_new("rrrrrr");
    const char *const titles[] = {"step", "participants", "groups", "largest group", "bytes", "time"};
    const char *const keys[] = {"participants", "groups", "largest_group", "bytes"};
    for (int i = 0; i < COUNT_OF(titles); i++)
        grid_add(&g, "%s", titles[i]);
    for (size_t at = 0; at < json_array_size(steps); at++) {
        grid_add(&g, "%zu", at + 1);
        for (int i = 0; i < COUNT_OF(keys); i++)
            grid_add(&g, "%.0f", row_number(json_array_get(steps, at), keys[i]));
        grid_take(&g, format_duration(row_number(json_array_get(steps, at), "time_s")));
    }
    fputc('\n', out);
    grid_print(&g, out);
    fprintf(out, "Peak buffer: %.0f B at a leader, %.0f B at the root\n", row_number(row, "leader_peak_bytes"),
            row_number(row, "root_peak_bytes"));
}

void print_detail(const json_t *row, int listed_rank, FILE *out)
{
    g_autofree char *size = format_size((int64_t)row_number(row, "bytes"));
    fprintf(out, "%s %s: %.0f ranks, %s: %s", row_text(row, "collective"), row_text(row, "algorithm"),
            row_number(row, "ranks"), size, row_text(row, "status"));
    if (json_is_number(json_object_get(row, "time_s")))
        fprintf(out, " in %.9f s", row_number(row, "time_s"));
    if (*row_text(row, "reason"))
        fprintf(out, " (%s)", row_text(row, "reason"));
    else
        fprintf(out, " (checked: %s)", row_text(row, "checked"));
    fputc('\n', out);
    print_workload(row, out);
    print_aggregation(row, out);
    print_ranks(row, out);
    if (json_object_get(row, "events") && listed_rank >= 0)
        print_steps(json_object_get(row, "events"), listed_rank, out);
}
