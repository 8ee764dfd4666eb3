/* barrier ALGORITHM: lets no rank go on before all have arrived. */
#include "program.h"

static int call(program_state *state) { return coll_barrier(state->context, state->algorithm); }

int main(int argc, char **argv) { return program_main(&(program){"barrier", .call = call}, argc, argv); }
