// Runs the search of `path`, `range` or `view` in whatever was opened: a level, or a world's volumes and tiles.
#ifndef VN_CLI_SPACE_SEARCH_H
#define VN_CLI_SPACE_SEARCH_H

#include "cli/path_search.h"
#include "import/open_space.h"

// Like vn_path_search_run. In a tiled world it loads the tiles that it needs, a path is always smooth, and the flags
// that only a level's search can honour are refused.
vn_status vn_space_search_run(vn_path_search *search, const vn_agent_space *space, const vn_path_flags *flags,
                              const vn_planner_options *options, vn_error *error);

#endif
