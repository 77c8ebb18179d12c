#include "oracle/records.h"

#include "core/memory.h"

#include <string.h>

// Bricks are 8 voxels long, or less where the volume is thinner than that.
static int64_t shift_for(int64_t length) { return (length > 1) + (length > 2) + (length > 4); }

bool vn_records_create(vn_records *records, vn_voxel size, const vn_allocator *allocator) {
    vn_voxel shift = {shift_for(size.x), shift_for(size.y), shift_for(size.z)};
    *records = (vn_records){
        .allocator = allocator,
        .shift = shift,
        .bricks = {vn_divide_up(size.x, 1 << shift.x), vn_divide_up(size.y, 1 << shift.y),
                   vn_divide_up(size.z, 1 << shift.z)},
        .brick_records = (size_t)1 << (shift.x + shift.y + shift.z),
    };
    records->directory = vn_allocate_zeroed(allocator, (size_t)vn_volume(records->bricks), sizeof *records->directory);
    return records->directory != NULL;
}

bool vn_records_add_brick(vn_records *records, int64_t place) {
    size_t number = records->brick_count, brick_bytes = records->brick_records * sizeof(vn_record);
    if (!vn_reserve(records->allocator, &records->places, number + 1, sizeof *records->places) ||
        !vn_reserve(records->allocator, &records->items, number + 1, brick_bytes))
        return false;
    memset(records->items + number * records->brick_records, 0, brick_bytes);
    records->places[number] = (uint32_t)place;
    records->directory[place] = (uint32_t)++records->brick_count;
    return true;
}

void vn_records_clear(vn_records *records) {
    for (size_t i = 0; i < records->brick_count; i++) records->directory[records->places[i]] = 0;
    records->brick_count = 0;
}

void vn_records_free(vn_records *records) {
    vn_free(records->directory);
    vn_free(records->places);
    vn_free(records->items);
}
