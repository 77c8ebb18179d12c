// Turning a query's path into waypoints, with optional string pulling, and checking later that they are still clear.
#include "nav/waypoints.h"

#include "level/line_of_sight.h"
#include "search/query/query.h"

vn_waypoint vn_read_waypoint(vn_waypoint_reader *reader) {
    const vn_path *path = reader->path;
    bool has_link_ahead = reader->crossed < path->crossing_count;
    size_t at = reader->at, last = has_link_ahead ? path->crossings[reader->crossed].from : path->count - 1;
    vn_id link = at == last && has_link_ahead ? path->crossings[reader->crossed++].link : 0;
    while (reader->turned < path->turn_count && path->turns[reader->turned] <= at) reader->turned++;
    if (reader->turned < path->turn_count && path->turns[reader->turned] < last) last = path->turns[reader->turned];
    vn_string_puller puller = {reader->level, path->voxels, reader->forbidden, at, 0};
    reader->at = reader->smooths && at != last ? vn_far_in_sight(&puller, last) : at + 1;
    reader->voxels_tested += puller.voxels_tested;
    return (vn_waypoint){vn_level_centre_of(reader->level, path->voxels[at]), link};
}

static bool can_drop(const vn_ground *ground, vn_voxel from, vn_voxel to, uint32_t forbidden) {
    const vn_ground_node *node = &ground->nodes[vn_ground_at(ground, from)];
    vn_ground_id landing = vn_ground_at(ground, to);
    for (int side = 0; side < VN_GROUND_SIDES; side++)
        if (vn_is_drop(node, side) && node->next[side] == landing)
            return !(ground->nodes[landing].area.tags & forbidden);
    return false;
}

static bool can_take(const vn_level *level, vn_id id, vn_voxel from, vn_voxel to, uint32_t forbidden) {
    if (id == VN_DROP) return vn_is_walker(level) && can_drop(&level->ground, from, to, forbidden);
    const vn_placed_link *link = vn_link_with_id(&level->edits, id);
    if (!link) return false;
    int entry = vn_same_voxel(link->ends[1], from);
    return vn_same_voxel(link->ends[entry], from) && vn_same_voxel(link->ends[!entry], to) &&
           vn_link_allows(link, entry, forbidden) && vn_has_line_of_sight(level, to, to, forbidden);
}

// Whether every move and link of the query's path is allowed in the level as it is now.
static bool is_still_open(const vn_query *query) {
    const vn_level *level = query->planner->level;
    const vn_path *path = &query->path;
    bool cuts_corners = query->planner->options.corners == VN_CORNERS_CUT;
    uint32_t forbidden = query->task.forbidden;
    for (size_t at = 0, crossed = 0; at < path->count; at++) {
        vn_voxel from = path->voxels[at ? at - 1 : 0], to = path->voxels[at];
        bool is_link = crossed < path->crossing_count && path->crossings[crossed].from + 1 == at;
        if (!(is_link ? can_take(level, path->crossings[crossed++].link, from, to, forbidden)
                      : vn_has_line_of_sight(level, cuts_corners ? to : from, to, forbidden)))
            return false;
    }
    return true;
}

vn_outcome vn_query_waypoints(const vn_query *query, vn_path_style style, vn_waypoint *waypoints, size_t capacity,
                              size_t *count, double *cost) {
    const vn_level *level = query->planner->level;
    const vn_path *path = &query->path;
    bool is_edited = query->revision != vn_revision(&level->edits);
    bool is_blocked = style == VN_PATH_SMOOTH && is_edited && !is_still_open(query);
    // The path of an any-angle range is already made of lines.
    bool smooths = style == VN_PATH_SMOOTH && !is_blocked && !query->task.is_gridless;
    vn_waypoint_reader reader = {level, path, query->task.forbidden, .smooths = smooths};
    double smooth_cost = (double)path->links / VN_THIRTY_SECONDS + path->drops;
    for (*count = 0; reader.at < path->count; ++*count) {
        size_t from = reader.at;
        vn_waypoint next = vn_read_waypoint(&reader);
        if (*count < capacity) waypoints[*count] = next;
        if (reader.smooths && !next.link && reader.at < path->count)
            smooth_cost += vn_line_cost(level, path->voxels[from], path->voxels[reader.at]);
    }
    double plain_cost = vn_query_cost(query); // at the area costs that the search saw
    smooth_cost *= level->voxel_size;
    if (cost)
        *cost = reader.smooths && path->count && (smooth_cost < plain_cost || is_edited) ? smooth_cost : plain_cost;
    if (is_blocked) return VN_PATH_BLOCKED;
    if (*count > capacity) return VN_BUFFER_TOO_SMALL;
    return query->task.is_range && query->outcome == VN_FOUND ? query->range_outcome : query->outcome;
}

size_t vn_level_check_path(const vn_level *level, const vn_waypoint *waypoints, size_t count, uint32_t forbidden) {
    for (size_t at = 0; at < count; at++) {
        const vn_waypoint *before = &waypoints[at ? at - 1 : 0];
        vn_voxel from = vn_level_voxel_at(level, before->position),
                 to = vn_level_voxel_at(level, waypoints[at].position);
        if (!(at && before->link ? can_take(level, before->link, from, to, forbidden)
                                 : vn_has_line_of_sight(level, from, to, forbidden)))
            return at;
    }
    return count;
}
