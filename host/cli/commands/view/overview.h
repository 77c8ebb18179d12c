// The overview that stands for a tiled world in `voxnav view`, where no one level can hold it.
#ifndef VN_CLI_COMMANDS_VIEW_OVERVIEW_H
#define VN_CLI_COMMANDS_VIEW_OVERVIEW_H

#include "cli/commands/view/flags.h"
#include "import/open_space.h"

// Refuses the flags that need a level's own voxels, and chooses the panels if none were given.
vn_status vn_fit_flags_to_overview(vn_view_flags *flags, const vn_world *world, vn_error *error);

// Grows the box to hold the point. A point whose x is NaN was not given, and changes nothing.
void vn_extend_to(vn_box *box, vn_point point);

// Makes an overview that also holds --at and all that the search found, and gives the search's range as its voxels.
// The search may be zeroed. Destroy the overview even if this fails.
vn_status vn_make_view_overview(const vn_agent_space *space, const vn_view_flags *flags, vn_path_search *search,
                                vn_level **overview, vn_error *error);

#endif
