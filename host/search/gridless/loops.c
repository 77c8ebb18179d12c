// A walker's range as closed loops. Each follows the *exposed sides* of the nodes inside: those with no step to another
// node inside. It goes by steps and not by columns, so floors that overlap never mix.
#include "search/gridless/outline.h"

#include "core/vector.h"

typedef struct loop_tracer {
    vn_gridless *range;
    const vn_ground *ground;
    double cost;
    vn_point ways[VN_GROUND_SIDES]; // half a voxel toward each side, in world units
    int left_of[VN_GROUND_SIDES];   // the side a quarter turn anticlockwise, as seen from above
    vn_outline_point *points;
    size_t capacity, count;
    uint64_t loop;
} loop_tracer;

typedef struct node_side {
    vn_ground_id node;
    int side;
} node_side;

static vn_range_node *state_of(const loop_tracer *self, vn_ground_id node) {
    return &self->range->store.nodes[vn_range_id_at(self->range, node, true)];
}

// Returns 0 at a wall, a ledge or a forbidden region.
static vn_ground_id node_beyond(const loop_tracer *self, node_side at) {
    vn_ground_id other = vn_step_from(&self->ground->nodes[at.node], at.side);
    return self->ground->nodes[other].area.tags & self->range->forbidden ? 0 : other;
}

static bool is_exposed(const loop_tracer *self, node_side at) {
    vn_ground_id other = node_beyond(self, at);
    return !other || !vn_costs_at_most(state_of(self, other), self->cost);
}

// Turns about the corner at the end of the side, from node to node, until another side is exposed.
static node_side next_side(const loop_tracer *self, node_side at) {
    at.side = self->left_of[at.side];
    while (!is_exposed(self, at)) at = (node_side){node_beyond(self, at), self->left_of[at.side] ^ 1};
    return at;
}

static vn_point centre_of(const loop_tracer *self, vn_ground_id node) {
    return vn_level_centre_of(self->range->level, vn_ground_voxel(self->ground, node));
}

static void add_point(loop_tracer *self, vn_point position) {
    if (self->count < self->capacity) self->points[self->count] = (vn_outline_point){position, self->loop};
    self->count++;
}

static void trace_loop(loop_tracer *self, node_side at) {
    while (!(state_of(self, at.node)->outlined_sides & 1 << at.side)) {
        state_of(self, at.node)->outlined_sides |= (uint8_t)(1 << at.side);
        vn_ground_id beyond = node_beyond(self, at);
        vn_point centre = centre_of(self, at.node), middle = vn_plus(centre, self->ways[at.side]);
        add_point(self, beyond ? vn_between(centre, centre_of(self, beyond),
                                            vn_outline_share(self->range, self->cost, at.node, beyond, true))
                               : middle);
        node_side next = next_side(self, at);
        // The corner itself keeps the loop from cutting into a wall, or across the end of the ground.
        int walls = !beyond + !node_beyond(self, next);
        if (walls == 2 ? next.side != at.side : walls == 1 && next.node != at.node)
            add_point(self, vn_plus(middle, self->ways[self->left_of[at.side]]));
        at = next;
    }
    self->loop++;
}

size_t vn_write_range_loops(vn_gridless *range, double cost, vn_outline_point *points, size_t capacity) {
    const vn_level *level = range->level;
    loop_tracer self = {range, &level->ground, cost, .points = points, .capacity = capacity};
    for (int side = 0; side < VN_GROUND_SIDES; side++)
        *vn_point_axis(&self.ways[side], level->ground.job.axes[side / 2]) =
            (side % 2 ? -0.5 : 0.5) * level->voxel_size;
    for (int side = 0; side < VN_GROUND_SIDES; side++) {
        vn_point left = vn_cross(vn_up_vector(level->agent.up), self.ways[side]);
        self.left_of[side] = vn_dot(left, self.ways[side ^ 2]) > 0 ? side ^ 2 : side ^ 3;
    }
    vn_range_node *nodes = range->store.nodes;
    vn_range_id first = vn_first_range_id(&range->store), end = vn_range_id_end(&range->store);
    for (vn_range_id id = first; id < end; id++) nodes[id].outlined_sides = 0;
    for (vn_range_id id = first; id < end; id++)
        for (int side = 0; side < VN_GROUND_SIDES && vn_costs_at_most(&nodes[id], cost); side++) {
            node_side at = {(vn_ground_id)vn_range_place_of(range, id, true), side};
            if (!(nodes[id].outlined_sides & 1 << side) && is_exposed(&self, at)) trace_loop(&self, at);
        }
    return self.count;
}
