#include "measure/network/hierarchy/clusters.h"

#include "measure/network/hierarchy/basics.h"

#include <stdbool.h>
#include <string.h>

enum { MOST_SWEEPS = 20 };

typedef struct {
    const float *affinity;
    int count, *label;
    double *pull; /* of each cluster on what is being moved */
} clustering;

static void add_pull_on(clustering *c, int item)
{
    for (int other = 0; other < c->count; other++)
        if (other != item)
            c->pull[c->label[other]] += c->affinity[(size_t)item * c->count + other];
}

/* A label that nobody has pulls with 0, so an item that every cluster repels ends alone. */
static int strongest_pull(const clustering *c, int present)
{
    int best = present;
    for (int label = 0; label < c->count; label++)
        if (c->pull[label] > c->pull[best])
            best = label;
    return best;
}

static bool move_item(clustering *c, int item)
{
    memset(c->pull, 0, c->count * sizeof *c->pull);
    add_pull_on(c, item);
    int before = c->label[item];
    c->label[item] = strongest_pull(c, before);
    return c->label[item] != before;
}

static bool merge_cluster(clustering *c, int label)
{
    memset(c->pull, 0, c->count * sizeof *c->pull);
    for (int item = 0; item < c->count; item++)
        if (c->label[item] == label)
            add_pull_on(c, item);
    c->pull[label] = 0;
    int best = strongest_pull(c, label);
    for (int item = 0; item < c->count; item++)
        if (c->label[item] == label)
            c->label[item] = best;
    return best != label;
}

void find_clusters(const float *affinity, int count, int *label)
{
    AUTO_FREE double *pull = allocate_zeroed(count, sizeof *pull);
    clustering c = {affinity, count, label, pull};
    for (int item = 0; item < count; item++)
        label[item] = item;
    bool changed = true;
    for (int sweep = 0; changed && sweep < MOST_SWEEPS; sweep++) {
        changed = false;
        for (int item = 0; item < count; item++)
            changed |= move_item(&c, item);
        for (int each = 0; each < count; each++)
            changed |= merge_cluster(&c, each);
    }
}
