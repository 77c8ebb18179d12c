#include "oracle/checker.h"

#include "core/error.h"
#include "level/level.h"
#include "oracle/walker_checker.h"

#include <stdlib.h>

static bool is_box_passable(const vn_bits *passable, vn_voxel a, vn_voxel b) {
    for (int64_t z = vn_min(a.z, b.z); z <= vn_max(a.z, b.z); z++)
        for (int64_t y = vn_min(a.y, b.y); y <= vn_max(a.y, b.y); y++)
            for (int64_t x = vn_min(a.x, b.x); x <= vn_max(a.x, b.x); x++)
                if (!vn_bits_get(passable, (vn_voxel){x, y, z})) return false;
    return true;
}

static int axes_changed(vn_voxel a, vn_voxel b) { return (a.x != b.x) + (a.y != b.y) + (a.z != b.z); }

// Returns why the move is illegal, or NULL if it is legal. `from` must be passable.
static const char *fault_of_move(const vn_bits *passable, vn_rule rule, vn_voxel from, vn_voxel to) {
    static const int neighbours_needed[] = {0, 6, 18, 26};
    if (!vn_inside(passable->size, to)) return "leaves the level";
    if (vn_same_voxel(from, to)) return "stays where it is";
    if (llabs(to.x - from.x) > 1 || llabs(to.y - from.y) > 1 || llabs(to.z - from.z) > 1)
        return "does not lead to a neighbouring voxel";
    if (rule.neighbours < neighbours_needed[axes_changed(from, to)])
        return "is a diagonal that the move rule does not allow";
    if (!vn_bits_get(passable, to)) return "enters an impassable voxel";
    if (rule.corners == VN_CORNERS_STRICT && !is_box_passable(passable, from, to)) return "cuts a corner";
    return NULL;
}

typedef struct checked_step {
    const char *fault; // why the step is illegal, or NULL
    vn_length length;
    vn_id link;
} checked_step;

// `with_costs` is the level if it has regions or links, and NULL otherwise.
static checked_step cheapest_step(const vn_bits *passable, const vn_level *with_costs, vn_rule rule, vn_voxel from,
                                  vn_voxel to) {
    checked_step best = {fault_of_move(passable, rule, from, to), vn_move_length(axes_changed(from, to)), 0};
    if (!with_costs || !vn_bits_has(passable, to)) return best;
    best.length =
        vn_length_times(best.length, vn_area_at(with_costs, from).sixteenths + vn_area_at(with_costs, to).sixteenths);
    for (size_t i = 0; i < with_costs->edits.link_count; i++) {
        const vn_placed_link *link = &with_costs->edits.links[i];
        int entry = vn_same_voxel(link->ends[1], from);
        if (!vn_same_voxel(link->ends[entry], from) || !vn_same_voxel(link->ends[!entry], to)) continue;
        checked_step through = {link->given.is_closed             ? "takes a closed link"
                                : link->given.is_one_way && entry ? "takes a one-way link backward"
                                                                  : NULL,
                                {(int32_t)link->thirty_seconds, 0, 0},
                                link->id};
        if (best.fault || (!through.fault && vn_length_compare(through.length, best.length) < 0)) best = through;
    }
    return best;
}

static bool begins_at(const vn_bits *passable, vn_voxel start, const vn_voxel *path, size_t count, vn_error *fault) {
    if (!path || !count) return VN_FAIL(fault, false, "the path is empty");
    if (!vn_same_voxel(path[0], start))
        return VN_FAIL(fault, false, "the path begins at " VN_VOXEL_FORMAT ", not at the start",
                       VN_VOXEL_PARTS(path[0]));
    return vn_bits_has(passable, start) || VN_FAIL(fault, false, "the path begins in an impassable voxel");
}

static bool ends_at(vn_voxel goal, vn_voxel last, vn_error *fault) {
    return vn_same_voxel(last, goal) ||
           VN_FAIL(fault, false, "the path ends at " VN_VOXEL_FORMAT ", not at the goal", VN_VOXEL_PARTS(last));
}

static bool reject_move(const vn_voxel *path, size_t number, const char *why, vn_error *fault) {
    return VN_FAIL(fault, false, "move %zu, from " VN_VOXEL_FORMAT " to " VN_VOXEL_FORMAT ", %s", number,
                   VN_VOXEL_PARTS(path[number - 1]), VN_VOXEL_PARTS(path[number]), why);
}

static bool check_walk(const vn_level *level, vn_rule rule, vn_voxel start, vn_voxel goal, const vn_voxel *path,
                       size_t count, vn_length *length, vn_error *fault) {
    *length = (vn_length){0};
    if (!begins_at(&level->passable, start, path, count, fault)) return false;
    vn_walker_rule walker = vn_walker_rule_of(level, rule);
    double cost = 0;
    for (size_t i = 1; i < count; i++) {
        vn_checked_walk next = vn_check_walker_move(&walker, path[i - 1], path[i]);
        if (next.fault) return reject_move(path, i, next.fault, fault);
        cost += next.cost;
    }
    *length = vn_walked_length(cost);
    return ends_at(goal, path[count - 1], fault);
}

static bool check_path(const vn_bits *passable, const vn_level *with_costs, vn_rule rule, vn_voxel start, vn_voxel goal,
                       const vn_voxel *path, size_t count, vn_length *length, vn_error *fault) {
    *length = (vn_length){0};
    if (!begins_at(passable, start, path, count, fault)) return false;
    for (size_t i = 1; i < count; i++) {
        if (vn_length_parts(*length) >= VN_MOST_MOVES) return VN_FAIL(fault, false, "the path is too long to check");
        checked_step next = cheapest_step(passable, with_costs, rule, path[i - 1], path[i]);
        if (next.fault) return reject_move(path, i, next.fault, fault);
        *length = vn_length_sum(*length, next.length);
    }
    return ends_at(goal, path[count - 1], fault);
}

bool vn_check_path(const vn_bits *passable, vn_rule rule, vn_voxel start, vn_voxel goal, const vn_voxel *path,
                   size_t count, vn_length *length, vn_error *fault) {
    return check_path(passable, NULL, rule, start, goal, path, count, length, fault);
}

bool vn_check_path_in(const vn_level *level, vn_rule rule, vn_voxel start, vn_voxel goal, const vn_voxel *path,
                      size_t count, vn_length *length, vn_error *fault) {
    if (vn_is_walker(level)) return check_walk(level, rule, start, goal, path, count, length, fault);
    return check_path(&level->passable, vn_level_has_regions_or_links(level) ? level : NULL, rule, start, goal, path,
                      count, length, fault);
}

vn_id vn_link_of_step(const vn_level *level, vn_rule rule, vn_voxel from, vn_voxel to) {
    if (!vn_is_walker(level)) return cheapest_step(&level->passable, level, rule, from, to).link;
    vn_walker_rule walker = vn_walker_rule_of(level, rule);
    return vn_check_walker_move(&walker, from, to).link;
}
