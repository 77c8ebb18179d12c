// The flags that ask for a path or a movement range, shared by `path`, `range` and `view`.
#ifndef VN_CLI_FLAGS_PATH_H
#define VN_CLI_FLAGS_PATH_H

#include "cli/args.h"
#include "voxnav_nav.h"

#include <math.h>

typedef struct vn_path_flags {
    vn_point from, to; // x is NaN if the flag was not given
    double allowance;  // NaN unless a range is wanted
    double snap, stretch;
    int64_t budget;
    uint32_t forbidden;
    bool smooth, partial, any_angle;
} vn_path_flags;

// Both fill a vn_path_flags. The second has --allowance as well.
extern const vn_flag_group vn_path_group, vn_range_group;

static inline bool vn_wants_range(const vn_path_flags *flags) { return !isnan(flags->allowance); }
static inline bool vn_wants_path(const vn_path_flags *flags) { return !isnan(flags->to.x); }

// Fails if the flags contradict each other, or if the chosen search would ignore one. It needs no level.
vn_status vn_check_path_flags(const vn_path_flags *flags, const vn_planner_options *search, vn_error *error);

vn_request vn_path_request(const vn_path_flags *flags);

#endif
