#include "level/rebake.h"

#include "core/error.h"
#include "core/memory.h"
#include "level/bake.h"
#include "level/dilation.h"

// In voxels. The work grows with the fifth power of the reach, and takes about a second at this limit.
enum { LONGEST_REACH = 64 };

static bool is_crawler(const vn_level *level) { return level->agent.kind == VN_AGENT_CRAWLER; }

int64_t vn_rebake_reach(const vn_level *level) {
    int64_t reach = vn_ball_reach(vn_blocking_ball(&level->agent, level->voxel_size));
    return is_crawler(level) ? vn_max(reach, vn_ball_reach(vn_near_ball(&level->agent, level->voxel_size))) : reach;
}

// Allocates the memory to bake the voxels of `within` that the solids in `changed` can affect. There must be some.
static vn_status allocate(vn_rebake *rebake, const vn_level *level, vn_ibox changed, vn_ibox within, vn_error *error) {
    *rebake = (vn_rebake){0};
    int64_t reach = vn_rebake_reach(level);
    if (reach > LONGEST_REACH)
        return VN_FAIL(error, VN_OVER_LIMIT,
                       "to use obstacles, the agent's radius and maximum wall distance must each be at most %d voxels",
                       LONGEST_REACH);
    vn_ibox whole = vn_whole_ibox(level->solid.size);
    rebake->affected = vn_ibox_overlap(vn_ibox_grown(changed, reach), within);
    vn_ibox seen = vn_ibox_overlap(vn_ibox_grown(rebake->affected, reach), whole), rows = rebake->affected;
    rows.low.x = seen.low.x;
    rows.high.x = seen.high.x;
    VN_TRY(vn_patch_create(&rebake->solid, seen, &level->allocator, error));
    VN_TRY(vn_patch_create(&rebake->dilated, rows, &level->allocator, error));
    VN_TRY(vn_patch_create(&rebake->baked, rebake->affected, &level->allocator, error));
    rebake->rows = vn_allocate(&level->allocator, (size_t)((2 * reach + 1) * (2 * reach + 1)), sizeof *rebake->rows);
    return rebake->rows ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to rebake around an obstacle");
}

static void dilate(vn_rebake *rebake, vn_ball ball) {
    vn_dilate_patch(rebake->dilated, rebake->solid, (vn_ball_table){rebake->rows, vn_ball_rows(ball, rebake->rows)});
}

// Works out `baked` from `solid`, leaving out the voxels that are known to have been pruned.
static void bake(vn_rebake *rebake, const vn_level *level) {
    vn_ball blocking = vn_blocking_ball(&level->agent, level->voxel_size);
    vn_ibox inner = vn_room_for_agent(level, &level->agent); // the voxels outside it stay 0
    dilate(rebake, blocking);
    vn_blit(rebake->baked, rebake->dilated, inner, VN_COPY_INVERTED);
    if (is_crawler(level)) {
        dilate(rebake, vn_near_ball(&level->agent, level->voxel_size));
        vn_blit(rebake->baked, rebake->dilated, inner, VN_AND);
    }
    if (level->edits.pruned.words) vn_blit(rebake->baked, vn_whole_patch(&level->edits.pruned), inner, VN_AND_NOT);
}

static void bake_as_it_stands(vn_rebake *rebake, const vn_level *level) {
    vn_blit(rebake->solid, vn_whole_patch(&level->solid), vn_patch_ibox(rebake->solid), VN_COPY);
    bake(rebake, level);
}

// A voxel that a bake would make passable, but which is not, has been pruned. That is the only record in a loaded file.
vn_status vn_rebake_prepare(vn_rebake *rebake, vn_level *level, vn_ibox changed, vn_error *error) {
    VN_TRY(allocate(rebake, level, changed, vn_whole_ibox(level->solid.size), error));
    if (!vn_journal_reserve(&level->edits.journal, level->solid.size, &level->allocator))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the level's journal of edits");
    bake_as_it_stands(rebake, level);
    vn_blit(rebake->baked, vn_whole_patch(&level->passable), rebake->affected, VN_AND_NOT);
    if (!vn_bits_count(&rebake->baked.bits)) return VN_OK;
    vn_bits *pruned = &level->edits.pruned;
    if (!pruned->words) VN_TRY(vn_bits_create(pruned, level->solid.size, &level->allocator, error));
    vn_blit(vn_whole_patch(pruned), rebake->baked, rebake->affected, VN_OR);
    return VN_OK;
}

void vn_rebake_run(vn_rebake *rebake, vn_level *level) {
    bake_as_it_stands(rebake, level);
    vn_blit(vn_whole_patch(&level->passable), rebake->baked, rebake->affected, VN_COPY);
    vn_note_change(&level->edits, (vn_change){rebake->affected, VN_CHANGED_VOXELS, false});
}

void vn_rebake_free(vn_rebake *rebake) {
    vn_bits_free(&rebake->solid.bits);
    vn_bits_free(&rebake->dilated.bits);
    vn_bits_free(&rebake->baked.bits);
    vn_free(rebake->rows);
}

void vn_copy_own_solids(vn_patch patch, const vn_level *level) {
    vn_ibox box = vn_patch_ibox(patch);
    vn_blit(patch, vn_whole_patch(&level->solid), box, VN_COPY);
    vn_box_walk walk;
    vn_box_walk_start(&walk, &level->edits.obstacle_tree, box);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));)
        vn_blit(patch, level->edits.obstacles[leaf->item].beneath, box, VN_COPY);
}

vn_status vn_bare_voxels(vn_patch *bare, const vn_level *level, vn_ibox box, vn_error *error) {
    VN_TRY(vn_patch_create(bare, box, &level->allocator, error));
    vn_blit(*bare, vn_whole_patch(&level->passable), box, VN_COPY);
    vn_box_walk walk;
    vn_box_walk_start(&walk, &level->edits.obstacle_tree, vn_ibox_grown(box, vn_rebake_reach(level)));
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
        vn_rebake rebake;
        vn_status status = allocate(&rebake, level, vn_ibox_unpacked(leaf->box), box, error);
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
