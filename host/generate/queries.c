#include "generate/generate.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/random.h"
#include "grid/pieces.h"

// The voxels of one piece, numbered in the volume's order.
typedef struct census {
    vn_pieces pieces;
    int64_t rows;
    int64_t piece;
    int64_t *before_row; // one more entry holds the total
} census;

static int64_t length_of(vn_run run) { return run.to - run.from; }

static bool choose_largest_piece(census *voxels, const vn_allocator *allocator) {
    const vn_pieces *pieces = &voxels->pieces;
    int64_t *sizes = vn_allocate_zeroed(allocator, (size_t)pieces->count, sizeof *sizes);
    if (!sizes) return false;
    for (uint32_t run = 0; run < pieces->first_run[voxels->rows]; run++)
        sizes[pieces->runs[run].piece] += length_of(pieces->runs[run]);
    for (int64_t piece = 0; piece < pieces->count; piece++)
        if (sizes[piece] > sizes[voxels->piece]) voxels->piece = piece;
    vn_free(sizes);
    return true;
}

static bool count_rows(census *voxels, const vn_allocator *allocator) {
    const vn_pieces *pieces = &voxels->pieces;
    voxels->before_row = vn_allocate_zeroed(allocator, (size_t)voxels->rows + 1, sizeof *voxels->before_row);
    if (!voxels->before_row) return false;
    for (int64_t row = 0, total = 0; row < voxels->rows; row++) {
        for (uint32_t run = pieces->first_run[row]; run < pieces->first_run[row + 1]; run++)
            if (pieces->runs[run].piece == voxels->piece) total += length_of(pieces->runs[run]);
        voxels->before_row[row + 1] = total;
    }
    return true;
}

static vn_voxel voxel_numbered(const census *voxels, int64_t number) {
    int64_t row = 0;
    for (int64_t end = voxels->rows; end - row > 1;) {
        int64_t middle = (row + end) / 2;
        if (voxels->before_row[middle] <= number) row = middle;
        else end = middle;
    }
    int64_t along = number - voxels->before_row[row], height = voxels->pieces.size.y;
    for (const vn_run *run = voxels->pieces.runs + voxels->pieces.first_run[row];; run++) {
        if (run->piece != voxels->piece) continue;
        if (along < length_of(*run)) return (vn_voxel){run->from + along, row % height, row / height};
        along -= length_of(*run);
    }
}

static vn_status draw_queries(vn_scenario *scenario, census *voxels, int64_t count, uint64_t seed,
                              const vn_allocator *allocator, vn_error *error) {
    if (!choose_largest_piece(voxels, allocator) || !count_rows(voxels, allocator))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to count the passable voxels");
    int64_t total = voxels->before_row[voxels->rows];
    if (!total) return VN_FAIL(error, VN_BAD_ARGUMENT, "no voxel is passable for this agent, so there is no query");
    scenario->queries = vn_allocate(allocator, (size_t)count, sizeof *scenario->queries);
    if (!scenario->queries) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for so many queries");
    // Not the stream that made the level from the same seed.
    vn_random random = {~seed};
    for (int64_t number = 0; number < count; number++) {
        int64_t start = vn_random_below(&random, total);
        int64_t goal = (start + 1 + vn_random_below(&random, vn_max(total - 1, 1))) % total;
        scenario->queries[scenario->count++] = (vn_scenario_query){
            .number = number, .start = voxel_numbered(voxels, start), .goal = voxel_numbered(voxels, goal)};
    }
    return VN_OK;
}

vn_status vn_generate_queries(vn_scenario *scenario, const vn_bits *passable, int64_t count, uint64_t seed,
                              const vn_allocator *allocator, vn_error *error) {
    *scenario = (vn_scenario){0};
    if (count <= 0) return VN_OK;
    census voxels = {.rows = passable->size.y * passable->size.z};
    VN_TRY(vn_pieces_create(&voxels.pieces, passable, allocator, error));
    vn_status status = draw_queries(scenario, &voxels, count, seed, allocator, error);
    vn_free(voxels.before_row);
    vn_pieces_free(&voxels.pieces);
    return status;
}
