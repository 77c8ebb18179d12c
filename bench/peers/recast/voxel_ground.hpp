// voxnav's bake and queries, through its public interface, as a game would call them.
#ifndef VN_BENCH_PEERS_RECAST_VOXEL_GROUND_HPP
#define VN_BENCH_PEERS_RECAST_VOXEL_GROUND_HPP

#include "bench/peers/recast/problem.hpp"

#include <memory>

namespace peer {

// A level that is voxelised and baked on the calling thread.
class VoxelGround {
  public:
    // Counting needs an allocator of its own, so a bake that is timed leaves it off.
    VoxelGround(const Problem &problem, const vn_agent &agent, bool counts_bytes = false);
    VoxelGround(const VoxelGround &) = delete;
    VoxelGround &operator=(const VoxelGround &) = delete;

    void prepare();
    const vn_level *level() const { return owned.get(); }
    size_t bytes() const { return allocated; } // of the level and its planners

    // Gives nothing unless a passable voxel lies straight above or below the point, and near it.
    std::optional<vn_voxel> locate(const Position &point) const;

  private:
    size_t allocated = 0;
    int64_t reach; // how far `locate` looks, in voxels
    std::unique_ptr<vn_level, void (*)(vn_level *)> owned{nullptr, vn_level_destroy};
};

class VoxelSearch {
  public:
    VoxelSearch(const VoxelGround &ground, const char *variant);
    void create_query();

    // Searches and smooths. Returns whether there is a path.
    bool find(vn_voxel start, vn_voxel goal);

    // Throws if the path checker rejects it.
    Polyline latest_path() const;

  private:
    const vn_level *level;
    std::unique_ptr<vn_planner, void (*)(vn_planner *)> planner{nullptr, vn_planner_destroy};
    std::unique_ptr<vn_query, void (*)(vn_query *)> query{nullptr, vn_query_destroy};
    std::vector<vn_waypoint> waypoints;
    size_t waypoint_count = 0;
};

} // namespace peer

#endif
