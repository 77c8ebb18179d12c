#include "search/side.h"

#include "core/error.h"
#include "core/memory.h"

#include <string.h>

bool vn_side_create(vn_side *side, const vn_planner *planner) {
    *side = (vn_side){.planner = planner};
    const vn_allocator *allocator = &planner->level->allocator;
    const vn_traits *traits = &planner->engine->traits;
    return vn_store_create(&side->store, traits->store, planner->terrain.grid, allocator) &&
           vn_queue_create(&side->queue, traits->queue, allocator) &&
           (!traits->jumps || vn_rays_create(&side->rays, allocator));
}

void vn_side_free(vn_side *side) {
    vn_store_free(&side->store);
    vn_queue_free(&side->queue);
    vn_rays_free(&side->rays);
}

static vn_status make_room(vn_side *side, uint32_t expansions) {
    const vn_allocator *allocator = &side->planner->level->allocator;
    // Each successor may need a node, or a brick, of its own; but a voxel's neighbours lie in at most 8 bricks.
    const vn_traits *traits = &side->planner->engine->traits;
    uint32_t blocks = traits->store == VN_STORE_HASH || traits->walks ? VN_MOVES : 8;
    VN_TRY(vn_store_make_room(&side->store, expansions * blocks, allocator));
    return vn_queue_make_room(&side->queue, expansions * VN_MOVES, &side->store, allocator);
}

// Writes to every page, and changes nothing.
static void touch(void *block) {
    volatile char *bytes = block;
    for (size_t at = 0, end = vn_block_bytes(block); at < end; at += 4096) bytes[at] = bytes[at];
}

bool vn_side_reserve(vn_side *side, size_t bytes) {
    const vn_allocator *allocator = &side->planner->level->allocator;
    vn_store *store = &side->store;
    vn_queue *queue = &side->queue;
    if (!vn_store_reserve(store, bytes / 4 * 3, allocator)) return false;
    uint32_t pushes = (uint32_t)vn_min((int64_t)(bytes / 4 / (sizeof(vn_entry) + sizeof(vn_link))), INT32_MAX);
    if (vn_queue_make_room(queue, pushes, store, allocator) != VN_OK) return false;
    void *blocks[] = {store->words,       store->cells,         store->index,         queue->heap.entries,
                      queue->heap.places, queue->buckets.heads, queue->buckets.links, side->rays.slots};
    for (size_t block = 0; block < VN_COUNT(blocks); block++) touch(blocks[block]);
    return true;
}

vn_target vn_target_of(const vn_planner *planner, vn_cell cell) {
    return (vn_target){cell, planner->landmarks.count ? vn_landmark_distances(&planner->landmarks, cell) : NULL};
}

void vn_side_reset(vn_side *side, vn_cell source, vn_cell goal) {
    vn_store_clear(&side->store);
    vn_queue_clear(&side->queue);
    vn_rays_clear(&side->rays);
    side->source = vn_target_of(side->planner, source);
    side->goal = vn_target_of(side->planner, goal);
    side->latest_key = 0;
    side->expanded = side->generated = side->pushes = side->stale_pops = side->peak_queue = 0;
}

vn_status vn_side_seed(vn_side *side, vn_cell source) {
    VN_TRY(make_room(side, 1));
    side->planner->engine->seed(side, source);
    return VN_OK;
}

static vn_mode mode_of(const vn_side *side) {
    const vn_planner *planner = side->planner;
    bool is_plain = planner->estimator == VN_ESTIMATE_NORM && !planner->landmarks.count && !planner->reopens &&
                    planner->weight == 1 << VN_WEIGHT_BITS && planner->options.ties == VN_TIES_LATEST;
    return !is_plain ? VN_MODE_GENERAL : side->meeting ? VN_MODE_MEETING : VN_MODE_PLAIN;
}

vn_status vn_side_advance(vn_side *side, vn_progress *progress) {
    VN_TRY(make_room(side, VN_STRIDE));
    *progress = side->planner->engine->advance[mode_of(side)](side, VN_STRIDE);
    return VN_OK;
}

vn_status vn_side_failure(vn_status status, vn_error *error) {
    if (status == VN_OVER_LIMIT) return VN_FAIL(error, status, "the search passed the limit of 2^32 nodes");
    return VN_FAIL(error, status, "not enough memory for the search");
}
