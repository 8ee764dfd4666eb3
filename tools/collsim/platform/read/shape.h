/* How a <cluster> is wired: its topology and topo_parameters. */
#ifndef COLLSIM_PLATFORM_READ_SHAPE_H
#define COLLSIM_PLATFORM_READ_SHAPE_H

#include <glib.h>
#include <stdbool.h>

typedef enum { SHAPE_FLAT, SHAPE_TORUS, SHAPE_FAT_TREE, SHAPE_DRAGONFLY } shape_kind;

enum { SHAPE_MOST_LEVELS = 20 };
enum { DRAGONFLY_GROUPS, DRAGONFLY_CHASSIS, DRAGONFLY_ROUTERS, DRAGONFLY_HOSTS };

typedef struct {
    shape_kind kind;
    int levels;
    int size[SHAPE_MOST_LEVELS];    /* a torus's sides; a fat tree's children, from the leaves up; DRAGONFLY_* counts */
    int parents[SHAPE_MOST_LEVELS]; /* in a fat tree */
    int cables[SHAPE_MOST_LEVELS];  /* parallel links, in a fat tree or a dragonfly */
    int hosts;                      /* 0 if flat */
} shape;

/* Refuses the parameters that SimGrid would crash on. */
bool shape_parse(shape_kind kind, const char *parameters, shape *read, GError **error);
char *shape_parameters(const shape *s);

#endif
