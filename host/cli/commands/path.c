// voxnav path: one path between two world positions.
#include "cli/command.h"
#include "cli/flags/level.h"
#include "cli/flags/search.h"
#include "cli/print_passages.h"
#include "cli/print_path.h"
#include "cli/space_search.h"

#include <stdio.h>

typedef struct path_flags {
    vn_path_flags path;
    bool json;
    vn_planner_options search;
    vn_level_flags level;
} path_flags;

static vn_status print(const vn_path_search *search, const vn_world *rooms, bool as_json, vn_error *error) {
    json_t *passages = NULL;
    vn_status status = rooms && vn_world_room_count(rooms) ? vn_list_passages(search, rooms, &passages, error) : VN_OK;
    if (status == VN_OK && as_json) {
        status = vn_print_path_json(search, passages, error);
        putchar('\n');
    } else if (status == VN_OK) {
        vn_print_path(search);
        vn_print_passages(passages);
    }
    json_decref(passages);
    return status;
}

static vn_status run_path(vn_call *call, vn_error *error) {
    const path_flags *flags = call->flags;
    if (isnan(flags->path.from.x) || !vn_wants_path(&flags->path))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "path needs both --from X,Y,Z and --to X,Y,Z");
    VN_TRY(vn_check_path_flags(&flags->path, &flags->search, error));
    vn_agent_space space;
    vn_path_search search = {0};
    vn_status status = vn_open_space(call->operands[0], &flags->level.import, &space, error);
    if (status == VN_OK) status = vn_space_search_run(&search, &space, &flags->path, &flags->search, error);
    call->is_negative = search.outcome != VN_FOUND && !(search.outcome == VN_PARTIAL && search.shortfall == VN_FOUND);
    if (status == VN_OK) status = print(&search, space.world, flags->json, error);
    vn_path_search_free(&search);
    vn_agent_space_free(&space);
    return status;
}

static const vn_flag own_flags[] = {
    {VN_FLAG("json", NULL, vn_read_switch, path_flags, json),
     .help = "print the status, cost, points and links taken as JSON"},
    {0},
};

static const vn_flag_group own_group = {"Output", own_flags, NULL};

const vn_command vn_path_command = {
    .name = "path",
    .usage = "LEVEL --from X,Y,Z --to X,Y,Z [FLAGS]",
    .summary = "Find one path between two world positions.",
    .details = "The path runs from the centre of the start's voxel to the centre of the goal's voxel. The command\n"
               "prints the status, the cost, and then one point on each line. The exit status is 1 if there is no\n"
               "path, or only a partial one that is not a --stretch of a whole one.\n"
               "In a world of several volumes the path is always smooth, and the search flags do not apply.",
    .example = "voxnav path Simple.3dmap --from 56.5,76.5,52.5 --to 48.5,85.5,45.5 --json",
    .least_operands = 1,
    .most_operands = 1,
    .flags_size = sizeof(path_flags),
    .groups = {{&vn_path_group, offsetof(path_flags, path)},
               {&own_group, 0},
               {&vn_search_group, offsetof(path_flags, search)},
               {&vn_level_group, offsetof(path_flags, level)}},
    .run = run_path,
};
