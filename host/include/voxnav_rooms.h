// Rooms and portals: which room a point is in, which rooms may be visible from it, and which a path passes. A closed
// portal also stops paths. Part of libvoxnav; see voxnav.h for the conventions, and docs/rooms.md for the details.
//
// A world holds at most 65,536 rooms and 65,536 portals. Coordinates are at most 1e100 in magnitude. A name is 1 to 255
// bytes of UTF-8 with no control characters; it is copied, and the copy lasts until its room or portal is removed. A
// call that fails changes nothing. Functions that take a const world may be called from several threads at once.
#ifndef VOXNAV_ROOMS_H
#define VOXNAV_ROOMS_H

#include "voxnav_world.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Rooms ----

// A named box. Rooms may touch, overlap and nest. They do not affect paths.
typedef struct vn_room {
    size_t size;
    const char *name;   // required, and different from that of every other room
    vn_box box;         // must be longer than 0 on every axis
    int32_t priority;   // where rooms overlap, a point belongs to the highest; 0 by default
    int32_t is_enabled; // 1 by default; no point belongs to a disabled room
} vn_room;

VN_API void vn_room_init(vn_room *room, size_t size);

// Remove a room with vn_world_remove, which removes its portals too. `id` may be NULL.
VN_API vn_status vn_world_add_room(vn_world *world, const vn_room *room, vn_id *id, vn_error *error);
VN_API vn_status vn_world_enable_room(vn_world *world, vn_id room, int is_enabled, vn_error *error);

// Returns the enabled room of highest priority that holds the point, or 0 if there is none. A box holds the points on
// its faces. Of rooms with equal priority, the one that was added first wins.
VN_API vn_id vn_world_room_at_point(const vn_world *world, vn_point point);

// Look a room up by its position in the order of adding, by its id or by its name. They return its id and write its
// values, or return 0 if there is none. The struct may be NULL; otherwise its init function must have filled it.
VN_API size_t vn_world_room_count(const vn_world *world);
VN_API vn_id vn_world_room_at(const vn_world *world, size_t index, vn_room *room);
VN_API vn_id vn_world_get_room(const vn_world *world, vn_id id, vn_room *room);
VN_API vn_id vn_world_find_room(const vn_world *world, const char *name, vn_room *room);

// ---- Portals ----

// A rectangular opening between two rooms, whose corners are centre +/- half_u +/- half_v. Make it cover the whole
// opening, and put it where the two rooms meet.
typedef struct vn_portal {
    size_t size;
    const char *name; // NULL or empty for none; otherwise different from that of every other portal
    vn_id from, to;   // two different rooms
    vn_point centre;
    vn_point half_u, half_v; // perpendicular to within a degree, and each 1e-30 to 1e30 long; their signs are free
    int32_t is_closed;       // a closed portal stops sight, and the paths of every agent
    int32_t is_one_sided;    // sight passes only from the room `from` to the room `to`; paths pass both ways
} vn_portal;

VN_API void vn_portal_init(vn_portal *portal, size_t size);

// The world must have all its agents. Remove a portal with vn_world_remove. Call vn_world_update after adding, opening,
// closing or removing one. `id` may be NULL.
VN_API vn_status vn_world_add_portal(vn_world *world, const vn_portal *portal, vn_id *id, vn_error *error);

// Opens or closes a portal. Nothing is baked or allocated, and it fails only if there is no such portal.
VN_API vn_status vn_world_open_portal(vn_world *world, vn_id portal, int is_open, vn_error *error);

// These work like the functions for rooms. A portal that has no name is written with a NULL one.
VN_API size_t vn_world_portal_count(const vn_world *world);
VN_API vn_id vn_world_portal_at(const vn_world *world, size_t index, vn_portal *portal);
VN_API vn_id vn_world_get_portal(const vn_world *world, vn_id id, vn_portal *portal);
VN_API vn_id vn_world_find_portal(const vn_world *world, const char *name, vn_portal *portal);

// ---- Visibility ----

// By default a viewpoint sees in every direction. Each angle is the full width of the view in degrees, above 0 and at
// most 360, which is the default. An angle over 180 does not narrow the view.
typedef struct vn_viewpoint {
    size_t size;
    vn_point position;
    vn_point forward;                    // of any length; needed if an angle is 180 or less
    vn_point up;                         // not parallel to `forward`; needed for a frustum; +y by default
    double horizontal_fov, vertical_fov; // a view frustum
    double cone_angle;                   // a view cone
    double max_distance;                 // portals farther away than this are not looked through; infinite by default
    double margin;      // how near to a portal counts as inside it, such as the reach of a camera's near plane
    uint64_t max_steps; // the work limit, in portals examined; 100,000 by default
} vn_viewpoint;

VN_API void vn_viewpoint_init(vn_viewpoint *viewpoint, size_t size);

// Why a visibility query gave all rooms.
typedef enum vn_doubt {
    VN_DOUBT_NONE = 0,          // it did not: the result is the rooms that may be visible
    VN_DOUBT_BAD_VIEWPOINT = 1, // the viewpoint is NULL, or one of its values is not finite or is out of range
    VN_DOUBT_NO_ROOM = 2,       // the viewpoint is in no enabled room
    VN_DOUBT_IN_OPENING = 3,    // the viewpoint is inside the opening of a portal
    VN_DOUBT_DISABLED_ROOM = 4, // an open portal of a disabled room may be in view
    VN_DOUBT_WORK_LIMIT = 5,    // `max_steps` ran out, or a line of sight passed more than 128 portals
} vn_doubt;

// Finds the rooms that may be visible through chains of open portals, including the viewpoint's own. It never leaves
// out a visible room: when in doubt, it gives every room, enabled or not. Returns their number, and writes the first
// `capacity` of them to `rooms` in the order that they were added. `doubt` may be NULL. It does not allocate.
VN_API size_t vn_world_visible_rooms(const vn_world *world, const vn_viewpoint *viewpoint, vn_id *rooms,
                                     size_t capacity, vn_doubt *doubt);

// ---- The rooms and portals on a path ----

typedef enum vn_passage_kind {
    VN_PASSAGE_ROOM = 0,    // the path starts in the room `id`, or enters it
    VN_PASSAGE_OUTSIDE = 1, // the path starts in no room, or leaves for space that no room holds; `id` is 0
    VN_PASSAGE_PORTAL = 2,  // the path goes through the portal `id`, from one side to the other
} vn_passage_kind;

// Later releases may add fields to the end.
typedef struct vn_passage {
    vn_passage_kind kind;
    uint32_t reserved; // always 0
    vn_id id;
    vn_point position;
    double distance;   // the length of the path up to `position`; a link counts as a straight line
    uint64_t waypoint; // `position` lies between this waypoint and the next, or at either of them
} vn_passage;

// Lists the rooms and portals that a path passes, in order, starting with the room of its first waypoint. A link jumps:
// it passes nothing between its endpoints. `*count` is set to the number in the whole list, and the first `capacity`
// are written to `passages`. Pass sizeof(vn_passage) as `passage_size`. It fails if a waypoint is not finite.
VN_API vn_status vn_world_path_passages(const vn_world *world, const vn_waypoint *waypoints, size_t waypoint_count,
                                        vn_passage *passages, size_t passage_size, size_t capacity, size_t *count,
                                        vn_error *error);

#ifdef __cplusplus
}
#endif

#endif
