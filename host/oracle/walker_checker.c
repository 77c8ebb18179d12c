#include "oracle/walker_checker.h"

#include "core/error.h"
#include "level/level.h"

#include <math.h>
#include <stdlib.h>

// Explains why two passable voxels are joined by no move.
static const char *why_no_move(const vn_walker_rule *rule, vn_voxel from, vn_voxel to) {
    int64_t ahead = llabs(vn_offset_along(rule->sides[0], from, to));
    int64_t aside = llabs(vn_offset_along(rule->sides[1], from, to)), rise = vn_offset_along(rule->up, from, to);
    if (vn_same_voxel(from, to)) return "stays where it is";
    if (vn_max(ahead, aside) != 1) return "does not lead to a neighbouring column";
    if (rise > rule->step) return "climbs more than a step";
    if (ahead && aside && !rule->has_diagonals) return "is a diagonal that the move rule does not allow";
    if (ahead && aside) return -rise > rule->step ? "drops diagonally" : "cuts a corner";
    if (-rise <= rule->step) return "has no headroom";
    return -rise > rule->drop ? "drops too far" : "drops where that is blocked or not allowed";
}

static bool joins(const vn_placed_link *link, vn_voxel from, vn_voxel to) {
    int entry = vn_same_voxel(link->ends[1], from);
    return vn_same_voxel(link->ends[entry], from) && vn_same_voxel(link->ends[!entry], to);
}

static const char *fault_of_link(const vn_placed_link *link, vn_voxel from) {
    if (link->given.is_closed) return "takes a closed link";
    return link->given.is_one_way && !vn_same_voxel(link->ends[0], from) ? "takes a one-way link backward" : NULL;
}

vn_checked_walk vn_check_walker_move(const vn_walker_rule *rule, vn_voxel from, vn_voxel to) {
    const vn_level *level = rule->level;
    if (!vn_inside(level->passable.size, to)) return (vn_checked_walk){.fault = "leaves the level"};
    if (!vn_bits_get(&level->passable, to)) return (vn_checked_walk){.fault = "enters an impassable voxel"};
    vn_checked_walk best = {.fault = why_no_move(rule, from, to)};
    vn_walker_move moves[8];
    for (int i = vn_walker_moves(rule, from, moves); i--;)
        if (vn_same_voxel(moves[i].to, to))
            best = (vn_checked_walk){NULL, vn_walker_move_cost(rule, from, to), moves[i].is_drop ? VN_DROP : 0};
    for (size_t i = 0; i < level->edits.link_count; i++) {
        const vn_placed_link *link = &level->edits.links[i];
        if (!joins(link, from, to)) continue;
        vn_checked_walk through = {fault_of_link(link, from), (double)link->thirty_seconds / VN_THIRTY_SECONDS,
                                   link->id};
        if (best.fault || (!through.fault && through.cost < best.cost)) best = through;
    }
    return best;
}

// Follows the columns under the line. It leaves its nth column along an axis at the share (2n + 1) / (2 * columns).
static const char *fault_of_line(const vn_walker_rule *rule, vn_voxel from, vn_voxel to) {
    int64_t columns[2], left[2] = {0, 0};
    int sides[2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t offset = vn_offset_along(rule->sides[axis], from, to);
        columns[axis] = llabs(offset);
        sides[axis] = offset < 0 ? axis + 2 : axis;
    }
    // The line may be a step from the ground anywhere under the walker, and that a step from the ground at its centre.
    double climb = (double)vn_offset_along(rule->up, from, to);
    double slack = 2 * (double)vn_max(rule->step, 1) + fabs(climb) / (double)vn_max(vn_max(columns[0], columns[1]), 1);
    vn_voxel at = from;
    while (left[0] < columns[0] || left[1] < columns[1]) {
        int64_t order = (2 * left[0] + 1) * columns[1] - (2 * left[1] + 1) * columns[0];
        int axis = order > 0, diagonal = (sides[0] + 1) % 4 == sides[1] ? sides[0] : sides[1];
        vn_voxel next;
        if (!(order ? vn_oracle_step(rule, at, sides[axis], &next) : vn_oracle_diagonal(rule, at, diagonal, &next)))
            return "crosses a gap, a wall or more than a step";
        at = next;
        double share = (double)(2 * left[axis] + 1) / (double)(2 * columns[axis]);
        if (fabs((double)vn_offset_along(rule->up, from, at) - climb * share) > slack) return "strays from the ground";
        left[0] += order <= 0;
        left[1] += order >= 0;
    }
    return vn_same_voxel(at, to) ? NULL : "ends on another floor";
}

static const char *fault_of_leg(const vn_walker_rule *rule, vn_voxel from, vn_voxel to, vn_id id) {
    if (!vn_bits_has(&rule->level->passable, to)) return "is not in a passable voxel";
    if (!id) return fault_of_line(rule, from, to);
    if (id != VN_DROP) {
        const vn_placed_link *link = vn_link_with_id(&rule->level->edits, id);
        return link && joins(link, from, to) ? fault_of_link(link, from) : "is not where its link leads";
    }
    vn_voxel landing;
    for (int side = 0; side < 4; side++)
        if (vn_oracle_drop(rule, from, side, &landing) && vn_same_voxel(landing, to)) return NULL;
    return "is not where a drop lands";
}

bool vn_check_walker_waypoints(const vn_level *level, const vn_waypoint *waypoints, size_t count, vn_error *fault) {
    vn_walker_rule rule = vn_walker_rule_of(level, VN_DEFAULT_RULE);
    for (size_t i = 0; i < count; i++) {
        const vn_waypoint *before = &waypoints[i ? i - 1 : 0];
        const char *why = fault_of_leg(&rule, vn_level_voxel_at(level, before->position),
                                       vn_level_voxel_at(level, waypoints[i].position), i ? before->link : 0);
        if (why) return VN_FAIL(fault, false, "waypoint %zu, or the way to it, %s", i, why);
    }
    return true;
}
