/* From a launcher to a platform of the real machine. docs/measure.md has the method.
 *
 *     g_autoptr(measured_network) net = discover_measure(&how, &(discover_options){.seconds = 60}, error);
 *     text_write_file("network.json", net->text, error);          measured_network_read opens it again
 *     g_autoptr(fitted_platform) fitted = discover_platform(net, NULL, NULL, NULL, error);
 *     g_autofree char *hosts = discover_hostfile(net, NULL), *picture = network_html(net);
 */
#ifndef COLLSIM_DISCOVER_DISCOVER_H
#define COLLSIM_DISCOVER_DISCOVER_H

#include "discover/drawing.h"
#include "discover/measured_network.h"
#include "discover/tree_platform.h"
#include "fit/fit.h"
#include "launch/launcher.h"

enum { DEFAULT_MEASURE_SECONDS = 60 };

typedef struct {
    double seconds;                                /* the time limit, once the job has started */
    bool costs_only;                               /* leave the hierarchy out */
    void (*on_step)(const char *step, void *user); /* may be NULL */
    void *user;
} discover_options;

measured_network *discover_measure(const launcher *how, const discover_options *options, GError **error);

/* With `given` NULL, a platform of the hierarchy that was found, with the hosts' real names. Otherwise that platform
 * with the measured costs, for a file in `folder`. It is also fitted to `raced`, the collective_time of calls on the
 * job's first ranks, unless that is NULL. Its summary's notes are for the user. */
fitted_platform *discover_platform(const measured_network *net, const machine *given, const GArray *raced,
                                   const char *folder, GError **error);

/* As machine_find_host, but a platform may leave out the domain that the machine's names have. */
int discover_find_host(const machine *m, const char *name);

/* The job's placement: a host for each rank, under its name in `given` if that is not NULL. */
char *discover_hostfile(const measured_network *net, const machine *given);

/* For fitting to other measurements as well: the job's ranks on a platform, and what they measured. */
placement *discover_placement(const measured_network *net, const machine *m, GError **error);
void discover_add_measurements(const measured_network *net, measurements *all);

#endif
