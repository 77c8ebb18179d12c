// Simulates a crowd for tests. Every step checks each mover's speed, acceleration and turning limits.
#ifndef VN_TESTS_SIMULATION_H
#define VN_TESTS_SIMULATION_H

#include "support/searches.h"

#include "core/vector.h"
#include "voxnav_world.h"

enum { MOST_MOVERS = 200, MOST_KINDS = 4 };

typedef struct simulation {
    vn_level *level; // these two are the first kind's
    vn_planner *planner;
    vn_level *levels[MOST_KINDS];
    vn_planner *planners[MOST_KINDS];
    size_t kinds;
    vn_world *world; // if not NULL, it owns the levels and their planners
    vn_crowd *crowd;
    int allocations;
    double step, time; // seconds
    size_t count;
    vn_mover *movers[MOST_MOVERS];
    vn_mover_options options[MOST_MOVERS];
    vn_mover_state states[MOST_MOVERS]; // after the latest step
    bool may_leave_passable_space;      // skips the check that movers are in passable space
    bool may_collide;                   // movers may meet, and so may stop faster than their deceleration
    double deepest_overlap;             // in radii
    double deepest_between_kinds;       // in radii of the smaller mover
} simulation;

vn_level *open_level(vn_voxel size);
void fill_box(vn_level *level, vn_voxel low, vn_voxel high, bool is_solid);

// Bakes the level for an agent on the CPU, and returns it.
vn_level *baked_for(vn_level *level, double radius, double max_wall);

// Mover options that suit a voxel size of 1 and a mover about one voxel wide.
vn_mover_options usual_options(void);

// The simulation takes ownership of the level. `options` may be NULL.
simulation *simulation_create(vn_level *level, double steps_a_second, const vn_crowd_options *options);
simulation *simulation_with_variant(vn_level *level, double steps_a_second, const vn_crowd_options *options,
                                    const char *variant);
// The same with a level for each kind of agent.
simulation *simulation_of_kinds(vn_level *const *levels, size_t kinds, double steps_a_second,
                                const vn_crowd_options *options);
// Like simulation_of_kinds, but it makes the levels the agents of a world.
simulation *simulation_of_world(vn_level *const *levels, size_t kinds, double steps_a_second);
// It takes ownership of the world, which may be tiled. The simulation then has no levels.
simulation *simulation_in(vn_world *world, double steps_a_second);
void simulation_destroy(simulation *run);

vn_crowd_options crowd_options(uint64_t budget);

// Runs a crowd's jobs in reverse order, on as many threads as the int at `thread_count` says, which is at most 4.
void run_backward_on_threads(void *thread_count, vn_crowd_job *job, void *data, size_t count);

// A clock for the crowd at `*crowd`. Each expansion's worth of planning and each neighbour tested takes a microsecond.
uint64_t work_clock(void *crowd);

// Adds a box to every level as a dynamic obstacle.
vn_id add_box(simulation *run, vn_box box);

vn_point on_sphere(int index, int count);

// Pass NULL as `options` for usual_options().
vn_mover *add_mover(simulation *run, vn_point from, const vn_mover_options *options);
vn_mover *send_mover(simulation *run, vn_point from, vn_point to, const vn_mover_options *options);

// Adds `count` movers, each sent between two random points of the level's largest connected component. `goals` must
// have room for `count` points.
void send_at_random(simulation *run, size_t count, uint64_t seed, const vn_mover_options *options, vn_point *goals);

void step(simulation *run);
void step_for(simulation *run, double seconds);
bool have_all_arrived(const simulation *run);

// Fails the test if they have not all arrived after `seconds`.
void step_until_all_arrive(simulation *run, double seconds);

#define assert_near(a, b, tolerance) assert_true(vn_distance((a), (b)) <= (tolerance))

#endif
