// The summary that `voxnav bake` prints.
#ifndef VN_CLI_COMMANDS_BAKE_REPORT_H
#define VN_CLI_COMMANDS_BAKE_REPORT_H

#include "import/world/counts.h"
#include "inside/leak.h"
#include "level/access.h"
#include "voxnav_bake.h"

#include <jansson.h>

typedef struct vn_bake_times {
    double read_ms, write_ms; // reading and writing files
    double passable_ms;       // the part of the bake spent on passable voxels; the rest went on distance fields
    double prepare_ms;        // 0 unless the level was prepared
    double stage_ms[VN_STAGE_DOWNLOAD + 1];
} vn_bake_times;

// Adds the stage times of the baker's latest bake.
void vn_add_stages(vn_bake_times *times, const vn_baker *baker);

// An agent as the summary gives it. The text has no newline.
json_t *vn_agent_json(const vn_agent *agent);
void vn_print_agent(const vn_agent *agent);

// A walker's nodes, edges and components. The JSON is null for any other agent, and the text ends its line.
json_t *vn_ground_json(const vn_level *level, const vn_level_counts *counts);
void vn_print_ground(vn_ground_counts ground);

// Prints "voxels of 0.5", with their height if that differs.
void vn_print_voxel_size(double voxel_size, double voxel_height);

// For vn_import_options.report_leak. It stores a new object in the `json_t *` at `json_address`.
void vn_describe_leak(void *json_address, const vn_leak *leak);

// Counts the level's voxels and connected components, and prints them with the times, as text or as JSON. `baker`
// is NULL if none was needed, and `leak` if none was looked for.
vn_status vn_print_bake(const vn_level *level, const vn_baker *baker, const vn_bake_times *times, json_t *leak,
                        bool as_json, vn_error *error);

#endif
