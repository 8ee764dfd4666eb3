/* What messages and arithmetic cost on a machine, beside its topology. docs/rules.md gives the format. */
#ifndef COLL_ESTIMATE_PRICES_H
#define COLL_ESTIMATE_PRICES_H

#include "base/memory.h"
#include "base/reason.h"
#include "estimate/locality.h"

#include <jansson.h>

typedef enum {
    PRICE_BYTES,
    PRICE_SEND_S,
    PRICE_RECEIVE_S,
    PRICE_LATENCY_FACTOR, /* these two multiply the topology's figures */
    PRICE_BANDWIDTH_FACTOR,
    PRICE_REDUCE_RATE,
    PRICE_COLUMNS
} price_column;

typedef struct {
    double of[PRICE_COLUMNS];
} price_row;

/* By rising size. Sizes between two rows lie on the line between them. */
typedef VECTOR(price_row) price_rows;

typedef struct {
    price_rows rows[LOCALITY_COUNT];
    double eager_below, detached_below; /* bytes */
    double memory_rate;                 /* of all copies in a host together */
} price_list;

/* There is at least one row. */
price_row price_at(const price_rows *rows, double bytes);

/* Adds a row at the end, and drops the one before if the line already passes through it. */
void price_rows_add(price_rows *rows, price_row added);

json_t *price_list_to_json(const price_list *prices);
bool price_list_from_json(json_t *json, price_list *prices, reason *why); /* clear it either way */
void price_list_clear(price_list *prices);

#endif
