// voxnav bake, where the result is a world: that of a description or a baked file, or a level cut into tiles.
#ifndef VN_CLI_COMMANDS_BAKE_WORLD_H
#define VN_CLI_COMMANDS_BAKE_WORLD_H

#include "import/options.h"

typedef struct vn_world_bake {
    const char *path;
    const char *output; // may be NULL
    const vn_import_options *options;
    uint64_t prepare_bytes; // for each agent; 0 to prepare nothing
    int64_t tile_size;      // 0 unless --tile was given
    bool is_level;          // `path` is a level, or the options choose one from a world
    uint64_t level_hash;    // of such a level's source and options; 0 if an earlier output can never be kept
    bool force, json, dry_run;
} vn_world_bake;

vn_status vn_run_world_bake(const vn_world_bake *bake, vn_error *error);

#endif
