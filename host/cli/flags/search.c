#include "cli/flags/search.h"

#include "cli/reference_search.h"
#include "core/threads.h"

#include <string.h>

const vn_choice *vn_search_choice_at(vn_axis axis, int index) {
    if (axis != VN_AXIS_VARIANT || vn_choice_at(axis, index)) return vn_choice_at(axis, index);
    int library_variants = 0, references = 0;
    while (vn_choice_at(axis, library_variants)) library_variants++;
    if (index == library_variants++) return vn_variant_choice(VN_HIERARCHY);
    while (vn_reference_search_at(references)) references++;
    if (index == library_variants + references) return vn_variant_choice(VN_LAZY_THETA);
    return vn_reference_search_at(index - library_variants);
}

bool vn_is_library_search(const vn_planner_options *options) {
    return !options->variant || vn_variant_choice(options->variant);
}

vn_status vn_refuse_any_angle(const char *variant, vn_error *error) {
    if (!variant || strcmp(variant, VN_LAZY_THETA) != 0) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "%s finds any-angle paths, which cannot be checked against the oracle's grid moves; use it in "
                   "`voxnav path`, or time it with `voxnav bench-nav`",
                   variant);
}

static vn_status find_choice(const char *kind, vn_axis axis, const char *text, int *index, vn_error *error) {
    const char *names[VN_MAX_ITEMS];
    int count = 0;
    for (; count < VN_MAX_ITEMS && vn_search_choice_at(axis, count); count++)
        names[count] = vn_search_choice_at(axis, count)->name;
    return vn_find_name(kind, text, names, count, index, error);
}

static vn_status read_variant(const char *text, void *target, vn_error *error) {
    int index;
    VN_TRY(find_choice("variant", VN_AXIS_VARIANT, text, &index, error));
    *(const char **)target = vn_search_choice_at(VN_AXIS_VARIANT, index)->name;
    return VN_OK;
}

static vn_status read_heuristic(const char *text, void *target, vn_error *error) {
    return find_choice("heuristic", VN_AXIS_HEURISTIC, text, target, error);
}

static vn_status read_direction(const char *text, void *target, vn_error *error) {
    return find_choice("direction", VN_AXIS_DIRECTION, text, target, error);
}

static vn_status read_ties(const char *text, void *target, vn_error *error) {
    return find_choice("tie order", VN_AXIS_TIES, text, target, error);
}

static vn_status read_corners(const char *text, void *target, vn_error *error) {
    return find_choice("corner rule", VN_AXIS_CORNERS, text, target, error);
}

static vn_status read_neighbours(const char *text, void *target, vn_error *error) {
    int64_t count;
    if (vn_read_count(text, &count, NULL) != VN_OK ||
        (count != 6 && count != 18 && count != 26 && count != 4 && count != 8))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "expected 6, 18 or 26, or for a walker 4 or 8, not '%s'", text);
    *(int32_t *)target = (int32_t)count;
    return VN_OK;
}

static vn_status read_landmarks(const char *text, void *target, vn_error *error) {
    int64_t count;
    VN_TRY(vn_read_count(text, &count, error));
    if (count > INT32_MAX) return VN_FAIL(error, VN_BAD_ARGUMENT, "%s is too many landmarks", text);
    *(int32_t *)target = (int32_t)count;
    return VN_OK;
}

vn_status vn_read_threads(const char *text, void *target, vn_error *error) {
    int64_t count;
    VN_TRY(vn_read_count(text, &count, error));
    if (count > VN_MOST_THREADS)
        return VN_FAIL(error, VN_OVER_LIMIT, "expected at most %d threads, not %s", VN_MOST_THREADS, text);
    *(int *)target = (int)count;
    return VN_OK;
}

static void init(void *values) { vn_planner_options_init(values, sizeof(vn_planner_options)); }

const vn_flag vn_search_flags[] = {
    {VN_FLAG("variant", "NAME", read_variant, vn_planner_options, variant),
     .help = "the search algorithm (default fastest)"},
    {VN_FLAG("heuristic", "NAME", read_heuristic, vn_planner_options, heuristic), .help = VN_HEURISTIC_HELP},
    {VN_FLAG("weight", "W", vn_read_positive, vn_planner_options, weight), .help = VN_WEIGHT_HELP},
    {VN_FLAG("direction", "NAME", read_direction, vn_planner_options, direction), .help = VN_DIRECTION_HELP},
    {VN_FLAG("ties", "NAME", read_ties, vn_planner_options, ties), .help = VN_TIES_HELP},
    {VN_FLAG("neighbours", "N", read_neighbours, vn_planner_options, neighbours), .help = VN_NEIGHBOURS_HELP},
    {VN_FLAG("corners", "NAME", read_corners, vn_planner_options, corners), .help = VN_CORNERS_HELP},
    {VN_FLAG("landmarks", "N", read_landmarks, vn_planner_options, landmarks), .help = VN_LANDMARKS_HELP},
    {VN_FLAG("landmark-memory", "SIZE", vn_read_memory, vn_planner_options, landmark_bytes),
     .help = VN_LANDMARK_MEMORY_HELP},
    {0},
};

const vn_flag_group vn_search_group = {"Search (`voxnav list` describes each NAME)", vn_search_flags, init};
