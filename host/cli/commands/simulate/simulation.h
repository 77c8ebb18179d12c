// What `voxnav simulate` runs: a crowd of movers, and box obstacles that slide back and forth.
#ifndef VN_CLI_COMMANDS_SIMULATE_SIMULATION_H
#define VN_CLI_COMMANDS_SIMULATE_SIMULATION_H

#include "cli/commands/simulate/agent_list.h"
#include "cli/commands/simulate/flags.h"

typedef struct vn_sliding_box {
    vn_id id;
    vn_point home;      // its low corner at the middle of its travel
    vn_point direction; // a unit vector
    double phase;
    vn_point corner; // its current low corner; NaN once it has been removed
} vn_sliding_box;

typedef struct vn_simulation {
    const vn_agent_list *agents;                 // the movers take them in turn
    vn_planner *planners[VN_MOST_LISTED_AGENTS]; // NULL unless they have levels
    double speeds[VN_MOST_LISTED_AGENTS];
    vn_crowd *crowd;
    vn_mover **movers;
    vn_mover_state *states; // each mover's current state
    vn_sliding_box *boxes;
    size_t mover_count, box_count;
    vn_scene *box_shape;
    double voxel_size; // in a tiled world, the largest
    double box_side, box_speed, time;
    double blocked_seconds; // how long some mover has had no path, since the boxes were added or removed
    bool has_boxes;
} vn_simulation;

// `path` is for the messages, and `agents` must outlive the simulation. Free the simulation even if this fails; that
// also removes the boxes from the level.
vn_status vn_simulation_create(vn_simulation *sim, const char *path, const vn_agent_list *agents,
                               const vn_simulate_flags *flags, vn_up up, vn_error *error);
void vn_simulation_free(vn_simulation *sim);

vn_status vn_simulation_step(vn_simulation *sim, double seconds, vn_error *error);

// Whether every mover has either arrived, or has no path and cannot get one by waiting for the boxes to move.
bool vn_simulation_is_over(const vn_simulation *sim);

// The number of movers in this phase.
size_t vn_simulation_count(const vn_simulation *sim, vn_phase phase);

#endif
