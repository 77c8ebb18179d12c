// The latest jump along each line. A jump leaves no nodes, so without this a search would cross the same open space
// again from every obstacle in it. It is a cache: a forgotten jump costs time, and changes no answer.
#ifndef VN_SEARCH_RAYS_H
#define VN_SEARCH_RAYS_H

#include "search/cell.h"

enum { VN_RAY_SLOTS = 1 << 14 };

typedef struct vn_ray {
    uint64_t from; // its first cell, and above that its move's tag and the search's stamp
    int64_t g_and_steps;
} vn_ray;

typedef struct vn_rays {
    vn_ray *slots;
    uint64_t stamp; // tells this search's rays from older ones, so that none need be erased
} vn_rays;

bool vn_rays_create(vn_rays *rays, const vn_allocator *allocator);
void vn_rays_free(vn_rays *rays);
void vn_rays_clear(vn_rays *rays);

enum { VN_RAY_TAG_SHIFT = 48, VN_RAY_STAMP_SHIFT = 51 };

VN_INLINE uint64_t vn_ray_from(const vn_rays *rays, vn_cell cell, int axis, bool up) {
    return cell | (uint64_t)(2 * axis + up) << VN_RAY_TAG_SHIFT | rays->stamp;
}

// Neighbouring lines get neighbouring slots.
VN_INLINE vn_ray *vn_ray_slot(const vn_rays *rays, vn_cell cell, int axis, bool up) {
    vn_lined_up at = vn_line_up(cell, axis);
    return &rays->slots[(at.across + at.above * 331 + (uint32_t)(2 * axis + up) * 5471) % VN_RAY_SLOTS];
}

VN_INLINE void vn_rays_add(vn_rays *rays, vn_cell cell, int axis, bool up, vn_cost g, uint32_t steps) {
    *vn_ray_slot(rays, cell, axis, up) = (vn_ray){vn_ray_from(rays, cell, axis, up), g * 65536 + steps};
}

// Whether a jump passed over the cell, without stopping, at a cost of at most `g`. A step there costs `each`.
VN_INLINE bool vn_rays_cover(const vn_rays *rays, vn_cell cell, int axis, bool up, vn_cost g, vn_cost each) {
    vn_ray ray = *vn_ray_slot(rays, cell, axis, up);
    uint64_t here = vn_ray_from(rays, cell, axis, up), gap = up ? here - ray.from : ray.from - here;
    uint64_t steps = gap >> 16 * axis & INT16_MAX;
    return (gap == steps << 16 * axis) & (steps - 1 < (uint16_t)ray.g_and_steps - UINT64_C(1)) &
           ((ray.g_and_steps >> 16) + (vn_cost)steps * each <= g);
}

#endif
