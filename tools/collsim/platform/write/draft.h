/* Edits a platform's document. Private to platform/. */
#ifndef COLLSIM_PLATFORM_WRITE_DRAFT_H
#define COLLSIM_PLATFORM_WRITE_DRAFT_H

#include "platform/read/machine.h"
#include "platform/read/model.h"

/* Writes the document out and reads it again. That gives a copy to edit, and checks one that was edited. */
machine *draft_reread(const machine *m, GError **error);

/* On a line of its own, after the parent's properties and before all else. */
element *draft_add_child(document *doc, element *parent, const char *tag);

void draft_set_setting(machine *m, const char *key, const char *value);
void draft_drop_setting(machine *m, const char *key);

#endif
