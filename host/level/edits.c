#include "level/edits.h"

#include "core/memory.h"

#include <string.h>

size_t vn_index_of_id(const void *items, size_t count, size_t size, vn_id id) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        vn_id found;
        memcpy(&found, (const char *)items + middle * size, sizeof found);
        if (found == id) return middle;
        if (found < id) low = middle + 1;
        else high = middle;
    }
    return count;
}

void vn_remove_at(void *items, size_t *count, size_t size, size_t index) {
    char *item = (char *)items + index * size;
    memmove(item, item + size, (--*count - index) * size);
}

vn_placed_region *vn_region_with_id(const vn_edits *edits, vn_id id) {
    size_t index = vn_index_of_id(edits->regions, edits->region_count, sizeof *edits->regions, id);
    return index < edits->region_count ? &edits->regions[index] : NULL;
}

vn_placed_link *vn_link_with_id(const vn_edits *edits, vn_id id) {
    size_t index = vn_index_of_id(edits->links, edits->link_count, sizeof *edits->links, id);
    return index < edits->link_count ? &edits->links[index] : NULL;
}

vn_obstacle *vn_obstacle_with_id(const vn_edits *edits, vn_id id) {
    size_t at = vn_index_of_id(edits->obstacle_slots, edits->obstacle_count, sizeof *edits->obstacle_slots, id);
    return at < edits->obstacle_count ? &edits->obstacles[edits->obstacle_slots[at].index] : NULL;
}

vn_ibox vn_carve_ibox(const vn_carve *carve) {
    vn_ibox gained = vn_patch_ibox(carve->gained), lost = vn_patch_ibox(carve->lost);
    return vn_ibox_is_empty(lost) ? gained : vn_ibox_is_empty(gained) ? lost : vn_ibox_union(gained, lost);
}

void vn_carve_free(vn_carve *carve) {
    vn_bits_free(&carve->gained.bits);
    vn_bits_free(&carve->lost.bits);
}

static void forget_carves(vn_carve_log *log) {
    for (size_t index = 0; index < log->count; index++) vn_carve_free(&log->items[index]);
    vn_free(log->items);
    vn_box_tree_free(&log->tree);
    *log = (vn_carve_log){0};
}

void vn_note_change(vn_edits *edits, vn_change change) {
    edits->voxel_changes += change.kind == VN_CHANGED_VOXELS;
    edits->cost_changes += change.kind == VN_CHANGED_REGION || change.kind == VN_CHANGED_LINK;
    edits->door_changes += change.kind == VN_CHANGED_DOOR;
    vn_journal_record(&edits->journal, change);
}

void vn_note_overhaul(vn_edits *edits) {
    forget_carves(&edits->carves);
    edits->overhauls++;
    edits->voxel_changes++;
    edits->journal.oldest = ++edits->journal.revision;
}

void vn_obstacle_free(vn_obstacle *obstacle) {
    vn_bits_free(&obstacle->shape.bits);
    vn_bits_free(&obstacle->beneath.bits);
}

void vn_placed_barrier_free(vn_placed_barrier *barrier) {
    vn_bits_free(&barrier->shape.bits);
    vn_bits_free(&barrier->barred.bits);
}

void vn_edits_free(vn_edits *edits) {
    for (size_t index = 0; index < edits->barrier_count; index++) vn_placed_barrier_free(&edits->barriers[index]);
    vn_free(edits->barriers);
    vn_box_tree_free(&edits->closed_barriers);
    forget_carves(&edits->carves);
    for (size_t index = 0; index < edits->obstacle_count; index++) vn_obstacle_free(&edits->obstacles[index]);
    vn_free(edits->obstacles);
    vn_free(edits->obstacle_slots);
    vn_free(edits->regions);
    vn_free(edits->links);
    vn_box_tree_free(&edits->region_trees[0]);
    vn_box_tree_free(&edits->region_trees[1]);
    vn_box_tree_free(&edits->link_tree);
    vn_box_tree_free(&edits->obstacle_tree);
    vn_bits_free(&edits->pruned);
    vn_free(edits->journal.ring);
}
