#include "cli/query_flags.h"

#include "generate/generate.h"

static void init(void *values) { ((vn_query_flags *)values)->seed = 1; }

static const vn_flag query_flags[] = {
    {VN_FLAG("first", "N", vn_read_count, vn_query_flags, first), .help = "only the first N queries"},
    {VN_FLAG("sample", "N", vn_read_count, vn_query_flags, sample), .help = "only N queries, drawn at random"},
    {VN_FLAG("seed", "N", vn_read_seed, vn_query_flags, seed), .help = "of what is drawn at random (default 1)"},
    {0},
};

const vn_flag_group vn_query_group = {"Queries", query_flags, init};

static void keep_chosen(vn_scenario *scenario, const vn_query_flags *flags) {
    if (flags->first) vn_scenario_keep_first(scenario, flags->first);
    if (flags->sample) vn_scenario_keep_sample(scenario, flags->sample, flags->seed);
}

vn_status vn_open_scenario(const char *path, const vn_query_flags *flags, vn_scenario *scenario, vn_error *error) {
    VN_TRY(vn_scenario_load(scenario, path, NULL, error));
    keep_chosen(scenario, flags);
    return VN_OK;
}

vn_status vn_make_scenario(const vn_level *level, const vn_query_flags *flags, int64_t usual_count,
                           vn_scenario *scenario, vn_error *error) {
    int64_t count = flags->first ? flags->first : flags->sample;
    VN_TRY(vn_generate_queries(scenario, &level->passable, count ? count : usual_count, flags->seed, NULL, error));
    keep_chosen(scenario, flags);
    return VN_OK;
}
