/* What the libFuzzer targets share. Beyond not crashing, each checks what must hold of anything that is accepted. */
#ifndef COLLSIM_FUZZ_H
#define COLLSIM_FUZZ_H

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    return g_strndup(size ? (const char *)data : "", size);
}

#endif
