#include "atlas/edits.h"

#include "atlas/grids.h"
#include "core/error.h"
#include "core/memory.h"
#include "level/barriers.h"
#include "level/regions_and_links.h"
#include "level/staging.h"
#include "nav/shapes.h"
#include "voxelise/scene.h"

// Pruned space that came back could reach into tiles that are not loaded.
static const vn_carve_options CARVING = {.size = sizeof CARVING, .keeps_pruned = 1};

static vn_status no_memory(vn_error *error) {
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to edit the world");
}

static vn_box region_box(const vn_region *region) { return vn_box_grown(region->box, region->radius); }

static vn_box shape_box(const vn_atlas_shape *shape) { return vn_box_moved(shape->scene->extent, shape->offset); }

static vn_box barrier_box(const vn_barrier_rectangle *rectangle) {
    return vn_box_around(rectangle->centre,
                         vn_plus(vn_absolute(rectangle->half_axes[0]), vn_absolute(rectangle->half_axes[1])));
}

// Whether an edit in the box is made on the level. Making, undoing and replaying must all agree on it.
static bool reaches(vn_box box, const vn_level *level) {
    vn_frame frame = vn_frame_of(level);
    return vn_boxes_touch(vn_box_grown(box, frame.voxel_size / 2), vn_grid_box(&frame, vn_whole_ibox(frame.size)));
}

// A visit to the loaded tiles that an edit reaches. It returns their levels, and NULL after the last.
static vn_level **next_levels(vn_tile_walk *walk) {
    VN_FOR_EACH_TILE (tile, *walk) {
        vn_level **levels = walk->atlas->tiles[tile].levels;
        if (levels && reaches(walk->box, levels[0])) return levels;
    }
    return NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `level` is declared here
#define FOR_EACH_LEVEL(level, atlas, box)                                                                              \
    for (vn_tile_walk walk = vn_tile_walk_start(atlas, box, true), *once = &walk; once; once = NULL)                   \
        for (vn_level * *levels; (levels = next_levels(&walk));)                                                       \
            for (vn_level **level = levels; level < levels + (atlas)->agent_count; level++)
// NOLINTEND(bugprone-macro-parentheses)

// What was learnt of an unloaded tile's openings may no longer hold.
static void note_edit(vn_atlas *atlas, vn_box box, bool is_carve) {
    vn_tile_walk walk = vn_tile_walk_start(atlas, box, true);
    VN_FOR_EACH_TILE (tile, walk) {
        vn_tile *self = &atlas->tiles[tile];
        vn_free(self->learnt);
        self->learnt = NULL;
        self->is_touched = true;
        self->is_carved |= is_carve;
    }
    double widest = atlas->ground_reach;
    for (const vn_agent *agent = atlas->agents; agent < atlas->agents + atlas->agent_count; agent++)
        widest = fmax(widest, fmax(agent->radius, isfinite(agent->max_wall) ? agent->max_wall : 0));
    vn_atlas_note_change(atlas, vn_box_grown(box, widest + 2 * atlas->coarsest_voxel), true);
}

// ---- Regions ----

// A region is convex, so it holds a box if it holds the corners.
static bool holds_tile(const vn_atlas *atlas, const vn_region *region, int64_t tile) {
    vn_box hull = vn_grid_hull(&vn_volume_of_tile(atlas, tile)->frame, vn_tile_core(atlas, tile));
    for (int corner = 0; corner < 8; corner++) {
        vn_point at = {(corner & 1 ? hull.high : hull.low).x, (corner & 2 ? hull.high : hull.low).y,
                       (corner & 4 ? hull.high : hull.low).z};
        if (vn_distance_to_box(region->box, at) > region->radius) return false;
    }
    return true;
}

// Without this, a route would prefer every unloaded tile of a dear region to the loaded ones.
static void update_tile_areas(vn_atlas *atlas, const vn_region *changed) {
    vn_tile_walk walk = vn_tile_walk_start(atlas, region_box(changed), false);
    VN_FOR_EACH_TILE (tile, walk) {
        if (!holds_tile(atlas, changed, tile)) continue;
        vn_area area = {0};
        for (const vn_atlas_region *region = atlas->regions; region && region < atlas->regions + atlas->region_count;
             region++) {
            if (!holds_tile(atlas, &region->given, tile)) continue;
            area.sixteenths = (uint16_t)vn_max(area.sixteenths, (int64_t)(region->given.multiplier * VN_SIXTEENTHS));
            area.tags |= (uint16_t)region->given.tags;
        }
        atlas->tiles[tile].area = area;
    }
}

vn_status vn_atlas_add_region(vn_atlas *atlas, vn_id id, const vn_region *region, vn_error *error) {
    VN_TRY(vn_check_region(region, error));
    if (!vn_reserve(&atlas->allocator, &atlas->regions, atlas->region_count + 1, sizeof *atlas->regions))
        return no_memory(error);
    FOR_EACH_LEVEL (level, atlas, region_box(region)) VN_TRY(vn_reserve_region(*level, error));
    FOR_EACH_LEVEL (level, atlas, region_box(region)) VN_TRY(vn_place_region(*level, region, &id, error));
    vn_atlas_region *added = &atlas->regions[atlas->region_count++];
    *added = (vn_atlas_region){id, *region};
    added->given.multiplier = round(region->multiplier * VN_SIXTEENTHS) / VN_SIXTEENTHS;
    update_tile_areas(atlas, region);
    note_edit(atlas, region_box(region), false);
    return VN_OK;
}

bool vn_atlas_remove_region(vn_atlas *atlas, vn_id id) {
    size_t index = vn_index_of_id(atlas->regions, atlas->region_count, sizeof *atlas->regions, id);
    if (index == atlas->region_count) return false;
    vn_region removed = atlas->regions[index].given;
    vn_box box = region_box(&removed);
    FOR_EACH_LEVEL (level, atlas, box) vn_remove_region_or_link(*level, id);
    vn_remove_at(atlas->regions, &atlas->region_count, sizeof *atlas->regions, index);
    update_tile_areas(atlas, &removed);
    note_edit(atlas, box, false);
    return true;
}

// ---- Obstacles and carves ----

typedef struct staged_list {
    const vn_allocator *allocator;
    vn_staged_edit *items;
    size_t count;
} staged_list;

static vn_status conclude(staged_list *list, vn_status status) {
    for (size_t at = 0; at < list->count; at++) vn_conclude_edit(&list->items[at], status);
    vn_free(list->items);
    *list = (staged_list){.allocator = list->allocator};
    return status;
}

// `voxels` is NULL to remove an obstacle.
static vn_status stage_one(staged_list *list, vn_level *level, vn_id id, const vn_patch *voxels, vn_error *error) {
    if (!vn_reserve(list->allocator, &list->items, list->count + 1, sizeof *list->items)) return no_memory(error);
    vn_staged_edit *edit = &list->items[list->count++];
    if (!id) return vn_stage_carve(edit, level, voxels, &CARVING, error);
    if (!voxels) return vn_stage_remove_obstacle(edit, level, id, error);
    return (vn_obstacle_with_id(&level->edits, id) ? vn_stage_move_obstacle : vn_stage_add_obstacle)(edit, level, id,
                                                                                                     voxels, error);
}

// The levels have one grid, so the scene is voxelised once.
static vn_status stage_shape(staged_list *list, vn_level *const *levels, size_t count, const vn_atlas_shape *shape,
                             vn_error *error) {
    vn_patch voxels;
    vn_status status =
        (shape->id ? vn_obstacle_shape : vn_carve_shape)(&voxels, levels[0], shape->scene, shape->offset, error);
    for (size_t at = 0; at < count && status == VN_OK; at++)
        status = stage_one(list, levels[at], shape->id, &voxels, error);
    vn_bits_free(&voxels.bits);
    return status;
}

// Either shape may be NULL.
static vn_status stage_exchange(staged_list *list, const vn_atlas *atlas, const vn_atlas_shape *old,
                                const vn_atlas_shape *shape, vn_error *error) {
    if (old)
        FOR_EACH_LEVEL (level, atlas, shape_box(old))
            if (!shape || !reaches(shape_box(shape), *level)) VN_TRY(stage_one(list, *level, old->id, NULL, error));
    if (!shape) return VN_OK;
    vn_tile_walk walk = vn_tile_walk_start(atlas, shape_box(shape), true);
    for (vn_level **levels; (levels = next_levels(&walk));)
        VN_TRY(stage_shape(list, levels, atlas->agent_count, shape, error));
    return VN_OK;
}

static vn_status exchange(vn_atlas *atlas, const vn_atlas_shape *old, const vn_atlas_shape *shape, vn_error *error) {
    staged_list list = {.allocator = &atlas->allocator};
    VN_TRY(conclude(&list, stage_exchange(&list, atlas, old, shape, error)));
    if (old) note_edit(atlas, shape_box(old), false);
    if (shape) note_edit(atlas, shape_box(shape), !shape->id);
    return VN_OK;
}

// Puts a copy of the scene at `index` in the array, which is its end for a new shape.
static vn_status set_shape(vn_atlas *atlas, vn_atlas_shape **shapes, size_t *count, size_t index, vn_atlas_shape shape,
                           const vn_scene *scene, vn_error *error) {
    VN_TRY(shape.id ? vn_check_obstacle(scene, shape.offset, error)
                    : vn_check_carve(scene, shape.offset, atlas->finest_voxel, error));
    if (!vn_reserve(&atlas->allocator, shapes, index + 1, sizeof shape)) return no_memory(error);
    const vn_atlas_shape *old = index < *count ? &(*shapes)[index] : NULL;
    vn_status status = vn_scene_copy(scene, &atlas->allocator, &shape.scene, error);
    if (status == VN_OK) status = exchange(atlas, old, &shape, error);
    vn_scene_destroy(status != VN_OK ? shape.scene : old ? old->scene : NULL);
    VN_TRY(status);
    (*shapes)[index] = shape;
    *count += !old;
    return VN_OK;
}

static size_t obstacle_index(const vn_atlas *atlas, vn_id id) {
    return vn_index_of_id(atlas->obstacles, atlas->obstacle_count, sizeof *atlas->obstacles, id);
}

bool vn_atlas_has_obstacle(const vn_atlas *atlas, vn_id id) {
    return obstacle_index(atlas, id) < atlas->obstacle_count;
}

vn_status vn_atlas_set_obstacle(vn_atlas *atlas, vn_id id, const vn_scene *scene, vn_point offset, vn_error *error) {
    return set_shape(atlas, &atlas->obstacles, &atlas->obstacle_count, obstacle_index(atlas, id),
                     (vn_atlas_shape){.id = id, .offset = offset}, scene, error);
}

vn_status vn_atlas_remove_obstacle(vn_atlas *atlas, vn_id id, vn_error *error) {
    size_t index = obstacle_index(atlas, id);
    VN_TRY(exchange(atlas, &atlas->obstacles[index], NULL, error));
    vn_scene_destroy(atlas->obstacles[index].scene);
    vn_remove_at(atlas->obstacles, &atlas->obstacle_count, sizeof *atlas->obstacles, index);
    return VN_OK;
}

vn_status vn_atlas_carve(vn_atlas *atlas, const vn_scene *scene, vn_point offset, vn_error *error) {
    return set_shape(atlas, &atlas->carves, &atlas->carve_count, atlas->carve_count, (vn_atlas_shape){.offset = offset},
                     scene, error);
}

// ---- Barriers ----

static vn_status place_barriers(const vn_atlas *atlas, const vn_atlas_barrier *barrier, vn_error *error) {
    FOR_EACH_LEVEL (level, atlas, barrier_box(&barrier->rectangle))
        VN_TRY(vn_add_barrier(*level, barrier->id, &barrier->rectangle, error));
    return VN_OK;
}

vn_status vn_atlas_add_barrier(vn_atlas *atlas, vn_id id, const vn_barrier_rectangle *rectangle, vn_error *error) {
    if (!vn_reserve(&atlas->allocator, &atlas->barriers, atlas->barrier_count + 1, sizeof *atlas->barriers))
        return no_memory(error);
    vn_atlas_barrier barrier = {id, *rectangle, false};
    vn_status status = place_barriers(atlas, &barrier, error);
    if (status == VN_OK) atlas->barriers[atlas->barrier_count++] = barrier;
    else
        FOR_EACH_LEVEL (level, atlas, barrier_box(rectangle)) vn_remove_barrier(*level, id);
    return status;
}

static size_t barrier_index(const vn_atlas *atlas, vn_id id) {
    return vn_index_of_id(atlas->barriers, atlas->barrier_count, sizeof *atlas->barriers, id);
}

bool vn_atlas_open_barrier(vn_atlas *atlas, vn_id id, bool is_open) {
    if (barrier_index(atlas, id) == atlas->barrier_count) return false;
    vn_atlas_barrier *barrier = &atlas->barriers[barrier_index(atlas, id)];
    if (barrier->is_closed != is_open) return true;
    barrier->is_closed = !is_open;
    FOR_EACH_LEVEL (level, atlas, barrier_box(&barrier->rectangle)) vn_open_barrier(*level, id, is_open);
    note_edit(atlas, barrier_box(&barrier->rectangle), false);
    return true;
}

bool vn_atlas_remove_barrier(vn_atlas *atlas, vn_id id) {
    if (!vn_atlas_open_barrier(atlas, id, true)) return false;
    size_t index = barrier_index(atlas, id);
    FOR_EACH_LEVEL (level, atlas, barrier_box(&atlas->barriers[index].rectangle)) vn_remove_barrier(*level, id);
    vn_remove_at(atlas->barriers, &atlas->barrier_count, sizeof *atlas->barriers, index);
    return true;
}

// ---- Replaying ----

static vn_status replay_shapes(const vn_atlas_shape *shapes, size_t shape_count, vn_level *const *levels, size_t count,
                               vn_error *error) {
    staged_list list = {.allocator = &levels[0]->allocator};
    for (size_t at = 0; at < shape_count; at++)
        if (reaches(shape_box(&shapes[at]), levels[0]))
            VN_TRY(conclude(&list, stage_shape(&list, levels, count, &shapes[at], error)));
    return VN_OK;
}

static vn_status replay_regions_and_barriers(const vn_atlas *atlas, vn_level *level, vn_error *error) {
    for (size_t at = 0; at < atlas->region_count; at++) {
        vn_atlas_region region = atlas->regions[at];
        if (reaches(region_box(&region.given), level)) VN_TRY(vn_place_region(level, &region.given, &region.id, error));
    }
    for (size_t at = 0; at < atlas->barrier_count; at++) {
        const vn_atlas_barrier *barrier = &atlas->barriers[at];
        if (!reaches(barrier_box(&barrier->rectangle), level)) continue;
        VN_TRY(vn_add_barrier(level, barrier->id, &barrier->rectangle, error));
        vn_open_barrier(level, barrier->id, !barrier->is_closed);
    }
    return VN_OK;
}

vn_status vn_replay_edits(const vn_atlas *atlas, vn_level *const *levels, size_t count, vn_error *error) {
    VN_TRY(replay_shapes(atlas->carves, atlas->carve_count, levels, count, error));
    VN_TRY(replay_shapes(atlas->obstacles, atlas->obstacle_count, levels, count, error));
    for (size_t at = 0; at < count; at++) VN_TRY(replay_regions_and_barriers(atlas, levels[at], error));
    return VN_OK;
}
