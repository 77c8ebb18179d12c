// The summaries of a world that `voxnav bake` and `voxnav join` print.
#ifndef VN_CLI_COMMANDS_BAKE_WORLD_REPORT_H
#define VN_CLI_COMMANDS_BAKE_WORLD_REPORT_H

#include "import/world/counts.h"

#include <jansson.h>
#include <stdbool.h>

// Each of these adds its facts to the JSON object `summary`, or prints them as text if that is NULL.

vn_status vn_report_whole_world(const vn_world *world, json_t *summary, vn_error *error);
vn_status vn_report_tiled_world(const vn_world *world, const vn_tiled_counts *counts, json_t *summary, vn_error *error);

// A world that has not been baked: its volumes, and the memory that it would take.
vn_status vn_report_planned_world(const vn_volume_info *volumes, size_t count, size_t agents, json_t *summary,
                                  vn_error *error);

// Makes the object if `as_json`, and otherwise gives NULL.
vn_status vn_start_summary(bool as_json, json_t **summary, vn_error *error);

// Takes over `facts`, which is NULL if making it failed.
vn_status vn_add_to_summary(json_t *summary, json_t *facts, vn_error *error);

// Prints the object, unless it is NULL.
void vn_print_summary(const json_t *summary);

#endif
