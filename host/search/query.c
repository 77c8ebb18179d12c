// A query: one or two sides, driven in the planner's direction until there is an answer.
#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "search/inspect.h"
#include "search/path.h"

#include <math.h>

enum { FORWARD, REVERSE };

struct vn_query {
    const vn_planner *planner;
    vn_side sides[2];
    int first_side, side_count; // those that the direction uses
    vn_meeting meeting;
    vn_path path;
    bool searched; // the latest query needed the sides
};

void vn_query_options_init(vn_query_options *options, size_t size) {
    const vn_query_options defaults = {0};
    vn_options_init(options, size, &defaults, sizeof defaults);
}

static bool create_sides(vn_query *query, uint64_t reserve_bytes) {
    vn_direction direction = query->planner->direction;
    query->first_side = direction == VN_DIRECTION_REVERSE ? REVERSE : FORWARD;
    query->side_count = direction == VN_DIRECTION_RACE || direction == VN_DIRECTION_BIDIRECTIONAL ? 2 : 1;
    for (int end = query->first_side; end < query->first_side + query->side_count; end++) {
        vn_side *side = &query->sides[end];
        if (!vn_side_create(side, query->planner)) return false;
        if (reserve_bytes && !vn_side_reserve(side, reserve_bytes / (uint64_t)query->side_count)) return false;
        if (direction != VN_DIRECTION_BIDIRECTIONAL) continue;
        side->other = &query->sides[!end];
        side->meeting = &query->meeting;
    }
    return true;
}

vn_status vn_query_create(const vn_planner *planner, const vn_query_options *options, vn_query **query,
                          vn_error *error) {
    if (!planner || !query) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_query_create was given a null pointer");
    *query = NULL;
    vn_query_options chosen;
    vn_query_options_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, options, "vn_query_options", error));
    vn_query *made = vn_allocate(&planner->level->allocator, 1, sizeof *made);
    if (made) *made = (vn_query){.planner = planner};
    if (!made || !create_sides(made, chosen.reserve_bytes)) {
        vn_query_destroy(made);
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a query");
    }
    *query = made;
    return VN_OK;
}

void vn_query_destroy(vn_query *query) {
    if (!query) return;
    vn_side_free(&query->sides[FORWARD]);
    vn_side_free(&query->sides[REVERSE]);
    vn_free(query->path.voxels);
    vn_free(query);
}

// VN_FOUND if only a search can tell.
static vn_outcome outcome_without_search(const vn_planner *planner, vn_voxel start, vn_voxel goal) {
    const vn_bits *passable = &planner->level->passable;
    if (!vn_inside(passable->size, start) || !vn_inside(passable->size, goal)) return VN_OUT_OF_BOUNDS;
    if (!vn_bits_get(passable, start)) return VN_START_BLOCKED;
    if (!vn_bits_get(passable, goal)) return VN_GOAL_BLOCKED;
    if (planner->pieces.count > 1 && vn_piece_at(&planner->pieces, start) != vn_piece_at(&planner->pieces, goal))
        return VN_UNREACHABLE;
    return VN_FOUND;
}

static vn_status begin(vn_query *query, vn_cell start, vn_cell goal) {
    const vn_cell ends[2] = {start, goal};
    int first = query->first_side, last = first + query->side_count - 1;
    query->meeting = (vn_meeting){.cost = VN_NO_COST};
    query->searched = true;
    for (int end = first; end <= last; end++) vn_side_reset(&query->sides[end], ends[end], ends[!end]);
    for (int end = first; end <= last; end++) VN_TRY(vn_side_seed(&query->sides[end], ends[end]));
    return VN_OK;
}

// The smaller queue moves: an end in a pocket has the smaller frontier, and searching out of a pocket is far cheaper
// than searching into one. In a race both sides' keys must climb to the same cost, so the side whose keys are higher
// is the likelier winner, and is let grow much larger. From 16 to 64 times measured alike, on maps of every kind.
static vn_side *next_to_move(vn_query *query) {
    enum { LEADER_ALLOWANCE = 24 };
    if (query->side_count == 1) return &query->sides[query->first_side];
    vn_side *forward = &query->sides[FORWARD], *reverse = &query->sides[REVERSE];
    uint64_t forward_size = forward->queue.size, reverse_size = reverse->queue.size;
    if (!forward->meeting && forward->latest_key > reverse->latest_key) reverse_size *= LEADER_ALLOWANCE;
    if (!forward->meeting && reverse->latest_key > forward->latest_key) forward_size *= LEADER_ALLOWANCE;
    return reverse_size < forward_size ? reverse : forward;
}

// Writes the path through `cell`. Each side that is given has reached it.
static bool write_path(vn_query *query, vn_cell cell, const vn_side *forward, const vn_side *reverse) {
    vn_path *path = &query->path;
    if (!vn_path_begin(path, cell, &query->planner->level->allocator)) return false;
    if (forward && !vn_path_trace(path, forward)) return false;
    vn_path_reverse(path);
    return !reverse || vn_path_trace(path, reverse);
}

static vn_status search(vn_query *query, vn_cell start, vn_cell goal) {
    VN_TRY(begin(query, start, goal));
    vn_side *side, *forward = &query->sides[FORWARD], *reverse = &query->sides[REVERSE];
    vn_progress progress;
    do {
        side = next_to_move(query);
        VN_TRY(vn_side_advance(side, &progress));
    } while (progress == VN_PAUSED);
    bool written = true;
    if (query->meeting.cost != VN_NO_COST) written = write_path(query, query->meeting.cell, forward, reverse);
    else if (progress == VN_ARRIVED)
        written = side == forward ? write_path(query, goal, forward, NULL) : write_path(query, start, NULL, reverse);
    return written ? VN_OK : VN_NO_MEMORY;
}

vn_status vn_query_find(vn_query *query, vn_voxel start, vn_voxel goal, vn_outcome *outcome, vn_error *error) {
    if (!query || !outcome) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_query_find was given a null pointer");
    query->path.count = 0;
    query->searched = false;
    *outcome = outcome_without_search(query->planner, start, goal);
    if (*outcome != VN_FOUND) return VN_OK;
    vn_status status = search(query, vn_cell_of(start), vn_cell_of(goal));
    if (status != VN_OK) query->path.count = 0;
    if (!query->path.count) *outcome = VN_UNREACHABLE;
    return status == VN_OK ? VN_OK : vn_side_failure(status, error);
}

const vn_voxel *vn_query_path(const vn_query *query, size_t *count) {
    *count = query->path.count;
    return *count ? query->path.voxels : NULL;
}

double vn_query_cost(const vn_query *query) {
    return query->path.count ? vn_path_length(&query->path) * query->planner->level->voxel_size : INFINITY;
}

static uint64_t side_counter(const vn_side *side, vn_counter counter) {
    switch (counter) {
    case VN_COUNTER_EXPANDED: return side->expanded;
    case VN_COUNTER_GENERATED: return side->generated;
    case VN_COUNTER_PUSHES: return side->pushes;
    case VN_COUNTER_STALE_POPS: return side->stale_pops;
    case VN_COUNTER_PEAK_QUEUE: return side->peak_queue;
    case VN_COUNTER_PEAK_BYTES:
        return vn_store_bytes_in_use(&side->store) +
               vn_queue_bytes_in_use(&side->queue, side->peak_queue, &side->store);
    default: return 0;
    }
}

uint64_t vn_query_counter(const vn_query *query, vn_counter counter) {
    uint64_t total = 0;
    for (int used = 0; query->searched && used < query->side_count; used++)
        total += side_counter(&query->sides[query->first_side + used], counter);
    return total;
}

void vn_query_visit_expanded(const vn_query *query, void (*visit)(void *context, vn_voxel voxel), void *context) {
    for (int used = 0; query->searched && used < query->side_count; used++) {
        const vn_store *store = &query->sides[query->first_side + used].store;
        for (vn_node node = 0; node < store->count; node++)
            if (store->words[node] < 0) visit(context, vn_voxel_of(vn_store_cell(store, store->kind, node)));
    }
}
