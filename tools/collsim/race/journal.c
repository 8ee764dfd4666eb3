#include "race/journal.h"

#include "launch/labels.h"

static void free_measurement(void *m)
{
    measurement_clear(m);
    g_free(m);
}

static char *key_of(const char *heat_name, const char *candidate)
{
    return g_strconcat(heat_name, " ", candidate, NULL);
}

void journal_take(journal *j, race_line *line)
{
    if (line->kind == ENDED_LINE)
        g_hash_table_add(j->ended, g_strdup(line->heat));
    if (line->kind == RESULT_LINE)
        g_hash_table_insert(j->results, key_of(line->heat, line->candidate.text),
                            g_memdup2(&line->result, sizeof line->result));
    else
        measurement_clear(&line->result);
}

static void read_file(journal *j, const char *path)
{
    g_autofree char *text = NULL;
    g_auto(GStrv) lines = g_file_get_contents(path, &text, NULL, NULL) ? g_strsplit(text, "\n", -1) : NULL;
    g_autoptr(GString) cut_line = g_string_new(NULL);
    for (char **each = lines; each && *each; each++) {
        g_autofree char *whole = labels_rejoin(cut_line, *each);
        race_line line = race_line_read(whole ? whole : "");
        journal_take(j, &line);
    }
}

journal journal_read(const char *folder)
{
    journal j = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_measurement),
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, RESULTS_SUFFIX))
            read_file(&j, path);
    }
    return j;
}

void journal_clear(journal *j)
{
    g_hash_table_unref(j->results);
    g_hash_table_unref(j->ended);
}

const measurement *journal_result(const journal *j, const char *heat_name, const char *candidate)
{
    g_autofree char *key = key_of(heat_name, candidate);
    return g_hash_table_lookup(j->results, key);
}

bool journal_has_ended(const journal *j, const heat *h)
{
    bool ended = g_hash_table_contains(j->ended, h->name);
    for (int i = 0; i < h->candidates.count; i++)
        ended = ended && journal_result(j, h->name, h->candidates.at[i].text);
    return ended;
}
