#include "level/ground/walker.h"

#include "core/error.h"
#include "core/vector.h"
#include "level/ball.h"

#define TOLERANCE 1e-6 // a length this near to a whole number of voxels, relative, counts as that number

vn_point vn_up_vector(vn_up up) {
    vn_point way = {0};
    *vn_point_axis(&way, vn_up_axis(up)) = vn_is_upside_down(up) ? -1 : 1;
    return way;
}

vn_status vn_check_walker(const vn_agent *agent, vn_error *error) {
    if (!(agent->height > 0 && isfinite(agent->height)))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a walker needs a height above 0, not %g", agent->height);
    if (isfinite(agent->max_wall))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a walker cannot have a maximum wall distance");
    if (!(agent->max_step >= 0 && agent->max_step <= agent->height))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a walker's maximum step must be from 0 to its height, %g, not %g",
                       agent->height, agent->max_step);
    if (!(agent->max_slope >= 0 && agent->max_slope <= 90))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a walker's maximum slope must be from 0 to 90 degrees, not %g",
                       agent->max_slope);
    if (!(agent->max_drop >= 0))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a walker's maximum drop must be 0 or more, not %g", agent->max_drop);
    return (unsigned)agent->up <= VN_UP_MINUS_Z ? VN_OK
                                                : VN_FAIL(error, VN_BAD_ARGUMENT, "a walker's up is not a known value");
}

vn_status vn_measure_walker(vn_walker_job *job, const vn_agent *agent, vn_point sides, vn_error *error) {
    int axis = vn_up_axis(agent->up);
    const int axes[3] = {axis == 0, axis == 2 ? 1 : 2, axis};
    double width = vn_coordinate(sides, axes[0]), rise = vn_coordinate(sides, axis);
    if (width != vn_coordinate(sides, axes[1]))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the level's voxels are short along another axis than the walker's up");
    vn_ball ball = vn_blocking_ball(agent, width);
    double height = fmax(ceil(agent->height / rise * (1 - TOLERANCE)), 1);
    if (height > VN_TALLEST_WALKER || vn_ball_reach(ball) > VN_WIDEST_MARGIN)
        return VN_FAIL(error, VN_OVER_LIMIT,
                       "a walker can be at most %d voxels high and %d in radius; use larger voxels", VN_TALLEST_WALKER,
                       VN_WIDEST_MARGIN);
    *job = (vn_walker_job){.axes = {axes[0], axes[1], axes[2]},
                           .is_upside_down = vn_is_upside_down(agent->up),
                           .height = (int)height,
                           .step = (int)fmin(floor(agent->max_step / rise * (1 + TOLERANCE)), height),
                           .drop = (int)fmin(floor(agent->max_drop / rise * (1 + TOLERANCE)), VN_MAX_AXIS),
                           .margin = vn_ball_reach(ball),
                           .square = ball.square,
                           .is_box = ball.is_box,
                           .is_closed = agent->boundary == VN_BOUNDARY_CLOSED};
    return VN_OK;
}

void vn_set_job_volume(vn_walker_job *job, const vn_bits *solid) {
    for (int axis = 0; axis < 3; axis++) job->size[axis] = (int)vn_voxel_along(solid->size, axis);
    job->row_words = (int)solid->row_words;
}

// The radius looks along a row and a column of steps, each of which may rise or fall.
vn_voxel vn_walker_reach(const vn_walker_job *job) {
    int64_t level = job->margin ? job->margin + 1 : 0;
    vn_voxel reach = {level, level, level};
    *vn_voxel_axis(&reach, job->axes[2]) = (2 * level + 1) * job->step + job->height + 1;
    return reach;
}

int64_t vn_most_standing_in(const vn_walker_job *job, vn_ibox box) {
    vn_voxel size = vn_ibox_size(box);
    *vn_voxel_axis(&size, job->axes[2]) = vn_divide_up(vn_voxel_along(size, job->axes[2]), job->height + 1);
    return vn_volume(size);
}
