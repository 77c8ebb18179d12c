#include "atlas/search/survey.h"

#include "atlas/search/bricks.h"
#include "atlas/space.h"

enum { ROWS_PER_TILE = 8, ROWS_READ_AT_ONCE = 4 };

static void read_box(const vn_atlas_view *view, const vn_bits *bits, vn_ibox box, bool stops_at_set,
                     vn_voxel_survey *survey) {
    int64_t rows = 0;
    for (int64_t x = box.low.x; x <= box.high.x; x = (x | 63) + 1) {
        uint64_t wanted = UINT64_MAX << (x & 63) & UINT64_MAX >> (63 - (vn_min(box.high.x, x | 63) & 63));
        for (int64_t z = box.low.z; z <= box.high.z && !(survey->has_set && (stops_at_set || survey->has_unset)); z++) {
            uint64_t any = 0, all = wanted;
            const uint64_t *word = vn_bits_row(bits, box.low.y, z) + (x >> 6);
            for (int64_t y = box.low.y; y <= box.high.y; y++, word += bits->row_words) {
                any |= *word;
                all &= *word;
            }
            survey->has_set |= (any & wanted) != 0;
            survey->has_unset |= all != wanted;
            rows += box.high.y - box.low.y + 1;
        }
    }
    vn_count_rows(view, rows / ROWS_READ_AT_ONCE);
}

// Returns whether a forbidden region holds the whole box.
static bool read_regions(const vn_atlas_view *view, const vn_level *level, vn_ibox box, vn_voxel_survey *survey) {
    for (int is_cheap = 0; is_cheap < 2; is_cheap++) {
        vn_box_walk walk;
        vn_box_walk_start(&walk, &level->edits.region_trees[is_cheap], box);
        for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
            const vn_placed_region *region = vn_region_with_id(&level->edits, leaf->item);
            bool is_whole = vn_region_holds_box(level, region, box), is_forbidden = region->area.tags & view->forbidden;
            vn_count_rows(view, 2 * (int64_t)ROWS_PER_TILE);
            if (is_whole && is_forbidden) return true;
            if (!is_whole && vn_same_voxel(box.low, box.high)) continue;
            survey->has_varied_areas |= !is_whole || is_forbidden;
            survey->has_forbidden |= is_forbidden;
        }
    }
    return false;
}

static vn_voxel_survey survey_box(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_ibox box,
                                  bool reads_solid) {
    vn_voxel_survey survey = {.hidden_tile = VN_NO_TILE};
    vn_ibox places = vn_places_in(volume, box);
    VN_FOR_EACH_VOXEL (place, places) {
        vn_tile_cursor cursor = vn_cursor_at_place(view, volume, place);
        const vn_level *level = cursor.level;
        vn_ibox part = vn_ibox_from(cursor.corner, vn_ibox_overlap(box, cursor.core));
        survey.tile_count++;
        vn_count_rows(view, ROWS_PER_TILE);
        if (!level) survey.hidden_tile = cursor.tile;
        else if (!reads_solid && level->edits.region_count && read_regions(view, level, part, &survey))
            survey.has_unset = true;
        else read_box(view, reads_solid ? &level->solid : &level->passable, part, reads_solid, &survey);
    }
    // A region may end just where a tile does.
    survey.has_varied_areas |=
        survey.tile_count > 1 && !reads_solid && vn_atlas_has_regions_in(view, vn_grid_hull(&volume->frame, box));
    return survey;
}

vn_voxel_survey vn_survey_passable(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_ibox box) {
    return survey_box(view, volume, box, false);
}

vn_voxel_survey vn_survey_solid(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_ibox box) {
    return survey_box(view, volume, box, true);
}

uint64_t vn_passable_word(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_voxel corner) {
    vn_ibox brick = {corner, vn_voxel_plus(corner, (vn_voxel){3, 3, 3})}, places = vn_places_in(volume, brick);
    uint64_t word = 0;
    VN_FOR_EACH_VOXEL (place, places) {
        vn_tile_cursor cursor = vn_cursor_at_place(view, volume, place);
        if (!cursor.level) continue;
        vn_ibox part = vn_ibox_overlap(brick, cursor.core), own = vn_ibox_from(cursor.corner, part);
        int64_t count = part.high.x - part.low.x + 1;
        for (vn_voxel at = part.low; at.z <= part.high.z; at.z++)
            for (at.y = part.low.y; at.y <= part.high.y; at.y++) {
                const uint64_t *row =
                    vn_bits_row(&cursor.level->passable, at.y - cursor.corner.y, at.z - cursor.corner.z);
                word |= (vn_row_bits(row, own.low.x, count) & ((1U << count) - 1)) << vn_word_bit(at);
            }
        vn_count_rows(view, 2 * (int64_t)ROWS_PER_TILE);
        if (!view->forbidden || !vn_has_regions_in(cursor.level, own)) continue;
        vn_count_rows(view, 4 * vn_ibox_volume(part));
        VN_FOR_EACH_VOXEL (at, part)
            if (!vn_view_allows(view, cursor.level, vn_voxel_minus(at, cursor.corner)))
                word &= ~(UINT64_C(1) << vn_word_bit(at));
    }
    return word;
}
