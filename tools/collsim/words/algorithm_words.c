#include "words/algorithm_words.h"

#include "collectives/facts.h"
#include "patterns/trees/family.h"
#include "support/english.h"
#include "words/settings.h"
#include "words/stages.h"

#include <string.h>

enum { MOST_MESSAGES_A_PEER = 16 };

/* "3 inside a host and 7 between hosts", from a count for each level. */
static void append_by_level(GString *text, const level_map *map, const int *counts)
{
    g_autoptr(GPtrArray) phrases = phrase_list_new();
    for (int level = 0; level < map->level_count; level++) {
        g_autofree char *reach = reach_words(map, level);
        if (counts[level] > 0)
            g_ptr_array_add(phrases, g_strdup_printf("%d %s", counts[level], reach));
    }
    append_taken(text, phrase_list_text(phrases));
}

static void append_tree(GString *text, const choice *chosen, const level_map *map, call_shape call)
{
    int64_t bytes = choice_value(chosen, "size", call.count * call.unit);
    tree_request request = {map->layout, chosen, call.root, call.commutative, bytes};
    forest_edges forest = {.count = 1};
    chosen->algorithm->tree->grow(&request, &forest);
    g_autofree int *depth = g_new0(int, call.ranks), *children = g_new0(int, call.ranks);
    g_autofree int *edges = g_new0(int, map->level_count);
    int height = 0, widest = 0;
    for (int i = forest.trees[0].count; i-- > 0;) {
        const tree_edge *edge = &forest.trees[0].at[i];
        depth[edge->child] = depth[edge->parent] + 1;
        children[edge->parent]++;
        height = MAX(height, depth[edge->child]);
        widest = MAX(widest, children[edge->parent]);
        edges[level_between(map, edge->child, edge->parent)]++;
    }
    if (forest.count > 1)
        g_string_append_printf(text, ". The first of %d trees is ", forest.count);
    else
        g_string_append(text, ". The tree is ");
    append_counted(text, height, "hop");
    g_string_append_printf(text, " deep and branches at most %d way%s; edges: ", widest, plural_s(widest));
    append_by_level(text, map, edges);
    for (int i = 0; i < forest.count; i++)
        free(forest.trees[i].at);
}

/* Of the root, or else the last rank, which in a prefix sum hears from the most. */
static bool append_peers(GString *text, const choice *chosen, const level_map *map, call_shape call)
{
    int rank = call.collective->has_root ? call.root : call.ranks - 1, peers = 0;
    choice whole = choice_unpipelined(chosen);
    schedule *own = choice_schedule(&whole, map->layout, call, rank, (int64_t)MOST_MESSAGES_A_PEER * call.ranks);
    if (!own)
        return false;
    g_autofree bool *is_peer = g_new0(bool, call.ranks);
    g_autofree int *by_level = g_new0(int, map->level_count);
    const rank_steps *mine = schedule_of(own, rank);
    for (const step *each = mine->steps.at; each < mine->steps.at + mine->steps.count; each++)
        if ((each->kind == SEND || each->kind == RECEIVE) && !is_peer[each->peer]) {
            is_peer[each->peer] = true;
            by_level[level_between(map, rank, each->peer)]++;
            peers++;
        }
    schedule_free(own);
    if (peers == 0)
        return false;
    g_string_append_printf(text, ". Rank %d, for one, has ", rank);
    append_counted(text, peers, "peer");
    if (map->level_count > 1)
        append_by_level(g_string_append(text, ": "), map, by_level);
    else
        g_string_append(text, " inside the one host");
    return true;
}

static void append_by_summary(GString *text, const choice *chosen, const level_map *map, call_shape call)
{
    const algorithm *row = chosen->algorithm;
    g_string_append(text, row->summary);
    if (row->tree)
        append_tree(text, chosen, map, call);
    else if (!row->schedule || !append_peers(text, chosen, map, call))
        append_taken(g_string_append(text, ", among "), extent_words(map));
}

/* Families whose stages say more than their summaries. */
static const struct {
    const char *family, *parameter;
    void (*append)(GString *text, const choice *chosen, const level_map *map, call_shape call);
} staged[] = {{"mixed", "plan", append_plan_words}, {"levels", "radix", append_merge_words}};

static void append_choice(GString *text, const choice *chosen, const level_map *map, call_shape call)
{
    const char *told = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(staged); i++)
        if (g_str_equal(staged[i].family, chosen->algorithm->name)) {
            staged[i].append(text, chosen, map, call);
            told = staged[i].parameter;
        }
    if (!told)
        append_by_summary(text, chosen, map, call);
    g_autoptr(GPtrArray) settings = setting_phrases(chosen, told);
    for (guint i = 0; i < settings->len; i++) {
        const char *phrase = settings->pdata[i];
        g_string_append_printf(text, i ? "; %c%s" : ". %c%s", i ? *phrase : g_ascii_toupper(*phrase), phrase + 1);
    }
}

/* A row may go on from the one before. */
static void append_builtin_summary(GString *text, const builtin *row)
{
    static const char same[] = "The same";
    bool goes_on = g_str_has_prefix(row->summary, same);
    if (goes_on)
        append_builtin_summary(text, row - 1);
    g_string_append(text, row->summary + (goes_on ? strlen(same) : 0));
}

static void append_builtin(GString *text, const builtin *row, const level_map *map)
{
    append_builtin_summary(g_string_append(text, row->traits & SELECTOR ? "SMPI's imitation of " : "SMPI's own code: "),
                           row);
    append_taken(g_string_append(text, ", among "), extent_words(map));
}

char *algorithm_words(const char *name, const level_map *map, call_shape call)
{
    GString *text = g_string_new(NULL);
    const builtin *of_smpi = builtin_find(&facts_of(call.collective)->builtins, name);
    choice chosen;
    reason why;
    if (call.ranks == 1)
        g_string_append(text, "One rank has nothing to send");
    else if (of_smpi)
        append_builtin(text, of_smpi, map);
    else if (kind_of_name(name) == PLUGIN)
        g_string_append(text, "Your own code, from a plug-in");
    else if (kind_of_name(name) == MPI_LIBRARY)
        g_string_append(text, "The MPI library's own choice, which a program has already");
    else if (choice_parse(call.collective, name, &chosen, &why) && choice_serves(&chosen, map->layout, call, &why))
        append_choice(text, &chosen, map, call);
    else
        g_string_append_printf(text, "This collsim cannot run it: %s", why.text);
    *text->str = g_ascii_toupper(*text->str);
    return g_string_free(g_string_append_c(text, '.'), false);
}
