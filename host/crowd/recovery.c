#include "crowd/recovery.h"

#include "atlas/places.h"
#include "core/memory.h"
#include "core/vector.h"
#include "level/ball.h"

#include <string.h>

enum { NEAR_REACH = 12, FAR_REACH = 64, ATLAS_REACH = 24, SAMPLES_PER_VOXEL = 4 };
enum { PROBES_PER_EXPANSION = 4, PROBES_PER_OBSTACLE_TEST = 2, BYTES_CLEARED_PER_EXPANSION = 2048 };

static const vn_voxel SIDES[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}};

// The flood never enters a tighter voxel than the one that it comes from. So a mover may leave a wall or a crack that
// it starts in, but enters no other.
typedef enum tightness { ROOMY, CRACK, WALL } tightness;

// Tells the level's own solids from obstacles, for one slice of a flood.
typedef struct wall_probe {
    const vn_level *level;
    const vn_bits *solid;
    int64_t agent_reach; // the voxels that the agent needs on each side of its own
    int64_t probes;
} wall_probe;

static wall_probe probe_for(const vn_space *space) {
    return (wall_probe){space->level, vn_level_solid_bits(space->level),
                        vn_ball_reach(vn_blocking_ball(vn_level_baked_agent(space->level), space->voxel_size)), 0};
}

static bool is_wall(wall_probe *probe, vn_voxel at) {
    probe->probes++;
    if (!vn_bits_has(probe->solid, at)) return false;
    probe->probes += PROBES_PER_OBSTACLE_TEST;
    return vn_is_own_solid(probe->level, at);
}

static vn_voxel moved(vn_voxel at, vn_voxel way, int64_t steps) {
    return (vn_voxel){at.x + steps * way.x, at.y + steps * way.y, at.z + steps * way.z};
}

static int64_t free_run(wall_probe *probe, vn_voxel at, vn_voxel way, int64_t most) {
    int64_t run = 0;
    while (run < most && !is_wall(probe, moved(at, way, run + 1))) run++;
    return run;
}

// A crack is narrower than the agent along some axis, like the gap between two bars.
static tightness tightness_at(wall_probe *probe, vn_voxel at) {
    if (is_wall(probe, at)) return WALL;
    for (const vn_voxel *way = SIDES; way < SIDES + VN_COUNT(SIDES); way += 2) {
        int64_t missing = 2 * probe->agent_reach - free_run(probe, at, way[0], 2 * probe->agent_reach);
        if (free_run(probe, at, way[1], missing) < missing) return CRACK;
    }
    return ROOMY;
}

static size_t index_of(const vn_recovery_flood *flood, vn_voxel at) {
    vn_voxel low = flood->window.low, high = flood->window.high;
    return (size_t)(((at.z - low.z) * (high.y - low.y + 1) + at.y - low.y) * (high.x - low.x + 1) + at.x - low.x);
}

static bool is_in_window(const vn_recovery_flood *flood, vn_voxel at) {
    return vn_same_voxel(vn_ibox_clamp(flood->window, at), at);
}

static int depth_mark(const vn_recovery_flood *flood, vn_voxel at) {
    return is_in_window(flood, at) ? flood->depths[index_of(flood, at) / 4] >> index_of(flood, at) % 4 * 2 & 3 : 0;
}

// An entry of the queue has a byte for each coordinate within the window, and one for the tightness.
static void reach(vn_recovery_flood *flood, vn_voxel at, int mark, tightness tight) {
    size_t index = index_of(flood, at), byte = index / 4;
    flood->depths[byte] |= (uint8_t)(mark << index % 4 * 2);
    if (byte < flood->first_used) flood->first_used = byte;
    if (byte > flood->last_used) flood->last_used = byte;
    vn_voxel low = flood->window.low;
    flood->queue[flood->added++ & flood->queue_mask] =
        (uint32_t)((at.x - low.x) | (at.y - low.y) << 8 | (at.z - low.z) << 16) | (uint32_t)tight << 24;
}

// The start stands for the mover's own position, which decides the side of a portal that it is on.
static bool crosses_portal(const vn_recovery_flood *flood, vn_voxel from, vn_voxel to) {
    const vn_level *level = flood->space.level;
    return vn_crosses_barrier(level, vn_same_voxel(from, flood->start) ? flood->from : vn_level_centre_of(level, from),
                              vn_same_voxel(to, flood->start) ? flood->from : vn_level_centre_of(level, to));
}

static vn_voxel parent_of(const vn_recovery_flood *flood, vn_voxel at) {
    const vn_voxel *way = SIDES;
    while (depth_mark(flood, moved(at, *way, 1)) != 1 + (depth_mark(flood, at) + 1) % 3) way++;
    return moved(at, *way, 1);
}

static bool is_line_reached(const vn_recovery_flood *flood, vn_voxel from, vn_voxel to, int64_t *probes) {
    const vn_level *level = flood->space.level;
    vn_point start = vn_level_centre_of(level, from), end = vn_level_centre_of(level, to);
    int samples = (int)(SAMPLES_PER_VOXEL * sqrt((double)vn_squared_distance(from, to)));
    for (int sample = 1; sample < samples; sample++, *probes += 2)
        if (!depth_mark(flood, vn_level_voxel_at(level, vn_between(start, end, (double)sample / samples))))
            return false;
    return true;
}

// Follows the flood back from `exit`, pulling the way straight, and keeps the corners nearest to the start.
static void write_way_out(const vn_recovery_flood *flood, vn_voxel exit, int64_t *probes) {
    vn_recovery *recovery = flood->client;
    recovery->exit = vn_level_centre_of(flood->space.level, exit);
    recovery->corner_count = recovery->next_corner = 0;
    for (vn_voxel corner = exit;;) {
        memmove(recovery->corners + 1, recovery->corners, (VN_MOST_RECOVERY_CORNERS - 1) * sizeof(vn_point));
        recovery->corners[0] = vn_level_centre_of(flood->space.level, corner);
        recovery->corner_count += recovery->corner_count < VN_MOST_RECOVERY_CORNERS;
        if (is_line_reached(flood, corner, flood->start, probes)) return;
        vn_voxel at = parent_of(flood, corner);
        while (is_line_reached(flood, corner, parent_of(flood, at), probes)) at = parent_of(flood, at);
        corner = at;
    }
}

static void finish(vn_recovery_flood *flood, vn_recovery_stage stage) {
    flood->client->stage = stage;
    flood->client->flood = NULL;
    flood->client = NULL;
}

void vn_recovery_reset(vn_recovery *recovery) {
    if (recovery->flood) finish(recovery->flood, VN_RECOVERY_NONE);
    recovery->stage = VN_RECOVERY_NONE;
}

bool vn_recovery_flood_create(vn_recovery_flood *flood, vn_recovery_stage stage, const vn_level *level,
                              const vn_allocator *allocator) {
    int64_t reach = stage == VN_RECOVERY_NEAR ? NEAR_REACH : FAR_REACH, side = 2 * reach + 1;
    vn_voxel size = vn_level_size(level);
    size_t voxels = (size_t)(vn_min(side, size.x) * vn_min(side, size.y) * vn_min(side, size.z)), entries = 1;
    while (entries < voxels && entries < (size_t)(8 * reach * reach)) entries *= 2; // twice a front in open space
    *flood = (vn_recovery_flood){reach, .depths = vn_allocate_zeroed(allocator, voxels / 4 + 1, 1),
                                 .queue = vn_allocate(allocator, entries, sizeof(uint32_t)), .queue_mask = entries - 1};
    return flood->depths && flood->queue;
}

void vn_recovery_flood_free(vn_recovery_flood *flood) {
    vn_free(flood->depths);
    vn_free(flood->queue);
}

// The top of a crate may be nearer than the floor beside it, but a walker might never get down again.
static void keep_from_climbing(vn_recovery_flood *flood) {
    vn_point up = flood->space.walker.up;
    int64_t step = vn_leeway_voxels(&flood->space.walker, VN_LEEWAY_STEP);
    vn_voxel top = moved(flood->start, (vn_voxel){(int64_t)up.x, (int64_t)up.y, (int64_t)up.z}, step - flood->reach);
    flood->window = vn_ibox_overlap(flood->window, vn_ibox_grown((vn_ibox){top, top}, flood->reach));
    flood->window = vn_ibox_union(flood->window, (vn_ibox){flood->start, flood->start});
}

int64_t vn_recovery_flood_start(vn_recovery_flood *flood, vn_recovery *client, const vn_space *space, vn_point from) {
    const vn_level *level = space->level;
    vn_ibox whole = vn_whole_ibox(vn_level_size(level));
    vn_voxel start = vn_ibox_clamp(whole, vn_level_voxel_at(level, from));
    size_t used = flood->last_used - flood->first_used + 1;
    memset(flood->depths + flood->first_used, 0, used);
    flood->client = client;
    flood->space = *space;
    flood->from = from;
    flood->start = start;
    flood->window = vn_ibox_overlap(whole, vn_ibox_grown((vn_ibox){start, start}, flood->reach));
    if (vn_is_on_ground(space) && flood->reach == NEAR_REACH) keep_from_climbing(flood);
    flood->first_used = flood->last_used = index_of(flood, start) / 4;
    flood->taken = flood->added = 0;
    client->flood = flood;
    client->explored = vn_ibox_grown((vn_ibox){start, start}, 1);
    client->is_outdated = false;
    wall_probe probe = probe_for(&flood->space);
    if (vn_distance(from, vn_level_centre_of(level, start)) <= FAR_REACH * space->voxel_size)
        reach(flood, start, 1, tightness_at(&probe, start));
    return 1 + (int64_t)used / BYTES_CLEARED_PER_EXPANSION + probe.probes / PROBES_PER_EXPANSION;
}

static void expand_next(vn_recovery_flood *flood, wall_probe *probe) {
    uint32_t entry = flood->queue[flood->taken++ & flood->queue_mask];
    vn_voxel at = moved(flood->window.low, (vn_voxel){entry & 255, entry >> 8 & 255, entry >> 16 & 255}, 1);
    probe->probes += 2 * (int64_t)PROBES_PER_EXPANSION;
    if (vn_bits_get(flood->space.passable, at) && vn_space_fits(&flood->space, vn_level_centre_of(probe->level, at))) {
        write_way_out(flood, at, &probe->probes);
        finish(flood, VN_RECOVERY_UNDER_WAY);
        return;
    }
    flood->client->explored = vn_ibox_union(flood->client->explored, vn_ibox_grown((vn_ibox){at, at}, 1));
    int mark = 1 + depth_mark(flood, at) % 3;
    for (const vn_voxel *way = SIDES; way < SIDES + VN_COUNT(SIDES); way++) {
        vn_voxel next = moved(at, *way, 1);
        if (!is_in_window(flood, next) || depth_mark(flood, next) || flood->added - flood->taken > flood->queue_mask ||
            vn_squared_distance(next, flood->start) > flood->reach * flood->reach)
            continue;
        tightness tight = tightness_at(probe, next);
        if (tight <= entry >> 24 && !crosses_portal(flood, at, next)) reach(flood, next, mark, tight);
    }
}

int64_t vn_recovery_flood_advance(vn_recovery_flood *flood, int64_t work) {
    wall_probe probe = probe_for(&flood->space);
    do {
        if (flood->taken != flood->added) expand_next(flood, &probe);
        else finish(flood, flood->reach == NEAR_REACH ? VN_RECOVERY_FAR : VN_RECOVERY_TRAPPED);
    } while (flood->client && probe.probes / PROBES_PER_EXPANSION < work);
    return 1 + probe.probes / PROBES_PER_EXPANSION;
}

// ---- In an atlas ----

vn_box vn_recovery_box(const vn_space *space, vn_point from) {
    return vn_box_around(from, vn_all_axes(ATLAS_REACH * space->atlas->coarsest_voxel));
}

int64_t vn_recover_in_atlas(vn_recovery *recovery, const vn_space *space, vn_point from) {
    int64_t rows = 0;
    vn_atlas_view view = vn_view_of(space->atlas, space->agent, space->forbidden);
    view.rows = &rows;
    vn_spot exit = vn_way_out(&view, from, ATLAS_REACH * space->atlas->coarsest_voxel);
    bool is_found = exit.result == VN_HIT_FOUND;
    *recovery = (vn_recovery){.stage = is_found ? VN_RECOVERY_UNDER_WAY : VN_RECOVERY_TRAPPED,
                              .corners = {exit.at},
                              .corner_count = 1,
                              .exit = exit.at,
                              .needs_tile = exit.result == VN_HIT_NEEDS_TILE,
                              .needed_tile = exit.tile};
    return 1 + rows / VN_ROWS_PER_EXPANSION;
}
