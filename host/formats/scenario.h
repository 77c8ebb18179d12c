// Scenarios: the lists of queries that go with levels, in `.3dscen` and `.map.scen` files.
#ifndef VN_FORMATS_SCENARIO_H
#define VN_FORMATS_SCENARIO_H

#include "voxnav.h"

#include <stdbool.h>

typedef struct vn_scenario_query {
    int64_t number;       // its place in the whole scenario, from 0
    int64_t line;         // in the file; 0 for a generated query
    vn_voxel start, goal; // may lie outside the level
    bool has_cost;        // false with no cost column, or a placeholder of 0
    double cost;          // in voxels, for the default agent and move rule
    double tolerance;     // how far the true cost may be from `cost`, going by the digits that were printed
} vn_scenario_query;

typedef struct vn_scenario {
    int64_t count;
    vn_scenario_query *queries; // a block of core/memory.h
} vn_scenario;

// Tells the two formats apart by their content. On failure the scenario is empty.
vn_status vn_scenario_load(vn_scenario *scenario, const char *path, const vn_allocator *allocator, vn_error *error);
void vn_scenario_free(vn_scenario *scenario);

// Writes a `.3dscen`. `agent` is whom the costs are for; NULL is the default one. Costs for any other are marked so,
// and vn_scenario_load leaves them out.
vn_status vn_scenario_save(const vn_scenario *scenario, const char *path, const char *map_name, const vn_agent *agent,
                           vn_error *error);

// Looks for LEVEL.3dscen and LEVEL.scen, and then for those in place of the level's extension. If one exists, its name
// is left in `found`, which holds `capacity` bytes.
bool vn_scenario_find(const char *level_path, char *found, size_t capacity);

// Both keep the queries' order and numbers, and keep all of a scenario that has no more than `count`.
void vn_scenario_keep_first(vn_scenario *scenario, int64_t count);
void vn_scenario_keep_sample(vn_scenario *scenario, int64_t count, uint64_t seed);

#endif
