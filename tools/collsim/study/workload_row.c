#include "study/results.h"

void workload_describe(json_t *row, const variant *v, int ranks, int64_t mean)
{
    const workload *load = &v->load;
    size_summary drawn = sizes_summary(load, ranks, mean, v->seed);
    bool listed = load->law == LISTED, timed = row_is(row, "status", "ok");
    json_object_update_new(
        row, json_pack("{sf sf sf sf sI}", "requested_mean", listed ? drawn.mean : (double)mean, "requested_sd",
                       listed ? drawn.deviation : sizes_requested_deviation(load, ranks, mean), "drawn_mean",
                       drawn.mean, "drawn_sd", drawn.deviation, "total_bytes", (json_int_t)drawn.total));
    if (!load->timesteps)
        return;
    double bytes = (double)drawn.total * load->timesteps,
           raw = round_to_ns(row_number(row, "time_s") * load->timesteps);
    double observed = raw + load->pause * (load->timesteps - 1);
    json_object_update_new(row, json_pack("{si sf so? so? so? so?}", "timesteps", load->timesteps, "workload_bytes",
                                          bytes, "raw_time_s", timed ? json_real(raw) : NULL, "observed_time_s",
                                          timed ? json_real(observed) : NULL, "raw_rate_Bps",
                                          timed ? json_real(bytes / raw) : NULL, "observed_rate_Bps",
                                          timed ? json_real(bytes / observed) : NULL));
}
