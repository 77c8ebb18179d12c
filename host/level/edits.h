// The regions, off-mesh links, obstacles, barriers and carves of a level, indexed by id and by place.
#ifndef VN_LEVEL_EDITS_H
#define VN_LEVEL_EDITS_H

#include "grid/blit.h"
#include "grid/box_tree.h"
#include "level/journal.h"
#include "voxnav_nav.h"

// Area costs are stored in sixteenths. A move uses the mean of two, so it and a link's cost are whole thirty-seconds.
enum { VN_SIXTEENTHS = 16, VN_THIRTY_SECONDS = 32, VN_HIGHEST_MULTIPLIER = 256, VN_MOST_LINKS = 1024 };

// The area cost and tags of one voxel, combined over all the regions that hold it.
typedef struct vn_area {
    uint16_t sixteenths, tags;
} vn_area;

#define VN_PLAIN_AREA ((vn_area){VN_SIXTEENTHS, 0})

static inline bool vn_same_area(vn_area a, vn_area b) { return a.sixteenths == b.sixteenths && a.tags == b.tags; }

// A region that has been added to a level.
typedef struct vn_placed_region {
    vn_id id;
    vn_region given; // as the caller described it, with the multiplier rounded
    vn_area area;
    vn_ibox box;   // bounds all of the region's voxels; empty if the region is outside the level
    uint32_t leaf; // in its tree; 0 if the box is empty
} vn_placed_region;

static inline bool vn_is_cheap(vn_area area) { return area.sixteenths < VN_SIXTEENTHS; }

// An off-mesh link that has been added to a level.
typedef struct vn_placed_link {
    vn_id id;
    vn_link given; // as the caller described it, with the endpoints moved to their voxels' centres
    vn_voxel ends[2];
    int64_t thirty_seconds; // the link's cost, in thirty-seconds of a voxel
    uint32_t leaves[2];     // of its ends, in the tree of links
} vn_placed_link;

// Whether the link may be entered at `ends[entry]`.
static inline bool vn_given_link_allows(const vn_link *link, int entry, uint32_t forbidden) {
    return !link->is_closed && !(link->tags & forbidden) && !(link->is_one_way && entry);
}

static inline bool vn_link_allows(const vn_placed_link *link, int entry, uint32_t forbidden) {
    return vn_given_link_allows(&link->given, entry, forbidden);
}

// A dynamic obstacle. Its two patches cover the same voxels, and are empty if it lies outside the level.
typedef struct vn_obstacle {
    vn_id id;
    vn_patch shape;   // the voxels that the obstacle makes solid
    vn_patch beneath; // the level's own solids, to restore when the obstacle leaves
    uint32_t leaf;    // in the tree of obstacles; 0 if the patches are empty
} vn_obstacle;

void vn_obstacle_free(vn_obstacle *obstacle);

typedef struct vn_obstacle_slot {
    vn_id id;
    size_t index; // in the array of obstacles
} vn_obstacle_slot;

// The points centre + s * half_axes[0] + t * half_axes[1], for s and t from -1 to 1, in world units.
typedef struct vn_barrier_rectangle {
    vn_point centre, half_axes[2];
} vn_barrier_rectangle;

// See level/barriers.h. Its two patches cover the same voxels, and are empty if it lies outside the level.
typedef struct vn_placed_barrier {
    vn_id id;
    vn_barrier_rectangle rectangle;
    vn_patch shape;  // the voxels that the rectangle touches
    vn_patch barred; // while it is closed, those of them that would be passable if every barrier were open
    uint32_t leaf;   // in the tree of closed barriers; 0 if it is open or the patches are empty
} vn_placed_barrier;

void vn_placed_barrier_free(vn_placed_barrier *barrier);

// What one carve did to the bare level's passable voxels. Each patch is empty or as small as it can be. Solids only
// ever go, so a voxel that a crawler has lost is never gained again.
typedef struct vn_carve {
    vn_patch gained, lost;
} vn_carve;

void vn_carve_free(vn_carve *carve);

// Bounds both patches. One of them must not be empty.
vn_ibox vn_carve_ibox(const vn_carve *carve);

// The carves since the level was loaded or last overhauled. Landmarks and prepared data describe the level before some
// or all of them.
typedef struct vn_carve_log {
    vn_carve *items; // oldest first
    size_t count;
    vn_box_tree tree; // an item is an index
} vn_carve_log;

typedef struct vn_edits {
    vn_id last_id;
    vn_placed_region *regions;        // sorted by id
    vn_placed_link *links;            // sorted by id
    vn_obstacle *obstacles;           // in no order
    vn_obstacle_slot *obstacle_slots; // sorted by id
    size_t region_count, link_count, obstacle_count;
    vn_box_tree region_trees[2];        // of the ordinary regions and of the cheap ones; an item is an id
    vn_box_tree link_tree;              // of the links' ends; an item is an id
    vn_box_tree obstacle_tree;          // an item is an index
    size_t cheap_counts[VN_SIXTEENTHS]; // how many regions in the tree of cheap ones have each multiplier
    vn_placed_barrier *barriers;        // sorted by id
    size_t barrier_count;
    vn_box_tree closed_barriers; // an item is an id; it has room for every barrier
    vn_carve_log carves;
    // Voxels where the agent fits, but which were removed as unreachable. They are noted when an obstacle or a carve
    // comes near, and until some are, this is empty.
    vn_bits pruned;
    vn_edit_journal journal;
    // These count changes to the passable voxels, additions and removals of regions and links, and links opening or
    // closing.
    uint64_t voxel_changes, cost_changes, door_changes;
    uint64_t overhauls; // the calls of vn_note_overhaul, which also count as changes to voxels
} vn_edits;

void vn_edits_free(vn_edits *edits);

// Whether the level is its own bare level; see level/bare.h.
static inline bool vn_is_bare(const vn_edits *edits) { return !edits->obstacle_count && !edits->closed_barriers.root; }

// A number that increases with every edit of the level.
static inline uint64_t vn_revision(const vn_edits *edits) { return edits->journal.revision; }

// The journal must have been reserved.
void vn_note_change(vn_edits *edits, vn_change change);

// Any code that changes the passable voxels without noting where, or replaces the prepared data, must call this. The
// journal then reaches no earlier change, and the log of carves is emptied.
void vn_note_overhaul(vn_edits *edits);

// Combines one more region into a voxel's area. Start from a zeroed area, and pass the result to vn_area_or_plain.
static inline vn_area vn_area_with(vn_area area, vn_area region) {
    return (vn_area){area.sixteenths > region.sixteenths ? area.sixteenths : region.sixteenths,
                     (uint16_t)(area.tags | region.tags)};
}

static inline vn_area vn_area_or_plain(vn_area area) { return area.sixteenths ? area : VN_PLAIN_AREA; }

// These return NULL if there is none with this id.
vn_placed_region *vn_region_with_id(const vn_edits *edits, vn_id id);
vn_placed_link *vn_link_with_id(const vn_edits *edits, vn_id id);
vn_obstacle *vn_obstacle_with_id(const vn_edits *edits, vn_id id);

// Searches an array that is sorted by id, which must be each item's first field. Returns `count` if the id is not
// there.
size_t vn_index_of_id(const void *items, size_t count, size_t size, vn_id id);

// Removes an item from an array, keeping the order.
void vn_remove_at(void *items, size_t *count, size_t size, size_t index);

#endif
