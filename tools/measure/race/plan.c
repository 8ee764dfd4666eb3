#include "measure/race/plan.h"

#include <limits.h>
#include <string.h>

#define FORMAT "coll-race"
enum { VERSION = 1 };

void heat_add_candidate(heat *h, const char *name)
{
    for (int i = 0; i < h->candidates.count; i++)
        if (strcmp(h->candidates.at[i].text, name) == 0)
            return;
    snprintf(APPEND(h->candidates).text, MAX_NAME_LENGTH, "%s", name);
}

void heat_clear(heat *h)
{
    free(h->call);
    free(h->members.at);
    free(h->candidates.at);
    *h = (heat){0};
}

void race_plan_clear(race_plan *plan)
{
    for (int i = 0; i < plan->heats.count; i++)
        heat_clear(&plan->heats.at[i]);
    for (int i = 0; i < plan->plugins.count; i++)
        free(plan->plugins.at[i].library);
    free(plan->plugins.at);
    free(plan->heats.at);
}

static json_t *lengths_to_json(const trial *t)
{
    call_shape call = trial_shape(t);
    json_t *lengths = call.starts ? json_array() : NULL;
    for (int64_t i = 0; call.starts && i + 1 < t->start_count; i++)
        json_array_append_new(lengths, json_integer((call.starts[i + 1] - call.starts[i]) * call.unit));
    return lengths;
}

json_t *heat_to_json(const heat *h)
{
    const trial *t = h->call;
    json_t *members = json_array(), *candidates = json_array(), *arrivals = t->arrival_count ? json_array() : NULL;
    for (int i = 0; i < h->members.count; i++)
        json_array_append_new(members, json_integer(h->members.at[i]));
    for (int i = 0; i < h->candidates.count; i++)
        json_array_append_new(candidates, json_string(h->candidates.at[i].text));
    for (int i = 0; i < t->arrival_count; i++)
        json_array_append_new(arrivals, json_real(trial_arrival(t, i / t->ranks, i % t->ranks)));
    return json_pack("{ss sI ss ss si sb sI sI so so so* so*}", "collective", trial_collective(t)->name, "bytes",
                     (json_int_t)t->bytes, "type", trial_type(t)->name, "op", trial_op(t)->name, "root", t->root,
                     "in_place", t->in_place, "seed", (json_int_t)t->seed, "shared_bytes", (json_int_t)t->shared_bytes,
                     "members", members, "candidates", candidates, "lengths", lengths_to_json(t), "arrivals", arrivals);
}

static json_t *plugin_to_json(const plugin *p)
{
    char *digits = NEW_ARRAY(char, 2 * p->library_size + 1);
    for (size_t i = 0; i < p->library_size; i++)
        snprintf(digits + 2 * i, 3, "%02x", (unsigned char)p->library[i]);
    json_t *json = json_pack("{ss ss ss}", "name", p->name, "function", p->function, "library", digits);
    free(digits);
    return json;
}

json_t *race_plan_to_json(const race_plan *plan)
{
    json_t *heats = json_array(), *plugins = json_array();
    for (const heat *h = plan->heats.at; h < plan->heats.at + plan->heats.count; h++) {
        json_t *json = json_pack("{ss sf}", "name", h->name, "seconds", h->seconds);
        json_object_update_new(json, heat_to_json(h));
        json_array_append_new(heats, json);
    }
    for (int i = 0; i < plan->plugins.count; i++)
        json_array_append_new(plugins, plugin_to_json(&plan->plugins.at[i]));
    return json_pack("{ss si so sO sO so}", "format", FORMAT, "version", VERSION, "heats", heats, "placement",
                     plan->placement, "topology", plan->topology, "plugins", plugins);
}

/* -1 unless it is a whole number, which no rank or size can be. */
static json_int_t integer_at(const json_t *list, size_t index)
{
    const json_t *item = json_array_get(list, index);
    return json_is_integer(item) ? json_integer_value(item) : -1;
}

static bool is_list_of_text(const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!json_is_string(json_array_get(list, i)))
            return false;
    return json_is_array(list);
}

static bool read_names(trial *header, const char *collective_name, const char *type, const char *op, reason *why)
{
    const collective *which = catalog_find(collective_name);
    while (element_types[header->type].name && strcmp(element_types[header->type].name, type) != 0)
        header->type++;
    while (reductions[header->op].name && strcmp(reductions[header->op].name, op) != 0)
        header->op++;
    if (!which || !trial_type(header)->name || !trial_op(header)->name)
        return because(why, "the collective '%.40s', the type '%.40s' or the operator '%.40s' is unknown",
                       collective_name, type, op);
    header->collective = catalog_index(which);
    return true;
}

static bool read_members(heat *h, const json_t *members, int job_ranks, reason *why)
{
    bool *taken = NEW_ARRAY(bool, job_ranks), valid = json_array_size(members) > 0;
    for (size_t i = 0; i < json_array_size(members) && valid; i++) {
        json_int_t rank = integer_at(members, i);
        valid = rank >= 0 && rank < job_ranks && !taken[rank];
        if (valid)
            taken[APPEND(h->members) = (int)rank] = true;
    }
    free(taken);
    return valid || because(why, "\"members\" must list different ranks of the placement");
}

/* MPI counts in ints. A blob has no such limit, but the sum of all must not overflow. */
static bool is_size(const trial *header, int64_t bytes)
{
    const int64_t largest_blob = (int64_t)1 << 40;
    return bytes >= 0 &&
           (trial_collective(header)->call_mpi ? bytes / trial_type(header)->size <= INT_MAX : bytes <= largest_blob);
}

static bool read_call(heat *h, const trial *header, const json_t *listed_lengths, const json_t *listed_arrivals,
                      reason *why)
{
    int64_t count = length_count(trial_collective(header), header->ranks);
    size_t offsets = json_array_size(listed_arrivals), draws = offsets / header->ranks;
    if ((int64_t)json_array_size(listed_lengths) != count ||
        (listed_arrivals && (offsets % header->ranks != 0 || draws < 1 || draws > MOST_DRAWS)))
        return because(why, "\"lengths\" or \"arrivals\" does not fit the collective and its members");
    int64_t *lengths = NEW_ARRAY(int64_t, count);
    double *arrivals = NEW_ARRAY(double, offsets);
    bool valid = is_size(header, header->bytes) && header->shared_bytes >= 0 && header->root >= 0 &&
                 header->root < header->ranks;
    for (int64_t i = 0; i < count; i++) {
        lengths[i] = integer_at(listed_lengths, i);
        valid &= is_size(header, lengths[i]) && lengths[i] % trial_type(header)->size == 0 &&
                 lengths[i] >= header->shared_bytes;
    }
    for (size_t i = 0; i < offsets; i++) {
        arrivals[i] = json_number_value(json_array_get(listed_arrivals, i));
        valid &= json_is_number(json_array_get(listed_arrivals, i)) && arrivals[i] >= 0;
    }
    if (valid)
        h->call = trial_new(header, lengths);
    if (valid && listed_arrivals)
        h->call = trial_with_arrivals(h->call, arrivals, (int)draws);
    free(lengths);
    free(arrivals);
    return valid || because(why, "a size or an arrival is impossible, or the root is no member");
}

static bool read_candidates(heat *h, const json_t *names, const collective *which, reason *why)
{
    if (!is_list_of_text(names))
        return because(why, "\"candidates\" must list names");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!which->call_mpi && kind_of_name(name) != LIBCOLL)
            return because(why, "MPI has no %s, so '%.100s' cannot run it", which->name, name);
        heat_add_candidate(h, name);
    }
    return true;
}

static bool read_heat(heat *h, json_t *json, int job_ranks, reason *why)
{
    const char *name, *collective_name, *type, *op;
    json_int_t bytes, seed, shared_bytes;
    int in_place;
    json_t *members, *candidates, *lengths = NULL, *arrivals = NULL;
    json_error_t error;
    trial header = {.purpose = CHECK_EVERY_CALL, .repeats = 1};
    if (json_unpack_ex(json, &error, JSON_STRICT, "{ss sF ss sI ss ss si sb sI sI so so s?o s?o}", "name", &name,
                       "seconds", &h->seconds, "collective", &collective_name, "bytes", &bytes, "type", &type, "op",
                       &op, "root", &header.root, "in_place", &in_place, "seed", &seed, "shared_bytes", &shared_bytes,
                       "members", &members, "candidates", &candidates, "lengths", &lengths, "arrivals", &arrivals))
        return because(why, "%s", error.text);
    if (snprintf(h->name, sizeof h->name, "%s", name) >= (int)sizeof h->name)
        return because(why, "its name has more than %zu bytes", sizeof h->name - 1);
    header.ranks = (int)json_array_size(members);
    header.in_place = in_place;
    header.bytes = bytes;
    header.shared_bytes = shared_bytes;
    header.seed = seed;
    return read_names(&header, collective_name, type, op, why) && read_members(h, members, job_ranks, why) &&
           read_candidates(h, candidates, trial_collective(&header), why) &&
           read_call(h, &header, lengths, arrivals, why);
}

static bool read_plugin(plugin *p, json_t *json, reason *why)
{
    const char *digits;
    if (json_unpack(json, "{ss ss ss}", "name", &p->name, "function", &p->function, "library", &digits))
        return because(why, "a plug-in needs a name, a function and a library");
    if (strlen(digits) % 2 != 0 || digits[strspn(digits, "0123456789abcdefABCDEF")])
        return because(why, "a plug-in's library must be its bytes in hexadecimal");
    p->library_size = strlen(digits) / 2;
    p->library = NEW_ARRAY(char, p->library_size);
    for (size_t i = 0; i < p->library_size; i++)
        p->library[i] = (char)strtol((char[]){digits[2 * i], digits[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

bool race_plan_from_json(json_t *json, race_plan *plan, reason *why)
{
    const char *format;
    int version;
    json_t *heats, *plugins;
    *plan = (race_plan){0};
    if (json_unpack(json, "{ss si}", "format", &format, "version", &version) || strcmp(format, FORMAT) != 0)
        return because(why, "this is not a race's plan; `collsim tune` writes one");
    if (version != VERSION)
        return because(why, "race version %d is unknown; this program reads version %d", version, VERSION);
    if (json_unpack(json, "{so so so so}", "heats", &heats, "placement", &plan->placement, "topology", &plan->topology,
                    "plugins", &plugins))
        return because(why, "a plan needs \"heats\", \"placement\", \"topology\" and \"plugins\"");
    if (!json_is_array(heats) || !json_is_array(plugins) || !is_list_of_text(plan->placement))
        return because(why, "\"heats\", \"plugins\" and \"placement\" must be lists, the last of host names");
    for (size_t i = 0; i < json_array_size(heats); i++) {
        reason cause;
        APPEND(plan->heats) = (heat){0};
        if (!read_heat(&plan->heats.at[i], json_array_get(heats, i), (int)json_array_size(plan->placement), &cause))
            return because(why, "heat %zu: %.250s", i + 1, cause.text);
    }
    for (size_t i = 0; i < json_array_size(plugins); i++) {
        APPEND(plan->plugins) = (plugin){0};
        if (!read_plugin(&plan->plugins.at[i], json_array_get(plugins, i), why))
            return false;
    }
    return true;
}
