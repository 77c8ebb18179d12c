#include "search/heuristics/bridges.h"

#include "core/memory.h"
#include "level/rebake.h"

enum { MOST_PARTS = 4 };

// In voxels of its bounding box. The shore of a larger carve is too long for one anchor to say much about it.
enum { LARGEST_MEASURED_CARVE = 1 << 18 };

// One bridge's surroundings. Coordinates count from the low corner of `box`.
typedef struct bridge_site {
    vn_ibox box;
    vn_patch unvisited; // the bare voxels that no flood has reached
    vn_patch shore;     // the part that no anchor covers yet
    vn_patch spare;
    vn_cell *queue;
    int64_t shore_left;
    uint64_t flags; // for its leaves
} bridge_site;

static void dilate(vn_patch patch, vn_patch spare) {
    vn_ibox box = vn_patch_ibox(patch);
    for (int axis = 0; axis < 3; axis++) {
        vn_blit(spare, patch, box, VN_COPY);
        for (int64_t by = -1; by <= 1; by += 2) {
            vn_patch moved = spare;
            *(axis == 0 ? &moved.corner.x : axis == 1 ? &moved.corner.y : &moved.corner.z) += by;
            vn_blit(patch, moved, box, VN_OR);
        }
    }
}

static vn_voxel most_central(const vn_bits *bits) {
    vn_voxel centre = {bits->size.x / 2, bits->size.y / 2, bits->size.z / 2}, best = {0};
    int64_t least = INT64_MAX;
    for (int64_t word = 0; word < vn_bits_word_count(bits); word++)
        for (uint64_t rest = bits->words[word]; rest; rest &= rest - 1) {
            int64_t row = word / bits->row_words;
            vn_voxel at = {64 * (word % bits->row_words) + __builtin_ctzll(rest), row % bits->size.y,
                           row / bits->size.y};
            if (vn_squared_distance(at, centre) >= least) continue;
            least = vn_squared_distance(at, centre);
            best = at;
        }
    return best;
}

// A breadth-first search through the bare voxels. It takes the voxels that it reaches off the shore, and returns the
// number of moves to the last of them.
static int64_t cover_shore(bridge_site *site, vn_voxel anchor) {
    size_t count = 0, next = 0;
    int64_t radius = 0;
    site->queue[count++] = vn_cell_of(anchor);
    vn_bits_clear(&site->unvisited.bits, anchor);
    for (int64_t moves = 0; next < count && site->shore_left; moves++)
        for (size_t end = count; next < end; next++) {
            if (vn_bits_get(&site->shore.bits, vn_voxel_of(site->queue[next]))) {
                vn_bits_clear(&site->shore.bits, vn_voxel_of(site->queue[next]));
                site->shore_left--;
                radius = moves;
            }
            for (int way = 0; way < 6; way++) {
                vn_cell cell = site->queue[next] + vn_move_step(vn_straight_move(way / 2, way % 2));
                if (!vn_bits_has(&site->unvisited.bits, vn_voxel_of(cell))) continue;
                vn_bits_clear(&site->unvisited.bits, vn_voxel_of(cell));
                site->queue[count++] = cell;
            }
        }
    return radius;
}

static void add_leaf(vn_box_tree *bridges, const bridge_site *site, vn_voxel anchor, int64_t radius) {
    vn_voxel low = site->box.low;
    vn_cell cell = vn_cell_of((vn_voxel){low.x + anchor.x, low.y + anchor.y, low.z + anchor.z});
    vn_box_tree_add(bridges, site->box, site->flags | cell << 16 | (uint64_t)radius);
}

// The site's shore starts as the voxels that the bridge adds.
static bool survey_shore(vn_box_tree *bridges, bridge_site *site, const vn_allocator *allocator) {
    if (!vn_bits_count(&site->shore.bits)) return true;
    site->queue = vn_allocate(allocator, (size_t)vn_bits_count(&site->unvisited.bits), sizeof *site->queue);
    if (!site->queue || vn_patch_create(&site->spare, site->box, allocator, NULL) != VN_OK ||
        !vn_box_tree_reserve(bridges, MOST_PARTS + 1, allocator))
        return false;
    dilate(site->shore, site->spare);
    vn_blit(site->shore, site->unvisited, site->box, VN_AND);
    site->shore_left = vn_bits_count(&site->shore.bits);
    if (!site->shore_left) add_leaf(bridges, site, (vn_voxel){0}, VN_BRIDGE_ADRIFT);
    for (int part = 0; part < MOST_PARTS && site->shore_left; part++) {
        vn_voxel anchor = most_central(&site->shore.bits);
        int64_t radius = cover_shore(site, anchor);
        add_leaf(bridges, site, anchor, radius < VN_BRIDGE_ADRIFT ? radius : VN_BRIDGE_UNMEASURED);
    }
    if (site->shore_left) add_leaf(bridges, site, (vn_voxel){0}, VN_BRIDGE_UNMEASURED);
    return true;
}

static bridge_site site_around(const vn_level *level, vn_ibox affected, uint64_t flags) {
    return (bridge_site){vn_ibox_overlap(vn_ibox_grown(affected, 1), vn_whole_ibox(level->solid.size)), .flags = flags};
}

// The bridge adds the voxels of `passable` within `affected` that are not bare.
static bool survey(vn_box_tree *bridges, bridge_site site, const vn_level *level, size_t first_carve, vn_patch passable,
                   vn_ibox affected) {
    bool has_memory = vn_uncarved_voxels(&site.unvisited, level, site.box, first_carve, NULL) == VN_OK &&
                      vn_patch_create(&site.shore, site.box, &level->allocator, NULL) == VN_OK;
    if (has_memory) {
        vn_blit(site.shore, passable, affected, VN_COPY);
        vn_blit(site.shore, site.unvisited, affected, VN_AND_NOT);
        has_memory = survey_shore(bridges, &site, &level->allocator);
    }
    vn_bits_free(&site.unvisited.bits);
    vn_bits_free(&site.shore.bits);
    vn_bits_free(&site.spare.bits);
    vn_free(site.queue);
    return has_memory;
}

static const vn_box_node *find_obstacle_bridge(const vn_box_tree *bridges, vn_ibox box) {
    vn_box_walk walk;
    vn_box_walk_start(&walk, bridges, box);
    const vn_box_node *leaf = vn_box_walk_next(&walk);
    while (leaf && leaf->item & VN_BRIDGE_IS_CARVED) leaf = vn_box_walk_next(&walk);
    return leaf;
}

bool vn_bridges_refresh(vn_box_tree *bridges, const vn_level *level, size_t first_carve, vn_ibox box) {
    for (const vn_box_node *leaf; (leaf = find_obstacle_bridge(bridges, box));)
        vn_box_tree_remove(bridges, (uint32_t)(leaf - bridges->nodes));
    vn_box_walk walk;
    vn_box_walk_start(&walk, &level->edits.obstacle_tree, vn_ibox_grown(box, vn_rebake_reach(level) + 1));
    for (const vn_box_node *obstacle; (obstacle = vn_box_walk_next(&walk));) {
        vn_ibox affected = vn_affected_by(level, vn_ibox_unpacked(obstacle->box));
        if (!survey(bridges, site_around(level, affected, 0), level, first_carve, vn_whole_patch(&level->passable),
                    affected))
            return false;
    }
    return true;
}

bool vn_bridges_add_carve(vn_box_tree *bridges, const vn_level *level, size_t first_carve, const vn_carve *carve) {
    if (!carve->gained.bits.words) return true;
    vn_ibox gained = vn_patch_ibox(carve->gained);
    bridge_site site = site_around(level, gained, VN_BRIDGE_IS_CARVED);
    if (vn_ibox_volume(gained) <= LARGEST_MEASURED_CARVE)
        return survey(bridges, site, level, first_carve, carve->gained, gained);
    if (!vn_box_tree_reserve(bridges, 1, &level->allocator)) return false;
    add_leaf(bridges, &site, (vn_voxel){0}, VN_BRIDGE_UNMEASURED);
    return true;
}
