// Making a baked file that has been tampered with pass its checks.
#ifndef VN_TESTS_VNAV_H
#define VN_TESTS_VNAV_H

#include "formats/vnav.h"

// Rewrites the file's length and every checksum. A section that runs past the end is cut to fit.
void repair_vnav(uint8_t *file, size_t count);

#endif
