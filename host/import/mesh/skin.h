// Linear blend skinning, for glTF and FBX.
#ifndef VN_IMPORT_MESH_SKIN_H
#define VN_IMPORT_MESH_SKIN_H

#include "import/mesh/affine.h"

// Sums over the joints that move a vertex. Start from zeros.
typedef struct vn_skinned_vertex {
    vn_point position; // weighted
    double weight;
    double handedness; // the weights, with those of mirrored joints negated
} vn_skinned_vertex;

static inline void vn_skin_add(vn_skinned_vertex *sum, const vn_affine *joint, vn_point at, double weight) {
    sum->position = vn_plus_times(sum->position, vn_affine_apply(joint, at), weight);
    sum->weight += weight;
    sum->handedness += vn_affine_is_mirror(joint) ? -weight : weight;
}

// Rounded weights do not quite sum to 1, which would pull vertices towards the origin, so they are normalised. A vertex
// with no weight keeps its coordinates.
static inline void vn_skin_store(const vn_skinned_vertex *sum, double coordinates[3]) {
    if (sum->weight == 0) return;
    coordinates[0] = sum->position.x / sum->weight;
    coordinates[1] = sum->position.y / sum->weight;
    coordinates[2] = sum->position.z / sum->weight;
}

#endif
