// Off-mesh links in an atlas. They belong to no tile, and may join any two volumes.
#ifndef VN_ATLAS_LINKS_H
#define VN_ATLAS_LINKS_H

#include "atlas/view.h"

// Snaps the ends for each agent, and adds the link. The id must be the highest of any link.
vn_status vn_atlas_add_link(vn_atlas *atlas, vn_id id, const vn_link *link, vn_error *error);

// The same for a link whose ends are known, for each agent.
vn_status vn_atlas_restore_link(vn_atlas *atlas, vn_id id, const vn_link *link, vn_link_end (*ends)[2],
                                vn_error *error);

// These return false if there is no link with this id.
bool vn_atlas_open_link(vn_atlas *atlas, vn_id id, bool is_open);
bool vn_atlas_remove_link(vn_atlas *atlas, vn_id id);

// Snaps the ends that were waiting for this tile.
void vn_snap_pending_links(vn_atlas *atlas, int64_t tile);

// After joining, a walker's link may end on ground that a finer volume owns. Such ends are snapped again on loading.
void vn_unsnap_links_in_overlaps(vn_atlas *atlas);

// Returns NULL if there is none.
const vn_atlas_link *vn_atlas_link_with_id(const vn_atlas *atlas, vn_id id);

// Whether the agent may enter the link at end number `entry`, if both ends are passable.
bool vn_may_enter_link(const vn_atlas_view *view, const vn_atlas_link *link, int entry);

// Whether it may take the link with this id from the one point to the other.
bool vn_link_leads(const vn_atlas_view *view, vn_id id, vn_point from, vn_point to);

// See vn_level_check_path.
size_t vn_atlas_check_path(const vn_atlas_view *view, const vn_waypoint *waypoints, size_t count);

double vn_atlas_link_cost(const vn_atlas_view *view, const vn_atlas_link *link);

#endif
