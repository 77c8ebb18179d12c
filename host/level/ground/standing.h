// Runs the passes of kernels/standing.h on the CPU.
#ifndef VN_LEVEL_GROUND_STANDING_H
#define VN_LEVEL_GROUND_STANDING_H

#include "level/ground/walker.h"

#define VN_MOST_STANDING_VOXELS (INT64_C(1) << 30)

// The working memory for measuring a radius.
typedef struct vn_erosion {
    int *ranks; // for each word
    vn_standing_sides *sides;
    vn_row_gaps *gaps;
} vn_erosion;

// `steep` is read only if the job has steep voxels. Returns how many stand.
int64_t vn_find_standing(const vn_walker_job *job, const vn_bits *solid, const vn_bits *steep, vn_bits *standing);

// Whether each of the voxels has a solid below it, and room above.
bool vn_all_stand(const vn_walker_job *job, const vn_bits *solid, const vn_bits *voxels);

// Fails if there are too many standing voxels.
vn_status vn_check_standing_count(int64_t count, vn_error *error);

// Allocates nothing if the job has no margin. Free it even if this fails.
vn_status vn_erosion_create(vn_erosion *erosion, const vn_walker_job *job, int64_t most_standing,
                            const vn_allocator *allocator, vn_error *error);
void vn_erosion_free(vn_erosion *erosion);

// Clears the standing voxels where the walker does not fit.
void vn_erode_standing(const vn_erosion *erosion, const vn_walker_job *job, const vn_bits *solid, vn_bits *standing);

#endif
