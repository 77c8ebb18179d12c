// What the oracle knows of each voxel that it has reached, in bricks that are made when first touched.
#ifndef VN_ORACLE_RECORDS_H
#define VN_ORACLE_RECORDS_H

#include "core/maths.h"
#include "oracle/length.h"

// All zero until the voxel is reached.
typedef struct vn_record {
    vn_length length;  // of the shortest path found so far
    int8_t dx, dy, dz; // that path's last move; all 0 for a link
    enum __attribute__((packed)) { VN_UNREACHED, VN_REACHED, VN_SETTLED } state;
} vn_record;

typedef struct vn_records {
    const vn_allocator *allocator;
    vn_voxel shift;      // a brick is 2^shift voxels along each axis
    vn_voxel bricks;     // along each axis
    uint32_t *directory; // for each place in the volume, its brick's number plus 1, or 0
    uint32_t *places;    // for each brick made, its place
    size_t brick_count, brick_records;
    vn_record *items;
} vn_records;

// Both return false when memory is short.
bool vn_records_create(vn_records *records, vn_voxel size, const vn_allocator *allocator);
bool vn_records_add_brick(vn_records *records, int64_t place);
void vn_records_free(vn_records *records);

// Takes time in proportion to the bricks made.
void vn_records_clear(vn_records *records);

// The pointer lasts until the next call. NULL when memory is short, which cannot happen for a voxel seen before.
static inline vn_record *vn_record_at(vn_records *records, vn_voxel at) {
    vn_voxel shift = records->shift, brick = {at.x >> shift.x, at.y >> shift.y, at.z >> shift.z};
    int64_t place = (brick.z * records->bricks.y + brick.y) * records->bricks.x + brick.x;
    if (!records->directory[place] && !vn_records_add_brick(records, place)) return NULL;
    vn_voxel within = {at.x - (brick.x << shift.x), at.y - (brick.y << shift.y), at.z - (brick.z << shift.z)};
    vn_record *first = records->items + (records->directory[place] - 1) * records->brick_records;
    return first + (((within.z << shift.y) + within.y) << shift.x) + within.x;
}

#endif
