#include "level/ground/update.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"
#include "level/ground/drops.h"
#include "level/ground/standing.h"

#include <string.h>

// Nodes are numbered in squares of this many columns a side, so that a search finds its neighbours in the cache.
enum { SQUARE = 8 };

static vn_status no_memory(vn_error *error) {
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a walker's ground");
}

vn_status vn_allocate_ground(vn_ground *ground, const vn_level *level, const vn_agent *agent, const vn_bits *passable,
                             vn_error *error) {
    *ground = (vn_ground){0};
    if (agent->kind != VN_AGENT_WALKER) return VN_OK;
    vn_walker_job job;
    int64_t count = vn_bits_count(passable);
    VN_TRY(vn_walker_job_for(&job, level, agent, error));
    VN_TRY(vn_check_standing_count(count, error));
    if (!vn_ground_create(ground, &job, vn_coordinate(vn_level_voxel_sides(level), job.axes[2]) / level->voxel_size,
                          &level->allocator))
        return no_memory(error);
    for (const vn_placed_barrier *barrier = level->edits.barriers;
         barrier && barrier < level->edits.barriers + level->edits.barrier_count; barrier++)
        ground->spare_for_barriers += vn_ground_barred_by(ground, barrier);
    return vn_ground_reserve(ground, count, &level->allocator) ? VN_OK : no_memory(error);
}

vn_status vn_reserve_ground(vn_level *level, const vn_ibox *boxes, size_t count, vn_error *error) {
    if (!vn_is_walker(level)) return VN_OK;
    int64_t most = 0;
    for (size_t at = 0; at < count; at++) most += vn_most_standing_in(&level->ground.job, boxes[at]);
    return vn_ground_reserve(&level->ground, most, &level->allocator) ? VN_OK : no_memory(error);
}

size_t vn_ground_barred_by(const vn_ground *ground, const vn_placed_barrier *barrier) {
    return ground->columns && barrier->shape.bits.words
               ? (size_t)vn_most_standing_in(&ground->job, vn_patch_ibox(barrier->shape))
               : 0;
}

// ---- Edges ----

static vn_ground_id step_across(const vn_level *level, const vn_ground_node *node, int side) {
    const vn_ground *ground = &level->ground;
    const vn_walker_job *job = &ground->job;
    int way = side % 2 ? -1 : 1;
    vn_ground_id id = vn_lowest_in_column(ground, node->u + (side < 2 ? way : 0), node->v + (side < 2 ? 0 : way));
    for (; id && ground->nodes[id].w <= node->w + job->step; id = ground->nodes[id].above) {
        const vn_ground_node *other = &ground->nodes[id], *lower = other->w < node->w ? other : node;
        if (other->w == node->w) return id;
        if (other->w >= node->w - job->step && vn_is_column_free(level, vn_foothold_at(lower), lower->w + job->height,
                                                                 (int32_t)vn_max(other->w, node->w) + job->height))
            return id;
    }
    return 0;
}

static void find_sides(vn_level *level, vn_ground_id id) {
    vn_ground *ground = &level->ground;
    vn_ground_node *node = &ground->nodes[id];
    node->flags &= (uint8_t)~VN_DROPS_OUT;
    for (int side = 0; side < VN_GROUND_SIDES; side++) {
        vn_foothold landing;
        node->next[side] = step_across(level, node, side);
        if (node->next[side] || ground->job.drop <= ground->job.step ||
            !vn_find_drop(level, vn_foothold_at(node), side, &landing))
            continue;
        node->next[side] = vn_ground_at(ground, vn_voxel_of_foothold(&ground->job, landing));
        node->flags |= (uint8_t)(1 << side);
        ground->nodes[node->next[side]].flags |= VN_HAS_DROP_INTO;
    }
}

static void find_diagonals(vn_ground *ground, vn_ground_id id) {
    vn_ground_node *nodes = ground->nodes, *node = &nodes[id];
    for (int u_side = 0; u_side < 2; u_side++)
        for (int v_side = 2; v_side < 4; v_side++) {
            vn_ground_id corner = vn_step_from(&nodes[vn_step_from(node, u_side)], v_side);
            bool is_move = corner == vn_step_from(&nodes[vn_step_from(node, v_side)], u_side) &&
                           abs(nodes[corner].w - node->w) <= ground->job.step;
            node->next[vn_diagonal_way(u_side, v_side)] = is_move ? corner : 0;
        }
    unsigned flat = 0;
    for (int way = 0; way < VN_GROUND_WAYS; way++) flat |= (unsigned)(nodes[node->next[way]].w == node->w) << way;
    node->flat_ways = (uint8_t)(flat & ~(node->flags & (unsigned)VN_DROPS_OUT));
}

static void visit_to_find_sides(void *level, vn_ground_id id) { find_sides(level, id); }
static void visit_to_find_diagonals(void *ground, vn_ground_id id) { find_diagonals(ground, id); }

static void read_costs(void *context, vn_ground_id id) {
    vn_level *level = context;
    vn_ground_node *node = &level->ground.nodes[id];
    vn_voxel at = vn_ground_voxel(&level->ground, id);
    node->area = vn_area_at(level, at);
    node->flags &= (uint8_t)~VN_HAS_LINK;
    if (vn_box_tree_find(&level->edits.link_tree, (vn_ibox){at, at})) node->flags |= VN_HAS_LINK;
}

void vn_refresh_ground_costs(vn_level *level, vn_ibox box) {
    if (vn_is_walker(level)) vn_visit_ground_in(&level->ground, box, read_costs, level);
}

// ---- All the nodes ----

static vn_ground_node new_node(vn_foothold at) {
    return (vn_ground_node){.area = VN_PLAIN_AREA, .u = (int16_t)at.u, .v = (int16_t)at.v, .w = (int16_t)at.w};
}

// The first pass counts each column's nodes. Before the second, each column has the number of its first.
static void scan_passable(vn_level *level, bool places_nodes) {
    vn_ground *ground = &level->ground;
    const vn_bits *passable = &level->passable;
    const uint64_t *word = passable->words;
    for (int64_t z = 0; z < passable->size.z; z++)
        for (int64_t y = 0; y < passable->size.y; y++)
            for (int64_t x = 0; x < passable->size.x; x += 64)
                for (uint64_t left = *word++; left; left &= left - 1) {
                    vn_foothold at = vn_foothold_of(&ground->job, (vn_voxel){x + __builtin_ctzll(left), y, z});
                    vn_ground_id id = ground->columns[(int64_t)at.v * ground->columns_u + at.u]++;
                    if (places_nodes) ground->nodes[id] = new_node(at);
                }
}

static void number_columns(vn_ground *ground) {
    ground->count = 1;
    for (int64_t first_v = 0; first_v < ground->columns_v; first_v += SQUARE)
        for (int64_t first_u = 0; first_u < ground->columns_u; first_u += SQUARE)
            for (int64_t v = first_v; v < vn_min(first_v + SQUARE, ground->columns_v); v++)
                for (int64_t u = first_u; u < vn_min(first_u + SQUARE, ground->columns_u); u++) {
                    vn_ground_id *column = &ground->columns[v * ground->columns_u + u], nodes = *column;
                    *column = nodes ? ground->count : 0;
                    ground->count += nodes;
                }
}

// A column's nodes lie together, in the order of the voxels.
static void chain_columns(vn_ground *ground) {
    for (vn_ground_id first = 1, end; first < ground->count; first = end) {
        vn_ground_id *column =
            &ground->columns[(int64_t)ground->nodes[first].v * ground->columns_u + ground->nodes[first].u];
        end = *column;
        *column = 0;
        for (vn_ground_id at = 0; at < end - first; at++) {
            vn_ground_id id = ground->job.is_upside_down ? first + at : end - 1 - at;
            ground->nodes[id].above = *column;
            *column = id;
        }
    }
}

void vn_rebuild_ground(vn_level *level) {
    if (!vn_is_walker(level)) return;
    vn_ground *ground = &level->ground;
    if (ground->count) memset(ground->columns, 0, vn_allocation_bytes(ground->columns));
    scan_passable(level, false);
    number_columns(ground);
    scan_passable(level, true);
    ground->nodes[0] = new_node((vn_foothold){0, 0, -1});
    ground->nodes[0].flags = VN_IS_UNUSED;
    ground->unused = 0;
    ground->live_count = ground->count - 1;
    chain_columns(ground);
    for (vn_ground_id id = 1; id < ground->count; id++) find_sides(level, id);
    for (vn_ground_id id = 1; id < ground->count; id++) find_diagonals(ground, id);
    for (vn_ground_id id = 1; vn_level_has_regions_or_links(level) && id < ground->count; id++) read_costs(level, id);
}

vn_status vn_build_ground(vn_level *level, vn_error *error) {
    VN_TRY(vn_allocate_ground(&level->ground, level, &level->agent, &level->passable, error));
    vn_rebuild_ground(level);
    return VN_OK;
}

// ---- The nodes in a box ----

static void remove_impassable(vn_level *level, vn_ground_id *link) {
    vn_ground *ground = &level->ground;
    for (vn_ground_id id; (id = *link);) {
        vn_ground_node *node = &ground->nodes[id];
        if (vn_bits_get(&level->passable, vn_ground_voxel(ground, id))) {
            link = &node->above;
            continue;
        }
        *link = node->above;
        // It keeps its place, for a search that goes on past the edit.
        memset(node->next, 0, sizeof node->next);
        node->flags = VN_IS_UNUSED;
        node->above = ground->unused;
        ground->unused = id;
        ground->live_count--;
    }
}

static void add_if_missing(vn_level *level, vn_voxel voxel) {
    vn_ground *ground = &level->ground;
    vn_foothold at = vn_foothold_of(&ground->job, voxel);
    vn_ground_id *link = &ground->columns[(int64_t)at.v * ground->columns_u + at.u];
    while (*link && ground->nodes[*link].w < at.w) link = &ground->nodes[*link].above;
    if (*link && ground->nodes[*link].w == at.w) return;
    vn_ground_id id = ground->unused ? ground->unused : ground->count++;
    if (ground->unused) ground->unused = ground->nodes[id].above;
    ground->nodes[id] = new_node(at);
    ground->nodes[id].above = *link;
    *link = id;
    ground->live_count++;
    if (vn_level_has_regions_or_links(level)) read_costs(level, id);
}

static void refresh_nodes(vn_level *level, vn_ibox box) {
    vn_ground *ground = &level->ground;
    vn_foothold low = vn_foothold_of(&ground->job, box.low), high = vn_foothold_of(&ground->job, box.high);
    for (int64_t v = low.v; v <= high.v; v++)
        for (int64_t u = low.u; u <= high.u; u++) remove_impassable(level, &ground->columns[v * ground->columns_u + u]);
    for (int64_t z = box.low.z; z <= box.high.z; z++)
        for (int64_t y = box.low.y; y <= box.high.y; y++)
            for (int64_t x = box.low.x; x <= box.high.x; x = (x | 63) + 1)
                for (uint64_t set = vn_bits_row(&level->passable, y, z)[x / 64] >> x % 64;
                     set && x + __builtin_ctzll(set) <= box.high.x; set &= set - 1)
                    add_if_missing(level, (vn_voxel){x + __builtin_ctzll(set), y, z});
}

void vn_note_changed_voxels(vn_level *level, vn_ibox box) {
    if (vn_is_walker(level)) {
        refresh_nodes(level, box);
        box = vn_with_ground_edges(&level->ground, box);
        vn_visit_ground_in(&level->ground, box, visit_to_find_sides, level);
        vn_visit_ground_in(&level->ground, box, visit_to_find_diagonals, &level->ground);
    }
    vn_note_change(&level->edits, (vn_change){box, VN_CHANGED_VOXELS, false});
}
