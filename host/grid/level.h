// What a vn_level holds.
#ifndef VN_GRID_LEVEL_H
#define VN_GRID_LEVEL_H

#include "grid/bits.h"
#include "grid/edits.h"

struct vn_level {
    vn_allocator allocator;
    vn_point origin;
    double voxel_size;
    vn_agent agent; // whom `passable` is for
    vn_bits solid;
    vn_bits passable;
    vn_edits edits;
    bool is_stored;       // it came from a baked file
    uint64_t source_hash; // that file's
};

// In this range every length in a level is a normal number, even as a float.
static inline bool vn_is_voxel_size(double size) { return size >= 1e-30 && size <= 1e30; }

// The user's options over the defaults, checked.
vn_status vn_level_options_read(vn_level_options *options, const vn_level_options *given, vn_error *error);

// Makes a level for the point agent, at origin 0, that takes over `solid`. On failure `solid` is freed.
vn_status vn_level_adopt(vn_bits *solid, const vn_level_options *options, vn_level **level, vn_error *error);

// Equal, but for the rounding of a number that was printed to 12 digits.
bool vn_same_length(double a, double b);

// The user's agent over the defaults, checked.
vn_status vn_agent_read(vn_agent *agent, const vn_agent *given, vn_error *error);

#endif
