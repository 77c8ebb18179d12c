#include "search/fastest.h"

#include "search/variants.h"

vn_status vn_choose_fastest(vn_planner *planner, vn_error *error) {
    const vn_planner_options *options = &planner->options;
    const vn_level *level = planner->level;
    planner->engine = vn_engine_of(vn_variant_named("canonical"));
    if (options->direction == VN_DIRECTION_AUTO) planner->direction = VN_DIRECTION_RACE;
    if (options->corners == VN_CORNERS_CUT) return VN_OK;
    return vn_pieces_create(&planner->pieces, &level->passable, &level->allocator, error);
}
