#include "output/detail.h"

#include "output/grid.h"
#include "study/run_traffic.h"
#include "support/units.h"

#include <inttypes.h>

static void print_ranks(const result *row, FILE *out)
{
    const run_detail *detail = &row->detail;
    if (detail->finish_s.count == 0)
        return;
    g_autofree rank_traffic *traffic = traffic_by_rank(detail);
    g_autofree char *alignment = g_strconcat(row->entry_s ? "rlrr" : "rlr", detail->has_events ? "rrrr" : "", NULL);
    grid g = grid_new(alignment);
    grid_add_all(&g, (const char *[]){"rank", "host", row->entry_s ? "enters at" : NULL, NULL});
    grid_add(&g, "returns at");
    if (detail->has_events)
        grid_add_all(&g, (const char *[]){"sends", "bytes sent", "receives", "bytes received", NULL});
    for (int rank = 0; rank < detail->finish_s.count; rank++) {
        grid_add(&g, "%d", rank);
        grid_add(&g, "%s", row->hosts[rank]);
        if (row->entry_s)
            grid_take(&g, format_duration(row->entry_s[rank]));
        grid_take(&g, format_duration(round_to_ns(detail->finish_s.at[rank])));
        const rank_traffic *own = &traffic[rank];
        const int64_t counts[] = {own->sends, own->bytes_sent, own->receives, own->bytes_received};
        for (int i = 0; i < COUNT_OF(counts) && detail->has_events; i++)
            grid_add(&g, "%" PRId64, counts[i]);
    }
    fputc('\n', out);
    grid_print(&g, out);
}

static void print_steps(const run_detail *detail, int rank, FILE *out)
{
    grid g = grid_new("lrrrr");
    grid_add_all(&g, (const char *[]){"step", "peer", "bytes", "start", "end", NULL});
    for (int i = 0; i < detail->events.count; i++) {
        const step_event *event = &detail->events.at[i];
        if (event->rank != rank)
            continue;
        grid_add(&g, "%s", step_kind_name(event->kind));
        grid_take(&g, event->peer == rank ? g_strdup("-") : g_strdup_printf("%d", event->peer));
        grid_add(&g, "%" PRId64, event->bytes);
        grid_take(&g, format_duration(round_to_ns(event->start_s)));
        grid_take(&g, format_duration(round_to_ns(event->end_s)));
    }
    fprintf(out, "\nSteps of rank %d\n", rank);
    grid_print(&g, out);
}

void print_workload(const result *row, FILE *out)
{
    const double mib = 1 << 20;
    const size_figures *sizes = &row->sizes;
    const workload_figures *load = &row->workload;
    const char *mark = result_mark(row);
    if (row->has_sizes)
        fprintf(out, "Bytes a rank: requested %.12g ± %.12g, drawn %.12g ± %.12g; %" PRId64 " in all\n",
                sizes->requested_mean, sizes->requested_sd, sizes->drawn_mean, sizes->drawn_sd, sizes->total_bytes);
    if (load->timesteps > 0 && result_is_ok(row))
        fprintf(out, "%" PRId64 " timesteps, %.2f MiB: raw %.9f s%s, %.2f MiB/s; observed %.9f s%s, %.2f MiB/s\n",
                load->timesteps, load->bytes / mib, load->raw_time_s, mark, load->raw_rate / mib, load->observed_time_s,
                mark, load->observed_rate / mib);
}

static void print_merges(const run_detail *detail, FILE *out)
{
    grid g = grid_new("rrrrrr");
    grid_add_all(&g, (const char *[]){"step", "participants", "groups", "largest group", "bytes", "time", NULL});
    for (int i = 0; i < detail->merges.count; i++) {
        const merge_step *each = &detail->merges.at[i];
        const int64_t counts[] = {i + 1, each->participants, each->groups, each->largest_group, each->bytes};
        for (int column = 0; column < COUNT_OF(counts); column++)
            grid_add(&g, "%" PRId64, counts[column]);
        grid_take(&g, format_duration(round_to_ns(each->time_s)));
    }
    fputc('\n', out);
    grid_print(&g, out);
    fprintf(out, "Peak buffer: %" PRId64 " B at a leader, %" PRId64 " B at the root\n", detail->leader_peak_bytes,
            detail->root_peak_bytes);
}

void print_detail(const result *row, int listed_rank, FILE *out)
{
    g_autofree char *size = format_size(row->bytes);
    fprintf(out, "%s %s: %d ranks, %s: %s", row->collective->name, row->algorithm, row->ranks, size,
            status_names[row->status]);
    if (!isnan(row->time_s))
        fprintf(out, " in %.9f s", row->time_s);
    if (result_is_ok(row))
        fprintf(out, " (checked: %s)\n", check_names[row->checked]);
    else
        fprintf(out, " (%s)\n", row->reason);
    if (row->has_arrival && result_is_ok(row))
        fprintf(out, "In the call: %.9f s\n", row->mean_s);
    if (row->draws > 1 && result_is_ok(row))
        fprintf(out, "The worst of %d draws took %.9f s. The last follows.\n", (int)row->draws, row->worst_s);
    print_workload(row, out);
    if (row->detail.has_merges)
        print_merges(&row->detail, out);
    print_ranks(row, out);
    if (row->detail.has_events && listed_rank >= 0)
        print_steps(&row->detail, listed_rank, out);
}
