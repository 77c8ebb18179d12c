// Where the command keeps what it can work out again: $VOXNAV_CACHE, or $XDG_CACHE_HOME/voxnav, or ~/.cache/voxnav.
#ifndef VN_CLI_CACHE_FOLDER_H
#define VN_CLI_CACHE_FOLDER_H

#include "formats/output.h"

// The subfolder `name`, made if need be and written into `folder`. NULL when VOXNAV_CACHE is "off" or it cannot be
// made.
const char *vn_cache_folder(const char *name, char folder[VN_PATH_BYTES]);

#endif
