#include "search/hierarchy/hierarchy.h"

#include "core/memory.h"
#include "level/bare.h"
#include "level/rebake.h"
#include "search/hierarchy/build.h"
#include "search/hierarchy/storage.h"

#include <stdlib.h>

// The memory within which a graph that is built at set-up chooses its number of landmarks.
enum { SET_UP_BUDGET = 256000000 };

static bool repair(vn_hierarchy *hierarchy, const vn_level *level, const vn_cost_map *costs, vn_ibox box) {
    return vn_graph_repair(&hierarchy->graph, &level->passable, vn_has_costs(costs) ? &costs->areas : NULL, box);
}

// Repairs the clusters within `reach` of each of the tree's boxes.
static bool repair_around(vn_cluster_graph *graph, const vn_level *level, const vn_box_tree *tree, int64_t reach) {
    vn_ibox whole = vn_whole_ibox(level->solid.size);
    vn_box_walk walk;
    vn_box_walk_start(&walk, tree, whole);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
        vn_ibox affected = vn_ibox_overlap(vn_ibox_grown(vn_ibox_unpacked(leaf->box), reach), whole);
        if (!vn_graph_repair(graph, &level->passable, NULL, affected)) return false;
    }
    return true;
}

// A prepared graph is of the bare level before any carves, so the edits are then repaired into it.
static vn_status load(vn_cluster_graph *graph, const vn_level *level) {
    if (!level->prepared.sections[VN_PREPARED_REGION_GRAPH].bytes) return VN_BAD_FILE;
    vn_bare_level bare;
    vn_status status = vn_uncarved_level_create(&bare, level, NULL);
    if (status == VN_OK) status = vn_graph_load(graph, &bare.level);
    graph->allocator = &level->allocator;
    vn_bare_level_free(&bare);
    if (status != VN_OK) return status;
    const vn_edits *edits = &level->edits;
    bool done = repair_around(graph, level, &edits->obstacle_tree, vn_rebake_reach(level)) &&
                repair_around(graph, level, &edits->carves.tree, 0) &&
                repair_around(graph, level, &edits->closed_barriers, 0);
    return done ? VN_OK : VN_NO_MEMORY;
}

static bool start_afresh(vn_hierarchy *hierarchy, const vn_level *level, const vn_occupancy *occupancy) {
    vn_hierarchy_free(hierarchy);
    hierarchy->revision = vn_revision(&level->edits);
    if (!vn_free_runs_create(&hierarchy->runs, &level->passable, occupancy, &level->allocator)) return false;
    vn_status status = load(&hierarchy->graph, level);
    if (status != VN_BAD_FILE) return status == VN_OK;
    vn_graph_free(&hierarchy->graph);
    return vn_graph_build(&hierarchy->graph, level, SET_UP_BUDGET, 1);
}

// A graph that has just been loaded or built knows nothing of the regions.
static bool apply_regions(vn_hierarchy *hierarchy, const vn_level *level, const vn_cost_map *costs) {
    for (size_t at = 0; at < level->edits.region_count; at++)
        if (!repair(hierarchy, level, costs, level->edits.regions[at].box)) return false;
    return true;
}

static uint64_t sort_key(const vn_cluster_link_end *end) {
    return (uint64_t)end->cluster << 32 | (uint64_t)end->link << 1 | end->end;
}

static int by_cluster(const void *a, const void *b) {
    return (sort_key(a) > sort_key(b)) - (sort_key(a) < sort_key(b));
}

static bool place_link_ends(vn_hierarchy *hierarchy, const vn_level *level) {
    const vn_edits *edits = &level->edits;
    hierarchy->link_end_count = 0;
    if (!edits->link_count) return true;
    if (!vn_reserve(&level->allocator, &hierarchy->link_ends, 2 * edits->link_count, sizeof *hierarchy->link_ends))
        return false;
    vn_cluster_link_end *ends = hierarchy->link_ends;
    uint32_t count = 0, places[VN_MOST_LINKS][2];
    for (uint16_t link = 0; link < edits->link_count; link++) {
        for (uint16_t end = 0; end < 2; end++)
            ends[count + end] =
                (vn_cluster_link_end){vn_cluster_of(&hierarchy->graph, edits->links[link].ends[end]), link, end, 0};
        if (ends[count].cluster && ends[count + 1].cluster) count += 2;
    }
    qsort(ends, count, sizeof *ends, by_cluster);
    for (uint32_t at = 0; at < count; at++) places[ends[at].link][ends[at].end] = at;
    for (uint32_t at = 0; at < count; at++) ends[at].twin = places[ends[at].link][!ends[at].end];
    hierarchy->link_end_count = count;
    return true;
}

bool vn_hierarchy_update(vn_hierarchy *hierarchy, const vn_level *level, const vn_occupancy *occupancy,
                         const vn_cost_map *costs) {
    const vn_edits *edits = &level->edits;
    if (hierarchy->graph.records && hierarchy->revision == vn_revision(edits)) return true;
    const vn_cluster_graph *graph = &hierarchy->graph;
    uint32_t compactions = graph->compactions;
    bool links_moved = !graph->records || !vn_journal_reaches(&edits->journal, hierarchy->revision);
    bool done = !links_moved || (start_afresh(hierarchy, level, occupancy) && apply_regions(hierarchy, level, costs));
    for (; done && hierarchy->revision < vn_revision(edits); hierarchy->revision++) {
        vn_change change = vn_journal_at(&edits->journal, hierarchy->revision);
        links_moved |= change.kind == VN_CHANGED_LINK;
        if (change.kind != VN_CHANGED_VOXELS && change.kind != VN_CHANGED_REGION) continue;
        done = repair(hierarchy, level, costs, change.box);
        links_moved |= done && vn_box_tree_find(&edits->link_tree, graph->repaired);
        if (done && change.kind == VN_CHANGED_VOXELS)
            done = vn_free_runs_refresh(&hierarchy->runs, &level->passable, change.box, &level->allocator);
    }
    if (done && (links_moved || compactions != graph->compactions)) done = place_link_ends(hierarchy, level);
    if (!done) vn_hierarchy_free(hierarchy);
    return done;
}

void vn_hierarchy_free(vn_hierarchy *hierarchy) {
    vn_graph_free(&hierarchy->graph);
    vn_free_runs_free(&hierarchy->runs);
    vn_free(hierarchy->link_ends);
    *hierarchy = (vn_hierarchy){.discards = hierarchy->discards + 1};
}

uint64_t vn_hierarchy_bytes(const vn_hierarchy *hierarchy) {
    return vn_allocation_bytes(hierarchy->graph.records) + vn_allocation_bytes(hierarchy->graph.first_in_brick) +
           vn_allocation_bytes(hierarchy->runs.brick_of) + vn_allocation_bytes(hierarchy->runs.bricks) +
           vn_allocation_bytes(hierarchy->graph.repair_in_brick) + vn_allocation_bytes(hierarchy->link_ends);
}

size_t vn_first_link_end(const vn_hierarchy *hierarchy, vn_cluster_id cluster) {
    size_t low = 0;
    for (size_t high = hierarchy->link_end_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (hierarchy->link_ends[middle].cluster < cluster) low = middle + 1;
        else high = middle;
    }
    return low;
}

static uint32_t component_of(const vn_hierarchy *hierarchy, vn_cluster_id id) {
    return vn_cluster_at(&hierarchy->graph, id)->component;
}

bool vn_hierarchy_may_leave(const vn_hierarchy *hierarchy, const vn_edits *edits, vn_voxel from, uint32_t forbidden) {
    uint32_t own = component_of(hierarchy, vn_cluster_of(&hierarchy->graph, from));
    for (size_t index = 0; index < hierarchy->link_end_count; index++) {
        const vn_cluster_link_end *end = &hierarchy->link_ends[index];
        if (component_of(hierarchy, end->cluster) == own &&
            component_of(hierarchy, hierarchy->link_ends[end->twin].cluster) != own &&
            vn_link_allows(&edits->links[end->link], end->end, forbidden))
            return true;
    }
    return false;
}

// A breadth-first search over components, along the links.
bool vn_hierarchy_may_reach(const vn_hierarchy *hierarchy, const vn_edits *edits, vn_voxel from, vn_voxel to,
                            uint32_t forbidden) {
    // Each link adds at most one component, and the next candidate is written after the last.
    uint32_t reached[VN_MOST_LINKS + 2], goal = component_of(hierarchy, vn_cluster_of(&hierarchy->graph, to));
    reached[0] = component_of(hierarchy, vn_cluster_of(&hierarchy->graph, from));
    for (size_t at = 0, count = 1; at < count; at++) {
        if (reached[at] == goal) return true;
        for (size_t index = 0; index < hierarchy->link_end_count; index++) {
            const vn_cluster_link_end *end = &hierarchy->link_ends[index];
            if (component_of(hierarchy, end->cluster) != reached[at] ||
                !vn_link_allows(&edits->links[end->link], end->end, forbidden))
                continue;
            reached[count] = component_of(hierarchy, hierarchy->link_ends[end->twin].cluster);
            size_t first = 0;
            while (reached[first] != reached[count]) first++;
            count += first == count;
        }
    }
    return false;
}
