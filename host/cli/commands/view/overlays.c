#include "cli/commands/view/overlays.h"

#include "core/memory.h"
#include "flow/inspect.h"
#include "level/ground/graph.h"
#include "search/inspect.h"

#include <stdio.h>

enum { TWO_WAY, ONE_WAY, CLOSED };

static vn_status no_memory(vn_error *error) { return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the view"); }

// Only the passable voxels of a region are shown, since the others have no effect on paths.
static vn_status add_regions(vn_overlays *overlays, vn_layers *layers, vn_error *error) {
    const vn_level *level = layers->level;
    VN_TRY(vn_bits_create(&overlays->regions, vn_level_size(level), NULL, error));
    for (size_t i = 0; i < vn_level_region_count(level); i++) vn_level_mark_region(level, i, &overlays->regions);
    vn_add_layer(layers, (vn_layer){"region", .voxels = &overlays->regions});
    return VN_OK;
}

static int kind_of(const vn_link *link) { return link->is_closed ? CLOSED : link->is_one_way ? ONE_WAY : TWO_WAY; }

static vn_status add_links(vn_overlays *overlays, vn_layers *layers, int kind, vn_error *error) {
    static const char *const names[VN_KINDS_OF_LINK] = {"link", "one-way-link", "closed-link"};
    size_t link_count = vn_level_link_count(layers->level);
    vn_point *points = overlays->links[kind] = vn_allocate(NULL, 3 * link_count, sizeof *points);
    if (!points) return no_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < link_count; i++) {
        const vn_link *link = vn_level_link_by_index(layers->level, i);
        if (kind_of(link) != kind) continue;
        if (count) points[count++] = VN_LINE_BREAK;
        points[count++] = link->from;
        points[count++] = link->to;
    }
    if (count) vn_add_layer(layers, (vn_layer){names[kind], .points = points, .point_count = count});
    return VN_OK;
}

vn_status vn_overlay_regions_and_links(vn_overlays *overlays, vn_layers *layers, vn_error *error) {
    if (vn_level_region_count(layers->level)) VN_TRY(add_regions(overlays, layers, error));
    for (int kind = 0; kind < VN_KINDS_OF_LINK; kind++) VN_TRY(add_links(overlays, layers, kind, error));
    return VN_OK;
}

vn_status vn_overlay_drops(vn_overlays *overlays, vn_layers *layers, vn_error *error) {
    const vn_ground *ground = vn_level_ground(layers->level);
    size_t drops = ground ? (size_t)vn_count_ground(ground).drops : 0;
    if (!drops) return VN_OK;
    vn_point *point = overlays->drops = vn_allocate(NULL, 3 * drops, sizeof *point);
    if (!point) return no_memory(error);
    for (vn_ground_id id = 1; id < ground->count; id++)
        for (int side = 0; side < VN_GROUND_SIDES; side++) {
            if (!vn_is_drop(&ground->nodes[id], side)) continue;
            *point++ = vn_level_centre_of(layers->level, vn_ground_voxel(ground, id));
            *point++ = vn_level_centre_of(layers->level, vn_ground_voxel(ground, ground->nodes[id].next[side]));
            *point++ = VN_LINE_BREAK;
        }
    vn_add_layer(layers, (vn_layer){"drop", .points = overlays->drops, .point_count = 3 * drops});
    return VN_OK;
}

static void mark(void *bits, vn_voxel voxel) { vn_bits_set(bits, voxel); }

static vn_status add_searched(vn_overlays *overlays, vn_layers *layers, const vn_path_search *search, bool is_range,
                              vn_error *error) {
    bool has_range = is_range && search->reached_count;
    if (!search->query && !has_range) {
        if (search->level) fprintf(stderr, "voxnav: %s does not report which voxels it expanded\n", search->name);
        return VN_OK;
    }
    vn_bits *voxels = &overlays->searched;
    VN_TRY(vn_bits_create(voxels, vn_level_size(layers->level), NULL, error));
    if (has_range) {
        for (size_t i = 0; i < search->reached_count; i++) vn_bits_set(voxels, search->reached[i].voxel);
        vn_add_layer(layers,
                     (vn_layer){"range", voxels, .costs = search->reached, .cost_count = search->reached_count});
    } else {
        vn_query_visit_expanded(search->query, mark, voxels);
        vn_add_layer(layers, (vn_layer){"expanded", .voxels = voxels});
    }
    return VN_OK;
}

// The path's polyline is broken at each link, since links are drawn in their own layers. It follows a drop.
static vn_status add_path(vn_overlays *overlays, vn_layers *layers, const vn_path_search *search, vn_error *error) {
    vn_point *points = overlays->path = vn_allocate(NULL, 2 * search->waypoint_count, sizeof *points);
    if (!points) return no_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < search->waypoint_count; i++) {
        points[count++] = search->waypoints[i].position;
        if (search->waypoints[i].link && search->waypoints[i].link != VN_DROP) points[count++] = VN_LINE_BREAK;
    }
    vn_add_layer(layers, (vn_layer){"path", .points = points, .point_count = count});
    return VN_OK;
}

vn_status vn_overlay_search(vn_overlays *overlays, vn_layers *layers, const vn_path_search *search, bool is_range,
                            vn_error *error) {
    VN_TRY(add_searched(overlays, layers, search, is_range, error));
    return search->waypoint_count ? add_path(overlays, layers, search, error) : VN_OK;
}

static void mark_reached(void *bits, vn_voxel voxel, double cost) {
    (void)cost;
    vn_bits_set(bits, voxel);
}

vn_status vn_overlay_flow(vn_overlays *overlays, vn_layers *layers, const vn_flow_field *field, vn_error *error) {
    if (!field->reached) return VN_OK;
    VN_TRY(vn_bits_create(&overlays->searched, vn_level_size(layers->level), NULL, error));
    vn_flow_visit(field->flow, mark_reached, &overlays->searched);
    vn_add_layer(layers, (vn_layer){"flow", &overlays->searched, .field = field});
    return field->path.waypoint_count ? add_path(overlays, layers, &field->path, error) : VN_OK;
}

void vn_overlays_free(vn_overlays *overlays) {
    vn_bits_free(&overlays->regions);
    vn_bits_free(&overlays->searched);
    vn_free(overlays->path);
    vn_free(overlays->drops);
    for (int kind = 0; kind < VN_KINDS_OF_LINK; kind++) vn_free(overlays->links[kind]);
}
