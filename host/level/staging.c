#include "level/staging.h"

#include "core/error.h"

void vn_discard_edit(vn_staged_edit *edit) {
    vn_rebake_free(&edit->rebakes[0]);
    vn_rebake_free(&edit->rebakes[1]);
    vn_obstacle_free(&edit->obstacle);
    vn_bits_free(&edit->hole.bits);
    vn_bits_free(&edit->pruned.bits);
    vn_carve_free(&edit->carve);
    *edit = (vn_staged_edit){0};
}

void vn_commit_edit(vn_staged_edit *edit) {
    if (edit->commit) edit->commit(edit);
    vn_discard_edit(edit);
}

vn_status vn_conclude_edit(vn_staged_edit *edit, vn_status staging) {
    if (staging == VN_OK) vn_commit_edit(edit);
    else vn_discard_edit(edit);
    return staging;
}

vn_status vn_check_shape(const vn_level *level, const vn_patch *shape, vn_error *error) {
    vn_voxel size = level->solid.size;
    if (!shape->bits.words || (vn_inside(size, shape->corner) && vn_inside(size, vn_patch_ibox(*shape).high)))
        return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "the voxels of an obstacle or a carve extend beyond the level");
}
