// An any-angle (gridless) movement range: its state, and how its nodes map to a level's voxels.
#ifndef VN_SEARCH_GRIDLESS_RANGE_H
#define VN_SEARCH_GRIDLESS_RANGE_H

#include "search/gridless/queue.h"
#include "search/planner/planner.h"

enum { VN_VOXEL_PAGE_BITS = 9, VN_GROUND_PAGE_BITS = 5 };
enum { VN_RANGE_LANES = 28 }; // the moves, rounded up to whole SIMD vectors

// Of two paths whose costs differ by less than this share, neither is cheaper.
#define VN_RANGE_ROUNDING 1e-12

typedef struct vn_gridless {
    const vn_planner *planner;
    const vn_level *level;
    const vn_allocator *allocator;
    vn_range_store store;
    vn_range_queue queue;

    vn_range_id start;
    vn_range_place start_place;
    double allowance, limit; // in voxel widths; the limit is a hair higher, to allow for rounding
    double buckets_per_cost;
    uint32_t forbidden;
    bool has_regions, has_links;
    bool has_shortcut; // it has met a link or a cheap region that may beat a straight line
    vn_ibox bounds;    // of the nodes in range, and of the far ends of their links
    uint64_t overhauls;
    uint64_t expansions, stale_pops;
} vn_gridless;

// Allocates about `bytes` up front. Returns NULL if memory is short.
vn_gridless *vn_gridless_create(const vn_planner *planner, const vn_allocator *allocator, uint64_t bytes,
                                bool is_fixed);
void vn_gridless_destroy(vn_gridless *range);

// Forgets the last range, and reads what a new one needs from the level. Returns false if memory is short.
bool vn_gridless_reset(vn_gridless *range, vn_voxel start, double allowance, uint32_t forbidden);

// Call this when the flood goes on after edits that have not touched it. Returns false if memory is short.
bool vn_gridless_read_edits(vn_gridless *range);

// Whether an edit since this revision of the level has come near the range.
bool vn_gridless_was_touched(const vn_gridless *range, uint64_t revision);

vn_voxel vn_gridless_voxel_of(const vn_gridless *range, vn_range_id id);

// The voxel must be inside the level.
bool vn_gridless_holds(const vn_gridless *range, vn_voxel at);

// Costs are in world units.
void vn_gridless_visit(const vn_gridless *range, void (*visit)(void *context, vn_voxel voxel, double cost),
                       void *context);

uint64_t vn_gridless_counter(const vn_gridless *range, vn_counter counter);

// `is_walker` is a parameter of the functions below so that the flood's loop can make it a constant.

VN_INLINE uint32_t vn_range_page_key(const vn_gridless *range, vn_range_place place, bool is_walker) {
    return is_walker ? (uint32_t)place >> VN_GROUND_PAGE_BITS : vn_brick_number(&range->planner->occupancy.grid, place);
}

VN_INLINE vn_range_id vn_range_id_at(const vn_gridless *range, vn_range_place place, bool is_walker) {
    uint64_t within =
        is_walker ? place % (1 << VN_GROUND_PAGE_BITS) : (place & 7) | (place >> 13 & 070) | (place >> 26 & 0700);
    return range->store.first_node_of[vn_range_page_key(range, place, is_walker)] + (uint32_t)within;
}

VN_INLINE vn_range_place vn_range_place_of(const vn_gridless *range, vn_range_id id, bool is_walker) {
    if (is_walker) return range->store.pages[id >> VN_GROUND_PAGE_BITS].first_place + id % (1 << VN_GROUND_PAGE_BITS);
    return range->store.pages[id >> VN_VOXEL_PAGE_BITS].first_place + (id & 7) + ((uint64_t)(id & 070) << 13) +
           ((uint64_t)(id & 0700) << 26);
}

VN_INLINE vn_voxel vn_range_voxel_at(const vn_gridless *range, vn_range_place place, bool is_walker) {
    return is_walker ? vn_ground_voxel(&range->level->ground, (vn_ground_id)place) : vn_voxel_of(place);
}

// The voxel must be inside the level.
static inline vn_range_place vn_range_place_at(const vn_gridless *range, vn_voxel at) {
    return vn_is_walker(range->level) ? vn_ground_at(&range->level->ground, at) : vn_cell_of(at);
}

// The straight distance, in voxel widths.
VN_INLINE double vn_range_distance(const vn_gridless *range, vn_range_place a, vn_range_place b, bool is_walker) {
    const vn_ground *ground = &range->level->ground;
    if (is_walker) return vn_ground_distance(ground, &ground->nodes[a], &ground->nodes[b]);
    return sqrt((double)vn_squared_distance(vn_voxel_of(a), vn_voxel_of(b)));
}

VN_INLINE vn_area vn_range_area_at(const vn_gridless *range, vn_range_place place, bool is_walker) {
    if (!range->has_regions) return VN_PLAIN_AREA;
    return is_walker ? range->level->ground.nodes[place].area : *vn_area_map_at(&range->planner->costs.areas, place);
}

// A straight line from a node's parent to the node.
typedef struct vn_range_line {
    double cost; // infinite if it is blocked
    bool is_witness;
    int8_t lowest, highest; // as in vn_range_node
} vn_range_line;

#define VN_BLOCKED_LINE ((vn_range_line){INFINITY, false, 0, 0})

// A node's neighbours, by move, or by a walker's way.
typedef struct vn_range_neighbours {
    vn_range_id ids[VN_RANGE_LANES];
    const float *costs; // of the moves, roughly
    float own_costs[VN_RANGE_LANES];
    uint32_t open;   // the legal moves
    uint32_t even;   // those of them whose whole box has the node's own area cost
    uint32_t queued; // those by which the node must queue a neighbour, for the flood to miss nothing
} vn_range_neighbours;

#endif
