#include "atlas/tiles/streaming.h"

#include "atlas/edits.h"
#include "atlas/grids.h"
#include "atlas/links.h"
#include "atlas/tiles/codec.h"
#include "atlas/tiles/openings.h"
#include "core/error.h"
#include "core/memory.h"

#include <string.h>

vn_status vn_atlas_install(vn_atlas *atlas, int64_t tile, vn_level **levels, vn_error *error) {
    vn_tile *self = &atlas->tiles[tile];
    vn_status status = self->levels ? VN_OK : vn_replay_edits(atlas, levels, atlas->agent_count, error);
    if (self->levels || status != VN_OK) {
        vn_destroy_tile_levels(atlas, levels);
        return status;
    }
    self->levels = levels;
    self->load_number = ++atlas->load_count;
    if (self->link_ends) vn_snap_pending_links(atlas, tile);
    return VN_OK;
}

vn_status vn_atlas_load(vn_atlas *atlas, int64_t tile, vn_error *error) {
    if (atlas->tiles[tile].levels) return VN_OK;
    vn_level **levels;
    VN_TRY(vn_read_tile(atlas, tile, &levels, error));
    return vn_atlas_install(atlas, tile, levels, error);
}

// Without this, a mover that has turned back from a shut door would head for it again as soon as its tile was unloaded.
// If memory is short, the coarse graph merely stays too hopeful.
static void learn_openings(vn_atlas *atlas, int64_t tile) {
    vn_tile *self = &atlas->tiles[tile];
    vn_sink found = {.allocator = &atlas->allocator};
    if (vn_find_tile_openings(atlas, tile, self->levels, &found, NULL) == VN_OK)
        self->learnt = vn_allocate(&atlas->allocator, found.count, 1);
    if (self->learnt && found.count) memcpy(self->learnt, found.bytes, found.count);
    vn_free(found.bytes);
}

void vn_atlas_unload(vn_atlas *atlas, int64_t tile) {
    vn_tile *self = &atlas->tiles[tile];
    if (!self->levels) return;
    if (!self->learnt && !self->is_near_others && (self->is_carved || !vn_is_bare(&self->levels[0]->edits)))
        learn_openings(atlas, tile);
    vn_destroy_tile_levels(atlas, self->levels);
    self->levels = NULL;
    vn_atlas_note_change(atlas, vn_tile_box(atlas, tile), false);
}
