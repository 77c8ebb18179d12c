#include "cli/commands/simulate/trips.h"

#include "core/error.h"
#include "core/memory.h"
#include "generate/generate.h"
#include "import/world/open_world.h"
#include "level/access.h"
#include "voxnav_world_nav.h"

// A volume is sampled by itself, so another that overlaps it may block some of its points. These make up for that.
enum { SPARE_TRIPS = 256 };

static vn_status sample_level(vn_trip *trips, size_t count, const vn_level *level, uint64_t seed, vn_error *error) {
    vn_scenario ends;
    VN_TRY(vn_generate_level_queries(&ends, level, (int64_t)count, seed, NULL, error));
    for (size_t i = 0; i < count; i++)
        trips[i] = (vn_trip){vn_level_centre_of(level, ends.queries[i].start),
                             vn_level_centre_of(level, ends.queries[i].goal)};
    vn_scenario_free(&ends);
    return VN_OK;
}

static bool is_passable(const vn_agent_space *space, vn_point point) {
    return vn_world_nearest_passable(space->world, space->agent, point, 0, NULL) == VN_HIT_FOUND;
}

// Moves the trips whose ends are passable to the front, and repeats them if there are fewer than `wanted`. Returns
// false if there are none.
static bool keep_passable(vn_trip *trips, size_t count, size_t wanted, const vn_agent_space *space) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (is_passable(space, trips[i].start) && is_passable(space, trips[i].goal)) trips[kept++] = trips[i];
    for (size_t i = kept; kept && i < wanted; i++) trips[i] = trips[i % kept];
    return kept > 0;
}

// `*sampled` gets `order->count` trips within each of the first volumes in which the agent fits.
static vn_status sample_volumes(vn_trip **sampled, size_t *volumes, const vn_agent_space *space,
                                const vn_trip_order *order, vn_error *error) {
    size_t count = order->count + SPARE_TRIPS;
    for (size_t i = 0; i < vn_world_volume_count(space->world) && *volumes <= order->count; i++) {
        if (!vn_reserve(NULL, sampled, *volumes * order->count + count, sizeof **sampled))
            return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the simulation");
        vn_trip *trips = *sampled + *volumes * order->count;
        vn_level *level;
        vn_status status = vn_level_of_volume(space->world, order->path, i, space->agent, &level, error);
        bool has_space = status == VN_OK && vn_bits_count(vn_level_passable_bits(level));
        if (has_space) status = sample_level(trips, count, level, order->seed, error);
        vn_level_destroy(level);
        VN_TRY(status);
        if (has_space && keep_passable(trips, count, order->count, space)) (*volumes)++;
    }
    return VN_OK;
}

static vn_status cross_if_near(vn_trip *trip, vn_point goal, double longest, vn_world_query *query, vn_error *error) {
    vn_request request;
    vn_request_init(&request, sizeof request);
    request.from = trip->start;
    request.to = goal;
    vn_outcome outcome;
    VN_TRY(vn_world_query_run(query, &request, &outcome, error));
    if (outcome == VN_FOUND && vn_world_query_cost(query) <= longest) trip->goal = goal;
    return VN_OK;
}

vn_status vn_choose_trips(vn_trip *trips, const vn_agent_space *space, const vn_trip_order *order, vn_error *error) {
    if (space->level) return sample_level(trips, order->count, space->level, order->seed, error);
    vn_trip *sampled = NULL;
    size_t volumes = 0;
    vn_world_query *query = NULL;
    vn_status status = sample_volumes(&sampled, &volumes, space, order, error);
    if (status == VN_OK && !volumes)
        status = VN_FAIL(error, VN_BAD_ARGUMENT, "%s: no voxel is passable for this agent", order->path);
    if (status == VN_OK) status = vn_world_query_create(space->world, space->agent, NULL, &query, error);
    for (size_t i = 0; i < order->count && status == VN_OK; i++) {
        trips[i] = sampled[i % volumes * order->count + i];
        if (i < order->travelled)
            status = cross_if_near(&trips[i], sampled[(i + 1) % volumes * order->count + i].goal, order->longest, query,
                                   error);
    }
    vn_world_query_destroy(query);
    vn_free(sampled);
    return status;
}
