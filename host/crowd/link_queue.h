// Movers that are bound for the same off-mesh link take it in single file. The nearest has right of way, and each of
// the others holds back behind those ahead of it.
#ifndef VN_CROWD_LINK_QUEUE_H
#define VN_CROWD_LINK_QUEUE_H

#include "crowd/mover.h"
#include "crowd/neighbours.h"

// Marks the mover's snapshot as queueing if it is on a link, or near the next one on its path.
void vn_take_place_in_queue(vn_body *body, const vn_mover *mover);

// Whether both are queueing for the same link, and `first` goes before `second`.
bool vn_is_ahead_in_queue(const vn_body *first, const vn_body *second);

// Whether the mover is queueing, and no neighbour that is yet to take the link goes before it.
bool vn_is_next_in_queue(const vn_body *self, const vn_neighbours *near);

// Slows the mover, and its preferred velocity in `self`, so that it keeps its place.
void vn_wait_in_queue(vn_mover *mover, vn_body *self, const vn_neighbours *near, double seconds);

#endif
