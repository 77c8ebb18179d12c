#include "atlas/search/job.h"

#include "atlas/links.h"
#include "atlas/search/cells.h"
#include "atlas/search/ground_path.h"
#include "atlas/search/ground_search.h"
#include "atlas/search/loop.h"
#include "atlas/search/trace.h"
#include "core/error.h"
#include "core/memory.h"

enum { START_ROWS = 256, MOST_RESTARTS = 4, PATH_SHARE = 16 };

// Weights of the heuristic. The first only breaks ties toward the goal. The second outweighs the penalty of unloaded
// tiles.
#define EXACT_WEIGHT (1 + 1e-9)
#define ROUTE_WEIGHT 1.1

typedef enum atlas_stage {
    STARTING,
    ROUTING,   // plain tiles are hidden
    REFINING,  // through loaded tiles only, as far as the route said
    SURVEYING, // the whole way, with nothing hidden that is loaded; it is the last resort
    TRACING,
    TIGHTENING,
    FINISHED,
} atlas_stage;

struct vn_atlas_job {
    const vn_atlas *atlas;
    size_t agent;
    vn_atlas_job_options options;
    vn_atlas_order order;
    vn_atlas_view view; // with nothing hidden that was loaded when the search began
    vn_spot start, goal;
    atlas_stage stage;
    bool has_surveyed, has_range;
    int restarts;
    uint64_t revision;  // when the search began
    vn_outcome verdict; // the outcome, once the path is ready
    vn_pool_node *traced;
    vn_tightening tightening;
    vn_ground_smoothing smoothing;
    vn_polyline spare;
    vn_atlas_result result;
    vn_atlas_search search;
};

static bool create_polyline(vn_polyline *line, const vn_atlas_job_options *options) {
    *line = (vn_polyline){.allocator = options->allocator};
    if (!options->bytes) return true;
    line->points = vn_allocate(options->allocator, (size_t)(options->bytes / PATH_SHARE / sizeof(vn_waypoint)),
                               sizeof(vn_waypoint));
    vn_freeze(line->points);
    return line->points != NULL;
}

vn_status vn_atlas_job_create(const vn_atlas *atlas, size_t agent, const vn_atlas_job_options *options,
                              vn_atlas_job **job, vn_error *error) {
    vn_atlas_job *made = *job = vn_allocate_zeroed(options->allocator, 1, sizeof *made);
    if (!made || !create_polyline(&made->result.path, options) || !create_polyline(&made->spare, options) ||
        !vn_node_pool_create(&made->search.pool, options->bytes - 2 * (options->bytes / PATH_SHARE),
                             options->allocator))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a search");
    made->atlas = atlas;
    made->agent = agent;
    made->options = *options;
    vn_atlas_job_cancel(made);
    return VN_OK;
}

void vn_atlas_job_destroy(vn_atlas_job *job) {
    if (!job) return;
    vn_node_pool_free(&job->search.pool);
    vn_free(job->result.path.points);
    vn_free(job->spare.points);
    vn_free(job);
}

static void clear_path(vn_atlas_job *job) {
    job->result.path.count = 0;
    job->result.path.is_full = false;
    job->result.cost = INFINITY;
}

static void reset(vn_atlas_job *job, atlas_stage stage, vn_outcome outcome) {
    job->stage = stage;
    job->result.outcome = job->result.shortfall = outcome;
    job->result.needed_count = 0;
    job->has_range = job->has_surveyed = false;
    clear_path(job);
}

void vn_atlas_job_cancel(vn_atlas_job *job) { reset(job, FINISHED, VN_CANCELLED); }

void vn_atlas_job_start(vn_atlas_job *job, const vn_atlas_order *order) {
    job->order = *order;
    job->view = vn_view_of(job->atlas, job->agent, order->request.forbidden);
    job->view.rows = &job->search.rows;
    job->search.rows = 0;
    job->restarts = 0;
    reset(job, STARTING, VN_SEARCHING);
}

const vn_atlas_result *vn_atlas_job_result(const vn_atlas_job *job) { return &job->result; }
uint64_t vn_atlas_job_work(const vn_atlas_job *job) { return (uint64_t)job->search.rows / VN_ROWS_PER_EXPANSION; }

static bool walks(const vn_atlas_job *job) { return vn_agent_walks(job->atlas, job->agent); }

// ---- Ending ----

static bool try_again(vn_atlas_job *job) {
    if (job->order.ignores_edits || job->restarts == MOST_RESTARTS) return false;
    job->restarts++;
    reset(job, STARTING, VN_SEARCHING);
    return true;
}

static void fail(vn_atlas_job *job, vn_outcome outcome) { reset(job, FINISHED, outcome); }

static void measure_path(vn_atlas_job *job) {
    const vn_polyline *path = &job->result.path;
    const vn_atlas_view *view = &job->view;
    double cost = 0;
    for (size_t at = 1; at < path->count; at++) {
        vn_point from = path->points[at - 1].position, to = path->points[at].position;
        const vn_atlas_link *link = vn_atlas_link_with_id(job->atlas, path->points[at - 1].link);
        if (link && vn_link_leads(view, link->id, from, to)) cost += vn_atlas_link_cost(view, link);
        else if (walks(job)) cost += vn_ground_leg_cost(view, &path->points[at - 1]);
        else if (job->search.brief.follows_voxels)
            cost += vn_distance(from, to) * (vn_multiplier_at(view, from) + vn_multiplier_at(view, to)) / 2;
        else cost += vn_segment_cost(view, from, to);
    }
    job->result.cost = path->count ? cost : INFINITY;
}

static void deliver(vn_atlas_job *job) {
    job->view.last_load = job->atlas->load_count;
    vn_atlas_result *result = &job->result;
    bool is_outdated = job->verdict == VN_NEEDS_TILE && job->atlas->tiles[result->needed[0]].levels;
    bool is_blocked = job->revision != job->atlas->revision && !job->order.ignores_edits &&
                      vn_atlas_check_path(&job->view, result->path.points, result->path.count) < result->path.count;
    if ((is_outdated || is_blocked) && try_again(job)) return;
    measure_path(job);
    job->stage = FINISHED;
    result->outcome = is_blocked ? VN_PATH_BLOCKED : job->verdict;
}

static void start_tracing(vn_atlas_job *job, vn_outcome verdict, vn_outcome shortfall) {
    job->verdict = verdict;
    job->result.shortfall = shortfall;
    job->traced = vn_thread_way(job->search.end);
    job->stage = TRACING;
}

static vn_pool_node *trace_edge(vn_atlas_job *job, vn_pool_node *node) {
    return (walks(job) ? vn_trace_ground_edge : vn_trace_edge)(&job->search, node, &job->result.path);
}

static void trace(vn_atlas_job *job) {
    job->traced = trace_edge(job, job->traced);
    if (job->result.path.is_full) fail(job, VN_OUT_OF_CAPACITY);
    if (job->traced || job->stage == FINISHED) return;
    job->tightening =
        (vn_tightening){&job->view, &job->result.path, &job->spare, .passes_left = job->options.tightening_passes};
    job->smoothing = (vn_ground_smoothing){.view = &job->view, .path = &job->result.path};
    if (walks(job) ? job->options.follows_voxels : job->search.brief.follows_voxels) deliver(job);
    else job->stage = TIGHTENING;
}

// Within a fixed capacity, a path that there is no room to tighten still serves.
static void tighten(vn_atlas_job *job) {
    if (walks(job) ? vn_smooth_some_ground(&job->smoothing) : vn_tighten_some(&job->tightening)) return;
    if (job->spare.is_full && !job->options.bytes) fail(job, VN_OUT_OF_CAPACITY);
    else deliver(job);
}

// ---- The searches ----

static vn_search_brief brief_for(const vn_atlas_job *job) {
    return (vn_search_brief){.view = job->view,
                             .start = job->start,
                             .goal = job->goal,
                             .allowance = INFINITY,
                             .weight = job->options.weight,
                             .expected_length = vn_distance(job->start.at, job->goal.at)};
}

static void begin(vn_atlas_job *job, atlas_stage stage, const vn_search_brief *brief) {
    job->stage = stage;
    (walks(job) ? vn_ground_search_begin : vn_atlas_search_begin)(&job->search, brief);
}

static void walk(vn_atlas_job *job) {
    vn_search_brief brief = brief_for(job);
    brief.follows_voxels = job->has_surveyed = true;
    brief.weight = job->options.follows_voxels ? EXACT_WEIGHT : vn_greater(brief.weight, EXACT_WEIGHT);
    brief.snap_distance = job->order.request.snap_distance;
    begin(job, SURVEYING, &brief);
}

static void survey(vn_atlas_job *job) {
    vn_search_brief brief = brief_for(job);
    brief.enters_hidden = job->has_surveyed = true;
    job->result.needed_count = 0;
    begin(job, SURVEYING, &brief);
}

// The tiles around an end are shown as far as the search needs to get away from it.
static void route(vn_atlas_job *job) {
    vn_search_brief brief = brief_for(job);
    double reach = job->atlas->volume_count > 1 ? vn_view_agent(&job->view)->radius + job->atlas->finest_voxel : 0;
    brief.view.hides_plain_tiles = brief.enters_hidden = true;
    brief.view.shown[0] = vn_box_around(job->start.at, vn_all_axes(reach));
    brief.view.shown[1] = vn_box_around(job->goal.at, vn_all_axes(reach));
    brief.weight = vn_greater(brief.weight, ROUTE_WEIGHT);
    begin(job, ROUTING, &brief);
}

static void note_needed(vn_atlas_job *job, int64_t tile) {
    vn_atlas_result *result = &job->result;
    if (!vn_view_lacks(&job->view, tile) || result->needed_count == VN_MOST_NEEDED_TILES) return;
    job->search.rows += (int64_t)result->needed_count / 8;
    for (size_t at = 0; at < result->needed_count; at++)
        if (result->needed[at] == tile) return;
    result->needed[result->needed_count++] = tile;
}

// Hiding a tile that the way has already passed would cut the way.
static bool is_first_visit(const vn_pool_node *node) {
    for (const vn_pool_node *before = node->from; before; before = before->from)
        if (before->kind == VN_NODE_TILE && before->key.x == node->key.x) return false;
    return true;
}

// Lists the way's unloaded tiles. Returns where the path must end: at the first of them, or after the stretch.
static const vn_pool_node *read_way(vn_atlas_job *job) {
    const vn_pool_node *stop = NULL;
    double stretch = job->order.request.stretch;
    for (const vn_pool_node *node = vn_thread_way(job->search.end); node; node = vn_next_on_way(node)) {
        job->search.rows += 4;
        if (node->kind != VN_NODE_TILE) continue;
        note_needed(job, node->key.x);
        if (!stop &&
            (vn_view_lacks(&job->view, node->key.x) || (stretch > 0 && node->cost >= stretch && is_first_visit(node))))
            stop = node;
    }
    return stop;
}

static void trace_as_far_as(vn_atlas_job *job, int64_t tile) {
    if (tile == VN_NO_TILE) start_tracing(job, VN_FOUND, VN_FOUND);
    else if (job->result.needed_count && job->result.needed[0] == tile)
        start_tracing(job, VN_NEEDS_TILE, VN_NEEDS_TILE);
    else start_tracing(job, VN_PARTIAL, VN_FOUND);
}

// Ends with no path, and puts the tile first among those that are needed.
static void wait_for(vn_atlas_job *job, int64_t tile) {
    job->verdict = job->result.shortfall = VN_NEEDS_TILE;
    job->result.needed_count += !job->result.needed_count;
    job->result.needed[0] = tile;
    deliver(job);
}

static void follow_way(vn_atlas_job *job) {
    const vn_pool_node *stop = read_way(job);
    if (job->start.result == VN_HIT_NEEDS_TILE) {
        wait_for(job, job->start.tile);
        return;
    }
    if (job->stage == SURVEYING && !job->options.follows_voxels) {
        trace_as_far_as(job, stop ? stop->key.x : VN_NO_TILE);
        return;
    }
    vn_search_brief brief = brief_for(job);
    brief.expected_length = vn_greater((stop ? stop : job->search.end)->cost, stop ? 0 : brief.expected_length);
    brief.follows_voxels = job->options.follows_voxels;
    if (brief.follows_voxels) brief.weight = EXACT_WEIGHT;
    if (stop) {
        brief.view.also_hidden = stop->key.x;
        brief.wanted_component = job->has_surveyed ? VN_ANY_COMPONENT : stop->value;
        brief.goal = (vn_spot){VN_HIT_NONE, stop->at, VN_FREE_SPACE, .tile = VN_NO_TILE};
    }
    begin(job, REFINING, &brief);
}

// A walker's search ends at the goal or at a hidden tile, and its path there or after the stretch.
static void follow_ground(vn_atlas_job *job) {
    vn_atlas_result *result = &job->result;
    vn_pool_node *end = job->search.end;
    int64_t tile = end->kind == VN_NODE_TILE ? end->key.x : VN_NO_TILE;
    if (tile != VN_NO_TILE) {
        result->needed_count = vn_list_promising_tiles(&job->search, result->needed, VN_MOST_NEEDED_TILES);
        end = end->from;
    }
    if (!end) {
        wait_for(job, tile);
        return;
    }
    double stretch = job->order.request.stretch;
    vn_pool_node *stop = end;
    for (; stretch > 0 && stop->from && stop->from->cost >= stretch; job->search.rows++) stop = stop->from;
    job->search.end = stop;
    if (stop == end) trace_as_far_as(job, tile);
    else start_tracing(job, VN_PARTIAL, VN_FOUND);
}

static void give_up(vn_atlas_job *job, vn_outcome cause) {
    if (!job->goal.result && cause == VN_UNREACHABLE) cause = job->verdict;
    job->result.needed_count = 0;
    if (job->order.request.allow_partial && job->start.result == VN_HIT_FOUND && !job->order.is_range)
        start_tracing(job, VN_PARTIAL, cause);
    else fail(job, cause);
}

// Whether an edit or an unloading may have touched what the search has covered. A cell reaches beyond its point.
static bool is_disturbed(const vn_atlas_job *job) {
    double cell = job->search.brief.follows_voxels ? 1 : 1 << VN_LARGEST_CELL_SHIFT;
    return vn_atlas_has_changed(job->atlas, job->revision,
                                vn_box_grown(job->search.bounds, (cell + 1) * job->atlas->coarsest_voxel));
}

static void end_flood(vn_atlas_job *job) {
    const vn_node_pool *pool = &job->search.pool;
    if (is_disturbed(job) && try_again(job)) return;
    job->search.rows += pool->count;
    for (uint32_t at = 0; at < pool->count; at++)
        if (vn_pool_at(pool, at)->kind == VN_NODE_TILE) note_needed(job, vn_pool_at(pool, at)->key.x);
    job->has_range = true;
    job->stage = FINISHED;
    job->result.outcome = job->result.shortfall = job->result.needed_count ? VN_NEEDS_TILE : VN_FOUND;
}

// A point that waits for a tile is taken to be in it. This tells whether loading the tile could show it to be
// elsewhere.
static bool may_leave_tile(const vn_atlas_job *job, int64_t tile, vn_point point, double snap_distance) {
    vn_box reach = vn_box_around(point, vn_all_axes(snap_distance)), own = vn_tile_box(job->atlas, tile);
    if (vn_view_has_free_space(&job->view)) return !vn_box_holds(own, reach.low) || !vn_box_holds(own, reach.high);
    vn_tile_walk walk = vn_tile_walk_start(job->atlas, reach, false);
    VN_FOR_EACH_TILE (other, walk)
        if (other != tile) return true;
    return false;
}

// The tile that must be loaded before a search that has failed is final, or VN_NO_TILE.
static int64_t tile_in_doubt(const vn_atlas_job *job) {
    const vn_request *request = &job->order.request;
    const vn_spot *start = &job->start, *goal = &job->goal;
    // Cells may overlap an opening's box where none of their voxels do, so following voxels may not get in.
    if (job->search.brief.view.also_hidden != VN_NO_TILE) return job->search.brief.view.also_hidden;
    if (start->result == VN_HIT_NEEDS_TILE &&
        (request->allow_partial || may_leave_tile(job, start->tile, start->at, job->order.start_snap_distance)))
        return start->tile;
    if (goal->result == VN_HIT_NEEDS_TILE && may_leave_tile(job, goal->tile, goal->at, request->snap_distance))
        return goal->tile;
    for (size_t at = 0; goal->result && at < 2 * job->atlas->link_count; at++) {
        const vn_atlas_link *link = &job->atlas->links[at / 2];
        const vn_link_end *end = &link->ends[job->agent][at % 2];
        if (end->is_pending && vn_may_enter_link(&job->view, link, 0) &&
            may_leave_tile(job, end->tile, end->at, link->given.snap_distance))
            return end->tile;
    }
    return VN_NO_TILE;
}

// A partial path must not end at the edge of the loaded tiles if the way to a closer place leads on.
static bool goes_closer_unseen(const vn_atlas_job *job) {
    const vn_atlas_search *search = &job->search;
    return job->order.request.allow_partial && job->stage == SURVEYING && search->guessed_end &&
           vn_distance(search->guessed_end->at, job->goal.at) < search->end_distance;
}

static void end_without_way(vn_atlas_job *job) {
    if (job->revision != job->atlas->revision && try_again(job)) return;
    int64_t tile = tile_in_doubt(job);
    job->result.needed_count = 0;
    if (goes_closer_unseen(job)) {
        job->search.end = job->search.guessed_end;
        follow_way(job);
    } else if (tile != VN_NO_TILE) wait_for(job, tile);
    else give_up(job, job->restarts == MOST_RESTARTS && is_disturbed(job) ? VN_PATH_BLOCKED : VN_UNREACHABLE);
}

// The coarse graph may promise a way that the voxels do not have. It hides no way, so a route that fails is final,
// unless the closest place is wanted.
static void end_search(vn_atlas_job *job) {
    vn_atlas_search *search = &job->search;
    if (search->state == VN_SEARCH_OUTGROWN) {
        vn_search_brief longer = search->brief;
        begin(job, job->stage, &longer);
    } else if (search->state == VN_SEARCH_FULL) give_up(job, VN_OUT_OF_CAPACITY);
    else if (job->order.is_range) end_flood(job);
    else if (search->state == VN_SEARCH_ARRIVED && walks(job)) follow_ground(job);
    else if (search->state == VN_SEARCH_ARRIVED && job->stage == REFINING)
        trace_as_far_as(job, search->brief.view.also_hidden);
    else if (search->state == VN_SEARCH_ARRIVED) follow_way(job);
    else if (!job->has_surveyed && (job->stage == REFINING || job->order.request.allow_partial)) survey(job);
    else end_without_way(job);
}

static void search(vn_atlas_job *job) {
    uint64_t most = job->order.request.max_expansions;
    if (job->search.state != VN_SEARCH_RUNNING) end_search(job);
    else if (most && vn_atlas_job_work(job) >= most) give_up(job, VN_OVER_BUDGET);
    else if (walks(job)) vn_ground_search_step(&job->search);
    else vn_atlas_search_step(&job->search);
}

// ---- Starting ----

static bool is_out_of_bounds(const vn_atlas_job *job, vn_spot spot) {
    return !spot.result && (!vn_is_finite_point(spot.at) ||
                            !(vn_view_has_free_space(&job->view) || vn_is_covered(job->atlas, spot.at)));
}

static bool has_cut_volumes(const vn_atlas *atlas) { return atlas->tile_count > (int64_t)atlas->volume_count; }

static void try_straight_line(vn_atlas_job *job) {
    vn_point from = job->start.at, to = job->goal.at;
    if (job->options.follows_voxels || job->start.result != VN_HIT_FOUND || job->goal.result != VN_HIT_FOUND ||
        !vn_is_line_clear(&job->view, from, to) ||
        vn_segment_cost(&job->view, from, to) > vn_estimate_from(&job->search.estimate, from) * EXACT_WEIGHT)
        return;
    vn_polyline_add(&job->result.path, from, 0);
    vn_polyline_add(&job->result.path, to, 0);
    job->verdict = job->result.shortfall = VN_FOUND;
    if (job->result.path.is_full) fail(job, VN_OUT_OF_CAPACITY);
    else deliver(job);
}

static void start_flood(vn_atlas_job *job) {
    vn_search_brief brief = brief_for(job);
    brief.goal.result = VN_HIT_NONE;
    brief.is_flood = brief.follows_voxels = brief.enters_hidden = true;
    brief.allowance = job->order.allowance * (1 + 1e-9);
    begin(job, SURVEYING, &brief);
}

static void start(vn_atlas_job *job) {
    const vn_request *request = &job->order.request;
    job->revision = job->atlas->revision;
    job->view.last_load = job->atlas->load_count;
    job->search.rows += START_ROWS;
    job->start = job->order.starts_in_reach
                     ? vn_spot_in_reach(&job->view, request->from, job->order.start_snap_distance)
                     : vn_nearest_spot(&job->view, request->from, job->order.start_snap_distance, true);
    job->goal =
        job->order.is_range ? job->start : vn_nearest_spot(&job->view, request->to, request->snap_distance, true);
    job->verdict = is_out_of_bounds(job, job->goal) ? VN_OUT_OF_BOUNDS : VN_GOAL_BLOCKED; // if it was not found
    bool is_aimless = !job->goal.result && (!request->allow_partial || !vn_is_finite_point(request->to));
    if (is_out_of_bounds(job, job->start) || (is_aimless && job->verdict == VN_OUT_OF_BOUNDS))
        fail(job, VN_OUT_OF_BOUNDS);
    else if (!job->start.result) fail(job, VN_START_BLOCKED);
    else if (is_aimless) fail(job, VN_GOAL_BLOCKED);
    else if (job->order.is_range) start_flood(job);
    else if (walks(job)) walk(job);
    else {
        (has_cut_volumes(job->atlas) && job->goal.result ? route : survey)(job);
        try_straight_line(job);
    }
}

int64_t vn_atlas_job_advance(vn_atlas_job *job, int64_t allowance) {
    uint64_t before = vn_atlas_job_work(job);
    while (job->stage != FINISHED && (int64_t)(vn_atlas_job_work(job) - before) < allowance) {
        if (job->stage == STARTING) start(job);
        else if (job->stage == TRACING) trace(job);
        else if (job->stage != TIGHTENING) search(job);
        else tighten(job);
    }
    return (int64_t)(vn_atlas_job_work(job) - before);
}

// ---- Reading a range ----

static vn_status check_range(const vn_atlas_job *job, vn_error *error) {
    if (!job->has_range) return VN_FAIL(error, VN_BAD_ARGUMENT, "the query has no finished movement range");
    if (!is_disturbed(job)) return VN_OK;
    return VN_FAIL(error, VN_STALE, "the world has changed near the movement range since it was found");
}

vn_status vn_atlas_job_visit_range(const vn_atlas_job *job, void (*visit)(void *context, vn_point centre, double cost),
                                   void *context, vn_error *error) {
    VN_TRY(check_range(job, error));
    for (uint32_t at = 0; at < job->search.pool.count; at++) {
        const vn_pool_node *node = vn_pool_at(&job->search.pool, at);
        if (node->kind == VN_NODE_OPEN && node->is_expanded) visit(context, node->at, node->cost);
    }
    return VN_OK;
}

vn_status vn_atlas_job_range_path(vn_atlas_job *job, vn_point to, vn_outcome *outcome, vn_error *error) {
    VN_TRY(check_range(job, error));
    vn_spot spot = vn_locate(&job->view, to);
    clear_path(job);
    *outcome = spot.result == VN_HIT_NEEDS_TILE ? VN_NEEDS_TILE
               : is_out_of_bounds(job, spot)    ? VN_OUT_OF_BOUNDS
                                                : VN_GOAL_BLOCKED;
    if (spot.result != VN_HIT_FOUND) return VN_OK;
    int64_t volume = spot.volume == VN_FREE_SPACE ? job->search.free_grid : spot.volume;
    vn_voxel at = vn_grid_voxel(&job->atlas->volumes[volume].frame, spot.at);
    vn_pool_node *node = vn_pool_find(
        &job->search.pool, (vn_pool_key){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z, .volume = (uint16_t)volume});
    *outcome = VN_UNREACHABLE;
    if (!node || !node->is_expanded) return VN_OK;
    for (node = vn_thread_way(node); node;) node = trace_edge(job, node);
    *outcome = job->result.path.is_full ? VN_OUT_OF_CAPACITY : VN_FOUND;
    if (*outcome == VN_FOUND) measure_path(job);
    else clear_path(job);
    return VN_OK;
}
