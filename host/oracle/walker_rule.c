#include "oracle/walker_rule.h"

#include "core/hash.h"
#include "level/level.h"

#include <math.h>
#include <stdlib.h>

#define TOLERANCE 1e-6

static vn_voxel moved(vn_voxel at, vn_voxel direction, int64_t voxels) {
    return (vn_voxel){at.x + direction.x * voxels, at.y + direction.y * voxels, at.z + direction.z * voxels};
}

static int64_t whole_voxels_in(double length, double voxel) {
    return (int64_t)fmin(floor(length / voxel * (1 + TOLERANCE)), (double)VN_MAX_AXIS);
}

vn_walker_rule vn_walker_rule_of(const vn_level *level, vn_rule rule) {
    static const vn_voxel UPS[] = {
        [VN_UP_PLUS_X] = {1, 0, 0},   [VN_UP_MINUS_X] = {-1, 0, 0}, [VN_UP_PLUS_Y] = {0, 1, 0},
        [VN_UP_MINUS_Y] = {0, -1, 0}, [VN_UP_PLUS_Z] = {0, 0, 1},   [VN_UP_MINUS_Z] = {0, 0, -1}};
    const vn_agent *agent = &level->agent;
    vn_voxel up = UPS[agent->up], ahead = {up.y, up.z, up.x}, aside = {up.z, up.x, up.y}, none = {0};
    double width = level->voxel_size, tall = level->voxel_height.length > 0 ? level->voxel_height.length : width;
    int64_t height = (int64_t)fmax(ceil(agent->height / tall * (1 - TOLERANCE)), 1);
    return (vn_walker_rule){.level = level,
                            .up = up,
                            .sides = {ahead, aside, moved(none, ahead, -1), moved(none, aside, -1)},
                            .height = height,
                            .step = vn_min(whole_voxels_in(agent->max_step, tall), height),
                            .drop = whole_voxels_in(agent->max_drop, tall),
                            .margin = (int64_t)fmax(ceil(agent->radius / width * (1 - TOLERANCE) - 0.5), 0),
                            .flatness = tall / width,
                            .has_diagonals = rule.neighbours != 4};
}

// ---- Steps and diagonals ----

// Whether a column has no solid from `low` voxels above `at` up to, but not including, `high` voxels above it.
static bool is_free(const vn_walker_rule *rule, vn_voxel at, int64_t low, int64_t high) {
    for (int64_t above = low; above < high; above++)
        if (vn_bits_has(&rule->level->solid, moved(at, rule->up, above))) return false;
    return true;
}

// Both columns must be free from their own floor to the higher floor plus the walker's height.
static bool has_headroom(const vn_walker_rule *rule, vn_voxel from, vn_voxel to) {
    int64_t rise = vn_offset_along(rule->up, from, to);
    return is_free(rule, to, 0, rule->height + vn_max(-rise, 0)) &&
           is_free(rule, from, 0, rule->height + vn_max(rise, 0));
}

static bool is_passable(const vn_walker_rule *rule, vn_voxel at) { return vn_bits_has(&rule->level->passable, at); }

typedef bool voxel_test(const vn_walker_rule *rule, vn_voxel at);

// Finds the voxel in the next column that passes the test, has headroom, and is from `lowest` to `highest` above
// `from`.
static bool cross(const vn_walker_rule *rule, vn_voxel from, int side, int64_t lowest, int64_t highest,
                  voxel_test *test, vn_voxel *to) {
    vn_voxel beside = moved(from, rule->sides[side], 1);
    for (int64_t rise = highest; rise >= lowest; rise--) {
        vn_voxel at = moved(beside, rule->up, rise);
        if (rise < 0 && !vn_inside(rule->level->solid.size, at)) break;
        if (!test(rule, at) || !has_headroom(rule, from, at)) continue;
        *to = at;
        return true;
    }
    return false;
}

bool vn_oracle_step(const vn_walker_rule *rule, vn_voxel from, int side, vn_voxel *to) {
    return cross(rule, from, side, -rule->step, rule->step, is_passable, to);
}

bool vn_oracle_diagonal(const vn_walker_rule *rule, vn_voxel from, int side, vn_voxel *to) {
    int next = (side + 1) % 4;
    vn_voxel first, second, other;
    return vn_oracle_step(rule, from, side, &first) && vn_oracle_step(rule, first, next, to) &&
           vn_oracle_step(rule, from, next, &second) && vn_oracle_step(rule, second, side, &other) &&
           vn_same_voxel(*to, other) && llabs(vn_offset_along(rule->up, from, *to)) <= rule->step;
}

// ---- Drops ----

// Whether the voxel rests on a solid, with ground at most a step below that. `cross` sees to the room above.
static bool is_supported(const vn_walker_rule *rule, vn_voxel at) {
    const vn_bits *solid = &rule->level->solid, *steep = vn_level_steep_bits(rule->level);
    if (!vn_inside(solid->size, at) || !vn_bits_has(solid, moved(at, rule->up, -1))) return false;
    for (int64_t depth = 1; depth <= rule->step + 1; depth++) {
        vn_voxel below = moved(at, rule->up, -depth);
        if (vn_bits_has(solid, below) && !(steep && vn_bits_get(steep, below))) return true;
    }
    return false;
}

static bool step_in_margin(const vn_walker_rule *rule, vn_voxel *at, int side) {
    return cross(rule, *at, side, -rule->step, rule->step, is_supported, at);
}

// Whether the body, above the height of a step, clears the solids to its left and right.
static bool has_elbow_room(const vn_walker_rule *rule, vn_voxel at, int side) {
    for (int64_t offset = -rule->margin; rule->margin && offset <= rule->margin; offset++)
        if (!is_free(rule, moved(at, rule->sides[(side + 1) % 4], offset), rule->step, rule->height)) return false;
    return true;
}

static bool may_drop_from(const vn_level *level, vn_voxel at) {
    size_t zones = 0, holding = 0;
    for (size_t i = 0; i < level->footing.baked_marks; i++) {
        const vn_marked_box *marked = &level->footing.marks[i];
        zones += marked->mark == VN_MARK_DROPS;
        holding += marked->mark == VN_MARK_DROPS && vn_ibox_holds(marked->box, at);
    }
    return !zones || holding;
}

static bool meets_closed_barrier(const vn_level *level, vn_voxel a, vn_voxel b) {
    for (size_t i = 0; i < level->edits.barrier_count; i++) {
        const vn_placed_barrier *barrier = &level->edits.barriers[i];
        if (!barrier->leaf) continue;
        vn_ibox box = vn_ibox_between(a, b);
        VN_FOR_EACH_VOXEL (at, box)
            if (vn_bits_has(&barrier->shape.bits, moved(at, barrier->shape.corner, -1))) return true;
    }
    return false;
}

// A drop goes straight on: over the ledge's margin to its brink, down to the foot, and over the margin there. Each
// margin is a run of impassable standing voxels, at most twice as long as the body's overlap.
bool vn_oracle_drop(const vn_walker_rule *rule, vn_voxel from, int side, vn_voxel *to) {
    if (rule->drop <= rule->step) return false;
    vn_voxel brink = from, foot;
    for (int64_t steps = 1; step_in_margin(rule, &brink, side); steps++)
        if (steps > 2 * rule->margin || is_passable(rule, brink) || !has_elbow_room(rule, brink, side)) return false;
    if (!cross(rule, brink, side, -rule->drop, -rule->step - 1, is_supported, &foot)) return false;
    *to = foot;
    for (int64_t steps = 0;; steps++) {
        if (!has_elbow_room(rule, moved(brink, rule->sides[side], steps + 1), side)) return false;
        if (is_passable(rule, *to)) break;
        if (steps == 2 * rule->margin || !step_in_margin(rule, to, side)) return false;
    }
    const vn_level *level = rule->level;
    vn_voxel in_air = moved(brink, rule->sides[side], 1);
    return may_drop_from(level, from) && !meets_closed_barrier(level, from, in_air) &&
           !meets_closed_barrier(level, in_air, foot) && !meets_closed_barrier(level, foot, *to);
}

// ---- Moves and their costs ----

int vn_walker_moves(const vn_walker_rule *rule, vn_voxel from, vn_walker_move moves[8]) {
    int count = 0;
    for (int side = 0; side < 4; side++) {
        vn_voxel to;
        if (vn_oracle_step(rule, from, side, &to)) moves[count++] = (vn_walker_move){to, false};
        else if (vn_oracle_drop(rule, from, side, &to)) moves[count++] = (vn_walker_move){to, true};
        if (rule->has_diagonals && vn_oracle_diagonal(rule, from, side, &to))
            moves[count++] = (vn_walker_move){to, false};
    }
    return count;
}

double vn_walker_distance(const vn_walker_rule *rule, vn_voxel from, vn_voxel to) {
    double ahead = (double)vn_offset_along(rule->sides[0], from, to);
    double aside = (double)vn_offset_along(rule->sides[1], from, to);
    double rise = (double)vn_offset_along(rule->up, from, to) * rule->flatness;
    return sqrt(ahead * ahead + aside * aside + rise * rise);
}

double vn_walker_move_cost(const vn_walker_rule *rule, vn_voxel from, vn_voxel to) {
    const vn_level *level = rule->level;
    double distance = vn_walker_distance(rule, from, to);
    if (!level->edits.region_count) return distance;
    return distance * (vn_area_at(level, from).sixteenths + vn_area_at(level, to).sixteenths) / VN_THIRTY_SECONDS;
}

// ---- The cache key ----

static uint64_t hash_bits(const vn_bits *bits, uint64_t seed) {
    uint64_t hash = bits ? vn_bits_hash(bits) : 0;
    return vn_hash(&hash, sizeof hash, seed);
}

uint64_t vn_walker_rule_hash(const vn_level *level, uint64_t seed) {
    if (!vn_is_walker(level)) return seed;
    vn_walker_rule rule = vn_walker_rule_of(level, VN_DEFAULT_RULE);
    const int64_t measures[] = {level->agent.up, rule.height, rule.step, rule.drop, rule.margin};
    seed = vn_hash(&rule.flatness, sizeof rule.flatness, vn_hash(measures, sizeof measures, seed));
    seed = hash_bits(vn_level_steep_bits(level), hash_bits(&level->solid, seed));
    for (size_t i = 0; i < level->footing.baked_marks; i++)
        if (level->footing.marks[i].mark == VN_MARK_DROPS)
            seed = vn_hash(&level->footing.marks[i].box, sizeof(vn_ibox), seed);
    for (size_t i = 0; i < level->edits.barrier_count; i++) {
        const vn_placed_barrier *barrier = &level->edits.barriers[i];
        if (barrier->leaf)
            seed = hash_bits(&barrier->shape.bits, vn_hash(&barrier->shape.corner, sizeof(vn_voxel), seed));
    }
    return seed;
}
