// voxnav join: makes one world of several baked files.
#include "cli/command.h"
#include "cli/commands/bake/world_report.h"
#include "cli/flags/level.h"
#include "core/memory.h"
#include "import/world/join_files.h"

typedef struct join_flags {
    const char *output;
    bool json;
} join_flags;

static vn_status save_and_report(const vn_world *world, const join_flags *flags, vn_error *error) {
    vn_tiled_counts counts;
    json_t *summary = NULL;
    vn_status status = vn_count_tiled_world(world, &counts, error);
    if (status == VN_OK) status = vn_world_save(world, flags->output, NULL, error);
    if (status == VN_OK) status = vn_start_summary(flags->json, &summary, error);
    if (status == VN_OK) status = vn_report_tiled_world(world, &counts, summary, error);
    if (status == VN_OK) vn_print_summary(summary);
    json_decref(summary);
    vn_free(counts.passable);
    return status;
}

static vn_status run(vn_call *call, vn_error *error) {
    const join_flags *flags = call->flags;
    if (!flags->output) return VN_FAIL(error, VN_BAD_ARGUMENT, "join needs -o WORLD.vnav");
    const vn_import_options options = {.warn = vn_print_warning};
    vn_world *world;
    VN_TRY(vn_join_files(call->operands, (size_t)call->operand_count, &options, &world, error));
    vn_status status = save_and_report(world, flags, error);
    vn_world_destroy(world);
    return status;
}

static const vn_flag own_flags[] = {
    {VN_FLAG("output", "WORLD.vnav", vn_read_baked_file_name, join_flags, output), .letter = 'o',
     .help = "write the world to this file, which may be one of the inputs"},
    {VN_FLAG("json", NULL, vn_read_switch, join_flags, json), .help = "print the summary as JSON"},
    {0},
};

static const vn_flag_group own_group = {"Output", own_flags, NULL};

const vn_command vn_join_command = {
    .name = "join",
    .usage = "A.vnav B.vnav... -o WORLD.vnav [--json]",
    .summary = "Join baked levels and worlds into one world of several volumes.",
    .details = "The files must be baked for the same agents, but may differ in voxel size. Their volumes keep their\n"
               "positions, and may lie apart, touch or overlap. A point is blocked if any volume blocks it. Space\n"
               "that no volume covers is free for fliers, and closed to crawlers.",
    .example = "voxnav join station.vnav wreck.vnav -o sector.vnav",
    .least_operands = 2,
    .most_operands = INT32_MAX,
    .flags_size = sizeof(join_flags),
    .groups = {{&own_group, 0}},
    .run = run,
};
