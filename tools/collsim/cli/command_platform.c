#include "cli/command.h"
#include "cli/platform_actions.h"
#include "platform/write/generate.h"
#include "support/problem.h"
#include "support/spelling.h"

#include <stdio.h>

static const struct {
    const char *name, *operands, *summary;
    platform_action *run;
} actions[] = {
    {"check", "FILE", "List every problem of a platform", action_check},
    {"show", "FILE", "Describe a platform's hosts, zones, levels and model", action_show},
    {"generate", GENERATED_KINDS, "Write a platform, and a hostfile for it, from a few options", action_generate},
    {"import", "FILE...", "Write a platform from Slurm's topology.conf, ibnetdiscover or `collsim measure`",
     action_import},
    {"fit", "PLATFORM", "Set a platform's costs from benchmarks and times of collectives", action_fit},
    {"upgrade", "FILE", "Rewrite a platform as version 4.1, with units, for stock smpirun", action_upgrade},
    {"topology", "FILE", "Write the description of a machine that libcoll reads from COLL_TOPOLOGY", action_topology},
};

static void print_help(void)
{
    puts("Usage: collsim platform ACTION [OPTIONS]\n");
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        printf("  %-10s%s\n", actions[i].name, actions[i].summary);
}

static bool run(int argc, char **argv, GError **error)
{
    if (argc < 2)
        return bad_input(error, "an action is missing; see `collsim platform --help`");
    if (g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h")) {
        print_help();
        return true;
    }
    spelling guess = {.typed = argv[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        spelling_offer(&guess, actions[i].name);
        if (!g_str_equal(argv[1], actions[i].name))
            continue;
        g_autofree char *name = g_strconcat("collsim platform ", argv[1], NULL);
        g_set_prgname(name);
        g_autoptr(GOptionContext) context = g_option_context_new(actions[i].operands);
        g_option_context_set_summary(context, actions[i].summary);
        return actions[i].run(context, argc - 1, argv + 1, error);
    }
    g_autofree char *advice = spelling_advice(&guess, "see `collsim platform --help`");
    return bad_input(error, "unknown action '%s'; %s", argv[1], advice);
}

const command command_platform = {"platform", "Check, show, generate, import, fit or upgrade a platform", run};
