#include "cli/commands/bake/world_report.h"

#include "cli/commands/bake/report.h"
#include "core/error.h"
#include "core/maths.h"
#include "import/agent.h"
#include "voxnav_rooms.h"

#include <inttypes.h>

static vn_status no_memory(vn_error *error) { return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to write JSON"); }

vn_status vn_start_summary(bool as_json, json_t **summary, vn_error *error) {
    *summary = as_json ? json_object() : NULL;
    return as_json && !*summary ? no_memory(error) : VN_OK;
}

vn_status vn_add_to_summary(json_t *summary, json_t *facts, vn_error *error) {
    return json_object_update_new(summary, facts) ? no_memory(error) : VN_OK;
}

// Takes over `item`.
static vn_status add_to_list(json_t *summary, const char *key, json_t *item, vn_error *error) {
    if (!json_object_get(summary, key)) json_object_set_new(summary, key, json_array());
    return json_array_append_new(json_object_get(summary, key), item) ? no_memory(error) : VN_OK;
}

void vn_print_summary(const json_t *summary) {
    if (!summary) return;
    json_dumpf(summary, stdout, JSON_REAL_PRECISION(15));
    putchar('\n');
}

// The text leaves out a count of 0.
static vn_status report_count(const char *name, size_t count, json_t *summary, vn_error *error) {
    if (summary) return vn_add_to_summary(summary, json_pack("{s:I}", name, (json_int_t)count), error);
    if (count) printf("%-9s %zu\n", name, count);
    return VN_OK;
}

static vn_status report_rooms(const vn_world *world, json_t *summary, vn_error *error) {
    VN_TRY(report_count("rooms", vn_world_room_count(world), summary, error));
    return report_count("portals", vn_world_portal_count(world), summary, error);
}

// ---- Volumes ----

// The line of a world's only volume has said it already.
static vn_status report_tile_count(int64_t tiles, size_t volumes, json_t *summary, vn_error *error) {
    return summary || volumes > 1 ? report_count("tiles", (size_t)tiles, summary, error) : VN_OK;
}

static double shortest_side(const vn_volume_info *volume) {
    return volume->voxel_height > 0 ? volume->voxel_height : volume->voxel_size;
}

static json_t *grid_json(const vn_volume_info *volume) {
    return json_pack("{s:[i,i,i], s:[f,f,f], s:f, s:f}", "size", (int)volume->voxels.x, (int)volume->voxels.y,
                     (int)volume->voxels.z, "origin", volume->origin.x, volume->origin.y, volume->origin.z,
                     "voxel_size", volume->voxel_size, "voxel_height", shortest_side(volume));
}

static void print_volume(const vn_volume_info *volume, size_t index, size_t count) {
    if (count == 1) printf("size      ");
    else printf("volume    %zu: ", index);
    printf("%d x %d x %d ", (int)volume->voxels.x, (int)volume->voxels.y, (int)volume->voxels.z);
    vn_print_voxel_size(volume->voxel_size, shortest_side(volume));
    printf(", from (%g, %g, %g)", volume->origin.x, volume->origin.y, volume->origin.z);
    if (volume->tile_size)
        printf(", in %" PRId64 " %s of %" PRId64, volume->tile_count, volume->tile_count == 1 ? "tile" : "tiles",
               volume->tile_size);
    putchar('\n');
}

// The grid of a world's only volume is also given as a level's is.
static vn_status report_volume(const vn_volume_info *volume, size_t index, size_t count, json_t *summary,
                               vn_error *error) {
    if (!summary) {
        print_volume(volume, index, count);
        return VN_OK;
    }
    if (count == 1) VN_TRY(vn_add_to_summary(summary, grid_json(volume), error));
    json_t *item = grid_json(volume);
    json_object_set_new(item, "tile_size", volume->tile_size ? json_integer(volume->tile_size) : json_null());
    json_object_set_new(item, "tiles", json_integer(volume->tile_count));
    return add_to_list(summary, "volumes", item, error);
}

static vn_status report_volumes(const vn_world *world, json_t *summary, vn_error *error) {
    vn_volume_info volume;
    for (size_t i = 0; vn_world_volume_at(world, i, &volume, sizeof volume); i++)
        VN_TRY(report_volume(&volume, i, vn_world_volume_count(world), summary, error));
    return VN_OK;
}

vn_status vn_report_planned_world(const vn_volume_info *volumes, size_t count, size_t agents, json_t *summary,
                                  vn_error *error) {
    int64_t bytes = 0, tiles = 0;
    for (size_t i = 0; i < count; i++) {
        VN_TRY(report_volume(&volumes[i], i, count, summary, error));
        // Each agent's level has two bits for each voxel, in rows of whole words.
        vn_voxel size = volumes[i].voxels;
        bytes += 2 * 8 * vn_divide_up(size.x, 64) * size.y * size.z * (int64_t)agents;
        tiles += volumes[i].tile_count;
    }
    bool is_tiled = count > 1 || volumes[0].tile_size;
    if (is_tiled) VN_TRY(report_tile_count(tiles, count, summary, error));
    if (summary) return report_count("world_bytes", (size_t)bytes, summary, error);
    printf("memory    %s%.1f MB for the levels of %zu %s%s\n", is_tiled ? "at least " : "", (double)bytes / 1e6, agents,
           agents == 1 ? "agent" : "agents", is_tiled ? ", if every tile is loaded" : "");
    return VN_OK;
}

// ---- A world of one whole volume ----

static void print_agent(const char *name, const vn_agent *body, int64_t passable) {
    printf("agent     %s: ", name);
    vn_print_agent(body);
    printf("\n          %" PRId64 " passable voxels", passable);
}

static vn_status report_level(const char *name, const vn_level *level, json_t *summary, vn_error *error) {
    vn_level_counts counts;
    VN_TRY(vn_count_level(level, &counts, error));
    int64_t passable = counts.passable, components = counts.components;
    size_t links = vn_usable_link_count(level);
    uint64_t prepared = vn_level_prepared_bytes(level);
    if (summary)
        return add_to_list(summary, "agents",
                           json_pack("{s:s, s:o, s:I, s:I, s:I, s:I, s:o}", "name", name, "agent",
                                     vn_agent_json(vn_level_baked_agent(level)), "passable", (json_int_t)passable,
                                     "pieces", (json_int_t)components, "links", (json_int_t)links, "prepared_bytes",
                                     (json_int_t)prepared, "ground", vn_ground_json(level, &counts)),
                           error);
    print_agent(name, vn_level_baked_agent(level), passable);
    printf(" in %" PRId64 " connected %s", components, components == 1 ? "component" : "components");
    if (links) printf(", %zu %s", links, links == 1 ? "link" : "links");
    if (prepared) printf(", %.1f MB prepared", (double)prepared / 1e6);
    putchar('\n');
    if (!vn_level_ground(level)) return VN_OK;
    printf("          ");
    vn_print_ground(counts.ground);
    return VN_OK;
}

vn_status vn_report_whole_world(const vn_world *world, json_t *summary, vn_error *error) {
    const vn_level *first = vn_world_level(world, 0);
    VN_TRY(report_volumes(world, summary, error));
    for (int32_t i = 0; vn_world_level(world, i); i++)
        VN_TRY(report_level(vn_world_agent_name(world, i), vn_world_level(world, i), summary, error));
    VN_TRY(report_count("solid", (size_t)vn_bits_count(vn_level_solid_bits(first)), summary, error));
    VN_TRY(report_count("regions", vn_level_region_count(first), summary, error));
    VN_TRY(report_count("obstacles", vn_level_obstacle_count(first), summary, error));
    return report_rooms(world, summary, error);
}

// ---- A tiled world ----

static vn_status report_tiled_agent(const vn_world *world, int32_t agent, int64_t passable, json_t *summary,
                                    vn_error *error) {
    const char *name = vn_world_agent_name(world, agent);
    vn_agent body;
    vn_world_get_agent(world, agent, &body, sizeof body);
    body.kind = vn_implied_kind(&body);
    if (!passable) fprintf(stderr, "voxnav: warning: no voxel is passable for the agent '%s'\n", name);
    if (!summary) {
        print_agent(name, &body, passable);
        putchar('\n');
        return VN_OK;
    }
    if (vn_world_agent_count(world) == 1) VN_TRY(report_count("passable", (size_t)passable, summary, error));
    return add_to_list(
        summary, "agents",
        json_pack("{s:s, s:o, s:I}", "name", name, "agent", vn_agent_json(&body), "passable", (json_int_t)passable),
        error);
}

vn_status vn_report_tiled_world(const vn_world *world, const vn_tiled_counts *counts, json_t *summary,
                                vn_error *error) {
    VN_TRY(report_volumes(world, summary, error));
    VN_TRY(report_tile_count(vn_world_tile_count(world), vn_world_volume_count(world), summary, error));
    for (int32_t i = 0; vn_world_agent_name(world, i); i++)
        VN_TRY(report_tiled_agent(world, i, counts->passable[i], summary, error));
    VN_TRY(report_count("solid", (size_t)counts->solid, summary, error));
    VN_TRY(report_count("regions", counts->regions, summary, error));
    VN_TRY(report_count("links", counts->links, summary, error));
    VN_TRY(report_count("obstacles", counts->obstacles, summary, error));
    return report_rooms(world, summary, error);
}
