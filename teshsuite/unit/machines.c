#include "machines.h"

#include "patterns/openmpi/rows.h"
#include "patterns/rounds/plan.h"

#include <string.h>

int roll(dice *d, int least, int most)
{
    d->state = d->state * 6364136223846793005 + 1442695040888963407;
    return least + (int)((d->state >> 33) % (uint64_t)(most - least + 1));
}

typedef struct {
    char text[16];
} label;

static label labelled(char letter, int number)
{
    label name;
    snprintf(name.text, sizeof name.text, "%c%d", letter, number);
    return name;
}

static json_t *random_link(dice *d)
{
    double latency = roll(d, 0, 20) * 1e-7;
    /* Equal links make symmetries. */
    bool is_usual = roll(d, 0, 2);
    return json_pack("{sf sf}", "latency", is_usual ? 5e-7 : latency, "bandwidth",
                     is_usual ? 1e10 : roll(d, 1, 30) * 1e9);
}

static void fill_torus(dice *d, json_t *groups, json_t *hosts)
{
    int dimensions = roll(d, 1, 3), extent[3], places = 1;
    json_t *extents = json_array();
    for (int i = 0; i < dimensions; i++) {
        places *= extent[i] = roll(d, i == 0 ? 2 : 1, 6);
        json_array_append_new(extents, json_integer(extent[i]));
    }
    json_object_set_new(groups, "torus", json_pack("{so}", "torus", extents));
    for (int host = 0; host < places; host++) {
        json_t *at = json_array();
        for (int i = 0, rest = host; i < dimensions; rest /= extent[i++])
            json_array_append_new(at, json_integer(rest % extent[i]));
        json_object_set_new(hosts, labelled('h', host).text, json_pack("{ss so}", "in", "torus", "at", at));
    }
}

static void fill_tree(dice *d, json_t *groups, json_t *hosts, int ranks)
{
    int count = roll(d, 1, 7);
    json_object_set_new(groups, "g0", json_object());
    for (int group = 1; group < count; group++) {
        label parent = labelled('g', roll(d, 0, group - 1));
        json_object_set_new(groups, labelled('g', group).text,
                            json_pack("{ss so}", "in", parent.text, "uplink", random_link(d)));
    }
    for (int host = roll(d, 0, ranks); host >= 0; host--) {
        label parent = labelled('g', roll(d, 0, count - 1));
        json_object_set_new(hosts, labelled('h', host).text,
                            json_pack("{ss so}", "in", parent.text, "uplink", random_link(d)));
    }
}

layout *random_layout(dice *d, int ranks, bool torus)
{
    json_t *groups = json_object(), *hosts = json_object();
    if (torus || roll(d, 0, 3) == 0)
        fill_torus(d, groups, hosts);
    else
        fill_tree(d, groups, hosts, ranks);
    int host_count = json_object_size(hosts), style = roll(d, 0, 2);
    json_t *root = json_pack("{ss si s{sf} so so}", "format", "coll-topology", "version", 1, "overhead", "receive",
                             roll(d, 0, 2) * 3e-7, "groups", groups, "hosts", hosts);
    reason why;
    topology *machine = topology_from_json(root, &why);
    uint64_t *keys = NEW_ARRAY(uint64_t, ranks);
    for (int rank = 0; rank < ranks; rank++) {
        int host = style == 0 ? rank * host_count / ranks : style == 1 ? rank % host_count : roll(d, 0, host_count - 1);
        keys[rank] = text_key(labelled('h', host).text);
    }
    layout *where = machine ? layout_new(torus || roll(d, 0, 5) ? machine : NULL, keys, ranks, &why) : NULL;
    if (where)
        where->one_local_receive = roll(d, 0, 1);
    free(keys);
    topology_free(machine);
    json_decref(root);
    return where;
}

static void random_plan(dice *d, const collective *which, char text[MAX_VALUE_LENGTH])
{
    bool has_blocks = has_block_per_rank(which), exchanges = !has_blocks && !which->has_root;
    plan stages = {.count = roll(d, 1, 4)};
    for (int i = 0, cut = exchanges ? roll(d, 0, stages.count + 1) : stages.count; i < stages.count; i++) {
        stage *each = &stages.at[i];
        each->kind = i >= cut ? EXCHANGE : roll(d, 0, 2) ? SCATTER : BOTH_WAYS;
        each->radix = roll(d, 0, 4) ? roll(d, 2, 9) : WHOLE_LEVEL;
        each->fused = i > 0 && i == cut && each[-1].kind == SCATTER && roll(d, 0, 1);
        each->lanes = has_blocks || roll(d, 0, 1) ? ALL_LANES : roll(d, 1, 3);
    }
    plan_format(&stages, text);
}

static int random_number(dice *d, const parameter *kind)
{
    /* Tiny segments of a long message would make the test slow, not better. */
    if (strcmp(kind->name, "segment") == 0)
        return roll(d, 0, 3) ? roll(d, 3000, 90000) : GREATER(kind->least * 4096, 0);
    if ((strcmp(kind->name, "direct") == 0 || strcmp(kind->name, "awaited") == 0) && roll(d, 0, 1))
        return roll(d, 10, 5000);
    return roll(d, kind->least, LESSER(kind->most, strcmp(kind->name, "gap") == 0 ? 300 : kind->least + 4));
}

void random_name(dice *d, const collective *which, const algorithm *entry, char name[MAX_NAME_LENGTH])
{
    static const char *const shapes[] = {"chains", "binary", "binomial", "knomial", "in_order", "halving"};
    enum { SHAPES_THAT_ONLY_REDUCE = 2 }; /* the last ones */
    int shape_count = COUNT_OF(shapes) - (which->has_operator ? 0 : SHAPES_THAT_ONLY_REDUCE);
    int used = snprintf(name, MAX_NAME_LENGTH, "%s", entry->name);
    for (const parameter *kind = entry->parameters; kind < entry->parameters + MAX_PARAMETERS && kind->name; kind++) {
        char value[MAX_VALUE_LENGTH];
        int first = random_number(d, kind), second = random_number(d, kind);
        if (kind->check == plan_check)
            random_plan(d, which, value);
        else if (kind->check == openmpi_is_shape)
            snprintf(value, sizeof value, "%s", shapes[roll(d, 0, shape_count - 1)]);
        else
            snprintf(value, sizeof value, kind->list ? "%d-%d" : "%d", first, second);
        used += snprintf(name + used, MAX_NAME_LENGTH - used, ":%s=%s", kind->name, value);
    }
}
