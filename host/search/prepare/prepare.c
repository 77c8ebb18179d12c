// vn_level_prepare: runs each section's builder within one memory budget.
#include "core/error.h"
#include "core/options.h"
#include "core/threads.h"
#include "level/bare.h"
#include "search/hierarchy/storage.h"
#include "search/prepare/builder.h"
#include "search/prepare/landmarks.h"
#include "search/prepare/trees.h"
#include "search/walk/landmarks.h"

// The sections leave one part in this many of the budget unused, so that the level's own voxels usually fit in it too.
enum { BYTES_PER_VOXEL = 64, SPARE_SHARE = 32 };

// Each builder may use all the budget that those before it have left.
static const struct {
    vn_prepared_kind kind;
    vn_section_builder *build;
    double progress_when_done;
} builders[] = {
    {VN_PREPARED_REGION_GRAPH, vn_build_cluster_graph, 0.1},
    {VN_PREPARED_TREES, vn_build_trees, 0.2},
    {VN_PREPARED_LANDMARKS, vn_build_landmark_table, 1},
    {VN_PREPARED_GROUND_LANDMARKS, vn_build_ground_landmarks, 1},
};

void vn_prepare_options_init(vn_prepare_options *options, size_t size) {
    const vn_prepare_options defaults = {.memory_bytes = 256000000};
    vn_options_init(options, size, &defaults, sizeof defaults);
}

static vn_status build_sections(vn_prepared *prepared, const vn_level *level, const vn_prepare_options *options) {
    vn_section_job job = {.level = level,
                          .passable_voxels = vn_bits_count(&level->passable),
                          .budget = options->memory_bytes,
                          .threads = options->threads ? options->threads : vn_core_count(),
                          .done = prepared,
                          .options = options};
    if (job.budget / BYTES_PER_VOXEL > (uint64_t)job.passable_voxels)
        job.budget = BYTES_PER_VOXEL * (uint64_t)job.passable_voxels;
    job.budget -= job.budget / SPARE_SHARE;
    uint64_t hash = vn_bits_hash(&level->passable);
    for (size_t at = 0; at < VN_COUNT(builders); at++) {
        if (vn_is_walker(level) != (builders[at].kind == VN_PREPARED_GROUND_LANDMARKS)) continue;
        vn_prepared_section *section = &prepared->sections[builders[at].kind];
        job.progress_from = job.progress_to;
        job.progress_to = builders[at].progress_when_done;
        if (job.passable_voxels) VN_TRY(builders[at].build(&job, section));
        section->passable_hash = hash;
        job.budget -= section->count;
        vn_report_progress(&job, 1);
    }
    return VN_OK;
}

vn_status vn_level_prepare(vn_level *level, const vn_prepare_options *options, vn_error *error) {
    if (!level) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_prepare was given a null pointer");
    vn_prepare_options chosen;
    vn_prepare_options_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, options, "vn_prepare_options", error));
    if (chosen.threads < 0 || chosen.threads > VN_MOST_THREADS)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the number of threads must be from 0 to %d, not %d", VN_MOST_THREADS,
                       chosen.threads);
    vn_prepared prepared = {0};
    vn_bare_level bare;
    vn_status status = vn_bare_level_create(&bare, level, NULL);
    if (status == VN_OK) status = build_sections(&prepared, &bare.level, &chosen);
    vn_bare_level_free(&bare);
    if (status != VN_OK) {
        vn_prepared_free(&prepared);
        return VN_FAIL(error, status, "%s",
                       status == VN_NO_MEMORY ? "not enough memory to prepare the level"
                                              : "the level is too complex to prepare");
    }
    vn_prepared_free(&level->prepared);
    level->prepared = prepared;
    // Planners may have borrowed the old sections.
    vn_note_overhaul(&level->edits);
    return VN_OK;
}

uint64_t vn_level_prepared_bytes(const vn_level *level) {
    uint64_t bytes = 0;
    vn_bare_level bare;
    bool is_known = vn_uncarved_level_create(&bare, level, NULL) == VN_OK;
    for (vn_prepared_kind kind = 0; is_known && kind < VN_PREPARED_KINDS; kind++)
        bytes += vn_level_section_bytes(&bare.level, kind);
    vn_bare_level_free(&bare);
    return bytes;
}
