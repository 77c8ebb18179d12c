// Finding the bodies nearest to one, through a hashed grid that is rebuilt for each update.
#ifndef VN_CROWD_NEIGHBOURS_H
#define VN_CROWD_NEIGHBOURS_H

#include "core/maths.h"

enum { VN_MOST_NEIGHBOURS = 24 };

// What others see of a mover, as it was before any of them moved.
typedef struct vn_body {
    vn_point position, velocity;
    vn_point wish; // the velocity that it would like
    vn_point destination;
    double radius;
    double range; // within which it looks for neighbours; 0 if it avoids nobody
    int32_t priority;
    bool is_ghost, is_held_up, has_arrived;
} vn_body;

typedef struct vn_resident {
    vn_point position;
    uint32_t cell; // a hash, which tells apart the cells that share a bucket
    uint32_t body;
} vn_resident;

typedef struct vn_neighbourhood {
    vn_body *bodies;        // in the movers' order
    vn_resident *residents; // by bucket
    uint32_t *starts;       // of each bucket, and then the end of the last
    uint32_t bucket_mask;
    double cell_size, widest; // the longest range and the largest radius together; that radius
} vn_neighbourhood;

typedef struct vn_neighbours {
    size_t count;
    const vn_body *bodies[VN_MOST_NEIGHBOURS]; // nearest first
    double squares[VN_MOST_NEIGHBOURS];        // of their distances
    uint64_t tests;                            // how many were looked at
} vn_neighbours;

bool vn_neighbourhood_reserve(vn_neighbourhood *neighbourhood, size_t count, const vn_allocator *allocator);
void vn_neighbourhood_free(vn_neighbourhood *neighbourhood);

// Sorts the first `count` bodies, but for ghosts, into cells.
void vn_neighbourhood_index(vn_neighbourhood *neighbourhood, size_t count);

// The `most` nearest to one of the bodies, of those in its range.
void vn_neighbours_find(vn_neighbours *found, const vn_neighbourhood *neighbourhood, const vn_body *self, size_t most);

#endif
