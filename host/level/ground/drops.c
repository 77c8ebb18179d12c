#include "level/ground/drops.h"

static bool is_in_level(const vn_ground *ground, vn_foothold at) {
    return at.u >= 0 && at.u < ground->columns_u && at.v >= 0 && at.v < ground->columns_v;
}

static int32_t layers_of(const vn_walker_job *job) { return job->size[job->axes[2]]; }

static vn_bit bit_of(const vn_walker_job *job, vn_foothold at) {
    vn_voxel voxel = vn_voxel_of_foothold(job, at);
    return (voxel.z * job->size[1] + voxel.y) * job->row_words * 64 + voxel.x;
}

// The highest solid voxel of a column from `first` up to, but not including, `end`; -1 if there is none.
static int32_t highest_solid(const vn_level *level, vn_foothold column, int32_t first, int32_t end) {
    const vn_walker_job *job = &level->ground.job;
    column.w = (int32_t)vn_min(end, layers_of(job)) - 1;
    vn_bit up = vn_walker_stride(job, 2);
    for (vn_bit bit = bit_of(job, column); column.w >= first && column.w >= 0; column.w--, bit -= up)
        if (vn_has_bit(level->solid.words, bit)) return column.w;
    return -1;
}

bool vn_is_column_free(const vn_level *level, vn_foothold column, int32_t first, int32_t end) {
    return highest_solid(level, column, first, end) < 0;
}

static bool has_footing(const vn_level *level, vn_foothold at) {
    const vn_walker_job *job = &level->ground.job;
    for (int depth = 0; job->has_steep && depth <= job->step && at.w-- > 0; depth++)
        if (vn_has_bit(level->solid.words, bit_of(job, at)) && !vn_has_bit(level->footing.steep.words, bit_of(job, at)))
            return true;
    return !job->has_steep;
}

static vn_foothold moved(vn_foothold at, int side, int32_t columns) {
    *(side < 2 ? &at.u : &at.v) += side % 2 ? -columns : columns;
    return at;
}

// Moves to the standing voxel in the next column that is at most a step higher, or `fall` lower.
static bool cross_side(const vn_level *level, vn_foothold *at, int side, int32_t fall) {
    const vn_walker_job *job = &level->ground.job;
    vn_foothold from = *at, to = moved(from, side, 1);
    if (!is_in_level(&level->ground, to)) return false;
    to.w = highest_solid(level, to, from.w - fall - 1, from.w + job->height) + 1;
    *at = to;
    return to.w > 0 && to.w <= from.w + job->step && to.w < layers_of(job) && has_footing(level, to) &&
           vn_is_column_free(level, to, from.w + job->height, to.w + job->height) &&
           vn_is_column_free(level, from, from.w + job->height, to.w + job->height);
}

static bool is_passable(const vn_level *level, vn_foothold at) {
    return vn_has_bit(level->passable.words, bit_of(&level->ground.job, at));
}

// The body passes at the height of `at`, and is as wide as the margin on each side.
static bool has_room_beside(const vn_level *level, vn_foothold at, int side) {
    const vn_walker_job *job = &level->ground.job;
    for (int offset = -job->margin; offset <= job->margin; offset++) {
        vn_foothold column = moved(at, side ^ 2, offset);
        if (is_in_level(&level->ground, column) &&
            !vn_is_column_free(level, column, at.w + job->step, at.w + job->height))
            return false;
    }
    return true;
}

// A closed barrier takes away only passable voxels, and a drop goes through others.
static bool is_barred(const vn_level *level, vn_foothold from, vn_foothold to) {
    const vn_edits *edits = &level->edits;
    vn_ibox way =
        vn_ibox_between(vn_voxel_of_foothold(&level->ground.job, from), vn_voxel_of_foothold(&level->ground.job, to));
    vn_box_walk walk;
    vn_box_walk_start(&walk, &edits->closed_barriers, way);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
        vn_patch shape =
            edits->barriers[vn_index_of_id(edits->barriers, edits->barrier_count, sizeof *edits->barriers, leaf->item)]
                .shape;
        vn_ibox both = vn_ibox_from(shape.corner, vn_ibox_overlap(way, vn_patch_ibox(shape)));
        VN_FOR_EACH_VOXEL (at, both)
            if (vn_bits_get(&shape.bits, at)) return true;
    }
    return false;
}

// A margin is up to 1.5 times as wide along an axis where its edge is oblique.
bool vn_find_drop(const vn_level *level, vn_foothold from, int side, vn_foothold *landing) {
    const vn_walker_job *job = &level->ground.job;
    vn_foothold way[4 * VN_WIDEST_MARGIN + 2], at = from; // a column at a time, at the height where the body passes it
    int count = 0;
    for (;; count++) {
        way[count] = at;
        if (!cross_side(level, &at, side, job->drop)) return false;
        if (at.w < way[count].w - job->step) break;
        if (count == 2 * job->margin || is_passable(level, at)) return false;
    }
    vn_foothold foot = at;
    for (int steps = 0; way[count + 1] = moved(way[count], side, 1), count++, !is_passable(level, at); steps++)
        if (steps == 2 * job->margin || !cross_side(level, &at, side, job->step)) return false;
    *landing = at;
    if (!vn_level_allows_drop_from(level, vn_voxel_of_foothold(job, from)) ||
        is_barred(level, from, (vn_foothold){foot.u, foot.v, way[count].w}) ||
        is_barred(level, (vn_foothold){foot.u, foot.v, way[count].w}, foot) || is_barred(level, foot, at))
        return false;
    for (; job->margin && count; count--)
        if (!has_room_beside(level, way[count], side)) return false;
    return true;
}
