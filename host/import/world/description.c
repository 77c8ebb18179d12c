#include "import/world/description.h"

#include "atlas/atlas.h"
#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "formats/whole_file.h"
#include "import/agent.h"
#include "import/world/tiles.h"
#include "tools/files.h"
#include "tools/json.h"

#include <string.h>

#define FIELD(key, reader, type, member)                                                                               \
    { key, vn_json_read_##reader, offsetof(type, member), false }
#define NEEDED(key, reader, type, member)                                                                              \
    { key, vn_json_read_##reader, offsetof(type, member), true }

bool vn_is_description(const char *path) { return vn_has_extension(path, ".json"); }

bool vn_mesh_path(const vn_described_mesh *mesh, char path[VN_PATH_BYTES]) {
    const char *description = mesh->place.file, *slash = strrchr(description, '/');
    int folder_length = slash && *mesh->file != '/' ? (int)(slash + 1 - description) : 0;
    return snprintf(path, VN_PATH_BYTES, "%.*s%s", folder_length, description, mesh->file) < VN_PATH_BYTES;
}

static vn_status read_mesh(const vn_json_place *place, void *target, vn_error *error) {
    typedef struct given {
        vn_described_mesh mesh;
        vn_json_place excluded;
    } given;
    static const vn_json_field fields[] = {NEEDED("file", text, given, mesh.file),
                                           FIELD("scale", positive, given, mesh.scale),
                                           FIELD("offset", point, given, mesh.offset),
                                           FIELD("exclude", list, given, excluded),
                                           {0}};
    given read = {.mesh = {*place, .scale = 1}};
    VN_TRY(vn_json_read_object(place, fields, &read, error));
    vn_described_mesh *mesh = target;
    *mesh = read.mesh;
    return vn_json_read_items(&read.excluded, vn_json_read_text, sizeof(char *), &mesh->excluded, &mesh->excluded_count,
                              error);
}

static vn_status read_plugs(const vn_json_place *place, void *target, vn_error *error) {
    vn_described_volume *volume = target;
    vn_json_place list;
    VN_TRY(vn_json_read_list(place, &list, error));
    return vn_json_read_items(&list, vn_json_read_box, sizeof(vn_box), &volume->plugs, &volume->plug_count, error);
}

static vn_status read_seeds(const vn_json_place *place, void *target, vn_error *error) {
    vn_described_volume *volume = target;
    vn_json_place list;
    VN_TRY(vn_json_read_list(place, &list, error));
    return vn_json_read_items(&list, vn_json_read_point, sizeof(vn_point), &volume->reachable_from,
                              &volume->reachable_count, error);
}

static vn_status read_tile_size(const vn_json_place *place, void *target, vn_error *error) {
    VN_TRY(vn_json_read_integer(place, target, error));
    return vn_json_blame(vn_check_tile_size(*(int32_t *)target, error), place, error);
}

static vn_status read_volume(const vn_json_place *place, void *target, vn_error *error) {
    static const vn_json_field fields[] = {
        FIELD("voxel_size", positive, vn_described_volume, voxel_size),
        FIELD("voxel_height", positive, vn_described_volume, voxel_height),
        FIELD("bounds", box, vn_described_volume, bounds),
        {"plugs", read_plugs, 0, false},
        FIELD("fill", switch, vn_described_volume, fill),
        FIELD("keep_inside", switch, vn_described_volume, keep_inside),
        {"keep_reachable", read_seeds, 0, false},
        {"tile", read_tile_size, offsetof(vn_described_volume, tile_size), false},
        {0}
    };
    vn_described_volume *volume = target;
    volume->place = *place;
    volume->has_bounds = vn_json_has(place, "bounds");
    return vn_json_read_object(place, fields, volume, error);
}

static vn_status read_shape(const vn_json_place *place, void *target, vn_error *error) {
    return vn_json_read_choice(place, vn_shape_names, (int)VN_COUNT(vn_shape_names), target, error);
}

static vn_status read_boundary(const vn_json_place *place, void *target, vn_error *error) {
    return vn_json_read_choice(place, vn_boundary_names, (int)VN_COUNT(vn_boundary_names), target, error);
}

static vn_status read_preset(const vn_json_place *place, void *target, vn_error *error) {
    int index;
    VN_TRY(vn_json_read_choice(place, vn_preset_names, (int)VN_COUNT(vn_preset_names), &index, error));
    *(vn_preset *)target = (vn_preset)(VN_PRESET_FLIER + index);
    return VN_OK;
}

static vn_status read_kind(const vn_json_place *place, void *target, vn_error *error) {
    int index;
    VN_TRY(vn_json_read_choice(place, vn_agent_kind_names, (int)VN_COUNT(vn_agent_kind_names), &index, error));
    *(vn_agent_kind *)target = (vn_agent_kind)(VN_AGENT_FLIER + index);
    return VN_OK;
}

static vn_status read_up(const vn_json_place *place, void *target, vn_error *error) {
    return vn_json_read_choice(place, vn_up_names, (int)VN_COUNT(vn_up_names), target, error);
}

static vn_status read_agent(const vn_json_place *place, void *target, vn_error *error) {
    static const vn_json_field fields[] = {
        NEEDED("name", text, vn_described_agent, name),
        {"kind", read_kind, offsetof(vn_described_agent, options.agent.kind), false},
        {"preset", read_preset, offsetof(vn_described_agent, options.preset), false},
        FIELD("radius", length, vn_described_agent, options.agent.radius),
        FIELD("max_wall", length, vn_described_agent, options.agent.max_wall),
        FIELD("height", positive, vn_described_agent, options.agent.height),
        FIELD("max_step", length, vn_described_agent, options.agent.max_step),
        FIELD("max_slope", length, vn_described_agent, options.agent.max_slope),
        FIELD("max_drop", length, vn_described_agent, options.agent.max_drop),
        {"up", read_up, offsetof(vn_described_agent, options.agent.up), false},
        {"shape", read_shape, offsetof(vn_described_agent, options.agent.shape), false},
        {"boundary", read_boundary, offsetof(vn_described_agent, options.agent.boundary), false},
        {0}};
    vn_described_agent *agent = target;
    agent->place = *place;
    vn_import_options_init(&agent->options);
    agent->options.given.radius = vn_json_has(place, "radius");
    agent->options.given.max_wall = vn_json_has(place, "max_wall");
    agent->options.given.height = vn_json_has(place, "height");
    agent->options.given.max_step = vn_json_has(place, "max_step");
    agent->options.given.max_slope = vn_json_has(place, "max_slope");
    agent->options.given.max_drop = vn_json_has(place, "max_drop");
    agent->options.given.up = vn_json_has(place, "up");
    return vn_json_read_object(place, fields, agent, error);
}

static vn_status read_mark_kind(const vn_json_place *place, void *target, vn_error *error) {
    return vn_json_read_choice(place, vn_mark_names, (int)VN_COUNT(vn_mark_names), target, error);
}

static vn_status read_mark(const vn_json_place *place, void *target, vn_error *error) {
    static const vn_json_field fields[] = {
        {"kind", read_mark_kind, offsetof(vn_import_mark, mark), true}, NEEDED("box", box, vn_import_mark, box), {0}};
    return vn_json_read_object(place, fields, target, error);
}

static vn_status read_region(const vn_json_place *place, void *target, vn_error *error) {
    static const vn_json_field fields[] = {
        FIELD("box", box, vn_region, box),          FIELD("centre", point, vn_region, box.low),
        FIELD("radius", length, vn_region, radius), FIELD("cost", length, vn_region, multiplier),
        FIELD("tags", tags, vn_region, tags),       {0}};
    vn_described_region *given = target;
    given->place = *place;
    vn_region_init(&given->region, sizeof given->region);
    VN_TRY(vn_json_read_object(place, fields, &given->region, error));
    bool is_sphere = vn_json_has(place, "centre");
    if (is_sphere == vn_json_has(place, "box") || (is_sphere && !vn_json_has(place, "radius")))
        return VN_JSON_FAIL(place, error, "a region needs either a box, or a centre and a radius");
    if (is_sphere) given->region.box.high = given->region.box.low;
    return VN_OK;
}

static vn_status read_link(const vn_json_place *place, void *target, vn_error *error) {
    static const vn_json_field fields[] = {
        NEEDED("from", point, vn_link, from),
        NEEDED("to", point, vn_link, to),
        FIELD("cost", length, vn_link, multiplier),
        FIELD("tags", tags, vn_link, tags),
        FIELD("snap", length, vn_link, snap_distance),
        FIELD("one_way", switch, vn_link, is_one_way),
        FIELD("closed", switch, vn_link, is_closed),
        {0}
    };
    vn_described_link *given = target;
    given->place = *place;
    vn_link_init(&given->link, sizeof given->link);
    return vn_json_read_object(place, fields, &given->link, error);
}

static vn_status read_room(const vn_json_place *place, void *target, vn_error *error) {
    static const vn_json_field fields[] = {
        NEEDED("name", text, vn_room, name),
        NEEDED("box", box, vn_room, box),
        FIELD("priority", integer, vn_room, priority),
        FIELD("enabled", switch, vn_room, is_enabled),
        {0}
    };
    vn_described_room *given = target;
    given->place = *place;
    vn_room_init(&given->room, sizeof given->room);
    return vn_json_read_object(place, fields, &given->room, error);
}

static vn_status read_portal(const vn_json_place *place, void *target, vn_error *error) {
    static const vn_json_field fields[] = {
        FIELD("name", text, vn_described_portal, portal.name),
        NEEDED("from", text, vn_described_portal, from),
        NEEDED("to", text, vn_described_portal, to),
        NEEDED("centre", point, vn_described_portal, portal.centre),
        NEEDED("half_u", point, vn_described_portal, portal.half_u),
        NEEDED("half_v", point, vn_described_portal, portal.half_v),
        FIELD("closed", switch, vn_described_portal, portal.is_closed),
        FIELD("one_sided", switch, vn_described_portal, portal.is_one_sided),
        {0}
    };
    vn_described_portal *given = target;
    given->place = *place;
    vn_portal_init(&given->portal, sizeof given->portal);
    return vn_json_read_object(place, fields, given, error);
}

typedef struct lists {
    vn_json_place meshes, volumes, agents, marks, regions, links, rooms, portals;
} lists;

#define READ_ITEMS(list, reader, array, count)                                                                         \
    vn_json_read_items(&(list), reader, sizeof *(array), &(array), &(count), error)

static vn_status read_volumes(vn_description *self, const vn_json_place *list, const vn_json_place *root,
                              vn_error *error) {
    size_t count = json_array_size(list->value);
    if (count > VN_MOST_VOLUMES)
        return VN_JSON_FAIL(list, error, "a world can hold at most %d volumes", VN_MOST_VOLUMES);
    if (!count) {
        self->volumes = vn_allocate(NULL, 1, sizeof *self->volumes);
        if (!self->volumes) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the world's description");
        self->volumes[self->volume_count++] = (vn_described_volume){.place = *root};
        return VN_OK;
    }
    VN_TRY(READ_ITEMS(*list, read_volume, self->volumes, self->volume_count));
    for (size_t i = 0; count > 1 && i < count; i++) {
        vn_json_place bounds = vn_json_member(&self->volumes[i].place, "bounds");
        if (!self->volumes[i].has_bounds)
            return VN_JSON_FAIL(&bounds, error, "this key is missing; each of several volumes needs its bounds");
    }
    return VN_OK;
}

size_t vn_described_walkers(const vn_description *description) {
    size_t count = 0;
    for (size_t i = 0; i < description->agent_count; i++) count += vn_wants_walker(&description->agents[i].options);
    return count;
}

static vn_status check_walker_keys(const vn_description *self, const lists *given, vn_error *error) {
    size_t walkers = vn_described_walkers(self);
    if (self->mark_count && !walkers)
        return VN_JSON_FAIL(&given->marks, error, "marks are for walkers, and the world has none");
    vn_json_place height = vn_json_member(&self->volumes[0].place, "voxel_height");
    for (size_t i = 1; i < self->volume_count && !height.value; i++)
        height = vn_json_member(&self->volumes[i].place, "voxel_height");
    if (!height.value || walkers == self->agent_count) return VN_OK;
    return VN_JSON_FAIL(
        &height, error,
        "a world's agents share one grid, and fliers and crawlers need cubes; leave this out, and lower voxel_size");
}

static vn_status read_lists(vn_description *self, const vn_json_place *root, vn_error *error) {
    static const vn_json_field fields[] = {NEEDED("meshes", list, lists, meshes),
                                           FIELD("volumes", list, lists, volumes),
                                           NEEDED("agents", list, lists, agents),
                                           FIELD("regions", list, lists, regions),
                                           FIELD("links", list, lists, links),
                                           FIELD("rooms", list, lists, rooms),
                                           FIELD("portals", list, lists, portals),
                                           FIELD("marks", list, lists, marks),
                                           {0}};
    lists given = {0};
    VN_TRY(vn_json_read_object(root, fields, &given, error));
    VN_TRY(READ_ITEMS(given.meshes, read_mesh, self->meshes, self->mesh_count));
    if (!self->mesh_count) return VN_JSON_FAIL(&given.meshes, error, "a world needs at least one mesh");
    VN_TRY(read_volumes(self, &given.volumes, root, error));
    VN_TRY(READ_ITEMS(given.agents, read_agent, self->agents, self->agent_count));
    if (!self->agent_count) return VN_JSON_FAIL(&given.agents, error, "a world needs at least one agent");
    VN_TRY(READ_ITEMS(given.marks, read_mark, self->marks, self->mark_count));
    VN_TRY(check_walker_keys(self, &given, error));
    VN_TRY(READ_ITEMS(given.regions, read_region, self->regions, self->region_count));
    VN_TRY(READ_ITEMS(given.links, read_link, self->links, self->link_count));
    VN_TRY(READ_ITEMS(given.rooms, read_room, self->rooms, self->room_count));
    return READ_ITEMS(given.portals, read_portal, self->portals, self->portal_count);
}

static vn_status parse(vn_description *self, const char *path, const uint8_t *bytes, size_t count, vn_error *error) {
    if (memchr(bytes, 0, count))
        return VN_FAIL(error, VN_BAD_FILE, "%s: the file is UTF-16 or is not text; save it as UTF-8", path);
    size_t mark = count >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
    json_error_t fault;
    self->root = json_loadb((const char *)bytes + mark, count - mark, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    if (self->root) return VN_OK;
    vn_make_printable(fault.text);
    bool is_encoding = json_error_code(&fault) == json_error_invalid_utf8;
    return VN_FAIL(error, VN_BAD_FILE, "%s:%d: not valid JSON: %s%s", path, fault.line, fault.text,
                   is_encoding ? "; save it as UTF-8" : "");
}

vn_status vn_read_description(vn_description *description, const char *path, vn_error *error) {
    *description = (vn_description){0};
    uint8_t *bytes;
    size_t count;
    VN_TRY(vn_read_whole_file(path, NULL, &bytes, &count, error));
    description->hash = vn_hash(bytes, count, 0);
    vn_status status = parse(description, path, bytes, count, error);
    vn_free(bytes);
    VN_TRY(status);
    return read_lists(description, &(vn_json_place){path, description->root, ""}, error);
}

void vn_description_free(vn_description *description) {
    for (size_t i = 0; i < description->mesh_count; i++) vn_free(description->meshes[i].excluded);
    vn_free(description->meshes);
    for (size_t i = 0; i < description->volume_count; i++) {
        vn_free(description->volumes[i].plugs);
        vn_free(description->volumes[i].reachable_from);
    }
    vn_free(description->volumes);
    vn_free(description->agents);
    vn_free(description->marks);
    vn_free(description->regions);
    vn_free(description->links);
    vn_free(description->rooms);
    vn_free(description->portals);
    json_decref(description->root);
}
