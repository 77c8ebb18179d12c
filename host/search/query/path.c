#include "search/query/path.h"

#include "core/memory.h"

#include <math.h>

bool vn_path_fix_capacity(vn_path *path, size_t bytes, const vn_allocator *allocator) {
    if (!vn_reserve(allocator, &path->voxels, bytes / sizeof(vn_voxel), sizeof(vn_voxel)) ||
        !vn_reserve(allocator, &path->crossings, VN_MOST_LINKS, sizeof(vn_link_crossing)))
        return false;
    vn_freeze(path->voxels);
    vn_freeze(path->crossings);
    return true;
}

bool vn_path_fix_turns(vn_path *path, size_t count, const vn_allocator *allocator) {
    if (!vn_reserve(allocator, &path->turns, count, sizeof *path->turns)) return false;
    vn_freeze(path->turns);
    return true;
}

void vn_path_free(vn_path *path) {
    vn_free(path->voxels);
    vn_free(path->crossings);
    vn_free(path->turns);
}

bool vn_path_begin(vn_path *path, vn_cell cell, const vn_allocator *allocator) {
    *path = (vn_path){.voxels = path->voxels, .crossings = path->crossings};
    if (!vn_reserve(allocator, &path->voxels, 1, sizeof *path->voxels)) return false;
    path->voxels[path->count++] = vn_voxel_of(cell);
    return true;
}

// A node does not name the link that led to it, since edits elsewhere renumber the links. So this looks for one that
// accounts for the node's cost. One that has since been closed will do only for a search that ignores edits.
static const vn_placed_link *link_into(const vn_frontier *frontier, vn_voxel at) {
    const vn_edits *edits = &frontier->planner->level->edits;
    vn_cost g = vn_packed_g(vn_frontier_packed_at(frontier, vn_cell_of(at)));
    const vn_placed_link *closed = NULL;
    vn_link_walk walk;
    for (vn_link_walk_start(&walk, edits, (vn_ibox){at, at}); vn_link_walk_next(&walk, edits);) {
        vn_packed_node other = vn_frontier_packed_at(frontier, vn_cell_of(walk.link->ends[!walk.end]));
        if (other == VN_UNSEEN || vn_packed_g(other) + vn_link_cost(walk.link) > g) continue;
        if (vn_link_allows(walk.link, walk.end == frontier->is_reversed, frontier->limits.forbidden)) return walk.link;
        if (walk.link->given.is_closed) closed = walk.link;
    }
    return closed;
}

// Extends the path through a link. The caller has made room for one more voxel.
static bool cross(vn_path *path, const vn_frontier *frontier) {
    const vn_placed_link *link = link_into(frontier, path->voxels[path->count - 1]);
    if (!link) return false; // an edit that the search ignored has removed it
    if (!vn_reserve(frontier->allocator, &path->crossings, path->crossing_count + 1, sizeof(vn_link_crossing)))
        return false;
    path->crossings[path->crossing_count++] = (vn_link_crossing){path->count - 1, link->id};
    path->links += link->thirty_seconds;
    path->voxels[path->count] = link->ends[vn_same_voxel(link->ends[0], path->voxels[path->count - 1])];
    path->count++;
    return true;
}

static int64_t multiplier_of_step(const vn_cost_map *costs, vn_cell from, int move) {
    const vn_area *area = vn_area_map_at(&costs->areas, from);
    return area->sixteenths + vn_area_beside(area, move).sixteenths;
}

static bool trace_lines(vn_path *path, const vn_frontier *frontier) {
    vn_cell cell = vn_cell_of(path->voxels[path->count - 1]);
    for (vn_node node = vn_frontier_find(frontier, cell); cell != frontier->source.cell;) {
        if (!vn_reserve(frontier->allocator, &path->voxels, path->count + 1, sizeof(vn_voxel))) return false;
        node = frontier->nodes->parents[node];
        cell = vn_frontier_cell_of(frontier, node);
        vn_voxel corner = vn_voxel_of(cell);
        path->lines += sqrt((double)vn_squared_distance(path->voxels[path->count - 1], corner));
        path->voxels[path->count++] = corner;
    }
    return true;
}

bool vn_path_trace(vn_path *path, const vn_frontier *frontier) {
    if (vn_engine_has(frontier->engine, VN_ANY_ANGLE)) return trace_lines(path, frontier);
    const vn_planner *planner = frontier->planner;
    bool has_costs = frontier->scope->has_costs, skips_corridors = vn_engine_has(frontier->engine, VN_WALKS);
    vn_cell cell = vn_cell_of(path->voxels[path->count - 1]);
    int move = -1; // the next move, while in a corridor whose voxels have no nodes
    for (size_t capacity = 0; cell != frontier->source.cell;) {
        uint32_t steps = 1;
        if (move < 0) {
            vn_packed_node packed = vn_frontier_packed_at(frontier, cell);
            if (packed == VN_UNSEEN) return false; // an edit that the search ignored has changed a corridor
            move = vn_opposite_move(vn_packed_move(packed));
            steps = vn_packed_steps(packed);
        }
        size_t needed = path->count + (move == VN_STAY ? 1 : steps);
        if (needed > capacity) {
            if (!vn_reserve(frontier->allocator, &path->voxels, needed, sizeof(vn_voxel))) return false;
            capacity = vn_allocation_bytes(path->voxels) / sizeof(vn_voxel);
        }
        if (move == VN_STAY) {
            if (!cross(path, frontier)) return false;
            cell = vn_cell_of(path->voxels[path->count - 1]);
        } else
            for (; steps; steps--) {
                path->moves[move] += has_costs ? multiplier_of_step(&planner->costs, cell, move) : VN_THIRTY_SECONDS;
                cell += vn_move_step(move);
                path->voxels[path->count++] = vn_voxel_of(cell);
            }
        bool may_skip = skips_corridors && !(has_costs && vn_is_cost_stop(&planner->costs, cell));
        move = may_skip ? corridor_exit(planner, vn_passable_around(&planner->occupancy, cell), move) : -1;
    }
    return true;
}

void vn_path_reverse(vn_path *path) {
    for (vn_voxel *front = path->voxels, *back = front + path->count - 1; front < back; front++, back--) {
        vn_voxel swapped = *front;
        *front = *back;
        *back = swapped;
    }
    for (size_t front = 0, back = path->crossing_count; front < back--; front++) {
        vn_link_crossing first = path->crossings[front], last = path->crossings[back];
        path->crossings[front] = (vn_link_crossing){path->count - 2 - last.from, last.link};
        path->crossings[back] = (vn_link_crossing){path->count - 2 - first.from, first.link};
    }
}

bool vn_path_cut(vn_path *path, const vn_planner *planner, double cost) {
    vn_path kept = {.voxels = path->voxels, .count = 1, .crossings = path->crossings};
    for (double sum = 0; kept.count < path->count && sum < cost * VN_THIRTY_SECONDS; kept.count++) {
        const vn_link_crossing *crossing =
            kept.crossing_count < path->crossing_count ? &path->crossings[kept.crossing_count] : NULL;
        if (crossing && crossing->from == kept.count - 1) {
            int64_t link_cost = vn_link_with_id(&planner->level->edits, crossing->link)->thirty_seconds;
            kept.crossing_count++;
            kept.links += link_cost;
            sum += (double)link_cost;
            continue;
        }
        vn_voxel from = path->voxels[kept.count - 1], to = path->voxels[kept.count];
        int move = vn_move_of((vn_voxel){to.x - from.x, to.y - from.y, to.z - from.z});
        int64_t multiplier = vn_has_costs(&planner->costs) ? multiplier_of_step(&planner->costs, vn_cell_of(from), move)
                                                           : VN_THIRTY_SECONDS;
        kept.moves[move] += multiplier;
        sum += (double)multiplier * sqrt(vn_move_axes(move));
    }
    if (kept.count >= path->count) return false;
    *path = kept;
    return true;
}

double vn_path_cost(const vn_path *path) {
    int64_t by_axes[4] = {0, path->links};
    for (int move = 0; move < VN_MOVES; move++) by_axes[vn_move_axes(move)] += path->moves[move];
    return path->lines + path->drops +
           ((double)by_axes[1] + (double)by_axes[2] * sqrt(2) + (double)by_axes[3] * sqrt(3)) / VN_THIRTY_SECONDS;
}
