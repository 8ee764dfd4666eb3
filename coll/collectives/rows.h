enum { MOST_CHILDREN = 1 << 20 };
#define SEGMENTS(fallback)                                                                          \
    {                                                                                               \
        "segments", fallback, "how many pieces of the data are pipelined", .least = 1, .most = 4096 \
    }
#define GIB ((int64_t)1 << 30)
#define FORWARD                                                                                           \
    {                                                                                                     \
        "segment", "0", "a leader forwards once it holds this many bytes; 0 to wait for all", .most = GIB \
    }
#define DIRECT                                                                                                  \
    {                                                                                                           \
        "direct", "0", "a block of at least this many bytes goes straight to the root; 0 for none", .most = GIB \
    }
#define GROUPS(limit)                                                 \
    {                                                                 \
        "groups", "0", "how many groups; 0 for ⌊√p⌋", .most = (limit) \
    }
#define TREES(collective)                                                                                           \
    {"knomial", "Up a k-nomial tree, sizes with the data",                                                          \
     .parameters = {{"radix", "4", "how many subtrees merge in a round", .least = 2, .most = MOST_CHILDREN},        \
                    FORWARD,                                                                                        \
                    DIRECT},                                                                                        \
     .direct = collective##_knomial},                                                                               \
        {"levels", "Up a tree that follows hosts and switches, sizes with the data",                                \
         .parameters = {{"radix", "0", "how many groups each stage merges, as in 4-8; 0 for a whole level",         \
                         .most = MOST_CHILDREN, .list = true},                                                      \
                        FORWARD,                                                                                    \
                        DIRECT},                                                                                    \
         .direct = collective##_levels},                                                                            \
    {                                                                                                               \
        "deadline", "Up the tree that ends soonest for short blocks, sizes with the data",                          \
            .parameters = {{"size", "64", "the bytes a rank that the tree is shaped for", .least = 1, .most = GIB}, \
                           {"gap", "100", "the spacing of a rank's receives, in percent of a receive's cost",       \
                            .least = 1, .most = 1000},                                                              \
                           DIRECT},                                                                                 \
            .direct = collective##_deadline                                                                         \
    }
