#include "search/gridless/store.h"

#include "core/memory.h"

#include <string.h>

static size_t page_bytes(const vn_range_store *store) { return sizeof(vn_range_node) << store->page_bits; }

bool vn_range_store_create(vn_range_store *store, int page_bits, size_t keys, size_t bytes,
                           const vn_allocator *allocator) {
    *store = (vn_range_store){.page_bits = page_bits};
    int64_t pages = vn_min((int64_t)(bytes / (page_bytes(store) + sizeof(vn_range_page))), UINT32_MAX >> page_bits);
    if (!vn_range_store_reserve(store, (uint32_t)vn_max(pages, 1), allocator)) return false;
    memset(store->nodes, 0, page_bytes(store));
    store->page_count = 1;
    return vn_range_store_cover(store, keys, allocator);
}

void vn_range_store_free(vn_range_store *store) {
    vn_free(store->nodes);
    vn_free(store->pages);
    vn_free(store->first_node_of);
}

void vn_range_store_freeze(vn_range_store *store) {
    vn_freeze(store->nodes);
    vn_freeze(store->pages);
    vn_freeze(store->first_node_of);
}

bool vn_range_store_cover(vn_range_store *store, size_t keys, const vn_allocator *allocator) {
    size_t old_bytes = vn_allocation_bytes(store->first_node_of);
    if (!vn_reserve(allocator, &store->first_node_of, keys, sizeof(vn_range_id))) return false;
    memset((char *)store->first_node_of + old_bytes, 0, vn_allocation_bytes(store->first_node_of) - old_bytes);
    return true;
}

void vn_range_store_clear(vn_range_store *store) {
    while (store->page_count > 1) store->first_node_of[store->pages[--store->page_count].key] = 0;
}

bool vn_range_store_reserve(vn_range_store *store, uint32_t pages, const vn_allocator *allocator) {
    int64_t needed = (int64_t)store->page_count + pages, most = UINT32_MAX >> store->page_bits;
    if (needed > most || !vn_reserve(allocator, &store->nodes, (size_t)needed, page_bytes(store))) return false;
    int64_t room = vn_min((int64_t)(vn_allocation_bytes(store->nodes) / page_bytes(store)), most);
    if (!vn_reserve(allocator, &store->pages, (size_t)room, sizeof *store->pages)) return false;
    store->page_room = (uint32_t)room;
    return true;
}

void vn_range_store_add_page(vn_range_store *store, vn_range_page page) {
    vn_range_id first = store->first_node_of[page.key] = vn_range_id_end(store);
    store->pages[store->page_count++] = page;
    memset(store->nodes + first, 0, page_bytes(store));
}
