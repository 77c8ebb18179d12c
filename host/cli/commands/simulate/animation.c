#include "cli/commands/simulate/animation.h"

#include "cli/commands/view/picture.h"
#include "core/memory.h"
#include "tools/json.h"

#include <string.h>

enum { MOST_FRAMES = 300, FRAMES_PER_SECOND = 15, MOST_MOVERS_DRAWN = 500 };

static size_t points_per_frame(const vn_animation *animation) { return 3 * animation->movers + animation->boxes; }

vn_status vn_animation_create(vn_animation *animation, const vn_simulation *sim, double rate, vn_error *error) {
    *animation = (vn_animation){.agents = sim->agents,
                                .movers = (size_t)vn_min((int64_t)sim->mover_count, MOST_MOVERS_DRAWN),
                                .boxes = sim->box_count,
                                .steps_per_frame = (int64_t)ceil(rate / FRAMES_PER_SECOND),
                                .step_seconds = 1 / rate,
                                .box_side = sim->box_side};
    animation->points = vn_allocate(NULL, MOST_FRAMES * points_per_frame(animation), sizeof *animation->points);
    return animation->points ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the animation");
}

static void drop_every_other_frame(vn_animation *animation) {
    size_t points = points_per_frame(animation);
    animation->frames /= 2;
    animation->steps_per_frame *= 2;
    for (size_t frame = 1; frame < animation->frames; frame++)
        memcpy(animation->points + frame * points, animation->points + 2 * frame * points,
               points * sizeof *animation->points);
}

void vn_animation_record(vn_animation *animation, const vn_simulation *sim) {
    if (animation->steps++ % animation->steps_per_frame) return;
    if (animation->frames == MOST_FRAMES) drop_every_other_frame(animation);
    vn_point *point = animation->points + animation->frames++ * points_per_frame(animation);
    for (const vn_mover_state *mover = sim->states; mover < sim->states + animation->movers; mover++) {
        *point++ = mover->position;
        *point++ = mover->forward;
        *point++ = mover->up;
    }
    for (size_t at = 0; at < animation->boxes; at++) *point++ = sim->boxes[at].corner;
}

static json_t *agents_json(const vn_agent_list *agents) {
    json_t *list = json_array();
    for (const vn_listed_agent *agent = agents->items; agent < agents->items + agents->count; agent++)
        json_array_append_new(list, json_pack("{so ss sf sf}", "name", vn_json_text("%s", agent->name), "kind",
                                              vn_agent_kind_name(agent->body.kind), "radius", agent->body.radius,
                                              "height", agent->body.height));
    return list;
}

vn_status vn_animation_draw(const vn_animation *animation, const char *level_path, const vn_level *level,
                            const vn_simulate_flags *flags, size_t stranded, vn_error *error) {
    // clang-format off
    json_t *settings = json_pack("{s{so sI sI sf sf sI}}", "simulation",
        "agents", agents_json(animation->agents),
        "movers", (json_int_t)animation->movers,
        "frames", (json_int_t)animation->frames,
        "frame_seconds", (double)animation->steps_per_frame * animation->step_seconds,
        "crate_side", animation->box_side,
        "stranded", (json_int_t)stranded);
    // clang-format on
    if (!settings) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the animation");
    const vn_layer layers[] = {
        {"solid", .voxels = vn_level_solid_bits(level)},
        {"film", .points = animation->points, .point_count = animation->frames * points_per_frame(animation)}};
    vn_picture_data data;
    vn_status status =
        vn_open_picture(&data, level_path, level, (vn_picture_subject){0}, &flags->view, settings, error);
    for (size_t at = 0; status == VN_OK && at < VN_COUNT(layers); at++)
        status = vn_picture_data_add_layer(&data, &layers[at], error);
    if (status == VN_OK)
        status = vn_picture_data_draw(&data, flags->outputs.pictures.items, flags->outputs.pictures.count, error);
    vn_picture_data_close(&data);
    return status;
}
