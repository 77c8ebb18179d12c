#include "level/bare.h"

#include "level/rebake.h"

static vn_status create(vn_bare_level *bare, const vn_level *level, size_t first_carve, vn_error *error) {
    *bare = (vn_bare_level){*level, !vn_is_bare(&level->edits) || first_carve < level->edits.carves.count};
    if (!bare->owns_voxels) return VN_OK;
    bare->level.edits.obstacle_count = bare->level.edits.barrier_count = 0;
    bare->level.edits.obstacle_tree = bare->level.edits.closed_barriers = (vn_box_tree){0};
    bare->level.solid = (vn_bits){0};
    vn_patch passable = {0};
    vn_status status = vn_uncarved_voxels(&passable, level, vn_whole_ibox(level->solid.size), first_carve, error);
    bare->level.passable = passable.bits;
    if (status == VN_OK) status = vn_bits_create(&bare->level.solid, level->solid.size, &level->allocator, error);
    if (status == VN_OK) vn_copy_own_solids(vn_whole_patch(&bare->level.solid), level);
    return status;
}

vn_status vn_bare_level_create(vn_bare_level *bare, const vn_level *level, vn_error *error) {
    return create(bare, level, level->edits.carves.count, error);
}

vn_status vn_uncarved_level_create(vn_bare_level *bare, const vn_level *level, vn_error *error) {
    return create(bare, level, 0, error);
}

void vn_bare_level_free(vn_bare_level *bare) {
    if (!bare->owns_voxels) return;
    vn_bits_free(&bare->level.solid);
    vn_bits_free(&bare->level.passable);
}
