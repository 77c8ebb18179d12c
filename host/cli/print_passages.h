// The rooms and portals that a path passes, as `path` prints them.
#ifndef VN_CLI_PRINT_PASSAGES_H
#define VN_CLI_PRINT_PASSAGES_H

#include "cli/path_search.h"
#include "voxnav_rooms.h"

#include <jansson.h>

// Makes a JSON list. The caller frees it even if this fails.
vn_status vn_list_passages(const vn_path_search *search, const vn_world *rooms, json_t **list, vn_error *error);

// Prints a line for each item of that list.
void vn_print_passages(const json_t *list);

#endif
