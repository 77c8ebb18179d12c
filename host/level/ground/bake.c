#include "level/ground/bake.h"

#include "core/error.h"
#include "core/memory.h"
#include "level/ground/standing.h"

vn_status vn_level_mark_ground(vn_level *level, vn_box box, vn_ground_mark mark, vn_error *error) {
    if (!level) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_mark_ground was given a null pointer");
    if ((unsigned)mark > VN_MARK_DROPS)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%d is not a valid vn_ground_mark", mark);
    VN_TRY(vn_check_box(box, "a mark's box", error));
    vn_footing *footing = &level->footing;
    if (footing->mark_count == VN_MOST_MARKS)
        return VN_FAIL(error, VN_OVER_LIMIT, "a level can hold at most %d marks", VN_MOST_MARKS);
    if (!vn_reserve(&level->allocator, &footing->marks, footing->mark_count + 1, sizeof *footing->marks))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a mark");
    footing->marks[footing->mark_count++] =
        (vn_marked_box){{vn_level_voxel_at(level, box.low), vn_level_voxel_at(level, box.high)}, mark};
    return VN_OK;
}

vn_status vn_check_level_suits(const vn_level *level, const vn_agent *agent, vn_error *error) {
    const vn_footing *footing = &level->footing;
    if (agent->kind != VN_AGENT_WALKER)
        return level->voxel_height.length > 0
                   ? VN_FAIL(error, VN_BAD_ARGUMENT, "only a walker can use voxels that are not cubes")
                   : VN_OK;
    if (footing->has_triangles && !footing->has_slopes)
        return VN_FAIL(
            error, VN_BAD_ARGUMENT,
            "the level does not know its triangles' slopes; make it with the walker as the agent of its build options");
    if (!footing->has_slopes ||
        (vn_same_length(footing->max_slope, agent->max_slope) && vn_up_axis(footing->up) == vn_up_axis(agent->up)))
        return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "the level was made for a walker with a maximum slope of %g degrees and its up along %c",
                   footing->max_slope, "xyz"[vn_up_axis(footing->up)]);
}

// An obstacle's mark reaches a step lower, or the floor under something low would make it ground.
static vn_status apply_marks(vn_level *level, const vn_walker_job *job, vn_error *error) {
    vn_footing *footing = &level->footing;
    for (size_t at = footing->baked_marks; at < footing->mark_count; at++) {
        vn_marked_box marked = footing->marks[at];
        if (marked.mark == VN_MARK_OBSTACLE) {
            if (!footing->steep.words)
                VN_TRY(vn_bits_create(&footing->steep, level->solid.size, &level->allocator, error));
            *vn_voxel_axis(job->is_upside_down ? &marked.box.high : &marked.box.low, job->axes[2]) +=
                job->is_upside_down ? job->step : -job->step;
        }
        if (marked.mark != VN_MARK_DROPS && footing->steep.words)
            vn_bits_fill_box(&footing->steep, marked.box.low, vn_ibox_grown(marked.box, 1).high,
                             marked.mark == VN_MARK_OBSTACLE);
    }
    footing->baked_marks = footing->mark_count;
    return VN_OK;
}

vn_status vn_begin_walker_bake(vn_walker_job *job, vn_level *level, const vn_agent *agent, vn_error *error) {
    VN_TRY(vn_walker_job_for(job, level, agent, error));
    VN_TRY(apply_marks(level, job, error));
    return vn_walker_job_for(job, level, agent, error);
}

vn_status vn_find_walkable(vn_level *level, const vn_agent *agent, vn_bits *passable, vn_error *error) {
    vn_walker_job job;
    vn_erosion erosion;
    VN_TRY(vn_begin_walker_bake(&job, level, agent, error));
    int64_t count = vn_find_standing(&job, &level->solid, &level->footing.steep, passable);
    vn_status status = vn_erosion_create(&erosion, &job, count, &level->allocator, error);
    if (status == VN_OK) vn_erode_standing(&erosion, &job, &level->solid, passable);
    vn_erosion_free(&erosion);
    return status;
}

vn_status vn_copy_footing(vn_level *level, const vn_level *from, vn_error *error) {
    vn_footing *footing = &level->footing;
    *footing = from->footing;
    footing->steep = (vn_bits){0};
    footing->marks = NULL;
    if (footing->mark_count &&
        !vn_reserve(&level->allocator, &footing->marks, footing->mark_count, sizeof *footing->marks))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a level's marks");
    for (size_t at = 0; at < footing->mark_count; at++) footing->marks[at] = from->footing.marks[at];
    if (!from->footing.steep.words) return VN_OK;
    VN_TRY(vn_bits_create(&footing->steep, level->solid.size, &level->allocator, error));
    vn_blend_whole(&footing->steep, &from->footing.steep, VN_COPY);
    return VN_OK;
}
