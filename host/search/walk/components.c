#include "search/walk/components.h"

#include "core/memory.h"

#include <string.h>

enum { MOST_VISITED = 256, NODES_SCANNED_FOR_ONE = 4 };

void vn_ground_components_free(vn_ground_components *components) {
    void *arrays[] = {components->labels, components->items, components->drops, components->stack};
    for (size_t at = 0; at < VN_COUNT(arrays); at++) vn_free(arrays[at]);
    *components = (vn_ground_components){0};
}

static bool clear_labels(vn_ground_components *self, const vn_level *level) {
    size_t count = level->ground.count;
    if (!vn_reserve(&level->allocator, &self->labels, count, sizeof *self->labels) ||
        !vn_reserve(&level->allocator, &self->stack, count, sizeof *self->stack))
        return false;
    memset(self->labels, 0, count * sizeof *self->labels);
    self->labels[0] = UINT32_MAX;
    self->count = self->drop_count = 0;
    self->stack_count = 0;
    self->cursor = 1;
    self->stage = VN_FLOODING_LABELS;
    return true;
}

static void label(vn_ground_components *self, vn_ground_id id) {
    if (self->labels[id]) return;
    self->labels[id] = self->count;
    self->items[self->count].nodes++;
    self->stack[self->stack_count++] = id;
}

static bool flood(vn_ground_components *self, const vn_level *level, int64_t *work) {
    const vn_ground *ground = &level->ground;
    for (; *work > 0 && self->stack_count; *work -= NODES_SCANNED_FOR_ONE) {
        const vn_ground_node *node = &ground->nodes[self->stack[--self->stack_count]];
        for (int side = 0; side < VN_GROUND_SIDES; side++) label(self, vn_step_from(node, side));
    }
    if (self->stack_count) return true;
    for (; self->cursor < ground->count &&
           (self->labels[self->cursor] || ground->nodes[self->cursor].flags & VN_IS_UNUSED);
         self->cursor++)
        --*work;
    if (self->cursor == ground->count) {
        self->cursor = 1;
        self->stage = VN_LISTING_DROPS;
        return true;
    }
    if (!vn_reserve(&level->allocator, &self->items, self->count + 2, sizeof *self->items)) return false;
    self->items[++self->count] = (vn_ground_component){0};
    label(self, self->cursor);
    return true;
}

// A ledge repeats the same drop many times, so the latest few are enough to look at.
static bool list_drop(vn_ground_components *self, uint32_t from, uint32_t to, const vn_allocator *allocator) {
    enum { LOOKED_AT = 16 };
    uint32_t *first = &self->items[from].first_drop;
    for (uint32_t drop = *first, seen = 0; drop && seen < LOOKED_AT; drop = self->drops[drop].next, seen++)
        if (self->drops[drop].to == to) return true;
    if (!vn_reserve(allocator, &self->drops, self->drop_count + 2, sizeof *self->drops)) return false;
    self->drops[++self->drop_count] = (vn_component_drop){to, *first};
    *first = self->drop_count;
    return true;
}

static bool list_drops(vn_ground_components *self, const vn_level *level, int64_t *work) {
    const vn_ground *ground = &level->ground;
    for (; *work > 0 && self->cursor < ground->count; self->cursor++, --*work) {
        const vn_ground_node *node = &ground->nodes[self->cursor];
        for (int side = 0; node->flags & VN_DROPS_OUT && side < VN_GROUND_SIDES; side++) {
            uint32_t from = self->labels[self->cursor], to = self->labels[node->next[side]];
            if (vn_is_drop(node, side) && from != to && !list_drop(self, from, to, &level->allocator)) return false;
        }
    }
    if (self->cursor == ground->count) self->stage = VN_LABELS_DONE;
    return true;
}

bool vn_advance_labels(vn_ground_components *components, const vn_level *level, int64_t nodes) {
    int64_t work = vn_min(nodes, INT64_MAX / NODES_SCANNED_FOR_ONE) * NODES_SCANNED_FOR_ONE;
    if (components->stage == VN_CLEARING_LABELS && !clear_labels(components, level)) return false;
    while (work > 0 && components->stage != VN_LABELS_DONE)
        if (!(components->stage == VN_FLOODING_LABELS ? flood : list_drops)(components, level, &work)) return false;
    return true;
}

typedef struct component_set {
    uint32_t items[MOST_VISITED];
    size_t count;
    bool is_full;
} component_set;

static bool has(const component_set *set, uint32_t component) {
    for (size_t at = 0; at < set->count; at++)
        if (set->items[at] == component) return true;
    return false;
}

static void add(component_set *set, uint32_t component) {
    if (has(set, component)) return;
    if (set->count < MOST_VISITED) set->items[set->count++] = component;
    else set->is_full = true;
}

static void follow_links(component_set *set, const vn_ground_components *components, const vn_level *level,
                         uint32_t forbidden) {
    for (const vn_placed_link *link = level->edits.links; link && link < level->edits.links + level->edits.link_count;
         link++) {
        const vn_ground_id ends[] = {vn_ground_at(&level->ground, link->ends[0]),
                                     vn_ground_at(&level->ground, link->ends[1])};
        for (int entry = 0; entry < 2 && ends[0] && ends[1]; entry++)
            if (vn_link_allows(link, entry, forbidden) && has(set, components->labels[ends[entry]]))
                add(set, components->labels[ends[!entry]]);
    }
}

vn_reachability vn_ground_reachability(const vn_ground_components *components, const vn_level *level, vn_ground_id from,
                                       vn_ground_id to, uint32_t forbidden) {
    if (components->stage != VN_LABELS_DONE) return VN_REACH_UNKNOWN;
    component_set set;
    set.items[0] = components->labels[from];
    set.count = 1;
    set.is_full = false;
    for (size_t next = 0; next < set.count; next++) {
        if (set.items[next] == components->labels[to]) return VN_REACH_YES;
        for (uint32_t drop = components->items[set.items[next]].first_drop; drop; drop = components->drops[drop].next)
            add(&set, components->drops[drop].to);
        if (next + 1 == set.count) follow_links(&set, components, level, forbidden);
    }
    return set.is_full ? VN_REACH_UNKNOWN : VN_REACH_NO;
}
