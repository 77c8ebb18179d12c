// Benchmarks of the level after it is cut into tiles: loading each tile, and the tiled world's search.
#include "import/world/tiles.h"
#include "bench/nav/benchmarks.h"
#include "voxnav_world_nav.h"

static vn_status load_tiles(vn_nav_run *run, vn_world *world, vn_error *error) {
    for (int64_t tile = 0; tile < vn_world_tile_count(world); tile++) {
        int64_t began = vn_nanoseconds();
        VN_TRY(vn_world_load_tile(world, tile, error));
        VN_TRY(vn_nav_record(run, (vn_nav_sample){"load-tile", "tiles", vn_nanoseconds() - began, .work = 1}, error));
    }
    return VN_OK;
}

static vn_status search_tiles(vn_nav_run *run, vn_nav_searcher with, vn_request request, void *query, vn_error *error) {
    vn_outcome outcome;
    VN_TRY(vn_query_run(with.query, &request, &outcome, error));
    double optimal = vn_query_cost(with.query);
    if (outcome != VN_FOUND) return VN_OK;
    int64_t began = vn_nanoseconds();
    VN_TRY(vn_world_query_run(query, &request, &outcome, error));
    vn_nav_sample sample = {"search-tiles", "expansions", vn_nanoseconds() - began, vn_world_query_expansions(query),
                            optimal > 0 ? vn_world_query_cost(query) / optimal : 1};
    return vn_nav_record(run, sample, error);
}

vn_status vn_bench_tiles(vn_nav_run *run, vn_error *error) {
    vn_world *world = NULL;
    vn_world_query *query = NULL;
    vn_status status = vn_cut_level(run->level, &world, error);
    if (status == VN_OK) status = load_tiles(run, world, error);
    if (status == VN_OK) status = vn_world_query_create(world, 0, NULL, &query, error);
    if (status == VN_OK) status = vn_nav_for_each_query(run, NULL, search_tiles, query, error);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
    return status;
}
