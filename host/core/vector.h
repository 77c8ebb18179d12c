// Arithmetic on points and directions.
#ifndef VN_CORE_VECTOR_H
#define VN_CORE_VECTOR_H

#include "voxnav.h"

#include <math.h>

static inline vn_point vn_plus(vn_point a, vn_point b) { return (vn_point){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vn_point vn_minus(vn_point a, vn_point b) { return (vn_point){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vn_point vn_times(vn_point a, double by) { return (vn_point){a.x * by, a.y * by, a.z * by}; }
static inline vn_point vn_all_axes(double value) { return (vn_point){value, value, value}; }
static inline double vn_dot(vn_point a, vn_point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vn_magnitude(vn_point a) { return sqrt(vn_dot(a, a)); }
static inline double vn_distance(vn_point a, vn_point b) { return vn_magnitude(vn_minus(a, b)); }

#endif
