// A node is queued on a guess: that its neighbour's line can swing round to it. When its turn comes it chooses a real
// path, and waits again if that costs much more. A node that turns out to be dearer than a move from a neighbour is
// reopened, so no cost ends up above the grid's.
#include "search/gridless/flood.h"

#include "search/gridless/bends.h"

// In one area, a node in range has a face neighbour in range whose guess for it is less than this many moves too high.
#define GUESS_MARGIN 0.7

enum { MOST_NEW_PAGES = 8, MOST_PUSHES = 2 * VN_MOVES, PUSHES_RESERVED = 1024 };
enum { WITNESS_FLAGS = VN_RANGE_HAS_PATH | VN_RANGE_BY_LINE | VN_RANGE_WITNESS };

// Makes room for one node to queue its neighbours.
VN_INLINE bool make_room(vn_gridless *range) {
    return (range->store.page_count + MOST_NEW_PAGES <= range->store.page_room ||
            vn_range_store_reserve(&range->store, MOST_NEW_PAGES, range->allocator)) &&
           (range->queue.sure_room >= MOST_PUSHES ||
            vn_range_queue_reserve(&range->queue, PUSHES_RESERVED, range->allocator));
}

VN_INLINE int64_t bucket_of(const vn_gridless *range, double cost) { return (int64_t)(cost * range->buckets_per_cost); }

static vn_range_id make_node(vn_gridless *range, vn_range_place place, bool is_walker) {
    uint32_t key = vn_range_page_key(range, place, is_walker);
    vn_range_place within = is_walker ? (1 << VN_GROUND_PAGE_BITS) - 1 : UINT64_C(0x700070007);
    if (!range->store.first_node_of[key]) vn_range_store_add_page(&range->store, (vn_range_page){place & ~within, key});
    return vn_range_id_at(range, place, is_walker);
}

// `id` may be in page 0.
VN_INLINE void offer_guess(vn_gridless *range, vn_range_id id, vn_range_place place, vn_range_id parent, double guess,
                           bool is_walker) {
    if (VN_RARELY(id < vn_first_range_id(&range->store))) id = make_node(range, place, is_walker);
    vn_range_node *node = &range->store.nodes[id];
    if (node->flags && guess >= node->cost) return;
    int64_t bucket = bucket_of(range, guess);
    if (node->flags & VN_RANGE_HAS_PATH) {
        if (guess < node->cost * (1 - VN_RANGE_ROUNDING)) vn_range_queue_push(&range->queue, bucket, id);
        return;
    }
    if (!node->flags || bucket < bucket_of(range, node->cost)) vn_range_queue_push(&range->queue, bucket, id);
    *node = (vn_range_node){guess, parent, .flags = VN_RANGE_QUEUED};
}

static void offer_path(vn_gridless *range, vn_range_id id, vn_range_id parent, double cost, int flags) {
    vn_range_node *node = &range->store.nodes[id];
    if (cost > range->limit || (node->flags & VN_RANGE_HAS_PATH && cost >= node->cost * (1 - VN_RANGE_ROUNDING)))
        return;
    *node = (vn_range_node){cost, parent, .flags = (uint8_t)(VN_RANGE_QUEUED | VN_RANGE_HAS_PATH | flags)};
    vn_range_queue_push(&range->queue, bucket_of(range, cost), id);
}

// Offers the far end of a link or a drop.
static bool offer_jump(vn_gridless *range, vn_range_id from, vn_range_place to, double jump_cost) {
    bool is_walker = vn_is_walker(range->level);
    double cost = range->store.nodes[from].cost + jump_cost;
    if (cost > range->limit || vn_range_area_at(range, to, is_walker).tags & range->forbidden) return true;
    if (!make_room(range)) return false;
    range->has_shortcut |= cost < vn_range_distance(range, range->start_place, to, is_walker);
    offer_path(range, make_node(range, to, is_walker), from, cost, 0);
    return true;
}

static bool offer_links(vn_gridless *range, vn_range_id id, vn_voxel at) {
    const vn_edits *edits = &range->level->edits;
    vn_link_walk walk;
    for (vn_link_walk_start(&walk, edits, (vn_ibox){at, at}); vn_link_walk_next(&walk, edits);) {
        vn_voxel far = walk.link->ends[!walk.end];
        double cost = (double)walk.link->thirty_seconds / VN_THIRTY_SECONDS;
        if (!vn_link_allows(walk.link, walk.end, range->forbidden) || range->store.nodes[id].cost + cost > range->limit)
            continue;
        range->bounds = vn_ibox_union(range->bounds, (vn_ibox){far, far});
        if (vn_bits_get(&range->level->passable, far) && !offer_jump(range, id, vn_range_place_at(range, far), cost))
            return false;
    }
    return true;
}

static bool offer_drops(vn_gridless *range, vn_range_id id, const vn_ground_node *top) {
    const vn_ground *ground = &range->level->ground;
    for (int side = 0; side < VN_GROUND_SIDES; side++)
        if (vn_is_drop(top, side) && !offer_jump(range, id, top->next[side], vn_drop_cost(ground, top, side)))
            return false;
    return true;
}

// Returns false if memory is short.
VN_INLINE bool finish_settling(vn_gridless *range, vn_range_id id, vn_range_place place, bool is_walker) {
    vn_voxel at = vn_range_voxel_at(range, place, is_walker);
    range->bounds = vn_ibox_union(range->bounds, (vn_ibox){at, at});
    range->store.nodes[id].flags |= VN_RANGE_SETTLED;
    if (!is_walker)
        return !range->has_links || !vn_has_endpoint(&range->planner->costs, place) || offer_links(range, id, at);
    const vn_ground_node *node = &range->level->ground.nodes[place];
    return (!(node->flags & VN_DROPS_OUT) || offer_drops(range, id, node)) &&
           (!(node->flags & VN_HAS_LINK) || offer_links(range, id, at));
}

// Nothing beats a clear line from the start through plain space, so such a voxel need not look at most of its
// neighbours. If it is on time, none of those that are settled can be dearer than a move from it. Returns false if this
// does not apply.
VN_INLINE bool take_line_from_start(vn_gridless *range, vn_range_id id, vn_cell cell) {
    vn_range_node *nodes = range->store.nodes;
    const vn_area_map *areas = &range->planner->costs.areas;
    if (nodes[id].parent != range->start || range->has_shortcut ||
        (range->has_regions &&
         (vn_is_area_border(areas, cell) || vn_area_map_at(areas, cell)->sixteenths != VN_SIXTEENTHS)))
        return false;
    uint32_t open = vn_moves_with_clear_box(vn_passable_around(&range->planner->occupancy, cell));
    uint32_t needed = vn_voxel_witnesses(range->start_place, cell, open);
    vn_voxel way = vn_voxel_minus(vn_voxel_of(cell), vn_voxel_of(range->start_place));
    int64_t squared = way.x * way.x + way.y * way.y + way.z * way.z;
    double cost = sqrt((double)squared);
    if (!needed || cost > range->limit || bucket_of(range, cost) < range->queue.current ||
        (nodes[id].flags & VN_RANGE_HAS_PATH && nodes[id].cost < cost))
        return false;
    for (; needed; needed &= needed - 1) {
        const vn_range_node *witness = &nodes[vn_range_id_at(range, cell + vn_move_step(__builtin_ctz(needed)), false)];
        if (witness->parent != range->start || !(witness->flags & VN_RANGE_WITNESS)) return false;
    }
    nodes[id] = (vn_range_node){cost, range->start, .flags = VN_RANGE_QUEUED | WITNESS_FLAGS};
#pragma GCC unroll 6
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, sign = face % 2 ? 1 : -1, move = vn_straight_move(axis, face % 2);
        vn_cell beside = cell + vn_move_step(move);
        vn_range_id other = vn_range_id_at(range, beside, false);
        if (nodes[other].parent == range->start || nodes[other].flags & VN_RANGE_SETTLED || !(open >> move & 1))
            continue;
        double guess = sqrt((double)(squared + 2 * sign * vn_voxel_along(way, axis) + 1));
        if (guess <= range->limit) offer_guess(range, other, beside, range->start, guess, false);
    }
    return true;
}

VN_INLINE void tell_neighbours(vn_gridless *range, vn_range_id id, const vn_parent_choice *choice, bool is_walker) {
    const vn_range_neighbours *around = &choice->around;
    const vn_range_node *nodes = range->store.nodes;
    double cost = nodes[id].cost;
    const vn_range_lanes *lanes = &choice->lanes;
    uint32_t dearer = choice->reached & vn_lanes_dearer_than(lanes, around->costs, cost, is_walker);
    for (; dearer; dearer &= dearer - 1) {
        int move = __builtin_ctz(dearer);
        offer_path(range, around->ids[move], id, cost + vn_exact_move_cost(choice, move, is_walker), VN_RANGE_BY_LINE);
    }
    vn_range_id corner = vn_corner_behind(&nodes[id], id);
    uint32_t moves = around->queued & ~vn_lanes_with_flag(lanes, VN_RANGE_SETTLED, is_walker);
    // In plain space, a guess from the same corner would be the same guess.
    if (!range->has_regions) moves &= choice->reached | ~vn_lanes_with_parent(lanes, corner, is_walker);
    vn_range_place from = vn_range_place_of(range, corner, is_walker);
    double length = vn_range_distance(range, from, choice->place, is_walker);
    for (; moves; moves &= moves - 1) {
        int move = __builtin_ctz(moves);
        vn_range_place beside = vn_place_beside(range, choice->place, move, is_walker);
        double multiplier = vn_move_multiplier(choice, beside, is_walker);
        double guess = cost + multiplier * (vn_range_distance(range, from, beside, is_walker) - length);
        // Turning back into a dear region can give a negative guess, which vn_cheapest_by_move must never read.
        if (guess <= range->limit + GUESS_MARGIN * multiplier)
            offer_guess(range, around->ids[move], beside, corner, vn_greater(guess, 0), is_walker);
    }
}

// Returns false if memory is short.
VN_INLINE bool expand(vn_gridless *range, vn_range_id id, bool is_walker) {
    vn_range_place place = vn_range_place_of(range, id, is_walker);
    if (!is_walker && take_line_from_start(range, id, place)) return finish_settling(range, id, place, false);
    vn_parent_choice choice;
    vn_choose_parent(&choice, range, id, place, is_walker);
    if (choice.is_in_doubt && choice.best.flags & VN_RANGE_BY_LINE && choice.best.cost < range->limit * VN_HOPELESS)
        (is_walker ? vn_move_ground_bend : vn_move_voxel_bend)(&choice);
    range->store.nodes[id] = choice.best;
    range->has_shortcut |= choice.multiplier < 1;
    // Better parents may appear before its real turn.
    int64_t bucket = bucket_of(range, choice.best.cost < range->limit ? choice.best.cost : range->limit);
    if (bucket > range->queue.current + 1) {
        vn_range_queue_push(&range->queue, bucket, id);
        return true;
    }
    if (choice.best.cost > range->limit) return true;
    tell_neighbours(range, id, &choice, is_walker);
    return finish_settling(range, id, place, is_walker);
}

// It stops only at a node that needs expanding, so that an empty queue means that the range is finished.
VN_INLINE bool advance(vn_gridless *range, uint64_t expansions, bool is_walker) {
    while (range->queue.count) {
        vn_range_id id = vn_range_queue_peek(&range->queue);
        bool is_stale = range->store.nodes[id].flags & VN_RANGE_SETTLED;
        if (!is_stale && !expansions--) break;
        vn_range_queue_drop(&range->queue);
        range->stale_pops += is_stale;
        range->expansions += !is_stale;
        if (!is_stale && !(make_room(range) && expand(range, id, is_walker))) return false;
    }
    return true;
}

bool vn_gridless_advance(vn_gridless *range, uint64_t expansions) {
    return vn_is_walker(range->level) ? advance(range, expansions, true) : advance(range, expansions, false);
}

bool vn_gridless_start(vn_gridless *range, vn_voxel start, double allowance, uint32_t forbidden) {
    if (!vn_gridless_reset(range, start, allowance, forbidden) || !make_room(range)) return false;
    range->start = make_node(range, range->start_place, vn_is_walker(range->level));
    offer_path(range, range->start, 0, 0, 0);
    return true;
}
