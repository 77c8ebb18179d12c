// How far from the ground a walker's point or line may be.
#ifndef VN_ATLAS_GROUND_LEEWAY_H
#define VN_ATLAS_GROUND_LEEWAY_H

typedef enum vn_leeway {
    VN_LEEWAY_STEP, // a mover, and a new straight line
    VN_LEEWAY_PATH, // a point anywhere on such a line
    VN_LEEWAY_ANY,  // a line that is only a direction in the plan
} vn_leeway;

// A line is within a step of one column of the four under the square, and the centre may be over another.
static inline int vn_leeway_steps(vn_leeway leeway) { return leeway == VN_LEEWAY_STEP ? 1 : 3; }

#endif
