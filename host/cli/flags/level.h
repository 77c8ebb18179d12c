// The flags of every command that takes a LEVEL. They fill in the options of import/open_level.h.
#ifndef VN_CLI_FLAGS_LEVEL_H
#define VN_CLI_FLAGS_LEVEL_H

#include "cli/args.h"
#include "import/open_level.h"

enum { VN_MAX_PLUG_FLAGS = 1024, VN_MAX_MARK_FLAGS = 1024, VN_MAX_REGION_FLAGS = 1024, VN_MAX_LINK_FLAGS = 1024 };

typedef struct vn_level_flags {
    vn_import_options import; // its warnings go to standard error
    // The arrays that `import` points to.
    vn_point reachable_from[VN_MAX_ITEMS];
    const char *excluded[VN_MAX_ITEMS];
    vn_box plugs[VN_MAX_PLUG_FLAGS];
    vn_import_mark marks[VN_MAX_MARK_FLAGS];
    vn_import_region regions[VN_MAX_REGION_FLAGS];
    vn_import_link links[VN_MAX_LINK_FLAGS];
} vn_level_flags;

// Fills a vn_level_flags: the agent, the level's shape, and the device that bakes it.
extern const vn_flag_group vn_level_group;

vn_flag_reader vn_read_baked_file_name; // const char *, ending in .vnav

// For vn_import_options.warn. It writes to standard error.
void vn_print_warning(void *context, const char *message);

#endif
