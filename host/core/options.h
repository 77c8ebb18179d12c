// Option structs that can grow: each begins with `size_t size`, the size that its user compiled against.
// None may end in padding, or a field added there would not change that size.
#ifndef VN_CORE_OPTIONS_H
#define VN_CORE_OPTIONS_H

#include "voxnav.h"

// The body of an init function: fills the user's `size` bytes from `defaults`, and records that size.
void vn_options_init(void *options, size_t size, const void *defaults, size_t known_size);

// Lays the user's options, which may be NULL, shorter or longer, over `known`, which holds the defaults.
vn_status vn_options_read(void *known, const void *given, const char *type_name, vn_error *error);

#endif
