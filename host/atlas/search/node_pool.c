#include "atlas/search/node_pool.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

enum { SLOTS_PER_NODE = 2, ENTRIES_PER_NODE = 2, MOST_CHUNKS = 1 << 21 };

static uint32_t slot_for(const vn_node_pool *pool, vn_pool_key key) {
    uint64_t halves[2];
    memcpy(halves, &key, sizeof key);
    uint64_t mixed = halves[0] * 0x9e3779b97f4a7c15U ^ halves[1] * 0xc2b2ae3d27d4eb4fU;
    for (uint32_t slot = (uint32_t)((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U >> 32);; slot++) {
        slot &= pool->mask;
        if (pool->table[slot] >= pool->count) return slot;
        const vn_pool_node *node = vn_pool_at(pool, pool->table[slot]);
        if (node->slot != slot || !memcmp(&node->key, &key, sizeof key)) return slot;
    }
}

static vn_pool_node *node_in(const vn_node_pool *pool, uint32_t slot) {
    vn_pool_node *node = pool->table[slot] < pool->count ? vn_pool_at(pool, pool->table[slot]) : NULL;
    return node && node->slot == slot ? node : NULL;
}

static bool reserve_table(vn_node_pool *pool, size_t nodes) {
    size_t slots = 1;
    while (slots < SLOTS_PER_NODE * nodes) slots *= 2;
    if (pool->table && slots - 1 <= pool->mask) return true;
    uint32_t *table = vn_allocate(pool->allocator, slots, sizeof *table), count = pool->count;
    if (!table) return false;
    memset(table, 0, slots * sizeof *table); // fresh zero pages would all fault in the first long search
    vn_free(pool->table);
    pool->table = table;
    pool->mask = (uint32_t)(slots - 1);
    for (pool->count = 0; pool->count < count; pool->count++) {
        vn_pool_node *node = vn_pool_at(pool, pool->count);
        node->slot = slot_for(pool, node->key);
        table[node->slot] = pool->count;
    }
    return true;
}

static bool add_chunk(vn_node_pool *pool) {
    size_t count = pool->chunk_count + 1;
    if (pool->is_fixed || count > MOST_CHUNKS || !reserve_table(pool, count * VN_CHUNK_NODES) ||
        !vn_reserve(pool->allocator, &pool->chunks, count, sizeof(vn_pool_node *)))
        return false;
    pool->chunks[pool->chunk_count] = vn_allocate(pool->allocator, VN_CHUNK_NODES, sizeof(vn_pool_node));
    pool->chunk_count += pool->chunks[pool->chunk_count] != NULL;
    return pool->chunk_count == count;
}

bool vn_node_pool_create(vn_node_pool *pool, uint64_t bytes, const vn_allocator *allocator) {
    // Rounding to a power of two may double the table.
    const uint64_t node_bytes =
        sizeof(vn_pool_node) + 2 * SLOTS_PER_NODE * sizeof(uint32_t) + ENTRIES_PER_NODE * sizeof(vn_pool_entry);
    *pool = (vn_node_pool){.allocator = allocator};
    size_t chunks = (size_t)vn_max(vn_min((int64_t)(bytes / node_bytes / VN_CHUNK_NODES), MOST_CHUNKS), 1);
    if (!reserve_table(pool, chunks * VN_CHUNK_NODES) ||
        !vn_reserve(allocator, &pool->heap, ENTRIES_PER_NODE * chunks * VN_CHUNK_NODES, sizeof *pool->heap))
        return false;
    while (pool->chunk_count < chunks)
        if (!add_chunk(pool)) return false;
    pool->is_fixed = bytes != 0;
    if (bytes) vn_freeze(pool->heap);
    return true;
}

void vn_node_pool_free(vn_node_pool *pool) {
    for (size_t at = 0; at < pool->chunk_count; at++) vn_free(pool->chunks[at]);
    vn_free(pool->chunks);
    vn_free(pool->table);
    vn_free(pool->heap);
}

void vn_node_pool_clear(vn_node_pool *pool) {
    pool->count = 0;
    pool->heap_count = 0;
    pool->is_full = false;
}

vn_pool_node *vn_pool_find(const vn_node_pool *pool, vn_pool_key key) { return node_in(pool, slot_for(pool, key)); }

vn_pool_node *vn_pool_get(vn_node_pool *pool, vn_pool_key key) {
    uint32_t slot = slot_for(pool, key);
    vn_pool_node *node = node_in(pool, slot);
    if (node) return node;
    if (pool->count == pool->chunk_count * VN_CHUNK_NODES) {
        pool->is_full = pool->is_full || !add_chunk(pool);
        pool->spare = (vn_pool_node){.key = key, .kind = VN_NODE_CLOSED, .is_expanded = true};
        if (pool->is_full) return &pool->spare;
        slot = slot_for(pool, key);
    }
    pool->table[slot] = pool->count;
    node = vn_pool_at(pool, pool->count++);
    *node = (vn_pool_node){.key = key, .cost = INFINITY, .line_cost = INFINITY, .slot = slot, .multiplier = 1};
    return node;
}

void vn_pool_push(vn_node_pool *pool, vn_pool_entry entry) {
    if ((pool->heap_count + 1) * sizeof entry > vn_allocation_bytes(pool->heap) &&
        !vn_reserve(pool->allocator, &pool->heap, pool->heap_count + 1, sizeof entry)) {
        pool->is_full = true;
        return;
    }
    size_t at = pool->heap_count++;
    for (; at && entry.key < pool->heap[(at - 1) / 2].key; at = (at - 1) / 2) pool->heap[at] = pool->heap[(at - 1) / 2];
    pool->heap[at] = entry;
}

vn_pool_entry vn_pool_pop(vn_node_pool *pool) {
    vn_pool_entry *heap = pool->heap, first = heap[0], last = heap[--pool->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < pool->heap_count; at = child, child = 2 * child + 1) {
        child += heap[child + 1].key < heap[child].key; // the last entry is still there to be read
        if (last.key <= heap[child].key) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}
