#include "crowd/answers.h"

#include "core/vector.h"
#include "crowd/watch.h"
#include "level/ground/sight.h"
#include "level/line_of_sight.h"
#include "nav/string_pulling.h"

enum { JOIN_WORK = 16, HEAD_START_VOXELS = 48 };

#define HEAD_START_SECONDS 2.0

static void ensure_path(vn_mover *mover) {
    vn_mover_path *path = &mover->path;
    // Joining a route takes the steering target back, so progress would be lost if it were left for steering to find.
    if (path->count) vn_mover_path_advance(path, mover->position);
    bool is_buried = path->count && mover->recovery.stage != VN_RECOVERY_NONE &&
                     !vn_space_fits(&mover->space, vn_mover_path_point(path, path->arc));
    if (!path->count || is_buried) vn_mover_path_reset(path, vn_mover_search_start(mover));
}

vn_point vn_mover_set_anchor(vn_mover *mover) {
    ensure_path(mover);
    return vn_settled(&mover->space, vn_mover_path_set_anchor(&mover->path, vn_mover_stopping_distance(mover)));
}

vn_question vn_mover_ask(vn_mover *mover) {
    mover->request.is_wanted = false;
    mover->request.stale_age = INFINITY;
    return (vn_question){vn_mover_set_anchor(mover), mover->destination, *mover->space.revision};
}

static int64_t take_route(vn_mover *mover, const vn_question *question, vn_outcome outcome, vn_route *route) {
    const vn_waypoint *second = &route->waypoints[route->count > 1];
    int64_t work =
        JOIN_WORK + (int64_t)route->count + 2 * vn_space_work(&mover->space, question->start, second->position);
    ensure_path(mover);
    if (!vn_mover_path_join(&mover->path, &mover->space, route, vn_mover_stopping_distance(mover))) {
        vn_request_submit(&mover->request);
        return work;
    }
    mover->path_destination = question->destination;
    mover->outcome = outcome;
    mover->phase = VN_PHASE_MOVING;
    mover->request.wants_head_start = false;
    // The search went on through any edits since it was asked.
    if (question->asked_at < mover->seen_revision) mover->seen_revision = question->asked_at;
    return work + vn_mover_watch_edits(mover);
}

static void take_failure(vn_mover *mover, const vn_question *question, vn_outcome outcome) {
    vn_path_request *request = &mover->request;
    if (vn_mover_has_whole_path(mover) && mover->outcome == VN_FOUND) return; // it only looked for a better one
    bool is_edited = question->asked_at != *mover->space.revision;
    request->was_doubted = is_edited && mover->phase != VN_PHASE_FAILED && !request->was_doubted;
    if (request->was_doubted) {
        vn_request_submit(request);
        return;
    }
    mover->outcome = outcome;
    mover->phase = VN_PHASE_FAILED;
    mover->path.count = 0;
    request->wants_head_start = false;
}

// Whether the mover has already gathered as near to its destination as this partial route would take it.
static bool has_gathered(const vn_mover *mover, const vn_route *route) {
    return vn_mover_is_gathered(mover) && route->is_whole &&
           (mover->is_among_others || vn_mover_is_near(mover, mover->position, mover->order_end)) &&
           vn_mover_is_near(mover, route->waypoints[route->count - 1].position, mover->gathering_point);
}

int64_t vn_mover_answer(vn_mover *mover, const vn_question *question, vn_outcome outcome, vn_route *route) {
    vn_path_request *request = &mover->request;
    request->updates_waited = 0;
    request->seconds_waited = 0;
    vn_request_forget_attempts(request);
    if (!vn_mover_is_similar(mover, question->destination, mover->destination) && mover->phase == VN_PHASE_PENDING &&
        outcome != VN_FOUND && outcome != VN_NEEDS_TILE)
        return 0; // a failure to reach the old destination says nothing about the new one
    request->age = 0;
    request->revision = question->asked_at;
    request->searched_from = mover->position;
    request->was_redirected = false;
    if (outcome == VN_NEEDS_TILE && !route->count) { // the mover is in that tile
        mover->outcome = outcome;
        mover->phase = VN_PHASE_PENDING;
        mover->path.count = 0;
        return 0;
    }
    if (outcome != VN_FOUND && outcome != VN_PARTIAL && outcome != VN_NEEDS_TILE) {
        take_failure(mover, question, outcome);
        return 0;
    }
    request->was_doubted = false;
    if (outcome == VN_PARTIAL && has_gathered(mover, route)) {
        mover->path.count = 0;
        return 0;
    }
    if (outcome == VN_PARTIAL) mover->gathering_point = route->waypoints[route->count - 1].position;
    return take_route(mover, question, outcome, route);
}

static vn_voxel walk_toward(const vn_space *space, vn_voxel at, vn_voxel goal) {
    const vn_ground *ground = space->walker.ground;
    vn_ground_id from = vn_ground_at(ground, at);
    vn_voxel best = at;
    for (int way = 0; way < VN_GROUND_WAYS; way++) {
        vn_ground_id to = vn_step_from(&ground->nodes[from], way);
        if (!vn_ground_has_line(ground, from, to, space->forbidden)) continue;
        vn_voxel next = vn_ground_voxel(ground, to);
        if (vn_voxel_distance(space->level, next, goal) < vn_voxel_distance(space->level, best, goal)) best = next;
    }
    return best;
}

// The neighbour that is nearest to the goal, among those that lie toward it. It is `at` itself if they are all blocked.
static vn_voxel step_toward(const vn_space *space, vn_voxel at, vn_voxel goal) {
    const vn_level *level = space->level;
    vn_voxel best = at, corner = vn_ibox_clamp(vn_ibox_grown((vn_ibox){at, at}, 1), goal);
    if (vn_is_on_ground(space)) best = walk_toward(space, at, goal);
    else if (vn_has_line_of_sight(level, at, corner, space->forbidden)) best = corner;
    else
        VN_FOR_EACH_VOXEL (next, vn_ibox_between(at, corner))
            if (vn_squared_distance(next, goal) < vn_squared_distance(best, goal) &&
                vn_bits_has(space->passable, next) && vn_has_line_of_sight(level, at, next, space->forbidden))
                best = next;
    return vn_area_at(level, best).sixteenths > vn_area_at(level, at).sixteenths ? at : best;
}

// A partial route that costs almost nothing: straight toward the destination, sliding along walls until it sticks.
static int64_t give_head_start(vn_mover *mover) {
    const vn_level *level = mover->space.level;
    vn_mover_path *path = &mover->path;
    vn_mover_path_cut(path, path->anchor_arc);
    vn_voxel voxels[HEAD_START_VOXELS] = {vn_level_voxel_at(level, vn_settled(&mover->space, path->anchor))};
    vn_voxel goal = vn_level_voxel_at(level, mover->destination);
    double most = fmin(1 + HEAD_START_SECONDS * mover->options.speed / mover->space.voxel_size, HEAD_START_VOXELS);
    size_t count = 1;
    for (; (double)count < most && vn_inside(vn_level_size(level), goal); count++) {
        voxels[count] = step_toward(&mover->space, voxels[count - 1], goal);
        if (vn_same_voxel(voxels[count], voxels[count - 1])) break;
    }
    vn_string_puller puller = {level, voxels, mover->space.forbidden, 0, 0};
    while (puller.at + 1 < count) {
        bool is_first = !puller.at;
        puller.at = vn_far_in_sight(&puller, count - 1);
        vn_point corner = vn_level_centre_of(level, voxels[puller.at]);
        if (is_first && !vn_space_is_clear(&mover->space, path->anchor, corner))
            vn_mover_path_extend(path, &mover->space, vn_level_centre_of(level, voxels[0]));
        vn_mover_path_extend(path, &mover->space, corner);
    }
    return (int64_t)count + (int64_t)puller.voxels_tested / VN_SIGHT_VOXELS_PER_EXPANSION;
}

// A cheaper way than a line through no region would have to come to a shortcut before it had cost as much.
static bool is_line_cheapest(const vn_space *space, vn_point from, vn_point to) {
    return !vn_has_regions_in(space->level, vn_space_ibox(space, from, to)) &&
           !vn_has_shortcuts_in(space->level, vn_space_around(space, from, vn_distance(from, to)));
}

// There is no head start, but a mover does stop short on a path that now leads the wrong way.
static int64_t answer_in_atlas(vn_mover *mover) {
    const vn_space *space = &mover->space;
    vn_waypoint line[] = {{vn_mover_set_anchor(mover), 0}, {vn_settled(space, mover->destination), 0}};
    int64_t work = vn_space_work(space, line[0].position, line[1].position);
    if (!space->atlas->region_count && !space->atlas->link_count &&
        (!vn_is_on_ground(space) || vn_space_is_same_voxel(space, line[1].position, mover->destination)) &&
        vn_space_is_shortcut(space, line[0].position, line[1].position)) {
        vn_question question = vn_mover_ask(mover);
        return work + vn_mover_answer(mover, &question, VN_FOUND, &(vn_route){line, 2, true, 0, mover->destination});
    }
    if (mover->request.wants_head_start) vn_mover_path_cut(&mover->path, mover->path.anchor_arc);
    mover->request.wants_head_start = false;
    return work;
}

int64_t vn_mover_answer_quickly(vn_mover *mover) {
    const vn_level *level = mover->space.level;
    vn_path_request *request = &mover->request;
    request->is_answered = true;
    if (mover->recovery.stage == VN_RECOVERY_TRAPPED) return 1;
    if (mover->space.atlas) return answer_in_atlas(mover);
    vn_voxel start = vn_level_voxel_at(level, vn_mover_set_anchor(mover)),
             goal = vn_level_voxel_at(level, mover->destination);
    vn_waypoint line[] = {{vn_level_centre_of(level, start), 0}, {vn_level_centre_of(level, goal), 0}};
    int64_t work = 1;
    if (vn_bits_has(mover->space.passable, goal) &&
        is_line_cheapest(&mover->space, line[0].position, line[1].position)) {
        work += (int64_t)sqrt((double)vn_squared_distance(start, goal)) / VN_SIGHT_VOXELS_PER_EXPANSION;
        if (vn_has_line_of_sight(level, start, goal, 0)) {
            vn_question question = vn_mover_ask(mover);
            vn_route route = {line, vn_same_voxel(start, goal) ? 1 : 2, true, 0, mover->destination};
            return work + vn_mover_answer(mover, &question, VN_FOUND, &route);
        }
    }
    if (request->wants_head_start) work += give_head_start(mover);
    request->wants_head_start = false;
    return work;
}
