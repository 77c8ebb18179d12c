#include "level/frame.h"

#include "core/box.h"
#include "core/error.h"
#include "core/options.h"
#include "kernels/triangle.h"
#include "level/level.h"

#include <math.h>

#define USUAL_VOXELS 256
#define FARTHEST_ORIGIN 0x1p38 // in voxels; beyond this a double is coarser than the fixed-point precision
#define LARGEST_LENGTH 1e100   // in voxels; small enough that its square is finite

vn_frame vn_frame_of(const vn_level *level) {
    return (vn_frame){level->origin, level->voxel_size, level->solid.size, level->voxel_height};
}

bool vn_is_finite_point(vn_point point) { return isfinite(point.x) && isfinite(point.y) && isfinite(point.z); }

vn_status vn_check_box(vn_box box, const char *what, vn_error *error) {
    if (!vn_is_finite_point(box.low) || !vn_is_finite_point(box.high))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a coordinate of %s is not finite (NaN or infinite)", what);
    if (box.low.x > box.high.x || box.low.y > box.high.y || box.low.z > box.high.z)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "the low corner of %s is greater than its high corner on at least one axis", what);
    return VN_OK;
}

double vn_in_voxels(double length, double voxel_size) {
    double voxels = length / voxel_size;
    if (fabs(voxels) > LARGEST_LENGTH) return copysign(LARGEST_LENGTH, voxels);
    return floor(voxels * VN_FIXED_ONE + 0.5) / VN_FIXED_ONE;
}

void vn_frame_locate(const vn_frame *frame, vn_point point, double voxels[3]) {
    vn_point sides = vn_frame_sides(frame);
    voxels[0] = vn_in_voxels(point.x - frame->origin.x, sides.x);
    voxels[1] = vn_in_voxels(point.y - frame->origin.y, sides.y);
    voxels[2] = vn_in_voxels(point.z - frame->origin.z, sides.z);
}

vn_status vn_choose_voxel_height(vn_voxel_height *height, double length, double voxel_size, const vn_agent *agent,
                                 vn_error *error) {
    *height = (vn_voxel_height){0};
    if (length == 0 || vn_same_length(length, voxel_size)) return VN_OK;
    if (agent->kind != VN_AGENT_WALKER) return VN_FAIL(error, VN_BAD_ARGUMENT, "only a walker can have a voxel height");
    if (!(length >= voxel_size / 16 && length < voxel_size))
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "the voxel height must be from 1/16 of the voxel size, %g, up to that, not %g", voxel_size,
                       length);
    *height = (vn_voxel_height){length, vn_up_axis(agent->up)};
    return VN_OK;
}

static double longest_side(vn_box box) {
    return fmax(box.high.x - box.low.x, fmax(box.high.y - box.low.y, box.high.z - box.low.z));
}

// The size is rounded to two significant digits, so that a user can type it in again.
double vn_usual_voxel_size(vn_box box) {
    double exact = longest_side(box) / USUAL_VOXELS;
    if (!(exact > 1 / LARGEST_LENGTH && exact < LARGEST_LENGTH)) return 1;
    double up = 1, down = 1;
    while (exact * up < 10) up *= 10;
    while (exact / down >= 100) down *= 10;
    return round(exact * up / down) * down / up;
}

// The frame starts with its voxels' size, and any corner of a voxel as its origin.
static vn_status fit_frame(vn_frame *frame, vn_box box, double padding, bool is_tiled, vn_error *error) {
    double low[3], high[3], count[3], farthest = 0, voxel_size = frame->voxel_size;
    vn_frame_locate(frame, box.low, low);
    vn_frame_locate(frame, box.high, high);
    for (int axis = 0; axis < 3; axis++) {
        // A face that lies exactly between two voxels makes the upper one solid, so the padding starts after that one.
        double end = padding > 0 ? floor(high[axis]) + 1 + padding : ceil(high[axis]);
        low[axis] = floor(low[axis]) - padding;
        count[axis] = fmax(end - low[axis], 1);
        farthest = fmax(farthest, fabs(low[axis]));
    }
    double longest = fmax(count[0], fmax(count[1], count[2]));
    double excess =
        is_tiled ? longest / (double)VN_MAX_TILED_AXIS
                 : fmax(longest / (double)VN_MAX_AXIS, cbrt(count[0] * count[1] * count[2] / (double)VN_MAX_VOXELS));
    if (excess > 1)
        return VN_FAIL(error, VN_OVER_LIMIT,
                       "at voxel size %g the level would be %.9g x %.9g x %.9g voxels, over the limit of %s; use a "
                       "voxel size of about %.2g or more, or smaller bounds",
                       voxel_size, count[0], count[1], count[2],
                       is_tiled ? "131072 per axis" : "16384 per axis and 2048^3 in total", voxel_size * excess * 1.06);
    frame->origin = vn_plus(frame->origin, vn_scaled((vn_point){low[0], low[1], low[2]}, vn_frame_sides(frame)));
    if (farthest > FARTHEST_ORIGIN || !vn_is_finite_point(frame->origin))
        return VN_FAIL(error, VN_OVER_LIMIT, "at voxel size %g the level is too far from the origin (over 2^38 voxels)",
                       voxel_size);
    frame->size = (vn_voxel){(int64_t)count[0], (int64_t)count[1], (int64_t)count[2]};
    return VN_OK;
}

vn_status vn_frame_around(vn_frame *frame, vn_box box, double padding, vn_point anchor, double voxel_size,
                          vn_error *error) {
    *frame = (vn_frame){.origin = anchor, .voxel_size = voxel_size};
    return fit_frame(frame, box, padding, false, error);
}

void vn_build_options_init(vn_build_options *options, size_t size) {
    const vn_build_options defaults = {0};
    vn_options_init(options, size, &defaults, sizeof defaults);
}

vn_status vn_build_options_read(vn_build_options *options, const vn_build_options *given, vn_error *error) {
    vn_build_options_init(options, sizeof *options);
    VN_TRY(vn_options_read(options, given, "vn_build_options", error));
    vn_level_options checked, sized = {.size = sizeof sized, .voxel_size = options->voxel_size};
    VN_TRY(vn_level_options_read(&checked, &sized, error));
    return options->bounds ? vn_check_box(*options->bounds, "the bounds", error) : VN_OK;
}

// Enough voxels for the agent to pass between the geometry and a closed boundary, and to include everything within a
// crawler's maximum wall distance.
static double padding_for(const vn_agent *agent, vn_box extent, double voxel_size) {
    if (agent->kind == VN_AGENT_WALKER) return 1;
    double blocked = fmax(ceil(vn_in_voxels(agent->radius, voxel_size) - 0.5), 0);
    double band = agent->kind == VN_AGENT_FLIER ? 0 : fmin(agent->max_wall, longest_side(extent));
    return fmax(blocked + 1, floor(vn_in_voxels(band, voxel_size) + 0.5)) + blocked;
}

vn_status vn_frame_choose(vn_frame *frame, const vn_box *extent, const vn_build_options *options, bool is_tiled,
                          vn_error *error) {
    vn_agent agent;
    VN_TRY(vn_agent_read(&agent, options->agent, error));
    const vn_box *box = options->bounds ? options->bounds : extent;
    if (!box)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "there is no geometry to take bounds from, so the build options must give bounds");
    double voxel_size = options->voxel_size > 0 ? options->voxel_size : vn_usual_voxel_size(*box);
    *frame = (vn_frame){.voxel_size = voxel_size};
    VN_TRY(vn_choose_voxel_height(&frame->voxel_height, options->voxel_height, voxel_size, &agent, error));
    if (options->bounds) return fit_frame(frame, *box, 0, is_tiled, error);
    vn_box headroom = vn_box_moved(*box, vn_times(vn_up_vector(agent.up), agent.height));
    return fit_frame(frame, vn_box_union(*box, headroom), padding_for(&agent, *box, voxel_size), is_tiled, error);
}

vn_status vn_level_adopt_in(const vn_frame *frame, vn_bits *solid, const vn_allocator *allocator, vn_level **level,
                            vn_error *error) {
    const vn_level_options options = {.size = sizeof options, .allocator = allocator, .voxel_size = frame->voxel_size};
    VN_TRY(vn_level_adopt(solid, &options, level, error));
    (*level)->origin = frame->origin;
    (*level)->voxel_height = frame->voxel_height;
    return VN_OK;
}
