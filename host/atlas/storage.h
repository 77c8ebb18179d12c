// The payloads of a tiled world's TILS and EDIT sections, as specified in docs/vnav.md. The caller adds the file's name
// to an error, and detects a payload that was too short.
#ifndef VN_ATLAS_STORAGE_H
#define VN_ATLAS_STORAGE_H

#include "atlas/atlas.h"

void vn_write_tile_directory(vn_sink *payload, const vn_atlas *atlas);

// The atlas must have its agents and its store, and no volume.
vn_status vn_read_tile_directory(vn_cursor *payload, vn_atlas *atlas, size_t volume_count, vn_error *error);

// Barriers are stored with their portals. It writes nothing if there are no other edits.
void vn_write_atlas_edits(vn_sink *payload, const vn_atlas *atlas);
vn_status vn_read_atlas_edits(vn_cursor *payload, vn_atlas *atlas, vn_id last_id, vn_error *error);

// Whether a region, a link or an obstacle has the id.
bool vn_atlas_uses_id(const vn_atlas *atlas, vn_id id);

#endif
