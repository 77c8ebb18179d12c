#include "world/rooms/registry.h"

#include "core/error.h"
#include "core/memory.h"

#include <string.h>

void vn_registry_free(vn_registry *registry) {
    for (uint32_t i = 0; i < registry->named_count; i++) vn_free(registry->entries[registry->by_name[i]].name);
    vn_free(registry->entries);
    vn_free(registry->by_id);
    vn_free(registry->by_name);
    *registry = (vn_registry){0};
}

// Returns the length of the UTF-8 character at `text`, or 0 if it is malformed or is a control character.
static size_t printable_length(const unsigned char *text) {
    if (*text < 0x80) return *text >= 0x20 && *text != 0x7f;
    if (*text < 0xc0 || *text > 0xf4) return 0;
    size_t length = *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : 4;
    uint32_t code = *text & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    static const uint32_t lowest[] = {[2] = 0xa0, 0x800, 0x10000};
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= lowest[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

vn_status vn_registry_check(const vn_registry *registry, const char *name, const char *kind, vn_error *error) {
    if (registry->count == VN_MOST_SLOTS)
        return VN_FAIL(error, VN_OVER_LIMIT, "a world can hold at most %d %ss", VN_MOST_SLOTS, kind);
    if (!name) return VN_OK;
    size_t bytes = strlen(name);
    if (bytes > VN_LONGEST_ROOM_NAME)
        return VN_FAIL(error, VN_OVER_LIMIT, "a %s's name can have at most %d bytes, not %zu", kind,
                       VN_LONGEST_ROOM_NAME, bytes);
    for (size_t at = 0, length; at < bytes; at += length) {
        length = printable_length((const unsigned char *)name + at);
        if (!length)
            return VN_FAIL(error, VN_BAD_ARGUMENT,
                           "a %s's name must be UTF-8 with no control characters, but has 0x%02x at byte %zu", kind,
                           (unsigned char)name[at], at);
    }
    if (vn_registry_slot_named(registry, name))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "there is already a %s named \"%s\"", kind, name);
    return VN_OK;
}

// The first position in `by_name` whose name is not before `name`, or if that is NULL, the same for `by_id` and `id`.
static uint32_t lower_bound(const vn_registry *registry, const char *name, vn_id id) {
    uint32_t low = 0, high = name ? registry->named_count : registry->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        bool is_before = name ? strcmp(registry->entries[registry->by_name[middle]].name, name) < 0
                              : registry->entries[registry->by_id[middle]].id < id;
        if (is_before) low = middle + 1;
        else high = middle;
    }
    return low;
}

uint32_t vn_registry_add(vn_registry *registry, vn_id id, const char *name, const vn_allocator *allocator) {
    if (!vn_reserve(allocator, &registry->entries, (size_t)registry->last_slot + 2, sizeof *registry->entries) ||
        !vn_reserve(allocator, &registry->by_id, (size_t)registry->count + 1, sizeof *registry->by_id) ||
        !vn_reserve(allocator, &registry->by_name, (size_t)registry->named_count + 1, sizeof *registry->by_name))
        return 0;
    char *copy = name ? vn_allocate(allocator, strlen(name) + 1, 1) : NULL;
    if (name && !copy) return 0;
    uint32_t slot = registry->first_free;
    if (slot) registry->first_free = registry->entries[slot].next_free;
    else slot = ++registry->last_slot;
    registry->entries[slot] = (vn_registry_entry){.id = id, .name = copy};
    registry->by_id[registry->count++] = slot;
    if (name) {
        memcpy(copy, name, strlen(name) + 1);
        uint32_t at = lower_bound(registry, name, 0), *place = &registry->by_name[at];
        memmove(place + 1, place, (registry->named_count++ - at) * sizeof *place);
        *place = slot;
    }
    return slot;
}

static void erase(uint32_t *slots, uint32_t *count, uint32_t at) {
    memmove(slots + at, slots + at + 1, (--*count - at) * sizeof *slots);
}

void vn_registry_remove(vn_registry *registry, uint32_t slot) {
    vn_registry_entry *entry = &registry->entries[slot];
    erase(registry->by_id, &registry->count, lower_bound(registry, NULL, entry->id));
    if (entry->name) erase(registry->by_name, &registry->named_count, lower_bound(registry, entry->name, 0));
    vn_free(entry->name);
    *entry = (vn_registry_entry){.next_free = registry->first_free};
    registry->first_free = slot;
}

uint32_t vn_registry_slot_at(const vn_registry *registry, size_t index) {
    return index < registry->count ? registry->by_id[index] : 0;
}

uint32_t vn_registry_slot_of(const vn_registry *registry, vn_id id) {
    uint32_t slot = vn_registry_slot_at(registry, lower_bound(registry, NULL, id));
    return vn_registry_id(registry, slot) == id ? slot : 0;
}

uint32_t vn_registry_slot_named(const vn_registry *registry, const char *name) {
    if (!name) return 0;
    uint32_t at = lower_bound(registry, name, 0), slot = at < registry->named_count ? registry->by_name[at] : 0;
    return slot && !strcmp(registry->entries[slot].name, name) ? slot : 0;
}

vn_id vn_registry_id(const vn_registry *registry, uint32_t slot) { return slot ? registry->entries[slot].id : 0; }
