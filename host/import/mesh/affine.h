// Affine transforms. Doubles keep a mesh's detail when its node lies far from the origin.
#ifndef VN_IMPORT_MESH_AFFINE_H
#define VN_IMPORT_MESH_AFFINE_H

#include "core/vector.h"

#include <stdbool.h>

typedef struct vn_affine {
    double rows[3][4];
} vn_affine;

static inline vn_affine vn_affine_identity(void) { return (vn_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}; }

// Takes a 4 by 4 matrix, column by column.
static inline vn_affine vn_affine_from_columns(const double cells[16]) {
    vn_affine result;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) result.rows[row][column] = cells[4 * column + row];
    return result;
}

// The transform that applies `inner` and then `outer`.
static inline vn_affine vn_affine_combine(const vn_affine *outer, const vn_affine *inner) {
    vn_affine both;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            const double *by = outer->rows[row];
            both.rows[row][column] = by[0] * inner->rows[0][column] + by[1] * inner->rows[1][column] +
                                     by[2] * inner->rows[2][column] + (column == 3 ? by[3] : 0);
        }
    return both;
}

static inline vn_point vn_affine_apply(const vn_affine *transform, vn_point at) {
    const double(*rows)[4] = transform->rows;
    return (vn_point){rows[0][0] * at.x + rows[0][1] * at.y + rows[0][2] * at.z + rows[0][3],
                      rows[1][0] * at.x + rows[1][1] * at.y + rows[1][2] * at.z + rows[1][3],
                      rows[2][0] * at.x + rows[2][1] * at.y + rows[2][2] * at.z + rows[2][3]};
}

// A transform with a negative determinant is a mirror, which reverses the winding of faces.
static inline bool vn_affine_is_mirror(const vn_affine *transform) {
    const double *a = transform->rows[0], *b = transform->rows[1], *c = transform->rows[2];
    return vn_dot((vn_point){a[0], a[1], a[2]}, vn_cross((vn_point){b[0], b[1], b[2]}, (vn_point){c[0], c[1], c[2]})) <
           0;
}

#endif
