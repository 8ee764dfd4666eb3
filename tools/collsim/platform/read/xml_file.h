/* Builds the elements of one file from libxml2's events. */
#ifndef COLLSIM_PLATFORM_READ_XML_FILE_H
#define COLLSIM_PLATFORM_READ_XML_FILE_H

#include "platform/read/document.h"

enum { DEEPEST_ELEMENT = 64 };

/* What all the files of one platform share. */
typedef struct {
    document *doc;
    findings *found;
    size_t bytes;
    int includes, hosts;
} reading;

/* Gives the file's root element, or NULL after an error. It changes the text. */
element *xml_file_parse(reading *all, const char *path, GString *text, bool is_included);

#endif
