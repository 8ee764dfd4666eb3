#include "simgrid/release.h"

#include "simgrid/versions.h"

simgrid_release simgrid_loaded_release(void)
{
    simgrid_release loaded;
    sg_version_get(&loaded.major, &loaded.minor, &loaded.patch);
    return loaded;
}
