#include "inside/shelter.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"
#include "grid/blit.h"
#include "level/level.h"
#include "voxelise/voxelise.h"

// Each voxel has a counter, whose bits lie in separate volumes so that 64 counters change at once. Each direction adds
// 2 for a front, 1 for the open boundary and 0 for a back.
enum { DIRECTIONS = 6, COUNTER_BITS = 4 };

typedef struct survey {
    const vn_bits *solid; // what ends a line of sight
    bool ignores_backs;   // a back counts as the boundary does
    vn_bits fronts;       // the solid voxels with a face that looks in the current direction
    vn_bits counters[COUNTER_BITS];
} survey;

// What 64 voxels see. A voxel that is in neither set sees the boundary.
typedef struct sight {
    uint64_t front, back;
} sight;

static void count(const survey *self, int64_t word, sight seen) {
    uint64_t carry = ~(seen.front | (self->ignores_backs ? 0 : seen.back));
    for (int bit = 0; bit < COUNTER_BITS; bit++) {
        uint64_t *counter = &self->counters[bit].words[word], before = *counter;
        if (bit == 1) carry |= seen.front;
        *counter ^= carry;
        carry &= before;
    }
}

// Follows `length` words that lie `stride` apart, which is 64 lines along y or z.
static void sweep_across_rows(const survey *self, const uint64_t *fronts, int64_t word, int64_t stride,
                              int64_t length) {
    sight seen = {0};
    for (int64_t i = 0; i < length; i++, word += stride) {
        uint64_t solid = self->solid->words[word];
        seen = (sight){(seen.front & ~solid) | (solid & fronts[word]), (seen.back & ~solid) | (solid & ~fronts[word])};
        count(self, word, seen);
    }
}

static uint64_t shifted(uint64_t bits, int by, int sign) { return sign > 0 ? bits << by : bits >> by; }

// Spreads each bit of `from` through the adjoining bits of `open`, in one direction (a Kogge-Stone fill).
static uint64_t spread(uint64_t from, uint64_t open, int sign) {
    for (int by = 1; by < 64; by *= 2) {
        from |= open & shifted(from, by, sign);
        open &= shifted(open, by, sign);
    }
    return from;
}

static void sweep_along_row(const survey *self, const uint64_t *fronts, int64_t word, int sign) {
    sight seen = {0};
    for (int64_t i = 0; i < self->solid->row_words; i++, word += sign) {
        uint64_t solid = self->solid->words[word];
        seen.front = spread((solid & fronts[word]) | (~solid & shifted(seen.front, 63, -sign)), ~solid, sign);
        seen.back = spread((solid & ~fronts[word]) | (~solid & shifted(seen.back, 63, -sign)), ~solid, sign);
        count(self, word, seen);
    }
}

// Carries what each wall shows along the axis, towards `sign`.
static void sweep(const survey *self, const uint64_t *fronts, int axis, int sign) {
    vn_voxel size = self->solid->size;
    int64_t row = self->solid->row_words, plane = row * size.y;
    int64_t stride = axis == 0 ? 1 : axis == 1 ? row : plane, length = axis == 0 ? row : axis == 1 ? size.y : size.z;
    for (int64_t block = 0; block < plane * size.z; block += stride * length)
        for (int64_t line = block; line < block + stride; line++) {
            int64_t first = sign > 0 ? line : line + stride * (length - 1);
            if (axis == 0) sweep_along_row(self, fronts, first, sign);
            else sweep_across_rows(self, fronts, first, sign * stride, length);
        }
}

// A wall that is all but parallel to the direction shows neither side, and must not hide the back of one that it meets.
static const double LEAST_COSINE = 0.05;

static void mark_fronts(survey *self, const vn_level *level, vn_faces faces, int axis, int sign) {
    vn_point direction = {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
    vn_bits_fill_box(&self->fronts, (vn_voxel){0}, self->fronts.size, false);
    vn_window window = {.frame = vn_frame_of(level), .bits = &self->fronts};
    for (size_t i = 0; i < faces.count; i++) {
        const vn_point *corners = faces.corners[i];
        vn_point normal = vn_cross(vn_minus(corners[1], corners[0]), vn_minus(corners[2], corners[0]));
        if (vn_dot(normal, direction) > LEAST_COSINE * vn_magnitude(normal)) vn_voxelise_triangle(&window, corners);
    }
    for (size_t i = 0; i < faces.box_count; i++) vn_voxelise_box(&window, faces.boxes[i]);
}

static uint64_t is_at_least(const survey *self, int64_t word, int least) {
    uint64_t result = UINT64_MAX;
    for (int bit = 0; bit < COUNTER_BITS; bit++) {
        uint64_t counter = self->counters[bit].words[word];
        result = least >> bit & 1 ? result & counter : result | counter;
    }
    return result;
}

static void free_counters(survey *self) {
    for (int bit = 0; bit < COUNTER_BITS; bit++) vn_bits_free(&self->counters[bit]);
}

static vn_status reset_counters(survey *self, const vn_level *level, vn_error *error) {
    free_counters(self);
    for (int bit = 0; bit < COUNTER_BITS; bit++)
        VN_TRY(vn_bits_create(&self->counters[bit], level->solid.size, &level->allocator, error));
    return VN_OK;
}

static vn_status run_survey(survey *self, vn_bits *sheltered, const vn_level *level, vn_faces faces, int least,
                            vn_error *error) {
    VN_TRY(vn_bits_create(sheltered, level->solid.size, &level->allocator, error));
    VN_TRY(reset_counters(self, level, error));
    self->fronts = *sheltered; // borrowed until the result is written
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int axis = direction / 2, sign = direction % 2 ? 1 : -1;
        if (faces.count) mark_fronts(self, level, faces, axis, sign);
        sweep(self, faces.count ? self->fronts.words : level->solid.words, axis, sign);
    }
    vn_bits_invert(sheltered, &level->solid);
    for (int64_t word = 0; word < vn_bits_word_count(sheltered); word++)
        sheltered->words[word] &= is_at_least(self, word, DIRECTIONS + least);
    return VN_OK;
}

vn_status vn_find_shelter(vn_bits *sheltered, const vn_level *level, vn_faces faces, int least, vn_error *error) {
    survey self = {.solid = &level->solid};
    vn_status status = run_survey(&self, sheltered, level, faces, least, error);
    free_counters(&self);
    return status;
}

static vn_status survey_dents(survey *self, vn_bits *dents, const vn_level *level, vn_error *error) {
    enum { DENT_SIDES = 3 };
    VN_TRY(reset_counters(self, level, error));
    vn_blend_whole(dents, self->solid, VN_COPY);
    vn_blend_whole(dents, &level->solid, VN_AND_NOT);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        sweep(self, dents->words, direction / 2, direction % 2 ? 1 : -1);
    vn_bits_invert(dents, self->solid);
    for (int64_t word = 0; word < vn_bits_word_count(dents); word++)
        dents->words[word] &= is_at_least(self, word, DIRECTIONS + DENT_SIDES);
    return VN_OK;
}

vn_status vn_find_dents(vn_bits *dents, const vn_bits *closed, const vn_level *level, vn_error *error) {
    survey self = {.solid = closed, .ignores_backs = true};
    vn_status status = survey_dents(&self, dents, level, error);
    free_counters(&self);
    return status;
}
