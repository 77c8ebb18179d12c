// Worlds: one place for several kinds of agent. An edit is made once and holds for them all, and one crowd moves them
// all. Part of libvoxnav; see voxnav.h for the conventions, voxnav_world_nav.h for searching a world, voxnav_tiles.h
// for several volumes and streaming, and voxnav_rooms.h for rooms and portals.
//
// Any number of threads may read a world. Editing and updating it are writes, as they are for a level.
#ifndef VOXNAV_WORLD_H
#define VOXNAV_WORLD_H

#include "voxnav_crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

// A world of one whole volume owns a level and a planner for each of its agents. The levels have the same grid and the
// same solid voxels. Any other is a tiled world, which has neither.
typedef struct vn_world vn_world;

typedef struct vn_world_options {
    size_t size;
    const vn_allocator *allocator; // NULL selects the system allocator; a level that you add keeps its own
    // The search for every agent; NULL selects the defaults. Its variant must support regions and links if the world is
    // to have any. A tiled world has a search of its own, and ignores this.
    const vn_planner_options *planner;
} vn_world_options;

VN_API void vn_world_options_init(vn_world_options *options, size_t size);

// Creates a world with no agents.
VN_API vn_status vn_world_create(const vn_world_options *options, vn_world **world, vn_error *error);
// Destroy the world's crowds, queries and flow fields first.
VN_API void vn_world_destroy(vn_world *world);

// ---- Agents ----
//
// Agents are numbered from 0 in the order that they were added. A world has at most 64.

// Adds the agent that `level` is baked for, under a name of 1 to 255 bytes that no other agent has. The level may be
// pruned and prepared, but must have no regions, links or obstacles, and agents must be added before the world is
// edited, joined or cut. The world takes over the level if the call succeeds.
VN_API vn_status vn_world_add_agent(vn_world *world, const char *name, vn_level *level, vn_error *error);

// Like vn_world_add_agent, but first bakes a level for `agent` on the CPU, from the solid voxels of `solids`. That
// level stays yours. Its bounds must leave room for the largest agent.
VN_API vn_status vn_world_bake_agent(vn_world *world, const char *name, const vn_level *solids, const vn_agent *agent,
                                     vn_error *error);

VN_API size_t vn_world_agent_count(const vn_world *world);
// Returns the number of the agent with this name, or -1.
VN_API int32_t vn_world_find_agent(const vn_world *world, const char *name);

// Writes the agent's body as vn_level_agent does. Returns 0 if there is no such agent.
VN_API int vn_world_get_agent(const vn_world *world, int32_t agent, vn_agent *body, size_t size);

// These return NULL if there is no such agent, and the last two also in a tiled world. Their results last as long as
// the world. Use the level for flow fields and to list regions and links, and the planner for batches.
VN_API const char *vn_world_agent_name(const vn_world *world, int32_t agent);
VN_API const vn_level *vn_world_level(const vn_world *world, int32_t agent);
VN_API const vn_planner *vn_world_planner(const vn_world *world, int32_t agent);

// Creates a crowd whose movers may be any of the world's agents, and which all avoid each other. Choose a mover's agent
// in its options.
VN_API vn_status vn_world_create_crowd(const vn_world *world, const vn_crowd_options *options, vn_crowd **crowd,
                                       vn_error *error);

// ---- Edits ----
//
// Each does for every agent what the vn_level function of the same name does, and gives one id. A call that fails
// changes nothing. The world must have an agent. Call vn_world_update afterwards.
//
// An edit acts only inside the volumes. A tiled world keeps a copy of each scene, and its carves always keep pruned
// space impassable.

VN_API vn_status vn_world_add_region(vn_world *world, const vn_region *region, vn_id *id, vn_error *error);

// The endpoints are snapped for each agent. An agent for which they cannot be does not use the link, for as long as it
// does not fit there. The call fails if they cannot be snapped for any. An endpoint in a tile that is not loaded is
// snapped when it is. The two may be in different volumes.
VN_API vn_status vn_world_add_link(vn_world *world, const vn_link *link, vn_id *id, vn_error *error);
VN_API vn_status vn_world_open_link(vn_world *world, vn_id link, int is_open, vn_error *error);

VN_API vn_status vn_world_add_obstacle(vn_world *world, const vn_scene *scene, vn_point offset, vn_id *id,
                                       vn_error *error);
VN_API vn_status vn_world_move_obstacle(vn_world *world, vn_id id, const vn_scene *scene, vn_point offset,
                                        vn_error *error);
VN_API vn_status vn_world_carve(vn_world *world, const vn_scene *scene, vn_point offset,
                                const vn_carve_options *options, vn_error *error);

// Removes a region, an off-mesh link, an obstacle, a room or a portal.
VN_API vn_status vn_world_remove(vn_world *world, vn_id id, vn_error *error);

// Prepares every agent's level; see vn_level_prepare. The memory limit is for each. After a failure, some of them may
// have been prepared. A tiled world cannot be prepared.
VN_API vn_status vn_world_prepare(vn_world *world, const vn_prepare_options *options, vn_error *error);

// Calls vn_planner_update for every agent. Call it on every frame, after the edits.
VN_API vn_status vn_world_update(vn_world *world, vn_error *error);

// ---- Saving and loading ----
//
// A `.vnav` file of a world holds the solid voxels once, each agent's passable voxels and prepared data, and every edit
// with its id: regions, links, obstacles, what was carved, rooms and portals.

// It writes to a temporary file and then renames it, so a failure leaves any existing file untouched.
VN_API vn_status vn_world_save(const vn_world *world, const char *path, const vn_save_options *options,
                               vn_error *error);

// Passes the same bytes to `write`, in order, in one call or more. It returns 0 if it cannot take them, and the call
// then fails with VN_IO_FAILED.
VN_API vn_status vn_world_save_memory(const vn_world *world,
                                      int (*write)(void *context, const void *bytes, size_t count), void *context,
                                      const vn_save_options *options, vn_error *error);

// These also load the file of a single level, as a world with one agent that is named "default". They load every tile.
VN_API vn_status vn_world_load(const char *path, const vn_world_options *options, vn_world **world, vn_error *error);
VN_API vn_status vn_world_load_memory(const void *bytes, size_t count, const vn_world_options *options,
                                      vn_world **world, vn_error *error);

// The source hash stored in the file that the world was loaded from, or 0 if there is none.
VN_API uint64_t vn_world_source_hash(const vn_world *world);

#ifdef __cplusplus
}
#endif

#endif
