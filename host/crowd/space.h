// Collision tests for a mover at any position, not just at voxel centres. The mover is treated as a small cube that
// must overlap only passable voxels. A cube one voxel wide gives every position the clearance that the bake gave the
// centres. A walker is a square on its ground instead; see walking.h.
#ifndef VN_CROWD_SPACE_H
#define VN_CROWD_SPACE_H

#include "atlas/atlas.h"
#include "core/vector.h"
#include "crowd/walking.h"
#include "level/access.h"
#include "level/nearby.h"

// A mover is either in a level or in a tiled world's atlas.
typedef struct vn_space {
    const vn_level *level;
    const vn_bits *passable; // these two and the margin are only for a level
    vn_point origin;
    double voxel_size;  // in an atlas, the finest
    double margin;      // half the side of the cube, in voxels
    uint32_t forbidden; // regions with any of these tags are impassable
    uint32_t agent;     // in the atlas
    const vn_atlas *atlas;
    const vn_agent *body;
    const uint64_t *revision; // goes up with every edit
    vn_stance walker;
} vn_space;

static inline bool vn_is_on_ground(const vn_space *space) { return space->walker.width > 0; }

// For a walker, the level part of the vector. Any other agent gets all of it.
static inline vn_point vn_levelled(const vn_space *space, vn_point vector) {
    return vn_is_on_ground(space) ? vn_across(vector, space->walker.up) : vector;
}

// For a walker, the point at the height that a mover would have there, if there is ground.
static inline vn_point vn_settled(const vn_space *space, vn_point point) {
    if (vn_is_on_ground(space)) vn_settle(&space->walker, VN_LEEWAY_PATH, &point);
    return point;
}

vn_space vn_space_of(const vn_level *level);
vn_space vn_space_in(const vn_atlas *atlas, size_t agent);

// These two are only for a level. The first gives the voxels within `distance` of a point, along each axis.
vn_ibox vn_space_around(const vn_space *space, vn_point at, double distance);

// The bounding box of the voxels that the cube could overlap while moving from `a` to `b`.
vn_ibox vn_space_ibox(const vn_space *space, vn_point a, vn_point b);

bool vn_space_fits(const vn_space *space, vn_point at);

// Whether the cube fits all along the line. The test is conservative: it may reject a line that clears an edge by less
// than 1/64 voxel.
bool vn_space_is_clear(const vn_space *space, vn_point from, vn_point to);

// Like vn_space_is_clear, for a line that is to become part of a path.
bool vn_space_is_shortcut(const vn_space *space, vn_point from, vn_point to);

// Like vn_space_is_clear, for a mover's step. A walker's follows the ground, so this gives `*to` its height.
bool vn_space_can_step(const vn_space *space, vn_point from, vn_point *to);

// Slides along walls: returns `step` without its components along the axes that are blocked.
vn_point vn_space_slide(const vn_space *space, vn_point from, vn_point step);

// About how many node expansions take as long as vn_space_is_clear does on this line.
int64_t vn_space_work(const vn_space *space, vn_point from, vn_point to);

// Whether a region may lie near the line.
bool vn_space_has_regions(const vn_space *space, vn_point from, vn_point to);

// A walker's drops count too.
bool vn_space_has_links(const vn_space *space);

// Whether the off-mesh link of the first waypoint can be taken to the second.
bool vn_space_can_take_link(const vn_space *space, const vn_waypoint ends[2]);

// Whether the line passes through a closed portal.
bool vn_space_crosses_barrier(const vn_space *space, vn_point from, vn_point to);

bool vn_space_is_same_voxel(const vn_space *space, vn_point a, vn_point b);

// The normal of the nearest wall that a crawler may be on, or zero.
vn_point vn_space_wall_normal(const vn_space *space, vn_point at);

#endif
