#include "oracle/costs.h"

#include "core/hash.h"
#include "core/memory.h"
#include "level/level.h"
#include "oracle/moves.h"

vn_length vn_walked_length(double voxels) {
    double whole = floor(voxels);
    int64_t count = (int64_t)whole;
    return (vn_length){(int32_t)(count >> 30), (int32_t)(count & 0x3fffffff), (int32_t)((voxels - whole) * 0x1p30)};
}

double vn_length_cost(const vn_level *level, vn_length length) {
    if (vn_is_walker(level))
        return (length.ones * 0x1p30 + length.root_twos + length.root_threes * 0x1p-30) * level->voxel_size;
    return vn_length_value(length) * level->voxel_size / (vn_level_has_regions_or_links(level) ? VN_THIRTY_SECONDS : 1);
}

bool vn_oracle_costs_create(vn_oracle_costs *costs, const vn_level *level, vn_rule rule, bool is_backward,
                            const vn_allocator *allocator) {
    const vn_edits *edits = &level->edits;
    *costs = (vn_oracle_costs){.level = level, .rule = rule, .lowest_cost_rate = VN_THIRTY_SECONDS};
    for (size_t i = 0; i < edits->region_count; i++)
        if (!vn_ibox_is_empty(edits->regions[i].box))
            costs->lowest_cost_rate =
                (int32_t)vn_min(costs->lowest_cost_rate, 2 * (int64_t)edits->regions[i].area.sixteenths);
    costs->links = vn_allocate(allocator, 2 * edits->link_count, sizeof *costs->links);
    if (!costs->links) return false;
    for (size_t i = 0; i < edits->link_count; i++) {
        const vn_placed_link *link = &edits->links[i];
        if (link->given.is_closed || !vn_bits_get(&level->passable, link->ends[0]) ||
            !vn_bits_get(&level->passable, link->ends[1]))
            continue;
        vn_voxel from = link->ends[is_backward], to = link->ends[!is_backward];
        vn_length cost = {(int32_t)link->thirty_seconds, 0, 0};
        costs->links[costs->link_count++] = (vn_oracle_link){from, to, .cost = cost};
        if (!link->given.is_one_way) costs->links[costs->link_count++] = (vn_oracle_link){to, from, .cost = cost};
    }
    return true;
}

static vn_length lesser(vn_length a, vn_length b) { return vn_length_compare(a, b) <= 0 ? a : b; }

static vn_length without_links(const vn_oracle_costs *costs, vn_voxel from, vn_voxel to) {
    return vn_length_times(vn_oracle_estimate(costs->rule, from, to), costs->lowest_cost_rate);
}

// Computes a lower bound for each link. After taking it, a path either goes to the target with no other link, or pays
// at least the cheapest cost of a final link and the rest of the way.
void vn_oracle_costs_set_target(vn_oracle_costs *costs, vn_voxel target) {
    costs->target = target;
    vn_length from_last_link = {VN_MOST_MOVES, 0, 0};
    for (const vn_oracle_link *link = costs->links; link < costs->links + costs->link_count; link++)
        from_last_link = lesser(from_last_link, vn_length_sum(link->cost, without_links(costs, link->to, target)));
    for (vn_oracle_link *link = costs->links; link < costs->links + costs->link_count; link++) {
        link->cost_to_target =
            vn_length_sum(link->cost, lesser(without_links(costs, link->to, target), from_last_link));
        link->is_shortcut = vn_length_compare(link->cost_to_target, without_links(costs, link->from, target)) < 0;
    }
}

vn_length vn_oracle_costs_estimate(const vn_oracle_costs *costs, vn_voxel at) {
    vn_length least = without_links(costs, at, costs->target);
    for (const vn_oracle_link *link = costs->links; link < costs->links + costs->link_count; link++)
        if (link->is_shortcut)
            least = lesser(least, vn_length_sum(without_links(costs, at, link->from), link->cost_to_target));
    return least;
}

uint64_t vn_regions_and_links_hash(const vn_level *level, uint64_t seed) {
    const vn_edits *edits = &level->edits;
    for (size_t i = 0; i < edits->region_count; i++) {
        const vn_region *region = &edits->regions[i].given;
        // The origin and voxel size are included because they determine which voxels a region covers.
        const vn_point values[] = {
            region->box.low, region->box.high, level->origin, {level->voxel_size, region->radius, region->multiplier}};
        seed = vn_hash(values, sizeof values, seed);
    }
    for (size_t i = 0; i < edits->link_count; i++) {
        const vn_placed_link *link = &edits->links[i];
        const vn_voxel values[] = {
            link->ends[0], link->ends[1], {link->thirty_seconds, !link->given.is_one_way, !link->given.is_closed}};
        seed = vn_hash(values, sizeof values, seed);
    }
    return seed;
}
