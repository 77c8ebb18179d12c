// Printing a search's path to standard output, for `path` and `range`.
#ifndef VN_CLI_PRINT_PATH_H
#define VN_CLI_PRINT_PATH_H

#include "cli/path_search.h"

#include <jansson.h>

// Prints the status, the cost, and a line for each point and each link.
void vn_print_path(const vn_path_search *search);

// Prints one JSON object, with no newline after it. `passages` may be NULL.
vn_status vn_print_path_json(const vn_path_search *search, json_t *passages, vn_error *error);

// The same object, or NULL if memory runs out.
json_t *vn_path_json(const vn_path_search *search);

#endif
