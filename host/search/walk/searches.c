#include "search/walk/searches.h"

#include "core/memory.h"

bool vn_walking_create(vn_walking **walking, const vn_walk_guide *guide, const vn_allocator *allocator, uint64_t bytes,
                       bool is_fixed) {
    vn_walking *self = *walking = vn_allocate_zeroed(allocator, 1, sizeof *self);
    if (!self || !vn_walk_search_create(&self->search, guide, allocator, bytes, is_fixed)) return false;
    if (!guide->rectangles.sectors || !is_fixed) return true;
    if (!vn_walk_route_cover(&self->route, &self->search) ||
        !vn_reserve_exactly(allocator, &self->turns.items, vn_most_turns(bytes), sizeof *self->turns.items))
        return false;
    vn_freeze(self->turns.items);
    return true;
}

void vn_walking_destroy(vn_walking *walking) {
    if (!walking) return;
    vn_walk_search_free(&walking->search);
    vn_walk_route_free(&walking->route);
    vn_free(walking->turns.items);
    vn_free(walking);
}

void vn_walking_visit_expanded(const vn_walking *walking, void (*visit)(void *context, vn_voxel voxel), void *context) {
    const vn_walk_guide *guide = walking->search.guide;
    const vn_ground *ground = &guide->level->ground;
    for (size_t at = 0; walking->has_searched && at < walking->search.expanded_count; at++)
        visit(context, vn_ground_voxel(ground, walking->search.expanded[at]));
    for (vn_ground_id id = 1; walking->is_routing && id < ground->count; id++)
        if (!(ground->nodes[id].flags & VN_IS_UNUSED) &&
            vn_walk_route_has_expanded(&walking->route, guide->rectangles.of_node[id]))
            visit(context, vn_ground_voxel(ground, id));
}

uint64_t vn_walking_counter(const vn_walking *walking, vn_counter counter) {
    const vn_walk_search *search = &walking->search;
    switch (walking->has_searched ? counter : VN_COUNTER_EXPANDED) {
    case VN_COUNTER_GENERATED: return search->generated;
    case VN_COUNTER_PUSHES: return search->pushes;
    case VN_COUNTER_STALE_POPS: return search->stale_pops;
    case VN_COUNTER_PEAK_QUEUE: return search->peak_queue;
    case VN_COUNTER_PEAK_BYTES:
        return walking->route.room * sizeof(vn_rectangle_state) +
               search->node_room * (sizeof(vn_walk_state) + sizeof(vn_ground_id)) +
               search->peak_queue * sizeof(vn_walk_entry);
    default: return 0;
    }
}
