#include "bench/run/run.h"

#include "bench/output/conclude.h"
#include "bench/output/terminal.h"
#include "bench/run/footprint.h"
#include "bench/run/measure.h"
#include "bench/run/provenance.h"
#include "bench/summary/compatibility.h"
#include "bench/summary/summarise.h"
#include "bench/timing/interleaving.h"
#include "bench/timing/processes.h"
#include "core/error.h"
#include "import/baking.h"
#include "tools/files.h"

#include <unistd.h>

typedef struct benchmark_job {
    const vn_run_options *options;
    vn_plan plan;
    vn_baker *baker;
    vn_folder folder;
    vn_arena arena;
    vn_run_summary run;
    bool is_resumed;
    vn_run_summary earlier; // the run that is being resumed; otherwise zeroed
} benchmark_job;

// ---- Resuming ----

static vn_status refuse_resuming(const benchmark_job *job, const char *difference, vn_error *error) {
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "%s: the run in this folder differs from the one requested in its %s, so it cannot be resumed; "
                   "repeat its original command, or pass --overwrite instead of --resume",
                   job->folder.path, difference);
}

// A run that has already finished is checked for compatibility like any other, and is then only printed again.
static vn_status resume(benchmark_job *job, vn_error *error) {
    const vn_run_summary *earlier = &job->earlier;
    vn_earlier_run found;
    VN_TRY(vn_folder_load_earlier(&job->folder, &job->arena, &job->earlier, &found, error));
    if (found == VN_NO_EARLIER_RUN) return VN_OK;
    job->is_resumed = true;
    bool is_same_shard = earlier->shard.index == job->run.shard.index && earlier->shard.count == job->run.shard.count;
    const char *difference = is_same_shard ? vn_run_difference(earlier, &job->run) : "shard";
    if (difference) return refuse_resuming(job, difference, error);
    if (job->options->label && !vn_same_text(job->options->label, earlier->revision.label))
        fputs("voxnav: warning: --label is ignored, because a resumed run keeps the label that it began with\n",
              stderr);
    job->run.started = earlier->started;
    job->run.revision = earlier->revision;
    job->run.failures = earlier->failures;
    if (found == VN_EARLIER_FINISHED) {
        fprintf(stderr, "voxnav: the run in %s has finished already\n", job->folder.path);
        return VN_OK;
    }
    fprintf(stderr, "voxnav: resuming the run in %s\n", job->folder.path);
    return vn_folder_continue(&job->folder, earlier, error);
}

// Takes the next level's results from the earlier run, which had finished it.
static vn_status reuse_level(benchmark_job *job, const vn_level_summary *level, vn_error *error) {
    const vn_level_summary *finished = &job->earlier.levels.items[job->run.levels.count];
    const char *difference = vn_level_difference(finished, level);
    if (difference) return refuse_resuming(job, difference, error);
    vn_add_level_summary(&job->arena, &job->run, finished);
    job->run.levels.items[job->run.levels.count - 1].path = level->path;
    vn_print_level(&job->run, finished);
    return VN_OK;
}

// Whether the earlier run was interrupted while measuring the level that this run has reached.
static bool is_at_interrupted_level(const benchmark_job *job) {
    return job->earlier.has_level_in_progress && job->run.levels.count == job->earlier.levels.count;
}

// ---- One level ----

// run.json names the level in progress, so that resuming with a different level cannot discard its journal.
static vn_status begin_level(benchmark_job *job, const vn_level_summary *level, vn_error *error) {
    if (job->is_resumed && !job->folder.rows)
        return refuse_resuming(job, "levels", error); // the earlier run had finished
    if (is_at_interrupted_level(job)) {
        const char *difference = vn_level_difference(&job->earlier.level_in_progress, level);
        return difference ? refuse_resuming(job, difference, error) : VN_OK;
    }
    job->run.level_in_progress = *level;
    job->run.has_level_in_progress = true;
    vn_status status = (job->folder.rows ? vn_folder_commit : vn_folder_begin)(&job->folder, &job->run, error);
    job->run.has_level_in_progress = false;
    return status;
}

static vn_status finish_level(benchmark_job *job, const vn_measurement *measurement, vn_level_summary *level,
                              vn_error *error) {
    vn_summarise_checks(&job->arena, measurement, &job->run, level);
    VN_TRY(vn_summarise_times(&job->arena, measurement, &job->run, level, error));
    if (!level->results.count) // every search refused the level
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: %s", level->name, measurement->trials[0].reason.message);
    char path[VN_PATH_BYTES];
    VN_TRY(vn_measure_footprint(vn_timed_level_path(&job->plan, path), level, error));
    vn_add_level_summary(&job->arena, &job->run, level);
    VN_TRY(vn_folder_add(&job->folder, measurement, &job->run, error));
    vn_print_level(&job->run, level);
    fflush(stdout);
    return VN_OK;
}

static vn_status run_case(benchmark_job *job, const vn_bench_case *bench_case, vn_level_summary *level,
                          vn_error *error) {
    if (!bench_case->scenario.count) {
        const char *note =
            vn_arena_text(&job->arena, "%s was left out: no voxel is passable for this agent", level->name);
        fprintf(stderr, "voxnav: %s\n", note);
        VN_APPEND(&job->arena, job->run.notes) = note;
        return VN_OK;
    }
    if (job->run.levels.count < job->earlier.levels.count) return reuse_level(job, level, error);
    VN_TRY(vn_check_named_searches(job->options->searches, bench_case->level, error));
    VN_TRY(begin_level(job, level, error));
    VN_TRY(vn_folder_add_positions(&job->folder, level, error));
    vn_measurement measurement;
    vn_status status = vn_measure(&measurement, &job->plan, bench_case, error);
    if (status == VN_OK) status = finish_level(job, &measurement, level, error);
    vn_measurement_free(&measurement);
    return status;
}

static vn_status run_level(benchmark_job *job, vn_case_source source, vn_error *error) {
    vn_bench_case bench_case;
    vn_level_summary level;
    vn_status status =
        vn_open_case(&bench_case, source, &job->options->cases, job->baker, &job->arena, &job->run, &level, error);
    if (status == VN_OK) status = run_case(job, &bench_case, &level, error);
    vn_close_case(&bench_case);
    return status;
}

// ---- The whole run ----

static vn_status run_levels(benchmark_job *job, vn_error *error) {
    const vn_run_options *options = job->options;
    for (int i = 0; i < options->level_count; i++)
        VN_TRY(run_level(job, (vn_case_source){.path = options->levels[i]}, error));
    if (options->level_count) return VN_OK;
    vn_suite suite;
    VN_TRY(vn_builtin_suite(&suite, error));
    for (int64_t i = 0; i < suite.count; i++)
        VN_TRY(run_level(job, (vn_case_source){.recipe = &suite.recipes[i]}, error));
    return VN_OK;
}

static vn_status conclude(benchmark_job *job, vn_error *error) {
    if (!job->run.levels.count)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "there is nothing to measure, because the agent fits nowhere in any level");
    if (job->run.levels.count < job->earlier.levels.count || is_at_interrupted_level(job))
        return refuse_resuming(job, "levels", error);
    return vn_conclude_run(&job->folder, &job->run, error);
}

// A new run that was refused before it finished a level leaves no files behind.
static void stop_early(benchmark_job *job, vn_status status) {
    if (!job->folder.rows) return;
    if (status == VN_BAD_ARGUMENT && !job->is_resumed && !job->run.levels.count) vn_folder_abandon(&job->folder);
    else if (!vn_is_interleaved()) // such a run cannot be resumed
        fprintf(stderr, "voxnav: the work done so far is kept in %s/" VN_UNFINISHED "; pass --resume to continue it\n",
                job->folder.path);
}

static vn_status run_job(benchmark_job *job, const char *folder, vn_error *error) {
    const vn_run_options *options = job->options;
    VN_TRY(vn_folder_open(&job->folder, folder, options->folder_use, error));
    job->plan.work_folder = job->folder.work_path;
    VN_TRY(vn_open_baker(options->cases.import, &job->baker, error));
    job->run = vn_begin_run(&job->arena, &job->plan, options->cases.queries.seed, options->label, job->baker);
    job->run.shard = options->cases.shard;
    if (options->folder_use == VN_RESUME_OLDER) VN_TRY(resume(job, error));
    vn_status status = run_levels(job, error);
    if (status == VN_OK) return conclude(job, error);
    stop_early(job, status);
    return status;
}

static const char *unused_folder(char *name, size_t bytes) {
    for (int number = 1;; number++) {
        snprintf(name, bytes, "voxnav-run-%d", number);
        if (access(name, F_OK) != 0) return name;
    }
}

vn_status vn_run_benchmark(const vn_run_options *options, const vn_plan *plan, bool *has_failed, vn_error *error) {
    char new_folder[32], cache_folder[VN_PATH_BYTES];
    benchmark_job job = {.options = options, .plan = *plan, .folder = {.lock = -1}};
    job.plan.cache_folder = vn_cache_folder("oracle", cache_folder);
    vn_status status =
        run_job(&job, options->folder ? options->folder : unused_folder(new_folder, sizeof new_folder), error);
    *has_failed = job.run.state == VN_RUN_FAILED;
    vn_arena_free(&job.arena);
    vn_baker_destroy(job.baker);
    vn_folder_close(&job.folder);
    return status;
}
