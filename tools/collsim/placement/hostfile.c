#include "placement/hostfile.h"

#include "platform/read/hostlist.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/units.h"

enum { LARGEST_HOSTFILE = 128 << 20, LONGEST_LINE = 16 << 20 };

typedef struct {
    const machine *machine;
    GArray *runs;
    int slots; /* of the hosts being added */
} listing;

static bool add_known_host(listing *list, int host, GError **error)
{
    if (list->runs->len >= MOST_HOSTS)
        return bad_input(error, "more than %d hosts are listed, which is the limit", MOST_HOSTS);
    slot_run run = {host, list->slots};
    g_array_append_val(list->runs, run);
    return true;
}

static bool add_host(const char *name, void *data, GError **error)
{
    listing *list = data;
    if (strspn(name, G_CSET_DIGITS) == strlen(name) && machine_find_host(list->machine, name) < 0)
        return bad_input(error, "'%s' is not a host; write a number of slots as HOST:%s or HOST slots=%s", name, name,
                         name);
    int host = machine_require_host(list->machine, name, error);
    return host >= 0 && add_known_host(list, host, error);
}

static bool parse_slots(const char *text, int *slots, GError **error)
{
    int64_t count;
    if (!text_is_number(text, MOST_RANKS, &count))
        return bad_input(error, "'%.60s' is not a number of slots; write a whole number up to %d", text, MOST_RANKS);
    *slots = (int)count;
    return true;
}

/* Adds NAME or NAME:SLOTS, where the name may hold ranges. `slots` is what the line's options say, or -1. */
static bool add_item(listing *list, char *item, int slots, GError **error)
{
    list->slots = slots < 0 ? 1 : slots;
    int host = machine_find_host(list->machine, item);
    if (host >= 0)
        return add_known_host(list, host, error);
    char *colon = strrchr(item, ':');
    if (colon) {
        *colon = '\0';
        if (!parse_slots(colon + 1, &list->slots, error))
            return false;
        if (slots >= 0 && slots != list->slots)
            return bad_input(error, "the slots are given both as %d and as %d; keep one", list->slots, slots);
    }
    if (!*item)
        return bad_input(error, "a host name is missing");
    host = machine_find_host(list->machine, item);
    if (host >= 0)
        return add_known_host(list, host, error);
    const char *user_end = strchr(item, '@');
    return hostlist_expand(user_end ? user_end + 1 : item, add_host, list, error);
}

/* Reads the KEY=VALUE options that end a line, and cuts them off. */
static bool take_options(char *line, int *slots, GError **error)
{
    static const char *const counts[] = {"slots", "slot", "count", "cpu", "cpus", NULL};
    static const char *const limits[] = {"max_slots", "max-slots", NULL};
    static const char *const for_real_hosts[] = {"ifhn", "binding", "user", "username", "port", NULL};
    int limit = -1;
    for (char *space; (space = strrchr(line, ' ')) && strchr(space, '='); *space = '\0') {
        char *value = strchr(space, '=');
        *value++ = '\0';
        g_autofree char *typed = text_plain(space + 1);
        g_autofree char *key = g_ascii_strdown(typed, -1);
        int *target = g_strv_contains(counts, key) ? slots : g_strv_contains(limits, key) ? &limit : NULL;
        if (!target && !g_strv_contains(for_real_hosts, key))
            return bad_input(error, "unknown option '%.60s'; write HOST slots=N or HOST:N", typed);
        if (target && *target >= 0)
            return bad_input(error, "%s is given twice; keep one", key);
        if (target && !parse_slots(value, target, error))
            return false;
    }
    if (limit >= 0 && *slots > limit)
        return bad_input(error, "slots=%d is above max_slots=%d", *slots, limit);
    if (*slots < 0 && !strchr(line, ':'))
        *slots = limit;
    return true;
}

/* Leaves one space between words, and none round ':' and '='. */
static char *squeeze(const char *line)
{
    GString *tidy = g_string_new(NULL);
    bool gap = false;
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isspace(letter))
            gap = true;
        else if (g_unichar_type(letter) != G_UNICODE_FORMAT) { /* such as a byte order mark */
            if (gap && tidy->len && !strchr(":=", *at) && !strchr(":=", tidy->str[tidy->len - 1]))
                g_string_append_c(tidy, ' ');
            g_string_append_unichar(tidy, letter);
            gap = false;
        }
    }
    return g_string_free(tidy, false);
}

/* Whether the line is one host, whose name may hold spaces and commas. */
static bool names_one_host(const machine *m, const char *line)
{
    const char *colon = strrchr(line, ':');
    g_autofree char *name = colon ? g_strndup(line, colon - line) : NULL;
    return machine_find_host(m, line) >= 0 || (name && machine_find_host(m, name) >= 0);
}

static bool add_line(listing *list, const char *text, GError **error)
{
    if (strlen(text) > LONGEST_LINE)
        return bad_input(error, "the line is longer than the limit of %d MiB", LONGEST_LINE >> 20);
    if (!g_utf8_validate(text, -1, NULL))
        return bad_input(error, "the text is not in the UTF-8 encoding; save the file as UTF-8");
    g_autofree char *line = squeeze(text);
    int slots = -1;
    if (!take_options(line, &slots, error))
        return false;
    if (names_one_host(list->machine, line))
        return add_item(list, line, slots, error);

    char *rest = line;
    for (char *item; (item = hostlist_next_item(&rest));)
        if (!add_item(list, item, slots, error))
            return false;
    return true;
}

GArray *hostfile_read(const machine *m, const char *path, GError **error)
{
    g_autofree char *text = text_read_lines(path, LARGEST_HOSTFILE, error);
    if (!text)
        return NULL;
    g_auto(GStrv) lines = text_split_lines(text);
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(slot_run));
    listing list = {m, runs, 1};
    for (guint i = 0; lines[i]; i++)
        if (!add_line(&list, lines[i], error)) {
            g_prefix_error(error, "%s:%u: ", path, i + 1);
            return NULL;
        }
    for (guint i = 0; i < runs->len; i++)
        if (g_array_index(runs, slot_run, i).slots > 0)
            return g_steal_pointer(&runs);
    bad_input(error, "%s has no slots; list one host a line, such as %s:4", path, machine_host_name(m, 0));
    return NULL;
}
