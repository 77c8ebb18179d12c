// A route's path on standard output.
#ifndef VN_CLI_ROUTE_PRINT_H
#define VN_CLI_ROUTE_PRINT_H

#include "cli/route.h"

// The status, the cost, and a line for each point and each link.
void vn_print_path(const vn_route *route);

// One object, with no newline after it.
vn_status vn_print_path_json(const vn_route *route, vn_error *error);

#endif
