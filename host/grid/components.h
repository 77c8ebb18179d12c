// Labels the connected components of a volume's set voxels, with 6-connectivity. When corners may not be cut, two
// voxels share a component exactly when a path joins them. It runs union-find over the runs of each row, so memory
// grows with surface area and not with volume.
#ifndef VN_GRID_COMPONENTS_H
#define VN_GRID_COMPONENTS_H

#include "grid/bits.h"

typedef struct vn_run {
    uint16_t from, to; // the run covers x in [from, to)
    uint32_t component;
} vn_run;

typedef struct vn_components {
    vn_voxel size;
    int64_t count;       // components are numbered from 0, in the order of their first voxels
    uint32_t *first_run; // the index of the first run of row z * size.y + y; one extra entry ends the last row
    vn_run *runs;
} vn_components;

vn_status vn_components_create(vn_components *components, const vn_bits *bits, const vn_allocator *allocator,
                               vn_error *error);
void vn_components_free(vn_components *components);

// Labelling that is done in slices. It starts zeroed. If it is given up, free its components.
typedef struct vn_labelling {
    vn_components components;
    int64_t next_row;
    uint32_t next_run; // to get its final label, once every row has been read
    bool is_done;
} vn_labelling;

// Labels about `work` words and runs. Rows that it has already read may change between slices, which it ignores.
vn_status vn_labelling_advance(vn_labelling *labelling, const vn_bits *bits, int64_t work,
                               const vn_allocator *allocator);

typedef struct vn_runs {
    const vn_run *first, *end;
} vn_runs;

static inline vn_runs vn_components_row(const vn_components *components, int64_t y, int64_t z) {
    const uint32_t *row = components->first_run + z * components->size.y + y;
    return (vn_runs){components->runs + row[0], components->runs + row[1]};
}

// Visits every run. `row` holds its y and z. `continue` works, but `break` leaves only the row.
// NOLINTBEGIN(bugprone-macro-parentheses): `run` and `row` are declared here
#define VN_FOR_EACH_RUN(run, row, components)                                                                          \
    for (vn_voxel row = {0}; row.z < (components)->size.z; row.z++)                                                    \
        for (row.y = 0; row.y < (components)->size.y; row.y++)                                                         \
            for (const vn_run *run = vn_components_row(components, row.y, row.z).first,                                \
                              *run##_end = vn_components_row(components, row.y, row.z).end;                            \
                 run < run##_end; run++)
// NOLINTEND(bugprone-macro-parentheses)

// Leaves out the runs that end before `x`.
static inline vn_runs vn_runs_from(vn_runs runs, int64_t x) {
    for (const vn_run *high = runs.end; runs.first < high;) {
        const vn_run *middle = runs.first + (high - runs.first) / 2;
        if (middle->to <= x) runs.first = middle + 1;
        else high = middle;
    }
    return runs;
}

// Returns the voxel's component, or -1 if the voxel is not set. It must be inside the volume.
int64_t vn_component_at(const vn_components *components, vn_voxel at);

#endif
