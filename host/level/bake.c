// The two bakes on the CPU: an agent's passable voxels, and a distance field for the whole volume.
#include "level/bake.h"

#include "core/error.h"
#include "core/memory.h"
#include "level/barriers.h"
#include "level/dilation.h"
#include "level/distances.h"
#include "level/ground/bake.h"
#include "level/ground/update.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

enum {
    LONGEST_DILATION = 20, // beyond about this reach, in voxels, a distance transform is quicker
    TILE = 16,             // this many rows along y and along z are dilated together, so that they stay in the cache
};

// ---- Passable voxels ----

// Keeps the passable voxels that are within a ball of some solid, or else those that are not.
typedef struct ball_filter {
    vn_bits *passable;
    vn_ball ball;
    bool keeps_near;
} ball_filter;

static bool has_any_in_rows(const vn_bits *bits, vn_ibox box) {
    int64_t words = (box.high.y - box.low.y + 1) * bits->row_words;
    for (int64_t z = box.low.z; z <= box.high.z; z++) {
        const uint64_t *rows = vn_bits_row(bits, box.low.y, z);
        uint64_t any = 0;
        for (int64_t word = 0; word < words; word++) any |= rows[word];
        if (any) return true;
    }
    return false;
}

// `room` is as wide as the level, and holds a whole tile.
static void filter_tile(const ball_filter *filter, const vn_bits *solid, vn_ibox box, vn_ball_table table,
                        vn_bits room) {
    if (!has_any_in_rows(filter->passable, box)) return;
    vn_voxel size = {solid->size.x, box.high.y - box.low.y + 1, box.high.z - box.low.z + 1};
    vn_patch near = {box.low, {size, room.row_words, room.words}};
    vn_ibox seen = vn_ibox_overlap(vn_ibox_grown(box, vn_ball_reach(filter->ball)), vn_whole_ibox(solid->size));
    if (!has_any_in_rows(solid, seen)) table.count = 0;
    vn_dilate_patch(near, vn_whole_patch(solid), table);
    uint64_t flip = filter->keeps_near ? 0 : UINT64_MAX;
    for (int64_t z = 0; z < size.z; z++) {
        uint64_t *to = vn_bits_row(filter->passable, box.low.y, box.low.z + z);
        const uint64_t *from = vn_bits_row(&near.bits, 0, z);
        for (int64_t word = 0; word < size.y * solid->row_words; word++) to[word] &= from[word] ^ flip;
    }
}

static vn_status filter_by_dilation(const ball_filter *filter, const vn_level *level, vn_error *error) {
    const vn_bits *solid = &level->solid;
    size_t side = 2 * (size_t)vn_ball_reach(filter->ball) + 1;
    vn_ball_row *rows = vn_allocate(&level->allocator, side * side, sizeof *rows);
    vn_bits room = {0};
    bool has_memory =
        rows && vn_bits_create(&room, (vn_voxel){solid->size.x, TILE, TILE}, &level->allocator, NULL) == VN_OK;
    vn_ball_table table = {rows, has_memory ? vn_ball_rows(filter->ball, rows) : 0};
    for (int64_t z = 0; has_memory && z < solid->size.z; z += TILE)
        for (int64_t y = 0; y < solid->size.y; y += TILE) {
            vn_ibox tile = {{0, y, z}, {solid->size.x - 1, y + TILE - 1, z + TILE - 1}};
            filter_tile(filter, solid, vn_ibox_overlap(tile, vn_whole_ibox(solid->size)), table, room);
        }
    vn_free(rows);
    vn_bits_free(&room);
    return has_memory ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to bake");
}

static void filter_row(void *context, const uint32_t *squares, int64_t y, int64_t z) {
    const ball_filter *filter = context;
    uint64_t *row = vn_bits_row(filter->passable, y, z);
    for (int64_t first = 0; first < filter->passable->size.x; first += 64) {
        uint64_t near = 0;
        for (int64_t x = vn_min(first + 64, filter->passable->size.x); x-- > first;)
            near = near << 1 | (squares[x] != VN_FAR);
        row[first / 64] &= filter->keeps_near ? near : ~near;
    }
}

static vn_status apply(ball_filter filter, const vn_level *level, vn_error *error) {
    if (vn_ball_reach(filter.ball) <= LONGEST_DILATION) return filter_by_dilation(&filter, level, error);
    return vn_visit_distances(&level->solid, filter.ball, &level->allocator, filter_row, &filter, error);
}

static vn_status find_passable(const vn_level *level, const vn_agent *agent, vn_bits *passable, vn_error *error) {
    vn_ibox room = vn_room_for_agent(level, agent);
    if (vn_ibox_is_empty(room)) return VN_OK;
    vn_bits_fill_box(passable, room.low, (vn_voxel){room.high.x + 1, room.high.y + 1, room.high.z + 1}, true);
    VN_TRY(apply((ball_filter){passable, vn_blocking_ball(agent, level->voxel_size), false}, level, error));
    if (agent->kind != VN_AGENT_CRAWLER) return VN_OK;
    return apply((ball_filter){passable, vn_near_ball(agent, level->voxel_size), true}, level, error);
}

vn_ibox vn_room_for_agent(const vn_level *level, const vn_agent *agent) {
    int margin = agent->boundary == VN_BOUNDARY_CLOSED ? vn_ball_reach(vn_blocking_ball(agent, level->voxel_size)) : 0;
    return vn_ibox_grown(vn_whole_ibox(level->solid.size), -margin);
}

vn_status vn_level_adopt_bake(vn_level *level, const vn_agent *agent, vn_bits passable, vn_error *error) {
    vn_ground ground;
    vn_status status = vn_allocate_ground(&ground, level, agent, &passable, error);
    vn_ground_free(status == VN_OK ? &level->ground : &ground);
    VN_TRY(status);
    level->ground = ground;
    vn_bits_free(&level->passable);
    level->passable = passable;
    level->agent = *agent;
    vn_bits_free(&level->edits.pruned);
    vn_apply_barriers(level, vn_whole_ibox(level->solid.size));
    vn_rebuild_ground(level);
    vn_note_overhaul(&level->edits);
    return VN_OK;
}

vn_status vn_level_bake(vn_level *level, const vn_agent *agent, vn_error *error) {
    if (!level) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_bake was given a null pointer");
    vn_agent chosen;
    VN_TRY(vn_agent_read(&chosen, agent, error));
    VN_TRY(vn_check_level_suits(level, &chosen, error));
    vn_bits passable;
    VN_TRY(vn_bits_create(&passable, level->solid.size, &level->allocator, error));
    vn_status status = chosen.kind == VN_AGENT_WALKER ? vn_find_walkable(level, &chosen, &passable, error)
                                                      : find_passable(level, &chosen, &passable, error);
    if (status == VN_OK) status = vn_level_adopt_bake(level, &chosen, passable, error);
    if (status != VN_OK) vn_bits_free(&passable);
    return status;
}

// ---- Distance fields ----

typedef struct field_writer {
    float *values;
    vn_voxel size;
    float half_voxel;
    bool is_closed; // whether the boundary counts as solid
} field_writer;

static int64_t to_edge(int64_t at, int64_t size) { return vn_min(at, size - 1 - at); }

// The arithmetic is in floats, step for step as in the kernels.
static void write_row(void *context, const uint32_t *squares, int64_t y, int64_t z) {
    const field_writer field = *(const field_writer *)context;
    float *row = field.values + (z * field.size.y + y) * field.size.x;
    int64_t row_edge = vn_min(to_edge(y, field.size.y), to_edge(z, field.size.z));
    for (int64_t x = 0; x < field.size.x; x++) {
        int64_t halves = 2 * vn_min(to_edge(x, field.size.x), row_edge) + 1;
        int64_t square = field.is_closed ? vn_min(squares[x], halves * halves) : squares[x];
        row[x] = square == VN_FAR ? INFINITY : sqrtf((float)square) * field.half_voxel;
    }
}

vn_status vn_check_field(const vn_level *level, vn_field field, size_t count, vn_error *error) {
    if ((unsigned)field > VN_FIELD_CLEARANCE)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%d is not a valid vn_field", field);
    if (level->voxel_height.length > 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a distance field needs voxels that are cubes");
    int64_t voxels = vn_volume(level->solid.size);
    if (count < (uint64_t)voxels)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the field needs room for %" PRId64 " floats, not %zu", voxels, count);
    if (level->voxel_size / 2 < FLT_MIN || level->voxel_size * 2 * VN_MAX_AXIS > FLT_MAX)
        return VN_FAIL(error, VN_OVER_LIMIT, "at voxel size %g, distances do not fit in a float", level->voxel_size);
    return VN_OK;
}

vn_status vn_level_field(const vn_level *level, vn_field field, const vn_agent *agent, float *values, size_t count,
                         vn_error *error) {
    if (!level || !values) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_field was given a null pointer");
    vn_agent chosen;
    VN_TRY(vn_agent_read(&chosen, agent, error));
    VN_TRY(vn_check_field(level, field, count, error));
    bool is_clearance = field == VN_FIELD_CLEARANCE;
    field_writer writer = {.size = level->solid.size,
                           .half_voxel = (float)(level->voxel_size / 2),
                           .is_closed = is_clearance && chosen.boundary == VN_BOUNDARY_CLOSED};
    writer.values = values;
    vn_ball everything = {VN_FAR - 1, is_clearance && chosen.shape == VN_SHAPE_BOX};
    return vn_visit_distances(&level->solid, everything, &level->allocator, write_row, &writer, error);
}
