#include "search/query/walk_path.h"

#include "core/memory.h"
#include "level/ground/edges.h"

static const vn_ground *ground_of(const vn_query *query) { return &query->planner->level->ground; }

static void clear(vn_path *path) {
    path->count = path->crossing_count = path->turn_count = 0;
    path->links = 0;
    path->lines = path->drops = 0;
}

static double move_cost(const vn_ground *ground, const vn_ground_node *a, const vn_ground_node *b) {
    return vn_ground_distance(ground, a, b) * (a->area.sixteenths + b->area.sixteenths) / VN_THIRTY_SECONDS;
}

typedef struct edge_search {
    vn_ground_edge best;
    vn_ground_id to;
} edge_search;

static void consider_edge(void *context, vn_ground_edge edge) {
    edge_search *self = context;
    if (edge.other == self->to && (!self->best.other || edge.cost < self->best.cost)) self->best = edge;
}

// Its other end is 0 if an edit has taken the edge away.
static vn_ground_edge edge_between(const vn_query *query, vn_ground_id from, vn_ground_id to) {
    const vn_ground *ground = ground_of(query);
    const vn_ground_node *node = &ground->nodes[from];
    edge_search self = {.to = to};
    for (int way = 0; way < query->planner->walk->ways; way++)
        if (node->next[way] == to)
            self.best =
                (vn_ground_edge){to, vn_ground_move_cost(ground, node, way), vn_is_drop(node, way) ? VN_DROP : 0};
    if (node->flags & VN_HAS_LINK)
        vn_visit_ground_links(
            &(vn_edge_visit){query->planner->level, false, false, query->task.forbidden, consider_edge, &self}, from);
    return self.best;
}

// Adds the edge after voxel number `from`. Crossings are found from the end, and put in order afterwards.
static bool add_edge(vn_query *query, size_t from, vn_ground_id from_id, vn_ground_id to_id, bool *is_broken) {
    const vn_ground *ground = ground_of(query);
    const vn_ground_node *a = &ground->nodes[from_id], *b = &ground->nodes[to_id];
    vn_path *path = &query->path;
    vn_ground_edge edge = edge_between(query, from_id, to_id);
    double cost = move_cost(ground, a, b);
    *is_broken |= !edge.other || b->area.tags & query->task.forbidden;
    if (!edge.link) path->lines += cost;
    else if (edge.link == VN_DROP) path->drops += cost;
    else path->links += edge.cost / VN_COST_STRAIGHT;
    if (!edge.link) return true;
    if (!vn_reserve(&query->allocator, &path->crossings, path->crossing_count + 1, sizeof *path->crossings))
        return false;
    path->crossings[path->crossing_count++] = (vn_link_crossing){from, edge.link};
    return true;
}

bool vn_write_searched_path(vn_query *query, vn_ground_id end, bool *is_broken) {
    const vn_walk_state *states = query->walking->search.states;
    vn_path *path = &query->path;
    clear(path);
    size_t count = 0;
    for (vn_ground_id id = end; id; id = states[id].parent) count++;
    if (!vn_reserve(&query->allocator, &path->voxels, count, sizeof *path->voxels)) return false;
    size_t at = count;
    for (vn_ground_id id = end; id; id = states[id].parent) {
        path->voxels[--at] = vn_ground_voxel(ground_of(query), id);
        if (at && !add_edge(query, at - 1, states[id].parent, id, is_broken)) return false;
    }
    for (size_t front = 0, back = path->crossing_count; front < back--; front++) {
        vn_link_crossing first = path->crossings[front];
        path->crossings[front] = path->crossings[back];
        path->crossings[back] = first;
    }
    path->count = count;
    return true;
}

// ---- From turns ----

typedef struct line_walk {
    const vn_ground *ground;
    const vn_ground_node *at;
    vn_voxel *voxel; // the next to write
    double cost;     // in thirty-seconds
} line_walk;

VN_INLINE void take_move(line_walk *walk, int way) {
    const vn_ground_node *from = walk->at, *to = walk->at = &walk->ground->nodes[from->next[way]];
    double length = way < VN_GROUND_SIDES ? 1 : M_SQRT2;
    if (from->w != to->w) length = vn_ground_distance(walk->ground, from, to);
    walk->cost += length * (from->area.sixteenths + to->area.sixteenths);
    *walk->voxel++ = vn_voxel_of_foothold(&walk->ground->job, vn_foothold_at(to));
}

// Bresenham's line. On a slope a diagonal may climb too far, and then two steps stand for it.
static bool add_line(vn_query *query, const vn_ground_node *from, const vn_ground_node *to) {
    vn_path *path = &query->path;
    int u = abs(to->u - from->u), v = abs(to->v - from->v), sides[] = {to->u < from->u, 2 + (to->v < from->v)};
    int longer = u > v ? u : v, shorter = u + v - longer, diagonal = vn_diagonal_way(sides[0], sides[1]);
    if (!vn_reserve(&query->allocator, &path->voxels, path->count + (size_t)(u + v), sizeof *path->voxels))
        return false;
    line_walk walk = {ground_of(query), from, path->voxels + path->count, 0};
    for (int left = longer, error = longer / 2; left; left--) {
        error -= shorter;
        int way = error < 0 ? diagonal : sides[u < v];
        error += error < 0 ? longer : 0;
        if (!walk.at->next[way]) {
            take_move(&walk, sides[0]);
            way = sides[1];
        }
        take_move(&walk, way);
    }
    path->count = (size_t)(walk.voxel - path->voxels);
    path->lines += walk.cost / VN_THIRTY_SECONDS;
    return true;
}

static bool add_jump(vn_query *query, vn_ground_id from, vn_ground_id to) {
    vn_path *path = &query->path;
    if (!vn_reserve(&query->allocator, &path->voxels, path->count + 1, sizeof *path->voxels)) return false;
    path->voxels[path->count++] = vn_ground_voxel(ground_of(query), to);
    return add_edge(query, path->count - 2, from, to, &(bool){false});
}

static double cost_so_far(const vn_path *path) {
    return path->lines + path->drops + (double)path->links / VN_THIRTY_SECONDS;
}

// Takes back the moves of the last line that are beyond the stretch. Returns whether there were any.
static bool trim_line(vn_query *query, size_t first) {
    const vn_ground *ground = ground_of(query);
    vn_path *path = &query->path;
    size_t whole = path->count;
    for (; path->count > first + 1; path->count--) {
        const vn_ground_node *a = &ground->nodes[vn_ground_at(ground, path->voxels[path->count - 2])],
                             *b = &ground->nodes[vn_ground_at(ground, path->voxels[path->count - 1])];
        double move = move_cost(ground, a, b);
        if (cost_so_far(path) - move < query->task.stretch) break;
        path->lines -= move;
    }
    return path->count < whole;
}

bool vn_write_routed_path(vn_query *query, bool *is_cut) {
    const vn_ground *ground = ground_of(query);
    const vn_ground_turns *turns = &query->walking->turns;
    vn_path *path = &query->path;
    clear(path);
    if (!vn_reserve(&query->allocator, &path->voxels, 1, sizeof *path->voxels) ||
        !vn_reserve(&query->allocator, &path->turns, turns->count, sizeof *path->turns))
        return false;
    path->voxels[path->count++] = query->task.start;
    for (const vn_ground_turn *from = turns->items, *last = from + turns->count - 1; from < last && !*is_cut; from++) {
        size_t first = path->count;
        if (!(from->jumps ? add_jump(query, from->node, from[1].node)
                          : add_line(query, &ground->nodes[from->node], &ground->nodes[from[1].node])))
            return false;
        if (query->task.stretch > 0 && cost_so_far(path) >= query->task.stretch)
            *is_cut = trim_line(query, first) || from + 1 < last;
        path->turns[path->turn_count++] = path->count - 1;
    }
    return true;
}
