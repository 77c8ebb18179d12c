// The flood: Dijkstra's algorithm over bricks, each keyed by the lowest cost that has entered it since it was relaxed.
#ifndef VN_FLOW_FLOOD_H
#define VN_FLOW_FLOOD_H

#include "flow/state.h"

// One step adds at most a brick or an older copy for itself and for each neighbour.
enum { VN_FLOW_BRICKS_PER_STEP = 1 + VN_FLOW_FACES };

// For a walker, a step expands this many nodes, which takes about as long as a brick.
enum { VN_FLOW_NODES_PER_STEP = 4 };

// These add to the open list, which must have room. A brick is listed again only if its key falls.
void vn_flow_push_seed(vn_flow *flow, uint32_t number, vn_cost cost);
void vn_flow_push_brick(vn_flow *flow, uint32_t number, vn_cost key, int lowered);

bool vn_flow_make_room_for_goals(vn_flow *flow, size_t count);
void vn_flow_add_goal(vn_flow *flow, vn_voxel goal);

// Takes the links that arrive in a brick backward, from the costs that it has now.
void vn_flow_take_links(vn_flow *flow, uint32_t number);

// Takes at most `work` events, and updates the field's outcome. Returns false if memory runs out.
bool vn_flow_flood(vn_flow *flow, uint64_t work);

#endif
