/* openmpi-natives RANKS BYTES: prints each algorithm that an export may name, and what is timed for it at that point.
 */
#include "collectives/catalog.h"
#include "collectives/facts.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    for (const collective *const *which = catalog; *which; which++) {
        call_shape call = {*which, atoi(argv[1]), atoi(argv[2]) / (int)sizeof(double), sizeof(double)};
        for (const native *it = facts_of(*which)->openmpi.natives; it && it->name; it++) {
            const char *model = it->never_named ? NULL : native_model(it, &call);
            if (model)
                printf("%s\t%s\t%s\t%d\t%d\t%d\t%d\n", (*which)->name, it->name, model, it->id, it->fan, it->segment,
                       it->needs_commutative);
        }
    }
    return EXIT_SUCCESS;
}
