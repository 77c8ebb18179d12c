#include "crowd/options.h"

#include "core/error.h"
#include "core/options.h"
#include "core/vector.h"

void vn_mover_options_init(vn_mover_options *options, size_t size) {
    const vn_mover_options defaults = {
        .speed = 3,
        .acceleration = 6,
        .deceleration = 6,
        .max_angular_speed = 4,
        .reached_distance = 0.1,
        .look_ahead = 1.5,
        .max_offset = 0.5,
        .correction_rate = 4,
        .bank_amount = 0.5,
        .max_bank = 0.7,
        .up = {0, 1, 0},
        .snap_distance = 2,
        .retarget_distance = 1,
        .horizon = 1,
        .patience = 2,
        .avoidance = VN_AVOIDANCE_MEDIUM,
    };
    vn_options_init(options, size, &defaults, sizeof defaults);
}

static vn_status check_numbers(const vn_mover_options *options, vn_error *error) {
    const double tiny = 1e-9, huge = 1e30;
    const struct {
        const char *name;
        double value, least, most;
    } numbers[] = {
        {"speed", options->speed, 0, huge},
        {"acceleration", options->acceleration, tiny, huge},
        {"deceleration", options->deceleration, tiny, huge},
        {"max_angular_speed", options->max_angular_speed, tiny, huge},
        {"reached_distance", options->reached_distance, 0, huge},
        {"look_ahead", options->look_ahead, tiny, huge},
        {"max_offset", options->max_offset, tiny, huge},
        {"correction_rate", options->correction_rate, 0, huge},
        {"bank_amount", options->bank_amount, 0, huge},
        {"max_bank", options->max_bank, 0, 1.5708},
        {"up vector's length", vn_magnitude(options->up), 1e-6, huge},
        {"snap_distance", options->snap_distance, 0, INFINITY},
        {"retarget_distance", options->retarget_distance, 0, INFINITY},
        {"radius", options->radius, 0, huge},
        {"horizon", options->horizon, tiny, huge},
        {"patience", options->patience, tiny, INFINITY},
        {"avoidance", options->avoidance, VN_AVOIDANCE_OFF, VN_AVOIDANCE_HIGH},
        {"reserved", options->reserved, 0, 0},
    };
    for (size_t at = 0; at < VN_COUNT(numbers); at++)
        if (!(numbers[at].value >= numbers[at].least && numbers[at].value <= numbers[at].most))
            return VN_FAIL(error, VN_BAD_ARGUMENT, "a mover's %s must be from %g to %g, not %g", numbers[at].name,
                           numbers[at].least, numbers[at].most, numbers[at].value);
    return VN_OK;
}

vn_status vn_mover_options_read(vn_mover_options *chosen, const vn_mover_options *given, size_t kinds,
                                vn_error *error) {
    vn_mover_options_init(chosen, sizeof *chosen);
    VN_TRY(vn_options_read(chosen, given, "vn_mover_options", error));
    VN_TRY(check_numbers(chosen, error));
    if (chosen->agent >= 0 && (size_t)chosen->agent < kinds) return VN_OK;
    if (kinds == 1)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a mover's agent must be 0, not %d, because its crowd has only one",
                       chosen->agent);
    return VN_FAIL(error, VN_BAD_ARGUMENT, "a mover's agent must be from 0 to %d, not %d, because its crowd has %d",
                   (int)kinds - 1, chosen->agent, (int)kinds);
}

void vn_mover_apply_options(vn_mover *mover, vn_mover_options chosen) {
    if (chosen.radius == 0) chosen.radius = mover->space.body->radius;
    if (chosen.radius == 0) chosen.radius = 0.4 * mover->space.voxel_size;
    chosen.up = vn_is_walking(mover) ? mover->space.walker.up : vn_unit_or(chosen.up, chosen.up);
    if (chosen.forbidden != mover->options.forbidden) {
        vn_recovery_reset(&mover->recovery);
        vn_request_detach(&mover->request);
        vn_mover_repath(mover);
    } else if (mover->phase == VN_PHASE_FAILED &&
               (chosen.snap_distance != mover->options.snap_distance || chosen.gathers != mover->options.gathers)) {
        vn_request_submit(&mover->request);
    }
    mover->options = chosen;
    mover->space.forbidden = chosen.forbidden;
}
