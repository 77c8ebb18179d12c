#include "search/walk/search.h"

#include "core/memory.h"
#include "level/ground/edges.h"

#include <string.h>

// A search of fixed capacity cannot grow, so it starts with room for this many more nodes than the ground has.
enum { SPARE_NODES = 65536, LEAST_ENTRIES = 256 };

static bool make_room_for(vn_walk_search *search, size_t count) {
    const vn_allocator *allocator = search->allocator;
    if (!vn_reserve_exactly(allocator, &search->states, count, sizeof *search->states) ||
        !vn_reserve_exactly(allocator, &search->expanded, count, sizeof *search->expanded) ||
        (search->guide->method == VN_WALK_SWAP_HEAP &&
         !vn_reserve_exactly(allocator, &search->heap.places, count, sizeof *search->heap.places)))
        return false;
    memset(search->states + search->node_room, 0, (count - search->node_room) * sizeof *search->states);
    search->node_room = count;
    return true;
}

bool vn_walk_search_create(vn_walk_search *search, const vn_walk_guide *guide, const vn_allocator *allocator,
                           uint64_t bytes, bool is_fixed) {
    *search = (vn_walk_search){.guide = guide, .allocator = allocator, .is_fixed = is_fixed};
    size_t count = guide->level->ground.count;
    // An open list is seldom more than a small part of the ground.
    size_t entries =
        (size_t)vn_min((int64_t)(bytes / sizeof(vn_walk_entry)), (int64_t)(VN_GROUND_SIDES * (count + SPARE_NODES)));
    bool needs_room = is_fixed || !guide->rectangles.sectors; // routes seldom leave anything for it to do
    if ((needs_room && !make_room_for(search, count + (is_fixed ? count / 4 + SPARE_NODES : 0))) ||
        !vn_reserve(allocator, &search->heap.entries, entries + LEAST_ENTRIES, sizeof(vn_walk_entry)))
        return false;
    if (is_fixed) vn_freeze(search->heap.entries);
    return true;
}

void vn_walk_search_free(vn_walk_search *search) {
    void *arrays[] = {search->states, search->expanded, search->heap.entries, search->heap.places};
    for (size_t at = 0; at < VN_COUNT(arrays); at++) vn_free(arrays[at]);
}

bool vn_walk_search_cover(vn_walk_search *search) {
    size_t count = search->guide->level->ground.count;
    return count <= search->node_room || (!search->is_fixed && make_room_for(search, count + count / 8));
}

// ---- The loop. It is compiled once for each method, and once more for `fastest` with nothing unusual. ----

typedef struct loop_kind {
    vn_walk_method method;
    bool is_plain; // no regions, no cost limit, and never a node to open again
} loop_kind;

VN_INLINE uint32_t tie_for(vn_walk_search *search, vn_cost estimate, loop_kind kind) {
    vn_ties ties = kind.method >= VN_WALK_FASTEST ? VN_TIES_NEAREST : search->guide->options->ties;
    if (ties == VN_TIES_NEAREST) return (uint32_t)vn_min(estimate >> 8, UINT32_MAX);
    return ties == VN_TIES_LATEST ? ~(uint32_t)search->pushes : (uint32_t)search->pushes;
}

VN_INLINE void relax(vn_walk_search *search, const vn_ground_node *nodes, vn_ground_id from, vn_ground_id to,
                     vn_cost cost, loop_kind kind) {
    vn_walk_state *state = &search->states[to];
    bool is_reached = state->mark >= search->mark, is_expanded = state->mark > search->mark;
    if (is_reached && (cost >= state->cost || (is_expanded && (kind.is_plain || !search->guide->options->estimate))))
        return;
    if (!kind.is_plain && (cost > search->goal.cost_limit || nodes[to].area.tags & search->goal.forbidden)) return;
    *state = (vn_walk_state){cost, from, search->mark};
    vn_cost estimate = vn_walk_estimate(&search->heuristic, nodes, to);
    vn_walk_entry entry = {cost + (estimate * search->guide->weight >> 10), tie_for(search, estimate, kind), to};
    search->pushes++;
    if (kind.method == VN_WALK_SWAP_HEAP) {
        vn_textbook_put(&search->heap, entry, is_reached && !is_expanded);
    } else if (kind.method == VN_WALK_LAZY_HEAP) {
        vn_walk_heap_push(&search->heap, entry);
    } else {
        vn_walk_entry held = search->held;
        bool is_better = !held.id || vn_comes_before(entry, held);
        if (is_better) search->held = entry;
        if (held.id) vn_walk_heap_push(&search->heap, is_better ? held : entry);
    }
}

typedef struct link_relaxing {
    vn_walk_search *search;
    vn_ground_id from;
    bool has_failed;
} link_relaxing;

static bool reserve_entries(vn_walk_search *search) {
    return vn_reserve(search->allocator, &search->heap.entries, search->heap.count + VN_GROUND_WAYS + 2,
                      sizeof(vn_walk_entry));
}

static void relax_link(void *context, vn_ground_edge edge) {
    link_relaxing *self = context;
    vn_walk_search *search = self->search;
    search->generated++;
    self->has_failed |= !reserve_entries(search);
    if (!self->has_failed)
        relax(search, search->guide->level->ground.nodes, self->from, edge.other,
              search->states[self->from].cost + edge.cost, (loop_kind){search->guide->method, false});
}

static bool relax_links(vn_walk_search *search, vn_ground_id from) {
    link_relaxing self = {search, from, false};
    vn_visit_ground_links(
        &(vn_edge_visit){search->guide->level, false, false, search->goal.forbidden, relax_link, &self}, from);
    return !self.has_failed;
}

VN_INLINE void relax_moves(vn_walk_search *search, const vn_ground *ground, vn_ground_id id, loop_kind kind) {
    const vn_ground_node *nodes = ground->nodes, node = nodes[id];
    vn_cost cost = search->states[id].cost;
    int ways = search->guide->ways, generated = 0;
    for (int way = 0; way < ways; way++) {
        if (!node.next[way] || (!kind.is_plain && vn_cuts_forbidden_corner(nodes, &node, way, search->goal.forbidden)))
            continue;
        vn_cost flat = (vn_cost)VN_THIRTY_SECONDS * (way < VN_GROUND_SIDES ? VN_COST_STRAIGHT : VN_COST_EDGE);
        generated++;
        relax(search, nodes, id, node.next[way],
              cost + (kind.is_plain && node.flat_ways >> way & 1 ? flat : vn_ground_move_cost(ground, &node, way)),
              kind);
    }
    search->generated += (uint64_t)generated;
}

// Returns 0 if the open list is empty.
VN_INLINE vn_ground_id pop(vn_walk_search *search, loop_kind kind) {
    vn_walk_heap *heap = &search->heap;
    if (kind.method == VN_WALK_SWAP_HEAP) return heap->count ? vn_textbook_pop(heap).id : 0;
    for (;; search->stale_pops++) {
        vn_ground_id id = search->held.id;
        if (id && (!heap->count || !vn_comes_before(heap->entries[0], search->held))) search->held.id = 0;
        else if (heap->count) id = vn_walk_heap_pop(heap).id;
        if (!id || search->states[id].mark == search->mark) return id;
    }
}

VN_INLINE vn_walk_progress run(vn_walk_search *search, uint64_t expansions, loop_kind kind) {
    const vn_ground *ground = &search->guide->level->ground;
    size_t room = 0;
    for (; expansions; expansions--) {
        if (search->heap.count + VN_GROUND_WAYS + 2 > room) {
            if (!reserve_entries(search)) return VN_WALK_NO_MEMORY;
            room = vn_allocation_bytes(search->heap.entries) / sizeof(vn_walk_entry);
        }
        vn_ground_id id = pop(search, kind);
        if (!id) return VN_WALK_EXHAUSTED;
        search->states[id].mark++;
        if (kind.is_plain || search->expanded_count < search->node_room)
            search->expanded[search->expanded_count++] = id;
        if (id == search->goal.node) return VN_WALK_ARRIVED;
        search->expansions++;
        relax_moves(search, ground, id, kind);
        if (ground->nodes[id].flags & VN_HAS_LINK && !relax_links(search, id)) return VN_WALK_NO_MEMORY;
        if (search->heap.count > search->peak_queue) search->peak_queue = search->heap.count;
    }
    return VN_WALK_PAUSED;
}

vn_walk_progress vn_walk_search_advance(vn_walk_search *search, uint64_t expansions) {
    const vn_walk_guide *guide = search->guide;
    bool is_plain =
        !guide->level->edits.region_count && search->goal.cost_limit == INT64_MAX && !guide->options->estimate;
    if (guide->method == VN_WALK_SWAP_HEAP) return run(search, expansions, (loop_kind){VN_WALK_SWAP_HEAP, false});
    if (guide->method == VN_WALK_LAZY_HEAP) return run(search, expansions, (loop_kind){VN_WALK_LAZY_HEAP, false});
    return is_plain ? run(search, expansions, (loop_kind){VN_WALK_FASTEST, true})
                    : run(search, expansions, (loop_kind){VN_WALK_FASTEST, false});
}

void vn_walk_search_aim(vn_walk_search *search, vn_walk_goal goal) {
    search->goal = goal;
    search->heap.count = search->expanded_count = 0;
    search->held.id = 0;
    search->expansions = search->generated = search->pushes = search->stale_pops = search->peak_queue = 0;
    if (goal.is_flood) vn_walk_heuristic_clear(&search->heuristic, search->guide);
    else vn_walk_heuristic_init(&search->heuristic, search->guide, goal.voxel, goal.node, goal.forbidden);
}

void vn_walk_search_start(vn_walk_search *search, vn_ground_id start, vn_walk_goal goal) {
    const vn_walk_guide *guide = search->guide;
    if (search->mark > UINT32_MAX - 4) {
        memset(search->states, 0, search->node_room * sizeof *search->states);
        search->mark = 0;
    }
    search->mark += 2;
    vn_walk_search_aim(search, goal);
    relax(search, guide->level->ground.nodes, 0, start, 0, (loop_kind){guide->method, false});
}
