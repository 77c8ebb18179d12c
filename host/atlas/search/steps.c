#include "atlas/search/steps.h"

enum { ROWS_PER_HIDDEN_VOXEL = 2, ROWS_PER_PART = 16 };

static inline vn_point as_point(vn_voxel at) { return (vn_point){(double)at.x, (double)at.y, (double)at.z}; }
static inline double voxel_distance(vn_voxel a, vn_voxel b) { return vn_magnitude(as_point(vn_voxel_minus(a, b))); }

// Like Theta*: a voxel goes straight to its neighbour's last turn if it can, and otherwise turns at the neighbour.
static void find_way_to(vn_cell_ways *ways, int source, int bit, uint64_t neighbours) {
    ways->lengths[bit] = INFINITY;
    for (; neighbours; neighbours &= neighbours - 1) {
        int next = __builtin_ctzll(neighbours), turn = ways->hidden >> next & 1 ? ways->last_turns[next] : source;
        if (vn_word_between(turn, bit) & ~ways->cell->value) turn = next;
        double length = vn_word_distance(turn, bit) +
                        (ways->hidden >> turn & 1 ? ways->lengths[turn] : vn_word_distance(source, turn));
        if (length >= ways->lengths[bit]) continue;
        ways->lengths[bit] = (float)length;
        ways->last_turns[bit] = (uint8_t)turn;
    }
}

void vn_find_cell_ways(vn_atlas_search *search, const vn_pool_node *cell, vn_cell_ways *ways) {
    ways->cell = cell;
    ways->box = vn_cell_ibox(cell);
    ways->source = vn_grid_voxel(vn_cell_frame(search, cell), cell->at);
    ways->hidden = 0;
    if (cell->kind != VN_NODE_PART) return;
    int source = vn_word_bit(ways->source);
    uint64_t done = vn_word_in_sight(cell->value, source);
    ways->hidden = cell->value & ~done;
    search->rows += ROWS_PER_PART + ROWS_PER_HIDDEN_VOXEL * (int64_t)__builtin_popcountll(ways->hidden);
    for (uint64_t layer; (layer = vn_word_grown(done) & cell->value & ~done); done |= layer)
        for (uint64_t left = layer; left; left &= left - 1)
            find_way_to(ways, source, __builtin_ctzll(left), vn_word_grown(left & -left) & done);
}

double vn_length_within(const vn_cell_ways *ways, vn_voxel to) {
    return ways->hidden >> vn_word_bit(to) & 1 ? ways->lengths[vn_word_bit(to)] : voxel_distance(ways->source, to);
}

static inline vn_voxel last_turn_before(const vn_cell_ways *ways, vn_voxel at) {
    if (!(ways->hidden >> vn_word_bit(at) & 1)) return ways->source;
    return vn_voxel_plus(ways->box.low, vn_word_voxel(ways->last_turns[vn_word_bit(at)]));
}

// Whether the cell holds all that a straight line from `turn` to `entry` could touch beyond the face.
static inline bool can_enter_from(const vn_pool_node *to, int axis, vn_voxel turn, vn_voxel entry) {
    *vn_voxel_axis(&turn, axis) = vn_voxel_along(entry, axis);
    return vn_ibox_holds(vn_cell_ibox(to), turn) &&
           (to->kind != VN_NODE_PART || !(vn_word_between(vn_word_bit(turn), vn_word_bit(entry)) & ~to->value));
}

// The way goes straight from its last turn if it can, or else from a voxel beside the exit, or else from the exit.
static double length_across(const vn_cell_ways *ways, int axis, const vn_pool_node *to, vn_voxel entry) {
    vn_voxel exit = vn_ibox_clamp(ways->box, entry), turn = last_turn_before(ways, exit), last = turn;
    if (!can_enter_from(to, axis, last, entry)) last = vn_ibox_clamp(vn_ibox_grown((vn_ibox){exit, exit}, 1), turn);
    if (!can_enter_from(to, axis, last, entry)) last = exit;
    return vn_length_within(ways, turn) + voxel_distance(turn, last) + voxel_distance(last, entry);
}

static vn_voxel best_entry(const vn_cell_ways *ways, int face, vn_voxel corner, uint64_t entries, vn_point aim) {
    vn_point source = as_point(vn_voxel_minus(ways->source, corner));
    uint64_t after_turns = vn_word_across(ways->hidden, face);
    int best = 0;
    aim = vn_minus(aim, as_point(corner));
    for (double least = INFINITY; entries; entries &= entries - 1) {
        int bit = __builtin_ctzll(entries);
        vn_point entry = as_point(vn_word_voxel(bit));
        double length = after_turns >> bit & 1
                            ? 1 + ways->lengths[__builtin_ctzll(vn_word_across(entries & -entries, face ^ 1))]
                            : vn_distance(source, entry);
        length += vn_distance(entry, aim);
        best = length < least ? bit : best;
        least = vn_lesser(least, length);
    }
    return vn_voxel_plus(corner, vn_word_voxel(best));
}

vn_cell_step vn_step_across(const vn_cell_ways *ways, int face, const vn_pool_node *to, vn_point aim) {
    const vn_pool_node *from = ways->cell;
    int axis = face / 2;
    vn_ibox touched = vn_ibox_overlap(vn_layer_beyond(ways->box, face), vn_cell_ibox(to));
    vn_voxel entry;
    aim = vn_minus(aim, vn_all_axes(0.5));
    if (from->kind == VN_NODE_OPEN && to->kind == VN_NODE_OPEN) {
        vn_point crossing = vn_crossing_point((vn_box){as_point(touched.low), as_point(touched.high)}, axis,
                                              as_point(ways->source), aim);
        entry = (vn_voxel){vn_grid_index(crossing.x + 0.5), vn_grid_index(crossing.y + 0.5),
                           vn_grid_index(crossing.z + 0.5)};
        return (vn_cell_step){entry, voxel_distance(ways->source, entry)};
    }
    vn_voxel corner = vn_word_corner(touched.low);
    uint64_t entries = vn_word_of_box(corner, touched);
    if (from->kind == VN_NODE_PART) entries &= vn_word_across(from->value, face);
    if (to->kind == VN_NODE_PART) entries &= to->value;
    entry = best_entry(ways, face, corner, entries, aim);
    return (vn_cell_step){entry, length_across(ways, axis, to, entry)};
}
