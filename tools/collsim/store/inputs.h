/* The "inputs" of study.json: the files that a study was read from, and their copies in its directory. */
#ifndef COLLSIM_STORE_INPUTS_H
#define COLLSIM_STORE_INPUTS_H

#include "study/options.h"

#define INPUTS_FOLDER "inputs"

/* The platform comes first. Fills `contents` with a GString for each input. */
json_t *inputs_new(const study_options *options, const study *s, GPtrArray *contents, GError **error);

bool inputs_are_well_formed(const json_t *inputs);

/* Writes those of the copies that are missing, from the contents of equal inputs. */
bool inputs_write_copies(const json_t *inputs, const char *dir, const GPtrArray *contents, GError **error);

/* Refuses copies that no longer mean what they did. `m` was read from them. */
bool inputs_check_copies(const json_t *inputs, const char *dir, const machine *m, GError **error);

/* A digest of all in the file that decides a row. */
const char *input_meaning(const json_t *input);

char *input_copy_path(const json_t *input, const char *dir);

#endif
