#include "crowd/walking.h"

#include "atlas/ground/line.h"
#include "core/vector.h"
#include "level/ground/sight.h"

// The ground is smoothed this far each way, which is about a stride and a half on stairs.
#define SMOOTHED_HEIGHTS 0.25
#define FEWEST_SMOOTHED_COLUMNS 1.5
#define MOST_SMOOTHED_COLUMNS 8.0

// In voxels. A column's corner has whole `across` coordinates, and a voxel's centre has a whole `w`.
typedef struct plan_point {
    double across[2], w;
} plan_point;

vn_stance vn_stance_of(const vn_level *level, double margin) {
    const vn_ground *ground = vn_level_ground(level);
    if (!ground) return (vn_stance){0};
    double width = vn_level_voxel_size(level);
    return (vn_stance){ground,
                       vn_level_origin(level),
                       vn_up_vector(vn_level_baked_agent(level)->up),
                       width,
                       vn_coordinate(vn_level_voxel_sides(level), ground->job.axes[2]),
                       .margin = margin};
}

vn_stance vn_stance_in(const vn_atlas *atlas, size_t agent) {
    if (!vn_agent_walks(atlas, agent)) return (vn_stance){0};
    double height = INFINITY;
    for (size_t at = 0; at < atlas->volume_count; at++) height = fmin(height, vn_voxel_rise(&atlas->volumes[at]));
    return (vn_stance){.up = vn_up_vector(atlas->agents[agent].up),
                       .width = atlas->finest_voxel,
                       .height = height,
                       .atlas = atlas,
                       .agent = agent};
}

static vn_atlas_view view_for(const vn_stance *stance, uint32_t forbidden) {
    vn_atlas_view view = vn_view_of(stance->atlas, stance->agent, forbidden);
    view.is_loose = true;
    return view;
}

static vn_ground_ref under_in_atlas(const vn_stance *stance, vn_point point, vn_leeway leeway) {
    vn_atlas_view view = view_for(stance, 0);
    return vn_ground_under(&view, point, leeway);
}

double vn_voxel_height_at(const vn_stance *stance, vn_point at) {
    if (!stance->atlas || stance->atlas->volume_count == 1) return stance->height;
    vn_ground_ref under = under_in_atlas(stance, at, VN_LEEWAY_STEP);
    return under.id ? vn_voxel_rise(under.volume) : stance->height;
}

int vn_leeway_voxels(const vn_stance *stance, vn_leeway leeway) {
    return vn_ground_tolerance(stance->ground) * vn_leeway_steps(leeway);
}

static plan_point in_plan(const vn_stance *stance, vn_point point) {
    const vn_walker_job *job = &stance->ground->job;
    point = vn_minus(point, stance->origin);
    double w = vn_coordinate(point, job->axes[2]) / stance->height;
    return (plan_point){
        {vn_coordinate(point, job->axes[0]) / stance->width, vn_coordinate(point, job->axes[1]) / stance->width},
        (job->is_upside_down ? job->size[job->axes[2]] - w : w) - 0.5};
}

static void put_on_node(const vn_stance *stance, const vn_ground_node *node, vn_point *point) {
    const vn_walker_job *job = &stance->ground->job;
    double w = job->is_upside_down ? job->size[job->axes[2]] - 1 - node->w : node->w;
    *vn_point_axis(point, job->axes[2]) = vn_coordinate(stance->origin, job->axes[2]) + (w + 0.5) * stance->height;
}

static bool is_over_level(const vn_ground *ground, plan_point at) {
    return at.across[0] >= 0 && at.across[0] < ground->columns_u && at.across[1] >= 0 &&
           at.across[1] < ground->columns_v;
}

static vn_ground_id node_under(const vn_stance *stance, plan_point at, vn_leeway leeway) {
    const vn_ground *ground = stance->ground;
    if (!is_over_level(ground, at)) return 0;
    double highest = at.w + vn_leeway_voxels(stance, leeway) + 0.5;
    double least = (double)vn_max(ground->job.height, vn_leeway_voxels(stance, leeway)) + 0.5;
    vn_ground_id best = 0, id = vn_lowest_in_column(ground, (int64_t)at.across[0], (int64_t)at.across[1]);
    for (; id && ground->nodes[id].w <= highest; id = ground->nodes[id].above) {
        if (fabs(ground->nodes[id].w - at.w) >= least) continue;
        least = fabs(ground->nodes[id].w - at.w);
        best = id;
    }
    return best;
}

bool vn_settle(const vn_stance *stance, vn_leeway leeway, vn_point *point) {
    if (stance->atlas) {
        vn_ground_ref under = under_in_atlas(stance, *point, leeway);
        if (under.id) *point = vn_at_height_of(&under, *point);
        return under.id;
    }
    vn_ground_id id = node_under(stance, in_plan(stance, *point), leeway);
    if (id) put_on_node(stance, &stance->ground->nodes[id], point);
    return id;
}

// ---- Sweeping the square ----

// The square's progress along one axis, which is mirrored if need be so that it goes up.
typedef struct sweep_axis {
    int side;                      // the one that it goes toward
    double start, per_column;      // where its centre starts, and the time that a column takes
    int64_t back, front;           // the columns of its two edges
    int64_t last_back, last_front; // and those at the end
    bool starts_ahead, ends_ahead; // whether its centre is in a column ahead of `back`
} sweep_axis;

static int64_t column_at(double across, bool is_mirrored) {
    int64_t column = (int64_t)(across + 1) - 1; // rounds down, since no edge is a whole column outside the level
    return is_mirrored ? -column - 1 : column;
}

static sweep_axis sweep_axis_of(int axis, double from, double to, double margin) {
    bool is_mirrored = to < from;
    double ahead = is_mirrored ? -margin : margin;
    sweep_axis along = {2 * axis + is_mirrored,
                        is_mirrored ? -from : from,
                        1 / fmax(fabs(to - from), 1e-30),
                        column_at(from - ahead, is_mirrored),
                        column_at(from + ahead, is_mirrored),
                        column_at(to - ahead, is_mirrored),
                        column_at(to + ahead, is_mirrored),
                        false,
                        false};
    along.starts_ahead = column_at(from, is_mirrored) != along.back;
    along.ends_ahead = column_at(to, is_mirrored) != along.last_back;
    return along;
}

// When an edge of the square next comes to another column, from 0 to 1, or infinity if none does.
static double next_crossing(const sweep_axis *along, double margin) {
    if (along->back == along->last_back && along->front == along->last_front) return INFINITY;
    return ((double)along->back + 1 - along->start + (along->front == along->back ? -margin : margin)) *
           along->per_column;
}

// `at` is the node under the square's back corner.
static bool holds_square(const vn_ground_node *nodes, vn_ground_id at, const sweep_axis axes[2], uint32_t forbidden) {
    bool spans_u = axes[0].front != axes[0].back, spans_v = axes[1].front != axes[1].back;
    vn_ground_id by_u = spans_u ? vn_step_from(&nodes[at], axes[0].side) : at;
    vn_ground_id by_v = spans_v ? vn_step_from(&nodes[at], axes[1].side) : at;
    vn_ground_id corner = spans_v ? vn_step_from(&nodes[by_u], axes[1].side) : by_u;
    if (!corner || corner != (spans_u ? vn_step_from(&nodes[by_v], axes[0].side) : by_v)) return false;
    return !((nodes[at].area.tags | nodes[by_u].area.tags | nodes[by_v].area.tags | nodes[corner].area.tags) &
             forbidden);
}

bool vn_walk_straight(const vn_stance *stance, vn_point from, vn_leeway leeway, uint32_t forbidden, vn_point *to) {
    if (stance->atlas) {
        vn_atlas_view view = view_for(stance, forbidden);
        vn_ground_line line = vn_follow_ground(&view, from, *to, leeway);
        *to = line.end;
        return line.is_clear;
    }
    const vn_ground_node *nodes = stance->ground->nodes;
    plan_point start = in_plan(stance, from), end = in_plan(stance, *to);
    if (!is_over_level(stance->ground, start) || !is_over_level(stance->ground, end)) return false;
    vn_ground_id at = node_under(stance, start, VN_LEEWAY_PATH);
    sweep_axis axes[2];
    for (int axis = 0; axis < 2; axis++) {
        axes[axis] = sweep_axis_of(axis, start.across[axis], end.across[axis], stance->margin);
        if (axes[axis].starts_ahead) at = vn_step_from(&nodes[at], axes[axis].side ^ 1);
    }
    double most = leeway == VN_LEEWAY_ANY ? INFINITY : vn_leeway_voxels(stance, leeway) + 0.5;
    while (holds_square(nodes, at, axes, forbidden)) {
        double times[] = {next_crossing(&axes[0], stance->margin), next_crossing(&axes[1], stance->margin)};
        double time = vn_lesser(times[0], times[1]);
        if (time == INFINITY) {
            for (int axis = 0; axis < 2; axis++) at = axes[axis].ends_ahead ? nodes[at].next[axes[axis].side] : at;
            put_on_node(stance, &nodes[at], to);
            return fabs(nodes[at].w - end.w) <= most;
        }
        sweep_axis *along = &axes[times[1] < times[0]];
        if (along->front == along->back) {
            along->front++;
            continue;
        }
        along->back++;
        at = nodes[at].next[along->side];
        if (fabs(nodes[at].w - start.w - (end.w - start.w) * time) > most) return false;
    }
    return false;
}

// ---- Smoothing ----

typedef struct weighted_mean {
    double sum, weight;
} weighted_mean;

static double window_weight(int column, double across, double reach) { return reach - fabs(column + 0.5 - across); }

static void add_row(weighted_mean *mean, const vn_ground_node *nodes, vn_ground_id middle, plan_point at,
                    double reach) {
    double row_weight = window_weight(nodes[middle].v, at.across[1], reach);
    for (int side = 0; side < 2; side++)
        for (vn_ground_id id = side ? vn_step_from(&nodes[middle], side) : middle; id;
             id = vn_step_from(&nodes[id], side)) {
            double weight = row_weight * window_weight(nodes[id].u, at.across[0], reach);
            if (weight <= 0) break;
            mean->sum += weight * (nodes[id].w - at.w);
            mean->weight += weight;
        }
}

// The window is triangular, so a column's share grows smoothly from nothing. It is a function of place and not of time,
// so the height neither lags nor depends on the speed.
static double smooth_offset_in_level(const vn_stance *stance, vn_point at) {
    const vn_ground *ground = stance->ground;
    plan_point centre = in_plan(stance, at);
    vn_ground_id middle = node_under(stance, centre, VN_LEEWAY_STEP);
    double reach = fmin(fmax(SMOOTHED_HEIGHTS * ground->job.height * ground->rise, FEWEST_SMOOTHED_COLUMNS),
                        MOST_SMOOTHED_COLUMNS);
    weighted_mean mean = {0};
    for (int side = 2; side < 4; side++)
        for (vn_ground_id id = side == 2 ? middle : vn_step_from(&ground->nodes[middle], side);
             id && window_weight(ground->nodes[id].v, centre.across[1], reach) > 0;
             id = vn_step_from(&ground->nodes[id], side))
            add_row(&mean, ground->nodes, id, centre, reach);
    return ((middle ? mean.sum / mean.weight : 0) - 0.5) * stance->height;
}

// A tile's halo holds the ground that the window covers.
double vn_smooth_ground_offset(const vn_stance *stance, vn_point at) {
    if (!stance->atlas) return smooth_offset_in_level(stance, at);
    vn_ground_ref under = under_in_atlas(stance, at, VN_LEEWAY_STEP);
    vn_stance in_tile = under.id ? vn_stance_of(under.cursor.level, 0) : (vn_stance){0};
    return in_tile.ground ? smooth_offset_in_level(&in_tile, at) : -stance->height / 2;
}
