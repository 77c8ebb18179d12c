#include "cli/flags/path.h"

#include "cli/flags/regions_and_links.h"
#include "cli/flags/search.h"
#include "cli/reference_search.h"
#include "tools/search_options.h"

static void init(void *values) {
    vn_path_flags *flags = values;
    flags->from.x = flags->to.x = flags->allowance = NAN;
}

static const vn_flag range_flags[] = {
    {VN_FLAG("allowance", "COST", vn_read_length, vn_path_flags, allowance),
     .help = "the movement range: find every voxel that costs at most COST to reach from --from"},
    {VN_FLAG("any-angle", NULL, vn_read_switch, vn_path_flags, any_angle),
     .help = "measure the range along straight lines with line of sight, so that it is round in the open"},
    // vn_path_group starts here.
    {VN_FLAG("from", "X,Y,Z", vn_read_point, vn_path_flags, from), .help = "the start position, in world units"},
    {VN_FLAG("to", "X,Y,Z", vn_read_point, vn_path_flags, to), .help = "the goal position, in world units"},
    {VN_FLAG("smooth", NULL, vn_read_switch, vn_path_flags, smooth),
     .help =
         "straighten the path by string pulling, wherever there is line of sight and the straight line costs no more"},
    {VN_FLAG("snap", "D", vn_read_length, vn_path_flags, snap),
     .help =
         "if the start or goal is not passable, move it up to D to the nearest passable voxel, never through a wall"},
    {VN_FLAG("forbid", "TAGS", vn_read_tags, vn_path_flags, forbidden),
     .help = "avoid regions and links that have any of these tags; TAGS is a bit mask, so 5 means the tags 1 and 4"},
    {VN_FLAG("budget", "N", vn_read_count, vn_path_flags, budget), .help = "give up after expanding N voxels"},
    {VN_FLAG("partial", NULL, vn_read_switch, vn_path_flags, partial),
     .help = "if the goal is not reached, return a partial path to the voxel that came closest to it"},
    {VN_FLAG("stretch", "COST", vn_read_positive, vn_path_flags, stretch),
     .help = "return only the next stretch of the path, up to the first voxel that costs at least COST to reach"},
    {0},
};

const vn_flag_group vn_path_group = {"Path", range_flags + 2, init};
const vn_flag_group vn_range_group = {"Range and path", range_flags, init};

// The first flag given that the oracle and the peers do not support, or NULL.
static const char *library_flag(const vn_path_flags *flags) {
    if (vn_wants_range(flags)) return "--allowance";
    if (flags->smooth) return "--smooth";
    if (flags->snap > 0) return "--snap";
    if (flags->forbidden) return "--forbid";
    if (flags->stretch > 0) return "--stretch";
    if (flags->budget) return "--budget";
    return flags->partial ? "--partial" : NULL;
}

static vn_status check_range(const vn_path_flags *flags, const vn_planner_options *search, vn_error *error) {
    if (flags->partial) return VN_FAIL(error, VN_BAD_ARGUMENT, "--partial does not apply to a range");
    if (flags->stretch > 0) return VN_FAIL(error, VN_BAD_ARGUMENT, "--stretch does not apply to a range");
    if (flags->smooth && !vn_wants_path(flags)) return VN_FAIL(error, VN_BAD_ARGUMENT, "--smooth needs --to");
    if (vn_sets_only_move_rule(search)) return VN_OK;
    return VN_FAIL(
        error, VN_BAD_ARGUMENT,
        "a range is searched without a goal or a heuristic, so it takes only --variant, --neighbours and --corners");
}

vn_status vn_check_path_flags(const vn_path_flags *flags, const vn_planner_options *search, vn_error *error) {
    bool is_library = vn_is_library_search(search);
    VN_TRY(is_library ? vn_check_library_search(search, error) : vn_check_reference_search(search, error));
    const char *flag = library_flag(flags);
    if (flag && isnan(flags->from.x)) return VN_FAIL(error, VN_BAD_ARGUMENT, "%s needs --from X,Y,Z", flag);
    if (flag && !is_library)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%s does not take %s; use --variant fastest", search->variant, flag);
    if (vn_wants_range(flags)) return check_range(flags, search, error);
    if (flags->any_angle) return VN_FAIL(error, VN_BAD_ARGUMENT, "--any-angle needs --allowance COST");
    if (isnan(flags->from.x) == isnan(flags->to.x)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "a path needs both --from X,Y,Z and --to X,Y,Z");
}

vn_request vn_path_request(const vn_path_flags *flags) {
    vn_request request;
    vn_request_init(&request, sizeof request);
    request.from = flags->from;
    request.to = flags->to;
    request.snap_distance = flags->snap;
    request.max_expansions = (uint64_t)flags->budget;
    request.forbidden = flags->forbidden;
    request.allow_partial = flags->partial;
    request.stretch = flags->stretch;
    request.any_angle_range = flags->any_angle;
    return request;
}
