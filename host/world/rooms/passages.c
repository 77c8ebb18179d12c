// Each segment is cut wherever it enters or leaves a room's box, so that each piece lies in one room.
#include "world/rooms/passages.h"

#include "core/error.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

// No caller's vn_passage is smaller than that of the first release to have one.
enum { FIRST_PASSAGE_SIZE = offsetof(vn_passage, waypoint) + sizeof(uint64_t) };

// A place on a segment where it meets a room's box or crosses a portal.
typedef struct segment_cut {
    double share; // of the way along the segment
    double order; // the same, but a portal is a little earlier, so that it comes before the room that it leads to
    vn_id portal; // 0 for a box
} segment_cut;

typedef struct path_tracer {
    const vn_floor_plan *plan;
    const vn_waypoint *waypoints;
    const vn_allocator *allocator;
    vn_passage_list *list;
    uint32_t room; // the slot of the latest room, or 0
    // The current segment starts at this waypoint, after this length of path.
    size_t waypoint;
    double distance;
    vn_point from, to;
    double length;
    double tolerance; // as a share of the segment: cuts that are closer together differ only by rounding
    segment_cut *cuts;
    size_t cut_count;
} path_tracer;

static vn_point point_at(const path_tracer *tracer, double share) {
    return share == 1 ? tracer->to : vn_between(tracer->from, tracer->to, share);
}

static void report(path_tracer *tracer, vn_passage_kind kind, vn_id id, double share) {
    vn_passage_list *list = tracer->list;
    if (list->count++ >= list->capacity) return;
    vn_passage passage = {.kind = kind,
                          .id = id,
                          .position = point_at(tracer, share),
                          .distance = tracer->distance + share * tracer->length,
                          .waypoint = tracer->waypoint};
    char *item = (char *)list->items + (list->count - 1) * list->item_size;
    memset(item, 0, list->item_size);
    memcpy(item, &passage, list->item_size < sizeof passage ? list->item_size : sizeof passage);
}

// Reports the room at `inside` as starting at `share`, unless the path is in it already.
static void visit(path_tracer *tracer, vn_point inside, double share) {
    uint32_t room = vn_floor_plan_room_at_point(tracer->plan, inside);
    if (room == tracer->room && tracer->list->count) return;
    tracer->room = room;
    report(tracer, room ? VN_PASSAGE_ROOM : VN_PASSAGE_OUTSIDE, vn_registry_id(&tracer->plan->room_registry, room),
           share);
}

// The signed distance from the rectangle's plane, or 0 if rounding could account for it.
static double height_above(const vn_rectangle *rectangle, vn_point point) {
    double height = vn_dot(vn_minus(point, rectangle->centre), rectangle->normal);
    return fabs(height) > vn_rectangle_rounding(rectangle, point) ? height : 0;
}

// Whether a point in the rectangle's plane is in the rectangle.
static bool holds(const vn_rectangle *rectangle, vn_point point, double rounding) {
    vn_point offset = vn_minus(point, rectangle->centre), halves[2] = {rectangle->half_u, rectangle->half_v};
    for (int axis = 0; axis < 2; axis++) {
        vn_point across = vn_cross(rectangle->normal, vn_direction_of(halves[!axis]));
        if (fabs(vn_dot(offset, across)) > fabs(vn_dot(halves[axis], across)) + rounding) return false;
    }
    return true;
}

// Waypoints often lie in a portal's plane. A path crosses there only if it leaves on the side that it did not come
// from.
static bool crosses(const path_tracer *tracer, const vn_rectangle *rectangle, double *share) {
    double before = height_above(rectangle, tracer->from), after = height_above(rectangle, tracer->to);
    if (after == 0 || before == after) return false;
    *share = before == 0 ? 0 : before / (before - after);
    for (size_t i = tracer->waypoint; before == 0 && i > 0 && !tracer->waypoints[i - 1].link; i--)
        before = height_above(rectangle, tracer->waypoints[i - 1].position);
    double rounding = vn_rectangle_rounding(rectangle, tracer->from) + vn_rectangle_rounding(rectangle, tracer->to);
    return before != 0 && (before < 0) != (after < 0) && holds(rectangle, point_at(tracer, *share), rounding);
}

static bool add_cut(path_tracer *tracer, double share, vn_id portal) {
    if (!vn_reserve(tracer->allocator, &tracer->cuts, tracer->cut_count + 1, sizeof *tracer->cuts)) return false;
    tracer->cuts[tracer->cut_count++] = (segment_cut){share, portal ? share - tracer->tolerance : share, portal};
    return true;
}

static bool find_cuts(path_tracer *tracer) {
    const vn_floor_plan *plan = tracer->plan;
    vn_box bounds = vn_box_union((vn_box){tracer->from, tracer->from}, (vn_box){tracer->to, tracer->to});
    tracer->cut_count = 0;
    vn_bvh_walk walk;
    vn_bvh_walk_start(&walk, &plan->enabled_rooms, bounds);
    for (uint32_t room; (room = vn_bvh_walk_next(&walk));) {
        double span[2] = {0, 1};
        if (!vn_clip_line_to_box(plan->rooms[room].box, tracer->from, vn_minus(tracer->to, tracer->from), span))
            continue;
        for (int end = 0; end < 2; end++)
            if (span[end] > 0 && span[end] < 1 && !add_cut(tracer, span[end], 0)) return false;
    }
    vn_bvh_walk_start(&walk, &plan->openings, bounds);
    for (uint32_t portal; (portal = vn_bvh_walk_next(&walk));) {
        double share;
        if (crosses(tracer, &plan->portals[portal].rectangle, &share) &&
            !add_cut(tracer, share, vn_registry_id(&plan->portal_registry, portal)))
            return false;
    }
    return true;
}

static int compare_cuts(const void *one, const void *other) {
    const segment_cut *a = one, *b = other;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    return (a->portal > b->portal) - (a->portal < b->portal);
}

static bool trace_segment(path_tracer *tracer) {
    tracer->tolerance = 1e-14 * (vn_taxicab_length(tracer->from) + vn_taxicab_length(tracer->to)) / tracer->length;
    if (!find_cuts(tracer)) return false;
    if (tracer->cut_count > 1) qsort(tracer->cuts, tracer->cut_count, sizeof *tracer->cuts, compare_cuts);
    double start = 0;
    for (size_t i = 0; i <= tracer->cut_count; i++) {
        segment_cut cut = i < tracer->cut_count ? tracer->cuts[i] : (segment_cut){.share = 1};
        if (cut.share - start > tracer->tolerance) visit(tracer, point_at(tracer, (start + cut.share) / 2), start);
        start = vn_greater(start, cut.share);
        if (cut.portal) report(tracer, VN_PASSAGE_PORTAL, cut.portal, start);
    }
    return true;
}

static bool trace_path(path_tracer *tracer, size_t waypoint_count) {
    tracer->from = tracer->to = tracer->waypoints[0].position;
    visit(tracer, tracer->from, 0);
    for (size_t i = 0; i + 1 < waypoint_count; i++) {
        tracer->waypoint = i;
        tracer->distance += tracer->length;
        tracer->from = tracer->to;
        tracer->to = tracer->waypoints[i + 1].position;
        tracer->length = vn_distance(tracer->from, tracer->to);
        if (tracer->waypoints[i].link) {
            visit(tracer, tracer->from, 0);
            visit(tracer, tracer->to, 1);
        } else if (tracer->length > 0 && !trace_segment(tracer)) {
            return false;
        }
    }
    visit(tracer, tracer->to, 1);
    return true;
}

vn_status vn_floor_plan_passages(const vn_floor_plan *plan, const vn_waypoint *waypoints, size_t waypoint_count,
                                 vn_passage_list *list, const vn_allocator *allocator, vn_error *error) {
    list->count = 0;
    if (list->capacity && (!list->items || list->item_size < FIRST_PASSAGE_SIZE))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the passages need an array, and a passage_size of sizeof(vn_passage)");
    if (!waypoint_count) return VN_OK;
    if (!waypoints) return VN_FAIL(error, VN_BAD_ARGUMENT, "the waypoints are NULL, but their count is not 0");
    for (size_t i = 0; i < waypoint_count; i++)
        if (!vn_is_within_reach(waypoints[i].position))
            return VN_FAIL(error, VN_BAD_ARGUMENT, "a coordinate of waypoint %zu is not finite, or is beyond %g", i,
                           VN_FARTHEST_COORDINATE);
    path_tracer tracer = {.plan = plan, .waypoints = waypoints, .allocator = allocator, .list = list};
    bool is_traced = trace_path(&tracer, waypoint_count);
    vn_free(tracer.cuts);
    if (is_traced) return VN_OK;
    list->count = 0;
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to list the rooms and portals on a path");
}
