#include "level/crop.h"

#include "core/error.h"
#include "level/frame.h"
#include "level/ground/bake.h"
#include "level/level.h"

#include <math.h>

// The 64 voxels of a row that start at `x`. Voxels outside the row read as 0.
static uint64_t word_from(const uint64_t *row, int64_t row_words, int64_t x) {
    int64_t word = x >> 6, shift = x & 63;
    uint64_t low = word >= 0 && word < row_words ? row[word] : 0;
    uint64_t high = word >= -1 && word + 1 < row_words ? row[word + 1] : 0;
    return shift ? low >> shift | high << (64 - shift) : low;
}

static void copy_from(vn_bits *to, const vn_bits *from, vn_voxel offset) {
    for (int64_t z = vn_max(-offset.z, 0); z < vn_min(to->size.z, from->size.z - offset.z); z++)
        for (int64_t y = vn_max(-offset.y, 0); y < vn_min(to->size.y, from->size.y - offset.y); y++) {
            const uint64_t *source = vn_bits_row(from, y + offset.y, z + offset.z);
            uint64_t *row = vn_bits_row(to, y, z);
            for (int64_t word = 0; word < to->row_words; word++)
                row[word] = word_from(source, from->row_words, offset.x + 64 * word);
            row[to->row_words - 1] &= UINT64_MAX >> (64 * to->row_words - to->size.x);
        }
}

// A frame is fitted with cubes, so short voxels are stretched to cubes for that. `low` is the bounds' corner in voxels.
static vn_status frame_in_grid(vn_frame *frame, const vn_frame *grid, vn_box bounds, const double low[3],
                               vn_error *error) {
    vn_voxel_height height = grid->voxel_height;
    int axis = (int)height.axis;
    double anchor = vn_coordinate(grid->origin, axis), high[3];
    vn_frame_locate(grid, bounds.high, high);
    if (height.length > 0) {
        *vn_point_axis(&bounds.low, axis) = anchor + low[axis] * grid->voxel_size;
        *vn_point_axis(&bounds.high, axis) = anchor + high[axis] * grid->voxel_size;
    }
    VN_TRY(vn_frame_around(frame, bounds, 0, grid->origin, grid->voxel_size, error));
    frame->voxel_height = height;
    if (height.length > 0) *vn_point_axis(&frame->origin, axis) = anchor + floor(low[axis]) * height.length;
    return VN_OK;
}

vn_status vn_level_crop(const vn_level *level, vn_box bounds, vn_level **cropped, vn_error *error) {
    *cropped = NULL;
    if (vn_level_has_regions_or_links(level) || !vn_is_bare(&level->edits))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a level with regions, links or obstacles cannot be cropped");
    vn_frame old = vn_frame_of(level), frame;
    vn_bits solid;
    VN_TRY(vn_check_box(bounds, "the bounds", error));
    double low[3];
    vn_frame_locate(&old, bounds.low, low);
    VN_TRY(frame_in_grid(&frame, &old, bounds, low, error));
    VN_TRY(vn_bits_create(&solid, frame.size, &level->allocator, error));
    copy_from(&solid, &level->solid,
              (vn_voxel){(int64_t)floor(low[0]), (int64_t)floor(low[1]), (int64_t)floor(low[2])});
    return vn_level_adopt_in(&frame, &solid, &level->allocator, cropped, error);
}

vn_status vn_copy_solids(const vn_level *solids, const vn_allocator *allocator, vn_level **level, vn_error *error) {
    *level = NULL;
    vn_bits copy;
    VN_TRY(vn_bits_create(&copy, solids->solid.size, allocator, error));
    vn_blend_whole(&copy, &solids->solid, VN_COPY);
    vn_frame frame = vn_frame_of(solids);
    return vn_level_adopt_in(&frame, &copy, allocator, level, error);
}

vn_status vn_copy_solids_for(const vn_agent *agent, const vn_level *solids, const vn_allocator *allocator,
                             vn_level **level, vn_error *error) {
    VN_TRY(vn_copy_solids(solids, allocator, level, error));
    return agent && agent->size >= sizeof *agent && vn_implied_kind(agent) == VN_AGENT_WALKER
               ? vn_copy_footing(*level, solids, error)
               : VN_OK;
}
