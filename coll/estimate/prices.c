#include "estimate/prices.h"

#include <math.h>

static const double ON_THE_LINE = 1e-9;

static price_row between(const price_row *low, const price_row *high, double bytes)
{
    double share = (bytes - low->of[PRICE_BYTES]) / (high->of[PRICE_BYTES] - low->of[PRICE_BYTES]);
    price_row row;
    for (int column = 0; column < PRICE_COLUMNS; column++)
        row.of[column] = low->of[column] + share * (high->of[column] - low->of[column]);
    return row;
}

price_row price_at(const price_rows *rows, double bytes)
{
    int above = 0;
    while (above < rows->count && rows->at[above].of[PRICE_BYTES] <= bytes)
        above++;
    if (above == 0 || above == rows->count)
        return rows->at[GREATER(above - 1, 0)];
    return between(&rows->at[above - 1], &rows->at[above], bytes);
}

void price_rows_add(price_rows *rows, price_row added)
{
    if (rows->count >= 2) {
        const price_row *last = &rows->at[rows->count - 1];
        price_row on_line = between(last - 1, &added, last->of[PRICE_BYTES]);
        bool is_needed = false;
        for (int column = 0; column < PRICE_COLUMNS; column++)
            is_needed |= fabs(on_line.of[column] - last->of[column]) > ON_THE_LINE * last->of[column];
        rows->count -= !is_needed;
    }
    APPEND(*rows) = added;
}

static json_t *rows_to_json(const price_rows *rows)
{
    json_t *list = json_array();
    for (int i = 0; i < rows->count; i++) {
        json_t *row = json_pack("[I]", (json_int_t)rows->at[i].of[PRICE_BYTES]);
        for (int column = PRICE_BYTES + 1; column < PRICE_COLUMNS; column++)
            json_array_append_new(row, json_real(rows->at[i].of[column]));
        json_array_append_new(list, row);
    }
    return list;
}

json_t *price_list_to_json(const price_list *prices)
{
    return json_pack("{sf sf sf so so}", "eager_below", prices->eager_below, "detached_below", prices->detached_below,
                     "memory_rate", prices->memory_rate, "between_hosts", rows_to_json(&prices->rows[BETWEEN_HOSTS]),
                     "within_host", rows_to_json(&prices->rows[WITHIN_HOST]));
}

static bool read_rows(const json_t *list, price_rows *rows)
{
    bool valid = json_array_size(list) > 0;
    for (size_t i = 0; i < json_array_size(list) && valid; i++) {
        const json_t *numbers = json_array_get(list, i);
        price_row row;
        for (int column = 0; column < PRICE_COLUMNS; column++) {
            row.of[column] = json_number_value(json_array_get(numbers, column));
            valid &= column >= PRICE_BANDWIDTH_FACTOR ? row.of[column] > 0 : row.of[column] >= 0;
        }
        valid &= json_array_size(numbers) == PRICE_COLUMNS &&
                 (i == 0 || row.of[PRICE_BYTES] > rows->at[i - 1].of[PRICE_BYTES]);
        APPEND(*rows) = row;
    }
    return valid;
}

bool price_list_from_json(json_t *json, price_list *prices, reason *why)
{
    json_t *between_hosts, *within_host;
    json_error_t error;
    *prices = (price_list){0};
    if (json_unpack_ex(json, &error, JSON_STRICT, "{sF sF sF so so}", "eager_below", &prices->eager_below,
                       "detached_below", &prices->detached_below, "memory_rate", &prices->memory_rate, "between_hosts",
                       &between_hosts, "within_host", &within_host))
        return because(why, "\"prices\": %s", error.text);
    if (!read_rows(between_hosts, &prices->rows[BETWEEN_HOSTS]) ||
        !read_rows(within_host, &prices->rows[WITHIN_HOST]) || prices->memory_rate <= 0)
        return because(why, "\"prices\" needs rows of %d numbers, by rising size, and rates above 0", PRICE_COLUMNS);
    return true;
}

void price_list_clear(price_list *prices)
{
    for (int where = 0; where < LOCALITY_COUNT; where++)
        free(prices->rows[where].at);
}
