// Joining baked files into one world.
#ifndef VN_IMPORT_WORLD_JOIN_FILES_H
#define VN_IMPORT_WORLD_JOIN_FILES_H

#include "import/options.h"
#include "voxnav_tiles.h"

// Each file may hold a level or any world. An error names the file at fault. Of the options it uses only the warnings.
// No file stays open, so the result may be saved over one of them.
vn_status vn_join_files(const char *const *paths, size_t count, const vn_import_options *options, vn_world **world,
                        vn_error *error);

#endif
