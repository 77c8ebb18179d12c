// Gives each room or portal a slot, which stays the same until it is removed, and finds it by id or by name. Slot 0
// stands for none. A zeroed registry is empty.
#ifndef VN_WORLD_ROOMS_REGISTRY_H
#define VN_WORLD_ROOMS_REGISTRY_H

#include "voxnav_nav.h"

#include <stdbool.h>

enum { VN_MOST_SLOTS = 65536, VN_LONGEST_ROOM_NAME = 255 };

typedef struct vn_registry_entry {
    vn_id id;
    char *name;         // may be NULL
    uint32_t next_free; // only in a free slot
} vn_registry_entry;

typedef struct vn_registry {
    vn_registry_entry *entries; // by slot
    uint32_t *by_id, *by_name;  // the slots in use, sorted; the second has only those with a name
    uint32_t count, named_count, last_slot, first_free;
} vn_registry;

void vn_registry_free(vn_registry *registry);

// Checks that there is a slot left, and that the name is NULL, or valid and unused. `kind` is "room" or "portal".
vn_status vn_registry_check(const vn_registry *registry, const char *name, const char *kind, vn_error *error);

// Returns the new slot, which is at most `last_slot + 1`, or 0 if memory runs out. The name is copied. The id must be
// higher than any other in the registry.
uint32_t vn_registry_add(vn_registry *registry, vn_id id, const char *name, const vn_allocator *allocator);
void vn_registry_remove(vn_registry *registry, uint32_t slot);

// These return 0 if there is none.
uint32_t vn_registry_slot_at(const vn_registry *registry, size_t index);
uint32_t vn_registry_slot_of(const vn_registry *registry, vn_id id);
uint32_t vn_registry_slot_named(const vn_registry *registry, const char *name);
vn_id vn_registry_id(const vn_registry *registry, uint32_t slot);

#endif
