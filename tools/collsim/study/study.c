#include "study/study.h"

void study_clear(study *s)
{
    g_clear_pointer(&s->machine, machine_free);
    g_clear_pointer(&s->costs, g_free);
    g_clear_pointer(&s->ranks, g_array_unref);
    g_clear_pointer(&s->sizes, g_array_unref);
    g_clear_pointer(&s->algorithms, g_strfreev);
    g_clear_pointer(&s->plugins, g_ptr_array_unref);
    g_clear_pointer(&s->variant.load.listed, g_free);
    arrival_clear(&s->arrival);
    placement_options_clear(&s->placement);
}
