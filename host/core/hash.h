// The one hash that names levels, queries and files.
#ifndef VN_CORE_HASH_H
#define VN_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>

// XXH3, 64 bits. Pass one hash as the next one's seed to cover several blocks.
uint64_t vn_hash(const void *data, size_t bytes, uint64_t seed);

#endif
