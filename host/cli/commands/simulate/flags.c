#include "cli/commands/simulate/flags.h"

#include "core/maths.h"
#include "tools/files.h"
#include "voxnav_crowd.h"

// `outputs` is the first member of the flags, so the target is also the whole struct.
static vn_status read_output(const char *text, void *target, vn_error *error) {
    vn_simulate_flags *flags = target;
    if (vn_has_extension(text, ".gif, .png")) return vn_read_repeated(text, &flags->outputs.pictures, error);
    if (!vn_has_extension(text, ".csv"))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the name must end in .csv, .gif or .png, but is '%s'", text);
    if (flags->outputs.table) return VN_FAIL(error, VN_BAD_ARGUMENT, "only one .csv can be written");
    return vn_read_text(text, &flags->outputs.table, error);
}

static vn_status read_avoidance(const char *text, void *target, vn_error *error) {
    static const char *const names[] = {"off", "low", "medium", "high"};
    return vn_find_name("quality", text, names, (int)VN_COUNT(names), target, error);
}

static void init(void *values) {
    vn_simulate_flags *flags = values;
    flags->agents = 12;
    flags->obstacles = 3;
    flags->from.x = flags->to.x = NAN;
    flags->seconds = 300;
    flags->rate = 30;
    flags->seed = 1;
    flags->avoidance = VN_AVOIDANCE_MEDIUM;
}

static const vn_flag simulate_flags[] = {
    {VN_FLAG("output", "FILE", read_output, vn_simulate_flags, outputs), .letter = 'o',
     .help = "write the trajectories as .csv, an animation as .gif, or a still as .png; may be repeated (default "
             "NAME-tracks.csv and NAME-tracks.gif, where NAME is that of the level)"},
    {VN_FLAG("agents", "N", vn_read_count, vn_simulate_flags, agents),
     .help = "the number of agents, of all kinds together; each travels between two random points inside a mesh, or in "
             "a voxel file's largest "
             "connected component (default 12)"},
    {VN_FLAG("from", "X,Y,Z", vn_read_point, vn_simulate_flags, from),
     .help = "the first agent's start (default: random)"},
    {VN_FLAG("to", "X,Y,Z", vn_read_point, vn_simulate_flags, to), .help = "the first agent's goal (default: random)"},
    {VN_FLAG("obstacles", "N", vn_read_whole, vn_simulate_flags, obstacles),
     .help = "the number of box obstacles, which slide back and forth (default 3)"},
    {VN_FLAG("speed", "S", vn_read_positive, vn_simulate_flags, speed),
     .help = "the agents' speed in world units per second (default: 15 voxels per second, or for a walker 1.5 times "
             "its height)"},
    {VN_FLAG("avoidance", "QUALITY", read_avoidance, vn_simulate_flags, avoidance),
     .help = "the quality of local avoidance between agents: off, low, medium (default) or high"},
    {VN_FLAG("seconds", "T", vn_read_positive, vn_simulate_flags, seconds),
     .help = "stop after T simulated seconds, even if some agents have not arrived (default 300)"},
    {VN_FLAG("rate", "N", vn_read_positive, vn_simulate_flags, rate),
     .help = "the number of simulation steps per second (default 30)"},
    {VN_FLAG("seed", "N", vn_read_seed, vn_simulate_flags, seed),
     .help = "the random seed for the starts, goals and obstacles (default 1)"},
    {0},
};

const vn_flag_group vn_simulate_group = {"Simulation", simulate_flags, init};
