// Reads costs and steps from a field. A voxel's cost is the lowest that any brick has for it.
#include "core/error.h"
#include "flow/bricks.h"

#include <inttypes.h>
#include <math.h>

// A voxel as one brick holds it.
typedef struct voxel_copy {
    uint32_t brick;
    int index;
} voxel_copy;

typedef struct voxel_copies {
    voxel_copy items[8];
    int count;
    vn_cost cost;
} voxel_copies;

static void find_copies(const vn_flow *flow, vn_voxel voxel, voxel_copies *copies) {
    copies->count = 0;
    copies->cost = VN_FLOW_NEVER;
    vn_ibox places = vn_places_holding((vn_ibox){voxel, voxel}, flow->level->solid.size);
    VN_FOR_EACH_VOXEL (place, places) {
        voxel_copy copy = {vn_flow_find_brick(flow, place), vn_index_in_place(voxel, place)};
        if (copy.brick == VN_FLOW_NONE) continue;
        copies->items[copies->count++] = copy;
        copies->cost = vn_min(copies->cost, vn_cost_in_brick(flow, copy.brick, copy.index));
    }
}

static int index_step(int move) { return move % 3 + 8 * (move / 3 % 3) + 64 * (move / 9) - 73; }

// The moves from a voxel that stay inside its brick.
static uint32_t moves_inside(int index) {
    uint32_t moves = VN_ALL_AROUND;
    int x = index & 7, y = index >> 3 & 7, z = index >> 6;
    if (x == 0 || x == 7) moves &= ~(0x1249249U << (x ? 2 : 0));
    if (y == 0 || y == 7) moves &= ~(0x01c0e07U << (y ? 6 : 0));
    if (z == 0 || z == 7) moves &= ~(0x00001ffU << (z ? 18 : 0));
    return moves;
}

// Of the moves inside one brick that achieve `cost`, finds the one that ends lowest, if that is below `*lowest`.
static void find_move(const vn_flow *flow, voxel_copy copy, vn_cost cost, vn_cost *lowest, int *best) {
    const vn_flow_brick *brick = &flow->bricks[copy.brick];
    const int32_t *values = flow->values[copy.brick].at + copy.index;
    const int32_t *weights = brick->weights == VN_FLOW_NONE ? NULL : flow->weights[brick->weights].at + copy.index;
    uint32_t inside = moves_inside(copy.index), passable = 0, cheaper = 0;
    // A value of 0 may stand for any cost up to the base.
    int32_t most = (int32_t)vn_min(vn_max(cost - brick->base - 1, 0), VN_FLOW_UNREACHED - 1);
#pragma GCC unroll 27
    for (int move = 0; move < VN_MOVES; move++) {
        int32_t value = values[inside >> move & 1 ? index_step(move) : 0];
        passable |= (uint32_t)(value >= 0) << move;
        cheaper |= (uint32_t)(value <= most) << move;
    }
    for (uint32_t moves = vn_moves_with_clear_box(passable & inside) & cheaper; moves; moves &= moves - 1) {
        int move = __builtin_ctz(moves), step = index_step(move);
        vn_cost length = VN_STRAIGHT_MOVES >> move & 1 ? VN_COST_STRAIGHT
                         : VN_CORNER_MOVES >> move & 1 ? VN_COST_CORNER
                                                       : VN_COST_EDGE;
        vn_cost there = vn_cost_in_brick(flow, copy.brick, copy.index + step);
        if (there >= *lowest || there + length * (weights ? weights[0] + weights[step] : brick->scale) > cost) continue;
        *lowest = there;
        *best = move;
    }
}

static const vn_flow_seed *find_link(const vn_flow *flow, vn_voxel voxel, const voxel_copies *copies) {
    const vn_flow_seed *oldest = NULL;
    for (int at = 0; at < copies->count; at++)
        for (uint32_t number = flow->bricks[copies->items[at].brick].entered; number != VN_FLOW_NONE;) {
            const vn_flow_seed *seed = &flow->seeds[number];
            if (seed->cost <= copies->cost && vn_same_voxel(seed->voxel, voxel) &&
                (!oldest || seed->link < oldest->link))
                oldest = seed;
            number = seed->next;
        }
    return oldest;
}

// Among equal choices, the longest move comes first, and then the oldest link.
static void find_step(const vn_flow *flow, const voxel_copies *copies, vn_flow_step *step) {
    vn_cost lowest = copies->cost;
    int move = VN_STAY;
    for (int at = 0; at < copies->count; at++) find_move(flow, copies->items[at], copies->cost, &lowest, &move);
    const vn_flow_seed *seed = move == VN_STAY ? find_link(flow, step->voxel, copies) : NULL;
    vn_voxel offset = vn_move_offset(move), from = step->voxel;
    step->cost = (double)copies->cost * flow->unit;
    step->voxel = seed ? seed->exit : (vn_voxel){from.x + offset.x, from.y + offset.y, from.z + offset.z};
    step->link = seed ? seed->link : 0;
}

// Each of these returns whether the voxel's cost is final.
static bool read_bricks(const vn_flow *flow, vn_voxel voxel, vn_flow_step *step) {
    voxel_copies copies;
    find_copies(flow, voxel, &copies);
    if (copies.cost > vn_flow_final_cost(flow)) return false;
    if (step) find_step(flow, &copies, step);
    return true;
}

static bool read_ground(const vn_flow *flow, vn_voxel voxel, vn_flow_step *step) {
    const vn_field_node *node = vn_ground_field_find(&flow->ground, voxel);
    if (!node || node->cost > vn_flow_final_cost(flow)) return false;
    if (step)
        *step = (vn_flow_step){(double)node->cost * flow->unit, vn_field_node_voxel(&flow->ground.nodes[node->toward]),
                               .link = node->link};
    return true;
}

static vn_outcome read_voxel(const vn_flow *flow, vn_voxel voxel, vn_flow_step *step) {
    if (!vn_inside(flow->level->solid.size, voxel)) return VN_OUT_OF_BOUNDS;
    if (flow->is_for_walker ? read_ground(flow, voxel, step) : read_bricks(flow, voxel, step)) return VN_FOUND;
    if (!vn_bits_get(&flow->level->passable, voxel)) return VN_START_BLOCKED;
    return flow->outcome == VN_FOUND ? VN_UNREACHABLE : flow->outcome;
}

vn_outcome vn_flow_at_voxel(const vn_flow *flow, vn_voxel voxel, vn_flow_step *step) {
    if (step) *step = (vn_flow_step){.cost = INFINITY, .voxel = voxel};
    vn_outcome outcome = read_voxel(flow, voxel, step);
    if (step) step->point = vn_level_centre_of(flow->level, step->voxel);
    return outcome;
}

vn_outcome vn_flow_at(const vn_flow *flow, vn_point point, vn_flow_step *step) {
    return vn_flow_at_voxel(flow, vn_level_voxel_at(flow->level, point), step);
}

vn_outcome vn_flow_waypoints(const vn_flow *flow, vn_point from, vn_waypoint *waypoints, size_t capacity,
                             size_t *count) {
    *count = 0;
    vn_voxel voxel = vn_level_voxel_at(flow->level, from);
    for (vn_flow_step step;; voxel = step.voxel) {
        vn_outcome outcome = vn_flow_at_voxel(flow, voxel, *count < capacity ? &step : NULL);
        if (outcome != VN_FOUND) return outcome;
        if (*count == capacity) return VN_PARTIAL;
        waypoints[(*count)++] = (vn_waypoint){vn_level_centre_of(flow->level, voxel), step.link};
        if (vn_same_voxel(step.voxel, voxel)) return VN_FOUND;
    }
}

vn_status vn_flow_costs(const vn_flow *flow, float *costs, size_t count, vn_error *error) {
    if (!flow || !costs) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_flow_costs was given a null pointer");
    vn_voxel size = flow->level->solid.size;
    if ((uint64_t)count < (uint64_t)vn_volume(size))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the flow field has %" PRId64 " voxels, but there is room for only %zu",
                       vn_volume(size), count);
    for (int64_t at = 0; at < vn_volume(size); at++) costs[at] = INFINITY;
    vn_cost final_cost = vn_flow_final_cost(flow);
    for (size_t number = 0; number < flow->ground.count; number++) {
        const vn_field_node *node = &flow->ground.nodes[number];
        if (node->cost <= final_cost)
            costs[(node->z * size.y + node->y) * size.x + node->x] = (float)((double)node->cost * flow->unit);
    }
    for (uint32_t number = 0; number < flow->brick_count; number++) {
        if (flow->bricks[number].is_older) continue;
        vn_voxel place = vn_unpack_place(flow->bricks[number].place);
        vn_ibox box = vn_ibox_overlap(vn_place_voxels(place), vn_whole_ibox(size));
        VN_FOR_EACH_VOXEL (at, box) {
            vn_cost cost = vn_cost_in_brick(flow, number, vn_index_in_place(at, place));
            float *known = &costs[(at.z * size.y + at.y) * size.x + at.x], value = (float)((double)cost * flow->unit);
            if (cost <= final_cost && value < *known) *known = value;
        }
    }
    return VN_OK;
}
