// What both libraries are given: triangles, a grid, a walker, and points to walk between.
#ifndef VN_BENCH_PEERS_RECAST_PROBLEM_HPP
#define VN_BENCH_PEERS_RECAST_PROBLEM_HPP

#include "voxnav_nav.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace peer {

using Position = std::array<float, 3>;
using Polyline = std::vector<Position>;

struct Problem {
    std::string name;
    double cell = 0, cell_height = 0;
    vn_agent agent{};
    vn_box bounds{};             // on the grid
    std::vector<float> vertices; // nine numbers for each triangle

    int triangle_count() const { return static_cast<int>(vertices.size() / 9); }
    // Both round as voxnav does.
    int height_in_cells() const;
    int step_in_cells() const;
};

// Reads one line of levels.txt, and the mesh that it names. Gives nothing if `folder` lacks the mesh.
std::optional<Problem> read_problem(const std::string &line, const std::string &folder);

// Points that are spread evenly over the triangles that face up and are no steeper than the walker's slope, each moved
// to the middle of its column. They depend on neither library's bake.
std::vector<Position> sample_floors(const Problem &problem, size_t count);

// Throws the error's message unless the status is VN_OK.
void require(vn_status status, const vn_error &error);

} // namespace peer

#endif
