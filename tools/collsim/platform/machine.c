#include "platform/machine.h"

#include "support/problem.h"

#include <libxml/parser.h>

struct machine {
    char *path, *xml;
    GPtrArray *hosts;
    GHashTable *host_numbers, *config;
};

static const char *const defaults[][2] = {
    {"network/model", "SMPI"},
    {"surf/precision", "1e-9"},
    {"smpi/bw-factor",
     "65472:0.940694;15424:0.697866;9376:0.58729;5776:1.08739;3484:0.77493;1426:0.608902;732:0.341987;"
     "257:0.338112;0:0.812084"},
    {"smpi/lat-factor", "65472:11.6436;15424:3.48845;9376:2.59299;5776:2.18796;3484:1.88101;1426:1.61075;732:1.9503;"
                        "257:1.95341;0:2.01467"},
    {"smpi/os", "0:0:0:0:0"},
    {"smpi/ois", "0:0:0:0:0"},
    {"smpi/or", "0:0:0:0:0"},
    {"smpi/async-small-thresh", "0"},
    {"smpi/send-is-detached-thresh", "65536"},
    {"network/crosstraffic", "yes"},
    {"network/TCP-gamma", "4194304"},
    {"network/weight-S", "8775"},
};

static char *attribute(xmlNode *node, const char *name) { return (char *)xmlGetProp(node, BAD_CAST name); }

static void add_host(machine *m, char *name)
{
    g_ptr_array_add(m->hosts, name);
    g_hash_table_insert(m->host_numbers, name, GINT_TO_POINTER(m->hosts->len));
}

static void collect(machine *m, xmlNode *parent)
{
    for (xmlNode *node = xmlFirstElementChild(parent); node; node = xmlNextElementSibling(node)) {
        g_autofree char *radical = attribute(node, "radical"), *prefix = attribute(node, "prefix"),
                        *suffix = attribute(node, "suffix");
        g_auto(GStrv) ranges = g_strsplit(radical ? radical : "", ",", -1);
        for (char **range = ranges; *range; range++) {
            char *end;
            long first = strtol(*range, &end, 10), last = *end ? strtol(end + 1, NULL, 10) : first;
            for (long number = first; number <= last; number++)
                add_host(m, g_strdup_printf("%s%ld%s", prefix, number, suffix));
        }
        if (g_str_equal(node->name, "host") || g_str_equal(node->name, "peer"))
            add_host(m, attribute(node, "id"));
        if (g_str_equal(parent->name, "config"))
            g_hash_table_insert(m->config, attribute(node, "id"), attribute(node, "value"));
        collect(m, node);
    }
}

machine *machine_load(const char *path, GError **error)
{
    xmlDoc *document = xmlReadFile(path, NULL, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    if (!document) {
        bad_input(error, "cannot read %s as XML", path);
        return NULL;
    }
    machine *m = g_new0(machine, 1);
    m->path = g_strdup(path);
    m->hosts = g_ptr_array_new_with_free_func(g_free);
    m->host_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    m->config = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    collect(m, xmlDocGetRootElement(document));
    xmlBuffer *buffer = xmlBufferCreate();
    xmlNodeDump(buffer, document, xmlDocGetRootElement(document), 0, 0);
    m->xml = g_strconcat("<?xml version='1.0'?>\n<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n",
                         xmlBufferContent(buffer), "\n", NULL);
    xmlBufferFree(buffer);
    xmlFreeDoc(document);
    return m;
}

void machine_free(machine *m)
{
    if (!m)
        return;
    g_hash_table_unref(m->config);
    g_hash_table_unref(m->host_numbers);
    g_ptr_array_unref(m->hosts);
    g_free(m->xml);
    g_free(m->path);
    g_free(m);
}

const char *machine_path(const machine *m) { return m->path; }
const char *machine_xml(const machine *m) { return m->xml; }
int machine_host_count(const machine *m) { return (int)m->hosts->len; }
const char *machine_host_name(const machine *m, int host) { return m->hosts->pdata[host]; }
int machine_find_host(const machine *m, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(m->host_numbers, name)) - 1;
}

const char *machine_config(const machine *m, const char *key)
{
    const char *value = g_hash_table_lookup(m->config, key);
    for (size_t i = 0; !value && i < G_N_ELEMENTS(defaults); i++)
        if (g_str_equal(key, defaults[i][0]))
            value = defaults[i][1];
    return value;
}

GStrv machine_simgrid_options(const machine *m)
{
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    if (!g_hash_table_contains(m->config, "surf/precision"))
        g_strv_builder_add(options, "--cfg=surf/precision:1e-9");
    if (!g_hash_table_contains(m->config, "network/model"))
        g_strv_builder_add(options, "--cfg=network/model:SMPI");
    return g_strv_builder_end(options);
}
