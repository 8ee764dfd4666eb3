/* All that the search for the hierarchy can ask of a network. MPI answers in the program, and a model in the tests. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_PROBER_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_PROBER_H

typedef struct {
    int from, to; /* hosts */
    double bytes;
    double seconds; /* the answer: from the common start to the arrival of its last byte */
} flow;

typedef struct prober prober;
struct prober {
    int hosts;
    /* Half the round trip of a short message, on an idle network. */
    double (*ping)(prober *self, int from, int to);
    /* Starts all the flows at one instant. No two have the same ends. They should take about `expected` seconds. */
    void (*run_flows)(prober *self, flow *flows, int count, double expected);
    double (*now)(prober *self);
    void (*announce)(prober *self, const char *step);
};

#endif
