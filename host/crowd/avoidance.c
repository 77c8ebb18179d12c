// Velocity obstacles give way early and smoothly, but in a crush they cannot all be met. So each mover also keeps to
// its own half of the gap to every neighbour, which standing still always does, and which alone rules out overlap.
#include "crowd/avoidance.h"

#include "core/vector.h"
#include "crowd/crowd.h"
#include "crowd/orca.h"

enum { WALL_PROBES = 6 };

#define COMFORT 1.05         // radii are taken as this much larger, so that the firm limits are seldom needed
#define SECONDS_TO_PART 0.25 // for two that overlap
#define SECONDS_TO_VEER 0.5  // for one that is held up to turn fully aside
#define SLIGHT_VEER 0.25     // for one that is only hindered
#define STEEPEST_VEER 2.0    // sideways for each step ahead

typedef struct limits {
    vn_half_space items[2 * VN_MOST_NEIGHBOURS + WALL_PROBES];
    size_t count;
    size_t gap_count; // the first are those that keep it to its half of each gap
    double horizon;
} limits;

vn_body vn_body_of(const vn_mover *mover, vn_point velocity, double seconds) {
    const vn_mover_options *options = &mover->options;
    bool avoids = options->avoidance != VN_AVOIDANCE_OFF && !mover->is_on_rails;
    vn_point way = vn_unit_or(mover->velocity, (vn_point){0});
    bool is_accelerating = mover->wanted_speed > mover->speed && vn_magnitude(mover->velocity) > 0.999 * mover->speed;
    return (vn_body){
        .position = mover->position,
        .velocity = velocity,
        .wish = is_accelerating ? vn_times(way, mover->wanted_speed) : mover->velocity,
        .destination = mover->destination,
        .radius = options->radius,
        .range = avoids ? COMFORT * options->radius + options->speed * fmax(options->horizon, 2 * seconds) : 0,
        .priority = options->priority,
        .is_ghost = mover->squeeze_left > 0,
        .is_held_up = mover->held_up > SECONDS_TO_VEER,
        .has_arrived = mover->phase == VN_PHASE_ARRIVED,
    };
}

// Two at one point part along x, by their order in the crowd.
static vn_point gap_between(const vn_body *self, const vn_body *other) {
    vn_point gap = vn_minus(other->position, self->position);
    double least = 1e-6 * (self->radius + other->radius);
    return vn_dot(gap, gap) > least * least ? gap : (vn_point){self < other ? least : -least, 0, 0};
}

static void add_gap(limits *all, const vn_mover *mover, const vn_body *self, const vn_body *other, double seconds) {
    vn_point gap = gap_between(self, other);
    double distance = vn_magnitude(gap), most = fmax(distance - self->radius - other->radius, 0) / (2 * seconds);
    if (most < mover->top_speed) all->items[all->count++] = (vn_half_space){vn_times(gap, -1 / distance), -most, true};
}

// What lies beyond its destination is not in its way.
static double horizon_of(const vn_mover *mover, const vn_body *self) {
    double speed = vn_magnitude(self->wish), horizon = mover->options.horizon;
    return mover->track.count && speed > 0 ? fmin(horizon, vn_mover_remaining(mover) / speed) : horizon;
}

// One that gives way avoids where the other wishes to go, so that it clears the way even for one that it has stopped.
static void add_obstacle(limits *all, const vn_mover *mover, const vn_body *self, const vn_body *other,
                         double seconds) {
    if (self->priority > other->priority && other->range > 0) return;
    bool is_in_the_way = !mover->track.count && other->is_held_up && self->priority == other->priority;
    bool gives_way = self->priority < other->priority || is_in_the_way;
    double share = gives_way || other->range == 0 ? 1 : 0.5;
    vn_encounter encounter = {gap_between(self, other), self->velocity, gives_way ? other->wish : other->velocity,
                              COMFORT * (self->radius + other->radius), share};
    all->items[all->count++] = vn_orca_half_space(&encounter, all->horizon, fmax(SECONDS_TO_PART, seconds));
}

// Toward a wall close by, it may go only as fast as steering chose to. Tells whether there was one.
static bool add_walls(limits *all, const vn_mover *mover, double seconds) {
    static const vn_point ways[WALL_PROBES] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    double reach = fmax(mover->top_speed * seconds, mover->space.level->voxel_size / 8);
    size_t before = all->count;
    for (const vn_point *way = ways; way < ways + WALL_PROBES; way++)
        if (!vn_space_is_clear(&mover->space, mover->position, vn_plus_times(mover->position, *way, reach)))
            all->items[all->count++] =
                (vn_half_space){vn_times(*way, -1), -fmax(vn_dot(mover->velocity, *way), 0), true};
    return all->count > before;
}

// Those that are held up all veer to the same hand, which breaks a symmetric stand-off and sets a crush turning.
static vn_point veered(const vn_mover *mover, vn_point wish) {
    vn_point way = vn_unit_or(wish, mover->heading),
             aside = vn_unit_or(vn_cross(way, mover->level), vn_any_across(way));
    double slope = fmax(STEEPEST_VEER * fmin(mover->held_up / SECONDS_TO_VEER, 1), SLIGHT_VEER * mover->crowding);
    slope *= fmin(vn_mover_remaining(mover) / (4 * mover->options.radius), 1); // or it would circle its destination
    return vn_times(vn_unit_or(vn_plus_times(way, aside, slope), way), vn_magnitude(wish));
}

// Sliding along a wall changes the direction, so the gaps are checked again.
static vn_point made_safe(const vn_mover *mover, const limits *all, vn_point velocity, double seconds) {
    velocity = vn_times(vn_space_slide(&mover->space, mover->position, vn_times(velocity, seconds)), 1 / seconds);
    for (const vn_half_space *gap = all->items; gap < all->items + all->gap_count; gap++) {
        double speed = vn_dot(velocity, gap->normal);
        if (speed < gap->least - 1e-6 * mover->top_speed) velocity = vn_times(velocity, gap->least / speed);
    }
    return velocity;
}

static bool is_within(const vn_body *self, const vn_body *other, double radii) {
    return vn_distance(self->position, other->position) < radii * (self->radius + other->radius);
}

// Whether it is as near as it can get, among others that have the same destination.
static bool is_destination_full(const vn_mover *mover, const vn_body *self, const vn_neighbours *near) {
    for (size_t at = 0; mover->track.reaches_goal && at < near->count; at++) {
        const vn_body *other = near->bodies[at];
        double radii = self->radius + other->radius;
        if (!is_within(self, other, 1.5)) continue;
        if (vn_mover_remaining(mover) < 2 * radii) return true;
        if (other->has_arrived && vn_distance(other->destination, self->destination) < radii) return true;
    }
    return false;
}

static void note_delay(vn_mover *mover, bool is_hindered, double seconds) {
    const vn_track *track = &mover->track;
    double stride = mover->options.radius / 2;
    mover->crowding += (is_hindered - mover->crowding) * seconds / (SECONDS_TO_VEER + seconds);
    if (track->count && mover->crowding > 0.1 && fabs(track->arc - mover->milestone) < stride) {
        mover->held_up += seconds;
    } else {
        mover->held_up = 0;
        mover->milestone = track->arc;
    }
}

// It stays a ghost until it is clear of everybody.
static void squeeze(vn_mover *mover, const vn_body *self, const vn_neighbours *near, double seconds) {
    double left = mover->squeeze_left - mover->speed * seconds;
    if (!mover->track.count) mover->squeeze_left = 0;
    else if (left > 0 || !near->count || !is_within(self, near->bodies[0], 1)) mover->squeeze_left = left;
}

static bool breaks_any(const limits *all, vn_point velocity) {
    for (size_t at = 0; at < all->count; at++)
        if (vn_dot(velocity, all->items[at].normal) < all->items[at].least) return true;
    return false;
}

// Once veering has failed, it stands its ground rather than shuffle about, and backs away only for a higher priority.
static bool is_futile(const vn_mover *mover, const vn_neighbours *near, vn_point velocity) {
    if (mover->held_up < 2 * SECONDS_TO_VEER) return false;
    for (size_t at = 0; at < near->count; at++)
        if (near->bodies[at]->priority > mover->options.priority) return false;
    return vn_dot(velocity, mover->heading) < 0.5 * vn_magnitude(velocity);
}

static void give_way(vn_mover *mover, const vn_body *self, const vn_neighbours *near, double seconds) {
    limits all;
    all.count = 0;
    all.horizon = fmax(horizon_of(mover, self), seconds);
    for (size_t at = 0; at < near->count; at++) add_gap(&all, mover, self, near->bodies[at], seconds);
    all.gap_count = all.count;
    for (size_t at = 0; at < near->count; at++) add_obstacle(&all, mover, self, near->bodies[at], seconds);
    mover->crowd->work.constraints += all.count;
    note_delay(mover, breaks_any(&all, self->wish), seconds);
    if (mover->held_up == 0 && !breaks_any(&all, mover->velocity)) return;
    bool is_by_wall = add_walls(&all, mover, seconds);
    vn_point velocity = vn_orca_solve(all.items, all.count, veered(mover, self->wish), mover->top_speed);
    velocity = made_safe(mover, &all, velocity, seconds);
    mover->velocity = is_by_wall && is_futile(mover, near, velocity) ? (vn_point){0} : velocity;
    mover->speed = fmin(vn_magnitude(mover->velocity), mover->top_speed);
    if (mover->held_up < mover->options.patience) return;
    if (is_destination_full(mover, self, near)) vn_mover_conclude(mover, VN_PHASE_ARRIVED);
    else if (is_by_wall) mover->squeeze_left = 3 * self->radius;
}

void vn_mover_avoid(vn_mover *mover, double seconds) {
    const vn_neighbourhood *neighbourhood = &mover->crowd->neighbourhood;
    const vn_body *self = &neighbourhood->bodies[mover->index];
    if (self->range == 0) {
        mover->crowding = mover->held_up = mover->squeeze_left = 0;
        return;
    }
    vn_neighbours near;
    vn_neighbours_find(&near, neighbourhood, self,
                       (size_t)VN_MOST_NEIGHBOURS >> (VN_AVOIDANCE_HIGH - mover->options.avoidance));
    mover->crowd->work.neighbour_tests += near.tests;
    if (self->is_ghost) {
        mover->held_up = 0;
        squeeze(mover, self, &near, seconds);
    } else {
        give_way(mover, self, &near, seconds);
    }
}
