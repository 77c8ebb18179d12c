// voxnav flow: a flow field, which gives every voxel's cost to the nearest goal.
#include "cli/command.h"
#include "cli/flags/level.h"
#include "cli/flags/regions_and_links.h"
#include "cli/flow_field.h"
#include "cli/print_path.h"
#include "core/memory.h"
#include "formats/writers.h"
#include "tools/json.h"

#include <inttypes.h>

typedef struct flow_flags {
    vn_goal_list goals;
    vn_path_flags path;
    const char *field_path;
    bool no_opencl, json;
    vn_level_flags level;
} flow_flags;

typedef struct flow_job {
    const flow_flags *flags;
    vn_level *level;
    vn_baker *baker; // NULL if the library floods
    vn_flow_field field;
} flow_job;

static vn_status check_flags(const flow_flags *flags, const char *level_path, vn_error *error) {
    if (!flags->goals.count) return VN_FAIL(error, VN_BAD_ARGUMENT, "flow needs at least one --to X,Y,Z");
    if (!flags->field_path) return VN_OK;
    if (vn_has_extension(flags->field_path, ".vnav"))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--field writes .npy files, not %s", flags->field_path);
    if (vn_is_same_file(flags->field_path, level_path))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--field would overwrite the level %s", level_path);
    return VN_OK;
}

static vn_status write_field(const flow_job *job, vn_error *error) {
    size_t count = (size_t)vn_volume(vn_level_size(job->level));
    float *costs = vn_allocate(NULL, count, sizeof *costs);
    if (!costs) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for --field, which takes 4 bytes a voxel");
    vn_status status = vn_flow_costs(job->field.flow, costs, count, error);
    if (status == VN_OK) status = vn_npy_write_floats(job->flags->field_path, vn_level_size(job->level), costs, error);
    vn_free(costs);
    return status;
}

static const char *fact(const vn_baker *baker, vn_baker_fact which) {
    return baker ? vn_baker_describe(baker, which) : NULL;
}

static json_t *stages_json(const vn_baker *baker) {
    if (!baker) return json_null();
    return json_pack("{sf sf sf sf}", "buffers", vn_baker_milliseconds(baker, VN_STAGE_BUFFERS), "upload",
                     vn_baker_milliseconds(baker, VN_STAGE_UPLOAD), "kernels",
                     vn_baker_milliseconds(baker, VN_STAGE_KERNELS), "download",
                     vn_baker_milliseconds(baker, VN_STAGE_DOWNLOAD));
}

static vn_status print_json(const flow_job *job, vn_error *error) {
    const vn_flow_field *field = &job->field;
    vn_voxel size = vn_level_size(job->level);
    vn_point origin = vn_level_origin(job->level), far = vn_level_centre_of(job->level, field->costliest.voxel);
    // clang-format off
    json_t *summary = json_pack("{ss s[iii] s[fff] sf sI so so sI sI sf so sf ss? ss? ss?}",
        "status", vn_outcome_name(field->outcome),
        "size", (int)size.x, (int)size.y, (int)size.z,
        "origin", origin.x, origin.y, origin.z,
        "voxel_size", vn_level_voxel_size(job->level),
        "count", (json_int_t)field->reached,
        "costliest", field->reached ? json_pack("[ffff]", far.x, far.y, far.z, field->costliest.cost) : json_null(),
        "path", isnan(job->flags->path.from.x) ? json_null() : vn_path_json(&field->path),
        "bytes", (json_int_t)vn_flow_bytes(field->flow),
        "work", (json_int_t)vn_flow_work(field->flow),
        "flow_ms", field->milliseconds,
        "stages_ms", stages_json(job->baker),
        "compile_ms", job->baker ? vn_baker_milliseconds(job->baker, VN_STAGE_COMPILE) : 0.0,
        "device", fact(job->baker, VN_BAKER_DEVICE_NAME),
        "device_type", fact(job->baker, VN_BAKER_DEVICE_TYPE),
        "kernels", fact(job->baker, VN_BAKER_KERNELS));
    // clang-format on
    if (!summary) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to write JSON");
    json_dumpf(summary, stdout, JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(summary);
    return VN_OK;
}

static void print_text(const flow_job *job) {
    const vn_flow_field *field = &job->field;
    printf("field %s\n", vn_outcome_name(field->outcome));
    if (!field->reached) return;
    vn_point far = vn_level_centre_of(job->level, field->costliest.voxel);
    printf("voxels %" PRId64 "\ncostliest " VN_POINT_FORMAT " at %.8g\n", field->reached, far.x, far.y, far.z,
           field->costliest.cost);
    printf("built in %.1f ms and %.1f MB, ", field->milliseconds, (double)vn_flow_bytes(field->flow) / 1e6);
    if (!job->baker) puts("without OpenCL");
    else
        printf("with the %s kernels on %s\n", fact(job->baker, VN_BAKER_KERNELS),
               fact(job->baker, VN_BAKER_DEVICE_NAME));
    if (!isnan(job->flags->path.from.x)) vn_print_path(&field->path);
}

static vn_status flow(flow_job *job, const char *path, vn_error *error) {
    const flow_flags *flags = job->flags;
    VN_TRY(check_flags(flags, path, error));
    vn_import_options options = flags->level.import;
    if (flags->no_opencl && !options.baker.device && options.baker.kernels == VN_KERNELS_AUTO)
        options.baker.device = "none";
    VN_TRY(vn_open_level(path, &options, &job->level, error));
    bool walks = vn_level_agent_kind(job->level) == VN_AGENT_WALKER; // no kernel floods the ground
    if (!flags->no_opencl && !walks) VN_TRY(vn_open_flow_baker(&options, &job->baker, error));
    VN_TRY(vn_flow_field_build(&job->field, job->level, job->baker, &flags->goals, "--to", &flags->path, error));
    if (flags->field_path && job->field.outcome == VN_FOUND) VN_TRY(write_field(job, error));
    if (flags->json) return print_json(job, error);
    print_text(job);
    return VN_OK;
}

static vn_status run(vn_call *call, vn_error *error) {
    flow_job job = {.flags = call->flags};
    vn_status status = flow(&job, call->operands[0], error);
    call->is_negative = vn_flow_field_is_negative(&job.field);
    vn_flow_field_free(&job.field);
    vn_baker_destroy(job.baker);
    vn_level_destroy(job.level);
    return status;
}

static void init(void *values) {
    flow_flags *flags = values;
    flags->path.from.x = flags->path.allowance = NAN;
}

static const vn_flag field_flags[] = {
    {VN_FLAG("to", "X,Y,Z", vn_read_goal, flow_flags, goals),
     .help = "a goal, in world units; repeat it, and each voxel gets its cost to the nearest"},
    {VN_FLAG("allowance", "COST", vn_read_length, flow_flags, path.allowance),
     .help = "leave out the voxels that cost more than COST"},
    {VN_FLAG("snap", "D", vn_read_length, flow_flags, path.snap),
     .help =
         "if a goal or --from is not passable, move it up to D to the nearest passable voxel, never through a wall"},
    {VN_FLAG("forbid", "TAGS", vn_read_tags, flow_flags, path.forbidden),
     .help = "avoid regions and links that have any of these tags; TAGS is a bit mask, so 5 means the tags 1 and 4"},
    {VN_FLAG("no-opencl", NULL, vn_read_switch, flow_flags, no_opencl),
     .help = "build the field with the library's own flood, as a game would; the field is the same"},
    {0},
};

static const vn_flag output_flags[] = {
    {VN_FLAG("field", "FILE.npy", vn_read_text, flow_flags, field_path),
     .help = "write every voxel's cost as float32 of shape (Z, Y, X), infinite where there is no path"},
    {VN_FLAG("from", "X,Y,Z", vn_read_point, flow_flags, path.from),
     .help = "also print the path that the field gives from this position"},
    {VN_FLAG("json", NULL, vn_read_switch, flow_flags, json), .help = "print the summary and any path as JSON"},
    {0},
};

static const vn_flag_group field_group = {"Field", field_flags, init}, output_group = {"Output", output_flags, NULL};

const vn_command vn_flow_command = {
    .name = "flow",
    .usage = "LEVEL --to X,Y,Z [--to X,Y,Z]... [FLAGS]",
    .summary = "Build a flow field: every voxel's optimal cost to the nearest goal.",
    .details = "A goal that is outside the level or not passable is reported and left out. The exit status is 1 if no\n"
               "goal is left, or if --from has no path. `voxnav view --flow X,Y,Z` draws a field.",
    .example = "voxnav flow flier.vnav --to 24,9,24 --field costs.npy",
    .least_operands = 1,
    .most_operands = 1,
    .flags_size = sizeof(flow_flags),
    .groups = {{&field_group, 0}, {&output_group, 0}, {&vn_level_group, offsetof(flow_flags, level)}},
    .run = run,
};
