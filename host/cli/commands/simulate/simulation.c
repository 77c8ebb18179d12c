#include "cli/commands/simulate/simulation.h"

#include "cli/commands/simulate/trips.h"
#include "core/memory.h"
#include "core/random.h"
#include "core/vector.h"
#include "import/world/overview.h"
#include "level/access.h"
#include "level/ground/graph.h"
#include "tools/mover_scale.h"

enum {
    MAX_AGENTS_OR_OBSTACLES = 1000000,
    SEARCH_BYTES_PER_VOXEL = 64,
    LEAST_SEARCH_BYTES = 32000000,
    MOST_SEARCH_BYTES = 500000000,
    WORLD_SEARCH_BYTES = 128000000
};

// The boxes are removed once movers have been blocked this long, since in a maze they may never all be clear at once.
#define MAX_BLOCKED_SECONDS 5.0
#define BOX_TRAVEL 1.5   // how far a box slides each way, in multiples of its side
#define BOX_SPEED 0.3    // a box's top speed, as a fraction of the movers' speed
#define WALKER_SPEED 1.5 // in its own heights a second, which is a jog
#define TRIP_SHARE 0.5   // a trip to another volume may take this share of the time, at full speed

static vn_point unit_vector(int axis) { return (vn_point){axis == 0, axis == 1, axis == 2}; }

static vn_status create_crowd(vn_simulation *sim, vn_error *error) {
    vn_crowd_options options;
    vn_crowd_options_init(&options, sizeof options);
    options.search_budget *= 10; // there is no real-time frame budget to keep to
    const vn_level *level = sim->space.level;
    if (!level) {
        options.search_bytes = WORLD_SEARCH_BYTES;
        return vn_world_create_crowd(sim->space.world, &options, &sim->crowd, error);
    }
    int64_t bytes = vn_min(SEARCH_BYTES_PER_VOXEL * vn_bits_count(vn_level_passable_bits(level)), MOST_SEARCH_BYTES);
    options.search_bytes = (uint64_t)vn_max(bytes, LEAST_SEARCH_BYTES);
    VN_TRY(vn_planner_create(level, NULL, &sim->planner, error));
    return vn_crowd_create(sim->planner, &options, &sim->crowd, error);
}

static vn_status add_movers(vn_simulation *sim, const vn_trip *trips, const vn_simulate_flags *flags, vn_up up,
                            vn_error *error) {
    vn_mover_options options = vn_mover_options_at(sim->speed);
    options.agent = sim->space.agent;
    options.up = vn_up_vector(up);
    options.avoidance = (vn_avoidance)flags->avoidance;
    for (size_t at = 0; at < (size_t)flags->agents; at++, sim->mover_count++) {
        vn_point from = at || isnan(flags->from.x) ? trips[at].start : flags->from;
        vn_point to = at || isnan(flags->to.x) ? trips[at].goal : flags->to;
        VN_TRY(vn_mover_create(sim->crowd, from, &options, &sim->movers[at], error));
        VN_TRY(vn_mover_go_to(sim->movers[at], to, error));
        vn_mover_read(sim->movers[at], &sim->states[at], sizeof sim->states[at]);
    }
    return VN_OK;
}

// A box moves in whole voxels, so that the level is edited only when the box covers different voxels.
static vn_point corner_now(const vn_simulation *sim, const vn_sliding_box *box) {
    double travel = BOX_TRAVEL * sim->box_side, voxel = sim->voxel_size;
    double distance = travel * sin(box->phase + sim->time * BOX_SPEED * sim->speed / travel);
    return vn_plus_times(box->home, box->direction, voxel * round(distance / voxel));
}

// NULL for any other agent.
static const vn_agent *walker_of(const vn_agent_space *space) {
    return vn_space_agent(space)->kind == VN_AGENT_WALKER ? vn_space_agent(space) : NULL;
}

static vn_status add_boxes(vn_simulation *sim, const vn_trip *positions, const vn_simulate_flags *flags, vn_up up,
                           vn_error *error) {
    const vn_agent_space *space = &sim->space;
    double voxel = sim->voxel_size;
    sim->box_side = 2 * voxel * ceil(fmax(1.5 * vn_space_agent(space)->radius / voxel, 1));
    const vn_agent *walker = walker_of(space);
    // A walker would step onto a low box, and one that is half in the ground is low.
    if (walker) sim->box_side = fmax(sim->box_side, voxel * ceil(walker->height / 2 / voxel));
    vn_point lift = vn_times(vn_up_vector(up), walker ? sim->box_side / 2 : 0);
    VN_TRY(vn_scene_create(NULL, &sim->box_shape, error));
    VN_TRY(vn_scene_add_box(sim->box_shape, (vn_box){{0, 0, 0}, vn_all_axes(sim->box_side)}, error));
    vn_random random = {flags->seed};
    for (size_t at = 0; at < (size_t)flags->obstacles; at++, sim->box_count++) {
        vn_sliding_box *box = &sim->boxes[at];
        box->home = vn_minus(vn_plus(positions[at].start, lift), vn_all_axes(sim->box_side / 2));
        box->direction = unit_vector((vn_up_axis(up) + 1 + (int)vn_random_below(&random, 2)) % 3);
        box->phase = 2 * M_PI * vn_random_unit(&random);
        box->corner = corner_now(sim, box);
        VN_TRY(space->level ? vn_level_add_obstacle(space->level, sim->box_shape, box->corner, &box->id, error)
                            : vn_world_add_obstacle(space->world, sim->box_shape, box->corner, &box->id, error));
        sim->has_boxes = true;
    }
    return VN_OK;
}

static vn_status populate(vn_simulation *sim, vn_trip *trips, const char *path, const vn_simulate_flags *flags,
                          vn_up up, vn_error *error) {
    if (!sim->movers || !sim->states || !sim->boxes || !trips)
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the simulation");
    const vn_trip_order order = {path, (size_t)(flags->agents + flags->obstacles), flags->seed, (size_t)flags->agents,
                                 TRIP_SHARE * flags->seconds * sim->speed};
    VN_TRY(vn_choose_trips(trips, &sim->space, &order, error));
    VN_TRY(create_crowd(sim, error));
    VN_TRY(add_movers(sim, trips, flags, up, error));
    return add_boxes(sim, trips + flags->agents, flags, up, error);
}

vn_status vn_simulation_create(vn_simulation *sim, const char *path, const vn_agent_space *space,
                               const vn_simulate_flags *flags, vn_up up, vn_error *error) {
    double voxel_size = space->level ? vn_level_voxel_size(space->level) : vn_coarsest_voxel_size(space->world);
    double usual_speed =
        walker_of(space) ? WALKER_SPEED * walker_of(space)->height : VN_USUAL_VOXELS_A_SECOND * voxel_size;
    *sim = (vn_simulation){
        .space = *space, .voxel_size = voxel_size, .speed = flags->speed > 0 ? flags->speed : usual_speed};
    if (flags->agents > MAX_AGENTS_OR_OBSTACLES || flags->obstacles > MAX_AGENTS_OR_OBSTACLES)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--agents and --obstacles must be at most %d", MAX_AGENTS_OR_OBSTACLES);
    sim->movers = vn_allocate(NULL, (size_t)flags->agents, sizeof(vn_mover *));
    sim->states = vn_allocate(NULL, (size_t)flags->agents, sizeof *sim->states);
    sim->boxes = vn_allocate(NULL, (size_t)flags->obstacles, sizeof *sim->boxes);
    vn_trip *trips = vn_allocate(NULL, (size_t)(flags->agents + flags->obstacles), sizeof *trips);
    vn_status status = populate(sim, trips, path, flags, up, error);
    vn_free(trips);
    return status;
}

static vn_status remove_boxes(vn_simulation *sim, vn_error *error) {
    for (size_t at = 0; sim->has_boxes && at < sim->box_count; at++) {
        VN_TRY(sim->space.level ? vn_level_remove(sim->space.level, sim->boxes[at].id, error)
                                : vn_world_remove(sim->space.world, sim->boxes[at].id, error));
        sim->boxes[at].corner = vn_all_axes(NAN);
    }
    sim->has_boxes = false;
    sim->blocked_seconds = 0;
    return VN_OK;
}

void vn_simulation_free(vn_simulation *sim) {
    vn_crowd_destroy(sim->crowd);
    vn_planner_destroy(sim->planner);
    remove_boxes(sim, NULL);
    vn_scene_destroy(sim->box_shape);
    vn_free(sim->movers);
    vn_free(sim->states);
    vn_free(sim->boxes);
}

vn_status vn_simulation_step(vn_simulation *sim, double seconds, vn_error *error) {
    sim->time += seconds;
    sim->blocked_seconds += vn_simulation_count(sim, VN_PHASE_FAILED) ? seconds : 0;
    if (sim->has_boxes && sim->blocked_seconds > MAX_BLOCKED_SECONDS) VN_TRY(remove_boxes(sim, error));
    for (vn_sliding_box *box = sim->boxes; sim->has_boxes && box < sim->boxes + sim->box_count; box++) {
        vn_point corner = corner_now(sim, box);
        if (vn_distance(corner, box->corner) == 0) continue;
        VN_TRY(sim->space.level ? vn_level_move_obstacle(sim->space.level, box->id, sim->box_shape, corner, error)
                                : vn_world_move_obstacle(sim->space.world, box->id, sim->box_shape, corner, error));
        box->corner = corner;
    }
    VN_TRY(sim->planner ? vn_planner_update(sim->planner, error) : vn_world_update(sim->space.world, error));
    VN_TRY(vn_crowd_update(sim->crowd, seconds, error));
    for (size_t at = 0; at < sim->mover_count; at++)
        vn_mover_read(sim->movers[at], &sim->states[at], sizeof sim->states[at]);
    return VN_OK;
}

size_t vn_simulation_count(const vn_simulation *sim, vn_phase phase) {
    size_t count = 0;
    for (size_t at = 0; at < sim->mover_count; at++) count += sim->states[at].phase == phase;
    return count;
}

bool vn_simulation_is_over(const vn_simulation *sim) {
    bool may_unblock = sim->box_count && (sim->has_boxes || sim->blocked_seconds < MAX_BLOCKED_SECONDS);
    size_t stuck = may_unblock ? 0 : vn_simulation_count(sim, VN_PHASE_FAILED);
    return vn_simulation_count(sim, VN_PHASE_ARRIVED) + stuck == sim->mover_count;
}
