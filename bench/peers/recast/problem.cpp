#include "bench/peers/recast/problem.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <sstream>
#include <stdexcept>

extern "C" {
#include "core/random.h"
#include "import/mesh_file.h"
#include "voxelise/scene.h"
}

namespace peer {
namespace {

constexpr double TOLERANCE = 1e-6;

// Returns the mesh's bounding box.
vn_box read_triangles(const std::string &path, std::vector<float> &vertices) {
    vn_import_options options;
    vn_import_options_init(&options);
    vn_model model;
    vn_error error;
    vn_status status = vn_read_mesh_file(path.c_str(), &options, &model, &error);
    for (size_t i = 0; status == VN_OK && i < model.scene->triangle_count; i++)
        for (const vn_point &corner : model.scene->triangles[i])
            for (double value : {corner.x, corner.y, corner.z}) vertices.push_back(static_cast<float>(value));
    vn_box extent = status == VN_OK ? model.scene->extent : vn_box{};
    vn_model_free(&model);
    require(status, error);
    return extent;
}

vn_box rounded_outward(const vn_box &box, double cell, double cell_height) {
    auto down = [](double value, double unit) { return std::floor(value / unit) * unit; };
    auto up = [](double value, double unit) { return std::ceil(value / unit) * unit; };
    return {{down(box.low.x, cell), down(box.low.y, cell_height), down(box.low.z, cell)},
            {up(box.high.x, cell), up(box.high.y, cell_height), up(box.high.z, cell)}};
}

// The triangle's area seen from above if it is a floor, and otherwise 0.
double floor_area(const float *corners, double max_slope) {
    double a[3], b[3];
    for (int axis = 0; axis < 3; axis++) {
        a[axis] = corners[3 + axis] - corners[axis];
        b[axis] = corners[6 + axis] - corners[axis];
    }
    double x = a[1] * b[2] - a[2] * b[1], y = a[2] * b[0] - a[0] * b[2], z = a[0] * b[1] - a[1] * b[0];
    return y > 0 && std::atan2(std::hypot(x, z), y) * 180 / M_PI <= max_slope + 1e-3 ? y / 2 : 0;
}

} // namespace

void require(vn_status status, const vn_error &error) {
    if (status != VN_OK) throw std::runtime_error(error.message);
}

int Problem::height_in_cells() const {
    return static_cast<int>(std::ceil(agent.height / cell_height * (1 - TOLERANCE)));
}
int Problem::step_in_cells() const { return static_cast<int>(agent.max_step / cell_height * (1 + TOLERANCE)); }

std::optional<Problem> read_problem(const std::string &line, const std::string &folder) {
    Problem problem;
    vn_agent &agent = problem.agent;
    vn_agent_init(&agent, sizeof agent);
    std::istringstream words(line);
    std::string file;
    words >> file >> problem.cell >> problem.cell_height >> agent.radius >> agent.height >> agent.max_step >>
        agent.max_slope;
    bool is_valid = words && problem.cell > 0 && problem.cell_height > 0;
    vn_box box;
    bool has_bounds = static_cast<bool>(words >> box.low.x);
    if (!is_valid || (has_bounds && !(words >> box.low.y >> box.low.z >> box.high.x >> box.high.y >> box.high.z)))
        throw std::runtime_error("expected a file, six numbers and perhaps bounds, not: " + line);
    std::filesystem::path path = std::filesystem::path(folder) / file;
    if (!std::filesystem::exists(path)) return std::nullopt;
    problem.name = path.stem();
    vn_box extent = read_triangles(path, problem.vertices);
    extent.low.y -= problem.cell_height;
    extent.high.y += agent.height + problem.cell_height;
    problem.bounds = rounded_outward(has_bounds ? box : extent, problem.cell, problem.cell_height);
    return problem;
}

std::vector<Position> sample_floors(const Problem &problem, size_t count) {
    std::vector<double> totals;
    double total = 0;
    for (size_t at = 0; at < problem.vertices.size(); at += 9)
        totals.push_back(total += floor_area(&problem.vertices[at], problem.agent.max_slope));
    const vn_box &box = problem.bounds;
    vn_random random{1};
    std::vector<Position> points;
    for (size_t tries = 0; total > 0 && points.size() < count && tries < 1000 * count; tries++) {
        auto chosen = std::upper_bound(totals.begin(), totals.end() - 1, vn_random_unit(&random) * total);
        const float *corners = &problem.vertices[9 * static_cast<size_t>(chosen - totals.begin())];
        double far = std::sqrt(vn_random_unit(&random)), across = vn_random_unit(&random), at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] =
                (1 - far) * corners[axis] + far * ((1 - across) * corners[3 + axis] + across * corners[6 + axis]);
        if (at[0] < box.low.x || at[0] >= box.high.x || at[1] < box.low.y || at[1] >= box.high.y || at[2] < box.low.z ||
            at[2] >= box.high.z)
            continue;
        auto middle = [&](double value) {
            return static_cast<float>((std::floor(value / problem.cell) + 0.5) * problem.cell);
        };
        points.push_back({middle(at[0]), static_cast<float>(at[1]), middle(at[2])});
    }
    return points;
}

} // namespace peer
