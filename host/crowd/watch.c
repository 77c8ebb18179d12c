#include "crowd/watch.h"

#include "core/vector.h"
#include "level/line_of_sight.h"

enum { WORK_PER_BOX = 2, SEGMENT_TESTS_PER_EXPANSION = 4, BOX_TESTS_PER_EXPANSION = 16 };

#define SOONEST_SEARCH 0.5 // seconds after the one before
#define WORTHWHILE 0.95    // a way is better if it may be under this share of the present one

static double distance_to(const vn_space *space, vn_point point, vn_ibox box) {
    vn_voxel from = vn_level_voxel_at(space->level, point);
    return vn_voxel_distance(space->level, from, vn_ibox_clamp(vn_ibox_grown(box, 1), from)) * space->voxel_size;
}

static int64_t list_changes(vn_change_list *changes, const vn_mover *mover, uint64_t since, vn_point from,
                            double reach) {
    const vn_space *space = &mover->space;
    double voxels = vn_is_on_ground(space)
                        ? reach / space->walker.height + vn_leeway_voxels(&space->walker, VN_LEEWAY_PATH)
                        : reach / space->voxel_size;
    return vn_list_changes(changes, mover->changes, since, vn_level_voxel_at(space->level, from), voxels);
}

// Whether a way through an edit's box could be shorter than the mover's path, or end nearer to its destination.
static bool may_shorten(const vn_mover *mover, double to_box, double onward, double length) {
    double voxel = mover->space.voxel_size;
    double shortfall = vn_distance(vn_mover_path_end(&mover->path)->position, mover->destination);
    if (mover->path.reaches_goal && shortfall > voxel && onward < shortfall) return true;
    return fmax(to_box + onward, vn_distance(mover->position, mover->destination)) < WORTHWHILE * length - 2 * voxel;
}

// The farther away the edit, the longer the mover may put off searching again, which bounds the cost of an obstacle
// that never stops moving.
static void plan_to_search(vn_mover *mover, double to_box) {
    mover->request.stale_age =
        fmin(mover->request.stale_age, fmax(SOONEST_SEARCH, to_box / (4 * mover->options.speed)));
}

static void note_better_ways(vn_mover *mover, const vn_change_list *changes, double length) {
    // Among regions and links, lengths do not tell which way is cheaper.
    vn_ibox around = vn_space_around(&mover->space, mover->position, length);
    bool has_costs = changes->has_costs || vn_has_regions_in(mover->space.level, around) ||
                     vn_has_shortcuts_in(mover->space.level, around);
    for (size_t at = 0; at < changes->count; at++) {
        double to_box = distance_to(&mover->space, mover->position, changes->boxes[at]);
        double onward = distance_to(&mover->space, mover->destination, changes->boxes[at]);
        if (has_costs || may_shorten(mover, to_box, onward, length)) plan_to_search(mover, to_box);
    }
}

static int64_t check_recovery(vn_mover *mover, uint64_t since) {
    vn_ibox explored = mover->recovery.explored;
    vn_change_list changes;
    int64_t work = vn_list_changes(&changes, mover->changes, since, explored.low,
                                   sqrt((double)vn_squared_distance(explored.low, explored.high)));
    mover->recovery.is_outdated |= vn_touches_any(explored, changes.boxes, changes.count);
    return work;
}

bool vn_mover_needs_watching(const vn_mover *mover) { return mover->seen_revision != *mover->space.revision; }

// Records where the path is blocked now, which is at infinity if it is clear.
static void set_blockage(vn_mover *mover, double arc) {
    vn_mover_path *path = &mover->path;
    vn_path_request *request = &mover->request;
    bool was_blocked = path->is_blocked;
    path->is_blocked = arc < INFINITY;
    path->blocked_arc = arc;
    path->target_arc = fmin(path->target_arc, arc);
    path->has_anchor &= path->anchor_arc <= arc;
    if (!was_blocked) path->blocked_age = 0;
    if (vn_request_is_idle(request) && vn_mover_is_held_up(mover)) vn_request_submit(request);
    if (was_blocked && vn_mover_has_whole_path(mover) && mover->outcome == VN_FOUND) vn_request_withdraw(request);
}

static int64_t watch_atlas(vn_mover *mover, uint64_t since) {
    const vn_atlas *atlas = mover->space.atlas;
    vn_mover_path *path = &mover->path;
    int64_t count = vn_min((int64_t)(atlas->revision - since), VN_REMEMBERED_CHANGES);
    int64_t work = 1 + count * (int64_t)(4 + path->count - (path->count ? path->passed : 0)) / BOX_TESTS_PER_EXPANSION;
    if (mover->recovery.stage != VN_RECOVERY_NONE)
        mover->recovery.is_outdated |=
            vn_atlas_has_changed(atlas, since, vn_recovery_box(&mover->space, mover->position));
    if (!path->count) return work;
    vn_point from = vn_mover_path_point(path, path->arc);
    double length = vn_mover_path_end(path)->arc - path->arc + path->unstored_length;
    for (uint64_t at = atlas->revision - (uint64_t)count; mover->phase == VN_PHASE_MOVING && at < atlas->revision;
         at++) {
        const vn_atlas_change *change = &atlas->changes[at % VN_REMEMBERED_CHANGES];
        double to_box = vn_distance_to_box(change->box, mover->position);
        bool has_costs = (atlas->region_count || atlas->link_count) && to_box < length;
        if (change->is_edit &&
            (has_costs || may_shorten(mover, to_box, vn_distance_to_box(change->box, mover->destination), length)))
            plan_to_search(mover, to_box);
    }
    vn_suspects suspects = {.since = since, .is_everything = path->is_blocked};
    double blockage = vn_mover_path_first_blockage(path, &mover->space, &suspects, &work);
    if (blockage < INFINITY && !vn_space_fits(&mover->space, from)) vn_mover_repath(mover);
    else set_blockage(mover, blockage);
    return work;
}

int64_t vn_mover_watch_edits(vn_mover *mover) {
    vn_mover_path *path = &mover->path;
    if (!vn_mover_needs_watching(mover)) return 0;
    uint64_t since = mover->seen_revision;
    mover->seen_revision = *mover->space.revision;
    if (mover->space.atlas) return watch_atlas(mover, since);
    int64_t work = mover->recovery.stage != VN_RECOVERY_NONE ? check_recovery(mover, since) : 0;
    if (!path->count) return work;
    vn_point from = vn_mover_path_point(path, path->arc);
    double length = vn_mover_path_end(path)->arc - path->arc + path->unstored_length;
    double beyond = path->reaches_goal ? 2 * vn_distance(vn_mover_path_end(path)->position, mover->destination) : 0;
    vn_change_list changes;
    work += list_changes(&changes, mover, since, from, length + beyond + 2 * mover->space.voxel_size);
    work += (int64_t)(changes.count * WORK_PER_BOX +
                      changes.count * (path->count - path->passed) / SEGMENT_TESTS_PER_EXPANSION);
    if (!changes.count) return work;
    if (!vn_space_fits(&mover->space, from)) {
        vn_mover_repath(mover);
        return work;
    }
    if (mover->phase == VN_PHASE_MOVING) note_better_ways(mover, &changes, length);
    // Nothing beyond an obstruction has been checked.
    if (path->is_blocked) changes = (vn_change_list){{mover->changes->whole}, .count = 1};
    set_blockage(mover, vn_mover_path_first_blockage(path, &mover->space,
                                                     &(vn_suspects){changes.boxes, .count = changes.count}, &work));
    return work;
}
