/* A platform file as a tree that remembers lines, comments and layout. */
#ifndef COLLSIM_PLATFORM_READ_DOCUMENT_H
#define COLLSIM_PLATFORM_READ_DOCUMENT_H

#include "platform/read/findings.h"

#define PLATFORM_PROLOGUE "<?xml version=\"1.0\"?>\n<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n"

#define HOST_NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_."

typedef struct {
    const char *name, *value;
    const char *gap;       /* the white space before it */
    const char *side_file; /* the absolute path of the file that it names, if any */
    double number;         /* its value in base units, once checked */
    int line;
} attribute;

typedef struct element {
    const char *tag;
    file_line at;
    attribute *attributes;
    int attribute_count;
    bool dropped;            /* out of the platform; only its comments are still written */
    bool not_simulated;      /* left out of SimGrid's copy alone */
    const char *lead, *tail; /* the white space and comments before it, and before its end tag */
    const char *text;        /* any other content */
    struct element *children, *next;
} element;

typedef struct {
    element *root; /* <platform> */
    const char *epilogue;
    GStringChunk *strings;
    GPtrArray *elements;
} document;

/* Reads a file and those that it includes. Gives NULL if one is not XML. Never uses the network or expands entities. */
document *document_read(const char *path, findings *found);
document *document_new(void);
void document_free(document *doc);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(document, document_free)

element *element_new(document *doc, const char *tag, file_line at);
element *element_kept(element *first); /* the first from there on that is not dropped */
static inline element *element_first(const element *parent) { return element_kept(parent->children); }
static inline element *element_next(const element *sibling) { return element_kept(sibling->next); }
element *elements_join(element *list, element *rest);
static inline bool element_is(const element *e, const char *tag) { return strcmp(e->tag, tag) == 0; }

attribute *element_find(const element *e, const char *name);
const char *element_value(const element *e, const char *name); /* "" if absent */
double element_number(const element *e, const char *name);     /* 0 if absent */
file_line element_place(const element *e, const char *name);   /* of the attribute, or else of the element */
void element_set(document *doc, element *e, const char *name, const char *value);
void element_unset(element *e, const char *name);

/* With its comments and layout, and side files relative to `folder`. */
char *document_text(const document *doc, const char *folder);

/* For SimGrid's parser. Appends to `places` where each line of the text comes from. */
char *document_simgrid_text(const document *doc, GArray *places);

#endif
