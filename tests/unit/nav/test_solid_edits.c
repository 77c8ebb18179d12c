// Random carves, obstacles, barriers, prunings and reloads, against a model that bakes the whole level by brute force.
#include "level/bare.h"
#include "level/staging.h"
#include "oracle/fields.h"
#include "support/holes.h"
#include "support/scenes.h"
#include "support/simulation.h"

#include <math.h>
#include <stdlib.h>

enum { SLOTS = 3, MOST_VOXELS = 864 };

typedef struct voxel_set {
    bool has[MOST_VOXELS];
} voxel_set;

typedef struct level_model {
    vn_random random;
    vn_level *level;
    vn_voxel size;
    voxel_set own, pruned, obstacles[SLOTS], barriers[SLOTS];
    voxel_set fits, bare_fits; // the full bakes of all the solids, and of the level's own
    vn_id ids[SLOTS];
    bool is_closed[SLOTS];
    vn_barrier_rectangle rectangles[SLOTS];
    int revived, left_pruned, lost; // carves that did so to some voxel
} level_model;

#define IN(set, at) ((set).has[index_of(model->size, at)])

static int64_t below(level_model *model, int64_t limit) { return vn_random_below(&model->random, limit); }

static voxel_set set_of(const level_model *model, vn_patch patch) {
    voxel_set set = {0};
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size))
        IN(set, at) =
            vn_bits_has(&patch.bits, (vn_voxel){at.x - patch.corner.x, at.y - patch.corner.y, at.z - patch.corner.z});
    return set;
}

static vn_level *level_with_solids(const level_model *model, const voxel_set *solids) {
    vn_level *level;
    assert_ok(vn_level_from_bytes(model->size, (const uint8_t *)solids->has, NULL, &level, NULL));
    return level;
}

static voxel_set fully_baked(const level_model *model, const voxel_set *solids, const vn_agent *agent) {
    vn_level *level = level_with_solids(model, solids);
    voxel_set fits = {0};
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size)) IN(fits, at) = vn_reference_passable(level, agent, at);
    vn_level_destroy(level);
    return fits;
}

static voxel_set all_solids(const level_model *model) {
    voxel_set solids = model->own;
    for (int slot = 0; slot < SLOTS; slot++)
        for (size_t at = 0; at < MOST_VOXELS; at++) solids.has[at] |= model->obstacles[slot].has[at];
    return solids;
}

static void bake_model(level_model *model, const vn_agent *agent, bool has_new_bare) {
    voxel_set solids = all_solids(model);
    if (has_new_bare) model->bare_fits = fully_baked(model, &model->own, agent);
    model->fits = model->level->edits.obstacle_count ? fully_baked(model, &solids, agent) : model->bare_fits;
}

static vn_voxel beside(vn_voxel at, int face) {
    int64_t by = face % 2 ? 1 : -1;
    return (vn_voxel){at.x + by * (face / 2 == 0), at.y + by * (face / 2 == 1), at.z + by * (face / 2 == 2)};
}

static bool touches(const level_model *model, const voxel_set *set, vn_voxel at) {
    for (int face = 0; face < 6; face++)
        if (vn_inside(model->size, beside(at, face)) && IN(*set, beside(at, face))) return true;
    return false;
}

static void spread(const level_model *model, voxel_set *reached, const voxel_set *within) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size)) {
            if (IN(*within, at) && !IN(*reached, at) && touches(model, reached, at))
                has_grown = IN(*reached, at) = true;
        }
    }
}

static void expect_voxels(const level_model *model) {
    const vn_level *level = model->level;
    voxel_set solids = all_solids(model);
    vn_bare_level bare;
    assert_ok(vn_bare_level_create(&bare, level, NULL));
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size)) {
        bool is_passable = IN(model->fits, at) && !IN(model->pruned, at);
        for (int slot = 0; slot < SLOTS; slot++)
            is_passable &= !(model->is_closed[slot] && IN(model->barriers[slot], at));
        assert_int_equal(vn_level_is_solid(level, at), IN(solids, at));
        assert_int_equal(vn_level_is_passable(level, at), is_passable);
        assert_int_equal(vn_level_is_solid(&bare.level, at), IN(model->own, at));
        assert_int_equal(vn_level_is_passable(&bare.level, at), IN(model->bare_fits, at) && !IN(model->pruned, at));
    }
    vn_bare_level_free(&bare);
}

static vn_scene *random_scene(level_model *model) {
    vn_voxel near = random_voxel(&model->random, model->size);
    for (int tries = 0; tries < 8 && !IN(model->own, near); tries++) near = random_voxel(&model->random, model->size);
    vn_point at = vn_level_centre_of(model->level, near);
    vn_point reach = vn_all_axes(0.4 + 2.8 * pow(vn_random_unit(&model->random), 2));
    vn_scene *scene = empty_scene();
    if (below(model, 2)) assert_ok(vn_scene_add_sphere(scene, at, reach.x, NULL));
    else assert_ok(vn_scene_add_box(scene, (vn_box){vn_minus(at, reach), vn_plus(at, reach)}, NULL));
    return scene;
}

static voxel_set voxelised(const level_model *model, const vn_scene *scene) {
    vn_voxel size = model->size;
    vn_level *level = level_of(scene, 1, &(vn_box){{0, 0, 0}, {(double)size.x, (double)size.y, (double)size.z}});
    voxel_set set = set_of(model, vn_whole_patch(&level->solid));
    vn_level_destroy(level);
    return set;
}

// Pruned space returns where newly opened voxels join it to kept ones. Those that join only pruned space are pruned.
static void prune_after_carve(level_model *model, const voxel_set *before, const voxel_set *after) {
    voxel_set kept = {0}, rest = {0}, joined = {0}, dropped = {0};
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size)) {
        IN(kept, at) = IN(*after, at) && IN(*before, at) && !IN(model->pruned, at);
        IN(rest, at) = IN(*after, at) && !IN(kept, at);
        IN(dropped, at) = IN(*after, at) && IN(model->pruned, at);
    }
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size))
        IN(joined, at) = IN(rest, at) && !IN(*before, at) && touches(model, &kept, at);
    spread(model, &joined, &rest);
    spread(model, &dropped, &rest);
    bool revived = false, left_pruned = false, lost = false;
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size)) {
        revived |= IN(model->pruned, at) && IN(joined, at);
        IN(model->pruned, at) = IN(dropped, at) && !IN(joined, at);
        left_pruned |= IN(model->pruned, at) && !IN(*before, at);
        lost |= IN(*before, at) && !IN(*after, at);
    }
    model->revived += revived;
    model->left_pruned += left_pruned;
    model->lost += lost;
}

static void carve(level_model *model) {
    vn_scene *scene = random_scene(model);
    voxel_set shape = voxelised(model, scene), before = model->bare_fits;
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size)) IN(model->own, at) &= !IN(shape, at);
    bake_model(model, &model->level->agent, true);
    prune_after_carve(model, &before, &model->bare_fits);
    assert_ok(vn_level_carve(model->level, scene, (vn_point){0}, NULL, NULL));
    vn_scene_destroy(scene);
}

static void edit_obstacle(level_model *model, int64_t slot) {
    vn_scene *scene = random_scene(model);
    vn_id *id = &model->ids[slot];
    model->obstacles[slot] = voxelised(model, scene);
    if (!*id) assert_ok(vn_level_add_obstacle(model->level, scene, (vn_point){0}, id, NULL));
    else if (below(model, 2)) assert_ok(vn_level_move_obstacle(model->level, *id, scene, (vn_point){0}, NULL));
    else {
        assert_ok(vn_level_remove(model->level, *id, NULL));
        model->obstacles[slot] = (voxel_set){0};
        *id = 0;
    }
    bake_model(model, &model->level->agent, false);
    vn_scene_destroy(scene);
}

static void add_barriers(level_model *model) {
    for (int slot = 0; slot < SLOTS; slot++) {
        assert_ok(vn_add_barrier(model->level, (vn_id)slot, &model->rectangles[slot], NULL));
        model->barriers[slot] = set_of(model, model->level->edits.barriers[slot].shape);
        assert_true(vn_open_barrier(model->level, (vn_id)slot, !model->is_closed[slot]));
    }
}

// Barriers count as open.
static void prune(level_model *model) {
    vn_voxel seed = random_end(&model->random, model->level);
    bool has_islands = model->level->agent.kind == VN_AGENT_CRAWLER && model->level->edits.obstacle_count;
    if (!vn_level_is_passable(model->level, seed) || has_islands) return;
    voxel_set open = model->fits, reached = {0};
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size)) IN(open, at) &= !IN(model->pruned, at);
    IN(reached, seed) = true;
    spread(model, &reached, &open);
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size)) IN(model->pruned, at) |= IN(open, at) && !IN(reached, at);
    vn_point point = vn_level_centre_of(model->level, seed);
    assert_ok(vn_level_keep_reachable(model->level, &point, 1, NULL));
}

static void bake_again(level_model *model) {
    vn_agent agent = model->level->agent;
    agent.radius = below(model, 2) ? 0 : 0.6 + (double)below(model, 3) * 0.5;
    agent.max_wall = below(model, 2) ? INFINITY : agent.radius + 1.2;
    agent.kind = vn_kind_for_max_wall(agent.max_wall);
    agent.shape = (vn_shape)below(model, 2);
    agent.boundary = (vn_boundary)below(model, 2);
    bake_model(model, &agent, true);
    assert_ok(vn_level_bake(model->level, &agent, NULL));
    model->pruned = (voxel_set){0};
}

// Replaces the level with one made from its bare voxels and its obstacles' shapes, last id first.
static void reload(level_model *model) {
    vn_level *old = model->level;
    vn_bare_level bare;
    assert_ok(vn_bare_level_create(&bare, old, NULL));
    model->level = level_with_solids(model, &model->own);
    model->level->agent = old->agent;
    vn_blend_whole(&model->level->passable, &bare.level.passable, VN_COPY);
    vn_bare_level_free(&bare);
    add_barriers(model);
    for (size_t at = old->edits.obstacle_count; at--;) {
        const vn_obstacle *obstacle = vn_obstacle_with_id(&old->edits, old->edits.obstacle_slots[at].id);
        vn_staged_edit edit;
        assert_ok(vn_stage_add_obstacle(&edit, model->level, obstacle->id, &obstacle->shape, NULL));
        vn_commit_edit(&edit);
    }
    vn_level_destroy(old);
}

static void start_model(level_model *model, int turn) {
    static const vn_voxel sizes[] = {{70, 4, 3}, {12, 9, 8}, {36, 24, 1}};
    vn_voxel size = sizes[turn % 3];
    *model = (level_model){{(uint64_t)turn},
                           .size = size,
                           .revived = model->revived,
                           .left_pruned = model->left_pruned,
                           .lost = model->lost};
    vn_voxel walls[2] = {random_voxel(&model->random, size), random_voxel(&model->random, size)};
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(model->size))
        IN(model->own, at) = at.x == walls[0].x || at.x / 3 == walls[1].x / 3 || (size.y > 5 && at.y == walls[0].y) ||
                             !below(model, 150);
    model->level = level_with_solids(model, &model->own);
    for (int slot = 0; slot < SLOTS; slot++)
        model->rectangles[slot] = random_rectangle(&model->random, model->level, 8);
    add_barriers(model);
    bake_again(model);
    if (turn % 4) prune(model);
}

static void edits_give_the_voxels_of_a_full_bake(void **state) {
    (void)state;
    level_model *model = calloc(1, sizeof *model);
    assert_non_null(model);
    for (int turn = 0; turn < turns(48); turn++) {
        start_model(model, turn);
        for (int round = 0; round < 20; round++) {
            int64_t kind = below(model, 20), slot = below(model, SLOTS);
            if (kind < 7) carve(model);
            else if (kind < 12) edit_obstacle(model, slot);
            else if (kind < 16) assert_true(vn_open_barrier(model->level, (vn_id)slot, !(model->is_closed[slot] ^= 1)));
            else if (kind < 18) reload(model);
            else if (kind < 19) prune(model);
            else bake_again(model);
            expect_voxels(model);
        }
        vn_level_destroy(model->level);
    }
    assert_true(model->revived >= 5 && model->left_pruned >= 5 && model->lost >= 5);
    free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(edits_give_the_voxels_of_a_full_bake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
