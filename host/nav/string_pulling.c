#include "nav/string_pulling.h"

#include "core/exponential_search.h"
#include "level/line_of_sight.h"

#include <math.h>

// Two sums of lengths that are mathematically equal differ by less than this relative error.
#define ROUNDING 1e-12

// Whether a straight line may replace the path's steps from the puller's voxel to voxel number `to`.
static bool can_straighten(void *context, size_t to) {
    vn_string_puller *puller = context;
    const vn_level *level = puller->level;
    const vn_voxel *voxels = puller->voxels;
    puller->voxels_tested += (uint64_t)sqrt((double)vn_squared_distance(voxels[puller->at], voxels[to]));
    if (!vn_has_line_of_sight(level, voxels[puller->at], voxels[to], puller->forbidden)) return false;
    if (!level->edits.region_count) return true;
    double line = vn_line_cost(level, voxels[puller->at], voxels[to]);
    double steps = vn_steps_cost(level, voxels + puller->at, to - puller->at);
    // Near a region, reading a voxel's area cost takes about as long as a node expansion.
    bool is_near_region = vn_has_regions_in(level, vn_ibox_between(voxels[puller->at], voxels[to]));
    puller->voxels_tested += (is_near_region ? VN_SIGHT_VOXELS_PER_EXPANSION : 2) * (to - puller->at);
    return line <= steps * (1 + ROUNDING);
}

static size_t farthest_in_sight(vn_string_puller *puller, size_t last) {
    return vn_far_passing(puller->at + 1, last, can_straighten, puller);
}

// Of the voxels from `first` to `last`, the one where turning gives the shortest way to voxel number `end`.
static size_t shortest_turn(const vn_string_puller *puller, size_t first, size_t last, size_t end) {
    const vn_voxel *voxels = puller->voxels;
    size_t best = last;
    double least = INFINITY;
    for (size_t turn = last; turn >= first; turn--) {
        double length = vn_voxel_distance(puller->level, voxels[puller->at], voxels[turn]) +
                        vn_voxel_distance(puller->level, voxels[turn], voxels[end]);
        if (length >= least * (1 - ROUNDING)) continue;
        least = length;
        best = turn;
    }
    return best;
}

// The farthest voxel in sight is often well past the corner that hides the next one. Turning nearer to the corner makes
// a walker's path about 1% shorter. The turn must still have the waypoint after it in sight, so it adds no waypoint.
static size_t turn_earlier(vn_string_puller *puller, size_t farthest, size_t last) {
    vn_string_puller onward = {puller->level, puller->voxels, puller->forbidden, farthest, 0};
    size_t next = farthest_in_sight(&onward, last), good = farthest, bad = puller->at;
    while (good - bad > 1) {
        onward.at = bad + (good - bad) / 2;
        *(can_straighten(&onward, next) ? &good : &bad) = onward.at;
    }
    size_t turn = onward.at = shortest_turn(puller, good, farthest, next);
    bool is_clear = turn != farthest && can_straighten(puller, turn) && (turn == good || can_straighten(&onward, next));
    puller->voxels_tested += onward.voxels_tested + (farthest - good);
    return is_clear ? turn : farthest;
}

// Where there are regions, the shorter way need not be the cheaper.
size_t vn_far_in_sight(vn_string_puller *puller, size_t last) {
    size_t farthest = farthest_in_sight(puller, last);
    bool may_turn_earlier = vn_is_walker(puller->level) && !puller->level->edits.region_count;
    return may_turn_earlier && farthest != last && farthest > puller->at + 1 ? turn_earlier(puller, farthest, last)
                                                                             : farthest;
}
