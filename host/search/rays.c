#include "search/rays.h"

#include "core/memory.h"

#include <string.h>

bool vn_rays_create(vn_rays *rays, const vn_allocator *allocator) {
    *rays = (vn_rays){.slots = vn_allocate_zeroed(allocator, VN_RAY_SLOTS, sizeof *rays->slots)};
    return rays->slots != NULL;
}

void vn_rays_free(vn_rays *rays) {
    vn_free(rays->slots);
    *rays = (vn_rays){0};
}

void vn_rays_clear(vn_rays *rays) {
    rays->stamp += UINT64_C(1) << VN_RAY_STAMP_SHIFT;
    if (!rays->stamp && rays->slots) memset(rays->slots, 0, VN_RAY_SLOTS * sizeof *rays->slots);
}
