#include "bench/peers/recast/disagreements.hpp"

#include "bench/peers/recast/navmesh.hpp"
#include "bench/peers/recast/voxel_ground.hpp"

namespace peer {
namespace {

// Removes the pairs for which `connects(index of the first point)` holds, and counts them under `name`.
template <typename Test>
void explain(std::vector<Cause> &causes, const char *name, std::vector<Position> &points, const Test &connects) {
    std::vector<Position> left;
    for (size_t at = 0; at < points.size(); at += 2)
        if (!connects(at)) left.insert(left.end(), {points[at], points[at + 1]});
    if (left.size() < points.size()) causes.push_back({name, (points.size() - left.size()) / 2});
    points = left;
}

} // namespace

std::vector<Cause> why_recast_separates(const Problem &problem, std::vector<Position> points) {
    std::vector<Cause> causes;
    auto try_with = [&](const char *name, RecastSteps steps) {
        if (points.empty()) return;
        std::vector<int> labels = label_points(problem, *build_walkable_cells(problem, steps), points);
        explain(causes, name, points, [&](size_t at) { return labels[at] >= 0 && labels[at] == labels[at + 1]; });
    };
    try_with("polygons", {});
    try_with("ledge filter", {false, true, true});
    try_with("back faces", {false, true, false});
    try_with("radius", {false, false, false});
    explain(causes, "other", points, [](size_t) { return true; });
    return causes;
}

std::vector<Cause> why_voxnav_separates(const Problem &problem, std::vector<Position> points) {
    std::vector<Cause> causes;
    vn_agent agent = problem.agent;
    auto try_with = [&](const char *name, double &measure, double value) {
        if (points.empty()) return;
        measure = value;
        VoxelGround ground(problem, agent);
        VoxelSearch search(ground, "fastest");
        search.create_query();
        explain(causes, name, points, [&](size_t at) {
            auto start = ground.locate(points[at]), goal = ground.locate(points[at + 1]);
            return start && goal && search.find(*start, *goal);
        });
    };
    try_with("step", agent.max_step, std::min(agent.max_step + problem.cell_height, agent.height));
    try_with("headroom", agent.height, std::max(agent.height - problem.cell_height, agent.max_step));
    try_with("radius", agent.radius, 0);
    try_with("slope", agent.max_slope, 90);
    explain(causes, "other", points, [](size_t) { return true; });
    return causes;
}

} // namespace peer
