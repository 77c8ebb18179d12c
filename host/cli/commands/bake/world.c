#include "cli/commands/bake/world.h"

#include "cli/commands/bake/report.h"
#include "cli/commands/bake/world_report.h"
#include "core/clock.h"
#include "core/hash.h"
#include "core/memory.h"
#include "formats/readers.h"
#include "import/tiled_level.h"
#include "import/world/bake_world.h"
#include "import/world/open_world.h"
#include "tools/prepare_level.h"

#include <inttypes.h>

typedef struct world_job {
    const vn_world_bake *bake;
    vn_import_options options;
    vn_world_source source; // empty unless a description is baked
    vn_baker *baker;
    vn_world *world, *previous; // the second is what the output held before
    uint64_t source_hash;
    bool is_baked;   // rather than only read, or cut
    bool is_skipped; // the output is up to date, and the world was loaded from it
    vn_tile_progress progress;
    vn_tiled_counts counts;
    vn_volume_info *planned;
    json_t *summary, *leak;
} world_job;

static uint64_t with_flags(const vn_world_bake *bake, uint64_t hash) {
    if (!hash) return 0;
    if (bake->prepare_bytes) hash = vn_hash(&bake->prepare_bytes, sizeof bake->prepare_bytes, hash);
    return bake->tile_size ? vn_hash(&bake->tile_size, sizeof bake->tile_size, hash) : hash;
}

static vn_status refuse_preparing(const world_job *job, vn_error *error) {
    if (!job->bake->prepare_bytes) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "--prepare does not apply to tiles or to several volumes, whose search uses no prepared data");
}

// ---- Reading the source ----

static vn_status read_description(world_job *job, vn_error *error) {
    const vn_world_bake *bake = job->bake;
    VN_TRY(vn_check_world_options(&job->options, error));
    VN_TRY(vn_refuse_regions_and_links(&job->options, "a whole world; list it in the world's description", error));
    VN_TRY(vn_read_world_source(&job->source, bake->path, &job->options, error));
    vn_description *description = &job->source.description;
    for (size_t i = 0; i < description->volume_count; i++)
        if (!description->volumes[i].tile_size) description->volumes[i].tile_size = (int32_t)bake->tile_size;
    job->source_hash = with_flags(bake, job->source.hash);
    return description->volume_count > 1 || description->volumes[0].tile_size ? refuse_preparing(job, error) : VN_OK;
}

static vn_status read_baked_world(world_job *job, vn_error *error) {
    const vn_world_bake *bake = job->bake;
    const vn_import_options *options = &job->options;
    VN_TRY(vn_open_world(bake->path, options, NULL, &job->world, error));
    job->source_hash = with_flags(bake, vn_world_source_hash(job->world));
    if (!vn_world_tile_count(job->world)) {
        VN_TRY(vn_refuse_regions_and_links(options, "a whole world; list it in the world's description", error));
        if (!bake->tile_size) return VN_OK;
        return vn_cut_into_tiles(&job->world, bake->tile_size, error);
    }
    if (bake->tile_size)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "%s: it is tiled or joined already; bake again from its source, or cut one volume of it with "
                       "--volume N",
                       bake->path);
    VN_TRY(refuse_preparing(job, error));
    if (options->region_count || options->link_count) job->source_hash = 0;
    return vn_add_regions_and_links(job->world, options, error);
}

static vn_status read_source(world_job *job, vn_error *error) {
    const vn_world_bake *bake = job->bake;
    if (bake->tile_size) VN_TRY(refuse_preparing(job, error));
    if (!bake->is_level) return (vn_is_description(bake->path) ? read_description : read_baked_world)(job, error);
    job->source_hash = with_flags(bake, bake->level_hash);
    return VN_OK;
}

// ---- Baking and writing ----

// An output that is missing, damaged or of another version counts as out of date.
static void read_earlier_output(world_job *job) {
    const vn_world_bake *bake = job->bake;
    if (!bake->output || bake->force || !vn_is_world(bake->output) ||
        vn_read_world_file(bake->output, &job->previous, NULL) != VN_OK)
        return;
    job->is_skipped = job->source_hash && vn_world_source_hash(job->previous) == job->source_hash;
    if (!job->is_skipped && vn_world_tile_count(job->previous)) return;
    if (job->is_skipped) job->world = job->previous;
    else vn_world_destroy(job->previous);
    job->previous = NULL;
}

static vn_status bake_world(world_job *job, vn_error *error) {
    const vn_world_bake *bake = job->bake;
    read_earlier_output(job);
    if (job->is_skipped) {
        fprintf(stderr, "voxnav: %s is up to date, so the bake was skipped; --force bakes it anyway\n", bake->output);
        return VN_OK;
    }
    job->is_baked = !vn_is_vnav(bake->path);
    job->progress.previous = job->previous;
    if (!bake->is_level)
        return vn_bake_world(&job->source, &job->options, &job->progress, &job->baker, &job->world, error);
    job->options.report_leak = vn_describe_leak;
    job->options.leak_context = &job->leak;
    return vn_bake_tiled_level(bake->path, &job->options, bake->tile_size, &job->progress, &job->baker, &job->world,
                               error);
}

static vn_status write_world(world_job *job, vn_error *error) {
    for (int32_t i = 0; job->bake->prepare_bytes && vn_world_level(job->world, i); i++)
        VN_TRY(vn_prepare_with_progress(vn_world_level_to_prepare(job->world, i), job->bake->prepare_bytes,
                                        vn_world_agent_name(job->world, i), &(double){0}, error));
    vn_save_options options;
    vn_save_options_init(&options, sizeof options);
    // What a faulty device baked must never count as up to date.
    options.source_hash = job->baker && *vn_baker_describe(job->baker, VN_BAKER_FAULT) ? 0 : job->source_hash;
    return vn_world_save(job->world, job->bake->output, &options, error);
}

// ---- Reporting ----

static vn_status report_dry_run(world_job *job, vn_error *error) {
    const vn_world_bake *bake = job->bake;
    const vn_description *description = &job->source.description;
    size_t count = bake->is_level ? 1 : job->world ? vn_world_volume_count(job->world) : description->volume_count;
    size_t agents = bake->is_level ? 1 : job->world ? vn_world_agent_count(job->world) : description->agent_count;
    vn_volume_info *volumes = job->planned = vn_allocate(NULL, count, sizeof *volumes);
    if (!volumes) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to list the volumes");
    for (size_t i = 0; i < count; i++) {
        if (bake->is_level) VN_TRY(vn_measure_tiled_level(bake->path, &job->options, bake->tile_size, volumes, error));
        else if (job->world) vn_world_volume_at(job->world, i, &volumes[i], sizeof *volumes);
        else VN_TRY(vn_world_source_volume(&job->source, i, &volumes[i], error));
    }
    return vn_report_planned_world(volumes, count, agents, job->summary, error);
}

static vn_status report_tile_bake(const world_job *job, vn_error *error) {
    const vn_tile_progress *progress = &job->progress;
    if (job->summary) {
        if (job->leak) VN_TRY(vn_add_to_summary(job->summary, json_incref(job->leak), error));
        return vn_add_to_summary(job->summary,
                                 json_pack("{s:I, s:I}", "tiles_baked", (json_int_t)progress->baked, "volumes_cut",
                                           (json_int_t)progress->cut_volumes),
                                 error);
    }
    if (!job->is_baked) return VN_OK;
    int64_t tiles = vn_world_tile_count(job->world);
    printf("bake      %" PRId64 " of %" PRId64 " tiles baked%s%s\n", progress->baked, tiles,
           job->baker || progress->cut_volumes ? "" : " on the CPU",
           progress->baked == tiles ? ""
           : job->previous          ? "; the rest are unchanged, or copies of identical tiles"
                                    : "; the rest are copies of identical tiles");
    if (progress->cut_volumes)
        printf("          %zu %s baked whole and then cut, because plugging, filling and pruning need a whole volume\n",
               progress->cut_volumes, progress->cut_volumes == 1 ? "volume was" : "volumes were");
    return VN_OK;
}

static vn_status report(const world_job *job, double milliseconds, vn_error *error) {
    if (vn_world_tile_count(job->world)) {
        VN_TRY(vn_report_tiled_world(job->world, &job->counts, job->summary, error));
        VN_TRY(report_tile_bake(job, error));
    } else {
        VN_TRY(vn_report_whole_world(job->world, job->summary, error));
    }
    if (job->summary)
        return vn_add_to_summary(job->summary,
                                 json_pack("{s:b, s:f}", "skipped", !job->is_baked, "total_ms", milliseconds), error);
    printf("time      %.0f ms in all\n", milliseconds);
    return VN_OK;
}

static vn_status run(world_job *job, vn_error *error) {
    const vn_world_bake *bake = job->bake;
    int64_t began = vn_nanoseconds();
    VN_TRY(vn_start_summary(bake->json, &job->summary, error));
    VN_TRY(read_source(job, error));
    if (bake->dry_run) return report_dry_run(job, error);
    if (!job->world) VN_TRY(bake_world(job, error));
    // Counting comes first, so that a damaged tile is never written out.
    if (vn_world_tile_count(job->world)) VN_TRY(vn_count_tiled_world(job->world, &job->counts, error));
    if (bake->output && !job->is_skipped) VN_TRY(write_world(job, error));
    return report(job, (double)(vn_nanoseconds() - began) / 1e6, error);
}

vn_status vn_run_world_bake(const vn_world_bake *bake, vn_error *error) {
    world_job job = {.bake = bake, .options = *bake->options};
    vn_status status = run(&job, error);
    if (status == VN_OK) vn_print_summary(job.summary);
    json_decref(job.summary);
    json_decref(job.leak);
    vn_free(job.planned);
    vn_free(job.counts.passable);
    vn_world_destroy(job.world);
    vn_world_destroy(job.previous);
    vn_baker_destroy(job.baker);
    vn_world_source_free(&job.source);
    return status;
}
