#include "level/regions_and_links.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "level/frame.h"
#include "level/ground/update.h"
#include "level/level.h"

#include <math.h>

void vn_region_init(vn_region *region, size_t size) {
    const vn_region defaults = {.multiplier = 1};
    vn_options_init(region, size, &defaults, sizeof defaults);
}

void vn_link_init(vn_link *link, size_t size) {
    const vn_link defaults = {.multiplier = 1};
    vn_options_init(link, size, &defaults, sizeof defaults);
}

static vn_status check_tags(uint32_t tags, vn_error *error) {
    return tags <= UINT16_MAX ? VN_OK
                              : VN_FAIL(error, VN_BAD_ARGUMENT, "tags must fit in 16 bits, but %u does not", tags);
}

static vn_id take_id(vn_edits *edits, vn_id *id) {
    if (!*id) *id = edits->last_id + 1;
    if (*id > edits->last_id) edits->last_id = *id;
    return *id;
}

static bool reserve_place(vn_level *level, vn_box_tree *tree, size_t leaves) {
    return vn_journal_reserve(&level->edits.journal, level->solid.size, &level->allocator) &&
           vn_box_tree_reserve(tree, leaves, &level->allocator);
}

vn_status vn_reserve_region(vn_level *level, vn_error *error) {
    vn_edits *edits = &level->edits;
    if (vn_reserve(&level->allocator, &edits->regions, edits->region_count + 1, sizeof *edits->regions) &&
        reserve_place(level, &edits->region_trees[0], 1) && reserve_place(level, &edits->region_trees[1], 1))
        return VN_OK;
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a region");
}

vn_status vn_reserve_link(vn_level *level, vn_error *error) {
    vn_edits *edits = &level->edits;
    if (edits->link_count == VN_MOST_LINKS)
        return VN_FAIL(error, VN_OVER_LIMIT, "a level can hold at most %d links", VN_MOST_LINKS);
    if (vn_reserve(&level->allocator, &edits->links, edits->link_count + 1, sizeof *edits->links) &&
        reserve_place(level, &edits->link_tree, 2))
        return VN_OK;
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a link");
}

static void note_link(vn_edits *edits, const vn_placed_link *link, vn_change_kind kind, bool adds_shortcut) {
    for (int end = 0; end < 2; end++)
        vn_note_change(edits, (vn_change){{link->ends[end], link->ends[end]}, kind, adds_shortcut});
}

vn_status vn_check_region(const vn_region *region, vn_error *error) {
    VN_TRY(vn_check_box(region->box, "a region's box", error));
    if (!(region->radius >= 0 && region->radius <= 1e100))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a region's radius must be 0 or more, not %g", region->radius);
    if (!(region->multiplier >= 1.0 / VN_SIXTEENTHS && region->multiplier <= VN_HIGHEST_MULTIPLIER))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a region's multiplier must be from 1/16 to 256, not %g",
                       region->multiplier);
    return check_tags(region->tags, error);
}

vn_status vn_place_region(vn_level *level, const vn_region *region, vn_id *id, vn_error *error) {
    VN_TRY(vn_check_region(region, error));
    vn_edits *edits = &level->edits;
    vn_area area = {(uint16_t)round(region->multiplier * VN_SIXTEENTHS), (uint16_t)region->tags};
    vn_box_tree *tree = &edits->region_trees[vn_is_cheap(area)];
    VN_TRY(vn_reserve_region(level, error));
    vn_point low = region->box.low, high = region->box.high;
    double radius = region->radius;
    vn_ibox box = {vn_level_voxel_at(level, (vn_point){low.x - radius, low.y - radius, low.z - radius}),
                   vn_level_voxel_at(level, (vn_point){high.x + radius, high.y + radius, high.z + radius})};
    box = vn_ibox_overlap(box, vn_whole_ibox(level->solid.size));
    vn_placed_region *placed = &edits->regions[edits->region_count++];
    *placed = (vn_placed_region){take_id(edits, id), *region, area, box, 0};
    placed->given.multiplier = (double)area.sixteenths / VN_SIXTEENTHS;
    if (!vn_ibox_is_empty(box)) placed->leaf = vn_box_tree_add(tree, box, placed->id);
    if (placed->leaf && vn_is_cheap(area)) edits->cheap_counts[area.sixteenths]++;
    vn_note_change(edits, (vn_change){box, VN_CHANGED_REGION, vn_is_cheap(area)});
    vn_refresh_ground_costs(level, box);
    return VN_OK;
}

vn_status vn_check_link(const vn_link *link, vn_error *error) {
    if (!(link->multiplier >= 0 && link->multiplier <= VN_HIGHEST_MULTIPLIER))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a link's multiplier must be from 0 to 256, not %g", link->multiplier);
    return check_tags(link->tags, error);
}

double vn_link_thirty_seconds(const vn_link *link, double length) {
    return fmax(round(length * link->multiplier * VN_THIRTY_SECONDS), 1);
}

vn_status vn_refuse_unusable_link(const vn_link *link, vn_error *error) {
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "no agent can use the link from %g,%g,%g to %g,%g,%g: its endpoints need two different passable "
                   "voxels within its snap distance of %g",
                   link->from.x, link->from.y, link->from.z, link->to.x, link->to.y, link->to.z, link->snap_distance);
}

vn_status vn_place_link(vn_level *level, const vn_link *link, const vn_voxel ends[2], vn_id *id, vn_error *error) {
    VN_TRY(vn_check_link(link, error));
    if (!vn_inside(level->solid.size, ends[0]) || !vn_inside(level->solid.size, ends[1]) ||
        vn_same_voxel(ends[0], ends[1]))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a link's endpoints must be in two different voxels inside the level");
    vn_edits *edits = &level->edits;
    VN_TRY(vn_reserve_link(level, error));
    int64_t cost = (int64_t)vn_link_thirty_seconds(link, vn_voxel_distance(level, ends[0], ends[1]));
    vn_placed_link *placed = &edits->links[edits->link_count++];
    *placed = (vn_placed_link){take_id(edits, id), *link, {ends[0], ends[1]}, cost, {0}};
    placed->given.from = vn_level_centre_of(level, ends[0]);
    placed->given.to = vn_level_centre_of(level, ends[1]);
    for (int end = 0; end < 2; end++)
        placed->leaves[end] = vn_box_tree_add(&edits->link_tree, (vn_ibox){ends[end], ends[end]}, placed->id);
    for (int end = 0; end < 2; end++) vn_refresh_ground_costs(level, (vn_ibox){ends[end], ends[end]});
    note_link(edits, placed, VN_CHANGED_LINK, !link->is_closed);
    return VN_OK;
}

bool vn_open_link(vn_level *level, vn_id id, bool is_open) {
    vn_placed_link *link = vn_link_with_id(&level->edits, id);
    if (!link) return false;
    if (!link->given.is_closed != is_open) note_link(&level->edits, link, VN_CHANGED_DOOR, is_open);
    link->given.is_closed = !is_open;
    return true;
}

bool vn_remove_region_or_link(vn_level *level, vn_id id) {
    vn_edits *edits = &level->edits;
    const vn_placed_region *region = vn_region_with_id(edits, id);
    const vn_placed_link *link = vn_link_with_id(edits, id);
    if (region) {
        vn_box_tree_remove(&edits->region_trees[vn_is_cheap(region->area)], region->leaf);
        if (region->leaf && vn_is_cheap(region->area)) edits->cheap_counts[region->area.sixteenths]--;
        vn_note_change(edits, (vn_change){region->box, VN_CHANGED_REGION, false});
        vn_refresh_ground_costs(level, region->box);
        vn_remove_at(edits->regions, &edits->region_count, sizeof *region, (size_t)(region - edits->regions));
    } else if (link) {
        for (int end = 0; end < 2; end++) vn_box_tree_remove(&edits->link_tree, link->leaves[end]);
        for (int end = 0; end < 2; end++) vn_refresh_ground_costs(level, (vn_ibox){link->ends[end], link->ends[end]});
        note_link(edits, link, VN_CHANGED_LINK, false);
        vn_remove_at(edits->links, &edits->link_count, sizeof *link, (size_t)(link - edits->links));
    }
    return region || link;
}
