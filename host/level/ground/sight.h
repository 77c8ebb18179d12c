// Straight lines along the ground. Seen from above, a voxel's square that slides along the line must overlap only nodes
// that steps join, and wherever it overlaps four, the diagonal in its direction must be a move. So a line never crosses
// a gap, and never climbs more than a step at once.
#ifndef VN_LEVEL_GROUND_SIGHT_H
#define VN_LEVEL_GROUND_SIGHT_H

#include "level/ground/graph.h"

// How far above or below the ground a straight line between waypoints may be, in voxels.
static inline int vn_ground_tolerance(const vn_ground *ground) { return (int)vn_max(ground->job.step, 1); }

// Whether a walker can go straight from one node to the other, through no node with a `forbidden` tag, while the ground
// stays within the tolerance of the straight line between their centres.
bool vn_ground_has_line(const vn_ground *ground, vn_ground_id from, vn_ground_id to, uint32_t forbidden);

// The same with no tags forbidden, however the ground rises and falls on the way.
bool vn_ground_has_line_in_plan(const vn_ground *ground, vn_ground_id from, vn_ground_id to);

// The length of such a line in voxel widths, with each part weighted by the area cost of the column that it is in.
double vn_ground_line_cost(const vn_ground *ground, vn_ground_id from, vn_ground_id to);

#endif
