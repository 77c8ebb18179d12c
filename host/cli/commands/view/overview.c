#include "cli/commands/view/overview.h"

#include "core/box.h"
#include "core/memory.h"
#include "import/world/overview.h"

vn_status vn_fit_flags_to_overview(vn_view_flags *flags, const vn_world *world, vn_error *error) {
    const unsigned possible = 1U << VN_PANEL_3D | 1U << VN_PANEL_VOXELS;
    const char *what = flags->flow.count ? "--flow" : flags->panels & ~possible ? "a distance field's panel" : NULL;
    if (!flags->panels) flags->panels = possible;
    flags->is_overview = true;
    if (!what) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s needs one level; %s", what,
                   vn_world_volume_count(world) > 1 ? "choose one of the world's volumes with --volume N"
                                                    : "this volume is too large for one");
}

void vn_extend_to(vn_box *box, vn_point point) {
    if (!isnan(point.x)) *box = vn_box_union(*box, (vn_box){point, point});
}

vn_status vn_make_view_overview(const vn_agent_space *space, const vn_view_flags *flags, vn_path_search *search,
                                vn_level **overview, vn_error *error) {
    vn_box box = vn_tiled_world_box(space->world);
    vn_extend_to(&box, flags->at);
    for (size_t i = 0; i < search->waypoint_count; i++) vn_extend_to(&box, search->waypoints[i].position);
    for (size_t i = 0; i < search->reached_count; i++) vn_extend_to(&box, search->reached_points[i].centre);
    VN_TRY(vn_make_overview(space->world, space->agent, box, overview, error));
    search->reached = vn_allocate(NULL, search->reached_count, sizeof *search->reached);
    if (!search->reached) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the view");
    for (size_t i = 0; i < search->reached_count; i++) {
        vn_range_point reached = search->reached_points[i];
        search->reached[i] = (vn_range_voxel){vn_level_voxel_at(*overview, reached.centre), reached.cost};
    }
    return VN_OK;
}
