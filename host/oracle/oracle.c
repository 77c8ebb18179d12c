// The oracle interleaves two independent A* searches, one from each end, and the first to finish gives the answer.
// Moves are reversible and the backward search follows links in reverse, so both give the same cost. If one end is
// sealed in a small pocket, its search ends quickly and the other does not flood the level.
#include "oracle/oracle.h"

#include "core/error.h"
#include "core/memory.h"
#include "level/level.h"
#include "oracle/moves.h"
#include "oracle/nodes.h"
#include "oracle/open_list.h"
#include "oracle/walker_search.h"

#include <string.h>

typedef struct oracle_search {
    vn_voxel source, target;
    vn_oracle_costs costs;
    vn_oracle_nodes nodes;
    vn_oracle_open_list open_list;
} oracle_search;

struct vn_oracle {
    vn_allocator allocator;
    const vn_bits *passable;
    vn_rule rule;
    vn_limits limits;
    vn_oracle_move moves[26];
    oracle_search forward, backward;
    vn_walker_search *walker; // if not NULL, it searches in place of those two
    vn_voxel *path;
    size_t path_count;
    uint64_t counters[VN_COUNTERS];
};

static vn_status no_memory(vn_error *error) { return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the oracle"); }

static bool create_search(vn_oracle *oracle, oracle_search *frontier) {
    frontier->open_list.allocator = &oracle->allocator;
    return vn_oracle_nodes_create(&frontier->nodes, oracle->passable->size, &oracle->allocator);
}

vn_status vn_oracle_create(const vn_bits *passable, vn_rule rule, const vn_allocator *allocator, vn_oracle **oracle,
                           vn_error *error) {
    *oracle = NULL;
    if (rule.neighbours != 6 && rule.neighbours != 18 && rule.neighbours != 26)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the number of neighbours must be 6, 18 or 26, not %d", rule.neighbours);
    vn_oracle *made = vn_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) return no_memory(error);
    if (allocator) made->allocator = *allocator;
    made->passable = passable;
    made->rule = rule;
    vn_oracle_moves(rule, made->moves);
    if (!create_search(made, &made->forward) || !create_search(made, &made->backward)) {
        vn_oracle_destroy(made);
        return no_memory(error);
    }
    *oracle = made;
    return VN_OK;
}

static vn_status create_for_walker(const vn_level *level, vn_rule rule, const vn_allocator *allocator,
                                   vn_oracle **oracle, vn_error *error) {
    *oracle = NULL;
    if (rule.corners != VN_CORNERS_STRICT || (rule.neighbours != 4 && rule.neighbours != 8 && rule.neighbours != 26))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a walker has 4 or 8 neighbours, and cannot cut corners");
    vn_oracle *made = vn_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) return no_memory(error);
    if (allocator) made->allocator = *allocator;
    made->passable = &level->passable;
    made->walker = vn_walker_search_create(level, rule, &made->allocator);
    if (made->walker) *oracle = made;
    else vn_oracle_destroy(made);
    return *oracle ? VN_OK : no_memory(error);
}

vn_status vn_oracle_create_in(const vn_level *level, vn_rule rule, const vn_allocator *allocator, vn_oracle **oracle,
                              vn_error *error) {
    if (vn_is_walker(level)) return create_for_walker(level, rule, allocator, oracle, error);
    VN_TRY(vn_oracle_create(&level->passable, rule, allocator, oracle, error));
    if (!vn_level_has_regions_or_links(level) ||
        (vn_oracle_costs_create(&(*oracle)->forward.costs, level, rule, false, allocator) &&
         vn_oracle_costs_create(&(*oracle)->backward.costs, level, rule, true, allocator)))
        return VN_OK;
    vn_oracle_destroy(*oracle);
    *oracle = NULL;
    return no_memory(error);
}

static void free_search(oracle_search *frontier) {
    vn_free(frontier->costs.links);
    vn_oracle_nodes_free(&frontier->nodes);
    vn_free(frontier->open_list.items);
}

void vn_oracle_destroy(vn_oracle *oracle) {
    if (!oracle) return;
    free_search(&oracle->forward);
    free_search(&oracle->backward);
    vn_walker_search_destroy(oracle->walker);
    vn_free(oracle->path);
    vn_free(oracle);
}

void vn_oracle_set_limits(vn_oracle *oracle, vn_limits limits) { oracle->limits = limits; }

// Forces inlining where callers pass `has_costs` as a constant, so that levels with no area costs or links pay nothing
// for them.
#define SPECIALISED static inline __attribute__((always_inline))

// Records this path to `at` if it is the shortest so far. Returns false if memory runs out.
SPECIALISED bool relax(vn_oracle *oracle, oracle_search *frontier, vn_voxel at, vn_oracle_node reached,
                       bool has_costs) {
    vn_oracle_node *node = vn_oracle_node_at(&frontier->nodes, at);
    if (!node) return false;
    if (node->state == VN_ORACLE_CLOSED) return true;
    if (node->state == VN_ORACLE_OPEN && vn_length_compare(reached.length, node->length) >= 0) return true;
    *node = reached;
    oracle->counters[VN_COUNTER_PUSHES]++;
    vn_length rest = has_costs ? vn_oracle_costs_estimate(&frontier->costs, at)
                               : vn_oracle_estimate(oracle->rule, at, frontier->target);
    return vn_oracle_push(&frontier->open_list,
                          (vn_oracle_entry){vn_length_sum(reached.length, rest), (float)vn_length_value(rest),
                                            (uint16_t)at.x, (uint16_t)at.y, (uint16_t)at.z});
}

static bool start_search(vn_oracle *oracle, oracle_search *frontier, vn_voxel source, vn_voxel target) {
    frontier->source = source;
    frontier->target = target;
    if (frontier->costs.level) vn_oracle_costs_set_target(&frontier->costs, target);
    frontier->open_list.count = 0;
    vn_oracle_nodes_clear(&frontier->nodes);
    return relax(oracle, frontier, source, (vn_oracle_node){.state = VN_ORACLE_OPEN}, frontier->costs.level != NULL);
}

static bool take_links(vn_oracle *oracle, oracle_search *frontier, vn_voxel at, vn_length length) {
    for (size_t i = 0; i < frontier->costs.link_count; i++) {
        const vn_oracle_link *link = &frontier->costs.links[i];
        if (!vn_same_voxel(link->from, at)) continue;
        oracle->counters[VN_COUNTER_GENERATED]++;
        if (!relax(oracle, frontier, link->to,
                   (vn_oracle_node){vn_length_sum(length, link->cost), .state = VN_ORACLE_OPEN}, true))
            return false;
    }
    return true;
}

SPECIALISED bool take_moves(vn_oracle *oracle, oracle_search *frontier, vn_voxel at, vn_length length, bool has_costs) {
    uint32_t passable_mask = vn_oracle_passable_mask(oracle->passable, at);
    int32_t here = has_costs ? vn_area_at(frontier->costs.level, at).sixteenths : 0;
    for (const vn_oracle_move *move = oracle->moves; move < oracle->moves + oracle->rule.neighbours; move++) {
        if (move->needs & ~passable_mask) continue;
        oracle->counters[VN_COUNTER_GENERATED]++;
        vn_voxel next = {at.x + move->dx, at.y + move->dy, at.z + move->dz};
        int32_t rate = has_costs ? here + vn_area_at(frontier->costs.level, next).sixteenths : 1;
        vn_oracle_node reached = {vn_length_sum(length, vn_length_times(move->length, rate)), move->dx, move->dy,
                                  move->dz, VN_ORACLE_OPEN};
        if (!relax(oracle, frontier, next, reached, has_costs)) return false;
    }
    return true;
}

static vn_status expand(vn_oracle *oracle, oracle_search *frontier, vn_voxel at, vn_length length, vn_error *error) {
    bool has_costs = frontier->costs.level != NULL;
    if (vn_length_parts(length) >= VN_MOST_MOVES)
        return VN_FAIL(error, VN_OVER_LIMIT, "the oracle cannot follow a path that costs more than %d ordinary moves",
                       VN_MOST_MOVES / (has_costs ? VN_THIRTY_SECONDS : 1));
    oracle->counters[VN_COUNTER_EXPANDED]++;
    bool had_memory = has_costs
                          ? take_moves(oracle, frontier, at, length, true) && take_links(oracle, frontier, at, length)
                          : take_moves(oracle, frontier, at, length, false);
    return had_memory ? VN_OK : no_memory(error);
}

// Moves `*at` to its parent on the path. Returns false if memory runs out.
static bool step_back(oracle_search *frontier, vn_voxel *at) {
    const vn_oracle_node *node = vn_oracle_node_at(&frontier->nodes, *at);
    if (!node) return false;
    vn_oracle_node reached = *node;
    *at = (vn_voxel){at->x - reached.dx, at->y - reached.dy, at->z - reached.dz};
    for (size_t i = 0; !(reached.dx | reached.dy | reached.dz) && i < frontier->costs.link_count; i++) {
        const vn_oracle_link *link = &frontier->costs.links[i];
        if (!vn_same_voxel(link->to, *at)) continue;
        if (!(node = vn_oracle_node_at(&frontier->nodes, link->from))) return false;
        if (node->state != VN_ORACLE_CLOSED ||
            vn_length_compare(vn_length_sum(node->length, link->cost), reached.length))
            continue;
        *at = link->from;
        break;
    }
    return true;
}

static bool trace_path(vn_oracle *oracle, oracle_search *frontier) {
    size_t count = 0;
    for (vn_voxel at = frontier->target;;) {
        if (!vn_reserve(&oracle->allocator, &oracle->path, count + 1, sizeof *oracle->path)) return false;
        oracle->path[count++] = at;
        if (vn_same_voxel(at, frontier->source)) break;
        if (!step_back(frontier, &at)) return false;
    }
    for (size_t i = 0; frontier == &oracle->forward && i < count / 2; i++) {
        vn_voxel swapped = oracle->path[i];
        oracle->path[i] = oracle->path[count - 1 - i];
        oracle->path[count - 1 - i] = swapped;
    }
    oracle->path_count = count;
    return true;
}

static void note_peaks(vn_oracle *oracle) {
    uint64_t *counters = oracle->counters, queued = oracle->forward.open_list.count + oracle->backward.open_list.count;
    if (queued > counters[VN_COUNTER_PEAK_QUEUE]) counters[VN_COUNTER_PEAK_QUEUE] = queued;
    const vn_oracle_nodes *forward = &oracle->forward.nodes, *backward = &oracle->backward.nodes;
    uint64_t nodes = (forward->brick_count + backward->brick_count) * forward->brick_nodes;
    counters[VN_COUNTER_PEAK_BYTES] =
        nodes * sizeof(vn_oracle_node) + counters[VN_COUNTER_PEAK_QUEUE] * sizeof(vn_oracle_entry);
}

static vn_status race(vn_oracle *oracle, vn_answer *answer, vn_error *error) {
    int64_t began = vn_nanoseconds();
    for (uint64_t iteration = 1;; iteration++) {
        note_peaks(oracle);
        if (iteration % VN_LIMIT_INTERVAL == 0 &&
            vn_is_over_limits(oracle->limits, began, oracle->counters[VN_COUNTER_PEAK_BYTES])) {
            answer->outcome = VN_GAVE_UP;
            return VN_OK;
        }
        oracle_search *frontier =
            oracle->backward.open_list.count < oracle->forward.open_list.count ? &oracle->backward : &oracle->forward;
        if (!frontier->open_list.count) return VN_OK;
        vn_oracle_entry best = vn_oracle_pop(&frontier->open_list);
        vn_voxel at = {best.x, best.y, best.z};
        vn_oracle_node *node = vn_oracle_node_at(&frontier->nodes, at);
        if (!node) return no_memory(error);
        if (node->state == VN_ORACLE_CLOSED) {
            oracle->counters[VN_COUNTER_STALE_POPS]++;
            continue;
        }
        node->state = VN_ORACLE_CLOSED;
        if (vn_same_voxel(at, frontier->target)) {
            *answer = (vn_answer){VN_FOUND, node->length};
            return trace_path(oracle, frontier) ? VN_OK : no_memory(error);
        }
        VN_TRY(expand(oracle, frontier, at, node->length, error));
    }
}

static vn_outcome outcome_without_path(const vn_bits *passable, vn_voxel start, vn_voxel goal) {
    if (!vn_inside(passable->size, start) || !vn_inside(passable->size, goal)) return VN_OUT_OF_BOUNDS;
    if (!vn_bits_get(passable, start)) return VN_START_BLOCKED;
    return vn_bits_get(passable, goal) ? VN_UNREACHABLE : VN_GOAL_BLOCKED;
}

static vn_status walk(vn_oracle *oracle, vn_voxel start, vn_voxel goal, vn_answer *answer, vn_error *error) {
    vn_walk_found found;
    if (!vn_walker_search_find(oracle->walker, start, goal, oracle->limits, oracle->counters, &found) ||
        !vn_reserve(&oracle->allocator, &oracle->path, found.path_count + 1, sizeof *oracle->path))
        return no_memory(error);
    for (; oracle->path_count < found.path_count; oracle->path_count++)
        oracle->path[oracle->path_count] = found.path[oracle->path_count];
    *answer = (vn_answer){found.outcome, vn_walked_length(found.cost)};
    return VN_OK;
}

vn_status vn_oracle_find(vn_oracle *oracle, vn_voxel start, vn_voxel goal, vn_answer *answer, vn_error *error) {
    oracle->path_count = 0;
    memset(oracle->counters, 0, sizeof oracle->counters);
    *answer = (vn_answer){.outcome = outcome_without_path(oracle->passable, start, goal)};
    if (answer->outcome != VN_UNREACHABLE) return VN_OK;
    if (oracle->walker) return walk(oracle, start, goal, answer, error);
    if (!start_search(oracle, &oracle->forward, start, goal) || !start_search(oracle, &oracle->backward, goal, start))
        return no_memory(error);
    return race(oracle, answer, error);
}

const vn_voxel *vn_oracle_path(const vn_oracle *oracle, size_t *count) {
    *count = oracle->path_count;
    return oracle->path_count ? oracle->path : NULL;
}

uint64_t vn_oracle_counter(const vn_oracle *oracle, vn_counter counter) { return oracle->counters[counter]; }
