// The payload of a .vnav file's ROOM section, as specified in docs/rooms.md.
#ifndef VN_WORLD_ROOMS_STORAGE_H
#define VN_WORLD_ROOMS_STORAGE_H

#include "formats/bytes.h"
#include "world/rooms/plan.h"

// Writes nothing if the plan is empty.
void vn_floor_plan_write(vn_sink *payload, const vn_floor_plan *plan);

// Reads into an empty plan, which is empty again after a failure. No id may exceed `last_id`. It fails with VN_BAD_FILE
// or VN_NO_MEMORY, and the caller adds the file's name to the message.
vn_status vn_floor_plan_read(vn_cursor *payload, vn_floor_plan *plan, vn_id last_id, const vn_allocator *allocator,
                             vn_error *error);

#endif
