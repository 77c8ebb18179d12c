// Checking a caller's request.
#ifndef VN_NAV_REQUEST_H
#define VN_NAV_REQUEST_H

#include "voxnav_nav.h"

// Copies the request over the defaults, and validates it and a range's allowance.
vn_status vn_request_read(vn_request *chosen, const vn_request *given, double allowance, vn_error *error);

#endif
