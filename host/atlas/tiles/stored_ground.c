#include "atlas/tiles/stored_ground.h"

#include "core/error.h"
#include "core/memory.h"
#include "formats/packed_bits.h"
#include "level/ground/standing.h"
#include "level/ground/update.h"

#include <string.h>

enum { HAS_SLOPES = 1, CONFINES_DROPS = 2 };

typedef struct ground_heading {
    uint32_t flags, drop_box_count;
    uint64_t steep_bytes;
} ground_heading;

typedef struct stored_drop_box {
    int32_t low[3], high[3];
} stored_drop_box;

static stored_drop_box stored_box_of(vn_ibox box) {
    return (stored_drop_box){{(int32_t)box.low.x, (int32_t)box.low.y, (int32_t)box.low.z},
                             {(int32_t)box.high.x, (int32_t)box.high.y, (int32_t)box.high.z}};
}

void vn_write_tile_ground(vn_sink *bytes, const vn_level *level) {
    const vn_footing *footing = &level->footing;
    ground_heading heading = {.flags = footing->has_slopes ? HAS_SLOPES : 0U};
    size_t begin = bytes->count;
    vn_sink_put(bytes, &heading, sizeof heading);
    for (size_t at = 0; at < footing->baked_marks; at++) {
        if (footing->marks[at].mark != VN_MARK_DROPS) continue;
        heading.flags |= CONFINES_DROPS;
        if (vn_ibox_is_empty(footing->marks[at].box)) continue;
        stored_drop_box box = stored_box_of(footing->marks[at].box);
        vn_sink_put(bytes, &box, sizeof box);
        heading.drop_box_count++;
    }
    size_t first_steep = bytes->count;
    if (footing->steep.words && vn_bits_count(&footing->steep)) vn_pack_bits(bytes, &footing->steep);
    heading.steep_bytes = bytes->count - first_steep;
    if (!bytes->has_failed) memcpy(bytes->bytes + begin, &heading, sizeof heading);
}

// Where drops are confined to boxes in other tiles, an empty box stands for those.
static vn_status read_drop_boxes(vn_cursor *bytes, size_t count, vn_level *level, vn_error *error) {
    vn_footing *footing = &level->footing;
    footing->marks = vn_allocate(&level->allocator, count + 1, sizeof *footing->marks);
    if (!footing->marks) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the ground's marks");
    footing->marks[0] = (vn_marked_box){{.low = {1, 1, 1}}, VN_MARK_DROPS};
    for (size_t at = 0; at < count; at++) {
        stored_drop_box box;
        vn_cursor_take(bytes, &box, sizeof box);
        footing->marks[at] = (vn_marked_box){
            {{box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}}, VN_MARK_DROPS};
    }
    footing->mark_count = footing->baked_marks = count ? count : 1;
    return VN_OK;
}

static vn_status read_footing(vn_cursor *bytes, vn_level *level, vn_error *error) {
    vn_footing *footing = &level->footing;
    ground_heading heading;
    vn_cursor_take(bytes, &heading, sizeof heading);
    bool is_confined = heading.flags & CONFINES_DROPS;
    if (heading.flags > (HAS_SLOPES | CONFINES_DROPS) || heading.drop_box_count > (is_confined ? VN_MOST_MARKS : 0))
        return VN_BAD_FILE;
    footing->has_triangles = footing->has_slopes = heading.flags & HAS_SLOPES;
    footing->max_slope = level->agent.max_slope;
    footing->up = level->agent.up;
    if (is_confined) VN_TRY(read_drop_boxes(bytes, heading.drop_box_count, level, error));
    vn_cursor steep = vn_cursor_split(bytes, heading.steep_bytes);
    if (bytes->has_failed) return VN_BAD_FILE;
    if (!heading.steep_bytes) return VN_OK;
    VN_TRY(vn_bits_create(&footing->steep, level->solid.size, &level->allocator, error));
    return vn_unpack_bits(&steep, &footing->steep) ? VN_OK : VN_BAD_FILE;
}

vn_status vn_read_tile_ground(vn_cursor *bytes, vn_level *level, vn_error *error) {
    VN_TRY(read_footing(bytes, level, error));
    vn_walker_job job;
    VN_TRY(vn_walker_job_for(&job, level, &level->agent, error));
    return vn_all_stand(&job, &level->solid, &level->passable) ? vn_build_ground(level, error) : VN_BAD_FILE;
}
