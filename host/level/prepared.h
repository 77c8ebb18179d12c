// The data that vn_level_prepare computes to speed up searches. A level only keeps these sections and a .vnav file only
// stores them: their contents belong to host/search, which must validate a section before using it.
#ifndef VN_LEVEL_PREPARED_H
#define VN_LEVEL_PREPARED_H

#include "grid/bits.h"

typedef enum vn_prepared_kind {
    VN_PREPARED_REGION_GRAPH,
    VN_PREPARED_TREES,
    VN_PREPARED_LANDMARKS,
    VN_PREPARED_GROUND_LANDMARKS, // the only one for a walker
    VN_PREPARED_KINDS,
} vn_prepared_kind;

typedef struct vn_prepared_section {
    uint8_t *bytes; // from vn_allocate, so aligned to 64 bytes; NULL if there is no such section
    size_t count;
    uint64_t passable_hash; // vn_bits_hash of the passable voxels that it was computed from
} vn_prepared_section;

typedef struct vn_prepared {
    vn_prepared_section sections[VN_PREPARED_KINDS];
} vn_prepared;

void vn_prepared_free(vn_prepared *prepared);

// Returns NULL if the section is missing, or was computed from other passable voxels than these. It hashes them all.
//
// The section lasts until the level is prepared again. That counts as an overhaul, so a planner may borrow the section
// as long as it lets go after each one.
const vn_prepared_section *vn_current_section(const vn_prepared *prepared, vn_prepared_kind kind,
                                              const vn_bits *passable);

#endif
