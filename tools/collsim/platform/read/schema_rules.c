#include "platform/read/schema_rules.h"

#define ATTRIBUTES(...) ((const attribute_rule[]){__VA_ARGS__, {0}})
#define NEEDS(name, kind) {name, VALUE_##kind, true, NULL}
#define MAY(name, kind) {name, VALUE_##kind, false, NULL}
#define CHOICE(name, choices) {name, VALUE_CHOICE, false, choices}
#define ID NEEDS("id", NAME)
#define HOST_NAMES ID, NEEDS("prefix", NAME_PART), NEEDS("suffix", NAME_PART), NEEDS("radical", RADICAL)
#define HOST_FILES MAY("speed_file", FILE), MAY("state_file", FILE)
#define ENDS NEEDS("src", NAME), NEEDS("dst", NAME)
#define GATEWAYS NEEDS("gw_src", NAME), NEEDS("gw_dst", NAME)
#define SYMMETRICAL CHOICE("symmetrical", "YES|NO")

const element_rule element_rules[] = {
    {"link_ctn", " route zoneRoute bypassRoute bypassZoneRoute ", PARTS,
     ATTRIBUTES(ID, CHOICE("direction", "NONE|UP|DOWN"))},
    {"route", " zone ", ROUTES, ATTRIBUTES(ENDS, SYMMETRICAL)},
    {"link", " zone ", PARTS,
     ATTRIBUTES(ID, NEEDS("bandwidth", BANDWIDTH), MAY("latency", TIME), MAY("bandwidth_file", FILE),
                MAY("latency_file", FILE), MAY("state_file", FILE),
                CHOICE("sharing_policy", "SHARED|SPLITDUPLEX|FATPIPE|WIFI"))},
    {"host", " zone ", PARTS,
     ATTRIBUTES(ID, NEEDS("speed", SPEEDS), MAY("core", COUNT), MAY("pstate", INDEX), MAY("coordinates", COORDINATES),
                HOST_FILES)},
    {"prop", " config zone host cluster link disk ", SETTINGS, ATTRIBUTES(ID, NEEDS("value", TEXT))},
    {"router", " zone ", PARTS, ATTRIBUTES(ID, MAY("coordinates", COORDINATES))},
    {"host_link", " zone ", PARTS, ATTRIBUTES(ID, NEEDS("up", NAME), NEEDS("down", NAME))},
    {"zone", " platform zone ", PARTS,
     ATTRIBUTES(ID, {"routing", VALUE_CHOICE, true, "Full|Floyd|Dijkstra|DijkstraCache|Cluster|Vivaldi|Wifi|None"})},
    {"zoneRoute", " zone ", ROUTES, ATTRIBUTES(ENDS, GATEWAYS, SYMMETRICAL)},
    {"bypassRoute", " zone ", ROUTES, ATTRIBUTES(ENDS)},
    {"bypassZoneRoute", " zone ", ROUTES, ATTRIBUTES(ENDS, GATEWAYS)},
    {"cluster", " platform zone ", PARTS,
     ATTRIBUTES(HOST_NAMES, NEEDS("speed", SPEEDS), MAY("core", COUNT), NEEDS("bw", BANDWIDTH), NEEDS("lat", TIME),
                CHOICE("sharing_policy", "SPLITDUPLEX|SHARED|FATPIPE"),
                CHOICE("topology", "FLAT|TORUS|FAT_TREE|DRAGONFLY"), MAY("topo_parameters", TEXT),
                MAY("bb_bw", OPTIONAL_BANDWIDTH), MAY("bb_lat", TIME), CHOICE("bb_sharing_policy", "SHARED|FATPIPE"),
                MAY("router_id", NAME), MAY("limiter_link", OPTIONAL_BANDWIDTH), MAY("loopback_bw", OPTIONAL_BANDWIDTH),
                MAY("loopback_lat", TIME))},
    {"cabinet", " zone ", PARTS,
     ATTRIBUTES(HOST_NAMES, NEEDS("speed", SPEED), NEEDS("bw", BANDWIDTH), NEEDS("lat", TIME))},
    {"backbone", " zone ", PARTS, ATTRIBUTES(ID, NEEDS("bandwidth", BANDWIDTH), NEEDS("latency", TIME))},
    {"peer", " zone ", PARTS,
     ATTRIBUTES(ID, NEEDS("speed", SPEED), NEEDS("bw_in", BANDWIDTH), NEEDS("bw_out", BANDWIDTH), MAY("lat", TIME),
                NEEDS("coordinates", COORDINATES), HOST_FILES)},
    {"disk", " host ", SETTINGS,
     ATTRIBUTES(MAY("id", NAME), NEEDS("read_bw", BANDWIDTH), NEEDS("write_bw", BANDWIDTH))},
    {"trace", " platform zone ", TRACES, ATTRIBUTES(ID, MAY("file", FILE), NEEDS("periodicity", NUMBER))},
    {"trace_connect", " platform zone ", TRACES,
     ATTRIBUTES(CHOICE("kind", "HOST_AVAIL|SPEED|LINK_AVAIL|BANDWIDTH|LATENCY"), NEEDS("trace", NAME),
                NEEDS("element", NAME))},
    {"config", " platform ", SETTINGS, ATTRIBUTES(MAY("id", NAME_PART))},
    {0},
};

const element_rule *find_element_rule(const char *tag)
{
    for (const element_rule *each = element_rules; each->tag; each++)
        if (strcmp(each->tag, tag) == 0)
            return each;
    return NULL;
}

const attribute_rule *find_attribute_rule(const element_rule *rule, const char *name)
{
    for (const attribute_rule *each = rule->attributes; each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

bool may_stand_in(const element_rule *rule, const char *parent_tag)
{
    g_autofree char *between_spaces = g_strconcat(" ", parent_tag, " ", NULL);
    return strstr(rule->parents, between_spaces) != NULL;
}
