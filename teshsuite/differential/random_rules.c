/* random-rules SEED: prints rules with random algorithms for every collective, rank count and size. None needs a torus.
 * With a negative seed, none needs an operator that commutes, so the library gets no call. */
#include "collectives/catalog.h"
#include "machines.h"

enum { MOST_RANKS = 8, LARGEST_BYTES = 1 << 20 };

static json_t *random_rule(dice *d, const collective *which, const layout *where, int64_t from, bool commutative)
{
    int count = 0;
    while (which->algorithms[count].name)
        count++;
    call_shape call = {which, where->ranks, 1, 1, .commutative = commutative || !which->has_operator};
    char name[MAX_NAME_LENGTH];
    choice chosen;
    reason why;
    do
        random_name(d, which, &which->algorithms[roll(d, 0, count - 1)], name);
    while (!choice_parse(which, name, &chosen, &why) || !choice_serves(&chosen, where, call, &why));
    return json_pack("{sI ss}", "from", (json_int_t)from, "algorithm", name);
}

int main(int argc, char **argv)
{
    int seed = argc > 1 ? atoi(argv[1]) : 0;
    dice d = {seed};
    json_t *tables = json_array();
    for (int ranks = 1; ranks <= MOST_RANKS; ranks++) {
        reason why;
        layout *where = layout_new(NULL, (uint64_t[MOST_RANKS]){0}, ranks, &why);
        for (const collective *const *each = catalog; *each; each++) {
            if (!(*each)->call_mpi)
                continue;
            json_t *sizes = json_array();
            int64_t last = collective_size_is_known(*each) ? LARGEST_BYTES : 0;
            for (int64_t from = 0; from <= last; from = 2 * from + 4)
                json_array_append_new(sizes, random_rule(&d, *each, where, from, seed >= 0));
            json_array_append_new(tables,
                                  json_pack("{ss si so}", "collective", (*each)->name, "ranks", ranks, "sizes", sizes));
        }
        layout_free(where);
    }
    json_t *rules = json_pack("{ss si so}", "format", "coll-rules", "version", 1, "tables", tables);
    return json_dumpf(rules, stdout, JSON_INDENT(1)) != 0;
}
