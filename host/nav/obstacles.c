// The public functions that change a level's solids: adding, moving and removing obstacles, and carving.
#include "core/error.h"
#include "level/regions_and_links.h"
#include "level/staging.h"
#include "nav/shapes.h"

#include <inttypes.h>

vn_status vn_level_add_obstacle(vn_level *level, const vn_scene *scene, vn_point offset, vn_id *id, vn_error *error) {
    if (!level || !scene) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_add_obstacle was given a null pointer");
    vn_patch shape;
    vn_staged_edit edit;
    vn_status status = vn_obstacle_shape(&shape, level, scene, offset, error);
    if (status == VN_OK)
        status = vn_conclude_edit(&edit, vn_stage_add_obstacle(&edit, level, level->edits.last_id + 1, &shape, error));
    vn_bits_free(&shape.bits);
    if (id) *id = status == VN_OK ? level->edits.last_id : 0;
    return status;
}

vn_status vn_level_move_obstacle(vn_level *level, vn_id id, const vn_scene *scene, vn_point offset, vn_error *error) {
    if (!level || !scene) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_move_obstacle was given a null pointer");
    vn_patch shape;
    vn_staged_edit edit;
    vn_status status = vn_obstacle_shape(&shape, level, scene, offset, error);
    if (status == VN_OK) status = vn_conclude_edit(&edit, vn_stage_move_obstacle(&edit, level, id, &shape, error));
    vn_bits_free(&shape.bits);
    return status;
}

vn_status vn_level_remove(vn_level *level, vn_id id, vn_error *error) {
    if (!level) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_remove was given a null pointer");
    if (vn_remove_region_or_link(level, id)) return VN_OK;
    if (!vn_obstacle_with_id(&level->edits, id))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the level has no region, link or obstacle with the id %" PRIu64, id);
    vn_staged_edit edit;
    return vn_conclude_edit(&edit, vn_stage_remove_obstacle(&edit, level, id, error));
}

vn_status vn_level_carve(vn_level *level, const vn_scene *scene, vn_point offset, const vn_carve_options *options,
                         vn_error *error) {
    if (!level || !scene) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_carve was given a null pointer");
    vn_patch shape;
    vn_staged_edit edit;
    vn_status status = vn_carve_shape(&shape, level, scene, offset, error);
    if (status == VN_OK) status = vn_conclude_edit(&edit, vn_stage_carve(&edit, level, &shape, options, error));
    vn_bits_free(&shape.bits);
    return status;
}
