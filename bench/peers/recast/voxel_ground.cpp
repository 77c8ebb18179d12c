#include "bench/peers/recast/voxel_ground.hpp"

#include <cstdlib>
#include <stdexcept>

extern "C" {
#include "oracle/walker_checker.h"
}

namespace peer {
namespace {

constexpr size_t MOST_WAYPOINTS = 16384;

void *resize_and_count(void *context, void *block, size_t old_bytes, size_t new_bytes) {
    void *resized = new_bytes ? std::realloc(block, new_bytes) : nullptr;
    if (!new_bytes) std::free(block);
    if (resized || !new_bytes) *static_cast<size_t *>(context) += new_bytes - old_bytes;
    return resized;
}

} // namespace

VoxelGround::VoxelGround(const Problem &problem, const vn_agent &agent, bool counts_bytes)
    : reach(problem.height_in_cells() / 2) {
    vn_error error;
    vn_scene *made;
    require(vn_scene_create(nullptr, &made, &error), error);
    std::unique_ptr<vn_scene, void (*)(vn_scene *)> scene(made, vn_scene_destroy);
    vn_mesh mesh;
    vn_mesh_init(&mesh, sizeof mesh);
    mesh.vertices = problem.vertices.data();
    mesh.vertex_count = problem.vertices.size() / 3;
    mesh.triangle_count = problem.vertices.size() / 9;
    require(vn_scene_add_mesh(made, &mesh, &error), error);
    vn_allocator counting{resize_and_count, &allocated};
    vn_build_options options;
    vn_build_options_init(&options, sizeof options);
    options.allocator = counts_bytes ? &counting : nullptr;
    options.voxel_size = problem.cell;
    options.voxel_height = problem.cell_height;
    options.bounds = &problem.bounds;
    options.agent = &agent;
    vn_level *built;
    require(vn_level_from_scene(made, &options, &built, &error), error);
    owned.reset(built);
    require(vn_level_bake(built, &agent, &error), error);
}

void VoxelGround::prepare() {
    vn_error error;
    require(vn_level_prepare(owned.get(), nullptr, &error), error);
}

std::optional<vn_voxel> VoxelGround::locate(const Position &point) const {
    vn_voxel middle = vn_level_voxel_at(level(), {point[0], point[1], point[2]});
    for (vn_voxel at = {middle.x, middle.y - reach, middle.z}; at.y <= middle.y + reach; at.y++)
        if (vn_level_is_passable(level(), at)) return at;
    return std::nullopt;
}

VoxelSearch::VoxelSearch(const VoxelGround &ground, const char *variant) : level(ground.level()) {
    vn_planner_options options;
    vn_planner_options_init(&options, sizeof options);
    options.variant = variant;
    vn_planner *made;
    vn_error error;
    require(vn_planner_create(level, &options, &made, &error), error);
    planner.reset(made);
}

void VoxelSearch::create_query() {
    vn_query *made;
    vn_error error;
    require(vn_query_create(planner.get(), nullptr, &made, &error), error);
    query.reset(made);
    waypoints.resize(MOST_WAYPOINTS);
}

bool VoxelSearch::find(vn_voxel start, vn_voxel goal) {
    vn_outcome outcome;
    vn_error error;
    require(vn_query_find(query.get(), start, goal, &outcome, &error), error);
    if (outcome != VN_FOUND) return false;
    if (vn_query_waypoints(query.get(), VN_PATH_SMOOTH, waypoints.data(), waypoints.size(), &waypoint_count, nullptr) !=
        VN_FOUND)
        throw std::runtime_error("a path has too many waypoints");
    return true;
}

Polyline VoxelSearch::latest_path() const {
    vn_error fault;
    if (!vn_check_walker_waypoints(level, waypoints.data(), waypoint_count, &fault))
        throw std::runtime_error(std::string("voxnav gave an illegal path: ") + fault.message);
    Polyline path;
    for (size_t i = 0; i < waypoint_count; i++) {
        const vn_point &at = waypoints[i].position;
        path.push_back({static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
    }
    return path;
}

} // namespace peer
