#include "search/fastest.h"

#include "search/variants.h"

// What the passable space looks like, from one pass over its bits.
typedef struct texture {
    int64_t passable;
    double mean_run;    // of passable voxels along an axis
    double speck_share; // of the runs that start behind a lone blocked voxel
} texture;

static uint64_t word_or_blocked(const vn_bits *bits, int64_t word, int64_t y, int64_t z) {
    return vn_inside((vn_voxel){bits->row_words, bits->size.y, bits->size.z}, (vn_voxel){word, y, z})
               ? vn_bits_row(bits, y, z)[word]
               : 0;
}

static texture texture_of(const vn_bits *bits) {
    // An axis one voxel long, as in a 2D map, has no runs to speak of.
    const bool counts[3] = {bits->size.x > 1, bits->size.y > 1, bits->size.z > 1};
    int64_t runs = 1, specks = 0, axes = counts[0] + counts[1] + counts[2];
    for (int64_t z = 0; z < bits->size.z; z++)
        for (int64_t y = 0; y < bits->size.y; y++)
            for (int64_t word = 0; word < bits->row_words; word++) {
                uint64_t here = vn_bits_row(bits, y, z)[word], lone = ~here;
                const uint64_t before[3] = {here << 1 | word_or_blocked(bits, word - 1, y, z) >> 63,
                                            word_or_blocked(bits, word, y - 1, z),
                                            word_or_blocked(bits, word, y, z - 1)};
                if (here == UINT64_MAX && (before[0] & before[1] & before[2]) == UINT64_MAX) continue;
                const uint64_t after[3] = {here >> 1 | word_or_blocked(bits, word + 1, y, z) << 63,
                                           word_or_blocked(bits, word, y + 1, z),
                                           word_or_blocked(bits, word, y, z + 1)};
                for (int axis = 0; here && axis < 3; axis++) {
                    if (!counts[axis]) continue;
                    runs += __builtin_popcountll(here & ~before[axis]);
                    lone &= before[axis] & after[axis];
                }
                if (here && lone) specks += __builtin_popcountll(lone);
            }
    int64_t passable = vn_bits_count(bits);
    return (texture){passable, (double)(passable * axes) / (double)runs, (double)(specks * axes) / (double)runs};
}

// The thresholds lie between the levels on which each search was measured to win.
vn_status vn_choose_fastest(vn_planner *planner, vn_error *error) {
    const vn_planner_options *options = &planner->options;
    const vn_level *level = planner->level;
    texture seen = texture_of(&level->passable);
    // Among scattered specks nearly every voxel is a jump point, and so it is in a crawler's thin band round objects
    // in open space. Between close walls a jump saves little.
    bool is_speckled = seen.speck_share > 0.2 && seen.mean_run < 100, is_narrow = seen.mean_run < 8;
    bool is_rough =
        is_speckled || (is_narrow && 4 * seen.passable < vn_volume(level->solid.size) - vn_bits_count(&level->solid));
    bool is_tight = is_narrow && !is_rough;
    bool may_jump = !vn_why_no_jumps(options), can_meet = !vn_why_no_meeting(options);
    const char *variant = is_tight ? "corridor" : !is_rough && may_jump ? "jps" : "canonical";
    planner->engine = vn_engine_of(vn_variant_named(variant));
    // Walls make a plain heuristic weak, and two searches that meet make up for that. Landmarks need no such help.
    if (options->direction == VN_DIRECTION_AUTO)
        planner->direction = is_tight && can_meet && options->heuristic != VN_HEURISTIC_LANDMARK
                                 ? VN_DIRECTION_BIDIRECTIONAL
                                 : VN_DIRECTION_RACE;
    if (options->corners == VN_CORNERS_CUT) return VN_OK;
    return vn_pieces_create(&planner->pieces, &level->passable, &level->allocator, error);
}
