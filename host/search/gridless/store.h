// The nodes of an any-angle range. They come in pages, so that memory follows the range and not the level: a page is a
// brick of voxels, or a run of a walker's ground.
#ifndef VN_SEARCH_GRIDLESS_STORE_H
#define VN_SEARCH_GRIDLESS_STORE_H

#include "search/cell.h"

// Page 0 is never written, and stands for every page that has not been made.
typedef uint32_t vn_range_id;

// Where a node is: a vn_cell, or a walker's vn_ground_id.
typedef uint64_t vn_range_place;

enum {
    VN_RANGE_QUEUED = 1,   // it has been in the queue; until it has a path, `cost` and `parent` are a guess
    VN_RANGE_HAS_PATH = 2, // `cost` is that of a legal path, whose last corner is `parent`
    VN_RANGE_SETTLED = 4,  // it is in range, and its neighbours know its cost
    VN_RANGE_BY_LINE = 8,  // the path ends with a straight line, and not with a link or a drop
    // That line overlaps voxels of only one area cost and, for a walker, of nearly one height. So it can help to prove
    // that the lines beside it are clear.
    VN_RANGE_WITNESS = 16,
};

typedef struct vn_range_node {
    double cost; // in voxel widths
    vn_range_id parent;
    uint8_t flags;
    int8_t lowest, highest; // of the ground under a walker's witness line, relative to the parent
    uint8_t outlined_sides; // for tracing loops
} vn_range_node;

typedef struct vn_range_page {
    vn_range_place first_place;
    uint32_t key;
} vn_range_page;

typedef struct vn_range_store {
    vn_range_node *nodes;
    vn_range_page *pages;
    vn_range_id *first_node_of; // by a page's key
    uint32_t page_count, page_room;
    int page_bits;
} vn_range_store;

// The functions that return a bool return false if memory is short. Free the store even then.
bool vn_range_store_create(vn_range_store *store, int page_bits, size_t keys, size_t bytes,
                           const vn_allocator *allocator);
void vn_range_store_free(vn_range_store *store);
void vn_range_store_freeze(vn_range_store *store);

// Makes room for this many keys, and keeps the nodes.
bool vn_range_store_cover(vn_range_store *store, size_t keys, const vn_allocator *allocator);

// Forgets every node.
void vn_range_store_clear(vn_range_store *store);

// Makes room for this many more pages. It may move the nodes.
bool vn_range_store_reserve(vn_range_store *store, uint32_t pages, const vn_allocator *allocator);

// There must be room, and no page with this key.
void vn_range_store_add_page(vn_range_store *store, vn_range_page page);

static inline vn_range_id vn_first_range_id(const vn_range_store *store) { return 1U << store->page_bits; }
static inline vn_range_id vn_range_id_end(const vn_range_store *store) { return store->page_count << store->page_bits; }

#endif
