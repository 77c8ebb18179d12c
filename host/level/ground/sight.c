#include "level/ground/sight.h"

// A line in the plan, from one crossing of a grid line to the next. Time runs from 0 to `end`.
typedef struct plan_line {
    int sides[2];
    int64_t next[2], between[2], end;
} plan_line;

// The grid lines pass through the columns' centres if `through_centres` is set, and otherwise between columns.
static inline plan_line plan_line_of(const vn_ground_node *from, const vn_ground_node *to, bool through_centres) {
    int64_t u = abs(to->u - from->u), v = abs(to->v - from->v), end = 2 * vn_max(u, 1) * vn_max(v, 1);
    plan_line line = {{to->u < from->u, 2 + (to->v < from->v)},
                      .between = {u ? 2 * vn_max(v, 1) : 4 * end, v ? 2 * vn_max(u, 1) : 4 * end},
                      end};
    for (int axis = 0; axis < 2; axis++) line.next[axis] = line.between[axis] / (through_centres ? 1 : 2);
    return line;
}

// `at` is the corner of the square's four columns that is behind it.
static inline __attribute__((always_inline)) bool has_line(const vn_ground *ground, vn_ground_id from, vn_ground_id to,
                                                           uint32_t forbidden, bool is_in_plan) {
    const vn_ground_node *nodes = ground->nodes, *at = &nodes[from], *goal = &nodes[to];
    if (!from || !to || at->area.tags & forbidden) return false;
    if (at->u == goal->u && at->v == goal->v) return from == to;
    plan_line line = plan_line_of(at, goal, true);
    bool moves_u = at->u != goal->u, moves_v = at->v != goal->v;
    int ahead = moves_u && moves_v ? vn_diagonal_way(line.sides[0], line.sides[1]) : line.sides[moves_v];
    int64_t first_w = at->w, climb = goal->w - at->w, tolerance = vn_ground_tolerance(ground) * line.end;
    for (;;) {
        if (!vn_step_from(at, ahead)) return false;
        if (forbidden &&
            (nodes[at->next[ahead]].area.tags |
             (moves_u && moves_v ? nodes[at->next[line.sides[0]]].area.tags | nodes[at->next[line.sides[1]]].area.tags
                                 : 0)) &
                forbidden)
            return false;
        int64_t time = vn_min(line.next[0], line.next[1]);
        bool crosses_u = line.next[0] == time, crosses_v = line.next[1] == time;
        at = &nodes[at->next[crosses_u && crosses_v ? ahead : line.sides[crosses_v]]];
        if (time >= line.end) return at == goal;
        if (!is_in_plan && llabs((at->w - first_w) * line.end - climb * time) > tolerance) return false;
        line.next[0] += crosses_u ? line.between[0] : 0;
        line.next[1] += crosses_v ? line.between[1] : 0;
    }
}

bool vn_ground_has_line(const vn_ground *ground, vn_ground_id from, vn_ground_id to, uint32_t forbidden) {
    return has_line(ground, from, to, forbidden, false);
}

bool vn_ground_has_line_in_plan(const vn_ground *ground, vn_ground_id from, vn_ground_id to) {
    return has_line(ground, from, to, 0, true);
}

double vn_ground_line_cost(const vn_ground *ground, vn_ground_id from, vn_ground_id to) {
    const vn_ground_node *nodes = ground->nodes, *at = &nodes[from];
    plan_line line = plan_line_of(at, &nodes[to], false);
    int64_t weighted = 0;
    for (int64_t before = 0, time; before < line.end; before = time) {
        time = vn_min(vn_min(line.next[0], line.next[1]), line.end);
        weighted += (time - before) * at->area.sixteenths;
        for (int axis = 0; axis < 2; axis++) {
            if (line.next[axis] != time) continue;
            at = &nodes[vn_step_from(at, line.sides[axis])];
            line.next[axis] += line.between[axis];
        }
    }
    return vn_ground_distance(ground, &nodes[from], &nodes[to]) *
           ((double)weighted / (double)(line.end * VN_SIXTEENTHS));
}
