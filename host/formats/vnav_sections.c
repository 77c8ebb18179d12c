// The payload of each section of a .vnav file.
#include "formats/vnav.h"

#include "core/error.h"
#include "core/memory.h"
#include "formats/packed_bits.h"
#include "formats/vnav_costs.h"
#include "level/ground/standing.h"
#include "level/ground/update.h"

#include <math.h>

enum { FLIER = 0, CRAWLER = 1, WALKER = 2 };
enum { NO_UP_AXIS = 0 };
enum { ALL_FREE_VOXELS = 0, PACKED = 1 };

typedef struct stored_volume {
    uint32_t size[3], reserved;
    vn_point origin, voxel_size;
} stored_volume;

typedef struct stored_agent {
    uint32_t kind, up_axis, shape, boundary;
    double radius, max_wall;
} stored_agent;

// It follows the agent of a walker.
typedef struct stored_walker {
    double height, max_step, max_slope, max_drop;
} stored_walker;

// Each value of vn_up, as the file has it.
static const uint32_t STORED_UPS[] = {3, 4, 1, 2, 5, 6};

_Static_assert(sizeof(stored_volume) == 64 && sizeof(stored_agent) == 32, "the file's structs have no padding");

static void write_volume(vn_sink *payload, const vn_level *level) {
    vn_voxel size = level->solid.size;
    stored_volume volume = {.size = {(uint32_t)size.x, (uint32_t)size.y, (uint32_t)size.z},
                            .origin = level->origin,
                            .voxel_size = vn_level_voxel_sides(level)};
    vn_sink_put(payload, &volume, sizeof volume);
}

static bool spans_finite_space(double origin, double voxel_size, uint32_t voxels) {
    return vn_is_voxel_size(voxel_size) && isfinite(origin + voxel_size * voxels);
}

vn_status vn_vnav_read_grid(vn_frame *frame, vn_point origin, vn_point side, const uint32_t size[3], vn_error *error) {
    *frame = (vn_frame){origin, fmax(side.x, side.y), .size = {size[0], size[1], size[2]}};
    for (int axis = 0; axis < 3 && frame->voxel_height.length == 0; axis++) {
        double *length = vn_point_axis(&side, axis);
        if (!(*length < frame->voxel_size && *length >= frame->voxel_size / 16)) continue;
        frame->voxel_height = (vn_voxel_height){*length, axis};
        *length = frame->voxel_size;
    }
    if (!spans_finite_space(origin.x, side.x, size[0]) || !spans_finite_space(origin.y, side.y, size[1]) ||
        !spans_finite_space(origin.z, side.z, size[2]))
        return VN_FAIL(error, VN_BAD_FILE, "the origin or the voxel size is out of range");
    if (side.x == side.y && side.x == side.z) return VN_OK;
    return VN_FAIL(error, VN_BAD_FILE, "the voxels are not cubes" VN_VNAV_NEEDS_NEWER);
}

static vn_status read_volume(vn_cursor *payload, vn_level *level, vn_error *error) {
    stored_volume volume;
    vn_cursor_take(payload, &volume, sizeof volume);
    vn_frame frame;
    VN_TRY(vn_vnav_read_grid(&frame, volume.origin, volume.voxel_size, volume.size, error));
    level->voxel_size = frame.voxel_size;
    level->voxel_height = frame.voxel_height;
    level->origin = volume.origin;
    vn_voxel size = {volume.size[0], volume.size[1], volume.size[2]};
    VN_TRY(vn_bits_create(&level->solid, size, &level->allocator, error));
    return vn_bits_create(&level->passable, size, &level->allocator, error);
}

static uint32_t kind_of(const vn_agent *agent) {
    return agent->kind == VN_AGENT_WALKER ? WALKER : agent->kind == VN_AGENT_CRAWLER ? CRAWLER : FLIER;
}

void vn_vnav_write_agent(vn_sink *payload, const vn_agent *agent) {
    stored_agent stored = {kind_of(agent), NO_UP_AXIS, agent->shape, agent->boundary, agent->radius, agent->max_wall};
    if (stored.kind == WALKER) stored.up_axis = STORED_UPS[agent->up];
    vn_sink_put(payload, &stored, sizeof stored);
    stored_walker walker = {agent->height, agent->max_step, agent->max_slope, agent->max_drop};
    if (stored.kind == WALKER) vn_sink_put(payload, &walker, sizeof walker);
}

static void read_walker(vn_cursor *payload, uint32_t up_axis, vn_agent *agent) {
    stored_walker walker;
    vn_cursor_take(payload, &walker, sizeof walker);
    agent->kind = VN_AGENT_WALKER;
    agent->height = walker.height;
    agent->max_step = walker.max_step;
    agent->max_slope = walker.max_slope;
    agent->max_drop = walker.max_drop;
    while ((size_t)agent->up < VN_COUNT(STORED_UPS) && STORED_UPS[agent->up] != up_axis) agent->up++;
}

// Only a walker depends on the up axis.
vn_status vn_vnav_read_agent(vn_cursor *payload, vn_agent *result, vn_error *error) {
    stored_agent stored;
    vn_cursor_take(payload, &stored, sizeof stored);
    if (stored.kind > WALKER || stored.shape > VN_SHAPE_BOX || stored.boundary > VN_BOUNDARY_OPEN)
        return VN_FAIL(error, VN_BAD_FILE, "the agent has an unknown kind, shape or boundary" VN_VNAV_NEEDS_NEWER);
    vn_agent agent = {.size = sizeof agent,
                      .radius = stored.radius,
                      .max_wall = stored.max_wall,
                      .shape = (vn_shape)stored.shape,
                      .boundary = (vn_boundary)stored.boundary,
                      .max_slope = 45};
    if (stored.kind == WALKER) read_walker(payload, stored.up_axis, &agent);
    VN_TRY(vn_agent_read(result, &agent, error));
    if (stored.kind == kind_of(result)) return VN_OK;
    return VN_FAIL(error, VN_BAD_FILE, "the agent's kind contradicts its maximum wall distance");
}

static void write_agent(vn_sink *payload, const vn_level *level) { vn_vnav_write_agent(payload, &level->agent); }

static vn_status read_agent(vn_cursor *payload, vn_level *level, vn_error *error) {
    VN_TRY(vn_vnav_read_agent(payload, &level->agent, error));
    if (level->voxel_height.length == 0 || vn_is_walker(level)) return VN_OK;
    return VN_FAIL(error, VN_BAD_FILE, "the voxels are not cubes" VN_VNAV_NEEDS_NEWER);
}

static void put_encoding(vn_sink *payload, uint8_t encoding) { vn_sink_put(payload, &encoding, sizeof encoding); }

// `solid` is NULL when the solid voxels themselves are being read.
static vn_status read_bits(vn_cursor *payload, vn_bits *bits, const vn_bits *solid, vn_error *error) {
    uint8_t encoding;
    vn_cursor_take(payload, &encoding, sizeof encoding);
    if (encoding > PACKED)
        return VN_FAIL(error, VN_BAD_FILE, "the voxels have an unknown encoding" VN_VNAV_NEEDS_NEWER);
    if (encoding == PACKED ? !vn_unpack_bits(payload, bits) : !solid)
        return VN_FAIL(error, VN_BAD_FILE, "the packed voxels do not fit the volume");
    if (encoding == ALL_FREE_VOXELS) vn_bits_invert(bits, solid);
    return VN_OK;
}

static void write_solid(vn_sink *payload, const vn_level *level) {
    put_encoding(payload, PACKED);
    vn_pack_bits(payload, &level->solid);
}

static vn_status read_solid(vn_cursor *payload, vn_level *level, vn_error *error) {
    return read_bits(payload, &level->solid, NULL, error);
}

static void write_passable(vn_sink *payload, const vn_level *level) {
    bool is_all_free = vn_bits_count(&level->solid) + vn_bits_count(&level->passable) == vn_volume(level->solid.size);
    put_encoding(payload, is_all_free ? ALL_FREE_VOXELS : PACKED);
    if (!is_all_free) vn_pack_bits(payload, &level->passable);
}

static vn_status read_passable(vn_cursor *payload, vn_level *level, vn_error *error) {
    VN_TRY(read_bits(payload, &level->passable, &level->solid, error));
    uint64_t both = 0;
    for (int64_t i = 0, count = vn_bits_word_count(&level->solid); i < count; i++)
        both |= level->solid.words[i] & level->passable.words[i];
    return both ? VN_FAIL(error, VN_BAD_FILE, "a solid voxel is marked passable") : VN_OK;
}

enum { HAS_SLOPES = 1, HAS_STEEP = 2 };

typedef struct stored_footing {
    uint32_t flags, drop_box_count;
} stored_footing;

static void write_footing(vn_sink *payload, const vn_level *level) {
    const vn_footing *footing = &level->footing;
    if (!vn_is_walker(level)) return;
    stored_footing stored = {(footing->has_slopes ? HAS_SLOPES : 0U) | (footing->steep.words ? HAS_STEEP : 0U), 0};
    for (size_t at = 0; at < footing->baked_marks; at++)
        stored.drop_box_count += footing->marks[at].mark == VN_MARK_DROPS;
    vn_sink_put(payload, &stored, sizeof stored);
    for (size_t at = 0; at < footing->baked_marks; at++) {
        vn_small_ibox box = vn_ibox_packed(footing->marks[at].box);
        if (footing->marks[at].mark == VN_MARK_DROPS) vn_sink_put(payload, &box, sizeof box);
    }
    if (footing->steep.words) vn_pack_bits(payload, &footing->steep);
}

static vn_status read_footing(vn_cursor *payload, vn_level *level, vn_error *error) {
    vn_footing *footing = &level->footing;
    stored_footing stored;
    vn_cursor_take(payload, &stored, sizeof stored);
    if (stored.flags > (HAS_SLOPES | HAS_STEEP) || stored.drop_box_count > VN_MOST_MARKS)
        return VN_FAIL(error, VN_BAD_FILE, "the ground has an unknown flag or too many marks" VN_VNAV_NEEDS_NEWER);
    footing->has_triangles = footing->has_slopes = stored.flags & HAS_SLOPES;
    footing->max_slope = level->agent.max_slope;
    footing->up = level->agent.up;
    footing->marks = vn_allocate(&level->allocator, stored.drop_box_count, sizeof *footing->marks);
    if (!footing->marks) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the ground's marks");
    while (footing->mark_count < stored.drop_box_count) {
        vn_small_ibox box;
        vn_cursor_take(payload, &box, sizeof box);
        footing->marks[footing->mark_count++] = (vn_marked_box){vn_ibox_unpacked(box), VN_MARK_DROPS};
    }
    footing->baked_marks = footing->mark_count;
    if (!(stored.flags & HAS_STEEP)) return VN_OK;
    VN_TRY(vn_bits_create(&footing->steep, level->solid.size, &level->allocator, error));
    return vn_unpack_bits(payload, &footing->steep)
               ? VN_OK
               : VN_FAIL(error, VN_BAD_FILE, "the packed voxels do not fit the volume");
}

// The graph is worked out from the voxels.
static vn_status read_ground(vn_cursor *payload, vn_level *level, vn_error *error) {
    if (!vn_is_walker(level)) return VN_FAIL(error, VN_BAD_FILE, "only a walker has ground");
    VN_TRY(read_footing(payload, level, error));
    vn_walker_job job;
    VN_TRY(vn_walker_job_for(&job, level, &level->agent, error));
    if (!vn_all_stand(&job, &level->solid, &level->passable))
        return VN_FAIL(error, VN_BAD_FILE, "a walker cannot stand in a voxel that is marked passable");
    return vn_build_ground(level, error);
}

static void write_source(vn_sink *payload, const vn_level *level) {
    if (level->source_hash) vn_sink_put(payload, &level->source_hash, sizeof level->source_hash);
}

static vn_status read_source(vn_cursor *payload, vn_level *level, vn_error *error) {
    (void)error;
    vn_cursor_take(payload, &level->source_hash, sizeof level->source_hash);
    return VN_OK;
}

// Data that was prepared for other passable voxels is of no use, so it is not saved.
static void write_prepared(vn_sink *payload, const vn_level *level, vn_prepared_kind kind) {
    const vn_prepared_section *section = vn_current_section(&level->prepared, kind, &level->passable);
    if (!section) return;
    vn_sink_put(payload, &section->passable_hash, sizeof section->passable_hash);
    vn_sink_put(payload, section->bytes, section->count);
}

static vn_status read_prepared(vn_cursor *payload, vn_level *level, vn_prepared_kind kind, vn_error *error) {
    vn_prepared_section *section = &level->prepared.sections[kind];
    vn_cursor_take(payload, &section->passable_hash, sizeof section->passable_hash);
    section->bytes = vn_allocate(&level->allocator, payload->left, 1);
    if (!section->bytes) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the prepared search data");
    section->count = payload->left;
    vn_cursor_take(payload, section->bytes, section->count);
    return VN_OK;
}

#define DEFINE_PREPARED_SECTION(name, kind)                                                                            \
    static void write_##name(vn_sink *payload, const vn_level *level) { write_prepared(payload, level, kind); }        \
    static vn_status read_##name(vn_cursor *payload, vn_level *level, vn_error *error) {                               \
        return read_prepared(payload, level, kind, error);                                                             \
    }

DEFINE_PREPARED_SECTION(region_graph, VN_PREPARED_REGION_GRAPH)
DEFINE_PREPARED_SECTION(trees, VN_PREPARED_TREES)
DEFINE_PREPARED_SECTION(landmarks, VN_PREPARED_LANDMARKS)
DEFINE_PREPARED_SECTION(ground_landmarks, VN_PREPARED_GROUND_LANDMARKS)

const vn_vnav_section *vn_vnav_section_at(size_t index) {
    static const vn_vnav_section SECTIONS[] = {
        {"VOLM", .write = write_volume, read_volume, .is_required = true, .is_in_every_file = true},
        {"AGNT", .write = write_agent, read_agent, .is_required = true, .is_in_every_file = true,
         .is_for_each_agent = true},
        {"SOLD", .write = write_solid, read_solid, .is_required = true, .is_in_every_file = true},
        {"PASS", .write = write_passable, read_passable, .is_required = true, .is_in_every_file = true,
         .is_for_each_agent = true},
        {"GRND", .write = write_footing, read_ground, .is_required = true, .is_for_each_agent = true},
        {"REGN", .write = vn_vnav_write_regions, vn_vnav_read_regions, .is_required = true},
        {"LINK", .write = vn_vnav_write_links, vn_vnav_read_links, .is_required = true, .is_for_each_agent = true},
        {"SRCE", .write = write_source, read_source, .is_required = false},
        {"GRPH", .write = write_region_graph, read_region_graph, .is_for_each_agent = true},
        {"TREE", .write = write_trees, read_trees, .is_for_each_agent = true},
        {"LMRK", .write = write_landmarks, read_landmarks, .is_for_each_agent = true},
        {"GLMK", .write = write_ground_landmarks, read_ground_landmarks, .is_for_each_agent = true},
    };
    return index < VN_COUNT(SECTIONS) ? &SECTIONS[index] : NULL;
}
