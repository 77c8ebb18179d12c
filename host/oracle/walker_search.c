#include "oracle/walker_search.h"

#include "core/memory.h"
#include "level/level.h"

#include <math.h>

typedef struct walker_node {
    vn_voxel at;
    double cost;
    uint32_t parent; // the start's is its own number
    bool is_closed;
} walker_node;

typedef struct walker_entry {
    double total;
    uint32_t node;
} walker_entry;

struct vn_walker_search {
    const vn_allocator *allocator;
    vn_walker_rule rule;
    uint32_t *passable_before; // for each word of the passable voxels, how many come before it
    uint32_t *numbers; // for each passable voxel, its index in `nodes`; it is out of date unless that node agrees
    walker_node *nodes;
    walker_entry *heap;
    vn_voxel *path;
    size_t node_count, heap_count;
    vn_voxel goal;
    double cheapest_rate; // no move or link costs less than this times the distance between its ends
    uint64_t *counters;
};

static double link_cost(const vn_placed_link *link) { return (double)link->thirty_seconds / VN_THIRTY_SECONDS; }

static double cheapest_rate(const vn_walker_rule *rule) {
    const vn_edits *edits = &rule->level->edits;
    double rate = 1;
    for (size_t i = 0; i < edits->region_count; i++)
        rate = fmin(rate, (double)edits->regions[i].area.sixteenths / VN_SIXTEENTHS);
    for (size_t i = 0; i < edits->link_count; i++) {
        double distance = vn_walker_distance(rule, edits->links[i].ends[0], edits->links[i].ends[1]);
        if (distance > 0) rate = fmin(rate, link_cost(&edits->links[i]) / distance);
    }
    return rate;
}

vn_walker_search *vn_walker_search_create(const vn_level *level, vn_rule rule, const vn_allocator *allocator) {
    vn_walker_search *search = vn_allocate(allocator, 1, sizeof *search);
    if (!search) return NULL;
    *search = (vn_walker_search){allocator, .rule = vn_walker_rule_of(level, rule)};
    search->cheapest_rate = cheapest_rate(&search->rule);
    int64_t words = vn_bits_word_count(&level->passable);
    search->passable_before = vn_allocate(allocator, (size_t)words, sizeof(uint32_t));
    uint32_t count = 0;
    for (int64_t word = 0; search->passable_before && word < words; word++) {
        search->passable_before[word] = count;
        count += (uint32_t)__builtin_popcountll(level->passable.words[word]);
    }
    search->numbers = vn_allocate_zeroed(allocator, count, sizeof(uint32_t));
    if (search->passable_before && search->numbers) return search;
    vn_walker_search_destroy(search);
    return NULL;
}

void vn_walker_search_destroy(vn_walker_search *search) {
    if (!search) return;
    vn_free(search->passable_before);
    vn_free(search->numbers);
    vn_free(search->nodes);
    vn_free(search->heap);
    vn_free(search->path);
    vn_free(search);
}

static bool push(vn_walker_search *search, walker_entry entry) {
    if (!vn_reserve(search->allocator, &search->heap, search->heap_count + 1, sizeof entry)) return false;
    size_t vacant = search->heap_count++;
    for (; vacant && entry.total < search->heap[(vacant - 1) / 2].total; vacant = (vacant - 1) / 2)
        search->heap[vacant] = search->heap[(vacant - 1) / 2];
    search->heap[vacant] = entry;
    search->counters[VN_COUNTER_PUSHES]++;
    return true;
}

static uint32_t pop(vn_walker_search *search) {
    walker_entry *heap = search->heap, first = heap[0], last = heap[--search->heap_count];
    size_t vacant = 0;
    for (size_t child = 1; child < search->heap_count; vacant = child, child = 2 * child + 1) {
        child += child + 1 < search->heap_count && heap[child + 1].total < heap[child].total;
        if (heap[child].total >= last.total) break;
        heap[vacant] = heap[child];
    }
    heap[vacant] = last;
    return first.node;
}

static uint32_t *number_of(const vn_walker_search *search, vn_voxel at) {
    const vn_bits *passable = &search->rule.level->passable;
    const uint64_t *word = vn_bits_row(passable, at.y, at.z) + at.x / 64;
    uint32_t earlier = (uint32_t)__builtin_popcountll(*word & ((UINT64_C(1) << at.x % 64) - 1));
    return &search->numbers[search->passable_before[word - passable->words] + earlier];
}

// Records this path to `at` if it is the shortest so far. Returns false if memory runs out.
static bool relax(vn_walker_search *search, uint32_t parent, vn_voxel at, double cost) {
    uint32_t *number = number_of(search, at);
    if (*number >= search->node_count || !vn_same_voxel(search->nodes[*number].at, at)) {
        if (!vn_reserve(search->allocator, &search->nodes, search->node_count + 1, sizeof(walker_node))) return false;
        *number = (uint32_t)search->node_count++;
    } else if (search->nodes[*number].is_closed || cost >= search->nodes[*number].cost) return true;
    search->nodes[*number] = (walker_node){at, cost, parent, false};
    double rest = search->cheapest_rate * vn_walker_distance(&search->rule, at, search->goal);
    return push(search, (walker_entry){cost + rest, *number});
}

static bool expand(vn_walker_search *search, uint32_t number) {
    const vn_level *level = search->rule.level;
    walker_node node = search->nodes[number];
    vn_walker_move moves[8];
    int count = vn_walker_moves(&search->rule, node.at, moves);
    search->counters[VN_COUNTER_EXPANDED]++;
    search->counters[VN_COUNTER_GENERATED] += (uint64_t)count;
    for (int i = 0; i < count; i++)
        if (!relax(search, number, moves[i].to, node.cost + vn_walker_move_cost(&search->rule, node.at, moves[i].to)))
            return false;
    for (size_t i = 0; i < level->edits.link_count; i++) {
        const vn_placed_link *link = &level->edits.links[i];
        int entry = !vn_same_voxel(link->ends[0], node.at);
        if (!vn_same_voxel(link->ends[entry], node.at) || link->given.is_closed || (link->given.is_one_way && entry) ||
            !vn_bits_get(&level->passable, link->ends[!entry]))
            continue;
        search->counters[VN_COUNTER_GENERATED]++;
        if (!relax(search, number, link->ends[!entry], node.cost + link_cost(link))) return false;
    }
    return true;
}

static bool trace_path(vn_walker_search *search, uint32_t last, vn_walk_found *found) {
    size_t count = 1;
    for (uint32_t number = last; number; number = search->nodes[number].parent) count++;
    if (!vn_reserve(search->allocator, &search->path, count, sizeof *search->path)) return false;
    *found = (vn_walk_found){VN_FOUND, search->nodes[last].cost, search->path, count};
    for (uint32_t number = last; count; number = search->nodes[number].parent)
        search->path[--count] = search->nodes[number].at;
    return true;
}

bool vn_walker_search_find(vn_walker_search *search, vn_voxel start, vn_voxel goal, vn_limits limits,
                           uint64_t *counters, vn_walk_found *found) {
    *found = (vn_walk_found){.outcome = VN_UNREACHABLE};
    search->node_count = search->heap_count = 0;
    search->goal = goal;
    search->counters = counters;
    int64_t began = vn_nanoseconds();
    if (!relax(search, 0, start, 0)) return false;
    for (uint64_t iteration = 1; search->heap_count; iteration++) {
        if (search->heap_count > counters[VN_COUNTER_PEAK_QUEUE]) counters[VN_COUNTER_PEAK_QUEUE] = search->heap_count;
        counters[VN_COUNTER_PEAK_BYTES] =
            search->node_count * sizeof(walker_node) + counters[VN_COUNTER_PEAK_QUEUE] * sizeof(walker_entry);
        if (iteration % VN_LIMIT_INTERVAL == 0 && vn_is_over_limits(limits, began, counters[VN_COUNTER_PEAK_BYTES])) {
            found->outcome = VN_SEARCHING;
            return true;
        }
        uint32_t number = pop(search);
        if (search->nodes[number].is_closed) {
            counters[VN_COUNTER_STALE_POPS]++;
            continue;
        }
        search->nodes[number].is_closed = true;
        if (vn_same_voxel(search->nodes[number].at, goal)) return trace_path(search, number, found);
        if (!expand(search, number)) return false;
    }
    return true;
}
