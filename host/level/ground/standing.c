#include "level/ground/standing.h"

#include "core/error.h"
#include "core/memory.h"

int64_t vn_find_standing(const vn_walker_job *job, const vn_bits *solid, const vn_bits *steep, vn_bits *standing) {
    const vn_walker_job own = *job; // which no store can alias
    int64_t count = 0;
    uint64_t *word = standing->words;
    for (int z = 0; z < own.size[2]; z++)
        for (int y = 0; y < own.size[1]; y++)
            for (int column = 0; column < own.row_words; column++, word++) {
                uint64_t found = vn_standing_word(&own, solid->words, steep->words, column, y, z);
                if (found) count += __builtin_popcountll(found);
                if (found != *word) *word = found; // so that empty pages are never written
            }
    return count;
}

bool vn_all_stand(const vn_walker_job *job, const vn_bits *solid, const vn_bits *voxels) {
    vn_walker_job own = *job;
    own.has_steep = false;
    const uint64_t *word = voxels->words;
    for (int z = 0; z < own.size[2]; z++)
        for (int y = 0; y < own.size[1]; y++)
            for (int column = 0; column < own.row_words; column++, word++)
                if (*word && *word & ~vn_standing_word(&own, solid->words, NULL, column, y, z)) return false;
    return true;
}

vn_status vn_check_standing_count(int64_t count, vn_error *error) {
    if (count <= VN_MOST_STANDING_VOXELS) return VN_OK;
    return VN_FAIL(error, VN_OVER_LIMIT, "the level has over 2^30 voxels to stand in; use larger voxels");
}

vn_status vn_erosion_create(vn_erosion *erosion, const vn_walker_job *job, int64_t most_standing,
                            const vn_allocator *allocator, vn_error *error) {
    *erosion = (vn_erosion){0};
    VN_TRY(vn_check_standing_count(most_standing, error));
    if (!job->margin) return VN_OK;
    erosion->ranks =
        vn_allocate(allocator, (size_t)job->row_words * (size_t)job->size[1] * (size_t)job->size[2], sizeof(int));
    erosion->sides = vn_allocate(allocator, (size_t)most_standing, sizeof *erosion->sides);
    erosion->gaps = vn_allocate(allocator, (size_t)most_standing, sizeof *erosion->gaps);
    if (erosion->ranks && erosion->sides && erosion->gaps) return VN_OK;
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to bake for a walker");
}

void vn_erosion_free(vn_erosion *erosion) {
    vn_free(erosion->ranks);
    vn_free(erosion->sides);
    vn_free(erosion->gaps);
}

// Most of the ground is far from any closed side. Steps lead both ways, so the voxels that can see one are those that
// it can see, and the others need no measuring.
enum { NEAR_ALONG_ROW = 1, NEAR_IN_DISC = 2 };

static void spread(const vn_walker_job *job, const vn_erosion *erosion, int rank, int first_side, int mark) {
    for (int side = first_side; side < first_side + 2; side++)
        for (int at = rank, steps = 0; at >= 0 && steps <= job->margin; at = erosion->sides[at].ranks[side], steps++)
            erosion->gaps[at].marks |= (unsigned char)mark;
}

static void find_gaps_near_edges(const vn_walker_job *job, const vn_erosion *erosion, int count) {
    for (int rank = 0; rank < count; rank++)
        erosion->gaps[rank] = (vn_row_gaps){VN_NO_CLOSED_SIDE, {VN_NO_CLOSED_SIDE, VN_NO_CLOSED_SIDE}, 0};
    for (int rank = 0; rank < count; rank++) {
        const int *ranks = erosion->sides[rank].ranks;
        if ((ranks[0] | ranks[1] | ranks[2] | ranks[3]) < 0) spread(job, erosion, rank, 0, NEAR_ALONG_ROW);
    }
    for (int rank = 0; rank < count; rank++) {
        if (!(erosion->gaps[rank].marks & NEAR_ALONG_ROW)) continue;
        vn_find_row_gaps(job, erosion->sides, rank, erosion->gaps);
        spread(job, erosion, rank, 2, NEAR_IN_DISC);
    }
}

static uint64_t fitting_word(const vn_walker_job *job, const vn_erosion *erosion, uint64_t standing, int rank) {
    for (uint64_t left = standing; left; left &= left - 1, rank++)
        if (erosion->gaps[rank].marks & NEAR_IN_DISC && !vn_walker_fits(job, erosion->sides, erosion->gaps, rank))
            standing &= ~(left & -left);
    return standing;
}

// Only the words that have standing voxels get a rank.
void vn_erode_standing(const vn_erosion *erosion, const vn_walker_job *job, const vn_bits *solid, vn_bits *standing) {
    if (!job->margin) return;
    const vn_walker_job own = *job;
    uint64_t *words = standing->words;
    int64_t word_count = vn_bits_word_count(standing);
    int count = 0;
    for (int64_t word = 0; word < word_count; word++) {
        if (!words[word]) continue;
        erosion->ranks[word] = count;
        count += __builtin_popcountll(words[word]);
    }
    for (int64_t word = 0; word < word_count; word++)
        vn_find_word_sides(&own, solid->words, words, erosion->ranks, word, erosion->sides);
    find_gaps_near_edges(&own, erosion, count);
    for (int64_t word = 0; word < word_count; word++)
        if (words[word]) words[word] = fitting_word(&own, erosion, words[word], erosion->ranks[word]);
}
