#include "core/hash.h"

// Compiled in from the system's header, so that a game has nothing more to link.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

// Hashes and stored files take words as they lie in memory.
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "voxnav needs a little-endian machine");

uint64_t vn_hash(const void *data, size_t bytes, uint64_t seed) { return XXH3_64bits_withSeed(data, bytes, seed); }
