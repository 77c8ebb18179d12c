#include "nav/sample.h"

#include "core/random.h"
#include "core/vector.h"

enum { REJECTION_SAMPLES = 256 };

typedef struct reservoir {
    const vn_level *level;
    vn_point centre;
    double radius;
    vn_voxel_test *test;
    const void *context;
    vn_random random;
    int64_t seen;
    vn_point chosen;
} reservoir;

static bool is_wanted(const reservoir *self, vn_voxel at) {
    return self->test(self->context, at) &&
           vn_distance(vn_level_centre_of(self->level, at), self->centre) <= self->radius;
}

static void offer_voxel(reservoir *self, vn_voxel at) {
    if (is_wanted(self, at) && vn_random_below(&self->random, ++self->seen) == 0)
        self->chosen = vn_level_centre_of(self->level, at);
}

static void offer_node(void *context, vn_ground_id id) {
    reservoir *self = context;
    offer_voxel(self, vn_ground_voxel(&self->level->ground, id));
}

// Few of a box's voxels are ground, so a walker's candidates are its nodes. Returns false for one that is not in use.
static bool draw_candidate(reservoir *self, vn_ibox box, vn_voxel *at) {
    const vn_ground *ground = &self->level->ground;
    if (vn_is_walker(self->level)) {
        vn_ground_id id = (vn_ground_id)vn_random_below(&self->random, ground->count);
        *at = vn_ground_voxel(ground, id);
        return !(ground->nodes[id].flags & VN_IS_UNUSED);
    }
    *at = box.low;
    at->x += vn_random_below(&self->random, box.high.x - box.low.x + 1);
    at->y += vn_random_below(&self->random, box.high.y - box.low.y + 1);
    at->z += vn_random_below(&self->random, box.high.z - box.low.z + 1);
    return true;
}

bool vn_sample_voxel(const vn_level *level, vn_point centre, double radius, vn_voxel_test *test, const void *context,
                     uint64_t *seed, vn_point *point) {
    vn_ibox box = {vn_level_voxel_at(level, vn_minus(centre, vn_all_axes(radius))),
                   vn_level_voxel_at(level, vn_plus(centre, vn_all_axes(radius)))};
    box = vn_ibox_overlap(box, vn_whole_ibox(level->solid.size));
    if (vn_ibox_is_empty(box)) return false;
    reservoir self = {level, centre, radius, test, context, .random = {*seed}};
    for (int attempt = 0; attempt < REJECTION_SAMPLES && !self.seen; attempt++) {
        vn_voxel at;
        self.seen = draw_candidate(&self, box, &at) && is_wanted(&self, at);
        if (self.seen) self.chosen = vn_level_centre_of(level, at);
    }
    // Rejection sampling failed, so few voxels pass or none does. Fall back on reservoir sampling over the whole box.
    if (!self.seen && vn_is_walker(level)) vn_visit_ground_in(&level->ground, box, offer_node, &self);
    else if (!self.seen)
        VN_FOR_EACH_VOXEL (at, box) offer_voxel(&self, at);
    *seed = self.random.state;
    if (self.seen) *point = self.chosen;
    return self.seen > 0;
}

static bool is_set(const void *bits, vn_voxel at) { return vn_bits_get(bits, at); }

int vn_level_random_point(const vn_level *level, vn_point centre, double radius, uint64_t *seed, vn_point *point) {
    return vn_sample_voxel(level, centre, radius, is_set, &level->passable, seed, point);
}
