/* Preloaded, it stands in for a file system that has no hard links. */
#include <errno.h>

int link(const char *existing, const char *added);

int link(const char *existing, const char *added)
{
    (void)existing;
    (void)added;
    errno = EPERM;
    return -1;
}
