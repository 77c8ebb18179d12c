#include "world/rooms/storage.h"

#include "core/error.h"
#include "formats/vnav.h"

#include <inttypes.h>
#include <string.h>

enum { ROOM_DISABLED = 1, PORTAL_CLOSED = 1, PORTAL_ONE_SIDED = 2 };

// The sizes of the records are stored, so that records can gain fields.
typedef struct stored_plan {
    uint32_t room_count, room_bytes, portal_count, portal_bytes;
} stored_plan;

// The start of each record. The name follows the record.
typedef struct stored_heading {
    uint64_t id;
    uint32_t flags, name_bytes;
} stored_heading;

typedef struct stored_room {
    vn_box box;
    int32_t priority;
    uint32_t reserved;
} stored_room;

typedef struct stored_portal {
    uint64_t from, to;
    vn_point centre, half_u, half_v;
} stored_portal;

enum {
    ROOM_BYTES = sizeof(stored_heading) + sizeof(stored_room),
    PORTAL_BYTES = sizeof(stored_heading) + sizeof(stored_portal),
};

_Static_assert(sizeof(stored_plan) == 16 && ROOM_BYTES == 72 && PORTAL_BYTES == 104,
               "the file's structs have no padding");

static void put_record(vn_sink *payload, const vn_registry_entry *entry, uint32_t flags, const void *body,
                       size_t body_bytes) {
    stored_heading heading = {entry->id, flags, entry->name ? (uint32_t)strlen(entry->name) : 0};
    vn_sink_put(payload, &heading, sizeof heading);
    vn_sink_put(payload, body, body_bytes);
    if (entry->name) vn_sink_put(payload, entry->name, heading.name_bytes);
}

void vn_floor_plan_write(vn_sink *payload, const vn_floor_plan *plan) {
    const vn_registry *rooms = &plan->room_registry, *portals = &plan->portal_registry;
    if (!rooms->count) return;
    vn_sink_put(payload, &(stored_plan){rooms->count, ROOM_BYTES, portals->count, PORTAL_BYTES}, sizeof(stored_plan));
    for (uint32_t i = 0; i < rooms->count; i++) {
        vn_room room = vn_floor_plan_room(plan, rooms->by_id[i]);
        stored_room stored = {room.box, room.priority, 0};
        put_record(payload, &rooms->entries[rooms->by_id[i]], room.is_enabled ? 0 : ROOM_DISABLED, &stored,
                   sizeof stored);
    }
    for (uint32_t i = 0; i < portals->count; i++) {
        vn_portal portal = vn_floor_plan_portal(plan, portals->by_id[i]);
        stored_portal stored = {portal.from, portal.to, portal.centre, portal.half_u, portal.half_v};
        uint32_t flags = (portal.is_closed ? PORTAL_CLOSED : 0U) | (portal.is_one_sided ? PORTAL_ONE_SIDED : 0U);
        put_record(payload, &portals->entries[portals->by_id[i]], flags, &stored, sizeof stored);
    }
}

// One list as it is read. The heading and the name are those of the latest record.
typedef struct record_list {
    const char *kind;
    uint32_t record_bytes, known_flags;
    vn_id last_id;
    stored_heading heading;
    char name[VN_LONGEST_ROOM_NAME + 1];
} record_list;

static vn_status take_record(vn_cursor *payload, record_list *list, void *body, size_t body_bytes, vn_error *error) {
    if (list->record_bytes < sizeof list->heading + body_bytes || list->record_bytes > payload->left)
        return VN_FAIL(error, VN_BAD_FILE, "the %ss do not fit their section", list->kind);
    vn_id previous = list->heading.id;
    vn_cursor record = *payload;
    payload->at += list->record_bytes;
    payload->left -= list->record_bytes;
    vn_cursor_take(&record, &list->heading, sizeof list->heading);
    vn_cursor_take(&record, body, body_bytes);
    const stored_heading *heading = &list->heading;
    if (heading->id <= previous || heading->id > list->last_id)
        return VN_FAIL(error, VN_BAD_FILE, "the %s id %" PRIu64 " is out of order or out of range", list->kind,
                       heading->id);
    if (heading->flags & ~list->known_flags)
        return VN_FAIL(error, VN_BAD_FILE, "a %s has an unknown flag" VN_VNAV_NEEDS_NEWER, list->kind);
    if (heading->name_bytes > VN_LONGEST_ROOM_NAME || heading->name_bytes > payload->left)
        return VN_FAIL(error, VN_BAD_FILE, "a %s's name is too long, or does not fit its section", list->kind);
    vn_cursor_take(payload, list->name, heading->name_bytes);
    list->name[heading->name_bytes] = 0;
    if (strlen(list->name) != heading->name_bytes)
        return VN_FAIL(error, VN_BAD_FILE, "a %s's name has a null byte", list->kind);
    return VN_OK;
}

static vn_status read_rooms(vn_cursor *payload, const stored_plan *sizes, vn_floor_plan *plan, vn_id last_id,
                            const vn_allocator *allocator, vn_error *error) {
    record_list list = {.kind = "room", sizes->room_bytes, ROOM_DISABLED, last_id};
    for (uint32_t i = 0; i < sizes->room_count; i++) {
        stored_room stored;
        VN_TRY(take_record(payload, &list, &stored, sizeof stored, error));
        if (stored.reserved) return VN_FAIL(error, VN_BAD_FILE, "a room has an unknown field" VN_VNAV_NEEDS_NEWER);
        vn_room room = {sizeof room, list.name, stored.box, stored.priority, !(list.heading.flags & ROOM_DISABLED)};
        VN_TRY(vn_floor_plan_add_room(plan, &room, list.heading.id, allocator, error));
    }
    return VN_OK;
}

static vn_status read_portals(vn_cursor *payload, const stored_plan *sizes, vn_floor_plan *plan, vn_id last_id,
                              const vn_allocator *allocator, vn_error *error) {
    record_list list = {.kind = "portal", sizes->portal_bytes, PORTAL_CLOSED | PORTAL_ONE_SIDED, last_id};
    for (uint32_t i = 0; i < sizes->portal_count; i++) {
        stored_portal stored;
        VN_TRY(take_record(payload, &list, &stored, sizeof stored, error));
        if (vn_floor_plan_has_id(plan, list.heading.id))
            return VN_FAIL(error, VN_BAD_FILE, "a room and a portal share the id %" PRIu64, list.heading.id);
        vn_portal portal = {.size = sizeof portal,
                            .name = list.name,
                            .from = stored.from,
                            .to = stored.to,
                            .centre = stored.centre,
                            .half_u = stored.half_u,
                            .half_v = stored.half_v,
                            .is_closed = (list.heading.flags & PORTAL_CLOSED) != 0,
                            .is_one_sided = (list.heading.flags & PORTAL_ONE_SIDED) != 0};
        VN_TRY(vn_floor_plan_add_portal(plan, &portal, list.heading.id, allocator, error));
    }
    return VN_OK;
}

vn_status vn_floor_plan_read(vn_cursor *payload, vn_floor_plan *plan, vn_id last_id, const vn_allocator *allocator,
                             vn_error *error) {
    stored_plan sizes;
    vn_cursor_take(payload, &sizes, sizeof sizes);
    if (payload->has_failed) return VN_FAIL(error, VN_BAD_FILE, "the section of rooms is too short");
    vn_status status = read_rooms(payload, &sizes, plan, last_id, allocator, error);
    if (status == VN_OK) status = read_portals(payload, &sizes, plan, last_id, allocator, error);
    if (status == VN_OK) return VN_OK;
    vn_floor_plan_free(plan);
    return status == VN_NO_MEMORY ? status : VN_BAD_FILE;
}
