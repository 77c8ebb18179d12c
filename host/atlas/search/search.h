// One best-first search through an atlas, over a graph that is worked out from the voxels as it goes. So it needs no
// data that loading or an edit would have to bring up to date.
//
// Open space is covered by cells of up to 64 voxels, and the rest by the connected parts of bricks. Costs are those of
// straight lines, as in Lazy Theta* (Nash, Koenig and Tovey, 2010). For a flier, each volume's grid goes on for a few
// voxels beyond it, and from that *skirt* rays are cast across free space. A hidden tile is crossed by its openings.
#ifndef VN_ATLAS_SEARCH_SEARCH_H
#define VN_ATLAS_SEARCH_SEARCH_H

#include "atlas/places.h"
#include "atlas/search/estimate.h"
#include "atlas/search/node_pool.h"

#define VN_ANY_COMPONENT UINT64_MAX

typedef struct vn_search_brief {
    vn_atlas_view view;
    vn_spot start, goal; // a goal that was not found is only aimed at
    // If the view hides one more tile, the search ends on entering this component of it, and enters no other.
    uint64_t wanted_component;
    bool enters_hidden;
    bool follows_voxels; // every cell is one voxel, with a level's moves
    bool is_flood;       // it has no goal, and does not go on from a hidden tile
    double allowance;
    double weight;          // of the heuristic
    double expected_length; // larger cells serve a longer path
    double snap_distance;   // of the goal
} vn_search_brief;

typedef enum vn_search_state {
    VN_SEARCH_RUNNING,
    VN_SEARCH_ARRIVED,
    VN_SEARCH_EXHAUSTED,
    VN_SEARCH_FULL,
    VN_SEARCH_OUTGROWN, // the path is far longer than expected, and `brief` says how long; starting again is quicker
} vn_search_state;

enum { VN_LINK_FILTER_WORDS = 256 };

typedef struct vn_atlas_search {
    vn_search_brief brief;
    vn_node_pool pool;
    vn_atlas_estimate estimate;
    uint8_t top_shifts[VN_MOST_VOLUMES]; // of the largest cells
    int64_t free_grid; // when following voxels, the volume whose grid fills free space, or VN_FREE_SPACE for none
    vn_search_state state;
    vn_pool_node *end; // the goal or the wanted tile once it has arrived, and until then the node closest to it
    double end_distance;
    vn_pool_node *guessed_end; // the closest of those whose way passes a hidden tile, or NULL
    vn_box bounds;             // of all that was expanded
    size_t next_link;          // to cast a ray at
    int64_t expanded, expanded_tops;
    // These two are for a walker; see ground_search.h.
    vn_pool_node *last_tile;
    uint64_t link_filter[VN_LINK_FILTER_WORDS];
    int64_t rows; // all work is counted as the rows of voxels that take as long to read
} vn_atlas_search;

static inline const vn_atlas_volume *vn_search_volume(const vn_atlas_search *search, size_t volume) {
    return &search->brief.view.atlas->volumes[volume];
}

static inline double vn_top_cell_length(const vn_atlas_search *search, size_t volume) {
    return vn_search_volume(search, volume)->frame.voxel_size * (1 << search->top_shifts[volume]);
}

// Two costs that are equal on paper differ by less than this.
#define VN_COST_ROUNDING 1e-12

// The node's place in the open list, by the better of its two ways.
double vn_node_priority(const vn_atlas_search *search, const vn_pool_node *node);
void vn_queue_node(vn_atlas_search *search, vn_pool_node *node);

// Offers a way to `to` that is known to be clear. It costs `cost` in all.
void vn_relax_node(vn_atlas_search *search, vn_pool_node *from, vn_pool_node *to, vn_pool_edge edge, double cost);

// Offers a step of this length into a cell that has not been expanded. The cell's point moves to `entry` if the way is
// more promising than the one that it has.
void vn_enter_cell(vn_atlas_search *search, vn_pool_node *from, vn_pool_node *cell, vn_point entry, double length);

// The cost by way of `from`, in a straight line between their points.
static inline double vn_cost_by(const vn_pool_node *from, const vn_pool_node *to) {
    return from->cost + vn_distance(from->at, to->at) * (from->multiplier + to->multiplier) / 2;
}

// A node for the start, the goal or a link's end. `volume` is the one that it is in.
vn_pool_node *vn_point_node(vn_atlas_search *search, vn_pool_key key, vn_point at, int64_t volume);
vn_pool_node *vn_goal_node(vn_atlas_search *search);

static inline int64_t vn_point_volume(const vn_pool_node *point) { return (int64_t)point->value; }

static inline vn_id vn_link_of_node(const vn_pool_node *end) {
    return (vn_id)(uint32_t)end->key.y << 32 | (uint32_t)end->key.x;
}

vn_pool_node *vn_link_node(vn_atlas_search *search, const vn_atlas_link *link, int end, bool is_exit);

#endif
