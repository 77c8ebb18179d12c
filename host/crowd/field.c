#include "crowd/field.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"
#include "flow/fixed.h"
#include "nav/string_pulling.h"

enum { START_WORK = 16, SCAN_WORK = 16, BRICKS_PER_STEP = 8, EXPANSIONS_PER_BRICK = 6, MOST_VOXELS_FOLLOWED = 128 };

vn_status vn_field_create(vn_crowd_field *field, const vn_level *level, const vn_crowd_options *options,
                          vn_error *error) {
    *field = (vn_crowd_field){.capacity = (size_t)options->waypoints};
    if (!options->flow_bytes) return VN_OK;
    VN_TRY(vn_flow_create_fixed(level, options->flow_bytes, options->allocator, &field->flow, &field->covers_level,
                                error));
    field->capacity = (size_t)vn_min(options->waypoints, MOST_VOXELS_FOLLOWED);
    field->waypoints = vn_allocate(options->allocator, field->capacity, sizeof *field->waypoints);
    return field->waypoints ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a crowd");
}

void vn_field_free(vn_crowd_field *field) {
    vn_flow_destroy(field->flow);
    vn_free(field->waypoints);
}

static void start_flow(vn_crowd_field *field, vn_field_stage stage, vn_voxel goal) {
    vn_point centre = vn_level_centre_of(field->space.level, goal);
    vn_flow_request request = {sizeof request, &centre, 1, INFINITY, .forbidden = field->space.forbidden};
    field->stage = stage;
    field->goal = goal;
    if (vn_flow_start(field->flow, &request, &field->outcome, NULL) != VN_OK) field->outcome = VN_OUT_OF_CAPACITY;
}

int64_t vn_field_start(vn_crowd_field *field, const vn_mover *mover) {
    const vn_level *level = mover->space.level;
    field->generation++;
    field->destination = mover->destination;
    field->space = mover->space;
    field->snap_distance = mover->options.snap_distance;
    field->started_at = *mover->space.revision;
    field->is_gathering = mover->request.is_out_of_reach;
    field->stage = VN_FIELD_SNAPPING;
    field->scan = (vn_flow_scan){.closest = vn_level_voxel_at(level, vn_mover_search_start(mover))};
    field->outcome = VN_SEARCHING;
    field->work = 0;
    vn_snapper_start(&field->snapper, level, field->destination, field->snap_distance, field->space.forbidden);
    return START_WORK;
}

static int64_t snap(vn_crowd_field *field) {
    int64_t work = 1 + vn_snapper_advance(&field->snapper);
    if (!field->snapper.is_done) return work;
    field->scan.aim = field->snapper.result;
    if (field->is_gathering) start_flow(field, VN_FIELD_SURVEYING, field->scan.closest);
    else start_flow(field, VN_FIELD_FLOODING, field->snapper.result);
    return work;
}

static int64_t flood(vn_crowd_field *field) {
    uint64_t before = vn_flow_work(field->flow);
    if (vn_flow_advance(field->flow, BRICKS_PER_STEP, &field->outcome, NULL) != VN_OK)
        field->outcome = VN_OUT_OF_CAPACITY;
    if (field->stage == VN_FIELD_SURVEYING && field->outcome == VN_FOUND) {
        field->stage = VN_FIELD_SCANNING;
        field->outcome = VN_SEARCHING;
    }
    int64_t work = 1 + (int64_t)(vn_flow_work(field->flow) - before) * EXPANSIONS_PER_BRICK;
    field->work += work;
    return work;
}

int64_t vn_field_grow(vn_crowd_field *field) {
    if (field->stage == VN_FIELD_SNAPPING) return snap(field);
    if (field->stage != VN_FIELD_SCANNING) return flood(field);
    if (!vn_flow_scan_next(&field->scan, field->flow)) start_flow(field, VN_FIELD_FLOODING, field->scan.closest);
    return SCAN_WORK;
}

double vn_field_horizon(const vn_crowd_field *field) {
    return field->stage == VN_FIELD_FLOODING ? vn_flow_horizon(field->flow) : -1;
}

vn_outcome vn_field_outcome_at(const vn_crowd_field *field, vn_point point) {
    if (field->stage != VN_FIELD_FLOODING) return field->outcome == VN_SEARCHING ? VN_SEARCHING : VN_OUT_OF_CAPACITY;
    vn_outcome outcome = vn_flow_at(field->flow, point, NULL);
    return outcome == VN_SEARCHING || outcome == VN_CANCELLED ? field->outcome : outcome;
}

// The voxels that the field leads through, as far as there is room.
typedef struct descent {
    vn_voxel voxels[MOST_VOXELS_FOLLOWED];
    vn_id links[MOST_VOXELS_FOLLOWED]; // from each voxel to the next
    size_t count;
    bool is_whole;
} descent;

static void descend(descent *way, const vn_flow *flow, vn_voxel at, vn_voxel beyond) {
    way->is_whole = false;
    for (way->count = 0; way->count + 1 < MOST_VOXELS_FOLLOWED && !way->is_whole; way->count++) {
        vn_flow_step step;
        vn_flow_at_voxel(flow, at, &step);
        way->voxels[way->count] = at;
        way->links[way->count] = step.link;
        way->is_whole = vn_same_voxel(step.voxel, at);
        at = step.voxel;
    }
    if (!way->is_whole || vn_same_voxel(at, beyond)) return;
    way->voxels[way->count] = beyond;
    way->links[way->count++] = 0;
}

int64_t vn_field_route(vn_crowd_field *field, vn_point from, vn_voxel beyond, vn_route *route) {
    const vn_level *level = field->space.level;
    descent way;
    descend(&way, field->flow, vn_level_voxel_at(level, from), beyond);
    vn_string_puller puller = {level, way.voxels, field->space.forbidden, 0, 0};
    route->waypoints = field->waypoints;
    route->count = 0;
    for (size_t stop = 0;;) {
        route->waypoints[route->count++] =
            (vn_waypoint){vn_level_centre_of(level, way.voxels[puller.at]), way.links[puller.at]};
        if (puller.at + 1 == way.count || route->count == field->capacity) break;
        while (stop < puller.at || (stop + 1 < way.count && !way.links[stop])) stop++;
        puller.at = stop == puller.at ? stop + 1 : vn_far_in_sight(&puller, stop);
    }
    route->is_whole = way.is_whole && puller.at + 1 == way.count;
    vn_flow_step rest = {0};
    if (!route->is_whole) vn_flow_at_voxel(field->flow, way.voxels[puller.at], &rest);
    route->unstored_length = rest.cost;
    return (int64_t)way.count + (int64_t)puller.voxels_tested / VN_SIGHT_VOXELS_PER_EXPANSION;
}
