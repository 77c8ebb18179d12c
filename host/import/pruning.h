// The options that choose which of a level's space to keep: --plug, --keep-inside and --keep-reachable.
#ifndef VN_IMPORT_PRUNING_H
#define VN_IMPORT_PRUNING_H

#include "import/options.h"

// Makes the plugs solid, in a level that is not baked yet.
vn_status vn_add_plugs(vn_level *level, const vn_import_options *options, vn_error *error);

// Gives the level the options' marks, for its next bake.
vn_status vn_add_marks(vn_level *level, const vn_import_options *options, vn_error *error);

// Drops the passable space that was not asked for, and warns if what is kept leaks to the boundary.
vn_status vn_keep_chosen_space(vn_level *level, const vn_import_options *options, vn_error *error);

#endif
