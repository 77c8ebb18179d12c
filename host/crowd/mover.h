// The fields of vn_mover, and the operations on them that the stages of an update share.
#ifndef VN_CROWD_MOVER_H
#define VN_CROWD_MOVER_H

#include "crowd/changes.h"
#include "crowd/path.h"
#include "crowd/recovery.h"
#include "crowd/requests.h"

// A follower keeps its path until the target has moved by this share of the distance left, or by `retarget_distance`.
#define VN_TARGET_SLACK 0.2

typedef enum vn_order { VN_ORDER_NONE, VN_ORDER_PATH, VN_ORDER_STRAIGHT, VN_ORDER_TURN } vn_order;

struct vn_mover {
    vn_crowd *crowd;
    size_t index;         // in the crowd's array of movers
    size_t index_in_kind; // in its scheduler's
    void *user_data;
    vn_mover_options options; // with the default radius resolved, and `up` normalised
    vn_space space;
    const vn_change_grid *changes; // its scheduler's

    vn_order order;
    vn_point destination; // for VN_ORDER_TURN, the direction to face
    bool is_following;
    vn_point target;    // for a follower, the latest point given, which `destination` may lag behind
    vn_point order_end; // the mover's position when its latest order ended
    vn_phase phase;
    vn_outcome outcome;
    int64_t needed_tile; // if the outcome is VN_NEEDS_TILE
    vn_path_request request;
    vn_mover_path path;
    vn_point path_destination; // the destination that `path` was found for
    vn_point gathering_point;  // where the latest partial path ended
    uint64_t seen_revision;    // the level's, when the path was last checked against it
    vn_recovery recovery;
    vn_id link; // the off-mesh link that the mover is on, or 0
    vn_point link_entry, link_exit;
    bool has_entered_link, is_about_to_brake;

    vn_point position, velocity;
    double speed;
    vn_point heading;              // the direction that steering has chosen
    vn_point forward, unbanked_up; // the orientation to draw, before banking
    double bank;
    vn_point wall_normal, wall_seen_from; // for a crawler: what it last found, or zero, and where it was then
    double wall_age;
    double feet; // for a walker: how far above `position` it is drawn

    // Steering writes these for avoidance to use.
    double wanted_speed;    // the speed that the mover would have with unlimited acceleration
    double top_speed;       // the highest speed that it can reach in this step
    bool is_going_straight; // whether it is moving in a straight line that ignores walls and other movers

    bool is_among_others;   // whether it is touching, or nearly touching, a neighbour
    double crowding;        // from 0 to 1: a running average of how often other movers are in the way
    double blocked_seconds; // how long other movers have kept it near `progress_arc`
    double progress_arc;    // the arc length along the path at which it last made progress
    double ghost_distance;  // how much farther it may travel through other movers

    // These matter only among movers of other kinds.
    bool is_beside_other_kind;
    bool is_insisting, is_ghost_to_all; // see vn_body
    double stuck_seconds;               // how long they have kept it near `stuck_at`
    vn_point stuck_at;
    double held_seconds;      // the part of that time which it has spent on rails
    double relenting_seconds; // how much longer it relents; negative once it has stopped
};

static inline bool vn_is_crawler(const vn_mover *mover) { return mover->space.body->kind == VN_AGENT_CRAWLER; }

static inline bool vn_is_flying(const vn_mover *mover) { return mover->space.body->kind == VN_AGENT_FLIER; }
static inline bool vn_is_walking(const vn_mover *mover) { return vn_is_on_ground(&mover->space); }

// Where the caller sees the mover.
static inline vn_point vn_drawn_position(const vn_mover *mover) {
    return vn_is_walking(mover) ? vn_plus_times(mover->position, mover->space.walker.up, mover->feet) : mover->position;
}

// Moves a walker, and leaves its feet as high as they were.
static inline void vn_move_under_feet(vn_mover *mover, vn_point to) {
    mover->feet -= vn_dot(vn_minus(to, mover->position), mover->space.walker.up);
    mover->position = to;
}

static inline bool vn_mover_needs_tile(const vn_mover *mover) {
    return mover->outcome == VN_NEEDS_TILE && mover->order == VN_ORDER_PATH;
}

static inline vn_point vn_mover_aim(const vn_mover *mover) {
    return mover->is_following ? mover->target : mover->destination;
}

// Where a new path should start: the exit of the mover's link, or its recovery point, or else its position.
static inline vn_point vn_mover_search_start(const vn_mover *mover) {
    if (mover->link) return mover->link_exit;
    return mover->recovery.stage == VN_RECOVERY_UNDER_WAY ? mover->recovery.exit : mover->position;
}

// The mover's braking distance, plus a quarter of a second's travel as a margin.
static inline double vn_mover_stopping_distance(const vn_mover *mover) {
    return mover->speed * (mover->speed / (2 * mover->options.deceleration) + 0.25);
}

static inline bool vn_mover_seeks_way_out(const vn_mover *mover) {
    return mover->recovery.stage == VN_RECOVERY_NEAR || mover->recovery.stage == VN_RECOVERY_FAR;
}

// Whether the mover has come as near as it can to a destination that is out of reach.
static inline bool vn_mover_is_gathered(const vn_mover *mover) {
    return mover->phase == VN_PHASE_FAILED && mover->outcome == VN_PARTIAL;
}

// Whether the path leads all the way, and was found for the present destination.
bool vn_mover_has_whole_path(const vn_mover *mover);

// Whether the mover has a found path that will keep it going for a while.
bool vn_mover_has_far_to_go(const vn_mover *mover);

// Whether the mover loses little by waiting for the answer to its request.
bool vn_mover_is_unhurried(const vn_mover *mover);

// Requests with lower keys are served first.
double vn_mover_queue_key(const vn_mover *mover);

// Whether a follower's target has moved far enough from its destination to need a new path.
bool vn_mover_lags_target(const vn_mover *mover);

// Whether an obstruction of the path is near enough, or has lasted long enough, to be worth a search.
bool vn_mover_is_held_up(const vn_mover *mover);

// Whether two points are too close together to be worth a new search.
bool vn_mover_is_near(const vn_mover *mover, vn_point a, vn_point b);

// Whether two destinations lie in much the same direction, so that the way to one is a fair start toward the other.
bool vn_mover_is_similar(const vn_mover *mover, vn_point a, vn_point b);

// The distance left to the destination, or infinity if the mover is waiting for a path or has failed to find one.
double vn_mover_remaining(const vn_mover *mover);

// Ends the mover's order in the given phase, and withdraws any path request.
void vn_mover_end_order(vn_mover *mover, vn_phase phase);

// Handles coming to the end of the path, or as near to it as other movers allow.
void vn_mover_arrive(vn_mover *mover);

// Discards the mover's path, and requests a new one if it has a destination.
void vn_mover_repath(vn_mover *mover);

// Forgets what the mover has learnt about its level, when it has been moved to another. It keeps its order.
void vn_mover_start_over(vn_mover *mover);

// Starts or ends the recovery of a mover that has left passable space, or is back in it.
void vn_mover_update_recovery(vn_mover *mover);

#endif
