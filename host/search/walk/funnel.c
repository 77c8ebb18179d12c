#include "search/walk/funnel.h"

#include "core/memory.h"
#include "level/ground/sight.h"
#include "level/nearby.h"

typedef struct column {
    int32_t u, v;
} column;

// A step's exit has two gates, one in each rectangle. Gate 2 r + 1 leads out of rectangle r, and gate 2 r into it.
typedef uint32_t gate_id;

typedef struct gate {
    column ends[2]; // left and right
    bool is_last;   // of a leg, which ends at the goal, or where the route drops, takes a link or changes its cost
} gate;

typedef struct funnel {
    vn_ground_turns *turns;
    const vn_walk_search *search;
    const vn_ground *ground;
    const vn_ground_rectangles *all;
    const vn_rectangle_state *states; // with `parent` turned round, to lead onward
    bool has_failed;
} funnel;

static column column_of(const funnel *self, vn_ground_id id) {
    return (column){self->ground->nodes[id].u, self->ground->nodes[id].v};
}

static gate point_gate(column at) { return (gate){{at, at}, true}; }

static gate gate_across(const vn_ground_exit *exit, int32_t line) {
    bool is_high_left = exit->side == 0 || exit->side == 3;
    int32_t left = is_high_left ? exit->high : exit->low, right = is_high_left ? exit->low : exit->high;
    return exit->side < 2 ? (gate){{{line, left}, {line, right}}, false} : (gate){{{left, line}, {right, line}}, false};
}

static inline gate gate_at(const funnel *self, gate_id id) {
    const vn_rectangle_state *state = &self->states[id / 2], *next = &self->states[state->parent];
    if (id % 2 == 0) return gate_across(state->via, state->via->to_line);
    if (!state->parent) return point_gate(column_of(self, self->search->goal.node));
    const vn_ground_exit *exit = next->via;
    if (exit->kind == VN_EXIT_LINK) return point_gate(column_of(self, exit->ends[0]));
    if (exit->kind == VN_EXIT_STEP &&
        self->all->items[id / 2].area.sixteenths == self->all->items[state->parent].area.sixteenths)
        return gate_across(exit, exit->from_line);
    return point_gate(exit->side < 2 ? (column){exit->from_line, next->v} : (column){next->u, exit->from_line});
}

static gate_id gate_after(const funnel *self, gate_id id) { return id % 2 ? 2 * self->states[id / 2].parent : id + 1; }

static void add_turn(funnel *self, uint32_t rectangle, column at) {
    vn_ground_turns *turns = self->turns;
    vn_ground_id node = vn_node_of_rectangle(self->all, self->ground, rectangle, at.u, at.v);
    if (turns->count && turns->items[turns->count - 1].node == node) return;
    self->has_failed |= !vn_reserve(self->search->allocator, &turns->items, turns->count + 1, sizeof *turns->items);
    if (!self->has_failed) turns->items[turns->count++] = (vn_ground_turn){node, false};
}

// Positive if `b` is to the left of the line from `from` to `a`.
static inline int32_t leftness(column from, column a, column b) {
    return (a.u - from.u) * (b.v - from.v) - (a.v - from.v) * (b.u - from.u);
}

static inline bool is_on_gate(gate way, column at) {
    return (at.u - way.ends[0].u) * (at.u - way.ends[1].u) <= 0 && (at.v - way.ends[0].v) * (at.v - way.ends[1].v) <= 0;
}

// Finds the next turn after `*apex`, which is on or before gate `*id`, and moves both there. Returns false at the end
// of the leg.
static bool pull_to_turn(const funnel *self, column *apex, gate_id *id) {
    gate way = gate_at(self, *id);
    while (!way.is_last && is_on_gate(way, *apex)) way = gate_at(self, *id = gate_after(self, *id));
    column sides[2] = {way.ends[0], way.ends[1]};
    gate_id side_gates[2] = {*id, *id};
    while (!way.is_last) {
        way = gate_at(self, *id = gate_after(self, *id));
        for (int side = 0, inward = -1; side < 2; side++, inward = 1) {
            if (inward * leftness(*apex, sides[side], way.ends[side]) < 0) continue;
            if (inward * leftness(*apex, sides[!side], way.ends[side]) > 0) {
                *apex = sides[!side];
                *id = side_gates[!side];
                return true;
            }
            sides[side] = way.ends[side];
            side_gates[side] = *id;
        }
    }
    *apex = way.ends[0];
    return false;
}

// ---- Turns that are only the corners of rectangles ----

static bool is_at_corner_of_wall(const vn_ground_node *node) {
    for (int u_side = 0; u_side < 2; u_side++)
        for (int v_side = 2; v_side < 4; v_side++)
            if (!node->next[vn_diagonal_way(u_side, v_side)] && vn_step_from(node, u_side) &&
                vn_step_from(node, v_side))
                return true;
    return false;
}

// The ground between the two may be at any height.
static bool can_go_straight(const funnel *self, vn_ground_id from, vn_ground_id to) {
    const vn_level *level = self->search->guide->level;
    if (level->edits.region_count) {
        vn_ibox box = vn_ibox_between(vn_ground_voxel(self->ground, from), vn_ground_voxel(self->ground, to));
        *vn_voxel_axis(&box.low, self->ground->job.axes[2]) = 0;
        *vn_voxel_axis(&box.high, self->ground->job.axes[2]) = VN_MAX_AXIS;
        if (vn_has_regions_in(level, box)) return false;
    }
    return vn_ground_has_line_in_plan(self->ground, from, to);
}

static void drop_needless_turns(const funnel *self, size_t first) {
    vn_ground_turn *items = self->turns->items;
    size_t kept = first + 1, last = self->turns->count - 1;
    for (size_t at = first + 1; at <= last; at++) {
        size_t next = at;
        while (next < last && !is_at_corner_of_wall(&self->ground->nodes[items[next].node])) next++;
        while (next > at && !can_go_straight(self, items[kept - 1].node, items[next].node)) next = at + (next - at) / 2;
        items[kept++] = items[at = next];
    }
    self->turns->count = kept;
}

// Returns the rectangle in which the leg ends.
static uint32_t add_leg(funnel *self, uint32_t rectangle) {
    column apex = {self->states[rectangle].u, self->states[rectangle].v};
    add_turn(self, rectangle, apex);
    size_t first = self->turns->count - 1;
    gate_id id = 2 * rectangle + 1;
    for (bool goes_on = true; goes_on;) {
        goes_on = pull_to_turn(self, &apex, &id);
        add_turn(self, id / 2, apex);
    }
    if (!self->has_failed) drop_needless_turns(self, first);
    return id / 2;
}

bool vn_find_turns(vn_ground_turns *turns, const vn_walk_route *route, const vn_walk_search *search) {
    funnel self = {turns, search, &search->guide->level->ground, &search->guide->rectangles, route->states, false};
    uint32_t first = 0;
    for (uint32_t at = route->last, parent; at; first = at, at = parent) {
        parent = route->states[at].parent;
        route->states[at].parent = first;
    }
    turns->count = 0;
    while (first && !self.has_failed) {
        first = route->states[add_leg(&self, first)].parent;
        if (first && !self.has_failed)
            turns->items[turns->count - 1].jumps = route->states[first].via->kind != VN_EXIT_STEP;
    }
    return !self.has_failed;
}
