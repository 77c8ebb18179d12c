#include "search/query/gridless.h"

#include "core/memory.h"
#include "level/line_of_sight.h"
#include "search/gridless/flood.h"
#include "search/gridless/ground_lines.h"
#include "search/query/invalidation.h"

vn_status vn_gridless_query_start(vn_query *query) {
    const vn_task *task = &query->task;
    const vn_level *level = query->planner->level;
    query->revision = vn_revision(&level->edits);
    query->frontiers_used = 0;
    query->outcome = query->shortfall = query->edits.first_outcome =
        !vn_inside(level->passable.size, task->start) ? VN_OUT_OF_BOUNDS
        : vn_query_may_enter(query, task->start)      ? VN_SEARCHING
                                                      : VN_START_BLOCKED;
    if (query->outcome != VN_SEARCHING) return VN_OK;
    if (!query->gridless && !query->has_capacity)
        query->gridless = vn_gridless_create(query->planner, &query->allocator, 0, false);
    bool has_started =
        query->gridless && vn_gridless_start(query->gridless, task->start, task->allowance, task->forbidden);
    return has_started ? VN_OK : VN_NO_MEMORY;
}

vn_status vn_gridless_query_advance(vn_query *query, uint64_t expansions) {
    vn_gridless *range = query->gridless;
    uint64_t revision = vn_revision(&range->level->edits), budget = query->task.max_expansions;
    if (query->revision != revision && (vn_snap_ends(query) || vn_gridless_was_touched(range, query->revision))) {
        vn_status status = vn_gridless_query_start(query);
        if (status != VN_OK || query->outcome != VN_SEARCHING) return status;
    }
    query->revision = revision;
    if (!vn_gridless_read_edits(range)) return VN_NO_MEMORY;
    if (budget && budget - query->expansions < expansions) expansions = budget - query->expansions;
    uint64_t before = range->expansions;
    bool has_memory = vn_gridless_advance(range, expansions);
    query->expansions += range->expansions - before;
    if (!has_memory) return VN_NO_MEMORY;
    if (vn_gridless_is_finished(range)) query->outcome = VN_FOUND;
    else if (budget && query->expansions == budget) query->outcome = VN_OVER_BUDGET;
    return VN_OK;
}

// Adds the cheapest link or drop after the path's voxel number `from`. There must be room for it.
static void add_jump(vn_path *path, const vn_gridless *range, size_t from) {
    const vn_edits *edits = &range->level->edits;
    const vn_ground *ground = &range->level->ground;
    vn_voxel entry = path->voxels[from], exit = path->voxels[from + 1];
    double drop = INFINITY;
    for (int side = 0; vn_is_walker(range->level) && side < VN_GROUND_SIDES; side++) {
        const vn_ground_node *top = &ground->nodes[vn_ground_at(ground, entry)];
        if (vn_is_drop(top, side) && top->next[side] == vn_ground_at(ground, exit))
            drop = vn_drop_cost(ground, top, side);
    }
    const vn_placed_link *best = NULL;
    vn_link_walk walk;
    for (vn_link_walk_start(&walk, edits, (vn_ibox){entry, entry}); vn_link_walk_next(&walk, edits);)
        if (vn_same_voxel(walk.link->ends[!walk.end], exit) && vn_link_allows(walk.link, walk.end, range->forbidden) &&
            (double)walk.link->thirty_seconds < (best ? (double)best->thirty_seconds : drop * VN_THIRTY_SECONDS))
            best = walk.link;
    if (best) path->links += best->thirty_seconds;
    else path->drops += drop;
    path->crossings[path->crossing_count++] = (vn_link_crossing){from, best ? best->id : VN_DROP};
}

bool vn_gridless_write_path(vn_query *query, vn_voxel end) {
    const vn_gridless *range = query->gridless;
    const vn_range_node *nodes = range->store.nodes;
    vn_range_id last = vn_range_id_at(range, vn_range_place_at(range, end), vn_is_walker(range->level));
    vn_path *path = &query->path;
    *path = (vn_path){.voxels = path->voxels, .crossings = path->crossings, .turns = path->turns};
    size_t count = 1, jumps = 0;
    for (vn_range_id id = last; id != range->start; id = nodes[id].parent) {
        count++;
        jumps += !(nodes[id].flags & VN_RANGE_BY_LINE);
    }
    if (!vn_reserve(&query->allocator, &path->voxels, count, sizeof *path->voxels) ||
        !vn_reserve(&query->allocator, &path->crossings, jumps, sizeof *path->crossings))
        return false;
    path->count = count;
    path->voxels[--count] = end;
    for (vn_range_id id = last; id != range->start; id = nodes[id].parent) {
        path->voxels[--count] = vn_gridless_voxel_of(range, nodes[id].parent);
        if (nodes[id].flags & VN_RANGE_BY_LINE)
            path->lines += vn_line_cost(range->level, path->voxels[count], path->voxels[count + 1]);
        else add_jump(path, range, count);
    }
    for (size_t front = 0, back = path->crossing_count; front < back--; front++) {
        vn_link_crossing first = path->crossings[front];
        path->crossings[front] = path->crossings[back];
        path->crossings[back] = first;
    }
    return true;
}
