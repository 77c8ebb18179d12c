// Finds why one library connects a pair of points and the other does not. The other's rules are relaxed one after
// another, and the pair is put down to the first change that connects it.
#ifndef VN_BENCH_PEERS_RECAST_DISAGREEMENTS_HPP
#define VN_BENCH_PEERS_RECAST_DISAGREEMENTS_HPP

#include "bench/peers/recast/problem.hpp"

namespace peer {

struct Cause {
    const char *name;
    size_t pairs;
};

// Each two points in turn are a pair. Causes that explain no pair are left out.
std::vector<Cause> why_recast_separates(const Problem &problem, std::vector<Position> points);
std::vector<Cause> why_voxnav_separates(const Problem &problem, std::vector<Position> points);

} // namespace peer

#endif
