#include "inside/outdoors.h"

#include "core/error.h"
#include "core/memory.h"
#include "grid/blit.h"
#include "grid/selection.h"
#include "inside/shelter.h"
#include "level/level.h"

enum { MOST_DENT_ROUNDS = 3 };

typedef struct outdoor_search {
    const vn_level *level;
    const vn_bits *rim;
    vn_bits outdoors, dents;
    vn_selection selection;
    vn_error *error;
} outdoor_search;

static vn_status label(outdoor_search *self, const vn_bits *bits) {
    vn_selection_free(&self->selection);
    return vn_selection_create(&self->selection, bits, &self->level->allocator, self->error);
}

static vn_status keep_what_joins_rim(outdoor_search *self) {
    VN_TRY(label(self, &self->outdoors));
    vn_select_touching(&self->selection, self->rim);
    vn_clear_unselected(&self->selection, &self->outdoors);
    return VN_OK;
}

// How many voxel faces the border between indoors and outdoors loses if this voxel of a dent is moved indoors. A face
// towards the outdoors counts more, so that an open yard does not grow upward for no real gain.
static int64_t border_saved(const outdoor_search *self, vn_voxel at) {
    static const vn_voxel steps[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    int64_t saved = 0;
    for (size_t i = 0; i < VN_COUNT(steps); i++) {
        vn_voxel next = {at.x + steps[i].x, at.y + steps[i].y, at.z + steps[i].z};
        if (vn_bits_has(&self->dents, next) || vn_bits_has(&self->level->solid, next)) continue;
        saved += !vn_inside(self->outdoors.size, next) || vn_bits_get(&self->outdoors, next) ? -2 : 1;
    }
    return saved;
}

// A line of sight that leaves by a window makes a shaft of outdoors through a room, whose plug would fill the room.
static vn_status fill_dents(outdoor_search *self, bool *has_changed) {
    vn_bits_invert(&self->outdoors, &self->outdoors);
    vn_status status = vn_find_dents(&self->dents, &self->outdoors, self->level, self->error);
    vn_bits_invert(&self->outdoors, &self->outdoors);
    VN_TRY(status);
    VN_TRY(label(self, &self->dents));
    const vn_components *dents = &self->selection.components;
    int64_t *saved = vn_allocate_zeroed(&self->level->allocator, (size_t)dents->count, sizeof *saved);
    if (!saved) return VN_FAIL(self->error, VN_NO_MEMORY, "not enough memory to find the outdoors");
    VN_FOR_EACH_RUN (run, row, dents)
        for (int64_t x = run->from; x < run->to; x++)
            saved[run->component] += border_saved(self, (vn_voxel){x, row.y, row.z});
    *has_changed = false;
    for (int64_t i = 0; i < dents->count; i++) *has_changed |= self->selection.is_kept[i] = saved[i] > 0;
    vn_free(saved);
    vn_clear_unselected(&self->selection, &self->dents);
    vn_blend_whole(&self->outdoors, &self->dents, VN_AND_NOT);
    return VN_OK;
}

static vn_status find_outdoors(outdoor_search *self, vn_faces faces) {
    VN_TRY(vn_find_shelter(&self->outdoors, self->level, faces, VN_SHELTERED, self->error));
    vn_blend_whole(&self->outdoors, &self->level->solid, VN_OR);
    vn_bits_invert(&self->outdoors, &self->outdoors);
    VN_TRY(keep_what_joins_rim(self));
    VN_TRY(vn_bits_create(&self->dents, self->outdoors.size, &self->level->allocator, self->error));
    bool has_changed = true;
    for (int round = 0; round < MOST_DENT_ROUNDS && has_changed; round++) VN_TRY(fill_dents(self, &has_changed));
    return keep_what_joins_rim(self);
}

vn_status vn_find_outdoors(vn_bits *outdoors, const vn_level *level, vn_faces faces, const vn_bits *rim,
                           vn_error *error) {
    outdoor_search self = {.level = level, .rim = rim, .error = error};
    vn_status status = find_outdoors(&self, faces);
    *outdoors = self.outdoors;
    vn_bits_free(&self.dents);
    vn_selection_free(&self.selection);
    return status;
}
