#include "inside/openings.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"
#include "grid/blit.h"
#include "level/level.h"

#include <stdlib.h>

typedef struct opening_search {
    const vn_level *level;
    const vn_bits *indoors, *outdoors;
    vn_components patches;
    vn_bits border, scratch;
} opening_search;

// The voxels that share a face with one of `bits`, for one word of a row.
static uint64_t neighbours_in(const vn_bits *bits, vn_voxel at) {
    const uint64_t *word = vn_bits_row(bits, at.y, at.z) + at.x;
    int64_t row = bits->row_words, plane = row * bits->size.y;
    uint64_t found = *word << 1 | *word >> 1;
    if (at.x > 0) found |= word[-1] >> 63;
    if (at.x + 1 < row) found |= word[1] << 63;
    if (at.y > 0) found |= word[-row];
    if (at.y + 1 < bits->size.y) found |= word[row];
    if (at.z > 0) found |= word[-plane];
    if (at.z + 1 < bits->size.z) found |= word[plane];
    return found;
}

// Adds to `border` the voxels of `one` that share a face with a voxel of `other`.
static void add_border(vn_bits *border, const vn_bits *one, const vn_bits *other) {
    vn_ibox words = vn_whole_ibox((vn_voxel){one->row_words, one->size.y, one->size.z});
    VN_FOR_EACH_VOXEL (at, words) {
        uint64_t own = vn_bits_row(one, at.y, at.z)[at.x];
        if (own) vn_bits_row(border, at.y, at.z)[at.x] |= own & neighbours_in(other, at);
    }
}

typedef struct patch {
    vn_ibox box;
    int64_t voxels;
    uint32_t component;
    vn_voxel crossing; // the crossing that is nearest to the middle of the box
    bool is_crossed;
} patch;

static void measure_patches(patch *patches, const vn_components *components, const vn_bits *crossings) {
    VN_FOR_EACH_RUN (run, at, components) {
        patch *own = &patches[run->component];
        vn_ibox box = {{run->from, at.y, at.z}, {run->to - 1, at.y, at.z}};
        own->box = own->voxels ? vn_ibox_union(own->box, box) : box;
        own->component = run->component;
        own->voxels += run->to - run->from;
    }
    VN_FOR_EACH_RUN (run, row, components) {
        patch *own = &patches[run->component];
        vn_ibox box = own->box;
        vn_voxel middle = {(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2, (box.low.z + box.high.z) / 2};
        for (vn_voxel at = {run->from, row.y, row.z}; at.x < run->to; at.x++) {
            if (!vn_bits_get(crossings, at)) continue;
            if (!own->is_crossed || vn_squared_distance(at, middle) < vn_squared_distance(own->crossing, middle))
                own->crossing = at;
            own->is_crossed = true;
        }
    }
}

static int larger_first(const void *left, const void *right) {
    const patch *a = left, *b = right;
    if (a->voxels != b->voxels) return a->voxels > b->voxels ? -1 : 1;
    if (a->crossing.z != b->crossing.z) return a->crossing.z < b->crossing.z ? -1 : 1;
    if (a->crossing.y != b->crossing.y) return a->crossing.y < b->crossing.y ? -1 : 1;
    return (a->crossing.x > b->crossing.x) - (a->crossing.x < b->crossing.x);
}

static vn_point corner_of(const vn_level *level, vn_voxel at, double offset) {
    vn_point voxels = {(double)at.x + offset, (double)at.y + offset, (double)at.z + offset};
    return vn_plus_times(level->origin, voxels, level->voxel_size);
}

static vn_opening opening_of(const opening_search *self, const patch *own, int64_t least_gain) {
    vn_opening opening = {.at = corner_of(self->level, own->crossing, 0.5), .area = own->voxels / 2};
    vn_ibox plugs[VN_MOST_PLUGS];
    opening.plug_count = vn_cover_opening((vn_opening_voxels){&self->patches, own->component, own->box}, self->indoors,
                                          least_gain, plugs);
    for (size_t i = 0; i < opening.plug_count; i++)
        opening.plugs[i] = (vn_box){corner_of(self->level, plugs[i].low, 0), corner_of(self->level, plugs[i].high, 1)};
    return opening;
}

// A patch covers all the free voxels of an opening, so that its plugs also stop smaller agents. It has a layer on each
// side, which keeps a slanted one connected. `border` ends as the indoor voxels from which the agent can step outdoors.
static vn_status find_patches(opening_search *self, vn_error *error) {
    const vn_level *level = self->level;
    VN_TRY(vn_bits_create(&self->border, level->solid.size, &level->allocator, error));
    VN_TRY(vn_bits_create(&self->scratch, level->solid.size, &level->allocator, error));
    vn_bits_invert(&self->scratch, &level->solid);
    vn_blend_whole(&self->scratch, self->outdoors, VN_AND_NOT);
    add_border(&self->border, &self->scratch, self->outdoors);
    add_border(&self->border, self->outdoors, &self->scratch);
    VN_TRY(vn_components_create(&self->patches, &self->border, &level->allocator, error));
    vn_blend_whole(&self->scratch, self->outdoors, VN_COPY);
    vn_blend_whole(&self->scratch, &level->passable, VN_AND);
    vn_bits_fill_box(&self->border, (vn_voxel){0}, level->solid.size, false);
    add_border(&self->border, self->indoors, &self->scratch);
    return VN_OK;
}

static vn_status list_openings(const opening_search *self, vn_opening **openings, size_t *count, vn_error *error) {
    size_t patch_count = (size_t)self->patches.count;
    patch *patches = vn_allocate_zeroed(&self->level->allocator, patch_count, sizeof *patches);
    *openings = vn_allocate(&self->level->allocator, patch_count, sizeof **openings);
    bool has_memory = patches && *openings;
    if (has_memory) {
        measure_patches(patches, &self->patches, &self->border);
        qsort(patches, patch_count, sizeof *patches, larger_first);
        // Another plug is worth typing if it spares a five-hundredth of the indoors.
        int64_t least_gain = vn_bits_count(self->indoors) / 500;
        for (const patch *own = patches; own < patches + patch_count; own++)
            if (own->is_crossed) (*openings)[(*count)++] = opening_of(self, own, least_gain);
    }
    vn_free(patches);
    return has_memory ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to list the level's openings");
}

vn_status vn_find_openings(vn_opening **openings, size_t *count, const vn_level *level, const vn_bits *indoors,
                           const vn_bits *outdoors, vn_error *error) {
    *openings = NULL;
    *count = 0;
    opening_search self = {.level = level, .indoors = indoors, .outdoors = outdoors};
    vn_status status = find_patches(&self, error);
    if (status == VN_OK) status = list_openings(&self, openings, count, error);
    vn_components_free(&self.patches);
    vn_bits_free(&self.border);
    vn_bits_free(&self.scratch);
    return status;
}
