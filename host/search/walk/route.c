#include "search/walk/route.h"

#include "core/memory.h"
#include "level/ground/edges.h"
#include "level/nearby.h"

#include <string.h>

enum { SPARE_RECTANGLES = 4096 };

#define WEIGHT 1.1F
#define DEAREST 4.0F      // multiplier
#define SHORT_ROUTE 64.0F // a cost, in voxel widths
// Landmarks measure paths of moves, which are up to 8% longer than straight lines.
#define STRAIGHTENED 0.96F
#define DETOUR 1.05F // a landmark's bound that is this many times the straight line shows a way round something

#define VOXELS_PER_COST (1.0F / (VN_COST_STRAIGHT * VN_THIRTY_SECONDS))

bool vn_walk_route_cover(vn_walk_route *route, const vn_walk_search *search) {
    size_t count = search->guide->rectangles.count;
    if (count <= route->room) return true;
    count += count / 4 + (search->is_fixed ? SPARE_RECTANGLES : 0);
    if ((search->is_fixed && route->room) ||
        !vn_reserve_exactly(search->allocator, &route->states, count, sizeof *route->states))
        return false;
    memset(route->states + route->room, 0, (count - route->room) * sizeof *route->states);
    route->room = count;
    return true;
}

void vn_walk_route_free(vn_walk_route *route) { vn_free(route->states); }

// ---- The heuristic ----

// In the plan, with the height in voxel widths.
typedef struct spot {
    float u, v, height;
} spot;

static inline float lesser(float a, float b) { return a < b ? a : b; }
static inline float greater(float a, float b) { return a > b ? a : b; }

static inline float distance(spot a, spot b) {
    return sqrtf((a.u - b.u) * (a.u - b.u) + (a.v - b.v) * (a.v - b.v) + (a.height - b.height) * (a.height - b.height));
}

static spot spot_of(const vn_ground *ground, vn_ground_id id) {
    const vn_ground_node *node = &ground->nodes[id];
    return (spot){node->u, node->v, (float)node->w * (float)ground->rise};
}

VN_INLINE float landmark_bound(const vn_walk_search *search, vn_ground_id id) {
    if (!search->heuristic.has_landmarks) return 0;
    const vn_potential_table *table = &search->guide->table;
    return (float)vn_potential_bound(&table->rows[id], &search->heuristic.goal_potentials, table->is_two_way) *
           (STRAIGHTENED * VOXELS_PER_COST);
}

// ---- Relaxing ----

typedef struct expansion {
    vn_walk_route *route;
    vn_walk_search *search;
    uint32_t rectangle;
    spot at, goal;
    float cost, multiplier;
    const vn_ground_exit *exit;
    bool has_failed;
} expansion;

static float multiplier_of(const vn_ground_rectangle *rectangle) {
    return (float)rectangle->area.sixteenths * (1.0F / VN_SIXTEENTHS);
}

VN_INLINE void offer(const expansion *self, uint32_t to, spot entry, float cost, float bound) {
    vn_walk_route *route = self->route;
    vn_rectangle_state *state = &route->states[to];
    float straight = distance(entry, self->goal);
    float key =
        cost + (to == route->last ? straight * multiplier_of(&self->search->guide->rectangles.items[to])
                                  : route->weight * greater(lesser(route->cheapest * straight, route->ceiling), bound));
    if (state->mark == route->mark && key >= state->key) return;
    *state = (vn_rectangle_state){self->exit,      cost,       key, entry.height, (int16_t)entry.u, (int16_t)entry.v,
                                  self->rectangle, route->mark};
    int32_t order; // the bits of a positive float rise with it
    memcpy(&order, &key, sizeof order);
    self->search->pushes++;
    vn_walk_heap_push(&self->search->heap, (vn_walk_entry){order, 0, to});
}

// Where to cross an exit's line. The landmarks' bound is `bound` at its low end, and rises by `slope` for each column.
VN_INLINE float best_crossing(const expansion *self, const vn_ground_exit *exit, float bound, float slope) {
    bool is_along_v = exit->side < 2;
    float line = exit->to_line, low = exit->low, high = exit->high;
    float from = is_along_v ? self->at.v : self->at.u, gap = fabsf(line - (is_along_v ? self->at.u : self->at.v));
    float aim = is_along_v ? self->goal.v : self->goal.u,
          beyond = fabsf(line - (is_along_v ? self->goal.u : self->goal.v));
    // Toward the goal, bent as light is where the cost changes. Only the goal's own rectangle is known to lead there.
    float onward = exit->to == self->route->last ? multiplier_of(&self->search->guide->rectangles.items[exit->to])
                                                 : self->route->cheapest;
    float share = gap * onward / (gap * onward + beyond * self->multiplier + 1e-6F);
    float along = greater(lesser(from + (aim - from) * share, high), low);
    float known = (bound + slope * (along - low)) / DETOUR;
    if (exit->to == self->route->last || known * known <= beyond * beyond + (aim - along) * (aim - along)) return along;
    float sine = greater(lesser(slope / (STRAIGHTENED * self->multiplier), 0.995F), -0.995F);
    return greater(lesser(from - gap * sine / sqrtf(1 - sine * sine), high), low);
}

VN_INLINE void cross(const expansion *self, const vn_ground_exit *exit) {
    const vn_walk_guide *guide = self->search->guide;
    bool is_along_v = exit->side < 2;
    float line = exit->to_line, along = exit->low, span = (float)(exit->high - exit->low);
    float bound = landmark_bound(self->search, exit->ends[0]), height = exit->heights[0];
    if (span > 0) {
        float slope = (landmark_bound(self->search, exit->ends[1]) - bound) / span;
        along = (float)(int)(best_crossing(self, exit, bound, slope) + 0.5F);
        bound += slope * (along - (float)exit->low);
        height += (float)(exit->heights[1] - exit->heights[0]) * (along - (float)exit->low) / span;
    }
    float rise = (float)guide->level->ground.rise;
    spot entry = {is_along_v ? line : along, is_along_v ? along : line, height * rise}, ledge = entry;
    float cost = self->cost;
    if (exit->kind == VN_EXIT_DROP) {
        *(is_along_v ? &ledge.u : &ledge.v) = exit->from_line;
        ledge.height += (float)exit->fall * rise;
        cost += distance(ledge, entry) * (self->multiplier + multiplier_of(&guide->rectangles.items[exit->to])) / 2;
    }
    offer(self, exit->to, entry, cost + self->multiplier * distance(self->at, ledge), bound);
}

static bool reserve_entries(const vn_walk_search *search, vn_walk_heap *heap, size_t more) {
    size_t count = heap->count + more + 1;
    return count * sizeof(vn_walk_entry) <= vn_allocation_bytes(heap->entries) ||
           vn_reserve(search->allocator, &heap->entries, count, sizeof(vn_walk_entry));
}

static void take_link(void *context, vn_ground_edge edge) {
    expansion *self = context;
    const vn_walk_guide *guide = self->search->guide;
    const vn_ground *ground = &guide->level->ground;
    uint32_t to = guide->rectangles.of_node[edge.other];
    self->has_failed |=
        !reserve_entries(self->search, &self->search->heap, guide->rectangles.items[self->rectangle].exit_count + 1);
    if (self->has_failed || vn_walk_route_has_expanded(self->route, to)) return;
    float walk = self->multiplier * distance(self->at, spot_of(ground, self->exit->ends[0]));
    offer(self, to, spot_of(ground, edge.other), self->cost + walk + (float)edge.cost * VOXELS_PER_COST,
          landmark_bound(self->search, edge.other));
}

static bool expand(expansion *self) {
    vn_walk_search *search = self->search;
    const vn_ground_rectangle *items = search->guide->rectangles.items, *rectangle = &items[self->rectangle];
    const vn_rectangle_state *states = self->route->states, *state = &states[self->rectangle];
    if (!reserve_entries(search, &search->heap, rectangle->exit_count)) return false;
    self->at = (spot){state->u, state->v, state->height};
    self->cost = state->cost;
    self->multiplier = multiplier_of(rectangle);
    search->generated += rectangle->exit_count;
    uint32_t forbidden = search->goal.forbidden;
    for (uint32_t at = 0; search->heuristic.has_landmarks && at < rectangle->exit_count; at++)
        for (int end = 0; end < 2; end++)
            __builtin_prefetch(&search->guide->table.rows[rectangle->exits[at].ends[end]]);
    for (uint32_t at = 0; at < rectangle->exit_count; at++) {
        const vn_ground_exit *exit = self->exit = &rectangle->exits[at];
        if (exit->kind == VN_EXIT_LINK)
            vn_visit_ground_links(&(vn_edge_visit){search->guide->level, false, false, forbidden, take_link, self},
                                  exit->ends[0]);
        else if (states[exit->to].mark <= self->route->mark && !(forbidden && items[exit->to].area.tags & forbidden))
            cross(self, exit);
    }
    return !self->has_failed;
}

vn_walk_progress vn_walk_route_advance(vn_walk_route *route, vn_walk_search *search, uint64_t expansions) {
    expansion self = {route, search, .goal = spot_of(&search->guide->level->ground, search->goal.node)};
    while (expansions) {
        if (!search->heap.count) return VN_WALK_EXHAUSTED;
        self.rectangle = vn_walk_heap_pop(&search->heap).id;
        if (self.rectangle == route->last) return VN_WALK_ARRIVED;
        if (route->states[self.rectangle].mark != route->mark) {
            search->stale_pops++;
            continue;
        }
        route->states[self.rectangle].mark++;
        search->expansions++;
        expansions--;
        if (!expand(&self)) return VN_WALK_NO_MEMORY;
        if (search->heap.count > search->peak_queue) search->peak_queue = search->heap.count;
    }
    return VN_WALK_PAUSED;
}

// A route enters each rectangle once, so it cannot leave one by a link or a cheap region and come back. It loses up to
// about a rectangle's width by that, which matters only to a short one.
static bool may_miss_shortcut(const vn_walk_route *route, const vn_walk_search *search) {
    const vn_level *level = search->guide->level;
    float cost = route->states[route->last].key;
    if (cost > SHORT_ROUTE) return false;
    vn_voxel goal = vn_ground_voxel(&level->ground, search->goal.node);
    vn_ibox box = vn_ibox_grown((vn_ibox){goal, goal}, (int64_t)cost);
    int up = level->ground.job.axes[2];
    *vn_voxel_axis(&box.low, up) = *vn_voxel_axis(&goal, up) - (int64_t)(cost / level->ground.rise);
    *vn_voxel_axis(&box.high, up) = *vn_voxel_axis(&goal, up) + (int64_t)(cost / level->ground.rise);
    return vn_has_shortcuts_in(level, box);
}

bool vn_walk_route_is_doubtful(const vn_walk_route *route, const vn_walk_search *search) {
    for (uint32_t at = route->last; at && search->guide->level->edits.region_count; at = route->states[at].parent)
        if (multiplier_of(&search->guide->rectangles.items[at]) > DEAREST) return true;
    return may_miss_shortcut(route, search);
}

void vn_walk_route_start(vn_walk_route *route, vn_walk_search *search, vn_ground_id start, vn_walk_goal goal) {
    const vn_walk_guide *guide = search->guide;
    if (route->mark > UINT32_MAX - 4) {
        memset(route->states, 0, route->room * sizeof *route->states);
        route->mark = 0;
    }
    route->mark += 2;
    vn_walk_search_aim(search, goal);
    route->last = guide->rectangles.of_node[goal.node];
    route->cheapest = (float)search->heuristic.longer * VOXELS_PER_COST;
    route->ceiling = (float)search->heuristic.ceiling * VOXELS_PER_COST;
    route->weight = WEIGHT * (float)guide->options->weight;
    const vn_ground *ground = &guide->level->ground;
    offer(&(expansion){route, search, .goal = spot_of(ground, goal.node)}, guide->rectangles.of_node[start],
          spot_of(ground, start), 0, 0);
}
