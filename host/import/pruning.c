#include "import/pruning.h"

#include "core/error.h"
#include "core/memory.h"
#include "inside/inside.h"
#include "level/level.h"
#include "voxelise/voxelise.h"

#include <stdio.h>
#include <string.h>

#define POINT "%.12g,%.12g,%.12g"
#define PARTS(point) (point).x, (point).y, (point).z

enum { MOST_OPENINGS_SHOWN = 16 };

// Another connected component with this share of the faces is probably a part of the level too.
static const double NOTABLE_SHARE = 0.2;

vn_status vn_add_plugs(vn_level *level, const vn_import_options *options, vn_error *error) {
    if (!options->plug_count) return VN_OK;
    level->faces.boxes = vn_allocate(&level->allocator, options->plug_count, sizeof(vn_box));
    if (!level->faces.boxes) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the plugs");
    vn_window window = {.frame = vn_frame_of(level), .bits = &level->solid};
    for (size_t i = 0; i < options->plug_count; i++) {
        vn_box plug = level->faces.boxes[level->faces.box_count++] = options->plugs[i];
        double low[3], high[3];
        vn_frame_locate(&window.frame, plug.low, low);
        vn_frame_locate(&window.frame, plug.high, high);
        vn_voxel size = window.frame.size;
        if (high[0] < 0 || high[1] < 0 || high[2] < 0 || low[0] > (double)size.x || low[1] > (double)size.y ||
            low[2] > (double)size.z)
            vn_import_warn(options, "--plug=" POINT ":" POINT " has no effect, because it is outside the level",
                           PARTS(plug.low), PARTS(plug.high));
        vn_voxelise_box(&window, plug);
    }
    vn_bits_invert(&level->passable, &level->solid);
    return VN_OK;
}

vn_status vn_add_marks(vn_level *level, const vn_import_options *options, vn_error *error) {
    for (const vn_import_mark *given = options->marks; given < options->marks + options->mark_count; given++) {
        vn_ibox voxels = {vn_level_voxel_at(level, given->box.low), vn_level_voxel_at(level, given->box.high)};
        if (vn_ibox_is_empty(vn_ibox_overlap(voxels, vn_whole_ibox(level->solid.size))))
            vn_import_warn(options, "the mark " POINT ":" POINT " is outside the level", PARTS(given->box.low),
                           PARTS(given->box.high));
        VN_TRY(vn_level_mark_ground(level, given->box, given->mark, error));
    }
    return VN_OK;
}

static vn_status keep_reachable(vn_level *level, const vn_point *points, size_t count, vn_error *error) {
    vn_error cause;
    vn_status status = vn_level_keep_reachable(level, points, count, &cause);
    return status == VN_OK ? VN_OK : VN_FAIL(error, status, "--keep-reachable: %s", cause.message);
}

static vn_status keep_inside(vn_level *level, const vn_import_options *options, vn_inside_choice choice,
                             vn_error *error) {
    if (choice.share == 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "--keep-inside: none of the mesh's faces looks into space that the agent fits in. Use a smaller "
                       "--radius or --voxel-size, or name a point with --keep-reachable");
    size_t count = options->reachable_count;
    vn_point *points = vn_allocate(NULL, count + 1, sizeof *points);
    if (!points) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to keep the inside");
    if (count) memcpy(points, options->reachable_from, count * sizeof *points);
    points[count] = choice.at;
    vn_status status = keep_reachable(level, points, count + 1, error);
    vn_free(points);
    return status;
}

static void warn_of_dropped_space(const vn_level *level, const vn_import_options *options, vn_inside_choice choice) {
    if (choice.next_share < 0.01 || vn_level_is_passable(level, vn_level_voxel_at(level, choice.next_at))) return;
    vn_import_warn(options,
                   "--keep-inside kept the space that %.0f%% of the faces look into, and dropped an enclosed one with "
                   "%.0f%%. To keep that, use --keep-reachable=" POINT,
                   100 * choice.share, 100 * choice.next_share, PARTS(choice.next_at));
}

static void warn_of_opening(const vn_opening *opening, const vn_import_options *options) {
    enum { PLUG_BYTES = 160 };
    char text[VN_MOST_PLUGS * PLUG_BYTES], *end = text;
    for (const vn_box *plug = opening->plugs; plug < opening->plugs + opening->plug_count; plug++)
        end += snprintf(end, PLUG_BYTES,
                        options->is_described ? "%s {\"low\": [" POINT "], \"high\": [" POINT "]}"
                                              : "%s --plug=" POINT ":" POINT,
                        options->is_described && end > text ? "," : "", PARTS(plug->low), PARTS(plug->high));
    vn_import_warn(options, "close the opening at " POINT " with%s%s", PARTS(opening->at),
                   options->is_described ? " the plugs" : "", text);
}

static void warn_of_openings(const vn_leak *leak, const vn_import_options *options) {
    vn_import_warn(options, "the kept space leaks to the level's boundary through %zu %s, so it includes the outdoors",
                   leak->opening_count, leak->opening_count == 1 ? "opening" : "openings");
    size_t shown = leak->opening_count < MOST_OPENINGS_SHOWN ? leak->opening_count : MOST_OPENINGS_SHOWN;
    for (size_t i = 0; i < shown; i++) warn_of_opening(&leak->openings[i], options);
    if (shown < leak->opening_count && !options->is_described)
        vn_import_warn(options, "those are the largest; `voxnav bake --json` lists every opening");
}

// Returns whether the kept space is open air.
static bool look_for_leaks(const vn_level *level, const vn_import_options *options) {
    vn_leak leak;
    vn_error cause;
    size_t point_count = options->keep_inside ? 0 : options->reachable_count;
    // The level is right without this search, so running out of memory in it is only a warning.
    if (vn_find_level_leak(&leak, level, level->faces, options->reachable_from, point_count, &cause) != VN_OK) {
        vn_import_warn(options, "the kept space was not checked for leaks: %s", cause.message);
        vn_leak_free(&leak);
        return false;
    }
    // A voxel map of open space reaches its boundary by design, so only a mesh is warned of that.
    bool is_open_air = leak.is_leaking && !leak.opening_count && level->faces.count;
    if (leak.opening_count) warn_of_openings(&leak, options);
    if (is_open_air)
        vn_import_warn(options,
                       "the kept space is open air that reaches the level's boundary%s. If you want a building in it, "
                       "name a point in that with --keep-reachable",
                       options->has_bounds ? "" : ", which --bounds can bring in");
    if (options->report_leak) options->report_leak(options->leak_context, &leak);
    vn_leak_free(&leak);
    return is_open_air;
}

vn_status vn_keep_chosen_space(vn_level *level, const vn_import_options *options, vn_error *error) {
    if (!options->keep_inside && !options->reachable_count) return VN_OK;
    vn_inside_choice choice = {0};
    if (options->keep_inside) VN_TRY(vn_choose_inside(&choice, level, level->faces, error));
    VN_TRY(options->keep_inside ? keep_inside(level, options, choice, error)
                                : keep_reachable(level, options->reachable_from, options->reachable_count, error));
    // A leak is an opening in the air of a room, which says nothing of where a walker can go.
    bool is_open_air = !vn_is_walker(level) && look_for_leaks(level, options);
    if (is_open_air || choice.next_share >= NOTABLE_SHARE) warn_of_dropped_space(level, options, choice);
    return VN_OK;
}
