#include "inside/inside.h"

#include "core/error.h"
#include "core/memory.h"
#include "grid/blit.h"
#include "grid/selection.h"
#include "inside/ground_votes.h"
#include "inside/shelter.h"
#include "level/level.h"
#include "level/prune.h"
#include "voxelise/scene.h"

typedef struct election {
    vn_votes votes;
    vn_selection selection; // of the passable voxels; it ends with the winner selected
    double *weights;
    vn_inside_choice choice;
} election;

static void election_free(election *self) {
    vn_free(self->votes.items);
    vn_selection_free(&self->selection);
    vn_free(self->weights);
}

// Returns -1 if no component but `excluded` has a vote that counts. Those that reach the boundary are selected.
static int64_t best_component(const election *self, double outdoor_factor, int64_t excluded) {
    int64_t best = -1;
    double most = 0;
    for (int64_t i = 0; i < self->selection.components.count; i++) {
        double weight = self->weights[i] * (self->selection.is_kept[i] ? outdoor_factor : 1);
        if (i == excluded || weight <= most) continue;
        best = i;
        most = weight;
    }
    return best;
}

static vn_point point_in(const election *self, const vn_level *level, int64_t component) {
    const vn_vote *vote = self->votes.items;
    while (vn_component_at(&self->selection.components, vote->at) != component) vote++;
    return vn_level_centre_of(level, vote->at);
}

// The caller must free the election even if this fails.
static vn_status elect(election *self, const vn_level *level, vn_faces faces, vn_error *error) {
    *self = (election){0};
    VN_TRY(vn_cast_votes(&self->votes, level, faces, error));
    if (!self->votes.count) return VN_OK;
    VN_TRY(vn_selection_create(&self->selection, &level->passable, &level->allocator, error));
    self->weights = vn_tally(self->votes, &self->selection.components, &level->allocator);
    if (!self->weights) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to find the level's inside");
    vn_select_beyond(&self->selection, vn_inner_box(level));
    int64_t winner = best_component(self, 1. / 3, -1), next = best_component(self, 0, winner);
    if (winner < 0) return VN_OK;
    for (int64_t i = 0; i < self->selection.components.count; i++) self->selection.is_kept[i] = i == winner;
    double total = vn_total_weight(self->votes);
    self->choice = (vn_inside_choice){.share = self->weights[winner] / total, .at = point_in(self, level, winner)};
    if (next < 0) return VN_OK;
    self->choice.next_share = self->weights[next] / total;
    self->choice.next_at = point_in(self, level, next);
    return VN_OK;
}

static vn_status choose_ground(vn_inside_choice *choice, const vn_level *level, vn_faces faces, vn_error *error) {
    vn_ground_winner winners[2];
    vn_status status = vn_elect_ground(winners, level, faces, error);
    *choice = (vn_inside_choice){.share = winners[0].share,
                                 .at = vn_level_centre_of(level, winners[0].at),
                                 .next_share = winners[1].share,
                                 .next_at = vn_level_centre_of(level, winners[1].at)};
    return status;
}

vn_status vn_choose_inside(vn_inside_choice *choice, const vn_level *level, vn_faces faces, vn_error *error) {
    if (vn_is_walker(level)) return choose_ground(choice, level, faces, error);
    election self;
    vn_status status = elect(&self, level, faces, error);
    *choice = self.choice;
    election_free(&self);
    return status;
}

vn_status vn_level_keep_inside(vn_level *level, const vn_scene *scene, vn_error *error) {
    if (!level || !scene) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_keep_inside was given a null pointer");
    vn_inside_choice choice;
    VN_TRY(vn_choose_inside(&choice, level, (vn_faces){.corners = scene->triangles, .count = scene->triangle_count},
                            error));
    if (choice.share == 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "none of the scene's triangles faces space that the agent fits in");
    return vn_level_keep_reachable(level, &choice.at, 1, error);
}

static vn_status vote_with_points(vn_votes *votes, const vn_level *level, const vn_point *points, size_t count,
                                  vn_error *error) {
    *votes = (vn_votes){vn_allocate(&level->allocator, count, sizeof *votes->items), count};
    if (!votes->items) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to look for leaks");
    for (size_t i = 0; i < count; i++) {
        votes->items[i].weight = 1;
        VN_TRY(vn_seed_voxel(level, points[i], &votes->items[i].at, error));
    }
    return VN_OK;
}

vn_status vn_find_level_leak(vn_leak *leak, const vn_level *level, vn_faces faces, const vn_point *points, size_t count,
                             vn_error *error) {
    *leak = (vn_leak){0};
    vn_votes votes;
    vn_status status =
        count ? vote_with_points(&votes, level, points, count, error) : vn_cast_votes(&votes, level, faces, error);
    if (status == VN_OK) status = vn_find_leak(leak, level, faces, &level->passable, votes, error);
    vn_free(votes.items);
    if (status != VN_OK || !count || !faces.count || !leak->is_leaking || leak->opening_count) return status;
    // The points are outdoors, but the space may still have an indoor part.
    vn_leak_free(leak);
    return vn_find_level_leak(leak, level, faces, NULL, 0, error);
}

static vn_status keep_in_front(vn_playable *playable, const vn_level *level, vn_faces faces, vn_error *error) {
    vn_bits in_front;
    vn_status status = vn_find_shelter(&in_front, level, faces, 1, error);
    if (status == VN_OK) {
        vn_blend_whole(&in_front, &playable->voxels, VN_AND);
        if (vn_bits_count(&in_front)) vn_blend_whole(&playable->voxels, &in_front, VN_COPY);
        playable->kind = VN_PLAYABLE_OPEN;
    }
    vn_bits_free(&in_front);
    return status;
}

static vn_status narrow_to_inside(vn_playable *playable, election *self, const vn_level *level, vn_faces faces,
                                  vn_error *error) {
    vn_clear_unselected(&self->selection, &playable->voxels);
    vn_selection_free(&self->selection);
    vn_keep_votes_in(&self->votes, &playable->voxels);
    playable->kind = VN_PLAYABLE_SEALED;
    vn_leak leak;
    vn_status status = vn_find_leak(&leak, level, faces, &playable->voxels, self->votes, error);
    if (status == VN_OK && leak.opening_count) {
        vn_blend_whole(&playable->voxels, &leak.indoors, VN_COPY);
        playable->kind = VN_PLAYABLE_INDOORS;
        playable->opening = leak.openings[0].at;
    }
    bool is_open = status == VN_OK && leak.is_leaking && !leak.opening_count;
    vn_leak_free(&leak);
    return is_open ? keep_in_front(playable, level, faces, error) : status;
}

vn_status vn_find_playable(vn_playable *playable, const vn_level *level, vn_faces faces, vn_error *error) {
    *playable = (vn_playable){.kind = VN_PLAYABLE_ANYWHERE};
    VN_TRY(vn_bits_create(&playable->voxels, level->passable.size, &level->allocator, error));
    vn_blend_whole(&playable->voxels, &level->passable, VN_COPY);
    election self;
    vn_status status = elect(&self, level, faces, error);
    if (status == VN_OK && self.choice.share > 0) status = narrow_to_inside(playable, &self, level, faces, error);
    election_free(&self);
    return status;
}
