// voxnav view: pictures of a baked level, or a mesh of it, with a path and the voxels that its search expanded.
#include "bench/solver_kinds.h"
#include "cli/command.h"
#include "cli/same_file.h"
#include "cli/search_flags.h"
#include "cli/view/picture.h"
#include "core/memory.h"
#include "formats/output.h"
#include "formats/readers.h"
#include "search/inspect.h"

#include <math.h>
#include <string.h>

typedef struct viewing {
    vn_view_flags *flags;
    const char *path;
    char default_output[VN_PATH_BYTES];
    vn_level *level;
    vn_route route;
    vn_bits expanded;
    vn_point *points;
    vn_layers layers;
} viewing;

static bool wants_route(const vn_view_flags *flags) { return !isnan(flags->ends.from.x); }

static vn_status check_flags(viewing *work, vn_error *error) {
    vn_view_flags *flags = work->flags;
    if (isnan(flags->ends.from.x) != isnan(flags->ends.to.x))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a path needs both --from X,Y,Z and --to X,Y,Z");
    VN_TRY(vn_solver_check(&flags->search, error));
    for (int i = 0; i < flags->outputs.meshes.count; i++)
        if (vn_is_same_file(flags->outputs.meshes.items[i], work->path))
            return VN_FAIL(error, VN_BAD_ARGUMENT, "-o would overwrite the level %s", work->path);
    if (flags->outputs.meshes.count || flags->outputs.pictures.count) return VN_OK;
    const char *name = basename(work->path);
    snprintf(work->default_output, VN_PATH_BYTES, "%.*s-view.png", (int)(vn_path_extension(name) - name), name);
    return vn_read_repeated(work->default_output, &flags->outputs.pictures, error);
}

static vn_status check_slice_point(const vn_level *level, vn_point at, vn_error *error) {
    if (isnan(at.x) || vn_inside(level->solid.size, vn_voxel_at(level, at))) return VN_OK;
    vn_error bounds;
    vn_describe_bounds(level, &bounds);
    return VN_FAIL(error, VN_BAD_ARGUMENT, "--at is outside the level: %s", bounds.message);
}

static void mark_expanded(void *bits, vn_voxel voxel) { vn_bits_set(bits, voxel); }

static vn_status add_expanded(viewing *work, vn_error *error) {
    if (work->route.solver.kind != &vn_library_solver) {
        fprintf(stderr, "voxnav: %s does not tell which voxels it expanded\n", work->route.solver.name);
        return VN_OK;
    }
    VN_TRY(vn_bits_create(&work->expanded, work->level->solid.size, NULL, error));
    vn_query_visit_expanded(work->route.worker.state, mark_expanded, &work->expanded);
    vn_add_layer(&work->layers, (vn_layer){"expanded", .voxels = &work->expanded});
    return VN_OK;
}

static vn_status add_route(viewing *work, vn_error *error) {
    VN_TRY(vn_route_find(&work->route, work->level, work->flags->ends, &work->flags->search, error));
    VN_TRY(add_expanded(work, error));
    const vn_solution *solution = &work->route.solution;
    if (solution->outcome != VN_FOUND) {
        fprintf(stderr, "voxnav: there is no path: %s\n", vn_route_status(&work->route));
        return VN_OK;
    }
    work->points = vn_allocate(NULL, solution->path_count, sizeof *work->points);
    if (!work->points) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the path");
    for (size_t i = 0; i < solution->path_count; i++)
        work->points[i] = vn_point_in(work->level, solution->path[i], 0.5);
    vn_add_layer(&work->layers, (vn_layer){"path", .points = work->points, .point_count = solution->path_count});
    return VN_OK;
}

static vn_status view(viewing *work, vn_error *error) {
    const vn_view_flags *flags = work->flags;
    VN_TRY(check_flags(work, error));
    VN_TRY(vn_open_level(work->path, &flags->level, &work->level, error));
    VN_TRY(check_slice_point(work->level, flags->at, error));
    work->layers.level = work->level;
    vn_add_layer(&work->layers, (vn_layer){"solid", .voxels = &work->level->solid});
    vn_add_layer(&work->layers, (vn_layer){"passable", .voxels = &work->level->passable});
    if (wants_route(flags)) VN_TRY(add_route(work, error));
    for (int i = 0; i < flags->outputs.meshes.count; i++) {
        VN_TRY(vn_export_layers(&work->layers, flags->outputs.meshes.items[i], error));
        puts(flags->outputs.meshes.items[i]);
    }
    if (!flags->outputs.pictures.count) return VN_OK;
    VN_TRY(vn_flush_output(error));
    return vn_draw_pictures(work->path, &work->layers, wants_route(flags) ? &work->route : NULL, flags, error);
}

static vn_status run(vn_call *call, vn_error *error) {
    viewing work = {.flags = call->flags, .path = call->operands[0]};
    vn_status status = view(&work, error);
    call->is_negative = wants_route(work.flags) && work.route.solution.outcome != VN_FOUND;
    vn_free(work.points);
    vn_bits_free(&work.expanded);
    vn_route_free(&work.route);
    vn_level_destroy(work.level);
    return status;
}

const vn_command vn_view_command = {
    .name = "view",
    .usage = "LEVEL [-o FILE]... [--from X,Y,Z --to X,Y,Z] [FLAGS]",
    .summary = "Draw a level's passable voxels and fields, or export them as a mesh.",
    .details = "A picture has the level in 3D, cut open, and three slices of each field. With --from and --to it also\n"
               "has the path and the voxels that the search expanded; if there is no path, the exit status is 1.",
    .example = "voxnav view flier.vnav --from 2,6,2 --to 24,9,24 -o crypt.png -o voxels.obj",
    .least_operands = 1,
    .most_operands = 1,
    .flags_size = sizeof(vn_view_flags),
    .groups = {{&vn_view_group, 0},
               {&vn_route_group, offsetof(vn_view_flags, ends)},
               {&vn_search_group, offsetof(vn_view_flags, search)},
               {&vn_level_group, offsetof(vn_view_flags, level)}},
    .run = run,
};
