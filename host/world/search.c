// Paths and ranges in a world. A tiled world runs its atlas's search, and any other an agent's planner.
#include "atlas/search/job.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "nav/request.h"
#include "world/world.h"

enum { LEAST_CAPACITY = 1000000, TIGHTENING_PASSES = 8 };

// Once a path is tightened, a weight this small makes no difference to its length. A walker's is not tightened.
#define WEIGHT 1.05

struct vn_world_query {
    vn_allocator allocator;
    vn_world_query_options options;
    vn_atlas_job *job; // NULL unless the world is tiled; the rest are for any other
    const vn_level *level;
    vn_query *inner;
    vn_waypoint *waypoints;
    size_t count;
    double cost;
    bool is_range, has_free_space;
};

void vn_world_query_options_init(vn_world_query_options *options, size_t size) {
    const vn_world_query_options defaults = {0};
    vn_options_init(options, size, &defaults, sizeof defaults);
}

static vn_status create_inner(vn_world_query *query, const vn_world *world, int32_t agent, vn_error *error) {
    uint64_t bytes = query->options.capacity_bytes;
    if (world->atlas) {
        query->has_free_space = vn_has_free_space(world->atlas, (size_t)agent);
        double weight = vn_agent_walks(world->atlas, (size_t)agent) ? 1 : WEIGHT;
        vn_atlas_job_options options = {&query->allocator, bytes, weight, query->options.follows_voxels != 0,
                                        TIGHTENING_PASSES};
        return vn_atlas_job_create(world->atlas, (size_t)agent, &options, &query->job, error);
    }
    query->level = world->agents[agent].level;
    // With a fixed capacity the waypoints get a sixteenth as much again.
    if (!vn_reserve(&query->allocator, &query->waypoints, (size_t)(bytes / 16 / sizeof(vn_waypoint)),
                    sizeof(vn_waypoint)))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a query");
    if (bytes) vn_freeze(query->waypoints);
    vn_query_options options = {sizeof options, .capacity_bytes = bytes, .allocator = &query->allocator,
                                .any_angle_range_bytes = query->options.any_angle_range_bytes};
    return vn_query_create(world->agents[agent].planner, &options, &query->inner, error);
}

vn_status vn_world_query_create(const vn_world *world, int32_t agent, const vn_world_query_options *options,
                                vn_world_query **query, vn_error *error) {
    if (query) *query = NULL;
    if (!world || !query) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_query_create was given a null pointer");
    if (!vn_world_has_agent(world, agent))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the world has no agent number %d", (int)agent);
    vn_world_query_options chosen;
    vn_world_query_options_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, options, "vn_world_query_options", error));
    if (chosen.capacity_bytes && chosen.capacity_bytes < LEAST_CAPACITY)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a query's capacity_bytes must be 0, or at least %d", LEAST_CAPACITY);
    const vn_allocator *allocator = chosen.allocator ? chosen.allocator : &world->allocator;
    vn_world_query *made = vn_allocate(allocator, 1, sizeof *made);
    if (!made) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a query");
    *made = (vn_world_query){*allocator, chosen, .cost = INFINITY};
    vn_status status = create_inner(made, world, agent, error);
    if (status == VN_OK) *query = made;
    else vn_world_query_destroy(made);
    return status;
}

void vn_world_query_destroy(vn_world_query *query) {
    if (!query) return;
    vn_atlas_job_destroy(query->job);
    vn_query_destroy(query->inner);
    vn_free(query->waypoints);
    vn_free(query);
}

// Running out of memory is an outcome within a fixed capacity, and otherwise a failure.
static vn_status report(vn_world_query *query, vn_outcome known, vn_outcome *outcome, vn_error *error) {
    bool has_failed =
        !query->options.capacity_bytes &&
        (known == VN_OUT_OF_CAPACITY || (known == VN_PARTIAL && vn_world_query_shortfall(query) == VN_OUT_OF_CAPACITY));
    if (outcome) *outcome = has_failed ? VN_CANCELLED : known;
    if (has_failed && query->job) vn_atlas_job_cancel(query->job);
    return has_failed ? VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the search") : VN_OK;
}

static vn_outcome copy_path(vn_world_query *query, vn_outcome outcome) {
    vn_path_style style = query->options.follows_voxels || query->is_range ? VN_PATH_VOXELS : VN_PATH_SMOOTH;
    if ((outcome != VN_FOUND && outcome != VN_PARTIAL) || query->count) return outcome;
    size_t most, count;
    vn_query_path(query->inner, &most);
    vn_reserve(&query->allocator, &query->waypoints, most, sizeof(vn_waypoint)); // a smooth path may fit even so
    size_t capacity = vn_allocation_bytes(query->waypoints) / sizeof(vn_waypoint);
    double cost;
    outcome = vn_query_waypoints(query->inner, style, query->waypoints, capacity, &count, &cost);
    if (count > capacity) return VN_OUT_OF_CAPACITY;
    query->count = count;
    query->cost = cost;
    return outcome;
}

static void forget_path(vn_world_query *query) {
    query->count = 0;
    query->cost = INFINITY;
}

static vn_status refuse_any_angle(vn_error *error) {
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "an any-angle range and its outline need a world of one volume that is not cut into tiles");
}

static vn_status start(vn_world_query *query, const vn_request *request, bool is_range, double allowance,
                       vn_outcome *outcome, vn_error *error) {
    if (outcome) *outcome = VN_CANCELLED;
    if (query && query->job) vn_atlas_job_cancel(query->job);
    if (!query || !request)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a search was given a null pointer for its query or its request");
    query->is_range = is_range;
    forget_path(query);
    vn_outcome known;
    if (query->inner) {
        VN_TRY(is_range ? vn_query_start_range(query->inner, request, allowance, &known, error)
                        : vn_query_start(query->inner, request, &known, error));
        return report(query, is_range ? known : copy_path(query, known), outcome, error);
    }
    vn_atlas_order order = {.is_range = is_range, .allowance = allowance};
    VN_TRY(vn_request_read(&order.request, request, allowance, error));
    if (is_range && isinf(allowance) && query->has_free_space && !order.request.max_expansions &&
        !query->options.capacity_bytes)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "free space has no end, so a range in it needs a finite allowance, a budget or a capacity");
    if (is_range && order.request.any_angle_range) return refuse_any_angle(error);
    order.start_snap_distance = order.request.snap_distance;
    vn_atlas_job_start(query->job, &order);
    return vn_world_query_advance(query, 1, outcome, error);
}

vn_status vn_world_query_start(vn_world_query *query, const vn_request *request, vn_outcome *outcome, vn_error *error) {
    return start(query, request, false, 0, outcome, error);
}

vn_status vn_world_query_start_range(vn_world_query *query, const vn_request *request, double allowance,
                                     vn_outcome *outcome, vn_error *error) {
    return start(query, request, true, allowance, outcome, error);
}

vn_status vn_world_query_advance(vn_world_query *query, uint64_t expansions, vn_outcome *outcome, vn_error *error) {
    if (outcome) *outcome = VN_CANCELLED;
    if (!query) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_query_advance was given a null pointer");
    if (query->job) {
        vn_atlas_job_advance(query->job, expansions > INT64_MAX ? INT64_MAX : (int64_t)expansions);
        return report(query, vn_atlas_job_result(query->job)->outcome, outcome, error);
    }
    vn_outcome known;
    VN_TRY(vn_query_advance(query->inner, expansions, &known, error));
    return report(query, query->is_range ? known : copy_path(query, known), outcome, error);
}

vn_status vn_world_query_run(vn_world_query *query, const vn_request *request, vn_outcome *outcome, vn_error *error) {
    VN_TRY(vn_world_query_start(query, request, outcome, error));
    return vn_world_query_advance(query, UINT64_MAX, outcome, error);
}

static const vn_atlas_result *finished_result(const vn_world_query *query) {
    const vn_atlas_result *result = query->job ? vn_atlas_job_result(query->job) : NULL;
    return result && result->outcome != VN_SEARCHING ? result : NULL;
}

const vn_waypoint *vn_world_query_path(const vn_world_query *query, size_t *count) {
    const vn_atlas_result *result = finished_result(query);
    *count = result ? result->path.count : query->count;
    return !*count ? NULL : result ? result->path.points : query->waypoints;
}

double vn_world_query_cost(const vn_world_query *query) {
    return finished_result(query) ? finished_result(query)->cost : query->cost;
}

vn_outcome vn_world_query_shortfall(const vn_world_query *query) {
    return query->job ? vn_atlas_job_result(query->job)->shortfall : vn_query_shortfall(query->inner);
}

uint64_t vn_world_query_expansions(const vn_world_query *query) {
    return query->job ? vn_atlas_job_work(query->job) : vn_query_counter(query->inner, VN_COUNTER_EXPANDED);
}

const int64_t *vn_world_query_needed_tiles(const vn_world_query *query, size_t *count) {
    const vn_atlas_result *result = finished_result(query);
    *count = result ? result->needed_count : 0;
    return *count ? result->needed : NULL;
}

typedef struct range_visit {
    const vn_level *level;
    void (*visit)(void *context, vn_point centre, double cost);
    void *context;
} range_visit;

static void visit_centre(void *context, vn_voxel voxel, double cost) {
    const range_visit *self = context;
    self->visit(self->context, vn_level_centre_of(self->level, voxel), cost);
}

vn_status vn_world_query_visit_range(const vn_world_query *query,
                                     void (*visit)(void *context, vn_point centre, double cost), void *context,
                                     vn_error *error) {
    if (!query || !visit) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_query_visit_range was given a null pointer");
    if (query->job) return vn_atlas_job_visit_range(query->job, visit, context, error);
    return vn_query_visit_range(query->inner, visit_centre, &(range_visit){query->level, visit, context}, error);
}

vn_status vn_world_query_range_path(vn_world_query *query, vn_point to, vn_outcome *outcome, vn_error *error) {
    if (outcome) *outcome = VN_CANCELLED;
    if (!query) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_query_range_path was given a null pointer");
    vn_outcome known;
    forget_path(query);
    VN_TRY(query->job ? vn_atlas_job_range_path(query->job, to, &known, error)
                      : vn_query_range_path(query->inner, to, &known, error));
    return report(query, query->job ? known : copy_path(query, known), outcome, error);
}

vn_status vn_world_query_range_mesh(const vn_world_query *query, double cost, vn_outline_triangle *triangles,
                                    size_t capacity, size_t *count, vn_error *error) {
    if (count) *count = 0;
    if (query && query->job) return refuse_any_angle(error);
    return vn_query_range_mesh(query ? query->inner : NULL, cost, triangles, capacity, count, error);
}

vn_status vn_world_query_range_loops(vn_world_query *query, double cost, vn_outline_point *points, size_t capacity,
                                     size_t *count, vn_error *error) {
    if (count) *count = 0;
    if (query && query->job) return refuse_any_angle(error);
    return vn_query_range_loops(query ? query->inner : NULL, cost, points, capacity, count, error);
}
