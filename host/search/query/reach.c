#include "search/query/reach.h"

#include <stdlib.h>

// A way from one component to another, by a link.
typedef struct component_edge {
    uint32_t from, to;
} component_edge;

static int by_label(const void *one, const void *other) {
    uint32_t a = *(const uint32_t *)one, b = *(const uint32_t *)other;
    return (a > b) - (a < b);
}

// Shell sort, because qsort may allocate.
static void sort_edges(component_edge *edges, size_t count) {
    for (size_t gap = 364; gap; gap /= 3)
        for (size_t next = gap; next < count; next++) {
            component_edge edge = edges[next];
            size_t at = next;
            for (; at >= gap && edges[at - gap].from > edge.from; at -= gap) edges[at] = edges[at - gap];
            edges[at] = edge;
        }
}

static size_t list_edges(component_edge *edges, const vn_planner *planner, uint32_t forbidden) {
    const vn_edits *edits = &planner->level->edits;
    size_t count = 0;
    for (const vn_placed_link *link = edits->links; link && link < edits->links + edits->link_count; link++) {
        if (!vn_link_allows(link, 0, forbidden)) continue;
        int64_t from = vn_label_at(&planner->connectivity.map, link->ends[0]);
        int64_t to = vn_label_at(&planner->connectivity.map, link->ends[1]);
        if (from < 0 || to < 0 || from == to) continue;
        edges[count++] = (component_edge){(uint32_t)from, (uint32_t)to};
        if (vn_link_allows(link, 1, forbidden)) edges[count++] = (component_edge){(uint32_t)to, (uint32_t)from};
    }
    sort_edges(edges, count);
    return count;
}

static size_t first_edge(const component_edge *edges, size_t count, uint32_t from) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (edges[middle].from < from) low = middle + 1;
        else high = middle;
    }
    return low;
}

// Returns false if the label was there already.
static bool insert(vn_reach *reach, uint32_t label) {
    if (vn_reach_has(reach, label)) return false;
    size_t at = reach->count++;
    for (; at && reach->labels[at - 1] > label; at--) reach->labels[at] = reach->labels[at - 1];
    reach->labels[at] = label;
    return true;
}

void vn_find_reach(vn_reach *reach, const vn_planner *planner, vn_voxel start, uint32_t forbidden) {
    component_edge edges[2 * VN_MOST_LINKS];
    uint32_t waiting[VN_MOST_LINKS + 1];
    size_t count = list_edges(edges, planner, forbidden);
    waiting[0] = reach->labels[0] = (uint32_t)vn_label_at(&planner->connectivity.map, start);
    reach->count = 1;
    for (size_t left = 1; left;) {
        uint32_t from = waiting[--left];
        for (size_t at = first_edge(edges, count, from); at < count && edges[at].from == from; at++)
            if (insert(reach, edges[at].to)) waiting[left++] = edges[at].to;
    }
}

bool vn_reach_has(const vn_reach *reach, uint32_t label) {
    return bsearch(&label, reach->labels, reach->count, sizeof label, by_label) != NULL;
}

bool vn_are_apart(const vn_planner *planner, vn_voxel start, vn_voxel goal) {
    const vn_component_map *map = &planner->connectivity.map;
    return vn_has_labels(planner) && vn_label_at(map, start) != vn_label_at(map, goal);
}

bool vn_is_out_of_reach(const vn_planner *planner, vn_voxel start, vn_voxel goal, uint32_t forbidden) {
    if (!vn_are_apart(planner, start, goal)) return false;
    vn_reach reach;
    vn_find_reach(&reach, planner, start, forbidden);
    return !vn_reach_has(&reach, (uint32_t)vn_label_at(&planner->connectivity.map, goal));
}
