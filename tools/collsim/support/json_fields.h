/* The members of JSON objects. One that is missing, or of another type, is "" or 0. */
#ifndef COLLSIM_SUPPORT_JSON_FIELDS_H
#define COLLSIM_SUPPORT_JSON_FIELDS_H

#include <jansson.h>
#include <stdint.h>

static inline const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline int64_t integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

#endif
