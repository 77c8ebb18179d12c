// A walker's measures in voxels, and the coordinates in which it walks: u and v are level, and w counts upward.
#ifndef VN_LEVEL_GROUND_WALKER_H
#define VN_LEVEL_GROUND_WALKER_H

#include "grid/bits.h"
#include "grid/ibox.h"
#include "kernels/standing.h"

enum { VN_TALLEST_WALKER = 1024, VN_WIDEST_MARGIN = 64 }; // in voxels

static inline int vn_up_axis(vn_up up) { return up <= VN_UP_MINUS_Y ? 1 : up <= VN_UP_MINUS_X ? 0 : 2; }
static inline bool vn_is_upside_down(vn_up up) { return up % 2; }

vn_point vn_up_vector(vn_up up);

// Checks the fields that only a walker has.
vn_status vn_check_walker(const vn_agent *agent, vn_error *error);

// `sides` is the size of a voxel along each axis. The job has no volume yet, and no steep voxels.
vn_status vn_measure_walker(vn_walker_job *job, const vn_agent *agent, vn_point sides, vn_error *error);

void vn_set_job_volume(vn_walker_job *job, const vn_bits *solid);

// How far from a solid voxel it can change where the walker fits, along each axis.
vn_voxel vn_walker_reach(const vn_walker_job *job);

// The most standing voxels that a box could hold.
int64_t vn_most_standing_in(const vn_walker_job *job, vn_ibox box);

typedef struct vn_foothold {
    int32_t u, v, w;
} vn_foothold;

static inline vn_foothold vn_foothold_of(const vn_walker_job *job, vn_voxel at) {
    int32_t w = (int32_t)vn_voxel_along(at, job->axes[2]);
    return (vn_foothold){(int32_t)vn_voxel_along(at, job->axes[0]), (int32_t)vn_voxel_along(at, job->axes[1]),
                         job->is_upside_down ? job->size[job->axes[2]] - 1 - w : w};
}

static inline vn_voxel vn_voxel_of_foothold(const vn_walker_job *job, vn_foothold at) {
    int64_t w = job->is_upside_down ? job->size[job->axes[2]] - 1 - at.w : at.w;
    return job->axes[2] == 1   ? (vn_voxel){at.u, w, at.v}
           : job->axes[2] == 2 ? (vn_voxel){at.u, at.v, w}
                               : (vn_voxel){w, at.u, at.v};
}

#endif
