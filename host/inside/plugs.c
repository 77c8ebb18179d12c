#include "inside/plugs.h"

enum { TRIED_PLANES = 24 }; // for each axis of a box

// A plug cut in two by a plane, with each half shrunk to fit the opening.
typedef struct split {
    vn_ibox halves[2];
    int64_t gain; // indoor voxels that the halves no longer take
} split;

// The bounding box of the opening's voxels in `within`, which may be empty.
static vn_ibox shrunk_to_fit(vn_opening_voxels opening, vn_ibox within) {
    vn_ibox box = {opening.components->size, {-1, -1, -1}};
    for (int64_t z = within.low.z; z <= within.high.z; z++)
        for (int64_t y = within.low.y; y <= within.high.y; y++) {
            vn_runs runs = vn_runs_from(vn_components_row(opening.components, y, z), within.low.x);
            for (const vn_run *run = runs.first; run < runs.end && run->from <= within.high.x; run++)
                if (run->component == opening.component)
                    box =
                        vn_ibox_union(box, vn_ibox_overlap(within, (vn_ibox){{run->from, y, z}, {run->to - 1, y, z}}));
        }
    return box;
}

static int64_t *coordinate(vn_voxel *voxel, int axis) {
    return axis == 0 ? &voxel->x : axis == 1 ? &voxel->y : &voxel->z;
}

static int64_t count_in(const vn_bits *bits, vn_ibox box) {
    int64_t count = 0;
    for (int64_t z = box.low.z; z <= box.high.z; z++)
        for (int64_t y = box.low.y; y <= box.high.y; y++)
            for (int64_t x = box.low.x, length; x <= box.high.x; x += length) {
                length = vn_min(64 - x % 64, box.high.x + 1 - x);
                count += __builtin_popcountll(vn_bits_row(bits, y, z)[x / 64] >> x % 64 << (64 - length));
            }
    return count;
}

// The plug fits the opening tightly, so neither half is ever empty.
static split best_split(vn_opening_voxels opening, const vn_bits *indoors, vn_ibox plug) {
    split best = {0};
    int64_t taken = count_in(indoors, plug);
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = *coordinate(&plug.low, axis), high = *coordinate(&plug.high, axis);
        for (int64_t plane = low; plane < high; plane += vn_divide_up(high - low, TRIED_PLANES)) {
            split tried = {{plug, plug}, taken};
            *coordinate(&tried.halves[0].high, axis) = plane;
            *coordinate(&tried.halves[1].low, axis) = plane + 1;
            for (int half = 0; half < 2; half++) {
                tried.halves[half] = shrunk_to_fit(opening, tried.halves[half]);
                tried.gain -= count_in(indoors, tried.halves[half]);
            }
            if (tried.gain > best.gain) best = tried;
        }
    }
    return best;
}

size_t vn_cover_opening(vn_opening_voxels opening, const vn_bits *indoors, int64_t least_gain,
                        vn_ibox plugs[VN_MOST_PLUGS]) {
    plugs[0] = opening.box;
    if (count_in(indoors, opening.box) <= least_gain) return 1;
    split splits[VN_MOST_PLUGS] = {best_split(opening, indoors, opening.box)};
    size_t count = 1;
    for (; count < VN_MOST_PLUGS; count++) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            if (splits[i].gain > splits[best].gain) best = i;
        if (splits[best].gain <= least_gain) break;
        plugs[best] = splits[best].halves[0];
        plugs[count] = splits[best].halves[1];
        splits[best] = best_split(opening, indoors, plugs[best]);
        splits[count] = best_split(opening, indoors, plugs[count]);
    }
    return count;
}
