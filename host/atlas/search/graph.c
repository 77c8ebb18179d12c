#include "atlas/search/graph.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

enum { SLOTS_PER_NODE = 2, ENTRIES_PER_NODE = 2, MOST_CHUNKS = 1 << 21 };

static uint32_t slot_for(const vn_graph *graph, vn_graph_key key) {
    uint64_t halves[2];
    memcpy(halves, &key, sizeof key);
    uint64_t mixed = halves[0] * 0x9e3779b97f4a7c15U ^ halves[1] * 0xc2b2ae3d27d4eb4fU;
    for (uint32_t slot = (uint32_t)((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U >> 32);; slot++) {
        slot &= graph->mask;
        if (graph->table[slot] >= graph->count) return slot;
        const vn_graph_node *node = vn_graph_at(graph, graph->table[slot]);
        if (node->slot != slot || !memcmp(&node->key, &key, sizeof key)) return slot;
    }
}

static vn_graph_node *node_in(const vn_graph *graph, uint32_t slot) {
    vn_graph_node *node = graph->table[slot] < graph->count ? vn_graph_at(graph, graph->table[slot]) : NULL;
    return node && node->slot == slot ? node : NULL;
}

static bool reserve_table(vn_graph *graph, size_t nodes) {
    size_t slots = 1;
    while (slots < SLOTS_PER_NODE * nodes) slots *= 2;
    if (graph->table && slots - 1 <= graph->mask) return true;
    uint32_t *table = vn_allocate_zeroed(graph->allocator, slots, sizeof *table), count = graph->count;
    if (!table) return false;
    vn_free(graph->table);
    graph->table = table;
    graph->mask = (uint32_t)(slots - 1);
    for (graph->count = 0; graph->count < count; graph->count++) {
        vn_graph_node *node = vn_graph_at(graph, graph->count);
        node->slot = slot_for(graph, node->key);
        table[node->slot] = graph->count;
    }
    return true;
}

static bool add_chunk(vn_graph *graph) {
    size_t count = graph->chunk_count + 1;
    if (graph->is_fixed || count > MOST_CHUNKS || !reserve_table(graph, count * VN_CHUNK_NODES) ||
        !vn_reserve(graph->allocator, &graph->chunks, count, sizeof(vn_graph_node *)))
        return false;
    graph->chunks[graph->chunk_count] = vn_allocate(graph->allocator, VN_CHUNK_NODES, sizeof(vn_graph_node));
    graph->chunk_count += graph->chunks[graph->chunk_count] != NULL;
    return graph->chunk_count == count;
}

bool vn_graph_create(vn_graph *graph, uint64_t bytes, const vn_allocator *allocator) {
    // Rounding to a power of two may double the table.
    const uint64_t node_bytes =
        sizeof(vn_graph_node) + 2 * SLOTS_PER_NODE * sizeof(uint32_t) + ENTRIES_PER_NODE * sizeof(vn_graph_entry);
    *graph = (vn_graph){.allocator = allocator};
    size_t chunks = (size_t)vn_max(vn_min((int64_t)(bytes / node_bytes / VN_CHUNK_NODES), MOST_CHUNKS), 1);
    if (!reserve_table(graph, chunks * VN_CHUNK_NODES) ||
        !vn_reserve(allocator, &graph->heap, ENTRIES_PER_NODE * chunks * VN_CHUNK_NODES, sizeof *graph->heap))
        return false;
    while (graph->chunk_count < chunks)
        if (!add_chunk(graph)) return false;
    graph->is_fixed = bytes != 0;
    if (bytes) vn_freeze(graph->heap);
    return true;
}

void vn_graph_free(vn_graph *graph) {
    for (size_t at = 0; at < graph->chunk_count; at++) vn_free(graph->chunks[at]);
    vn_free(graph->chunks);
    vn_free(graph->table);
    vn_free(graph->heap);
}

void vn_graph_clear(vn_graph *graph) {
    graph->count = 0;
    graph->heap_count = 0;
    graph->is_full = false;
}

vn_graph_node *vn_graph_find(const vn_graph *graph, vn_graph_key key) { return node_in(graph, slot_for(graph, key)); }

vn_graph_node *vn_graph_get(vn_graph *graph, vn_graph_key key) {
    uint32_t slot = slot_for(graph, key);
    vn_graph_node *node = node_in(graph, slot);
    if (node) return node;
    if (graph->count == graph->chunk_count * VN_CHUNK_NODES) {
        graph->is_full = graph->is_full || !add_chunk(graph);
        graph->spare = (vn_graph_node){.key = key, .kind = VN_NODE_CLOSED, .is_expanded = true};
        if (graph->is_full) return &graph->spare;
        slot = slot_for(graph, key);
    }
    graph->table[slot] = graph->count;
    node = vn_graph_at(graph, graph->count++);
    *node = (vn_graph_node){.key = key, .cost = INFINITY, .line_cost = INFINITY, .slot = slot, .multiplier = 1};
    return node;
}

void vn_graph_push(vn_graph *graph, vn_graph_entry entry) {
    if ((graph->heap_count + 1) * sizeof entry > vn_allocation_bytes(graph->heap) &&
        !vn_reserve(graph->allocator, &graph->heap, graph->heap_count + 1, sizeof entry)) {
        graph->is_full = true;
        return;
    }
    size_t at = graph->heap_count++;
    for (; at && entry.key < graph->heap[(at - 1) / 2].key; at = (at - 1) / 2)
        graph->heap[at] = graph->heap[(at - 1) / 2];
    graph->heap[at] = entry;
}

vn_graph_entry vn_graph_pop(vn_graph *graph) {
    vn_graph_entry *heap = graph->heap, first = heap[0], last = heap[--graph->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < graph->heap_count; at = child, child = 2 * child + 1) {
        child += heap[child + 1].key < heap[child].key; // the last entry is still there to be read
        if (last.key <= heap[child].key) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}
