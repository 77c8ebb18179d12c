// The *ground* of a walker's level: a graph with a node for each passable voxel, and an edge for each move. The level
// keeps it up to date. A node keeps its number for as long as its voxel stays passable, until the next overhaul.
#ifndef VN_LEVEL_GROUND_GRAPH_H
#define VN_LEVEL_GROUND_GRAPH_H

#include "grid/moves.h"
#include "level/edits.h"
#include "level/ground/walker.h"

#include <math.h>
#include <stdlib.h>

// Node 0 stands for none. It has no edges, so a chain of steps needs only one test, at its end.
typedef uint32_t vn_ground_id;

// Ways 0 to 3 are the sides +u, -u, +v and -v, and ways 4 to 7 the diagonals.
enum { VN_GROUND_SIDES = 4, VN_GROUND_WAYS = 8 };

static inline int vn_diagonal_way(int u_side, int v_side) { return 4 + u_side + 2 * (v_side - 2); }

enum { VN_DROPS_OUT = 15, VN_HAS_DROP_INTO = 16, VN_HAS_LINK = 32, VN_IS_UNUSED = 64 };

typedef struct vn_ground_node {
    vn_ground_id next[VN_GROUND_WAYS];
    vn_ground_id above; // the next node of its column, or of the unused ones
    vn_area area;
    int16_t u, v, w;
    // Bit i is set if side i is a drop. VN_HAS_DROP_INTO may stay set after the last such drop has gone.
    uint8_t flags;
    uint8_t flat_ways; // those that neither rise nor fall
} vn_ground_node;

typedef struct vn_ground {
    vn_walker_job job;
    double rise; // a voxel's height, as a share of its width
    vn_ground_node *nodes;
    vn_ground_id count;  // every number in use is below this
    vn_ground_id unused; // the first of those that are not
    size_t live_count;
    size_t spare_for_barriers; // the room that is always kept, so that opening one need not allocate
    int32_t columns_u, columns_v;
    vn_ground_id *columns;    // the lowest node of each, with u changing fastest
    int32_t (*step_costs)[2]; // by the difference in height: of a step, and of a diagonal
} vn_ground;

static inline vn_foothold vn_foothold_at(const vn_ground_node *node) {
    return (vn_foothold){node->u, node->v, node->w};
}

static inline vn_voxel vn_ground_voxel(const vn_ground *ground, vn_ground_id id) {
    return vn_voxel_of_foothold(&ground->job, vn_foothold_at(&ground->nodes[id]));
}

// The column may be outside the level.
static inline vn_ground_id vn_lowest_in_column(const vn_ground *ground, int64_t u, int64_t v) {
    bool is_inside = u >= 0 && u < ground->columns_u && v >= 0 && v < ground->columns_v;
    return is_inside ? ground->columns[v * ground->columns_u + u] : 0;
}

// Returns 0 unless the voxel is passable.
static inline vn_ground_id vn_ground_at(const vn_ground *ground, vn_voxel at) {
    const int *size = ground->job.size;
    if (!vn_inside((vn_voxel){size[0], size[1], size[2]}, at)) return 0;
    vn_foothold place = vn_foothold_of(&ground->job, at);
    vn_ground_id id = vn_lowest_in_column(ground, place.u, place.v);
    while (id && ground->nodes[id].w != place.w) id = ground->nodes[id].above;
    return id;
}

static inline bool vn_is_drop(const vn_ground_node *node, int way) { return node->flags & VN_DROPS_OUT & 1 << way; }

// Like `next`, but 0 for a drop. Steps and diagonals lead both ways.
static inline vn_ground_id vn_step_from(const vn_ground_node *node, int way) {
    return vn_is_drop(node, way) ? 0 : node->next[way];
}

// The straight distance between two nodes, in voxel widths.
static inline double vn_ground_distance(const vn_ground *ground, const vn_ground_node *a, const vn_ground_node *b) {
    double u = a->u - b->u, v = a->v - b->v, w = (a->w - b->w) * ground->rise;
    return sqrt(u * u + v * v + w * w);
}

// The integer cost of an edge, in which a level step through no region costs 32 * VN_COST_STRAIGHT.
static inline vn_cost vn_ground_move_cost(const vn_ground *ground, const vn_ground_node *from, int way) {
    const vn_ground_node *to = &ground->nodes[from->next[way]];
    vn_cost length = vn_is_drop(from, way) ? (vn_cost)(vn_ground_distance(ground, from, to) * VN_COST_STRAIGHT + 0.5)
                                           : ground->step_costs[abs(from->w - to->w)][way >= VN_GROUND_SIDES];
    return length * (from->area.sixteenths + to->area.sixteenths);
}

// Calls `visit` for each drop that lands on the node, with the node that it leaves and the side.
void vn_visit_drops_into(const vn_ground *ground, vn_ground_id id,
                         void (*visit)(void *context, vn_ground_id from, int side), void *context);

// How many columns a drop may cross.
static inline int vn_longest_drop_run(const vn_walker_job *job) { return 4 * job->margin + 1; }

// Bounds the nodes that have an edge into the box, or past it.
vn_ibox vn_with_ground_edges(const vn_ground *ground, vn_ibox box);

// Calls `visit` for each node in the box.
void vn_visit_ground_in(const vn_ground *ground, vn_ibox box, void (*visit)(void *context, vn_ground_id id),
                        void *context);

// Each edge that leads both ways is counted once.
typedef struct vn_ground_counts {
    int64_t nodes, steps, diagonals, drops;
} vn_ground_counts;

vn_ground_counts vn_count_ground(const vn_ground *ground);

// It has no nodes, and no room for any. Free it even if this returns false.
bool vn_ground_create(vn_ground *ground, const vn_walker_job *job, double rise, const vn_allocator *allocator);
void vn_ground_free(vn_ground *ground);

// Makes room for this many more nodes than it has.
bool vn_ground_reserve(vn_ground *ground, int64_t more, const vn_allocator *allocator);

#endif
