// What a slab's transform must know of the rest of the volume: each column's nearest solid below it, and above it.
#ifndef VN_BAKE_CARRIES_H
#define VN_BAKE_CARRIES_H

#include "grid/bits.h"

// Two planes, each with a z for every bit of a slice, padding included.
static inline size_t vn_carry_count(int64_t row_words, int64_t size_y) { return (size_t)(2 * 64 * row_words * size_y); }

// Makes `carries` those of the slab [from, to). Unless that is the first slab, they are those of [previous, from).
void vn_carries_advance(int16_t *carries, const vn_bits *solid, int64_t previous, int64_t from, int64_t to);

#endif
