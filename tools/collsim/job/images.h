/* Finds the libraries that each process of a program needs its own copy of, and readies all for the launcher. */
#ifndef COLLSIM_JOB_IMAGES_H
#define COLLSIM_JOB_IMAGES_H

#include "simgrid/launch.h"

#include <glib.h>

/* `also` is the value of smpi/privatize-libs, or NULL. Clear the list even after a failure. */
bool images_read(const char *path, const char *also, image_list *images, GError **error);
void images_clear(image_list *images);

#endif
