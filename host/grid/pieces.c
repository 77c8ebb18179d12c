#include "grid/pieces.h"

#include "core/error.h"
#include "core/memory.h"

// The bits at which word number `word` of a row differs from the voxel before.
static uint64_t changes_in(const uint64_t *row, int64_t word) {
    return row[word] ^ (row[word] << 1 | (word ? row[word - 1] >> 63 : 0));
}

// Writes the row's runs from `next` on, each its own root, and returns the number after the last.
static uint32_t list_runs(const vn_bits *bits, const uint64_t *row, vn_run *runs, uint32_t next) {
    bool inside = false;
    for (int64_t word = 0; word < bits->row_words; word++)
        for (uint64_t changes = changes_in(row, word); changes; changes &= changes - 1, inside = !inside) {
            uint16_t x = (uint16_t)(64 * word + __builtin_ctzll(changes));
            if (inside) runs[next++].to = x;
            else runs[next] = (vn_run){x, (uint16_t)bits->size.x, next};
        }
    return next + inside;
}

// While runs are being joined, `piece` is the number of a run that is no later and in the same piece.
static uint32_t root_of(vn_run *runs, uint32_t run) {
    while (runs[run].piece != run) run = runs[run].piece = runs[runs[run].piece].piece;
    return run;
}

static void join_rows(vn_pieces *pieces, int64_t row, int64_t earlier_row) {
    vn_run *runs = pieces->runs;
    uint32_t a = pieces->first_run[row], a_end = pieces->first_run[row + 1];
    uint32_t b = pieces->first_run[earlier_row], b_end = pieces->first_run[earlier_row + 1];
    while (a < a_end && b < b_end) {
        if (runs[a].from < runs[b].to && runs[b].from < runs[a].to) {
            uint32_t one = root_of(runs, a), other = root_of(runs, b);
            runs[one > other ? one : other].piece = one > other ? other : one;
        }
        bool a_ends_first = runs[a].to < runs[b].to;
        a += a_ends_first;
        b += !a_ends_first;
    }
}

static vn_status label(vn_pieces *pieces, const vn_bits *bits, const vn_allocator *allocator) {
    int64_t rows = bits->size.y * bits->size.z;
    pieces->first_run = vn_allocate_zeroed(allocator, (size_t)rows + 1, sizeof *pieces->first_run);
    if (!pieces->first_run) return VN_NO_MEMORY;
    for (int64_t row = 0; row < rows; row++) {
        int64_t most = pieces->first_run[row] + vn_divide_up(bits->size.x, 2);
        if (most > UINT32_MAX) return VN_OVER_LIMIT;
        if (!vn_reserve(allocator, &pieces->runs, (size_t)most, sizeof *pieces->runs)) return VN_NO_MEMORY;
        const uint64_t *words = bits->words + row * bits->row_words;
        pieces->first_run[row + 1] = list_runs(bits, words, pieces->runs, pieces->first_run[row]);
        if (row % bits->size.y) join_rows(pieces, row, row - 1);
        if (row >= bits->size.y) join_rows(pieces, row, row - bits->size.y);
    }
    for (uint32_t run = 0; run < pieces->first_run[rows]; run++) {
        uint32_t earlier = pieces->runs[run].piece;
        pieces->runs[run].piece = earlier == run ? (uint32_t)pieces->count++ : pieces->runs[earlier].piece;
    }
    return VN_OK;
}

vn_status vn_pieces_create(vn_pieces *pieces, const vn_bits *bits, const vn_allocator *allocator, vn_error *error) {
    *pieces = (vn_pieces){.size = bits->size};
    vn_status status = label(pieces, bits, allocator);
    if (status == VN_OK) return VN_OK;
    vn_pieces_free(pieces);
    return VN_FAIL(error, status, "%s to label the level's connected pieces",
                   status == VN_NO_MEMORY ? "not enough memory" : "too many runs of voxels (2^32)");
}

void vn_pieces_free(vn_pieces *pieces) {
    vn_free(pieces->first_run);
    vn_free(pieces->runs);
    *pieces = (vn_pieces){0};
}

int64_t vn_piece_at(const vn_pieces *pieces, vn_voxel at) {
    const uint32_t *row = pieces->first_run + at.z * pieces->size.y + at.y;
    for (uint32_t low = row[0], high = row[1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (at.x < pieces->runs[middle].from) high = middle;
        else if (at.x >= pieces->runs[middle].to) low = middle + 1;
        else return pieces->runs[middle].piece;
    }
    return -1;
}
