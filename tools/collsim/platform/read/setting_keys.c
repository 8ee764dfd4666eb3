#include "platform/read/setting_keys.h"

#include <string.h>

/* Keys whose values have one form. */
typedef struct {
    const char *const *names;
    setting_kind kind;
    const char *choices;
} key_group;

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* clang-format off */
static const key_group model_keys[] = {
    {KEYS("network/model"), CHOICE, "SMPI|LV08|CM02|IB|Constant"},
    {KEYS("host/model"), CHOICE, "default|compound|ptask_L07"},
    {KEYS("cpu/model"), CHOICE, "Cas01"},
    {KEYS("cpu/optim"), CHOICE, "Lazy|TI|Full"},
    {KEYS("network/optim"), CHOICE, "Lazy|Full"},
    {KEYS("smpi/bw-factor", "smpi/lat-factor"), FACTORS},
    {KEYS("smpi/os", "smpi/ois", "smpi/or"), OVERHEADS},
    {KEYS("smpi/async-small-thresh", "smpi/send-is-detached-thresh"), BYTES},
    {KEYS("surf/precision", "maxmin/precision", "network/bandwidth-factor"), POSITIVE},
    {KEYS("network/latency-factor", "network/weight-S", "network/TCP-gamma", "smpi/cpu-threshold",
          "smpi/iprobe-cpu-usage", "smpi/auto-shared-malloc-thresh", "smpi/shared-malloc-blocksize"), NUMBER},
    {KEYS("smpi/wtime", "smpi/init", "smpi/iprobe", "smpi/test", "network/loopback-lat"), SECONDS},
    {KEYS("network/loopback-bw"), BANDWIDTH},
    {KEYS("smpi/host-speed"), SPEED},
    {KEYS("maxmin/concurrency-limit", "contexts/stack-size", "contexts/guard-size", "storage/max_file_descriptors"),
          INTEGER},
    {KEYS("network/crosstraffic", "network/maxmin-selective-update", "cpu/maxmin-selective-update",
          "smpi/simulate-computation", "smpi/grow-injected-times", "smpi/errors-are-fatal", "smpi/pedantic",
          "smpi/finalization-barrier"), FLAG},
    {KEYS("disk/model", "cpu/solver", "disk/solver", "host/solver", "network/solver", "smpi/IB-penalty-factors",
          "smpi/shared-malloc", "smpi/coll-selector", "smpi/allgather", "smpi/allgatherv", "smpi/alltoall",
          "smpi/alltoallv", "smpi/barrier", "smpi/bcast", "smpi/reduce", "smpi/reduce_scatter", "smpi/scatter"), WORD},
    {0},
};

static const key_group run_keys[] = {
    {KEYS("path", "plugin", "contexts/factory", "contexts/nthreads", "contexts/synchro", "exception/cutpath",
          "debug/breakpoint", "debug/clean-atexit", "debug/verbose-exit"), WORD},
    {KEYS("smpi/allreduce", "smpi/gather", "smpi/privatization", "smpi/privatize-libs", "smpi/display-timing",
          "smpi/display-allocs", "smpi/list-leaks", "smpi/keep-temps", "smpi/tmpdir", "smpi/hostfile", "smpi/np",
          "smpi/map", "smpi/replay", "smpi/buffering", "smpi/papi-events", "smpi/comp-adjustment-file",
          "smpi/shared-malloc-hugepage", "smpi/trace-call-location", "smpi/trace-call-use-absolute-path"), WORD},
    {KEYS("tracing", "tracing/actor", "tracing/basic", "tracing/categorized", "tracing/uncategorized",
          "tracing/comment", "tracing/comment-file", "tracing/disable-destroy", "tracing/disable_link",
          "tracing/disable_power", "tracing/filename", "tracing/platform", "tracing/platform/topology",
          "tracing/precision", "tracing/vm", "tracing/smpi", "tracing/smpi/computing", "tracing/smpi/display-sizes",
          "tracing/smpi/format", "tracing/smpi/format/ti-one-file", "tracing/smpi/group", "tracing/smpi/internals",
          "tracing/smpi/sleeping"), WORD},
    {KEYS("plugin/dvfs/governor", "plugin/dvfs/sampling-rate", "plugin/dvfs/min-pstate", "plugin/dvfs/max-pstate",
          "ns3/TcpModel", "ns3/seed"), WORD},
    {0},
};

static const key_group own_keys[] = {
    {KEYS("collsim/local-send", "collsim/local-receive"), OVERHEADS},
    {KEYS("collsim/local-lat-factor", "collsim/local-bw-factor"), FACTORS},
    {KEYS("collsim/memory-rate"), BANDWIDTH},
    {KEYS("collsim/reduce-rate"), RATES},
    {0},
};
/* clang-format on */

typedef struct {
    const char *other, *ours;
} renaming;

static const renaming renamed_keys[] = {
    {"smpi/async-small-thres", "smpi/async-small-thresh"},
    {"smpi/send-is-detached-thres", "smpi/send-is-detached-thresh"},
    {"smpi/running-power", "smpi/host-speed"},
    {"smpi/privatize-global-variables", "smpi/privatization"},
    {"smpi/use-shared-malloc", "smpi/shared-malloc"},
    {"workstation/model", "host/model"},
    {"TCP-gamma", "network/TCP-gamma"},
    {"clean-atexit", "debug/clean-atexit"},
    {"verbose-exit", "debug/verbose-exit"},
    {"tracing/msg/process", "tracing/actor"},
    {"precision/timing", "surf/precision"},
    {"precision/work-amount", "maxmin/precision"},
    {0},
};

/* Later versions of SimGrid give these keys the pieces by size. */
static const renaming renamed_with_pieces[] = {
    {"network/latency-factor", "smpi/lat-factor"},
    {"network/bandwidth-factor", "smpi/bw-factor"},
    {0},
};

/* Keys that start like these are gone from SimGrid. */
static const char *const lost_keys[] = {
    "network/sender-gap", "network/coordinates",         "rngstream/",   "viva/",         "triva/",          "gtnets/",
    "tracing/buffer",     "tracing/onelink-only",        "tracing/msg/", "storage/model", "vm-workstation/", "vm/model",
    "surf/nthreads",      "contexts/parallel-threshold", "model-check",  "msg/"};

static char *fold_key(const char *name) { return g_strdelimit(g_ascii_strdown(name, -1), "_", '-'); }

static bool same_key(const char *a, const char *b)
{
    g_autofree char *first = fold_key(a), *second = fold_key(b);
    return g_str_equal(first, second);
}

setting_key setting_key_find(key_set set, const char *name, spelling *guess)
{
    static const key_group *const sets[] = {[MODEL_KEYS] = model_keys, [RUN_KEYS] = run_keys, [OWN_KEYS] = own_keys};
    for (const key_group *group = sets[set]; group->names; group++)
        for (const char *const *known = group->names; *known; known++) {
            if (same_key(name, *known))
                return (setting_key){*known, group->kind, group->choices};
            if (guess)
                spelling_offer(guess, *known);
        }
    return (setting_key){0};
}

static const char *find_renamed(const renaming *table, const char *name)
{
    while (table->other && !same_key(name, table->other))
        table++;
    return table->ours;
}

const char *setting_key_renamed(const char *name, const char *value)
{
    const char *ours = find_renamed(renamed_keys, name);
    if (!ours && strchr(value, ':'))
        ours = find_renamed(renamed_with_pieces, name);
    return ours ? ours : name;
}

bool setting_key_is_lost(const char *name)
{
    g_autofree char *folded = fold_key(name);
    for (size_t i = 0; i < G_N_ELEMENTS(lost_keys); i++)
        if (g_str_has_prefix(folded, lost_keys[i]))
            return !find_renamed(renamed_keys, name);
    return false;
}
