#include "cli/commands/bake/report.h"

#include "bake/baker.h"
#include "core/error.h"
#include "core/maths.h"
#include "import/agent.h"
#include "level/access.h"
#include "tools/json.h"

#include <inttypes.h>
#include <math.h>

void vn_add_stages(vn_bake_times *times, const vn_baker *baker) {
    for (size_t stage = 0; stage < VN_COUNT(times->stage_ms); stage++)
        times->stage_ms[stage] += vn_baker_milliseconds(baker, (vn_stage)stage);
    times->stage_ms[VN_STAGE_COMPILE] = vn_baker_milliseconds(baker, VN_STAGE_COMPILE); // a baker compiles only once
}

json_t *vn_agent_json(const vn_agent *agent) {
    json_t *facts = json_pack("{s:s, s:f, s:o, s:s, s:s}", "kind", vn_agent_kind_name(agent->kind), "radius",
                              agent->radius, "max_wall", vn_json_number(agent->max_wall), "shape",
                              vn_shape_name(agent->shape), "boundary", vn_boundary_name(agent->boundary));
    if (agent->kind == VN_AGENT_WALKER)
        json_object_update_new(facts, json_pack("{s:f, s:f, s:f, s:o, s:s}", "height", agent->height, "max_step",
                                                agent->max_step, "max_slope", agent->max_slope, "max_drop",
                                                vn_json_number(agent->max_drop), "up", vn_up_name(agent->up)));
    return facts;
}

static int64_t edge_count(vn_ground_counts ground) { return ground.steps + ground.diagonals + ground.drops; }

json_t *vn_ground_json(const vn_level *level, const vn_level_counts *counts) {
    if (!vn_level_ground(level)) return json_null();
    vn_ground_counts ground = counts->ground;
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I}", "nodes", (json_int_t)ground.nodes, "edges",
                     (json_int_t)edge_count(ground), "steps", (json_int_t)ground.steps, "diagonals",
                     (json_int_t)ground.diagonals, "drops", (json_int_t)ground.drops, "components",
                     (json_int_t)counts->components);
}

void vn_print_ground(vn_ground_counts ground) {
    printf("%" PRId64 " nodes and %" PRId64 " edges: %" PRId64 " steps, %" PRId64 " diagonals and %" PRId64
           " one-way drops\n",
           ground.nodes, edge_count(ground), ground.steps, ground.diagonals, ground.drops);
}

void vn_print_voxel_size(double voxel_size, double voxel_height) {
    printf("voxels of %g", voxel_size);
    if (voxel_height != voxel_size) printf(" wide and %g high", voxel_height);
}

static json_t *level_json(const vn_level *level, vn_level_counts counts) {
    vn_voxel size = vn_level_size(level);
    return json_pack("{s:[i,i,i], s:[f,f,f], s:f, s:o, s:I, s:I, s:I, s:I, s:I, s:b, s:I, s:f, s:o}", "size",
                     (int)size.x, (int)size.y, (int)size.z, "origin", vn_level_origin(level).x,
                     vn_level_origin(level).y, vn_level_origin(level).z, "voxel_size", vn_level_voxel_size(level),
                     "agent", vn_agent_json(vn_level_baked_agent(level)), "solid",
                     (json_int_t)vn_bits_count(vn_level_solid_bits(level)), "passable", (json_int_t)counts.passable,
                     "pieces", (json_int_t)counts.components, "regions", (json_int_t)vn_level_region_count(level),
                     "links", (json_int_t)vn_level_link_count(level), "skipped", vn_level_is_from_vnav(level),
                     "prepared_bytes", (json_int_t)vn_level_prepared_bytes(level), "voxel_height",
                     vn_shortest_side(vn_level_voxel_sides(level)), "ground", vn_ground_json(level, &counts));
}

static json_t *baker_json(const vn_baker *baker) {
    if (!baker) return json_pack("{sn sn sn sn sn}", "device", "device_type", "platform", "driver", "kernels");
    return json_pack("{s:s, s:s, s:s, s:s, s:s}", "device", vn_baker_describe(baker, VN_BAKER_DEVICE_NAME),
                     "device_type", vn_baker_describe(baker, VN_BAKER_DEVICE_TYPE), "platform",
                     vn_baker_describe(baker, VN_BAKER_PLATFORM), "driver", vn_baker_describe(baker, VN_BAKER_DRIVER),
                     "kernels", vn_baker_describe(baker, VN_BAKER_KERNELS));
}

static json_t *times_json(const vn_bake_times *times) {
    const double *ms = times->stage_ms;
    return json_pack("{s:f, s:f, s:{s:f, s:f, s:f, s:f}, s:f, s:f, s:f, s:f}", "bake_ms", ms[VN_STAGE_BAKE],
                     "passable_ms", times->passable_ms, "stages_ms", "buffers", ms[VN_STAGE_BUFFERS], "upload",
                     ms[VN_STAGE_UPLOAD], "kernels", ms[VN_STAGE_KERNELS], "download", ms[VN_STAGE_DOWNLOAD],
                     "compile_ms", ms[VN_STAGE_COMPILE], "read_ms", times->read_ms, "write_ms", times->write_ms,
                     "prepare_ms", times->prepare_ms);
}

static json_t *point_json(vn_point point) { return json_pack("[f,f,f]", point.x, point.y, point.z); }

static json_t *opening_json(const vn_opening *opening) {
    json_t *plugs = json_array();
    for (const vn_box *plug = opening->plugs; plug < opening->plugs + opening->plug_count; plug++)
        json_array_append_new(plugs,
                              json_pack("{s:o, s:o}", "low", point_json(plug->low), "high", point_json(plug->high)));
    return json_pack("{s:o, s:o}", "at", point_json(opening->at), "plugs", plugs);
}

void vn_describe_leak(void *json_address, const vn_leak *leak) {
    json_t *openings = json_array();
    for (size_t i = 0; i < leak->opening_count; i++) json_array_append_new(openings, opening_json(&leak->openings[i]));
    *(json_t **)json_address = json_pack("{s:b, s:o}", "leaks", leak->is_leaking, "openings", openings);
}

static vn_status print_json(const vn_level *level, vn_level_counts counts, const vn_baker *baker,
                            const vn_bake_times *times, json_t *leak, vn_error *error) {
    json_t *summary = level_json(level, counts);
    bool is_complete =
        !json_object_update_new(summary, baker_json(baker)) && !json_object_update_new(summary, times_json(times)) &&
        !json_object_update_new(summary, leak ? json_incref(leak) : json_pack("{sn sn}", "leaks", "openings"));
    if (is_complete) {
        json_dumpf(summary, stdout, JSON_REAL_PRECISION(15));
        putchar('\n');
    }
    json_decref(summary);
    return is_complete ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to write JSON");
}

static void print_prepared(const vn_level *level, const vn_bake_times *times) {
    uint64_t bytes = vn_level_prepared_bytes(level);
    if (!bytes && times->prepare_ms > 0)
        puts("prepared  nothing: the level is tiny, or --prepare-memory is too low for it");
    if (!bytes) return;
    uint64_t graph_bytes = vn_level_section_bytes(level, VN_PREPARED_REGION_GRAPH);
    const char *served = vn_level_ground(level) ? "the walker's searches"
                         : !graph_bytes         ? "fastest only"
                         : graph_bytes == bytes ? "hierarchy only"
                                                : "fastest and hierarchy";
    printf("prepared  %.*f MB of search data for %s", bytes < 1000000 ? 3 : 1, (double)bytes / 1e6, served);
    if (times->prepare_ms > 0) printf(", in %.0f ms", times->prepare_ms);
    putchar('\n');
}

static void print_walker(const vn_agent *agent) {
    printf("walker of %s %g and height %g, %s up, %s boundary;\n          step %g, slope %g degrees, drop %g",
           agent->shape == VN_SHAPE_BOX ? "half-side" : "radius", agent->radius, agent->height, vn_up_name(agent->up),
           vn_boundary_name(agent->boundary), agent->max_step, agent->max_slope, agent->max_drop);
}

void vn_print_agent(const vn_agent *agent) {
    if (agent->kind == VN_AGENT_WALKER) {
        print_walker(agent);
        return;
    }
    printf("%s of radius %g, %s boundary", vn_shape_name(agent->shape), agent->radius,
           vn_boundary_name(agent->boundary));
    if (agent->kind == VN_AGENT_CRAWLER) printf(", within %g of a wall", agent->max_wall);
}

static void print_text(const vn_level *level, vn_level_counts counts, const vn_baker *baker,
                       const vn_bake_times *times) {
    vn_voxel size = vn_level_size(level);
    double percent = 100 / (double)vn_volume(size);
    int64_t solid = vn_bits_count(vn_level_solid_bits(level));
    printf("size      %d x %d x %d ", (int)size.x, (int)size.y, (int)size.z);
    vn_print_voxel_size(vn_level_voxel_size(level), vn_shortest_side(vn_level_voxel_sides(level)));
    printf(", from (%g, %g, %g)\n", vn_level_origin(level).x, vn_level_origin(level).y, vn_level_origin(level).z);
    printf("agent     ");
    vn_print_agent(vn_level_baked_agent(level));
    printf("\nsolid     %" PRId64 " (%.2f%%)\n", solid, (double)solid * percent);
    printf("passable  %" PRId64 " (%.2f%%), in %" PRId64 " %s\n", counts.passable, (double)counts.passable * percent,
           counts.components, counts.components == 1 ? "connected component" : "connected components");
    if (vn_level_ground(level)) {
        printf("ground    ");
        vn_print_ground(counts.ground);
    }
    if (vn_level_region_count(level)) printf("regions   %zu\n", vn_level_region_count(level));
    if (vn_level_link_count(level)) printf("links     %zu\n", vn_level_link_count(level));
    print_prepared(level, times);
    if (!baker) {
        printf("bake      not needed; the baked file was read in %.0f ms\n", times->read_ms);
        return;
    }
    if (!vn_baker_has_device(baker)) puts("device    none: one CPU core, without OpenCL");
    else
        printf("device    %s (%s), with the %s kernels\n", vn_baker_describe(baker, VN_BAKER_DEVICE_NAME),
               vn_baker_describe(baker, VN_BAKER_DEVICE_TYPE), vn_baker_describe(baker, VN_BAKER_KERNELS));
    printf("bake      %.1f ms, plus %.0f ms reading, %.0f ms compiling and %.0f ms writing\n",
           times->stage_ms[VN_STAGE_BAKE], times->read_ms, times->stage_ms[VN_STAGE_COMPILE], times->write_ms);
}

vn_status vn_print_bake(const vn_level *level, const vn_baker *baker, const vn_bake_times *times, json_t *leak,
                        bool as_json, vn_error *error) {
    vn_level_counts counts;
    VN_TRY(vn_count_level(level, &counts, error));
    // A walker was warned of when its level was opened.
    if (!counts.passable && !vn_level_ground(level))
        fputs("voxnav: warning: no voxel is passable for this agent\n", stderr);
    if (as_json) return print_json(level, counts, baker, times, leak, error);
    print_text(level, counts, baker, times);
    return VN_OK;
}
