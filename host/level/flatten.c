#include "level/flatten.h"

#include "level/level.h"

bool vn_flatten_level(vn_level *level) {
    vn_edits *edits = &level->edits;
    if (vn_is_bare(edits)) return false;
    while (edits->obstacle_count) vn_obstacle_free(&edits->obstacles[--edits->obstacle_count]);
    while (edits->barrier_count) vn_placed_barrier_free(&edits->barriers[--edits->barrier_count]);
    vn_box_tree_free(&edits->obstacle_tree);
    vn_box_tree_free(&edits->closed_barriers);
    vn_prepared_free(&level->prepared);
    vn_note_overhaul(edits);
    return true;
}
