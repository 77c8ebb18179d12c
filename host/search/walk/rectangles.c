#include "search/walk/rectangles.h"

#include "core/memory.h"

enum { SECTOR = 32 }; // columns a side

// These stand for a rectangle's number while a sector is being cut.
#define UNRANKED 0U
#define RANKED UINT32_MAX

static size_t sector_count(const vn_ground_rectangles *all) { return (size_t)(all->sectors_u * all->sectors_v); }

bool vn_ground_rectangles_create(vn_ground_rectangles *all, const vn_level *level) {
    const vn_ground *ground = &level->ground;
    *all = (vn_ground_rectangles){.count = 1,
                                  .sectors_u = vn_divide_up(ground->columns_u, SECTOR),
                                  .sectors_v = vn_divide_up(ground->columns_v, SECTOR)};
    all->sectors = vn_allocate_zeroed(&level->allocator, sector_count(all), sizeof *all->sectors);
    all->needy = vn_allocate(&level->allocator, sector_count(all), sizeof *all->needy);
    if (!all->sectors || !all->needy) return false;
    vn_doubt_rectangles(all, ground, vn_whole_ibox(level->passable.size));
    return true;
}

void vn_ground_rectangles_free(vn_ground_rectangles *all) {
    for (size_t at = 0; all->sectors && at < sector_count(all); at++) vn_free(all->sectors[at].exits);
    void *arrays[] = {all->items, all->of_node, all->sectors, all->needy, all->scratch};
    for (size_t at = 0; at < VN_COUNT(arrays); at++) vn_free(arrays[at]);
    *all = (vn_ground_rectangles){0};
}

uint64_t vn_ground_rectangles_bytes(const vn_ground_rectangles *all) {
    const void *arrays[] = {all->items, all->of_node, all->sectors, all->needy, all->scratch};
    uint64_t bytes = 0;
    for (size_t at = 0; at < VN_COUNT(arrays); at++) bytes += vn_allocation_bytes(arrays[at]);
    for (size_t at = 0; all->sectors && at < sector_count(all); at++)
        bytes += vn_allocation_bytes(all->sectors[at].exits);
    return bytes;
}

// An exit names the rectangle that it leads to, so the sectors around a changed one need new exits.
void vn_doubt_rectangles(vn_ground_rectangles *all, const vn_ground *ground, vn_ibox box) {
    vn_foothold low = vn_foothold_of(&ground->job, box.low), high = vn_foothold_of(&ground->job, box.high);
    vn_ibox changed = {{low.u / SECTOR, low.v / SECTOR, 0}, {high.u / SECTOR, high.v / SECTOR, 0}};
    vn_ibox around = vn_ibox_overlap(vn_ibox_grown(changed, vn_divide_up(vn_longest_drop_run(&ground->job), SECTOR)),
                                     vn_whole_ibox((vn_voxel){all->sectors_u, all->sectors_v, 1}));
    VN_FOR_EACH_VOXEL (at, around) {
        uint32_t index = (uint32_t)(at.y * all->sectors_u + at.x);
        vn_ground_sector *sector = &all->sectors[index];
        if (sector->need == VN_SECTOR_SOUND) all->needy[all->needy_count++] = index;
        if (sector->need != VN_SECTOR_NEEDS_ALL)
            sector->need = vn_ibox_holds(changed, at) ? VN_SECTOR_NEEDS_ALL : VN_SECTOR_NEEDS_EXITS;
    }
}

// ---- Cutting a sector ----

static bool has_area(const vn_ground_node *node, vn_area area) {
    return node->area.sixteenths == area.sixteenths && node->area.tags == area.tags;
}

static bool is_in_sector_of(const vn_ground_node *node, const vn_ground_node *other) {
    return (unsigned)((node->u ^ other->u) | (node->v ^ other->v)) < SECTOR;
}

// Lists the sector's nodes at the start of the scratch array, and leaves room for as many again.
static bool list_nodes(vn_ground_rectangles *all, const vn_level *level, int64_t sector, size_t *count) {
    const vn_ground *ground = &level->ground;
    int64_t first_u = sector % all->sectors_u * SECTOR, first_v = sector / all->sectors_u * SECTOR;
    size_t room = vn_allocation_bytes(all->scratch) / sizeof *all->scratch, listed = 0;
    for (int64_t v = first_v; v < first_v + SECTOR; v++)
        for (int64_t u = first_u; u < first_u + SECTOR; u++)
            for (vn_ground_id id = vn_lowest_in_column(ground, u, v); id; id = ground->nodes[id].above) {
                if (2 * (listed + 1) > room) {
                    room = 2 * (2 * listed + (size_t)SECTOR * SECTOR);
                    if (!vn_reserve(&level->allocator, &all->scratch, room, sizeof *all->scratch)) return false;
                }
                all->scratch[listed++] = id;
                all->of_node[id] = UNRANKED;
            }
    *count = listed;
    return true;
}

static bool is_on_border(const vn_ground_node *nodes, const vn_ground_node *node) {
    for (int side = 0; side < VN_GROUND_SIDES; side++)
        if (!vn_step_from(node, side) || !has_area(&nodes[node->next[side]], node->area)) return true;
    return false;
}

// Orders the nodes by their distance from a border, nearest first.
static void rank_nodes(const vn_ground_rectangles *all, const vn_ground_node *nodes, size_t count,
                       vn_ground_id *order) {
    size_t ranked = 0;
    for (size_t at = 0; at < count; at++)
        if (is_on_border(nodes, &nodes[all->scratch[at]])) all->of_node[order[ranked++] = all->scratch[at]] = RANKED;
    for (size_t at = 0; at < ranked && ranked < count; at++)
        for (int way = 0; way < VN_GROUND_WAYS; way++) {
            vn_ground_id next = vn_step_from(&nodes[order[at]], way);
            if (next && is_in_sector_of(&nodes[next], &nodes[order[at]]) && all->of_node[next] == UNRANKED)
                all->of_node[order[ranked++] = next] = RANKED;
        }
    for (size_t at = 0; ranked < count; at++)
        if (all->of_node[all->scratch[at]] == UNRANKED) all->of_node[order[ranked++] = all->scratch[at]] = RANKED;
}

// The side along which one goes from the low end of this one to its high end.
static int along_side(int side) { return side < 2 ? 2 : 0; }

// Claims the line of nodes beyond a side, which starts at `first` and has `length` nodes, if all of it is free.
static bool claim_line(const vn_ground_rectangles *all, const vn_ground_node *nodes, vn_ground_id first, int side,
                       int length) {
    vn_ground_id line[SECTOR], from = first;
    for (int at = 0; at < length; at++, from = nodes[from].next[along_side(side)]) {
        vn_ground_id id = line[at] = vn_step_from(&nodes[from], side);
        if (!id || !is_in_sector_of(&nodes[id], &nodes[first]) || all->of_node[id] != RANKED ||
            !has_area(&nodes[id], nodes[first].area) ||
            (at && vn_step_from(&nodes[line[at - 1]], along_side(side)) != id))
            return false;
    }
    for (int at = 0; at < length; at++) all->of_node[line[at]] = all->of_node[first];
    return true;
}

static void grow(const vn_ground_rectangles *all, const vn_ground_node *nodes, vn_ground_rectangle *rectangle) {
    vn_ground_id firsts[VN_GROUND_SIDES] = {rectangle->corner, rectangle->corner, rectangle->corner, rectangle->corner};
    for (unsigned growing = 15, side = 0; growing; side = (side + 1) % VN_GROUND_SIDES) {
        if (!(growing >> side & 1)) continue;
        if (!claim_line(all, nodes, firsts[side], (int)side, rectangle->sides[side < 2])) {
            growing &= ~(1U << side);
            continue;
        }
        rectangle->sides[side / 2]++;
        for (unsigned other = 0; other < VN_GROUND_SIDES; other++)
            if (other == side || (side % 2 && other / 2 != side / 2)) firsts[other] = nodes[firsts[other]].next[side];
    }
    rectangle->corner = firsts[1];
}

// Rectangles grow from the roomiest nodes first, so that a few large ones carry the routes.
static bool cut_sector(vn_ground_rectangles *all, const vn_level *level, uint32_t index) {
    const vn_ground_node *nodes = level->ground.nodes;
    vn_ground_sector *sector = &all->sectors[index];
    for (uint32_t old; (old = sector->first);) {
        sector->first = all->items[old].next;
        all->items[old].next = all->unused;
        all->unused = old;
    }
    size_t count;
    if (!list_nodes(all, level, index, &count)) return false;
    if (count) rank_nodes(all, nodes, count, all->scratch + count);
    for (size_t at = 2 * count; at-- > count;) {
        vn_ground_id seed = all->scratch[at];
        if (all->of_node[seed] != RANKED) continue;
        if (!vn_reserve(&level->allocator, &all->items, all->count + 1, sizeof *all->items)) return false;
        uint32_t made = all->unused ? all->unused : all->count++;
        if (all->unused) all->unused = all->items[made].next;
        all->items[made] = (vn_ground_rectangle){NULL, 0, nodes[seed].area, seed, sector->first, {1, 1}};
        all->of_node[seed] = sector->first = made;
        grow(all, nodes, &all->items[made]);
    }
    return true;
}

// ---- Exits ----

typedef struct exit_list {
    const vn_level *level;
    const uint32_t *of_node;
    vn_ground_sector *sector;
    size_t count;
    bool has_failed;
} exit_list;

static void add_exit(exit_list *list, vn_ground_exit exit) {
    list->has_failed |= !vn_reserve(&list->level->allocator, &list->sector->exits, list->count + 1, sizeof exit);
    if (!list->has_failed) list->sector->exits[list->count++] = exit;
}

static vn_ground_exit exit_from(const exit_list *list, const vn_ground_node *node, int side) {
    vn_ground_id id = node->next[side];
    const vn_ground_node *to = &list->level->ground.nodes[id];
    int16_t along = (int16_t)(side < 2 ? node->v : node->u);
    return (vn_ground_exit){list->of_node[id],
                            {id, id},
                            along,
                            along,
                            (int16_t)(side < 2 ? node->u : node->v),
                            (int16_t)(side < 2 ? to->u : to->v),
                            {to->w, to->w},
                            (int16_t)(node->w - to->w),
                            (uint8_t)side,
                            vn_is_drop(node, side) ? VN_EXIT_DROP : VN_EXIT_STEP};
}

static void list_side(exit_list *list, const vn_ground_rectangle *rectangle, int side) {
    const vn_ground_node *nodes = list->level->ground.nodes, *node = &nodes[rectangle->corner];
    for (int across = 1; side % 2 == 0 && across < rectangle->sides[side / 2]; across++)
        node = &nodes[node->next[side]];
    vn_ground_exit open = {0};
    for (int left = rectangle->sides[side < 2]; left; left--, node = &nodes[node->next[along_side(side)]]) {
        if (!node->next[side]) continue;
        vn_ground_exit next = exit_from(list, node, side);
        if (next.to == open.to && next.kind == open.kind && next.to_line == open.to_line && next.low == open.high + 1) {
            open.high = next.high;
            open.ends[1] = next.ends[1];
            open.heights[1] = next.heights[1];
        } else {
            if (open.to) add_exit(list, open);
            open = next;
        }
    }
    if (open.to) add_exit(list, open);
}

static void list_links(exit_list *list, const vn_ground_rectangle *rectangle) {
    const vn_ground_node *nodes = list->level->ground.nodes;
    vn_ground_id first = rectangle->corner;
    for (int v = 0; v < rectangle->sides[1]; v++, first = nodes[first].next[2])
        for (vn_ground_id id = first, u = 0; u < rectangle->sides[0]; u++, id = nodes[id].next[0])
            if (nodes[id].flags & VN_HAS_LINK) add_exit(list, (vn_ground_exit){.ends = {id, id}, .kind = VN_EXIT_LINK});
}

static bool list_exits(const vn_ground_rectangles *all, const vn_level *level, vn_ground_sector *sector) {
    exit_list list = {level, all->of_node, sector, 0, false};
    for (uint32_t at = sector->first; at; at = all->items[at].next) {
        size_t before = list.count;
        for (int side = 0; side < VN_GROUND_SIDES; side++) list_side(&list, &all->items[at], side);
        if (level->edits.link_count) list_links(&list, &all->items[at]);
        all->items[at].exit_count = (uint32_t)(list.count - before);
    }
    size_t listed = 0;
    for (uint32_t at = sector->first; at && list.count; at = all->items[at].next) {
        all->items[at].exits = sector->exits + listed;
        listed += all->items[at].exit_count;
    }
    return !list.has_failed;
}

bool vn_repair_rectangles(vn_ground_rectangles *all, const vn_level *level) {
    if (!vn_reserve(&level->allocator, &all->of_node, level->ground.count, sizeof *all->of_node)) return false;
    for (size_t at = 0; at < all->needy_count; at++)
        if (all->sectors[all->needy[at]].need == VN_SECTOR_NEEDS_ALL && !cut_sector(all, level, all->needy[at]))
            return false;
    for (; all->needy_count; all->needy_count--) {
        vn_ground_sector *sector = &all->sectors[all->needy[all->needy_count - 1]];
        if (!list_exits(all, level, sector)) return false;
        sector->need = VN_SECTOR_SOUND;
    }
    return true;
}
