#include "bench/run/bake_flags.h"

#include "import/agent.h"

#define POINT_FORMAT "%.15g,%.15g,%.15g"
#define POINT_PARTS(point) (point).x, (point).y, (point).z

static void add_flag(vn_arena *arena, vn_strings *words, const char *flag, const char *value) {
    VN_APPEND(arena, *words) = flag;
    if (value) VN_APPEND(arena, *words) = value;
}

static void add_length(vn_arena *arena, vn_strings *words, const char *flag, double length) {
    add_flag(arena, words, flag, vn_arena_text(arena, "%.15g", length));
}

static void add_box(vn_arena *arena, vn_strings *words, const char *flag, vn_box box) {
    add_flag(arena, words, flag,
             vn_arena_text(arena, POINT_FORMAT ":" POINT_FORMAT, POINT_PARTS(box.low), POINT_PARTS(box.high)));
}

static void add_agent(vn_arena *arena, vn_strings *words, const vn_import_options *import) {
    const vn_agent *agent = &import->agent;
    if (import->agent_name) add_flag(arena, words, "--for", import->agent_name);
    if (import->has_volume) add_flag(arena, words, "--volume", vn_arena_text(arena, "%d", (int)import->volume));
    if (import->preset) add_flag(arena, words, "--preset", vn_preset_name(import->preset));
    if (agent->kind != VN_AGENT_AUTO) add_flag(arena, words, "--agent", vn_agent_kind_name(agent->kind));
    if (import->given.radius) add_length(arena, words, "--radius", agent->radius);
    if (import->given.max_wall) add_length(arena, words, "--max-wall", agent->max_wall);
    if (import->given.shape) add_flag(arena, words, "--shape", vn_shape_name(agent->shape));
    if (import->given.boundary) add_flag(arena, words, "--boundary", vn_boundary_name(agent->boundary));
    if (import->given.height) add_length(arena, words, "--height", agent->height);
    if (import->given.max_step) add_length(arena, words, "--max-step", agent->max_step);
    if (import->given.max_slope) add_length(arena, words, "--max-slope", agent->max_slope);
    if (import->given.max_drop) add_length(arena, words, "--max-drop", agent->max_drop);
    if (import->given.up) add_flag(arena, words, "--up", vn_up_name(agent->up));
}

vn_strings vn_bake_flags(vn_arena *arena, const vn_import_options *import) {
    vn_strings words = {0};
    add_agent(arena, &words, import);
    if (import->voxel_size > 0) add_length(arena, &words, "--voxel-size", import->voxel_size);
    if (import->voxel_height > 0) add_length(arena, &words, "--voxel-height", import->voxel_height);
    if (import->has_bounds) add_box(arena, &words, "--bounds", import->bounds);
    for (size_t i = 0; i < import->excluded_count; i++) add_flag(arena, &words, "--exclude", import->excluded[i]);
    for (size_t i = 0; i < import->plug_count; i++) add_box(arena, &words, "--plug", import->plugs[i]);
    for (size_t i = 0; i < import->mark_count; i++)
        add_flag(arena, &words, "--mark",
                 vn_arena_text(arena, "%s:" POINT_FORMAT ":" POINT_FORMAT, vn_mark_names[import->marks[i].mark],
                               POINT_PARTS(import->marks[i].box.low), POINT_PARTS(import->marks[i].box.high)));
    if (import->fill) add_flag(arena, &words, "--fill", NULL);
    if (import->keep_inside) add_flag(arena, &words, "--keep-inside", NULL);
    for (size_t i = 0; i < import->reachable_count; i++)
        add_flag(arena, &words, "--keep-reachable",
                 vn_arena_text(arena, POINT_FORMAT, POINT_PARTS(import->reachable_from[i])));
    // The command labels each region and link with the text of its flag.
    for (size_t i = 0; i < import->region_count; i++) add_flag(arena, &words, "--region", import->regions[i].label);
    for (size_t i = 0; i < import->link_count; i++) add_flag(arena, &words, "--link", import->links[i].label);
    return words;
}
