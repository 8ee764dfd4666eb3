/* Profiles: the side files and <trace> elements that vary a host or link over time. */
#ifndef COLLSIM_PLATFORM_READ_PROFILES_H
#define COLLSIM_PLATFORM_READ_PROFILES_H

#include "platform/read/document.h"

/* Rewrites, as <trace> elements, the profiles that SimGrid 3.32 would abort on although they have one meaning: a file
 * that is named twice, -1 for off, and a period below the last date, which older versions took as a pause before
 * repeating. True if the platform has any profile. */
bool profiles_convert(document *doc, findings *found);

#endif
