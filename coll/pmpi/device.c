#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* for dl_iterate_phdr and RTLD_DEFAULT */
#endif
#include "pmpi/device.h"

#include "base/memory.h"

#include <dlfcn.h>
#include <link.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

/* Python's packages put a hash between these and ".so". */
static const char *const runtimes[] = {"libcuda.",    "libcuda-",       "libcudart",
                                       "libamdhip64", "libhsa-runtime", "libze_loader"};
static const char *const queries[] = {"MPIX_Query_cuda_support", "MPIX_Query_rocm_support", "MPIX_Query_hip_support",
                                      "MPIX_Query_ze_support"};
/* How Cray's, Intel's and MVAPICH's libraries are told to take device memory. */
static const char *const switches[] = {"MPICH_GPU_SUPPORT_ENABLED", "I_MPI_OFFLOAD", "MV2_USE_CUDA", "MV2_USE_ROCM"};
static const char *const drivers[] = {"/dev/nvidiactl", "/dev/kfd"};

static int count_runtime(struct dl_phdr_info *library, size_t size, void *count)
{
    (void)size;
    const char *slash = strrchr(library->dlpi_name, '/'), *name = slash ? slash + 1 : library->dlpi_name;
    for (int i = 0; i < COUNT_OF(runtimes); i++)
        *(int *)count += strncmp(name, runtimes[i], strlen(runtimes[i])) == 0;
    return 0;
}

int device_runtimes_loaded(void)
{
    int count = 0;
    dl_iterate_phdr(count_runtime, &count);
    return count;
}

bool device_memory_is_possible(void)
{
    bool possible = false;
    for (int i = 0; i < COUNT_OF(queries); i++) {
        int (*query)(void);
        *(void **)&query = dlsym(RTLD_DEFAULT, queries[i]);
        possible |= query && query();
    }
    for (int i = 0; i < COUNT_OF(switches); i++) {
        const char *value = getenv(switches[i]);
        possible |= value && *value && strcmp(value, "0") != 0;
    }
    for (int i = 0; i < COUNT_OF(drivers); i++)
        possible |= access(drivers[i], F_OK) == 0;
    return possible;
}

static int runtimes_at_start;
static atomic_ullong loads_examined;
static atomic_bool has_appeared;

ON_EVERY_CALL static int read_loads(struct dl_phdr_info *first, size_t size, void *loads)
{
    (void)size;
    *(unsigned long long *)loads = first->dlpi_adds;
    return 1;
}

void device_watch_runtimes(void) { runtimes_at_start = device_runtimes_loaded(); }

ON_EVERY_CALL bool device_runtime_has_appeared(void)
{
    unsigned long long loads = 0;
    dl_iterate_phdr(read_loads, &loads);
    if (loads != loads_examined) {
        if (device_runtimes_loaded() > runtimes_at_start)
            has_appeared = true;
        loads_examined = loads;
    }
    return has_appeared;
}
