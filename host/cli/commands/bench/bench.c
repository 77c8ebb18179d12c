// voxnav bench: its flags. bench/run does the work.
#include "bench/run/plan.h"
#include "bench/run/run.h"
#include "bench/timing/interleaving.h"
#include "bench/timing/processes.h"
#include "cli/command.h"
#include "cli/flags/level.h"
#include "cli/flags/positions.h"
#include "cli/flags/query.h"
#include "cli/flags/search_lists.h"
#include "core/memory.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct bench_flags {
    const char *output, *baseline, *label;
    bool overwrite, resume;
    vn_plan_options plan;
    vn_case_options cases;
    vn_search_lists searches;
    vn_level_flags level;
} bench_flags;

// A mistake in the last level's name should be reported now, and not after an hour on the other levels.
static vn_status check_call(const vn_call *call, vn_error *error) {
    const bench_flags *flags = call->flags;
    if (flags->resume && !flags->output)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--resume needs the folder of the run; name it with -o DIR");
    if (flags->cases.scenario && call->operand_count != 1)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--scenario needs exactly one level");
    if (flags->cases.scenario && flags->cases.generate_queries)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--scenario and --generate-queries cannot be used together");
    if (flags->cases.positions.path && flags->cases.scenario)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--positions and --scenario cannot be used together");
    if (flags->resume && flags->overwrite)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--resume and --overwrite cannot be used together");
    for (int i = 0; i < call->operand_count; i++) VN_TRY(vn_check_level_file(call->operands[i], error));
    return VN_OK;
}

static vn_status choose_baseline(vn_plan *plan, const char *name, vn_error *error) {
    plan->baseline = vn_find_setting(plan, name);
    if (plan->baseline >= 0) return VN_OK;
    const char *names[VN_MAX_ITEMS];
    int count = (int)vn_min(plan->count, VN_MAX_ITEMS);
    for (int i = 0; i < count; i++) names[i] = plan->settings[i].name;
    return vn_unknown_name("baseline", name, names, count, error);
}

static vn_status make_plan(const bench_flags *flags, vn_search_set *searches, vn_plan *plan, vn_error *error) {
    VN_TRY(vn_combine_searches(&flags->searches, searches, error));
    vn_plan_options options = flags->plan;
    options.needs_equal_repetitions = flags->cases.shard.count || vn_is_interleaved();
    VN_TRY(vn_make_plan(&options, searches, plan, error));
    return flags->baseline ? choose_baseline(plan, flags->baseline, error) : VN_OK;
}

// The parent process has already reported which searches are skipped, so a timing process makes its plan silently.
static vn_status serve_timing(const bench_flags *flags, vn_search_set *searches, vn_plan *plan, vn_error *error) {
    int errors = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    vn_status status = make_plan(flags, searches, plan, error);
    dup2(errors, STDERR_FILENO);
    close(errors);
    close(nowhere);
    return status == VN_OK ? vn_serve_timing(plan, error) : status;
}

static vn_status run_benchmark(vn_call *call, vn_search_set *searches, vn_plan *plan, vn_error *error) {
    const bench_flags *flags = call->flags;
    VN_TRY(check_call(call, error));
    VN_TRY(make_plan(flags, searches, plan, error));
    plan->command = call->argv;
    vn_folder_use use = flags->resume ? VN_RESUME_OLDER : flags->overwrite ? VN_REPLACE_OLDER : VN_REFUSE_OLDER;
    vn_run_options options = {call->operands, call->operand_count, flags->output, use,
                              searches,       flags->cases,        flags->label};
    options.cases.import = &flags->level.import;
    options.cases.positions.level_count = call->operand_count;
    VN_TRY(vn_check_positions(&options.cases.positions, error));
    return vn_run_benchmark(&options, plan, &call->is_negative, error);
}

static vn_status run(vn_call *call, vn_error *error) {
    vn_search_set searches = {0};
    vn_plan plan = {0};
    vn_status status = vn_is_timing_process() ? serve_timing(call->flags, &searches, &plan, error)
                                              : run_benchmark(call, &searches, &plan, error);
    vn_free(plan.settings);
    vn_free(searches.items);
    return status;
}

static vn_status read_shard(const char *text, void *target, vn_error *error) {
    vn_shard *shard = target;
    char index[32];
    size_t length = strcspn(text, "/");
    snprintf(index, sizeof index, "%.*s", (int)length, text);
    if (text[length] && vn_read_count(index, &shard->index, NULL) == VN_OK &&
        vn_read_count(text + length + 1, &shard->count, NULL) == VN_OK && shard->index <= shard->count)
        return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "expected I/N, with I from 1 to N, not '%s'", text);
}

static void init(void *values) {
    bench_flags *flags = values;
    flags->plan = (vn_plan_options){.query_seconds = 60, .query_bytes = VN_DEFAULT_QUERY_MEMORY};
}

static const vn_flag own_flags[] = {
    {VN_FLAG("output", "DIR", vn_read_text, bench_flags, output), .letter = 'o',
     .help = "the folder to write the results to (default: a new voxnav-run-N)"},
    {VN_FLAG("overwrite", NULL, vn_read_switch, bench_flags, overwrite),
     .help = "replace any run already in the folder, once this run has succeeded"},
    {VN_FLAG("resume", NULL, vn_read_switch, bench_flags, resume),
     .help = "continue the interrupted run in the folder, if there is one"},
    {VN_FLAG("label", "TEXT", vn_read_text, bench_flags, label), .help = VN_LABEL_HELP},
    {VN_FLAG("shard", "I/N", read_shard, bench_flags, cases.shard),
     .help = "run only part I (from 1) of N parts of the queries; see `voxnav merge`"},
    {VN_FLAG("repetitions", "N", vn_read_count, bench_flags, plan.repetitions),
     .help = "time each query exactly N times, each time in a new process (default: from 3 to 21 times, as the next "
             "two flags allow)"},
    {VN_FLAG("precision", "PERCENT", vn_read_positive, bench_flags, plan.precision),
     .help = "add repetitions until the 95% interval of the timing noise is within this (default 1)"},
    {VN_FLAG("timing-budget", "SECONDS", vn_read_positive, bench_flags, plan.timing_seconds),
     .help = "but add none that would take a search past this time on a level (default 2)"},
    {VN_FLAG("cold", NULL, vn_read_switch, bench_flags, plan.has_cold),
     .help = "also time each query with cold CPU caches"},
    {VN_FLAG("online", NULL, vn_read_switch, bench_flags, plan.is_online),
     .help = "leave out hierarchy and the prepared searches, which saves preparing each level"},
    {VN_FLAG("prepare", NULL, vn_read_switch, bench_flags, plan.prepares),
     .help = "also run fastest and hierarchy on the prepared level (the default, unless you choose the searches)"},
    {VN_FLAG("prepare-memory", "SIZE", vn_read_memory, bench_flags, plan.prepare_bytes),
     .help = "as --prepare, with this memory limit for the prepared data (default: a prepared file's own data, or else "
             "256M)"},
    {VN_FLAG("query-time", "SECONDS", vn_read_positive, bench_flags, plan.query_seconds),
     .help = "the time limit for each query (default 60)"},
    {VN_FLAG("query-memory", "SIZE", vn_read_memory, bench_flags, plan.query_bytes),
     .help = "the memory limit for each query, such as 500M (default 4G)"},
    {VN_FLAG("oracle-time", "SECONDS", vn_read_positive, bench_flags, plan.oracle_seconds),
     .help = "the oracle's time limit per query (default: 10 x --query-time, at least 1)"},
    {VN_FLAG("baseline", "SEARCH", vn_read_text, bench_flags, baseline),
     .help = "the search that speed-ups are relative to (default: the first one)"},
    {VN_FLAG("scenario", "FILE", vn_read_text, bench_flags, cases.scenario),
     .help = "the file of queries to run (default: the scenario file beside the level)"},
    {VN_FLAG("generate-queries", NULL, vn_read_switch, bench_flags, cases.generate_queries),
     .help = "generate queries that suit the agent, even if there is a scenario file"},
    {0},
};

static const vn_flag_group own_group = {"The run", own_flags, init};

const vn_command vn_bench_command = {
    .name = "bench",
    .usage = "[LEVEL...] [-o DIR]",
    .summary = "Bake levels, verify and time the searches on them, and recommend one.",
    .details = "With no LEVEL, it runs the built-in suite. Each level gets 100 queries, sampled from the scenario\n"
               "file beside it, or generated if there is none. Unless you choose the searches yourself, the variant\n"
               "`fastest` also runs with four heuristic weights, and `fastest` and `hierarchy` also run on the\n"
               "level as `voxnav bake --prepare` would prepare it. The exit status is 1 if any answer is wrong.\n"
               "On a large level, `--variants fastest,hierarchy --prepare` skips the slow textbook searches.\n"
               "Afterwards, `voxnav report DIR` turns the results into charts.",
    .example = "voxnav bench level.3dmap -o my-run --variants simd,fastest --weights 1,1.2 --radius 1.5",
    .most_operands = INT32_MAX,
    .flags_size = sizeof(bench_flags),
    .groups = {{&own_group, 0},
               {&vn_search_lists_group, offsetof(bench_flags, searches)},
               {&vn_query_group, offsetof(bench_flags, cases.queries)},
               {&vn_positions_group, offsetof(bench_flags, cases.positions)},
               {&vn_level_group, offsetof(bench_flags, level)}},
    .run = run,
};
