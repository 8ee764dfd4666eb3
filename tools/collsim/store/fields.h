/* The texts and digests in study.json. */
#ifndef COLLSIM_STORE_FIELDS_H
#define COLLSIM_STORE_FIELDS_H

#include "support/json_fields.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

enum { SHORT_DIGEST = 16 };

static inline bool has_text(const json_t *object, const char *key, const char *text)
{
    return g_str_equal(text_at(object, key), text);
}

static inline char *digest_of_content(const GString *content)
{
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)content->str, content->len);
}

static inline char *digest_of_text(const char *text)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

#endif
