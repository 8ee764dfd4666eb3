/* What the libFuzzer targets share. Beyond not crashing, each checks what must hold of anything that is accepted. */
#ifndef COLLSIM_FUZZ_H
#define COLLSIM_FUZZ_H

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
