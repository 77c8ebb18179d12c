#include "atlas/tiles/openings.h"

#include "atlas/grids.h"
#include "core/error.h"
#include "core/memory.h"
#include "grid/components.h"

// The voxel of a core of this size that is at (u, v) on a face.
static vn_voxel on_face(vn_voxel size, int face, int64_t u, int64_t v) {
    int axis = face / 2;
    vn_voxel at = {0};
    *vn_voxel_axis(&at, axis) = face % 2 ? vn_voxel_along(size, axis) - 1 : 0;
    *vn_voxel_axis(&at, (axis + 1) % 3) = u;
    *vn_voxel_axis(&at, (axis + 2) % 3) = v;
    return at;
}

static vn_voxel face_size(vn_voxel size, int face) {
    return (vn_voxel){vn_voxel_along(size, (face / 2 + 1) % 3), vn_voxel_along(size, (face / 2 + 2) % 3), 1};
}

typedef struct tile_survey {
    const vn_allocator *allocator;
    const vn_bits *passable; // with the halo
    vn_ibox core;            // within that
    vn_components components;
    uint8_t agent;
} tile_survey;

// On the volume's own boundary there is no other side, and every passable voxel counts.
static void mark_face(const tile_survey *survey, int face, vn_bits *marks) {
    vn_voxel size = vn_ibox_size(survey->core), across = {0};
    vn_voxel first = vn_voxel_plus(survey->core.low, on_face(size, face, 0, 0));
    vn_voxel along_u = vn_voxel_minus(on_face(size, face, 1, 0), on_face(size, face, 0, 0));
    *vn_voxel_axis(&across, face / 2) = face % 2 ? 1 : -1;
    if (!vn_inside(survey->passable->size, vn_voxel_plus(first, across))) across = (vn_voxel){0};
    for (int64_t v = 0; v < marks->size.y; v++) {
        vn_voxel at = vn_voxel_plus(survey->core.low, on_face(size, face, 0, v));
        for (int64_t u = 0; u < marks->size.x; u++, at = vn_voxel_plus(at, along_u))
            if (vn_bits_get(survey->passable, at) && vn_bits_get(survey->passable, vn_voxel_plus(at, across)))
                vn_bits_set(marks, (vn_voxel){u, v, 0});
    }
}

// Components are numbered in the order of their first runs, so each opening is added when that run is met.
static void bound_components(const tile_survey *survey, int face, const vn_components *parts, vn_sink *openings) {
    size_t first = openings->count / sizeof(vn_tile_opening);
    VN_FOR_EACH_RUN (run, row, parts) {
        if (first + run->component == openings->count / sizeof(vn_tile_opening)) {
            vn_voxel at = on_face(vn_ibox_size(survey->core), face, run->from, row.y);
            vn_tile_opening opening = {.component = (uint32_t)vn_component_at(&survey->components, at),
                                       .low = {run->from, (uint16_t)row.y},
                                       .face = (uint8_t)face,
                                       .agent = survey->agent};
            vn_sink_put(openings, &opening, sizeof opening);
        }
        if (openings->has_failed) return;
        vn_tile_opening *opening = (vn_tile_opening *)(void *)openings->bytes + first + run->component;
        opening->low[0] = (uint16_t)vn_min(opening->low[0], run->from);
        opening->high[0] = (uint16_t)vn_max(opening->high[0], run->to - 1);
        opening->high[1] = (uint16_t)row.y;
    }
}

static vn_status survey_face(const tile_survey *survey, int face, vn_sink *openings, vn_error *error) {
    vn_bits marks;
    vn_components parts = {0};
    VN_TRY(vn_bits_create(&marks, face_size(vn_ibox_size(survey->core), face), survey->allocator, error));
    mark_face(survey, face, &marks);
    vn_status status = vn_components_create(&parts, &marks, survey->allocator, error);
    if (status == VN_OK) bound_components(survey, face, &parts, openings);
    vn_components_free(&parts);
    vn_bits_free(&marks);
    return status;
}

static vn_status survey_tile(tile_survey *survey, vn_sink *openings, vn_error *error) {
    vn_patch core;
    VN_TRY(vn_patch_create(&core, survey->core, survey->allocator, error));
    vn_blit(core, vn_whole_patch(survey->passable), survey->core, VN_COPY);
    vn_status status = vn_components_create(&survey->components, &core.bits, survey->allocator, error);
    vn_bits_free(&core.bits);
    for (int face = 0; face < 6 && status == VN_OK; face++) status = survey_face(survey, face, openings, error);
    vn_components_free(&survey->components);
    return status;
}

vn_status vn_find_tile_openings(const vn_atlas *atlas, int64_t tile, vn_level *const *levels, vn_sink *openings,
                                vn_error *error) {
    vn_ibox core = vn_tile_core(atlas, tile);
    core = vn_ibox_from(vn_with_halo(vn_volume_of_tile(atlas, tile), core).low, core);
    for (size_t agent = 0; agent < atlas->agent_count; agent++) {
        if (vn_agent_walks(atlas, agent)) continue;
        tile_survey survey = {&atlas->allocator, &levels[agent]->passable, core, .agent = (uint8_t)agent};
        VN_TRY(survey_tile(&survey, openings, error));
    }
    return openings->has_failed ? VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a tile's openings") : VN_OK;
}

void vn_list_tile_openings(vn_opening_list *list, const vn_atlas *atlas, int64_t tile, size_t agent) {
    const vn_tile *self = &atlas->tiles[tile];
    list->is_guess = vn_has_unknown_openings(self);
    if (list->is_guess) {
        for (int face = 0; face < 6; face++) {
            vn_voxel size = face_size(vn_ibox_size(vn_tile_core(atlas, tile)), face);
            list->whole_faces[face] = (vn_tile_opening){.high = {(uint16_t)(size.x - 1), (uint16_t)(size.y - 1)},
                                                        .face = (uint8_t)face,
                                                        .agent = (uint8_t)agent};
        }
        list->items = list->whole_faces;
        list->count = VN_COUNT(list->whole_faces);
    } else if (self->learnt) {
        list->items = self->learnt;
        list->count = vn_allocation_bytes(self->learnt) / sizeof(vn_tile_opening);
    } else {
        list->count = self->stored.opening_count;
        list->items = list->count ? atlas->openings + self->stored.first_opening : NULL;
    }
}

vn_ibox vn_opening_ibox(const vn_tile_opening *opening, vn_ibox core) {
    vn_voxel size = vn_ibox_size(core);
    return (vn_ibox){vn_voxel_plus(core.low, on_face(size, opening->face, opening->low[0], opening->low[1])),
                     vn_voxel_plus(core.low, on_face(size, opening->face, opening->high[0], opening->high[1]))};
}
