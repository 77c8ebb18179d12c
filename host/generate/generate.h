// Generates levels and queries. It uses only integer arithmetic, so a seed gives the same result on every machine.
#ifndef VN_GENERATE_GENERATE_H
#define VN_GENERATE_GENERATE_H

#include "formats/scenario.h"
#include "inside/inside.h"
#include "level/access.h"

typedef enum vn_kind {
    VN_KIND_MAZE,    // a perfect maze, with exactly one route between any two cells
    VN_KIND_BRAIDED, // a maze whose dead ends are opened into loops
    VN_KIND_CAVE,
    VN_KIND_ROOMS,
    VN_KIND_RANDOM,
    VN_KIND_BUILDING, // storeys of rooms and corridors
    VN_KIND_COUNT,
} vn_kind;

// Each parameter applies to only some kinds of level.
typedef enum vn_parameter {
    VN_PARAMETER_WIDTH, // the width of a corridor, a cave's features or a room
    VN_PARAMETER_WALL,  // the thickness of walls
    VN_PARAMETER_DOOR,  // the width of doors
    VN_PARAMETER_LOOPS, // the chance of opening a dead end or adding a door, in per cent
    VN_PARAMETER_SOLID, // the solid fraction, in per cent
    VN_PARAMETER_COUNT,
} vn_parameter;

// Everything that determines a generated level.
typedef struct vn_recipe {
    char name[64];
    vn_kind kind;
    vn_voxel size;
    uint64_t seed;
    int64_t parameters[VN_PARAMETER_COUNT];
    vn_agent_kind preset; // the agent that the suite bakes it for; VN_AGENT_AUTO for a point
} vn_recipe;

const char *vn_kind_name(vn_kind kind);
const char *vn_parameter_name(vn_parameter parameter);

// Initialises a recipe for the named kind of level, with its default parameters.
vn_status vn_recipe_init(vn_recipe *recipe, const char *kind, vn_voxel size, uint64_t seed, vn_error *error);

// Sets a parameter by name. Fails if the value is out of range, or this kind of level has no such parameter.
vn_status vn_recipe_set(vn_recipe *recipe, const char *parameter, int64_t value, vn_error *error);

// Generates a level for an agent of radius 0, like one from vn_level_load. `options` may be NULL.
vn_status vn_generate_level(const vn_recipe *recipe, const vn_level_options *options, vn_level **level,
                            vn_error *error);

// Generates `count` queries with no costs. Starts and goals are sampled uniformly from the largest connected component
// of `passable`, and differ unless it has only one voxel. A smaller `count` gives a prefix of the same queries. Returns
// VN_BAD_ARGUMENT if no voxel is passable.
vn_status vn_generate_queries(vn_scenario *scenario, const vn_bits *passable, int64_t count, uint64_t seed,
                              const vn_allocator *allocator, vn_error *error);

// The same for a level. In one that was made from a mesh they are sampled from its inside. `playable` may be NULL, and
// is otherwise told which part that was, without its voxels.
vn_status vn_generate_level_queries(vn_scenario *scenario, const vn_level *level, int64_t count, uint64_t seed,
                                    vn_playable *playable, vn_error *error);

enum { VN_MOST_RECIPES = 32 };

typedef struct vn_suite {
    int64_t count;
    vn_recipe recipes[VN_MOST_RECIPES];
} vn_suite;

// Parses the recipes in datasets/suite.txt, which is embedded at build time.
vn_status vn_builtin_suite(vn_suite *suite, vn_error *error);

#endif
