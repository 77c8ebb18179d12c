// voxnav generate: writes a procedural level, and a scenario with the oracle's optimal costs.
#include "generate/generate.h"
#include "cli/command.h"
#include "cli/flags/level.h"
#include "core/memory.h"
#include "formats/readers.h"
#include "formats/writers.h"
#include "level/access.h"
#include "tools/files.h"
#include "tools/oracle_answers.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { NOT_GIVEN = -1 };

typedef struct generate_flags {
    const char *output;
    vn_voxel size;
    uint64_t seed;
    int64_t queries;
    int64_t parameters[VN_PARAMETER_COUNT];
    vn_level_flags level;
} generate_flags;

static void init(void *values) {
    generate_flags *flags = values;
    flags->size = (vn_voxel){65, 65, 65};
    flags->seed = 1;
    flags->queries = 100;
    for (int each = 0; each < VN_PARAMETER_COUNT; each++) flags->parameters[each] = NOT_GIVEN;
}

#define PARAMETER(name, value, which) VN_FLAG(name, value, vn_read_whole, generate_flags, parameters[which])

static const vn_flag own_flags[] = {
    {VN_FLAG("output", "NAME.3dmap", vn_read_text, generate_flags, output), .letter = 'o',
     .help = "the map to write; its scenario is written to NAME.3dmap.3dscen"},
    {VN_FLAG("size", "X,Y,Z", vn_read_size, generate_flags, size),
     .help = "the level's size in voxels (default 65,65,65)"},
    {VN_FLAG("seed", "N", vn_read_seed, generate_flags, seed),
     .help = "the random seed for the level and its queries (default 1)"},
    {VN_FLAG("queries", "N", vn_read_whole, generate_flags, queries),
     .help = "the number of queries in the scenario; 0 writes no scenario (default 100)"},
    {PARAMETER("width", "VOXELS", VN_PARAMETER_WIDTH),
     .help = "the width of a maze's corridors, of the smallest room, or of a cave's hollows"},
    {PARAMETER("wall", "VOXELS", VN_PARAMETER_WALL), .help = "the thickness of the walls"},
    {PARAMETER("door", "VOXELS", VN_PARAMETER_DOOR), .help = "the width and height of a door"},
    {PARAMETER("loops", "PERCENT", VN_PARAMETER_LOOPS),
     .help = "the share of a maze's dead ends that are opened into loops, or of the possible extra doors that are cut "
             "between rooms"},
    {PARAMETER("solid", "PERCENT", VN_PARAMETER_SOLID), .help = "the share of the voxels that are solid"},
    {0},
};

static const vn_flag_group own_group = {"Generation", own_flags, init};

static vn_status read_recipe(const char *kind, const generate_flags *flags, vn_recipe *recipe, vn_error *error) {
    VN_TRY(vn_recipe_init(recipe, kind, flags->size, flags->seed, error));
    for (vn_parameter each = 0; each < VN_PARAMETER_COUNT; each++)
        if (flags->parameters[each] != NOT_GIVEN)
            VN_TRY(vn_recipe_set(recipe, vn_parameter_name(each), flags->parameters[each], error));
    return VN_OK;
}

static vn_status check_writable(const char *path, vn_error *error) {
    vn_output trial;
    VN_TRY(vn_output_open(&trial, path, error));
    vn_output_abandon(&trial);
    return VN_OK;
}

// Both files are checked first, so that a bad name neither wastes the oracle's work nor leaves a map without its
// scenario.
static vn_status check_outputs(const char *map_path, char scenario_path[VN_PATH_BYTES], vn_error *error) {
    if (!map_path) return VN_FAIL(error, VN_BAD_ARGUMENT, "generate needs -o NAME.3dmap");
    if (strcasecmp(vn_path_extension(map_path), ".3dmap") != 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: the output's name must end in .3dmap", map_path);
    snprintf(scenario_path, VN_PATH_BYTES, "%s.3dscen", map_path);
    VN_TRY(check_writable(map_path, error));
    return check_writable(scenario_path, error);
}

static vn_status add_costs(const vn_level *level, vn_scenario *scenario, vn_error *error) {
    char folder[VN_PATH_BYTES];
    vn_answer *answers;
    VN_TRY(vn_reference_answers(level, VN_DEFAULT_RULE, scenario, vn_cache_folder("oracle", folder), &answers, error));
    for (int64_t i = 0; i < scenario->count; i++) {
        scenario->queries[i].has_cost = answers[i].outcome == VN_FOUND;
        scenario->queries[i].cost = vn_level_ground(level)
                                        ? vn_length_cost(level, answers[i].length) / vn_level_voxel_size(level)
                                        : vn_length_value(answers[i].length);
    }
    vn_free(answers);
    return VN_OK;
}

static vn_status make_queries(vn_level *level, const generate_flags *flags, vn_scenario *scenario, vn_error *error) {
    VN_TRY(vn_bake_for_agent(level, &flags->level.import, error));
    VN_TRY(vn_generate_level_queries(scenario, level, flags->queries, flags->seed, NULL, error));
    return add_costs(level, scenario, error);
}

static vn_status save(const vn_level *level, const vn_scenario *scenario, const char *map_path,
                      const char *scenario_path, vn_error *error) {
    VN_TRY(vn_3dmap_save(vn_level_solid_bits(level), map_path, error));
    vn_voxel size = vn_level_size(level);
    printf("%s: %" PRId64 " x %" PRId64 " x %" PRId64 " voxels, %" PRId64 " solid, hash %016" PRIx64 "\n", map_path,
           size.x, size.y, size.z, vn_bits_count(vn_level_solid_bits(level)), vn_bits_hash(vn_level_solid_bits(level)));
    // A scenario left from an earlier map would be mistaken for this map's.
    if (remove(scenario_path) != 0 && errno != ENOENT)
        return VN_FAIL(error, VN_IO_FAILED, "%s: cannot remove: %s", scenario_path, strerror(errno));
    if (!scenario->count) return VN_OK;
    const vn_agent *agent =
        vn_is_point_like(vn_level_baked_agent(level), vn_level_voxel_size(level)) ? NULL : vn_level_baked_agent(level);
    VN_TRY(vn_scenario_save(scenario, scenario_path, basename(map_path), agent, error));
    printf("%s: %" PRId64 " queries\n", scenario_path, scenario->count);
    return VN_OK;
}

static vn_status run(vn_call *call, vn_error *error) {
    const generate_flags *flags = call->flags;
    vn_recipe recipe;
    char scenario_path[VN_PATH_BYTES];
    VN_TRY(read_recipe(call->operands[0], flags, &recipe, error));
    VN_TRY(vn_refuse_reshaping(&flags->level.import, "a generated level", error));
    if (flags->level.import.voxel_height > 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--voxel-height does not apply to a generated level; give it to bake");
    if (flags->level.import.has_volume) return VN_FAIL(error, VN_BAD_ARGUMENT, "--volume applies only to a world");
    VN_TRY(vn_refuse_regions_and_links(&flags->level.import, "a generated level; add it with bake -o", error));
    VN_TRY(check_outputs(flags->output, scenario_path, error));
    vn_level *level;
    vn_level_options options = {.size = sizeof options, .voxel_size = flags->level.import.voxel_size};
    VN_TRY(vn_generate_level(&recipe, &options, &level, error));
    vn_scenario scenario = {0};
    vn_status status = flags->queries ? make_queries(level, flags, &scenario, error) : VN_OK;
    if (status == VN_OK) status = save(level, &scenario, flags->output, scenario_path, error);
    vn_scenario_free(&scenario);
    vn_level_destroy(level);
    return status;
}

const vn_command vn_generate_command = {
    .name = "generate",
    .usage = "KIND -o NAME.3dmap [FLAGS]",
    .summary = "Generate a procedural level, and a scenario of queries with their optimal costs.",
    .details = "A scenario is a list of start and goal voxels. Their optimal costs come from the oracle, which is\n"
               "voxnav's exact reference search. The same flags give the same files on every machine.\n"
               "\n"
               "KIND is one of these, each shown with its parameters and their defaults:\n"
               "  maze      one path between any two cells   --width 1 --wall 1\n"
               "  braided   a maze with loops                --width 3 --wall 1 --loops 100\n"
               "  cave      winding hollows                  --width 12 --solid 65\n"
               "  rooms     boxes joined by doors            --width 12 --wall 1 --door 4 --loops 25\n"
               "  building  storeys of rooms and corridors   --width 14 --wall 1 --door 6 --loops 25\n"
               "  random    scattered solid voxels           --solid 20",
    .example = "voxnav generate braided --size 97,97,33 --width 5 --seed 7 --queries 50 -o maze.3dmap",
    .least_operands = 1,
    .most_operands = 1,
    .flags_size = sizeof(generate_flags),
    .groups = {{&own_group, 0}, {&vn_level_group, offsetof(generate_flags, level)}},
    .run = run,
};
