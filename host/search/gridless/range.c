#include "search/gridless/range.h"

#include "core/memory.h"

enum { QUEUE_SHARE = 8 };

static size_t page_keys(const vn_gridless *range) {
    return vn_is_walker(range->level) ? (range->level->ground.count >> VN_GROUND_PAGE_BITS) + 1
                                      : range->planner->occupancy.grid.count;
}

vn_gridless *vn_gridless_create(const vn_planner *planner, const vn_allocator *allocator, uint64_t bytes,
                                bool is_fixed) {
    vn_gridless *range = bytes <= SIZE_MAX / 2 ? vn_allocate(allocator, 1, sizeof *range) : NULL;
    if (!range) return NULL;
    *range = (vn_gridless){planner, planner->level, .allocator = allocator};
    bool is_walker = vn_is_walker(range->level);
    size_t queue_bytes = (size_t)bytes / QUEUE_SHARE;
    // Edits may add to a walker's ground.
    if (!vn_range_store_create(&range->store, is_walker ? VN_GROUND_PAGE_BITS : VN_VOXEL_PAGE_BITS,
                               is_walker ? 2 * page_keys(range) : page_keys(range), (size_t)bytes - queue_bytes,
                               allocator) ||
        !vn_range_queue_create(&range->queue, queue_bytes, allocator)) {
        vn_gridless_destroy(range);
        return NULL;
    }
    if (is_fixed) {
        vn_range_store_freeze(&range->store);
        vn_range_queue_freeze(&range->queue);
    }
    return range;
}

void vn_gridless_destroy(vn_gridless *range) {
    if (!range) return;
    vn_range_store_free(&range->store);
    vn_range_queue_free(&range->queue);
    vn_free(range);
}

static double lowest_multiplier(const vn_edits *edits) {
    int sixteenths = 1;
    while (sixteenths < VN_SIXTEENTHS && !edits->cheap_counts[sixteenths]) sixteenths++;
    return (double)sixteenths / VN_SIXTEENTHS;
}

bool vn_gridless_read_edits(vn_gridless *range) {
    range->has_regions = range->level->edits.region_count != 0;
    range->has_links = range->level->edits.link_count != 0;
    // The flood may yet reach ground that was added far from it.
    return vn_range_store_cover(&range->store, page_keys(range), range->allocator);
}

bool vn_gridless_reset(vn_gridless *range, vn_voxel start, double allowance, uint32_t forbidden) {
    const vn_edits *edits = &range->level->edits;
    range->start_place = vn_range_place_at(range, start);
    range->allowance = allowance;
    range->limit = allowance * (1 + VN_RANGE_ROUNDING);
    // Two buckets span the cheapest move, so a node's witnesses are settled before it.
    range->buckets_per_cost = 2 / lowest_multiplier(edits);
    range->has_shortcut = false;
    range->forbidden = forbidden;
    range->bounds = (vn_ibox){start, start};
    range->overhauls = edits->overhauls;
    range->expansions = range->stale_pops = 0;
    vn_range_queue_clear(&range->queue);
    vn_range_store_clear(&range->store);
    return vn_gridless_read_edits(range);
}

bool vn_gridless_was_touched(const vn_gridless *range, uint64_t revision) {
    const vn_level *level = range->level;
    const vn_edit_journal *journal = &level->edits.journal;
    if (range->overhauls != level->edits.overhauls || !vn_journal_reaches(journal, revision)) return true;
    // A line stays within the box of its ends, and the flood tries lines to the neighbours of the nodes in range.
    for (; revision < journal->revision; revision++) {
        vn_ibox box = vn_journal_at(journal, revision).box;
        if (vn_ibox_is_empty(box)) continue;
        box = vn_is_walker(level) ? vn_with_ground_edges(&level->ground, box) : vn_ibox_grown(box, 1);
        if (!vn_ibox_is_empty(vn_ibox_overlap(range->bounds, box))) return true;
    }
    return false;
}

// The bounds come first, since ground that has been added elsewhere may lie beyond the table of pages.
bool vn_gridless_holds(const vn_gridless *range, vn_voxel at) {
    return vn_ibox_holds(range->bounds, at) &&
           range->store.nodes[vn_range_id_at(range, vn_range_place_at(range, at), vn_is_walker(range->level))].flags &
               VN_RANGE_SETTLED;
}

vn_voxel vn_gridless_voxel_of(const vn_gridless *range, vn_range_id id) {
    bool is_walker = vn_is_walker(range->level);
    return vn_range_voxel_at(range, vn_range_place_of(range, id, is_walker), is_walker);
}

void vn_gridless_visit(const vn_gridless *range, void (*visit)(void *context, vn_voxel voxel, double cost),
                       void *context) {
    const vn_range_node *nodes = range->store.nodes;
    for (vn_range_id id = vn_first_range_id(&range->store), end = vn_range_id_end(&range->store); id < end; id++)
        if (nodes[id].flags & VN_RANGE_SETTLED)
            visit(context, vn_gridless_voxel_of(range, id), nodes[id].cost * range->level->voxel_size);
}

uint64_t vn_gridless_counter(const vn_gridless *range, vn_counter counter) {
    switch (counter) {
    case VN_COUNTER_GENERATED:
    case VN_COUNTER_PUSHES: return range->queue.pushes;
    case VN_COUNTER_STALE_POPS: return range->stale_pops;
    case VN_COUNTER_PEAK_QUEUE: return range->queue.peak;
    case VN_COUNTER_PEAK_BYTES:
        return (uint64_t)vn_range_id_end(&range->store) * sizeof(vn_range_node) +
               range->queue.chunk_count * sizeof(vn_range_chunk);
    default: return 0;
    }
}
