#include "words/glossary.h"

#include <limits.h>

static const term terms[] = {
    {"plan=", "plan",
     "the stages of mixed, each a letter and how many it joins. s4 scatters among 4, s4l2 to only 2 of them, r4 to one "
     "and b4 round a ring; x4 exchanges among 4, and f4 does so in the messages of the stage before"},
    {"reduce-scatter", "reduce-scatter", "each member of a group ends up with the group's sum of one part of the data"},
    {"allgather (back|across|among|inside|round|in|by)", "allgather", "each member hands its part to all the others"},
    {"exchange (across|among|inside)", "exchange", "all members swap all that they hold, and each adds it up"},
    {"\\blanes\\b", "lanes", "only so many members take a part, so fewer and longer messages cross the levels above"},
    {"\\bleaders?\\b", "leader", "the one rank that acts for its group"},
    {"\\bp\\b", "p", "the number of ranks"},
    {"\\bradix\\b", "radix", "how many ranks or groups one round joins"},
    {"\\bsegments?\\b", "segments",
     "pieces of the data that follow one another, so that all stages work at once; 1 is none"},
    {"\\bports=", "ports", "slices of the data that start in different dimensions of a torus; 1 is none"},
    {"in.flight", "in flight", "sent, and not yet received"},
    {"ahead=", "ahead",
     "for how many segments at a time a rank posts the receives of each round, so that they stay in step"},
    {"owners=", "owners", "the most ranks of a host that own a part of the data, so that fuller hosts carry no more"},
    {"awaited=", "awaited", "the most bytes for which a rank has receives posted, so that they arrive in turn"},
    {"(each|of a|root.s|[0-9]+) (row|plane|slab)", "row, plane",
     "the hosts of a torus that lie along one, or two, of its dimensions"},
    {"\\bSMPI\\b", "SMPI",
     "SimGrid's simulated MPI. Its built-in algorithms, and its imitations of what four MPI libraries would choose, "
     "are its own code: their times and faults are not the real libraries'"},
    {"\\blibcoll\\b", "libcoll", "collsim's own library of algorithms"},
    {"drop-in", "drop-in", "a library that is preloaded into an unchanged program, and serves its collective calls"},
    {"\\bfloor\\b", "floor", "a time that no algorithm can beat on this machine, from its latencies and bandwidths"},
    {"\\bon average\\b", "on average", "the geometric mean over the sizes"},
};
G_STATIC_ASSERT(G_N_ELEMENTS(terms) <= sizeof(known_terms) * CHAR_BIT);

const term *next_new_term(const char *text, known_terms *known)
{
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        known_terms bit = (known_terms)1 << i;
        if (!(*known & bit) && g_regex_match_simple(terms[i].pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
            *known |= bit;
            return &terms[i];
        }
    }
    return NULL;
}
