#include "cli/commands/bake/world.h"

#include "cli/commands/bake/report.h"
#include "core/clock.h"
#include "core/hash.h"
#include "grid/component_count.h"
#include "import/world/bake_world.h"
#include "import/world/open_world.h"
#include "tools/prepare_level.h"

#include <inttypes.h>

typedef struct world_job {
    const vn_world_bake *bake;
    vn_world_source source;
    vn_baker *baker;
    vn_world *world;
    uint64_t source_hash;
    bool is_skipped; // the output is up to date, and the world was loaded from it
} world_job;

static uint64_t with_preparation(const world_job *job, uint64_t hash) {
    return job->bake->prepare_bytes ? vn_hash(&job->bake->prepare_bytes, sizeof(uint64_t), hash) : hash;
}

// An output that is missing, damaged or of another version counts as out of date.
static bool load_output_if_current(world_job *job) {
    const vn_world_bake *bake = job->bake;
    if (!bake->output || bake->force || vn_open_world(bake->output, bake->options, NULL, &job->world, NULL) != VN_OK)
        return false;
    if (vn_world_source_hash(job->world) == job->source_hash) return true;
    vn_world_destroy(job->world);
    job->world = NULL;
    return false;
}

static vn_status open_world(world_job *job, vn_error *error) {
    const vn_world_bake *bake = job->bake;
    if (!vn_is_description(bake->path)) {
        VN_TRY(vn_open_world(bake->path, bake->options, NULL, &job->world, error));
        job->source_hash = with_preparation(job, vn_world_source_hash(job->world));
        return VN_OK;
    }
    VN_TRY(vn_read_world_source(&job->source, bake->path, bake->options, error));
    if (bake->dry_run) return VN_OK;
    job->source_hash = with_preparation(job, job->source.hash);
    job->is_skipped = load_output_if_current(job);
    if (!job->is_skipped) return vn_bake_world(&job->source, bake->options, &job->baker, &job->world, error);
    fprintf(stderr, "voxnav: %s is up to date, so the bake was skipped; --force bakes it anyway\n", bake->output);
    return VN_OK;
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

static json_t *frame_json(const vn_frame *frame) {
    return json_pack("{s:[i,i,i], s:[f,f,f], s:f}", "size", (int)frame->size.x, (int)frame->size.y, (int)frame->size.z,
                     "origin", frame->origin.x, frame->origin.y, frame->origin.z, "voxel_size", frame->voxel_size);
}

static void print_frame(const vn_frame *frame) {
    printf("size      %d x %d x %d voxels of %g, from (%g, %g, %g)\n", (int)frame->size.x, (int)frame->size.y,
           (int)frame->size.z, frame->voxel_size, frame->origin.x, frame->origin.y, frame->origin.z);
}

// Takes over both objects.
static vn_status print_json(json_t *summary, json_t *more, vn_error *error) {
    bool is_complete = !json_object_update_new(summary, more);
    if (is_complete) {
        json_dumpf(summary, stdout, JSON_REAL_PRECISION(15));
        putchar('\n');
    }
    json_decref(summary);
    return is_complete ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to write JSON");
}

static vn_status print_dry_run(const world_job *job, vn_error *error) {
    vn_frame frame;
    size_t agents = job->world ? vn_world_agent_count(job->world) : job->source.description.agent_count;
    if (job->world) frame = vn_frame_of(vn_world_level(job->world, 0));
    else VN_TRY(vn_world_source_frame(&job->source, &frame, error));
    // Each agent's level has two bits for each voxel, in rows of whole words.
    int64_t bytes = 2 * 8 * vn_divide_up(frame.size.x, 64) * frame.size.y * frame.size.z * (int64_t)agents;
    if (job->bake->json)
        return print_json(frame_json(&frame), json_pack("{s:I}", "world_bytes", (json_int_t)bytes), error);
    print_frame(&frame);
    printf("memory    %.1f MB for the levels of %zu %s\n", (double)bytes / 1e6, agents,
           agents == 1 ? "agent" : "agents");
    return VN_OK;
}

// Adds the agent to `list`, or prints it if that is NULL.
static vn_status report_agent(const char *name, const vn_level *level, json_t *list, vn_error *error) {
    int64_t passable = vn_bits_count(vn_level_passable_bits(level)), components;
    size_t links = vn_usable_link_count(level);
    uint64_t prepared = vn_level_prepared_bytes(level);
    VN_TRY(vn_count_components(vn_level_passable_bits(level), VN_COMPONENT_SLAB_VOXELS, NULL, &components, error));
    if (list) {
        json_t *facts =
            json_pack("{s:s, s:o, s:I, s:I, s:I, s:I}", "name", name, "agent",
                      vn_agent_json(vn_level_baked_agent(level)), "passable", (json_int_t)passable, "pieces",
                      (json_int_t)components, "links", (json_int_t)links, "prepared_bytes", (json_int_t)prepared);
        return json_array_append_new(list, facts) ? VN_FAIL(error, VN_NO_MEMORY, "not enough memory to write JSON")
                                                  : VN_OK;
    }
    printf("agent     %s: ", name);
    vn_print_agent(vn_level_baked_agent(level));
    printf("\n          %" PRId64 " passable voxels in %" PRId64 " connected %s", passable, components,
           components == 1 ? "component" : "components");
    if (links) printf(", %zu %s", links, links == 1 ? "link" : "links");
    if (prepared) printf(", %.1f MB prepared", (double)prepared / 1e6);
    putchar('\n');
    return VN_OK;
}

static vn_status report(const world_job *job, double milliseconds, vn_error *error) {
    const vn_world *world = job->world;
    const vn_level *first = vn_world_level(world, 0);
    vn_frame frame = vn_frame_of(first);
    json_t *agents = job->bake->json ? json_array() : NULL;
    if (!job->bake->json) print_frame(&frame);
    vn_status status = VN_OK;
    for (int32_t i = 0; vn_world_level(world, i) && status == VN_OK; i++)
        status = report_agent(vn_world_agent_name(world, i), vn_world_level(world, i), agents, error);
    if (status != VN_OK) {
        json_decref(agents);
        return status;
    }
    const struct {
        const char *name;
        size_t count;
    } counts[] = {{"solid", (size_t)vn_bits_count(vn_level_solid_bits(first))},
                  {"regions", vn_level_region_count(first)},
                  {"obstacles", vn_world_obstacle_count(world)},
                  {"rooms", vn_world_room_count(world)},
                  {"portals", vn_world_portal_count(world)}};
    if (job->bake->json) {
        json_t *more = json_pack("{s:o, s:b, s:f}", "agents", agents, "skipped", !job->baker, "total_ms", milliseconds);
        for (size_t i = 0; i < VN_COUNT(counts); i++)
            json_object_set_new(more, counts[i].name, json_integer((json_int_t)counts[i].count));
        return print_json(frame_json(&frame), more, error);
    }
    for (size_t i = 0; i < VN_COUNT(counts); i++)
        if (counts[i].count) printf("%-9s %zu\n", counts[i].name, counts[i].count);
    printf("time      %.0f ms in all\n", milliseconds);
    return VN_OK;
}

static vn_status run(world_job *job, vn_error *error) {
    const vn_world_bake *bake = job->bake;
    int64_t began = vn_nanoseconds();
    VN_TRY(vn_check_world_options(bake->options, error));
    VN_TRY(vn_refuse_regions_and_links(bake->options, "a whole world; list it in the world's description", error));
    VN_TRY(open_world(job, error));
    if (bake->dry_run) return print_dry_run(job, error);
    if (bake->output && !job->is_skipped) VN_TRY(write_world(job, error));
    return report(job, (double)(vn_nanoseconds() - began) / 1e6, error);
}

vn_status vn_run_world_bake(const vn_world_bake *bake, vn_error *error) {
    world_job job = {.bake = bake};
    vn_status status = run(&job, error);
    vn_world_destroy(job.world);
    vn_baker_destroy(job.baker);
    vn_world_source_free(&job.source);
    return status;
}
