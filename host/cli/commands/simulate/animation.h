// Recording and drawing a simulation's animation. A long run keeps fewer frames per second, so that memory is bounded.
#ifndef VN_CLI_COMMANDS_SIMULATE_ANIMATION_H
#define VN_CLI_COMMANDS_SIMULATE_ANIMATION_H

#include "cli/commands/simulate/simulation.h"

typedef struct vn_animation {
    vn_point *points; // for each frame: each mover's position, forward and up, and then each box's low corner
    const vn_agent_list *agents;
    size_t frames, movers, boxes;
    int64_t steps, steps_per_frame;
    double step_seconds, box_side;
} vn_animation;

// Free `points` with vn_free, even if this fails.
vn_status vn_animation_create(vn_animation *animation, const vn_simulation *sim, double rate, vn_error *error);

// Call it before the first step and after each.
void vn_animation_record(vn_animation *animation, const vn_simulation *sim);

// Replaces this process with the Python program that draws the pictures, so it returns only on failure. `stranded` is
// the number of movers that did not arrive.
vn_status vn_animation_draw(const vn_animation *animation, const char *level_path, const vn_level *level,
                            const vn_simulate_flags *flags, size_t stranded, vn_error *error);

#endif
