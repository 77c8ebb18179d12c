// Finding the way out for a mover that does not fit where it is, as when an obstacle has swallowed it.
#include "core/vector.h"
#include "crowd/mover.h"
#include "nav/nearest.h"

enum { FARTHEST_REFUGE = 64, SAMPLES_A_VOXEL = 4 }; // voxels

// Whether the voxel would be solid with no obstacles.
static bool is_wall(const vn_level *level, vn_point point) {
    vn_voxel at = vn_level_voxel_at(level, point);
    if (!vn_bits_has(&level->solid, at)) return false;
    for (size_t index = 0; index < level->edits.obstacle_count; index++) {
        const vn_patch *beneath = &level->edits.obstacles[index].beneath;
        vn_voxel within = {at.x - beneath->corner.x, at.y - beneath->corner.y, at.z - beneath->corner.z};
        if (vn_inside(beneath->bits.size, within)) return vn_bits_get(&beneath->bits, within);
    }
    return true;
}

static bool crosses_wall(const vn_level *level, vn_point from, vn_point to) {
    int samples = (int)(SAMPLES_A_VOXEL * vn_distance(from, to) / level->voxel_size);
    for (int sample = 1; sample < samples; sample++)
        if (is_wall(level, vn_between(from, to, (double)sample / samples))) return true;
    return false;
}

static vn_refuge nearest_to(const vn_space *space, vn_point point) {
    vn_voxel voxel;
    bool is_found = vn_snap(space->level, point, FARTHEST_REFUGE * space->level->voxel_size, space->forbidden, &voxel);
    return (vn_refuge){true, is_found, vn_level_centre_of(space->level, voxel)};
}

// From an obstacle that touches a wall, the nearest way out may be through both. Then it looks ever farther away from
// that, and takes the wall only as a last resort.
static vn_refuge find_refuge(const vn_space *space, vn_point position) {
    const vn_level *level = space->level;
    vn_refuge nearest = nearest_to(space, position);
    if (!nearest.is_found || is_wall(level, position) || !crosses_wall(level, position, nearest.position))
        return nearest;
    vn_point away = vn_unit_or(vn_minus(position, nearest.position), (vn_point){0});
    for (int voxels = 1; voxels <= FARTHEST_REFUGE; voxels *= 2) {
        vn_refuge other = nearest_to(space, vn_plus_times(position, away, voxels * level->voxel_size));
        if (other.is_found && !crosses_wall(level, position, other.position)) return other;
    }
    return nearest;
}

void vn_mover_check_footing(vn_mover *mover) {
    if (mover->link || mover->order == VN_ORDER_STRAIGHT || vn_space_fits(&mover->space, mover->position))
        mover->refuge = (vn_refuge){0};
    else if (!mover->refuge.is_sought) mover->refuge = find_refuge(&mover->space, mover->position);
}
