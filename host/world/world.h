// The fields of vn_world, and what its parts ask of each other.
#ifndef VN_WORLD_WORLD_H
#define VN_WORLD_WORLD_H

#include "atlas/atlas.h"
#include "world/rooms/plan.h"

enum { VN_AGENT_NAME_BYTES = VN_LONGEST_ROOM_NAME + 1 };

// The world as one agent meets it.
typedef struct vn_world_agent {
    char name[VN_AGENT_NAME_BYTES];
    vn_level *level;     // NULL in a tiled world
    vn_planner *planner; // NULL there too, and in a world that is only being baked or converted
} vn_world_agent;

struct vn_world {
    vn_allocator allocator;
    vn_planner_options search;
    bool has_planners;
    vn_world_agent agents[VN_MOST_AGENTS];
    size_t agent_count;
    vn_atlas *atlas; // NULL unless the world is tiled
    vn_floor_plan plan;
    vn_id last_id; // of a region, link, obstacle, room or portal; each has the same id in every level
    bool is_edited;
    uint64_t source_hash;
};

// Like vn_world_create. A world with no planners is quicker to make, but cannot be searched or given a crowd.
vn_status vn_world_make(const vn_world_options *options, bool has_planners, vn_world **world, vn_error *error);

// Destroys the world and sets it to NULL, unless the status is VN_OK. Returns the status.
vn_status vn_world_keep_if_made(vn_status status, vn_world **world);

// Fails unless two worlds can be joined. The message calls `other` "it".
vn_status vn_check_same_agents(const vn_world *first, const vn_world *other, vn_error *error);

// Adds an agent whose level may already have edits, and gives it no planner yet. It takes over the level if it
// succeeds.
vn_status vn_world_adopt(vn_world *world, const char *name, vn_level *level, vn_error *error);

// A tiled world starts empty, and needs all its agents before its first volume. Destroy it even if making it fails.
vn_status vn_world_make_tiled(const vn_world_options *options, vn_world **world, vn_error *error);
vn_status vn_world_add_tiled_agent(vn_world *world, const char *name, const vn_agent *body, vn_error *error);

static inline bool vn_world_has_agent(const vn_world *world, int32_t agent) {
    return world && agent >= 0 && (size_t)agent < world->agent_count;
}

static inline const vn_agent *vn_world_body(const vn_world *world, size_t agent) {
    return world->atlas ? &world->atlas->agents[agent] : &world->agents[agent].level->agent;
}

// Hands over one agent's level, with its edits, and drops all the agents. The rooms and portals can still be read.
vn_level *vn_world_take_level(vn_world *world, size_t agent);

// Adds a saved obstacle. Its id must not be in use, and its shape must lie inside the levels or be zeroed.
vn_status vn_world_restore_obstacle(vn_world *world, vn_id id, const vn_patch *shape, vn_error *error);

// Returns false if no room or portal has this id.
bool vn_world_remove_room_or_portal(vn_world *world, vn_id id);

// A portal's barrier in every level. It is open at first. The id must be the portal's.
vn_status vn_world_add_barrier(vn_world *world, vn_id portal, vn_point centre, vn_point half_u, vn_point half_v,
                               vn_error *error);
void vn_world_set_barrier(vn_world *world, vn_id portal, bool is_closed);
void vn_world_remove_barrier(vn_world *world, vn_id portal);

#endif
