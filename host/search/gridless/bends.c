#include "search/gridless/bends.h"

// A new parent is traced only if it could save this share of the node's cost.
#define LEAST_SAVING 0.006

// A bend is left alone if even a straight line in its place would save less than this share.
#define LEAST_DETOUR 0.01

// Moving a bend by one voxel saves a fraction of a move, which beyond FARTHEST moves is less than that share. The
// search along the straight line goes back LINE_REACH voxels from the node.
enum { FARTHEST = 32, LINE_REACH = 24 };

typedef struct bend_search {
    vn_parent_choice *choice;
    vn_range_id before; // the corner before the bend
    vn_range_place bend_place, before_place;
    double multiplier; // about the least that a line near the chosen one pays for each unit of length
    double saving;     // that is worth a trace
    bool is_even;      // both lines of the bend stay in one area
} bend_search;

// Returns false if moving the bend cannot save enough.
VN_INLINE bool begin_search(bend_search *self, vn_parent_choice *choice, bool is_walker) {
    const vn_gridless *range = choice->range;
    const vn_range_node *best = &choice->best, *bend = &range->store.nodes[best->parent];
    vn_range_id before = vn_corner_behind(bend, best->parent);
    *self = (bend_search){choice,
                          before,
                          vn_range_place_of(range, best->parent, is_walker),
                          vn_range_place_of(range, before, is_walker),
                          choice->multiplier,
                          .saving = LEAST_SAVING * best->cost};
    self->is_even = !range->has_regions ||
                    (best->flags & VN_RANGE_WITNESS && (before == best->parent || bend->flags & VN_RANGE_WITNESS));
    if (self->is_even) {
        double length = vn_range_distance(range, self->before_place, choice->place, is_walker);
        return range->store.nodes[before].cost + self->multiplier * length < best->cost * (1 - LEAST_DETOUR);
    }
    double mean = (best->cost - bend->cost) / vn_range_distance(range, self->bend_place, choice->place, is_walker);
    double at_bend = (double)vn_range_area_at(range, self->bend_place, is_walker).sixteenths / VN_SIXTEENTHS;
    double at_before = (double)vn_range_area_at(range, self->before_place, is_walker).sixteenths / VN_SIXTEENTHS;
    double lowest = fmin(fmin(at_bend, at_before), fmin(choice->multiplier, 1));
    self->multiplier = mean - fabs(mean - lowest) / 2;
    return true;
}

VN_INLINE void try_bend(const bend_search *self, vn_range_place place, bool is_walker) {
    vn_parent_choice *choice = self->choice;
    vn_range_id id = vn_range_id_at(choice->range, place, is_walker);
    const vn_range_node *node = &choice->range->store.nodes[id];
    double length = vn_range_distance(choice->range, place, choice->place, is_walker);
    if (node->flags & VN_RANGE_HAS_PATH && node->cost + self->multiplier * length < choice->best.cost - self->saving &&
        place != choice->place && !vn_has_considered(choice, id, is_walker))
        vn_try_line(choice, id, is_walker);
}

// The moves from the bend to the voxels whose lines may be cheap enough.
static uint32_t promising_moves(const bend_search *self) {
#define THREE(a) a, a, a
#define NINE(a) THREE(a), THREE(a), THREE(a)
#define ROW -1, 0, 1
#define PLANE THREE(-1), THREE(0), THREE(1)
    static const float xs[VN_RANGE_LANES] = {ROW, ROW, ROW, ROW, ROW, ROW, ROW, ROW, ROW};
    static const float ys[VN_RANGE_LANES] = {PLANE, PLANE, PLANE}, zs[VN_RANGE_LANES] = {NINE(-1), NINE(0), NINE(1)};
    const vn_parent_choice *choice = self->choice;
    vn_range_id ids[VN_RANGE_LANES];
    vn_find_voxel_ids(choice->range, self->bend_place, ids);
    float costs[VN_RANGE_LANES];
#pragma GCC unroll 28
    for (int lane = 0; lane < VN_RANGE_LANES; lane++) costs[lane] = (float)choice->range->store.nodes[ids[lane]].cost;
    vn_voxel way = vn_voxel_minus(vn_voxel_of(choice->place), vn_voxel_of(self->bend_place));
    float most = (float)(choice->best.cost - self->saving), multiplier = (float)self->multiplier;
    uint32_t mask = 0;
    for (int lane = 0; lane < VN_RANGE_LANES; lane++) {
        float x = (float)way.x - xs[lane], y = (float)way.y - ys[lane], z = (float)way.z - zs[lane];
        float left = most - costs[lane];
        mask |= vn_lane_bit_if(lane, multiplier * multiplier * (x * x + y * y + z * z) < left * fabsf(left));
    }
    return mask & vn_passable_around(&choice->range->planner->occupancy, self->bend_place);
}

// Tries the voxels that the straight line passes between, as far as `reach` voxels back from the node.
VN_INLINE void try_near_line(const bend_search *self, bool is_walker) {
    const vn_gridless *range = self->choice->range;
    vn_voxel end = vn_range_voxel_at(range, self->choice->place, is_walker);
    vn_voxel way = vn_voxel_minus(vn_range_voxel_at(range, self->before_place, is_walker), end);
    int64_t longest = vn_max(llabs(way.x), vn_max(llabs(way.y), llabs(way.z)));
    for (int64_t back = 1; back < vn_min(longest, LINE_REACH); back++) {
        vn_voxel scaled = {end.x * longest + way.x * back, end.y * longest + way.y * back,
                           end.z * longest + way.z * back};
        vn_ibox box = {
            {scaled.x / longest, scaled.y / longest, scaled.z / longest},
            {vn_divide_up(scaled.x, longest), vn_divide_up(scaled.y, longest), vn_divide_up(scaled.z, longest)}};
        VN_FOR_EACH_VOXEL (at, box)
            if (vn_bits_get(&range->level->passable, at)) try_bend(self, vn_range_place_at(range, at), is_walker);
    }
}

void vn_move_voxel_bend(vn_parent_choice *choice) {
    bend_search self;
    if (choice->best.cost > FARTHEST * vn_greater(choice->multiplier, 1) || !begin_search(&self, choice, false)) return;
    uint32_t moves = promising_moves(&self);
    try_bend(&self, self.before_place, false);
    for (; moves; moves &= moves - 1) try_bend(&self, self.bend_place + vn_move_step(__builtin_ctz(moves)), false);
    if (!self.is_even) try_near_line(&self, false);
}

void vn_move_ground_bend(vn_parent_choice *choice) {
    bend_search self;
    if (!begin_search(&self, choice, true)) return;
    try_bend(&self, self.before_place, true);
    const vn_ground_node *bend = &choice->range->level->ground.nodes[self.bend_place];
    for (int way = 0; way < VN_GROUND_WAYS; way++)
        if (bend->next[way]) try_bend(&self, bend->next[way], true);
    try_near_line(&self, true);
}
