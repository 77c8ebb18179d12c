#include "cli/print_passages.h"

#include "core/error.h"
#include "core/memory.h"

static json_t *passage_json(const vn_world *rooms, const vn_passage *passage) {
    vn_room room;
    vn_portal portal;
    vn_room_init(&room, sizeof room);
    vn_portal_init(&portal, sizeof portal);
    bool is_portal = vn_world_get_portal(rooms, passage->id, &portal),
         is_room = vn_world_get_room(rooms, passage->id, &room);
    return json_pack("{s:s, s:s?, s:I, s:f, s:[f,f,f]}", "kind",
                     is_portal ? "portal"
                     : is_room ? "room"
                               : "outside",
                     "name", is_portal ? portal.name : room.name, "id", (json_int_t)passage->id, "distance",
                     passage->distance, "position", passage->position.x, passage->position.y, passage->position.z);
}

vn_status vn_list_passages(const vn_path_search *search, const vn_world *rooms, json_t **list, vn_error *error) {
    *list = json_array();
    size_t count;
    VN_TRY(vn_world_path_passages(rooms, search->waypoints, search->waypoint_count, NULL, sizeof(vn_passage), 0, &count,
                                  error));
    vn_passage *passages = vn_allocate(NULL, count, sizeof *passages);
    bool is_complete = *list && passages &&
                       vn_world_path_passages(rooms, search->waypoints, search->waypoint_count, passages,
                                              sizeof *passages, count, &count, NULL) == VN_OK;
    for (size_t i = 0; is_complete && i < count; i++)
        is_complete = !json_array_append_new(*list, passage_json(rooms, &passages[i]));
    vn_free(passages);
    return is_complete ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to list the path's rooms");
}

void vn_print_passages(const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const char *name = json_string_value(json_object_get(item, "name"));
        printf("%s at %.6g%s%s\n", json_string_value(json_object_get(item, "kind")),
               json_real_value(json_object_get(item, "distance")), name ? ": " : "", name ? name : "");
    }
}
