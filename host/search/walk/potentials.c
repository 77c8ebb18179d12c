#include "search/walk/potentials.h"

#include "core/memory.h"
#include "level/ground/edges.h"

#include <string.h>

static uint64_t place_of(const vn_ground_node *node) {
    return UINT64_C(1) << 48 | (uint64_t)(uint16_t)node->u << 32 | (uint64_t)(uint16_t)node->v << 16 |
           (uint16_t)node->w;
}

static void reset_row(vn_potential_table *table, const vn_ground *ground, size_t id) {
    for (int lane = 0; lane < VN_POTENTIALS; lane++) table->rows[id].lanes[lane] = VN_FAR_POTENTIAL;
    table->places[id] = place_of(&ground->nodes[id]);
}

// The ring of pending nodes is straightened as it grows.
static bool grow_ring(vn_potential_table *table, size_t length, const vn_allocator *allocator) {
    vn_ground_id *ring = vn_allocate(allocator, length, sizeof *ring);
    if (!ring) return false;
    for (size_t at = 0; at < table->pending_count; at++)
        ring[at] = table->pending[(table->first_pending + at) % table->ring_length];
    vn_free(table->pending);
    table->pending = ring;
    table->first_pending = 0;
    table->ring_length = length;
    return true;
}

static bool cover_new_nodes(vn_potential_table *table, const vn_level *level) {
    const vn_allocator *allocator = &level->allocator;
    size_t count = level->ground.count, room = count + (table->count ? count / 8 : 0);
    if (count > table->ring_length &&
        !(vn_reserve_exactly(allocator, &table->rows, room, sizeof *table->rows) &&
          vn_reserve_exactly(allocator, &table->places, room, sizeof *table->places) &&
          vn_reserve_exactly(allocator, &table->is_pending, room, sizeof *table->is_pending) &&
          grow_ring(table, room, allocator)))
        return false;
    for (; table->count < count; table->count++) {
        reset_row(table, &level->ground, table->count);
        table->is_pending[table->count] = false;
    }
    return true;
}

bool vn_potential_table_create(vn_potential_table *table, const vn_level *level, bool is_two_way) {
    *table = (vn_potential_table){.is_two_way = is_two_way};
    return cover_new_nodes(table, level);
}

void vn_potential_table_free(vn_potential_table *table) {
    void *arrays[] = {table->rows, table->places, table->pending, table->is_pending};
    for (size_t at = 0; at < VN_COUNT(arrays); at++) vn_free(arrays[at]);
    *table = (vn_potential_table){0};
}

uint64_t vn_potential_table_bytes(const vn_potential_table *table) {
    return vn_allocation_bytes(table->rows) + vn_allocation_bytes(table->places) + vn_allocation_bytes(table->pending) +
           vn_allocation_bytes(table->is_pending);
}

static void make_pending(vn_potential_table *table, vn_ground_id id) {
    if (table->is_pending[id]) return;
    table->is_pending[id] = true;
    size_t at = table->first_pending + table->pending_count++;
    table->pending[at < table->ring_length ? at : at - table->ring_length] = id;
}

typedef struct lowering {
    vn_potential_table *table;
    const vn_level *level;
    vn_ground_id from;
} lowering;

static void doubt_other_end(void *table, vn_ground_edge edge) { make_pending(table, edge.other); }

// A link may lead to the node from outside the box.
static void doubt(void *context, vn_ground_id id) {
    const lowering *self = context;
    if (self->table->places[id] != place_of(&self->level->ground.nodes[id]))
        reset_row(self->table, &self->level->ground, id);
    make_pending(self->table, id);
    for (int is_backward = 0; is_backward < 2; is_backward++)
        vn_visit_ground_links(&(vn_edge_visit){self->level, is_backward, true, 0, doubt_other_end, self->table}, id);
}

bool vn_doubt_potentials(vn_potential_table *table, const vn_level *level, vn_ibox box) {
    if (!cover_new_nodes(table, level)) return false;
    vn_visit_ground_in(&level->ground, box, doubt, &(lowering){table, level, 0});
    return true;
}

static void lower_across(void *context, vn_ground_edge edge) {
    const lowering *self = context;
    const vn_potentials from = self->table->rows[self->from];
    vn_potentials *to = &self->table->rows[edge.other];
    int32_t cost = (int32_t)vn_min(edge.cost / VN_THIRTY_SECONDS, VN_FAR_POTENTIAL - 1), is_lowered = 0;
    for (int lane = 0; lane < VN_POTENTIALS; lane++) {
        int32_t offer = from.lanes[lane] + cost;
        is_lowered |= offer < to->lanes[lane];
        to->lanes[lane] = offer < to->lanes[lane] ? offer : to->lanes[lane];
    }
    if (is_lowered) make_pending(self->table, edge.other);
}

static void lower_against_one_way(void *context, vn_ground_edge edge) {
    if (edge.link) lower_across(context, edge);
}

void vn_lower_potentials(vn_potential_table *table, const vn_level *level, int64_t nodes) {
    lowering self = {table, level, 0};
    const vn_edge_visit onward = {level, false, true, 0, lower_across, &self},
                        back = {level, true, true, 0, lower_against_one_way, &self};
    for (; nodes > 0 && table->pending_count; nodes--) {
        self.from = table->pending[table->first_pending];
        table->is_pending[self.from] = false;
        table->pending_count--;
        if (++table->first_pending == table->ring_length) table->first_pending = 0;
        vn_visit_ground_edges(&onward, self.from);
        if (table->is_two_way && level->ground.nodes[self.from].flags & (VN_HAS_DROP_INTO | VN_HAS_LINK))
            vn_visit_ground_edges(&back, self.from);
    }
}
