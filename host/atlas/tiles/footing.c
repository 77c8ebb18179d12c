#include "atlas/tiles/footing.h"

#include "atlas/grids.h"
#include "atlas/tiles/build.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"

static vn_status append_mark(vn_level *level, vn_marked_box marked, vn_error *error) {
    vn_footing *footing = &level->footing;
    if (!vn_reserve(&level->allocator, &footing->marks, footing->mark_count + 1, sizeof marked))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a level's marks");
    footing->marks[footing->mark_count++] = marked;
    return VN_OK;
}

// Gives the mark in the tile's voxels, and returns whether the tile needs it. A box for drops confines them wherever it
// is, so one that is elsewhere becomes empty. An obstacle's mark reaches a step below its box.
static bool mark_in_tile(const vn_footing *whole, size_t index, vn_ibox held, vn_marked_box *marked) {
    *marked = whole->marks[index];
    bool is_for_drops = marked->mark == VN_MARK_DROPS;
    vn_ibox reached = vn_ibox_grown(marked->box, is_for_drops ? 0 : VN_TALLEST_WALKER);
    bool is_near = !vn_ibox_is_empty(vn_ibox_overlap(reached, held));
    marked->box = is_near ? vn_ibox_from(held.low, marked->box) : (vn_ibox){.low = {1, 1, 1}};
    return is_for_drops || (is_near && index >= whole->baked_marks);
}

vn_status vn_cut_out_footing(vn_level *level, const vn_level *whole, const vn_atlas *atlas, int64_t tile,
                             vn_error *error) {
    const vn_footing *from = &whole->footing;
    vn_footing *footing = &level->footing;
    *footing = (vn_footing){.has_triangles = from->has_triangles,
                            .has_slopes = from->has_slopes,
                            .max_slope = from->max_slope,
                            .up = from->up};
    vn_ibox held = vn_tile_voxels(atlas, tile);
    for (size_t at = 0; at < from->mark_count; at++) {
        vn_marked_box marked;
        if (mark_in_tile(from, at, held, &marked)) VN_TRY(append_mark(level, marked, error));
        if (at < from->baked_marks) footing->baked_marks = footing->mark_count;
    }
    return from->steep.words ? vn_cut_out_tile(&footing->steep, &from->steep, atlas, tile, error) : VN_OK;
}

vn_status vn_hash_footing_of(const vn_level *whole, const vn_atlas *atlas, int64_t tile, uint64_t *hash,
                             vn_error *error) {
    const vn_footing *from = &whole->footing;
    vn_ibox held = vn_tile_voxels(atlas, tile);
    for (size_t at = 0; at < from->mark_count; at++) {
        vn_marked_box marked;
        if (mark_in_tile(from, at, held, &marked))
            *hash =
                vn_hash(&marked.box, sizeof marked.box, *hash + 2 * (uint64_t)marked.mark + (at < from->baked_marks));
    }
    *hash += from->has_slopes;
    return from->steep.words ? vn_hash_tile_of(&from->steep, atlas, tile, hash, error) : VN_OK;
}

static bool has_mark(const vn_footing *footing, vn_ibox box) {
    for (const vn_marked_box *marked = footing->marks; marked && marked < footing->marks + footing->mark_count;
         marked++)
        if (vn_same_voxel(marked->box.low, box.low) && vn_same_voxel(marked->box.high, box.high)) return true;
    return false;
}

vn_status vn_paste_footing(vn_level *whole, const vn_level *level, const vn_atlas *atlas, int64_t tile,
                           vn_error *error) {
    const vn_footing *from = &level->footing;
    vn_footing *footing = &whole->footing;
    vn_voxel corner = vn_tile_voxels(atlas, tile).low;
    footing->has_triangles = footing->has_slopes |= from->has_slopes;
    footing->max_slope = from->max_slope;
    footing->up = from->up;
    for (const vn_marked_box *marked = from->marks; marked && marked < from->marks + from->mark_count; marked++) {
        vn_ibox box = marked->box;
        // An empty box only says that drops are confined, so the first real one replaces it.
        if (vn_ibox_is_empty(box) && footing->mark_count) continue;
        if (footing->mark_count && vn_ibox_is_empty(footing->marks[0].box)) footing->mark_count = 0;
        box = (vn_ibox){vn_voxel_plus(box.low, corner), vn_voxel_plus(box.high, corner)};
        if (!has_mark(footing, box)) VN_TRY(append_mark(whole, (vn_marked_box){box, VN_MARK_DROPS}, error));
    }
    footing->baked_marks = footing->mark_count;
    if (!from->steep.words) return VN_OK;
    if (!footing->steep.words) VN_TRY(vn_bits_create(&footing->steep, whole->solid.size, &whole->allocator, error));
    vn_blit(vn_whole_patch(&footing->steep), (vn_patch){corner, from->steep}, vn_tile_core(atlas, tile), VN_COPY);
    return VN_OK;
}
