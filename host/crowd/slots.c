#include "crowd/slots.h"

#include "atlas/search/job.h"

// In a tiled world a mover gets this much of its path at a time. Steering rounds off what tightening leaves.
enum { STRETCH_VOXELS = 256, TIGHTENING_PASSES = 1 };

// Paths are about 1% longer for it, and among large obstacles they are found four times as fast.
#define WEIGHT 1.5

vn_status vn_slot_create(vn_search_slot *slot, const vn_space *space, const vn_planner *planner,
                         const vn_path_job_options *options, vn_error *error) {
    if (planner) return vn_path_job_create(planner, options, &slot->job, error);
    vn_atlas_job_options own = {options->allocator, options->bytes, WEIGHT, false, TIGHTENING_PASSES};
    return vn_atlas_job_create(space->atlas, space->agent, &own, &slot->atlas_job, error);
}

void vn_slot_free(vn_search_slot *slot) {
    vn_path_job_destroy(slot->job);
    vn_atlas_job_destroy(slot->atlas_job);
}

void vn_slot_start(vn_search_slot *slot) {
    const vn_mover *mover = slot->mover;
    const vn_mover_options *options = &mover->options;
    slot->total_work = 0;
    if (slot->job) {
        vn_path_job_start(slot->job, (vn_path_order){slot->question.start, slot->question.destination,
                                                     options->snap_distance, mover->space.forbidden, options->gathers,
                                                     mover->request.is_out_of_reach, slot->gives_up_when_full});
        return;
    }
    const vn_recovery *recovery = &mover->recovery;
    slot->exit_tile =
        recovery->stage == VN_RECOVERY_TRAPPED && recovery->needs_tile ? recovery->needed_tile : VN_NO_TILE;
    // A mover has some slack, so where volumes meet, a path may not be able to start just where it is.
    vn_atlas_order order = {
        .request = {sizeof(vn_request), slot->question.start, slot->question.destination, options->snap_distance, 0,
                    mover->space.forbidden, options->gathers, .stretch = STRETCH_VOXELS * mover->space.voxel_size},
        .start_snap_distance = mover->space.atlas->volume_count > 1 ? 2 * mover->space.atlas->coarsest_voxel : 0,
        .starts_in_reach = mover->space.atlas->volume_count > 1,
        .ignores_edits = true};
    vn_atlas_job_start(slot->atlas_job, &order);
}

void vn_slot_advance(vn_search_slot *slot) {
    slot->work =
        slot->job ? vn_path_job_advance(slot->job, slot->work) : vn_atlas_job_advance(slot->atlas_job, slot->work);
    slot->total_work += slot->work;
    if (!slot->job) slot->atlas_expansions += (uint64_t)slot->work;
}

vn_outcome vn_slot_outcome(const vn_search_slot *slot) {
    if (slot->job) return vn_path_job_outcome(slot->job);
    const vn_atlas_result *result = vn_atlas_job_result(slot->atlas_job);
    if (result->outcome == VN_START_BLOCKED && slot->exit_tile != VN_NO_TILE) return VN_NEEDS_TILE;
    if (result->outcome != VN_PARTIAL) return result->outcome;
    if (result->shortfall == VN_OUT_OF_CAPACITY && slot->gives_up_when_full) return VN_OUT_OF_CAPACITY;
    return result->shortfall == VN_FOUND ? VN_FOUND : VN_PARTIAL;
}

vn_route vn_slot_route(const vn_search_slot *slot) {
    if (slot->job) return vn_path_job_route(slot->job);
    const vn_atlas_result *result = vn_atlas_job_result(slot->atlas_job);
    bool goes_on = result->outcome == VN_NEEDS_TILE || (result->outcome == VN_PARTIAL && result->shortfall == VN_FOUND);
    vn_route route = {result->path.points, result->path.count, !goes_on, 0, slot->question.destination};
    if (goes_on && route.count)
        route.unstored_length = vn_distance(route.waypoints[route.count - 1].position, route.goal);
    return route;
}

int64_t vn_slot_needed_tile(const vn_search_slot *slot) {
    if (vn_slot_outcome(slot) != VN_NEEDS_TILE) return VN_NO_TILE;
    const vn_atlas_result *result = vn_atlas_job_result(slot->atlas_job);
    return result->needed_count ? result->needed[0] : slot->exit_tile;
}

uint64_t vn_slot_expansions(const vn_search_slot *slot) {
    return slot->job ? vn_path_job_expansions(slot->job) : slot->atlas_expansions;
}
