#include "platform/read/profiles.h"

#include "support/text_file.h"

enum { LARGEST_PROFILE = 128 << 20, LARGEST_TRACE = 500000 /* SimGrid's parser has a buffer of 1 MB */ };

typedef struct {
    document *doc;
    findings *found;
    GHashTable *files; /* those seen so far */
    bool has_traces;
    element *added, **end;
} converter;

/* Gives the profile in today's form, or NULL if it has that already. `period` holds unless the text has its own. */
static char *modernise(const char *text, double period)
{
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    g_autoptr(GString) events = g_string_new("\n");
    double last_date = 0;
    bool has_negative = false;
    for (char **line = lines; *line; line++) {
        char *rest;
        double date = g_ascii_strtod(g_strstrip(*line), &rest);
        last_date = MAX(last_date, date);
        if (g_str_has_prefix(*line, "PERIODICITY")) {
            period = g_ascii_strtod(*line + strlen("PERIODICITY"), NULL);
        } else if (rest > *line && g_ascii_strtod(rest, NULL) < 0) {
            g_string_append_printf(events, "%.*s 0\n", (int)(rest - *line), *line);
            has_negative = true;
        } else if (**line) {
            g_string_append_printf(events, "%s\n", *line);
        }
    }
    bool is_pause = period > 0 && period < last_date;
    if (period > 0)
        g_string_append_printf(events, "%s %.15g\n", is_pause ? "LOOPAFTER" : "PERIODICITY", period);
    return is_pause || has_negative ? g_strdup(events->str) : NULL;
}

static element *append_to_platform(converter *c, const char *tag, file_line at)
{
    element *e = element_new(c->doc, tag, at);
    *c->end = e;
    c->end = &e->next;
    e->lead = "\n  ";
    return e;
}

static const char *trace_kind(const element *owner, const char *attribute_name)
{
    if (g_str_equal(attribute_name, "speed_file"))
        return "SPEED";
    if (g_str_equal(attribute_name, "bandwidth_file"))
        return "BANDWIDTH";
    if (g_str_equal(attribute_name, "latency_file"))
        return "LATENCY";
    return element_is(owner, "link") ? "LINK_AVAIL" : "HOST_AVAIL";
}

/* Gives the <trace> that takes the attribute's place. */
static element *connect_new_trace(converter *c, element *owner, const char *attribute_name)
{
    g_autofree char *name = g_strdup_printf("%s %s", element_value(owner, "id"), attribute_name);
    element *trace = append_to_platform(c, "trace", owner->at),
            *connection = append_to_platform(c, "trace_connect", owner->at);
    element_set(c->doc, trace, "id", name);
    element_set(c->doc, connection, "kind", trace_kind(owner, attribute_name));
    element_set(c->doc, connection, "trace", name);
    element_set(c->doc, connection, "element", element_value(owner, "id"));
    return trace;
}

static void set_events(converter *c, element *trace, const char *events, bool was_respelled)
{
    trace->text = g_string_chunk_insert(c->doc->strings, events);
    element_set(c->doc, trace, "periodicity", "-1");
    if (was_respelled)
        found_note(c->found, trace->at,
                   "an old profile is converted: -1 means off, and a period below the last date is a pause");
}

static void convert_file(converter *c, element *e, attribute file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = text_read_file(file.side_file, LARGEST_PROFILE, &error);
    if (!text) {
        found_error(c->found, element_place(e, file.name), "%s", error->message);
        return;
    }
    bool is_repeated = !g_hash_table_add(c->files, (gpointer)file.side_file);
    if (text->len > LARGEST_TRACE || !g_utf8_validate(text->str, -1, NULL))
        return;
    g_autofree char *respelled = modernise(text->str, 0);
    if (respelled || is_repeated) {
        element_unset(e, file.name);
        set_events(c, element_is(e, "trace") ? e : connect_new_trace(c, e, file.name),
                   respelled ? respelled : text->str, respelled);
    }
}

static void convert_below(converter *c, const element *parent)
{
    for (element *e = element_first(parent); e; e = element_next(e)) {
        g_autofree char *respelled =
            e->text && !element_find(e, "file") ? modernise(e->text, element_number(e, "periodicity")) : NULL;
        if (respelled)
            set_events(c, e, respelled, true);
        for (int i = e->attribute_count - 1; i >= 0; i--)
            if (e->attributes[i].side_file)
                convert_file(c, e, e->attributes[i]);
        c->has_traces |= element_is(e, "trace");
        if (!element_is(e, "disk"))
            convert_below(c, e);
    }
}

bool profiles_convert(document *doc, findings *found)
{
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    converter c = {.doc = doc, .found = found, .files = files};
    c.end = &c.added;
    convert_below(&c, doc->root);
    doc->root->children = elements_join(doc->root->children, c.added);
    bool has_profiles = c.has_traces || g_hash_table_size(files) > 0;
    if (has_profiles)
        found_note(found, doc->root->at,
                   "profiles change this platform over time, so a time depends on when a call starts, and a run fails "
                   "if a host or link goes off");
    return has_profiles;
}
