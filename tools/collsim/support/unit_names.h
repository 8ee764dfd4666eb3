/* The units of SimGrid, and the other ways in which people spell them. */
#ifndef COLLSIM_SUPPORT_UNIT_NAMES_H
#define COLLSIM_SUPPORT_UNIT_NAMES_H

typedef enum { QUANTITY_BANDWIDTH, QUANTITY_TIME, QUANTITY_SPEED, QUANTITY_SIZE } quantity_kind;

enum { UNIT_NAME_SIZE = 12 };

typedef struct {
    char name[UNIT_NAME_SIZE]; /* in SimGrid's spelling */
    double scale;              /* in bytes per second, seconds, flops or bytes */
} unit_reading;

/* The ways to read a unit: none, one, or two as for "mbps". */
typedef struct {
    int count;
    unit_reading each[2];
} unit_readings;

/* `typed` has no spaces. If it is empty, so is the name of its one reading. */
unit_readings unit_read(quantity_kind kind, const char *typed);

/* The unit whose scale is 1. */
const char *unit_base(quantity_kind kind);

/* The unit whose scale is 1000 to the power `*thousands`, or the nearest one, whose power it then stores. */
unit_reading unit_near(quantity_kind kind, int *thousands);

#endif
