// The oracle's answers on disk: one file for each batch, named by the hash of all that decides them.
#ifndef VN_ORACLE_CACHE_H
#define VN_ORACLE_CACHE_H

#include "oracle/batch.h"

// Of the passable voxels (which is all that the level and the agent come to), the regions and links, the move rule
// and the queries.
uint64_t vn_batch_key(const vn_oracle_batch *batch);

// False, with `answers` overwritten, unless the folder has a whole and undamaged file for the key.
bool vn_cache_load(const char *folder, uint64_t key, vn_answer *answers, size_t count);

// The file appears whole or not at all, so processes may share a folder. A failure is ignored.
void vn_cache_store(const char *folder, uint64_t key, const vn_answer *answers, size_t count);

#endif
