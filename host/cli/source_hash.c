#include "cli/source_hash.h"

#include "core/hash.h"
#include "core/memory.h"
#include "formats/whole_file.h"

static uint64_t hash_flags(const vn_level_flags *flags) {
    const vn_agent *agent = &flags->agent;
    const double values[] = {agent->radius, agent->max_wall, agent->shape, agent->boundary, flags->voxel_size};
    return vn_hash(values, sizeof values, vn_hash(VN_VERSION, sizeof VN_VERSION, 0));
}

vn_status vn_hash_source(const char *path, const vn_level_flags *flags, uint64_t *hash, vn_error *error) {
    uint8_t *bytes;
    size_t count;
    VN_TRY(vn_read_whole_file(path, NULL, &bytes, &count, error));
    *hash = vn_hash(bytes, count, hash_flags(flags));
    vn_free(bytes);
    return VN_OK;
}
