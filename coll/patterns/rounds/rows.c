/* The algorithms that a collective shares with its reverse. */
#include "patterns/rounds/mixed.h"
#include "patterns/rounds/phases.h"

const algorithm one_phase_algorithms[] = {
    {"ring", "Blocks pass round a ring", NEEDS_COMMUTATIVE, .schedule = run_ring},
    {"segmented_ring", "The ring, in pipelined segments", NEEDS_COMMUTATIVE,
     .parameters = {RING_SEGMENT_PARAMETER, IN_FLIGHT_PARAMETER}, .schedule = run_segmented_ring},
    {"circulant", "⌈lg p⌉ rounds with skips that double, for any p", NEEDS_COMMUTATIVE,
     .parameters = {SKIPS_PARAMETER, IN_FLIGHT_PARAMETER, PACK_PARAMETER}, .schedule = run_circulant},
    {"mixed", "Mixed radix along the machine's levels, with every rank a lane",
     .parameters = {PLAN_PARAMETER("s", "s straight, b both-ways ring; as in s4-b8"), SEGMENTS_PARAMETER("1"),
                    PORTS_PARAMETER, IN_FLIGHT_PARAMETER, AWAITED_PARAMETER, AHEAD_PARAMETER, PACK_PARAMETER},
     .serves = mixed_serves, .schedule = run_mixed},
    {"bucket", "Rings in all dimensions of a torus at once", NEEDS_COMMUTATIVE | NEEDS_TORUS,
     .parameters = {SEGMENTS_PARAMETER("2"), IN_FLIGHT_PARAMETER, PACK_PARAMETER}, .schedule = run_bucket},
    {0}};
