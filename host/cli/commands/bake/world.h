// voxnav bake, for a whole world.
#ifndef VN_CLI_COMMANDS_BAKE_WORLD_H
#define VN_CLI_COMMANDS_BAKE_WORLD_H

#include "import/options.h"

typedef struct vn_world_bake {
    const char *path;   // a description, or a baked world
    const char *output; // may be NULL
    const vn_import_options *options;
    uint64_t prepare_bytes; // for each agent; 0 to prepare nothing
    bool force, json, dry_run;
} vn_world_bake;

vn_status vn_run_world_bake(const vn_world_bake *bake, vn_error *error);

#endif
