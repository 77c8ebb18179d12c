// recast-peer: compares voxnav's walker with Recast and Detour, and prints two Markdown tables. The method is in
// docs/recast.md.
#include "bench/peers/recast/disagreements.hpp"
#include "bench/peers/recast/navmesh.hpp"
#include "bench/peers/recast/voxel_ground.hpp"

#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <functional>
#include <stdexcept>

namespace peer {
namespace {

struct Options {
    size_t pairs = 2000;
    int repetitions = 7;
};

// A point that every library has ground at.
struct Spot {
    Position position;
    vn_voxel voxel;
    std::array<Navmesh::End, 2> ends; // by partition
};

struct Pair {
    Spot start, goal;
};

struct Contender {
    const char *name;
    std::function<bool(const Pair &)> find;
    std::function<Polyline()> latest_path;
    size_t bytes = 0;
    double bake_ms = INFINITY, prepare_ms = INFINITY, query_us = INFINITY;
    double length = 0, length_from_above = 0; // totals
};

enum { WATERSHED, MONOTONE, HIERARCHY, FASTEST };

// Processor time, over all threads, so that other programs disturb it less.
template <typename Work> double milliseconds_of(const Work &work) {
    timespec began{}, ended{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &began);
    work();
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &ended);
    return static_cast<double>(ended.tv_sec - began.tv_sec) * 1e3 +
           static_cast<double>(ended.tv_nsec - began.tv_nsec) / 1e6;
}

void keep_least(double &least, double value) { least = std::min(least, value); }

std::string describe(const std::vector<Cause> &causes) {
    std::string text;
    for (const Cause &cause : causes)
        text += (text.empty() ? "" : ", ") + std::to_string(cause.pairs) + " " + cause.name;
    return text.empty() ? "0" : text;
}

double percent(size_t part, size_t whole) { return 100 * static_cast<double>(part) / static_cast<double>(whole); }

class Comparison {
  public:
    Comparison(const Problem &given, const Options &chosen)
        : problem(given),
          options(chosen), navmeshes{Navmesh(given, Partition::WATERSHED), Navmesh(given, Partition::MONOTONE)},
          ground(given, given.agent) {
        ground.prepare();
        for (size_t i : {WATERSHED, MONOTONE}) add_navmesh(i);
        searches.reserve(2);
        add_search("hierarchy", "voxnav `hierarchy`");
        add_search("fastest", "voxnav `fastest`");
    }

    // Prints this level's rows of the first table, and returns its row of the second.
    std::string run() {
        std::string agreement = compare_connections(choose_pairs());
        if (connected.empty()) throw std::runtime_error(problem.name + ": no pair is connected in every library");
        for (Contender &contender : contenders) measure_lengths(contender);
        for (int round = 0; round < options.repetitions; round++) time_everything();
        const Contender &base = contenders[WATERSHED];
        for (const Contender &row : contenders) {
            std::printf("| %s | %s | %.1f | ", problem.name.c_str(), row.name, row.bake_ms);
            if (std::isfinite(row.prepare_ms)) std::printf("%.1f ", row.prepare_ms);
            std::printf("| %.2f | %.1f | %.3f | %.3f |\n", static_cast<double>(row.bytes) / 1e6, row.query_us,
                        row.length / base.length, row.length_from_above / base.length_from_above);
        }
        std::fflush(stdout);
        return agreement;
    }

  private:
    void add_navmesh(size_t i) {
        Navmesh &mesh = navmeshes[i];
        mesh.create_query();
        contenders.push_back({i == WATERSHED ? "Detour, watershed" : "Detour, monotone",
                              [&mesh, i](const Pair &pair) { return mesh.find(pair.start.ends[i], pair.goal.ends[i]); },
                              [&mesh] { return mesh.latest_path(); }, mesh.bytes()});
    }

    void add_search(const char *variant, const char *name) {
        VoxelSearch &search = searches.emplace_back(ground, variant);
        search.create_query();
        VoxelGround counted(problem, problem.agent, true);
        counted.prepare();
        VoxelSearch planner(counted, variant);
        contenders.push_back({name,
                              [&search](const Pair &pair) { return search.find(pair.start.voxel, pair.goal.voxel); },
                              [&search] { return search.latest_path(); }, counted.bytes()});
    }

    std::vector<Pair> choose_pairs() {
        std::vector<Spot> spots;
        for (const Position &point : sample_floors(problem, 16 * options.pairs)) {
            auto voxel = ground.locate(point);
            auto watershed = navmeshes[WATERSHED].locate(point), monotone = navmeshes[MONOTONE].locate(point);
            points_on_both += voxel && watershed;
            points_on_voxels_only += voxel && !watershed;
            points_on_navmesh_only += !voxel && watershed;
            if (voxel && watershed && monotone) spots.push_back({point, *voxel, {*watershed, *monotone}});
        }
        std::vector<Pair> pairs;
        for (size_t at = 0; at + 1 < spots.size() && pairs.size() < options.pairs; at += 2)
            pairs.push_back({spots[at], spots[at + 1]});
        return pairs;
    }

    std::string compare_connections(const std::vector<Pair> &pairs) {
        std::vector<Position> voxnav_only, detour_only;
        size_t both = 0;
        for (const Pair &pair : pairs) {
            bool in_voxnav = contenders[FASTEST].find(pair), in_detour = contenders[WATERSHED].find(pair);
            if (contenders[HIERARCHY].find(pair) != in_voxnav) throw std::runtime_error("voxnav's variants disagree");
            both += in_voxnav && in_detour;
            if (in_voxnav && in_detour && contenders[MONOTONE].find(pair)) connected.push_back(pair);
            std::vector<Position> &disputed = in_voxnav ? voxnav_only : detour_only;
            if (in_voxnav != in_detour) disputed.insert(disputed.end(), {pair.start.position, pair.goal.position});
        }
        size_t differing = (voxnav_only.size() + detour_only.size()) / 2;
        size_t points = points_on_both + points_on_voxels_only + points_on_navmesh_only;
        char figures[256];
        std::snprintf(figures, sizeof figures, " | %.1f%% | %.1f%% | %zu | %zu | %.1f%% | ",
                      percent(points_on_voxels_only, points), percent(points_on_navmesh_only, points), pairs.size(),
                      both, percent(pairs.size() - differing, pairs.size()));
        return "| " + problem.name + figures + describe(why_recast_separates(problem, voxnav_only)) + " | " +
               describe(why_voxnav_separates(problem, detour_only)) + " |\n";
    }

    void measure_lengths(Contender &contender) const {
        for (const Pair &pair : connected) {
            contender.find(pair);
            Polyline path = contender.latest_path();
            for (size_t at = 1; at < path.size(); at++) {
                double across = std::hypot(path[at][0] - path[at - 1][0], path[at][2] - path[at - 1][2]);
                contender.length_from_above += across;
                contender.length += std::hypot(across, path[at][1] - path[at - 1][1]);
            }
        }
    }

    void time_everything() {
        for (size_t i : {WATERSHED, MONOTONE}) {
            std::optional<Navmesh> mesh; // so that freeing it is not timed
            Partition partition = i == WATERSHED ? Partition::WATERSHED : Partition::MONOTONE;
            keep_least(contenders[i].bake_ms, milliseconds_of([&] { mesh.emplace(problem, partition); }));
        }
        std::optional<VoxelGround> baked;
        double bake_ms = milliseconds_of([&] { baked.emplace(problem, problem.agent); });
        double prepare_ms = milliseconds_of([&] { baked->prepare(); });
        for (size_t i : {HIERARCHY, FASTEST}) {
            std::optional<VoxelSearch> search;
            double set_up_ms = milliseconds_of([&] { search.emplace(*baked, i == FASTEST ? "fastest" : "hierarchy"); });
            keep_least(contenders[i].bake_ms, bake_ms);
            keep_least(contenders[i].prepare_ms, prepare_ms + set_up_ms);
        }
        for (Contender &contender : contenders) {
            double total_ms = milliseconds_of([&] {
                for (const Pair &pair : connected) contender.find(pair);
            });
            keep_least(contender.query_us, 1e3 * total_ms / static_cast<double>(connected.size()));
        }
    }

    const Problem &problem;
    Options options;
    std::array<Navmesh, 2> navmeshes;
    VoxelGround ground;
    std::vector<VoxelSearch> searches;
    std::vector<Contender> contenders;
    std::vector<Pair> connected; // in every library
    size_t points_on_both = 0, points_on_voxels_only = 0, points_on_navmesh_only = 0;
};

int read_count(const char *text) {
    char *end;
    long count = std::strtol(text, &end, 10);
    if (*end || count < 1 || count > 1000000)
        throw std::runtime_error(std::string("expected a count from 1 to 1000000, not '") + text + "'");
    return static_cast<int>(count);
}

void compare_all(const char *list_path, const char *folder, const Options &options) {
    std::ifstream list(list_path);
    if (!list) throw std::runtime_error(std::string("cannot read ") + list_path);
    std::string agreement;
    for (std::string line; std::getline(list, line);) {
        if (line.empty() || line[0] == '#') continue;
        std::optional<Problem> problem = read_problem(line, folder);
        if (!problem) {
            std::fprintf(stderr, "recast-peer: skipping %s, which is not in %s\n",
                         line.substr(0, line.find(' ')).c_str(), folder);
            continue;
        }
        if (agreement.empty())
            std::puts("| Level | Library | Bake, ms | Prepare, ms | Memory, MB | Query, µs | Length | From above |\n"
                      "| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |");
        agreement += Comparison(*problem, options).run();
    }
    if (agreement.empty()) throw std::runtime_error("none of the levels was found");
    std::printf(
        "\n| Level | Ground only in voxnav | Only in Recast | Pairs | Connected in both | Agreement | Connected "
        "only in voxnav | Only in Detour |\n| --- | ---: | ---: | ---: | ---: | ---: | --- | --- |\n%s",
        agreement.c_str());
}

} // namespace
} // namespace peer

int main(int count, char **words) {
    try {
        if (count < 3 || count > 5)
            throw std::runtime_error("usage: recast-peer LEVELS.txt FOLDER [PAIRS [REPETITIONS]]");
        peer::Options options;
        if (count > 3) options.pairs = static_cast<size_t>(peer::read_count(words[3]));
        if (count > 4) options.repetitions = peer::read_count(words[4]);
        peer::compare_all(words[1], words[2], options);
        return 0;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "recast-peer: %s\n", error.what());
        return 2;
    }
}
