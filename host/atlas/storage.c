#include "atlas/storage.h"

#include "atlas/edits.h"
#include "atlas/links.h"
#include "atlas/volumes.h"
#include "core/error.h"
#include "core/memory.h"
#include "formats/vnav.h"
#include "voxelise/scene.h"

#include <inttypes.h>

// ---- Volumes, tiles and openings ----

typedef struct stored_tiled_volume {
    uint32_t size[3], tile_size, halo, reserved;
    vn_point origin, voxel_size;
} stored_tiled_volume;

_Static_assert(sizeof(stored_tiled_volume) == 72 && sizeof(vn_stored_tile) == 40 && sizeof(vn_tile_opening) == 16,
               "the file's structs have no padding");

static uint32_t widest_halo(const vn_atlas_volume *volume) {
    return (uint32_t)vn_max(volume->halo.x, vn_max(volume->halo.y, volume->halo.z));
}

// With a walker, the halo's width along each axis follows a volume's record.
static bool has_walker(const vn_atlas *atlas) {
    for (size_t agent = 0; agent < atlas->agent_count; agent++)
        if (vn_agent_walks(atlas, agent)) return true;
    return false;
}

void vn_write_tile_directory(vn_sink *payload, const vn_atlas *atlas) {
    vn_sink_put(payload, &(uint64_t){atlas->opening_count}, sizeof(uint64_t));
    if (atlas->opening_count) vn_sink_put(payload, atlas->openings, atlas->opening_count * sizeof *atlas->openings);
    for (const vn_atlas_volume *volume = atlas->volumes; volume < atlas->volumes + atlas->volume_count; volume++) {
        vn_voxel size = volume->frame.size;
        stored_tiled_volume stored = {{(uint32_t)size.x, (uint32_t)size.y, (uint32_t)size.z},
                                      (uint32_t)volume->tile_size,
                                      widest_halo(volume),
                                      0,
                                      volume->frame.origin,
                                      vn_frame_sides(&volume->frame)};
        const uint32_t halo[] = {(uint32_t)volume->halo.x, (uint32_t)volume->halo.y, (uint32_t)volume->halo.z};
        vn_sink_put(payload, &stored, sizeof stored);
        if (has_walker(atlas)) vn_sink_put(payload, halo, sizeof halo);
        for (int64_t at = 0; at < vn_volume(volume->tiles); at++)
            vn_sink_put(payload, &atlas->tiles[volume->first_tile + at].stored, sizeof(vn_stored_tile));
    }
}

static vn_status read_openings(vn_cursor *payload, vn_atlas *atlas, vn_error *error) {
    uint64_t count;
    vn_cursor_take(payload, &count, sizeof count);
    if (count > payload->left / sizeof(vn_tile_opening))
        return VN_FAIL(error, VN_BAD_FILE, "the tiles' openings do not fit their section");
    atlas->openings = vn_allocate(&atlas->allocator, (size_t)count, sizeof(vn_tile_opening));
    if (!atlas->openings) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the tiles' openings");
    for (; atlas->opening_count < count; atlas->opening_count++) {
        vn_tile_opening *opening = &atlas->openings[atlas->opening_count];
        vn_cursor_take(payload, opening, sizeof *opening);
        if (opening->face >= 6 || opening->agent >= atlas->agent_count || opening->low[0] > opening->high[0] ||
            opening->low[1] > opening->high[1])
            return VN_FAIL(error, VN_BAD_FILE, "a tile's opening has a face, an agent or bounds that cannot be");
    }
    return VN_OK;
}

static vn_status read_volume(vn_cursor *payload, vn_atlas *atlas, vn_error *error) {
    stored_tiled_volume stored;
    vn_cursor_take(payload, &stored, sizeof stored);
    uint32_t halo[] = {stored.halo, stored.halo, stored.halo};
    if (has_walker(atlas)) vn_cursor_take(payload, halo, sizeof halo);
    vn_frame frame;
    VN_TRY(vn_vnav_read_grid(&frame, stored.origin, stored.voxel_size, stored.size, error));
    int64_t first = atlas->tile_count;
    VN_TRY(vn_atlas_add_volume(atlas, &frame, stored.tile_size, error));
    if (!vn_same_voxel((vn_voxel){halo[0], halo[1], halo[2]}, atlas->volumes[atlas->volume_count - 1].halo))
        return VN_FAIL(error, VN_BAD_FILE, "the tiles have a halo of another width" VN_VNAV_NEEDS_NEWER);
    uint64_t data_bytes = vn_tile_store_bytes(&atlas->store);
    for (int64_t tile = first; tile < atlas->tile_count; tile++) {
        vn_stored_tile *own = &atlas->tiles[tile].stored;
        vn_cursor_take(payload, own, sizeof *own);
        if (!own->bytes || own->offset > data_bytes || own->bytes > data_bytes - own->offset ||
            (uint64_t)own->first_opening + own->opening_count > atlas->opening_count)
            return VN_FAIL(error, VN_BAD_FILE, "the voxels or openings of tile %" PRId64 " are not in the file", tile);
    }
    return VN_OK;
}

vn_status vn_read_tile_directory(vn_cursor *payload, vn_atlas *atlas, size_t volume_count, vn_error *error) {
    VN_TRY(read_openings(payload, atlas, error));
    while (atlas->volume_count < volume_count) VN_TRY(read_volume(payload, atlas, error));
    vn_atlas_find_neighbours(atlas);
    return VN_OK;
}

// ---- Edits ----

typedef enum edit_kind { REGION, LINK, OBSTACLE, CARVE } edit_kind;
enum { LINK_ONE_WAY = 1, LINK_CLOSED = 2 };

// It starts each record. A reader ignores the bytes after those that it knows.
typedef struct edit_heading {
    uint64_t id, bytes;
    uint32_t kind, tags;
} edit_heading;

typedef struct stored_area {
    vn_box box;
    double radius, multiplier;
} stored_area;

typedef struct stored_world_link {
    vn_point from, to;
    double multiplier, snap_distance;
    uint32_t flags, reserved;
} stored_world_link;

typedef struct stored_scene {
    vn_point offset;
    uint64_t triangles, boxes, capsules;
} stored_scene;

_Static_assert(sizeof(edit_heading) == 24 && sizeof(stored_area) == 64 && sizeof(stored_world_link) == 72 &&
                   sizeof(vn_link_end) == 32 && sizeof(stored_scene) == 48 && sizeof(vn_capsule) == 56,
               "the file's structs have no padding");

typedef struct byte_run {
    const void *bytes;
    size_t count;
} byte_run;

static void put_record(vn_sink *payload, edit_heading heading, const byte_run *runs, size_t count) {
    for (size_t at = 0; at < count; at++) heading.bytes += runs[at].count;
    vn_sink_put(payload, &heading, sizeof heading);
    for (size_t at = 0; at < count; at++)
        if (runs[at].count) vn_sink_put(payload, runs[at].bytes, runs[at].count);
}

static void put_shapes(vn_sink *payload, edit_kind kind, const vn_atlas_shape *shapes, size_t count) {
    for (size_t at = 0; at < count; at++) {
        const vn_scene *scene = shapes[at].scene;
        stored_scene stored = {shapes[at].offset, scene->triangle_count, scene->box_count, scene->capsule_count};
        const byte_run runs[] = {{&stored, sizeof stored},
                                 {scene->triangles, scene->triangle_count * sizeof *scene->triangles},
                                 {scene->boxes, scene->box_count * sizeof *scene->boxes},
                                 {scene->capsules, scene->capsule_count * sizeof *scene->capsules}};
        put_record(payload, (edit_heading){.id = shapes[at].id, .kind = kind}, runs, VN_COUNT(runs));
    }
}

void vn_write_atlas_edits(vn_sink *payload, const vn_atlas *atlas) {
    for (size_t at = 0; at < atlas->region_count; at++) {
        const vn_region *region = &atlas->regions[at].given;
        stored_area stored = {region->box, region->radius, region->multiplier};
        put_record(payload, (edit_heading){atlas->regions[at].id, 0, REGION, region->tags},
                   &(byte_run){&stored, sizeof stored}, 1);
    }
    for (size_t at = 0; at < atlas->link_count; at++) {
        const vn_link *link = &atlas->links[at].given;
        uint32_t flags = (link->is_one_way ? LINK_ONE_WAY : 0U) | (link->is_closed ? LINK_CLOSED : 0U);
        stored_world_link stored = {link->from, link->to, link->multiplier, link->snap_distance, flags, 0};
        const byte_run runs[] = {{&stored, sizeof stored},
                                 {atlas->links[at].ends, atlas->agent_count * sizeof(vn_link_end[2])}};
        put_record(payload, (edit_heading){atlas->links[at].id, 0, LINK, link->tags}, runs, VN_COUNT(runs));
    }
    put_shapes(payload, OBSTACLE, atlas->obstacles, atlas->obstacle_count);
    put_shapes(payload, CARVE, atlas->carves, atlas->carve_count);
}

static vn_status read_region(vn_cursor *record, edit_heading heading, vn_atlas *atlas, vn_error *error) {
    stored_area stored;
    vn_cursor_take(record, &stored, sizeof stored);
    vn_region region = {sizeof region, stored.box, stored.radius, stored.multiplier, heading.tags, 0};
    return vn_atlas_add_region(atlas, heading.id, &region, error);
}

static vn_status read_link(vn_cursor *record, edit_heading heading, vn_atlas *atlas, vn_error *error) {
    stored_world_link stored;
    vn_link_end ends[VN_MOST_AGENTS][2];
    vn_cursor_take(record, &stored, sizeof stored);
    vn_cursor_take(record, ends, atlas->agent_count * sizeof *ends);
    if (stored.flags > (LINK_ONE_WAY | LINK_CLOSED))
        return VN_FAIL(error, VN_BAD_FILE, "a link has an unknown flag" VN_VNAV_NEEDS_NEWER);
    for (size_t at = 0; at < 2 * atlas->agent_count; at++) {
        const vn_link_end *end = &ends[at / 2][at % 2];
        if (end->tile < VN_NO_TILE || end->tile >= atlas->tile_count || !vn_is_finite_point(end->at))
            return VN_FAIL(error, VN_BAD_FILE, "a link's endpoint is in no tile");
    }
    vn_link link = {sizeof link,
                    stored.from,
                    stored.to,
                    stored.snap_distance,
                    stored.multiplier,
                    heading.tags,
                    (stored.flags & LINK_ONE_WAY) != 0,
                    (stored.flags & LINK_CLOSED) != 0,
                    0};
    return vn_atlas_restore_link(atlas, heading.id, &link, ends, error);
}

static vn_status read_scene(vn_cursor *record, const stored_scene *counts, vn_scene *scene, vn_error *error) {
    for (uint64_t at = 0; at < counts->triangles && !record->has_failed; at++) {
        vn_point corners[3];
        vn_cursor_take(record, corners, sizeof corners);
        if (!vn_scene_add_triangle(scene, corners))
            return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for an edit");
    }
    for (uint64_t at = 0; at < counts->boxes && !record->has_failed; at++) {
        vn_box box;
        vn_cursor_take(record, &box, sizeof box);
        VN_TRY(vn_scene_add_box(scene, box, error));
    }
    for (uint64_t at = 0; at < counts->capsules && !record->has_failed; at++) {
        vn_capsule capsule;
        vn_cursor_take(record, &capsule, sizeof capsule);
        VN_TRY(vn_scene_add_capsule(scene, capsule.a, capsule.b, capsule.radius, error));
    }
    return VN_OK;
}

static vn_status read_shape(vn_cursor *record, edit_heading heading, vn_atlas *atlas, vn_error *error) {
    stored_scene stored;
    vn_scene *scene;
    vn_cursor_take(record, &stored, sizeof stored);
    VN_TRY(vn_scene_create(&atlas->allocator, &scene, error));
    vn_status status = read_scene(record, &stored, scene, error);
    if (status == VN_OK)
        status = heading.kind == CARVE ? vn_atlas_carve(atlas, scene, stored.offset, error)
                                       : vn_atlas_set_obstacle(atlas, heading.id, scene, stored.offset, error);
    vn_scene_destroy(scene);
    return status;
}

bool vn_atlas_uses_id(const vn_atlas *atlas, vn_id id) {
    return vn_atlas_link_with_id(atlas, id) || vn_atlas_has_obstacle(atlas, id) ||
           vn_index_of_id(atlas->regions, atlas->region_count, sizeof *atlas->regions, id) < atlas->region_count;
}

vn_status vn_read_atlas_edits(vn_cursor *payload, vn_atlas *atlas, vn_id last_id, vn_error *error) {
    vn_id highest[CARVE] = {0};
    while (payload->left) {
        edit_heading heading;
        vn_cursor_take(payload, &heading, sizeof heading);
        vn_cursor record = vn_cursor_split(payload, heading.bytes);
        if (heading.kind > CARVE)
            return VN_FAIL(error, VN_BAD_FILE, "an edit is of an unknown kind" VN_VNAV_NEEDS_NEWER);
        if (heading.kind != CARVE) {
            if (heading.id <= highest[heading.kind] || heading.id > last_id || vn_atlas_uses_id(atlas, heading.id))
                return VN_FAIL(error, VN_BAD_FILE, "the id %" PRIu64 " of an edit is out of order or in use",
                               heading.id);
            highest[heading.kind] = heading.id;
        }
        vn_status status = (heading.kind == REGION ? read_region
                            : heading.kind == LINK ? read_link
                                                   : read_shape)(&record, heading, atlas, error);
        payload->has_failed |= record.has_failed;
        if (payload->has_failed || status != VN_OK) return status;
    }
    return VN_OK;
}
