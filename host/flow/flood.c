#include "flow/flood.h"

#include "core/memory.h"
#include "flow/bricks.h"

static void push(vn_flow *flow, vn_flow_event event) {
    size_t at = flow->event_count++;
    for (; at && flow->events[(at - 1) / 2].key > event.key; at = (at - 1) / 2)
        flow->events[at] = flow->events[(at - 1) / 2];
    flow->events[at] = event;
}

void vn_flow_push_seed(vn_flow *flow, uint32_t number, vn_cost cost) {
    if (cost >= flow->seeds[number].cost || cost > flow->limit) return;
    flow->seeds[number].cost = cost;
    push(flow, (vn_flow_event){cost, number, true});
}

void vn_flow_push_brick(vn_flow *flow, uint32_t number, vn_cost key, int lowered) {
    vn_flow_brick *brick = &flow->bricks[number];
    brick->lowered |= (uint8_t)lowered;
    if (key >= brick->key || key > flow->limit) return;
    brick->key = key;
    push(flow, (vn_flow_event){key, number, false});
}

bool vn_flow_make_room_for_goals(vn_flow *flow, size_t count) {
    return vn_flow_make_room(flow, 0, 0, count) &&
           vn_reserve(&flow->allocator, &flow->seeds, count, sizeof *flow->seeds);
}

void vn_flow_add_goal(vn_flow *flow, vn_voxel goal) {
    flow->seeds[flow->seed_count] = (vn_flow_seed){goal, goal, .cost = VN_FLOW_NEVER, .next = VN_FLOW_NONE};
    vn_flow_push_seed(flow, (uint32_t)flow->seed_count++, 0);
}

static void remove_first(vn_flow *flow) {
    vn_flow_event *events = flow->events, last = events[--flow->event_count];
    size_t at = 0;
    for (size_t child = 1; child < flow->event_count; at = child, child = 2 * child + 1) {
        child += events[child + 1].key < events[child].key;
        if (events[child].key >= last.key) break;
        events[at] = events[child];
    }
    events[at] = last;
}

static bool is_current(const vn_flow *flow, vn_flow_event event) {
    return event.key == (event.is_seed ? flow->seeds[event.number].cost : flow->bricks[event.number].key);
}

// Removes the first event, and then any that are out of date.
static vn_flow_event pop(vn_flow *flow) {
    vn_flow_event first = flow->events[0];
    if (!first.is_seed) flow->bricks[first.number].key = VN_FLOW_NEVER;
    do remove_first(flow);
    while (flow->event_count && !is_current(flow, flow->events[0]));
    return first;
}

static void keep_base(vn_flow *flow, uint32_t number) {
    if (flow->bricks[number].base != flow->base) vn_flow_rebase(flow, number);
}

// Gives a seed's cost to its voxel, unless the voxel has a lower one.
static void enter_seed(vn_flow *flow, uint32_t number) {
    vn_flow_seed *seed = &flow->seeds[number];
    vn_voxel place = vn_home_place(seed->voxel, flow->level->solid.size);
    uint32_t home = vn_flow_find_brick(flow, place);
    if (home == VN_FLOW_NONE) home = vn_flow_add_brick(flow, place);
    keep_base(flow, home);
    int32_t *value = &flow->values[home].at[vn_index_in_place(seed->voxel, place)];
    int32_t offered = (int32_t)vn_max(seed->cost - flow->base, 0);
    if (offered > *value) return;
    if (offered < *value) vn_flow_push_brick(flow, home, seed->cost, VN_FLOW_ANYWHERE);
    *value = offered;
    if (seed->is_listed || !seed->link) return;
    seed->is_listed = true;
    seed->next = flow->bricks[home].entered;
    flow->bricks[home].entered = number;
}

void vn_flow_take_links(vn_flow *flow, uint32_t number) {
    const vn_flow_brick *brick = &flow->bricks[number];
    for (uint32_t at = brick->first_seed; at < brick->first_seed + brick->seed_count; at++) {
        const vn_flow_seed *seed = &flow->seeds[at];
        vn_cost cost = vn_cost_in_brick(flow, number, vn_index_in_place(seed->exit, vn_unpack_place(brick->place)));
        if (cost != VN_FLOW_NEVER) vn_flow_push_seed(flow, at, cost + seed->link_cost);
    }
}

static void share_face(vn_flow *flow, uint32_t number, int face) {
    vn_voxel place = vn_unpack_place(flow->bricks[number].place);
    if (!vn_place_beyond(&place, face, flow->level->solid.size)) return;
    uint32_t neighbour = vn_flow_find_brick(flow, place);
    if (neighbour == VN_FLOW_NONE) {
        int32_t lowest = flow->engine->lowest(&flow->values[number], face);
        if (lowest == VN_FLOW_UNREACHED || flow->base + lowest > flow->limit) return;
        neighbour = vn_flow_add_brick(flow, place);
    }
    keep_base(flow, neighbour);
    int32_t lowest = flow->engine->share(&flow->values[neighbour], &flow->values[number], face);
    if (lowest != VN_FLOW_UNREACHED) vn_flow_push_brick(flow, neighbour, flow->base + lowest, 1 << (face ^ 1));
}

// The neighbours' faces are seldom in the cache, so they are loaded while the brick is relaxed. Unless this is inlined,
// GCC drops it as having no effect.
static inline __attribute__((always_inline)) void prefetch_neighbours(const vn_flow *flow, uint64_t place) {
    for (int face = 0; face < VN_FLOW_FACES; face++) {
        int axis = face / 2;
        uint64_t step = vn_pack_place((vn_voxel){axis == 0, axis == 1, axis == 2});
        uint32_t likely = flow->table[vn_flow_first_slot(flow, face % 2 ? place + step : place - step)];
        if (likely == VN_FLOW_NONE) continue;
        __builtin_prefetch(&flow->bricks[likely]);
        // A face across x lies in every cache line of its brick. The processor's own prefetcher takes the later ones.
        int first = face == 2 ? 7 * 8 : face == 4 ? 7 * 64 : 0, stride = axis == 1 ? 64 : 16;
        for (int line = 0; line < (axis == 2 ? 4 : 8); line++)
            __builtin_prefetch(&flow->values[likely].at[first + line * stride]);
    }
}

static void visit(vn_flow *flow, uint32_t number) {
    keep_base(flow, number);
    vn_flow_brick *brick = &flow->bricks[number];
    prefetch_neighbours(flow, brick->place);
    const vn_flow_values *weights = brick->weights == VN_FLOW_NONE ? NULL : &flow->weights[brick->weights];
    bool passes_window =
        flow->engine->relax(&flow->values[number], weights, brick->scale, brick->shape, brick->lowered);
    brick->lowered = 0;
    if (passes_window) vn_flow_push_brick(flow, number, flow->base + VN_FLOW_WINDOW, VN_FLOW_ANYWHERE);
    vn_flow_take_links(flow, number);
    for (int face = 0; face < VN_FLOW_FACES; face++)
        if (brick->shape >> face & 1) share_face(flow, number, face);
}

static bool make_room_for_step(vn_flow *flow) {
    size_t weights = vn_flow_meets_regions(flow) ? VN_FLOW_BRICKS_PER_STEP : 0;
    if (flow->brick_count + flow->weights_count + VN_FLOW_BRICKS_PER_STEP + weights > flow->most_blocks) {
        flow->outcome = VN_OUT_OF_CAPACITY;
        return true;
    }
    vn_flow_event first = flow->events[0];
    size_t events = VN_FLOW_BRICKS_PER_STEP + (first.is_seed ? 0 : flow->bricks[first.number].seed_count);
    return vn_flow_make_room(flow, VN_FLOW_BRICKS_PER_STEP, weights, events);
}

static bool flood_ground(vn_flow *flow, uint64_t work) {
    for (; work && flow->ground.heap_count; work--, flow->work++) {
        vn_status status = vn_ground_field_expand(&flow->ground, VN_FLOW_NODES_PER_STEP);
        if (status == VN_OVER_LIMIT) flow->outcome = VN_OUT_OF_CAPACITY;
        if (status != VN_OK) return status != VN_NO_MEMORY;
    }
    if (!flow->ground.heap_count) flow->outcome = VN_FOUND;
    return true;
}

bool vn_flow_flood(vn_flow *flow, uint64_t work) {
    if (flow->is_for_walker) return flood_ground(flow, work);
    for (; work && flow->event_count; work--, flow->work++) {
        if (!make_room_for_step(flow)) return false;
        if (flow->outcome != VN_SEARCHING) return true;
        vn_flow_event event = pop(flow);
        flow->base = vn_max(flow->base, event.key / VN_FLOW_WINDOW * VN_FLOW_WINDOW);
        if (event.is_seed) enter_seed(flow, event.number);
        else visit(flow, event.number);
    }
    if (!flow->event_count) flow->outcome = VN_FOUND;
    return true;
}
