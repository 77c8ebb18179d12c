// The outdoors is the unsheltered free space that joins the boundary. What it leaves of the passable space is indoors,
// and the openings are the patches where the two meet, so plugging them all seals the indoors.
#include "inside/leak.h"

#include "core/error.h"
#include "core/memory.h"
#include "grid/blit.h"
#include "grid/selection.h"
#include "inside/outdoors.h"
#include "level/ball.h"
#include "level/level.h"

// An indoor part must hold this share of the votes, or it is only a nook in open country.
static const double LEAST_INDOOR_SHARE = 0.3;

// The working volumes, which all have the level's size.
typedef struct leak_search {
    const vn_level *level;
    const vn_bits *space;
    vn_bits rim; // the part of the space that is beyond the inner box
    vn_bits outdoors;
    vn_selection selection;
    vn_error *error;
} leak_search;

vn_ibox vn_inner_box(const vn_level *level) {
    bool is_closed = level->agent.boundary == VN_BOUNDARY_CLOSED;
    int margin = is_closed ? vn_ball_reach(vn_blocking_ball(&level->agent, level->voxel_size)) : 0;
    return vn_ibox_overlap(vn_bits_bounding_box(&level->solid), vn_away_from_boundary(level->solid.size, margin + 1));
}

// Leaves `indoors` empty if no part has enough votes.
static vn_status find_indoors(leak_search *self, vn_votes votes, vn_bits *indoors) {
    VN_TRY(vn_bits_create(indoors, self->space->size, &self->level->allocator, self->error));
    vn_blend_whole(indoors, self->space, VN_COPY);
    vn_blend_whole(indoors, &self->outdoors, VN_AND_NOT);
    VN_TRY(vn_selection_create(&self->selection, indoors, &self->level->allocator, self->error));
    double *weights = vn_tally(votes, &self->selection.components, &self->level->allocator);
    if (!weights) return VN_FAIL(self->error, VN_NO_MEMORY, "not enough memory to look for leaks");
    double least = LEAST_INDOOR_SHARE * vn_total_weight(votes);
    for (int64_t i = 0; i < self->selection.components.count; i++) self->selection.is_kept[i] = weights[i] > least;
    vn_free(weights);
    vn_clear_unselected(&self->selection, indoors);
    return VN_OK;
}

static vn_status find_leak_with(leak_search *self, vn_faces faces, vn_votes votes, vn_leak *leak) {
    vn_bits_free(&self->outdoors);
    vn_selection_free(&self->selection);
    VN_TRY(vn_find_outdoors(&self->outdoors, self->level, faces, &self->rim, self->error));
    VN_TRY(find_indoors(self, votes, &leak->indoors));
    if (vn_bits_count(&leak->indoors))
        VN_TRY(vn_find_openings(&leak->openings, &leak->opening_count, self->level, &leak->indoors, &self->outdoors,
                                self->error));
    if (!leak->opening_count) vn_bits_free(&leak->indoors);
    vn_blend_whole(&self->outdoors, self->space, VN_AND);
    leak->is_leaking = vn_bits_count(&self->outdoors) > 0;
    return VN_OK;
}

static int64_t total_area(const vn_leak *leak) {
    int64_t area = 0;
    for (size_t i = 0; i < leak->opening_count; i++) area += leak->openings[i].area;
    return leak->opening_count ? area : INT64_MAX;
}

// The backs of faces keep a yard between two wings outdoors. But where winding is careless they cut off real rooms,
// which shows as faces that no longer look indoors.
static vn_status is_improvement(const leak_search *self, vn_faces faces, const vn_leak *with_backs,
                                const vn_leak *without, bool *is_better) {
    *is_better = total_area(with_backs) < total_area(without);
    if (!*is_better || !without->opening_count) return VN_OK;
    vn_votes votes;
    vn_status status = vn_cast_votes(&votes, self->level, faces, self->error);
    vn_keep_votes_in(&votes, &without->indoors);
    double before = vn_total_weight(votes);
    vn_keep_votes_in(&votes, &with_backs->indoors);
    *is_better = vn_total_weight(votes) >= 0.995 * before;
    vn_free(votes.items);
    return status;
}

static vn_status search(leak_search *self, vn_faces faces, vn_votes votes, vn_leak *leak) {
    const vn_level *level = self->level;
    VN_TRY(vn_bits_create(&self->rim, self->space->size, &level->allocator, self->error));
    vn_blend_whole(&self->rim, self->space, VN_COPY);
    vn_ibox inner = vn_inner_box(level);
    vn_bits_fill_box(&self->rim, inner.low, (vn_voxel){inner.high.x + 1, inner.high.y + 1, inner.high.z + 1}, false);
    if (!vn_bits_count(&self->rim)) return VN_OK;
    VN_TRY(find_leak_with(self, (vn_faces){0}, votes, leak));
    if (!faces.count) return VN_OK;

    vn_leak other = {0};
    vn_status status = find_leak_with(self, faces, votes, &other);
    bool is_better = false;
    if (status == VN_OK) status = is_improvement(self, faces, &other, leak, &is_better);
    if (status == VN_OK && is_better) {
        vn_leak worse = *leak;
        *leak = other;
        other = worse;
    }
    vn_leak_free(&other);
    return status;
}

vn_status vn_find_leak(vn_leak *leak, const vn_level *level, vn_faces faces, const vn_bits *space, vn_votes votes,
                       vn_error *error) {
    *leak = (vn_leak){0};
    leak_search self = {.level = level, .space = space, .error = error};
    vn_status status = search(&self, faces, votes, leak);
    vn_bits_free(&self.rim);
    vn_bits_free(&self.outdoors);
    vn_selection_free(&self.selection);
    return status;
}

void vn_leak_free(vn_leak *leak) {
    vn_bits_free(&leak->indoors);
    vn_free(leak->openings);
    *leak = (vn_leak){0};
}
