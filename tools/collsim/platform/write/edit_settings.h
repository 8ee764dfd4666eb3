/* A copy of a platform with other costs. Its hosts, links and routes, its comments and its layout stay. */
#ifndef COLLSIM_PLATFORM_WRITE_EDIT_SETTINGS_H
#define COLLSIM_PLATFORM_WRITE_EDIT_SETTINGS_H

#include "platform/read/machine.h"

typedef struct {
    const char *const *settings; /* keys and values in turn, up to NULL; the list itself may be NULL */
    bool by_size;                /* changes to a network model that reads factors by size, if this one does not */
    bool same_overheads;         /* takes away the hosts' own smpi/os, smpi/ois and smpi/or */
    bool with_loopbacks;         /* gives hosts a loopback with some latency, where SimGrid allows */
} settings_edit;

/* Adds a sentence to `notes`, unless that is NULL, for each change that goes beyond the settings. */
machine *machine_edited(const machine *m, const settings_edit *edit, GPtrArray *notes, GError **error);

#endif
