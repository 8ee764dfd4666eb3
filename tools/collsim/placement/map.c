#include "placement/map.h"

#include "placement/applications.h"
#include "support/csv.h"
#include "support/problem.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    int job_rank, application, application_rank;
    const char *host;
    int node_id, local_rank;
    const int *peers; /* the job ranks on its node, its own included */
    int peer_count;
} process_row;

char *map_hostfile(const machine *m, const placement *p)
{
    GString *text = g_string_new(NULL);
    for (int first = 0, end; first < p->ranks; first = end) {
        for (end = first; end < p->ranks && p->host_of_rank[end] == p->host_of_rank[first];)
            end++;
        g_string_append_printf(text, "%s:%d\n", machine_host_name(m, p->host_of_rank[first]), end - first);
    }
    return g_string_free(text, false);
}

/* Nodes are numbered in the order of their first ranks. `peers` has room for every rank, and the rows point into it. */
static process_row *list_processes(const machine *m, const placement *p, const GArray *applications, int *peers)
{
    g_autofree int *ranks_on_host = placement_count_ranks(p, m);
    g_autofree process_row **latest = g_new0(process_row *, machine_host_count(m));
    process_row *rows = g_new(process_row, p->ranks);
    for (int rank = 0, number = 0, nodes = 0, taken = 0; rank < p->ranks; rank++) {
        if (number + 1 < (int)applications->len &&
            rank == g_array_index(applications, application, number + 1).first_rank)
            number++;
        int host = p->host_of_rank[rank];
        process_row *row = &rows[rank];
        if (latest[host]) {
            *row = *latest[host];
            row->local_rank++;
        } else {
            *row = (process_row){.host = machine_host_name(m, host),
                                 .node_id = nodes++,
                                 .peers = peers + taken,
                                 .peer_count = ranks_on_host[host]};
            taken += row->peer_count;
        }
        row->job_rank = rank;
        peers[row->peers - peers + row->local_rank] = rank;
        row->application = number;
        row->application_rank = rank - g_array_index(applications, application, number).first_rank;
        latest[host] = row;
    }
    return rows;
}

static void print_table(const process_row *rows, int count)
{
    int width = (int)strlen("host");
    for (int i = 0; i < count; i++)
        width = MAX(width, (int)g_utf8_strlen(rows[i].host, -1));
    printf("job rank  application  application rank  %-*s  node id  local rank  local peers\n", width, "host");
    for (const process_row *row = rows; row < rows + count; row++) {
        g_autofree char *peers = format_ranks(row->peers, row->peer_count);
        printf("%8d  %11d  %16d  %s%*s  %7d  %10d  %s\n", row->job_rank, row->application, row->application_rank,
               row->host, width - (int)g_utf8_strlen(row->host, -1), "", row->node_id, row->local_rank, peers);
    }
}

static void print_csv(const process_row *rows, int count)
{
    puts("job_rank,application,application_rank,host,node_id,local_rank,local_peers");
    for (const process_row *row = rows; row < rows + count; row++) {
        printf("%d,%d,%d,", row->job_rank, row->application, row->application_rank);
        csv_print_text(row->host, stdout);
        printf(",%d,%d,", row->node_id, row->local_rank);
        for (int i = 0; i < row->peer_count; i++)
            printf("%d%c", row->peers[i], i + 1 < row->peer_count ? ' ' : '\n');
    }
}

static void print_json(const process_row *rows, int count)
{
    for (const process_row *row = rows; row < rows + count; row++) {
        json_t *peers = json_array();
        for (int i = 0; i < row->peer_count; i++)
            json_array_append_new(peers, json_integer(row->peers[i]));
        json_auto_t *object = json_pack("{si si si ss si si so}", "job_rank", row->job_rank, "application",
                                        row->application, "application_rank", row->application_rank, "host", row->host,
                                        "node_id", row->node_id, "local_rank", row->local_rank, "local_peers", peers);
        fputs(row == rows ? "[" : ",\n ", stdout);
        json_dumpf(object, stdout, 0);
    }
    puts("]");
}

bool map_print(const machine *m, const placement *p, const GArray *applications, const char *format, GError **error)
{
    if (g_str_equal(format, "hostfile")) {
        g_autofree char *text = map_hostfile(m, p);
        fputs(text, stdout);
        return true;
    }
    void (*print)(const process_row *, int) = NULL;
    if (g_str_equal(format, "table"))
        print = print_table;
    else if (g_str_equal(format, "csv"))
        print = print_csv;
    else if (g_str_equal(format, "json"))
        print = print_json;
    if (!print)
        return bad_input(error, "--format takes table, csv, json or hostfile, not '%s'", format);
    g_autofree int *peers = g_new0(int, p->ranks);
    g_autofree process_row *rows = list_processes(m, p, applications, peers);
    print(rows, p->ranks);
    return true;
}
