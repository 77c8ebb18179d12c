// Removes enclosed or unreachable space from a level, by keeping only some of its connected components.
#include "level/prune.h"

#include "core/error.h"
#include "core/memory.h"
#include "grid/selection.h"
#include "level/barriers.h"
#include "level/frame.h"
#include "level/ground/edges.h"
#include "level/ground/update.h"
#include "level/level.h"

#include <math.h>

// Filling a cavity changes no wall distance outside it, so the remaining passable voxels need no rebake.
vn_status vn_level_fill_enclosed(vn_level *level, vn_error *error) {
    if (!level) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_fill_enclosed was given a null pointer");
    if (level->edits.obstacle_count)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "remove the level's obstacles before filling its enclosed space");
    vn_bits *free_space = &level->solid;
    vn_bits_invert(free_space, &level->solid);
    vn_selection chosen;
    vn_status status = vn_selection_create(&chosen, free_space, &level->allocator, error);
    if (status == VN_OK) {
        vn_select_beyond(&chosen, vn_away_from_boundary(free_space->size, 1));
        vn_clear_unselected(&chosen, free_space);
        vn_add_barred_voxels(vn_whole_patch(&level->passable), level);
        vn_clear_unselected(&chosen, &level->passable);
        vn_apply_barriers(level, vn_whole_ibox(free_space->size));
        vn_note_overhaul(&level->edits);
    }
    vn_selection_free(&chosen);
    vn_bits_invert(&level->solid, free_space);
    if (status == VN_OK) vn_rebuild_ground(level);
    return status;
}

// A breadth-first search through free voxels. `shell` holds the voxels at the current depth, and `next` those one step
// deeper.
typedef struct flood {
    const vn_level *level;
    vn_bits seen;
    vn_voxel *shell, *next;
    size_t next_count;
} flood;

static bool visit(flood *search, vn_voxel at) {
    const vn_level *level = search->level;
    if (!vn_inside(level->solid.size, at) || vn_bits_get(&level->solid, at) || vn_bits_get(&search->seen, at))
        return true;
    if (!vn_reserve(&level->allocator, &search->next, search->next_count + 1, sizeof at)) return false;
    vn_bits_set(&search->seen, at);
    search->next[search->next_count++] = at;
    return true;
}

// Moves `*at` to the first passable voxel that the search finds, if any. Returns false if it runs out of memory.
static bool spread(flood *search, vn_voxel *at) {
    static const vn_voxel steps[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    if (!visit(search, *at)) return false;
    while (search->next_count) {
        vn_voxel *shell = search->next;
        size_t count = search->next_count;
        *search = (flood){search->level, search->seen, .shell = shell, .next = search->shell};
        for (size_t i = 0; i < count; i++) {
            *at = shell[i];
            if (vn_bits_get(&search->level->passable, *at)) return true;
            for (size_t s = 0; s < VN_COUNT(steps); s++)
                if (!visit(search, (vn_voxel){at->x + steps[s].x, at->y + steps[s].y, at->z + steps[s].z}))
                    return false;
        }
    }
    return true;
}

static vn_status move_to_passable(const vn_level *level, vn_voxel *at, vn_error *error) {
    if (vn_bits_get(&level->passable, *at)) return VN_OK;
    flood search = {.level = level};
    VN_TRY(vn_bits_create(&search.seen, level->solid.size, &level->allocator, error));
    bool had_memory = spread(&search, at);
    vn_bits_free(&search.seen);
    vn_free(search.shell);
    vn_free(search.next);
    return had_memory ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to find a passable voxel");
}

static vn_status refuse(vn_point point, const char *why, vn_error *error) {
    return VN_FAIL(error, VN_BAD_ARGUMENT, "nothing is reachable from %.9g,%.9g,%.9g: %s", point.x, point.y, point.z,
                   why);
}

vn_status vn_seed_voxel(const vn_level *level, vn_point point, vn_voxel *at, vn_error *error) {
    vn_frame frame = vn_frame_of(level);
    double voxels[3];
    vn_frame_locate(&frame, point, voxels);
    bool is_inside = voxels[0] >= 0 && voxels[0] < (double)frame.size.x && voxels[1] >= 0 &&
                     voxels[1] < (double)frame.size.y && voxels[2] >= 0 && voxels[2] < (double)frame.size.z;
    if (!is_inside) return refuse(point, "it is outside the level", error);
    *at = (vn_voxel){(int64_t)voxels[0], (int64_t)voxels[1], (int64_t)voxels[2]};
    if (vn_bits_get(&level->solid, *at)) return refuse(point, "it is in a solid voxel", error);
    VN_TRY(move_to_passable(level, at, error));
    if (vn_bits_get(&level->passable, *at)) return VN_OK;
    return refuse(point, "the agent fits nowhere in the free space around it", error);
}

static vn_status keep_component_at(const vn_selection *chosen, const vn_level *level, vn_point point, vn_error *error) {
    vn_voxel at;
    VN_TRY(vn_seed_voxel(level, point, &at, error));
    chosen->is_kept[vn_component_at(&chosen->components, at)] = true;
    return VN_OK;
}

// Also keeps the components that off-mesh links lead to. Closed links count, because they may be opened later.
static void keep_linked(const vn_selection *chosen, const vn_edits *edits) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < edits->link_count; i++) {
            const vn_placed_link *link = &edits->links[i];
            int64_t from = vn_component_at(&chosen->components, link->ends[0]),
                    to = vn_component_at(&chosen->components, link->ends[1]);
            if (from < 0 || to < 0 || chosen->is_kept[from] == chosen->is_kept[to]) continue;
            if (link->given.is_one_way && !chosen->is_kept[from]) continue;
            has_grown = chosen->is_kept[from] = chosen->is_kept[to] = true;
        }
    }
}

// The bare level is rebaked around each obstacle, so what is pruned there must be on record. Call this before taking
// voxels away, and end_pruning after.
static vn_status begin_pruning(vn_level *level, vn_error *error) {
    vn_bits *pruned = &level->edits.pruned;
    if (level->edits.obstacle_count && !pruned->words)
        VN_TRY(vn_bits_create(pruned, level->solid.size, &level->allocator, error));
    if (pruned->words) vn_blend_whole(pruned, &level->passable, VN_OR);
    return VN_OK;
}

static void end_pruning(vn_level *level) {
    if (level->edits.pruned.words) vn_blend_whole(&level->edits.pruned, &level->passable, VN_AND_NOT);
    vn_note_overhaul(&level->edits);
}

static vn_status keep_components(vn_level *level, const vn_point *points, size_t count, vn_error *error) {
    vn_selection chosen;
    vn_status status = vn_selection_create(&chosen, &level->passable, &level->allocator, error);
    for (size_t i = 0; i < count && status == VN_OK; i++) status = keep_component_at(&chosen, level, points[i], error);
    if (status == VN_OK) status = begin_pruning(level, error);
    if (status == VN_OK) {
        keep_linked(&chosen, &level->edits);
        vn_clear_unselected(&chosen, &level->passable);
        end_pruning(level);
    }
    vn_selection_free(&chosen);
    return status;
}

typedef struct ground_flood {
    bool *is_reached;
    vn_ground_id *stack;
    size_t count;
} ground_flood;

static void reach_node(void *context, vn_ground_edge edge) {
    ground_flood *self = context;
    if (!self->is_reached[edge.other]) self->stack[self->count++] = edge.other;
    self->is_reached[edge.other] = true;
}

static vn_status flood_ground(vn_level *level, ground_flood *self, const vn_point *points, size_t count,
                              vn_error *error) {
    if (!self->is_reached || !self->stack) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to prune the level");
    for (size_t i = 0; i < count; i++) {
        vn_voxel at;
        VN_TRY(vn_seed_voxel(level, points[i], &at, error));
        reach_node(self, (vn_ground_edge){.other = vn_ground_at(&level->ground, at)});
    }
    const vn_edge_visit visit = {level, .takes_closed_links = true, .visit = reach_node, .context = self};
    while (self->count) vn_visit_ground_edges(&visit, self->stack[--self->count]);
    VN_TRY(begin_pruning(level, error));
    for (vn_ground_id id = 1; id < level->ground.count; id++)
        if (!self->is_reached[id] && !(level->ground.nodes[id].flags & VN_IS_UNUSED))
            vn_bits_clear(&level->passable, vn_ground_voxel(&level->ground, id));
    end_pruning(level);
    return VN_OK;
}

static vn_status keep_ground(vn_level *level, const vn_point *points, size_t count, vn_error *error) {
    ground_flood self = {vn_allocate_zeroed(&level->allocator, level->ground.count, sizeof(bool)),
                         vn_allocate(&level->allocator, level->ground.count, sizeof(vn_ground_id)), 0};
    vn_status status = flood_ground(level, &self, points, count, error);
    vn_free(self.is_reached);
    vn_free(self.stack);
    return status;
}

vn_status vn_level_keep_reachable(vn_level *level, const vn_point *points, size_t count, vn_error *error) {
    if (!level || !points || !count)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_keep_reachable needs a level and at least one point");
    // Like closed links, closed barriers may be opened later.
    vn_add_barred_voxels(vn_whole_patch(&level->passable), level);
    vn_box_tree closed = level->edits.closed_barriers;
    bool renumbers = vn_is_walker(level) && closed.root;
    level->edits.closed_barriers.root = 0;
    if (renumbers) vn_rebuild_ground(level);
    level->edits.closed_barriers = closed;
    vn_status status = (vn_is_walker(level) ? keep_ground : keep_components)(level, points, count, error);
    vn_apply_barriers(level, vn_whole_ibox(level->solid.size));
    if (status == VN_OK || renumbers) vn_rebuild_ground(level);
    if (status != VN_OK && renumbers) vn_note_overhaul(&level->edits);
    return status;
}
