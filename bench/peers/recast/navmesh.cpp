#include "bench/peers/recast/navmesh.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>

#include <cmath>
#include <numeric>
#include <stdexcept>

namespace peer {
namespace {

// Recast's usual settings, in cells.
constexpr int SMALLEST_ISLAND = 8 * 8, SMALLEST_REGION = 20 * 20, LONGEST_EDGE = 40;
constexpr float CONTOUR_ERROR = 1.3F, DETAIL_SPACING = 6, DETAIL_ERROR = 1;

constexpr int MOST_NODES = 65535; // the most that Detour allows

// Recast leaves out a face of exactly the maximum slope, and voxnav keeps it. Level editors make many such faces.
constexpr double SLOPE_MARGIN = 0.01;

void check(bool has_worked, const char *step) {
    if (!has_worked) throw std::runtime_error(std::string("Recast or Detour failed at ") + step);
}

template <typename T> Owned<T> own(T *made, void (*release)(T *)) {
    check(made != nullptr, "allocating");
    return {made, release};
}

Position position_of(const vn_point &point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

std::vector<unsigned char> walkable_triangles(rcContext &context, const Problem &problem, bool ignores_back_faces) {
    int count = problem.triangle_count();
    std::vector<unsigned char> areas(static_cast<size_t>(count), RC_NULL_AREA);
    std::vector<int> indices(3 * areas.size());
    std::iota(indices.begin(), indices.end(), 0);
    for (int side = 0; side < (ignores_back_faces ? 1 : 2); side++) {
        for (size_t at = 0; side && at < indices.size(); at += 3) std::swap(indices[at], indices[at + 1]);
        rcMarkWalkableTriangles(&context, static_cast<float>(problem.agent.max_slope + SLOPE_MARGIN),
                                problem.vertices.data(), 3 * count, indices.data(), count, areas.data());
    }
    return areas;
}

dtNavMeshCreateParams describe_tile(const Problem &problem, const rcPolyMesh &polygons,
                                    const rcPolyMeshDetail &detail) {
    dtNavMeshCreateParams tile{};
    tile.cs = polygons.cs;
    tile.ch = polygons.ch;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    tile.walkableRadius = static_cast<float>(problem.agent.radius);
    tile.walkableHeight = static_cast<float>(problem.agent.height);
    tile.walkableClimb = static_cast<float>(problem.agent.max_step);
    tile.buildBvTree = true;
    tile.nvp = polygons.nvp;
    tile.polyCount = polygons.npolys;
    tile.polys = polygons.polys;
    tile.polyFlags = polygons.flags;
    tile.polyAreas = polygons.areas;
    tile.vertCount = polygons.nverts;
    tile.verts = polygons.verts;
    tile.detailMeshes = detail.meshes;
    tile.detailTriCount = detail.ntris;
    tile.detailTris = detail.tris;
    tile.detailVertsCount = detail.nverts;
    tile.detailVerts = detail.verts;
    return tile;
}

// Gives each walkable span the number of its connected component, and the others -1.
std::vector<int> label_spans(const rcCompactHeightfield &cells) {
    std::vector<int> parents(static_cast<size_t>(cells.spanCount));
    std::iota(parents.begin(), parents.end(), 0);
    int *parent = parents.data();
    auto root = [parent](int span) {
        while (parent[span] != span) span = parent[span] = parent[parent[span]];
        return span;
    };
    for (int column = 0; column < cells.width * cells.height; column++) {
        int first = static_cast<int>(cells.cells[column].index),
            end = first + static_cast<int>(cells.cells[column].count);
        for (int span = first; span < end; span++)
            for (int side = 0; side < 4 && cells.areas[span] != RC_NULL_AREA; side++) {
                int layer = rcGetCon(cells.spans[span], side);
                if (layer == RC_NOT_CONNECTED) continue;
                int beside = column + rcGetDirOffsetX(side) + rcGetDirOffsetY(side) * cells.width;
                int other = static_cast<int>(cells.cells[beside].index) + layer;
                if (cells.areas[other] == RC_NULL_AREA) continue;
                int kept = root(span);
                parent[root(other)] = kept;
            }
    }
    std::vector<int> labels;
    labels.reserve(parents.size());
    for (int span = 0; span < cells.spanCount; span++)
        labels.push_back(cells.areas[span] != RC_NULL_AREA ? root(span) : -1);
    return labels;
}

float vertical_reach(const Problem &problem) { return static_cast<float>(problem.agent.height / 2); }

} // namespace

Owned<rcCompactHeightfield> build_walkable_cells(const Problem &problem, RecastSteps steps) {
    rcContext context(false);
    Position low = position_of(problem.bounds.low), high = position_of(problem.bounds.high);
    auto cell = static_cast<float>(problem.cell);
    int width, depth, height = problem.height_in_cells(), step = problem.step_in_cells();
    rcCalcGridSize(low.data(), high.data(), cell, &width, &depth);
    auto solids = own(rcAllocHeightfield(), rcFreeHeightField);
    check(rcCreateHeightfield(&context, *solids, width, depth, low.data(), high.data(), cell,
                              static_cast<float>(problem.cell_height)),
          "the heightfield");
    check(rcRasterizeTriangles(&context, problem.vertices.data(),
                               walkable_triangles(context, problem, steps.ignores_back_faces).data(),
                               problem.triangle_count(), *solids, step),
          "rasterising");
    rcFilterLowHangingWalkableObstacles(&context, step, *solids);
    if (steps.filters_ledges) rcFilterLedgeSpans(&context, height, step, *solids);
    rcFilterWalkableLowHeightSpans(&context, height, *solids);
    auto cells = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    check(rcBuildCompactHeightfield(&context, height, step, *solids, *cells), "the compact heightfield");
    auto radius = static_cast<int>(std::lround(problem.agent.radius / problem.cell));
    check(!steps.erodes || rcErodeWalkableArea(&context, radius, *cells), "eroding");
    return cells;
}

std::vector<int> label_points(const Problem &problem, const rcCompactHeightfield &cells,
                              const std::vector<Position> &points) {
    std::vector<int> span_labels = label_spans(cells), labels;
    for (const Position &point : points) {
        auto x = static_cast<int>((point[0] - cells.bmin[0]) / cells.cs);
        auto z = static_cast<int>((point[2] - cells.bmin[2]) / cells.cs);
        const rcCompactCell &column = cells.cells[x + z * cells.width];
        labels.push_back(-1);
        for (size_t span = column.index; span < size_t{column.index} + column.count; span++)
            if (std::fabs(cells.bmin[1] + cells.ch * static_cast<float>(cells.spans[span].y) - point[1]) <=
                vertical_reach(problem))
                labels.back() = span_labels[span];
    }
    return labels;
}

// The whole level is one tile, which gives Detour the fewest polygons to search.
Navmesh::Navmesh(const Problem &problem, Partition partition)
    : reach{static_cast<float>(problem.cell / 100), vertical_reach(problem), static_cast<float>(problem.cell / 100)} {
    rcContext context(false);
    auto cells = build_walkable_cells(problem, {});
    check(partition == Partition::MONOTONE
              ? rcBuildRegionsMonotone(&context, *cells, 0, SMALLEST_ISLAND, SMALLEST_REGION)
              : rcBuildDistanceField(&context, *cells) &&
                    rcBuildRegions(&context, *cells, 0, SMALLEST_ISLAND, SMALLEST_REGION),
          "the regions");
    auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    check(rcBuildContours(&context, *cells, CONTOUR_ERROR, LONGEST_EDGE, *contours), "the contours");
    auto polygons = own(rcAllocPolyMesh(), rcFreePolyMesh);
    check(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons), "the polygons");
    auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    check(rcBuildPolyMeshDetail(&context, *polygons, *cells, DETAIL_SPACING * cells->cs, DETAIL_ERROR * cells->ch,
                                *detail),
          "the detail mesh");
    std::fill_n(polygons->flags, polygons->npolys, 1); // the default filter skips a polygon with no flag
    dtNavMeshCreateParams tile = describe_tile(problem, *polygons, *detail);
    mesh = own(dtAllocNavMesh(), dtFreeNavMesh);
    unsigned char *data;
    int size;
    check(dtCreateNavMeshData(&tile, &data, &size), "the tile");
    check(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "the navmesh");
    data_bytes = static_cast<size_t>(size);
}

// Every query clears the node pool's hash table, so the pool is no larger than a search can need: a node for each
// polygon.
void Navmesh::create_query() {
    int nodes = std::min(static_cast<const dtNavMesh &>(*mesh).getTile(0)->header->polyCount + 8, MOST_NODES);
    query = own(dtAllocNavMeshQuery(), dtFreeNavMeshQuery);
    check(dtStatusSucceed(query->init(mesh.get(), nodes)), "the query");
    corridor.resize(static_cast<size_t>(nodes));
    corners.resize(static_cast<size_t>(nodes));
}

std::optional<Navmesh::End> Navmesh::locate(const Position &point) const {
    End end{};
    query->findNearestPoly(point.data(), reach.data(), &filter, &end.polygon, end.position.data());
    for (size_t axis = 0; axis < 3; axis++)
        if (!end.polygon || std::fabs(end.position[axis] - point[axis]) > reach[axis]) return std::nullopt;
    return end;
}

bool Navmesh::find(const End &start, const End &goal) {
    int count = 0, room = static_cast<int>(corridor.size());
    dtStatus status = query->findPath(start.polygon, goal.polygon, start.position.data(), goal.position.data(), &filter,
                                      corridor.data(), &count, room);
    check(dtStatusSucceed(status) && !dtStatusDetail(status, DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL), "findPath");
    if (dtStatusDetail(status, DT_PARTIAL_RESULT)) return false;
    status = query->findStraightPath(start.position.data(), goal.position.data(), corridor.data(), count,
                                     corners.front().data(), nullptr, nullptr, &corner_count, room);
    check(dtStatusSucceed(status) && !dtStatusDetail(status, DT_BUFFER_TOO_SMALL), "findStraightPath");
    return true;
}

} // namespace peer
