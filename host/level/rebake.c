#include "level/rebake.h"

#include "core/error.h"
#include "core/memory.h"
#include "level/bake.h"
#include "level/barriers.h"
#include "level/dilation.h"
#include "level/ground/update.h"

static bool is_crawler(const vn_level *level) { return level->agent.kind == VN_AGENT_CRAWLER; }

int64_t vn_agent_reach(const vn_agent *agent, double voxel_size) {
    int64_t reach = vn_ball_reach(vn_blocking_ball(agent, voxel_size));
    return agent->kind == VN_AGENT_CRAWLER ? vn_max(reach, vn_ball_reach(vn_near_ball(agent, voxel_size))) : reach;
}

int64_t vn_rebake_reach(const vn_level *level) { return vn_agent_reach(&level->agent, level->voxel_size); }

vn_ibox vn_affected_by(const vn_level *level, vn_ibox changed) {
    vn_ibox box = vn_is_walker(level) ? vn_ibox_widened(changed, vn_walker_reach(&level->ground.job))
                                      : vn_ibox_grown(changed, vn_rebake_reach(level));
    return vn_ibox_overlap(box, vn_whole_ibox(level->solid.size));
}

// The patch is baked as a level of its own. Its edges are too far from the affected voxels to matter.
static vn_status allocate_for_walker(vn_rebake *rebake, const vn_level *level, vn_error *error) {
    vn_ibox seen = vn_affected_by(level, rebake->affected);
    VN_TRY(vn_patch_create(&rebake->solid, seen, &level->allocator, error));
    VN_TRY(vn_patch_create(&rebake->dilated, seen, &level->allocator, error));
    VN_TRY(vn_patch_create(&rebake->baked, rebake->affected, &level->allocator, error));
    rebake->job = level->ground.job;
    vn_set_job_volume(&rebake->job, &rebake->solid.bits);
    if (rebake->job.has_steep) {
        VN_TRY(vn_patch_create(&rebake->steep, seen, &level->allocator, error));
        vn_blit(rebake->steep, vn_whole_patch(&level->footing.steep), seen, VN_COPY);
    }
    return vn_erosion_create(&rebake->erosion, &rebake->job, vn_most_standing_in(&rebake->job, seen), &level->allocator,
                             error);
}

// Allocates the memory to bake the voxels in `affected`. There must be some.
static vn_status allocate(vn_rebake *rebake, const vn_level *level, vn_ibox affected, vn_error *error) {
    *rebake = (vn_rebake){.affected = affected};
    if (vn_is_walker(level)) return allocate_for_walker(rebake, level, error);
    int64_t reach = vn_rebake_reach(level);
    if (reach > VN_LONGEST_REACH)
        return VN_FAIL(error, VN_OVER_LIMIT,
                       "to carve or to use obstacles, the agent's radius and maximum wall distance must each be at "
                       "most %d voxels",
                       VN_LONGEST_REACH);
    vn_ibox whole = vn_whole_ibox(level->solid.size);
    vn_ibox seen = vn_ibox_overlap(vn_ibox_grown(rebake->affected, reach), whole), rows = rebake->affected;
    rows.low.x = seen.low.x;
    rows.high.x = seen.high.x;
    VN_TRY(vn_patch_create(&rebake->solid, seen, &level->allocator, error));
    VN_TRY(vn_patch_create(&rebake->dilated, rows, &level->allocator, error));
    VN_TRY(vn_patch_create(&rebake->baked, rebake->affected, &level->allocator, error));
    rebake->rows = vn_allocate(&level->allocator, (size_t)((2 * reach + 1) * (2 * reach + 1)), sizeof *rebake->rows);
    return rebake->rows ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to rebake around an edit");
}

static void dilate(vn_rebake *rebake, vn_ball ball) {
    vn_dilate_patch(rebake->dilated, rebake->solid, (vn_ball_table){rebake->rows, vn_ball_rows(ball, rebake->rows)});
}

// Works out `baked` from `solid`.
static void bake_unpruned(vn_rebake *rebake, const vn_level *level) {
    if (vn_is_walker(level)) {
        vn_find_standing(&rebake->job, &rebake->solid.bits, &rebake->steep.bits, &rebake->dilated.bits);
        vn_erode_standing(&rebake->erosion, &rebake->job, &rebake->solid.bits, &rebake->dilated.bits);
        vn_blit(rebake->baked, rebake->dilated, rebake->affected, VN_COPY);
        return;
    }
    vn_ball blocking = vn_blocking_ball(&level->agent, level->voxel_size);
    vn_ibox inner = vn_room_for_agent(level, &level->agent); // the voxels outside it stay 0
    dilate(rebake, blocking);
    vn_blit(rebake->baked, rebake->dilated, inner, VN_COPY_INVERTED);
    if (is_crawler(level)) {
        dilate(rebake, vn_near_ball(&level->agent, level->voxel_size));
        vn_blit(rebake->baked, rebake->dilated, inner, VN_AND);
    }
}

// The same, leaving out the voxels that are known to have been pruned.
static void bake(vn_rebake *rebake, const vn_level *level) {
    bake_unpruned(rebake, level);
    const vn_bits *pruned = &level->edits.pruned;
    if (pruned->words) vn_blit(rebake->baked, vn_whole_patch(pruned), rebake->affected, VN_AND_NOT);
}

static void bake_as_it_stands(vn_rebake *rebake, const vn_level *level) {
    vn_blit(rebake->solid, vn_whole_patch(&level->solid), vn_patch_ibox(rebake->solid), VN_COPY);
    bake(rebake, level);
}

vn_status vn_rebake_reserve(vn_rebake *rebake, vn_level *level, vn_ibox affected, vn_error *error) {
    VN_TRY(allocate(rebake, level, affected, error));
    VN_TRY(vn_reserve_ground(level, &affected, 1, error));
    if (vn_journal_reserve(&level->edits.journal, level->solid.size, &level->allocator)) return VN_OK;
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the level's journal of edits");
}

// A voxel that a bake would make passable, but which is not, has been pruned. That is the only record in a loaded file.
vn_status vn_rebake_prepare(vn_rebake *rebake, vn_level *level, vn_ibox changed, vn_error *error) {
    VN_TRY(vn_rebake_reserve(rebake, level, vn_affected_by(level, changed), error));
    bake_as_it_stands(rebake, level);
    vn_blit(rebake->baked, vn_whole_patch(&level->passable), rebake->affected, VN_AND_NOT);
    if (level->edits.closed_barriers.root) {
        // The dilated voxels have been used, so their patch is free to hold the barred ones.
        vn_bits_fill_box(&rebake->dilated.bits, (vn_voxel){0}, rebake->dilated.bits.size, false);
        vn_add_barred_voxels(rebake->dilated, level);
        vn_blit(rebake->baked, rebake->dilated, rebake->affected, VN_AND_NOT);
    }
    if (!vn_bits_count(&rebake->baked.bits)) return VN_OK;
    vn_bits *pruned = &level->edits.pruned;
    if (!pruned->words) VN_TRY(vn_bits_create(pruned, level->solid.size, &level->allocator, error));
    vn_blit(vn_whole_patch(pruned), rebake->baked, rebake->affected, VN_OR);
    return VN_OK;
}

void vn_rebake_run(vn_rebake *rebake, vn_level *level) {
    bake_as_it_stands(rebake, level);
    vn_blit(vn_whole_patch(&level->passable), rebake->baked, rebake->affected, VN_COPY);
    vn_apply_barriers(level, rebake->affected);
    vn_note_changed_voxels(level, rebake->affected);
}

void vn_rebake_free(vn_rebake *rebake) {
    vn_bits_free(&rebake->solid.bits);
    vn_bits_free(&rebake->dilated.bits);
    vn_bits_free(&rebake->baked.bits);
    vn_free(rebake->rows);
    vn_bits_free(&rebake->steep.bits);
    vn_erosion_free(&rebake->erosion);
}

void vn_copy_own_solids(vn_patch patch, const vn_level *level) {
    vn_ibox box = vn_patch_ibox(patch);
    vn_blit(patch, vn_whole_patch(&level->solid), box, VN_COPY);
    vn_box_walk walk;
    vn_box_walk_start(&walk, &level->edits.obstacle_tree, box);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));)
        vn_blit(patch, level->edits.obstacles[leaf->item].beneath, box, VN_COPY);
}

void vn_add_obstacles_to_solids(vn_level *level, vn_ibox box) {
    vn_box_walk walk;
    vn_box_walk_start(&walk, &level->edits.obstacle_tree, box);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));)
        vn_blit(vn_whole_patch(&level->solid), level->edits.obstacles[leaf->item].shape, box, VN_OR);
}

vn_status vn_fitting_voxels(vn_patch *fitting, const vn_level *level, vn_ibox box, vn_patch hole, vn_error *error) {
    vn_rebake rebake;
    vn_status status = allocate(&rebake, level, box, error);
    if (status == VN_OK) {
        vn_copy_own_solids(rebake.solid, level);
        vn_blit(rebake.solid, hole, vn_patch_ibox(hole), VN_AND_NOT);
        bake_unpruned(&rebake, level);
    }
    *fitting = rebake.baked;
    rebake.baked = (vn_patch){0};
    vn_rebake_free(&rebake);
    return status;
}

vn_status vn_bare_voxels(vn_patch *bare, const vn_level *level, vn_ibox box, vn_error *error) {
    VN_TRY(vn_patch_create(bare, box, &level->allocator, error));
    vn_blit(*bare, vn_whole_patch(&level->passable), box, VN_COPY);
    vn_add_barred_voxels(*bare, level);
    vn_box_walk walk;
    vn_box_walk_start(&walk, &level->edits.obstacle_tree, vn_affected_by(level, box));
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
        vn_rebake rebake;
        vn_ibox affected = vn_affected_by(level, vn_ibox_unpacked(leaf->box));
        vn_status status = allocate(&rebake, level, vn_ibox_overlap(affected, box), error);
        if (status == VN_OK) {
            vn_copy_own_solids(rebake.solid, level);
            bake(&rebake, level);
            vn_blit(*bare, rebake.baked, box, VN_COPY);
        }
        vn_rebake_free(&rebake);
        VN_TRY(status);
    }
    return VN_OK;
}

// A voxel may have been gained and later lost, but not the other way round. So the losses are undone first.
vn_status vn_uncarved_voxels(vn_patch *bare, const vn_level *level, vn_ibox box, size_t first_carve, vn_error *error) {
    VN_TRY(vn_bare_voxels(bare, level, box, error));
    const vn_carve_log *log = &level->edits.carves;
    for (int undoes_gains = 0; undoes_gains < 2; undoes_gains++) {
        vn_box_walk walk;
        vn_box_walk_start(&walk, &log->tree, box);
        for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
            if (leaf->item < first_carve) continue;
            const vn_carve *carve = &log->items[leaf->item];
            vn_blit(*bare, undoes_gains ? carve->gained : carve->lost, box, undoes_gains ? VN_AND_NOT : VN_OR);
        }
    }
    return VN_OK;
}
