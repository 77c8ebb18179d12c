#include "nav/path_job.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"
#include "nav/nearest.h"
#include "nav/waypoints.h"
#include "search/query/invalidation.h"
#include "search/query/partial.h"
#include "search/query/slicing.h"

enum {
    START_WORK = 16,
    NODES_SCANNED_PER_EXPANSION = 16,
    LABELLED_ROWS_PER_EXPANSION = 64,
    PATH_VOXELS_PER_EXPANSION = 8,
    SHORTCUT_PAIRS_PER_EXPANSION = 16
};

// With the variant `hierarchy`, only this many voxels of a path are refined. Every edit restarts such a search, so one
// that has lost this many expansions goes on among the voxels instead.
enum { STRETCH_VOXELS = 1024, MOST_WASTED_EXPANSIONS = 4096 };

typedef enum job_stage { SNAPPING, SEARCHING, SCANNING, SMOOTHING, DONE } job_stage;

struct vn_path_job {
    const vn_level *level;
    vn_query *query;
    vn_waypoint *waypoints;
    size_t capacity;

    vn_path_order order;
    job_stage stage;
    vn_snapper snapper;
    bool wants_closest;               // the destination is out of reach, so the search is for the closest voxel to it
    bool skips_hierarchy, is_stretch; // a stretch ends where another search may get farther
    vn_closest_scan scan;
    vn_waypoint_reader reader;
    vn_route route;
    vn_outcome outcome;

    int64_t allowance, work; // for the present slice: how much it may spend, and has spent
    uint64_t expansions;
};

vn_status vn_path_job_create(const vn_planner *planner, const vn_path_job_options *options, vn_path_job **job,
                             vn_error *error) {
    vn_path_job *made = *job = vn_allocate(options->allocator, 1, sizeof *made);
    if (made)
        *made = (vn_path_job){planner->level, .capacity = options->waypoints,
                              .waypoints = vn_allocate(options->allocator, options->waypoints, sizeof(vn_waypoint))};
    if (!made || !made->waypoints) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a search");
    vn_query_options fixed = {sizeof fixed, .capacity_bytes = options->bytes, .allocator = options->allocator};
    return vn_query_create_facing(planner, &fixed, options->is_forward ? VN_DIRECTION_FORWARD : planner->direction,
                                  &made->query, error);
}

void vn_path_job_destroy(vn_path_job *job) {
    if (!job) return;
    vn_query_destroy(job->query);
    vn_free(job->waypoints);
    vn_free(job);
}

static bool can_seek_closest(const vn_path_job *job) {
    return job->order.allows_partial && !vn_engine_has(job->query->planner->engine, VN_ANY_ANGLE);
}

static void start_snapping(vn_path_job *job) {
    job->stage = SNAPPING;
    job->wants_closest = job->order.is_out_of_reach && can_seek_closest(job);
    vn_snapper_start(&job->snapper, job->level, job->order.destination, job->order.snap_distance, job->order.forbidden);
}

void vn_path_job_start(vn_path_job *job, vn_path_order order) {
    job->order = order;
    job->skips_hierarchy = false;
    start_snapping(job);
}

static void start_search(vn_path_job *job) {
    vn_query *query = job->query;
    job->work += START_WORK;
    vn_task task = {vn_level_voxel_at(query->planner->level, job->order.start),
                    job->snapper.result,
                    .forbidden = job->order.forbidden,
                    .allows_partial = job->wants_closest,
                    .ignores_edits = true,
                    .skips_hierarchy = job->skips_hierarchy,
                    .stretch = query->hierarchical && !job->skips_hierarchy ? STRETCH_VOXELS : 0};
    // Without labels, the closest voxel is found by flooding the start's component and then scanning it.
    bool needs_labels = job->wants_closest && task.stretch == 0 && !query->walking;
    if (needs_labels && (task.forbidden || !vn_can_trust_components(query->planner))) {
        task.is_range = true;
        task.allows_partial = false;
        task.allowance = INFINITY;
    } else if (needs_labels) {
        vn_voxel size = query->planner->level->passable.size;
        job->work += size.y * size.z / LABELLED_ROWS_PER_EXPANSION;
    }
    job->stage = SEARCHING;
    if (vn_query_begin(query, &task, &job->outcome, NULL) != VN_OK) job->outcome = VN_OUT_OF_CAPACITY;
    if (query->frontiers_used) job->work += (int64_t)query->scope.work / SHORTCUT_PAIRS_PER_EXPANSION;
}

static void snap(vn_path_job *job) {
    job->work += vn_snapper_advance(&job->snapper);
    if (job->snapper.is_done) start_search(job);
}

static void start_smoothing(vn_path_job *job) {
    job->stage = SMOOTHING;
    job->work += (int64_t)job->query->path.count / PATH_VOXELS_PER_EXPANSION;
    job->reader = (vn_waypoint_reader){job->level, &job->query->path, job->order.forbidden, .smooths = true};
    job->route = (vn_route){job->waypoints, .goal = job->order.destination};
}

static void end_search(vn_path_job *job) {
    const vn_query *query = job->query;
    bool is_out_of_reach = job->outcome == VN_UNREACHABLE || job->outcome == VN_GOAL_BLOCKED;
    job->is_stretch = job->outcome == VN_PARTIAL && query->shortfall == VN_FOUND;
    if (job->is_stretch) job->outcome = VN_FOUND;
    bool is_cut_short =
        job->outcome == VN_OUT_OF_CAPACITY || (job->outcome == VN_PARTIAL && query->shortfall == VN_OUT_OF_CAPACITY);
    job->is_stretch |= is_cut_short;
    if (is_cut_short && job->order.gives_up_when_full) {
        job->outcome = VN_OUT_OF_CAPACITY;
        job->stage = DONE;
    } else if (query->task.is_range && query->frontiers_used && query->expansions) {
        job->stage = SCANNING;
        job->scan = vn_closest_scan_start(query->frontiers[0], query->task.goal);
    } else if (job->outcome == VN_FOUND || job->outcome == VN_PARTIAL) {
        start_smoothing(job);
    } else if (is_out_of_reach && !job->wants_closest && can_seek_closest(job)) {
        job->wants_closest = true;
        start_search(job);
    } else {
        job->stage = DONE;
    }
}

static void search(vn_path_job *job) {
    vn_query *query = job->query;
    if (job->outcome != VN_SEARCHING) {
        end_search(job);
    } else if (!job->wants_closest && !vn_query_may_enter(query, query->task.goal)) {
        start_snapping(job); // an edit has covered the goal
    } else if (vn_is_hierarchical(query) && vn_query_wasted_expansions(query) > MOST_WASTED_EXPANSIONS) {
        job->skips_hierarchy = true;
        start_search(job);
    } else {
        uint64_t before = query->expansions;
        if (vn_query_advance(query, (uint64_t)(job->allowance - job->work), &job->outcome, NULL) != VN_OK)
            job->outcome = VN_OUT_OF_CAPACITY;
        job->expansions += query->expansions - before;
        job->work += vn_max((int64_t)(query->expansions - before), 1);
    }
}

static void scan(vn_path_job *job) {
    vn_query *query = job->query;
    const vn_frontier *frontier = query->frontiers[0];
    job->work++;
    if (!vn_closest_scan_advance(&job->scan, frontier, NODES_SCANNED_PER_EXPANSION)) return;
    if (vn_edits_invalidate_search(query)) {
        start_search(job);
    } else if (vn_query_write_path(query, job->scan.closest, frontier, NULL)) {
        job->outcome = job->scan.least ? VN_PARTIAL : VN_FOUND;
        start_smoothing(job);
    } else {
        job->outcome = VN_OUT_OF_CAPACITY;
        job->stage = DONE;
    }
}

// The rest of a path that is too long to store counts as the voxels' mean spacing so far, times their number.
static double unsmoothed_length(const vn_path_job *job) {
    const vn_route *route = &job->route;
    const vn_waypoint_reader *reader = &job->reader;
    double stored = 0;
    for (size_t at = 1; at < route->count; at++)
        if (!route->waypoints[at - 1].link)
            stored += vn_distance(route->waypoints[at - 1].position, route->waypoints[at].position);
    double last = vn_distance(route->waypoints[route->count - 1].position,
                              vn_level_centre_of(reader->level, reader->path->voxels[reader->at]));
    return last + (stored + last) * (double)(reader->path->count - 1 - reader->at) / (double)reader->at;
}

static void smooth(vn_path_job *job) {
    vn_route *route = &job->route;
    job->reader.voxels_tested = 0;
    route->waypoints[route->count++] = vn_read_waypoint(&job->reader);
    job->work += 1 + (int64_t)job->reader.voxels_tested / VN_SIGHT_VOXELS_PER_EXPANSION;
    route->is_whole = job->reader.at == job->reader.path->count;
    if (!route->is_whole && route->count < job->capacity) return;
    if (!route->is_whole) route->unstored_length = unsmoothed_length(job);
    if (job->is_stretch && job->reader.path->count > 1) {
        route->is_whole = false;
        route->unstored_length += vn_distance(route->waypoints[route->count - 1].position, route->goal);
    }
    job->stage = DONE;
}

int64_t vn_path_job_advance(vn_path_job *job, int64_t allowance) {
    job->allowance = allowance;
    for (job->work = 0; job->stage != DONE && job->work < job->allowance;) {
        if (job->stage == SNAPPING) snap(job);
        else if (job->stage == SEARCHING) search(job);
        else if (job->stage == SCANNING) scan(job);
        else smooth(job);
    }
    return job->work;
}

vn_outcome vn_path_job_outcome(const vn_path_job *job) { return job->stage == DONE ? job->outcome : VN_SEARCHING; }

vn_route vn_path_job_route(const vn_path_job *job) { return job->route; }

uint64_t vn_path_job_expansions(const vn_path_job *job) { return job->expansions; }
