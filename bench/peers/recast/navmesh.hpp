// Recast's bake and Detour's queries.
#ifndef VN_BENCH_PEERS_RECAST_NAVMESH_HPP
#define VN_BENCH_PEERS_RECAST_NAVMESH_HPP

#include "bench/peers/recast/problem.hpp"

#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <memory>

namespace peer {

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

// The steps of Recast's bake that can be left out, to see which of them cuts a connection.
struct RecastSteps {
    bool filters_ledges = true, erodes = true, ignores_back_faces = true;
};

// The walkable cells that Recast makes its polygons from.
Owned<rcCompactHeightfield> build_walkable_cells(const Problem &problem, RecastSteps steps);

// The connected component of each point's cell, or -1 if it has none.
std::vector<int> label_points(const Problem &problem, const rcCompactHeightfield &cells,
                              const std::vector<Position> &points);

// Watershed makes the best polygons, and monotone is the quickest to bake.
enum class Partition { WATERSHED, MONOTONE };

class Navmesh {
  public:
    struct End {
        dtPolyRef polygon;
        Position position;
    };

    Navmesh(const Problem &problem, Partition partition);
    void create_query();
    size_t bytes() const { return data_bytes; }

    // Gives nothing unless a polygon lies straight above or below the point, and near it.
    std::optional<End> locate(const Position &point) const;

    // Runs findPath and findStraightPath. Returns whether the path reaches the goal.
    bool find(const End &start, const End &goal);
    Polyline latest_path() const { return {corners.begin(), corners.begin() + corner_count}; }

  private:
    Position reach; // how far `locate` looks along each axis
    size_t data_bytes = 0;
    Owned<dtNavMesh> mesh{nullptr, dtFreeNavMesh};
    Owned<dtNavMeshQuery> query{nullptr, dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor;
    Polyline corners;
    int corner_count = 0;
};

} // namespace peer

#endif
