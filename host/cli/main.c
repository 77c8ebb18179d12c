// The voxnav command: finds the command asked for, runs it, and turns its result into the exit status.
#include "cli/command.h"
#include "cli/process.h"
#include "core/maths.h"

#include <stdio.h>
#include <string.h>

enum { EXIT_DONE, EXIT_NEGATIVE, EXIT_BAD_INPUT, EXIT_MACHINE_LACKS };

extern const vn_command vn_bench_command, vn_report_command;
extern const vn_command vn_solve_command, vn_verify_command, vn_path_command, vn_range_command, vn_list_command;
extern const vn_command vn_compare_command, vn_history_command, vn_merge_command;
extern const vn_command vn_bake_command, vn_view_command, vn_simulate_command, vn_devices_command;
extern const vn_command vn_generate_command, vn_bench_nav_command, vn_flow_command, vn_join_command;
static const vn_command help_command;

// In the order that --help lists them.
// clang-format off
static const vn_command *const commands[] = {
    &vn_bench_command,
    &vn_report_command,
    &vn_compare_command,
    &vn_history_command,
    &vn_merge_command,
    &vn_bench_nav_command,
    &vn_solve_command,
    &vn_verify_command,
    &vn_path_command,
    &vn_range_command,
    &vn_flow_command,
    &vn_bake_command,
    &vn_join_command,
    &vn_view_command,
    &vn_simulate_command,
    &vn_generate_command,
    &vn_list_command,
    &vn_devices_command,
    &help_command,
};
// clang-format on

static vn_status find_command(const char *name, const vn_command **command, vn_error *error) {
    const char *names[VN_COUNT(commands)];
    for (size_t i = 0; i < VN_COUNT(commands); i++) names[i] = commands[i]->name;
    int index;
    VN_TRY(vn_find_name("command", name, names, (int)VN_COUNT(commands), &index, error));
    *command = commands[index];
    return VN_OK;
}

static void print_overview(FILE *to) {
    fputs("voxnav bakes 3D levels, finds paths through them, and measures which search is fastest.\n\n"
          "Usage: voxnav COMMAND [ARGUMENTS]\n       voxnav --version\n\nCommands:\n",
          to);
    for (size_t i = 0; i < VN_COUNT(commands); i++) fprintf(to, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nRun `voxnav COMMAND --help` for a command's flags and an example.\n"
          "A LEVEL is a mesh (.obj, .stl, .ply, .gltf, .glb, .fbx), a voxel file (.vox, .binvox, .npy),\n"
          "a benchmark map (.3dmap, .map), a world's description (.json) or a baked file (.vnav).\n"
          "\nExit status:\n"
          "  0  success\n"
          "  1  a negative result, such as no path, a wrong answer or a regression\n"
          "  2  bad usage or input\n"
          "  3  the machine lacks something, such as an OpenCL device, memory or disk space\n",
          to);
}

static vn_status run_help(vn_call *call, vn_error *error) {
    if (!call->operand_count) {
        print_overview(stdout);
        return VN_OK;
    }
    const vn_command *command;
    VN_TRY(find_command(call->operands[0], &command, error));
    vn_print_help(command);
    return VN_OK;
}

static const vn_command help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "Show a command's flags and an example, as COMMAND --help does.",
    .example = "voxnav help solve",
    .most_operands = 1,
    .run = run_help,
};

static vn_status run(vn_call *call, vn_error *error) {
    const char *word = call->argv[1];
    if (!strcmp(word, "--version")) {
        puts("voxnav " VN_VERSION);
        return VN_OK;
    }
    const vn_command *command = &help_command;
    if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0) {
        static const char *const flags[] = {"--help", "--version"};
        if (*word == '-') return vn_unknown_name("flag", word, flags, (int)VN_COUNT(flags), error);
        VN_TRY(find_command(word, &command, error));
    }
    VN_TRY(vn_call_parse(call, command, error));
    if (!call->wants_help) return command->run(call, error);
    vn_print_help(command);
    return VN_OK;
}

static int exit_status(vn_status status) {
    return status == VN_NO_MEMORY || status == VN_NO_DISK || status == VN_NO_DEVICE ? EXIT_MACHINE_LACKS
                                                                                    : EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    vn_protect_outputs();
    vn_call call = {.argc = argc, .argv = argv};
    vn_error error = {""};
    vn_status status = run(&call, &error);
    vn_call_free(&call);
    if (status == VN_OK) status = vn_flush_output(&error);
    if (status == VN_OK) return call.is_negative ? EXIT_NEGATIVE : EXIT_DONE;
    fprintf(stderr, "voxnav: %s\n", error.message);
    return exit_status(status);
}
