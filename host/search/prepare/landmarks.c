// Threads flood the level from one landmark each and compress their own result. The results are then merged in order,
// until the budget is full, so the table is the same on any number of threads.
#include "search/prepare/landmarks.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/random.h"
#include "core/threads.h"
#include "search/planner/level_kind.h"
#include "search/prepare/codebook.h"
#include "search/prepare/distances.h"
#include "search/prepare/landmark_sites.h"
#include "search/prepare/pattern_pool.h"
#include "search/prepared/landmark_table.h"

#include <stdatomic.h>

// The floods that run at once take at most this much working memory. A level that needs more for one gets no landmarks.
#define FLOOD_MEMORY INT64_C(6400000000)
// A huge level gets fewer landmarks, so that all the floods together visit about this many voxels.
#define FLOODED_VOXELS INT64_C(4000000000)

enum {
    FEWEST_LANDMARKS_TRIED = 16,
    SAMPLED_PAIRS = 256,
    MOST_PAIRS_DRAWN = 1 << 20, // to find those, since most pairs may be in different components
    LEAST_GAIN_PERCENT = 2,     // by which landmarks must raise the mean estimate on a speckled level
    AMPLE_LANDMARKS = 32,       // if this many would not fit, open space far from any solid gets only rough distances
    // For each landmark and tile: a record, and a share of the patterns.
    USUAL_TILE_BYTES = 12,
    USUAL_EXACT_TILE_BYTES = 24,
};

// One landmark's distances. Until it is merged, each record's `pattern` is a number in the column's own pool.
typedef struct landmark_column {
    vn_tile_record *records;
    uint32_t *at_middles; // of each patch, and then at the anchor of each open brick
    vn_pattern_pool pool;
} landmark_column;

typedef struct tabled_patch {
    vn_patch_head head;
    vn_cell corner, middle;
    uint32_t component;
} tabled_patch;

typedef struct table_builder {
    const vn_section_job *job;
    const vn_allocator *allocator;
    vn_patches patches;
    vn_landmark_sites sites;
    vn_distance_map map;
    vn_distances *floods; // one for each thread
    tabled_patch *tabled;
    vn_cell *open_anchors;
    vn_codebook *codebook;
    landmark_column columns[VN_MOST_TABLE_LANDMARKS];
    uint32_t wanted;           // landmarks
    vn_pattern_pool pool;      // of the merged columns
    vn_landmark_header header; // likewise
    atomic_bool is_full;
} table_builder;

static vn_patch_head head_of(const vn_brick_patch *patch) {
    vn_patch_head head = {0};
    for (uint32_t z = 0; z < VN_BRICK; z++)
        for (uint32_t y = 0; y < VN_BRICK; y++)
            for (uint32_t x = 0; x < VN_BRICK; x += 4) {
                vn_cell cell = x | (vn_cell)y << 16 | (vn_cell)z << 32;
                head.voxels[vn_tile_in_brick(cell)] |= (patch->planes[z] >> (x + 8 * y) & 15) << vn_voxel_in_tile(cell);
            }
    for (int tile = 0; tile < VN_BRICK_TILES; tile++) head.tiles |= (uint16_t)((head.voxels[tile] != 0) << tile);
    return head;
}

static bool is_whole_brick(const vn_brick_patch *patch) {
    uint64_t everywhere = UINT64_MAX;
    for (int z = 0; z < VN_BRICK; z++) everywhere &= patch->planes[z];
    return everywhere == UINT64_MAX;
}

static bool add_open_brick(table_builder *builder, const vn_brick_patch *patch) {
    uint32_t *count = &builder->header.open_brick_count;
    if (!vn_reserve(builder->allocator, &builder->open_anchors, *count + 1, sizeof(vn_cell))) return false;
    builder->open_anchors[(*count)++] = patch->corner + VN_OPEN_BRICK_ANCHOR;
    return true;
}

static bool list_tabled_patches(table_builder *builder) {
    const vn_patches *patches = &builder->patches;
    uint64_t ample_bytes = (uint64_t)patches->count * VN_BRICK_TILES * USUAL_TILE_BYTES * AMPLE_LANDMARKS;
    bool is_near_solids_only = ample_bytes > builder->job->budget;
    vn_landmark_header *header = &builder->header;
    for (uint32_t index = 0; index < patches->count; index++) {
        const vn_brick_patch *patch = &patches->items[index];
        if (!vn_gets_landmarks(patches, patch->component)) continue;
        if (is_near_solids_only && !patch->is_near_solid) {
            if (is_whole_brick(patch) && !add_open_brick(builder, patch)) return false;
            continue;
        }
        if (!vn_reserve(builder->allocator, &builder->tabled, header->patch_count + 1, sizeof(tabled_patch)))
            return false;
        tabled_patch *added = &builder->tabled[header->patch_count++];
        *added = (tabled_patch){head_of(patch), patch->corner, vn_patch_middle(patch), patch->component};
        added->head.first_tile = header->tile_count;
        added->head.is_last = true;
        if (header->patch_count > 1 && added[-1].corner == added->corner) added[-1].head.is_last = false;
        header->tile_count += (uint32_t)__builtin_popcount(added->head.tiles);
    }
    return true;
}

// `costs` points at the tile's lowest corner, in its brick's costs.
static vn_status encode_tile(const table_builder *builder, vn_tile_record *record, vn_pattern_pool *pool,
                             const uint32_t *costs, uint64_t voxels) {
    uint32_t values[VN_TILE_VOXELS], count = 0, base = UINT32_MAX;
    for (; voxels; voxels &= voxels - 1) {
        int voxel = __builtin_ctzll(voxels);
        uint32_t value = values[count++] = costs[(voxel & 3) | (voxel & 0xc) << 1 | (voxel & 0x30) << 2];
        base = value < base ? value : base;
    }
    uint8_t pattern[VN_PATTERN_PADDING];
    uint32_t offset_bytes = builder->header.offset_bytes;
    for (size_t at = 0; at < count; at++) {
        uint32_t offset = values[at] - base;
        if (offset_bytes == 1) pattern[at] = vn_code_of(builder->codebook, offset);
        else memcpy(pattern + VN_EXACT_OFFSET_BYTES * at, &offset, sizeof offset);
    }
    record->base = base;
    return vn_pool_intern(pool, pattern, offset_bytes * count, &record->pattern, builder->allocator);
}

static size_t middle_count(const table_builder *builder) {
    return (size_t)builder->header.patch_count + builder->header.open_brick_count;
}

static vn_status encode_column(const table_builder *builder, landmark_column *column, vn_distances *distances) {
    column->records = vn_allocate(builder->allocator, builder->header.tile_count, sizeof *column->records);
    column->at_middles = vn_allocate(builder->allocator, middle_count(builder), sizeof *column->at_middles);
    if (!column->records || !column->at_middles) return VN_NO_MEMORY;
    for (uint32_t index = 0; index < builder->header.open_brick_count; index++)
        column->at_middles[builder->header.patch_count + index] =
            vn_distance_at(distances, builder->open_anchors[index]);
    vn_tile_record *record = column->records;
    for (uint32_t index = 0; index < builder->header.patch_count; index++) {
        const tabled_patch *patch = &builder->tabled[index];
        const uint32_t *brick = vn_distances_in_brick(distances, patch->corner);
        column->at_middles[index] = vn_distance_at(distances, patch->middle);
        for (uint32_t tile = 0; tile < VN_BRICK_TILES; tile++) {
            if (!patch->head.voxels[tile]) continue;
            const uint32_t *corner = brick + ((tile & 1) << 2 | (tile & 2) << 4 | (tile & 4) << 6);
            VN_TRY(encode_tile(builder, record++, &column->pool, corner, patch->head.voxels[tile]));
        }
    }
    return VN_OK;
}

static void free_column(landmark_column *column) {
    vn_free(column->records);
    vn_free(column->at_middles);
    vn_pool_free(&column->pool);
    *column = (landmark_column){0};
}

static vn_status flood_landmark(void *context, int thread, size_t landmark, vn_error *error) {
    (void)error;
    table_builder *builder = context;
    if (builder->is_full) return VN_OK;
    vn_distances *flood = &builder->floods[thread];
    const vn_landmark_sites *sites = &builder->sites;
    if (!vn_distances_find(flood, &builder->map, sites->cells + landmark * sites->per_landmark, sites->per_landmark))
        return VN_NO_MEMORY;
    vn_status status = encode_column(builder, &builder->columns[landmark], flood);
    if (status != VN_OVER_LIMIT) return status;
    free_column(&builder->columns[landmark]);
    return VN_OK;
}

// Moves the column's patterns into the table's pool, and points its records at them.
static vn_status merge_patterns(table_builder *builder, landmark_column *column) {
    if (!column->records) return VN_OVER_LIMIT;
    vn_pattern_pool *own = &column->pool;
    for (vn_pooled_pattern *pattern = own->patterns; pattern < own->patterns + own->count; pattern++) {
        uint32_t number;
        VN_TRY(
            vn_pool_intern(&builder->pool, own->bytes + pattern->start, pattern->length, &number, builder->allocator));
        pattern->start = builder->pool.patterns[number].start;
    }
    for (vn_tile_record *record = column->records; record < column->records + builder->header.tile_count; record++)
        record->pattern = own->patterns[record->pattern].start;
    vn_pool_free(own);
    return VN_OK;
}

static uint64_t table_bytes(const table_builder *builder, const vn_landmark_header *header) {
    return vn_landmark_layout_of(header, builder->patches.grid).end;
}

static vn_status merge_landmark(void *context, size_t landmark, vn_error *error) {
    (void)error;
    table_builder *builder = context;
    vn_status status = builder->is_full ? VN_OVER_LIMIT : merge_patterns(builder, &builder->columns[landmark]);
    vn_landmark_header grown = builder->header;
    grown.landmark_count++;
    grown.pattern_bytes = builder->pool.byte_count;
    if (status == VN_OK && table_bytes(builder, &grown) <= builder->job->budget) {
        // Other threads are reading the rest of the header.
        builder->header.landmark_count = grown.landmark_count;
        builder->header.pattern_bytes = grown.pattern_bytes;
        double of_count = (double)grown.landmark_count / builder->wanted;
        double of_budget = (double)table_bytes(builder, &grown) / (double)builder->job->budget;
        vn_report_progress(builder->job, of_count > of_budget ? of_count : of_budget);
        return VN_OK;
    }
    builder->is_full = true;
    free_column(&builder->columns[landmark]);
    return status == VN_NO_MEMORY ? status : VN_OK;
}

static vn_status flood_landmarks(table_builder *builder) {
    const vn_section_job *job = builder->job;
    bool is_by_voxels = vn_has_narrow_corridors(&builder->patches, job->passable_voxels);
    if (!vn_distance_map_create(&builder->map, job->level, &builder->patches, is_by_voxels)) return VN_NO_MEMORY;
    int64_t at_once = FLOOD_MEMORY / builder->map.thread_bytes;
    if (!at_once) return VN_OK;
    builder->wanted = (uint32_t)vn_min(vn_max(FLOODED_VOXELS / job->passable_voxels, FEWEST_LANDMARKS_TRIED),
                                       VN_MOST_TABLE_LANDMARKS);
    uint64_t exact_bytes = (uint64_t)builder->header.tile_count * builder->wanted * USUAL_EXACT_TILE_BYTES;
    builder->header.offset_bytes = exact_bytes <= job->budget ? VN_EXACT_OFFSET_BYTES : 1;
    vn_tasks tasks = {builder->wanted,   (int)vn_min(job->threads, at_once), flood_landmark, merge_landmark, builder,
                      builder->allocator};
    builder->floods = vn_allocate_zeroed(builder->allocator, (size_t)vn_thread_count(&tasks), sizeof(vn_distances));
    if (!builder->floods ||
        !vn_choose_landmark_sites(&builder->sites, &builder->patches, builder->wanted, builder->allocator))
        return VN_NO_MEMORY;
    vn_status status = vn_run_tasks(&tasks, NULL);
    for (int thread = 0; thread < vn_thread_count(&tasks); thread++) vn_distances_free(&builder->floods[thread]);
    return status;
}

static uint32_t rough_shift_for(const table_builder *builder) {
    uint32_t bits = 0, shift = 0;
    for (uint32_t landmark = 0; landmark < builder->header.landmark_count; landmark++)
        for (size_t at = 0; at < middle_count(builder); at++) bits |= builder->columns[landmark].at_middles[at];
    while (bits >> shift > INT16_MAX) shift++;
    return shift;
}

static void write_rough_distances(int16_t *rough, const table_builder *builder, size_t middle) {
    for (uint32_t landmark = 0; landmark < builder->header.landmark_count; landmark++)
        rough[landmark] = (int16_t)(builder->columns[landmark].at_middles[middle] >> builder->header.rough_shift);
}

static vn_status write_section(table_builder *builder, vn_prepared_section *section) {
    vn_landmark_header *header = &builder->header;
    header->version = VN_LANDMARK_TABLE_VERSION;
    header->rough_shift = rough_shift_for(builder);
    vn_landmark_layout layout = vn_landmark_layout_of(header, builder->patches.grid);
    uint8_t *bytes = vn_allocate_zeroed(builder->allocator, layout.end, 1);
    if (!bytes) return VN_NO_MEMORY;
    memcpy(bytes, header, sizeof *header);
    memcpy(bytes + layout.codebook, builder->codebook->ranges, sizeof builder->codebook->ranges);
    uint32_t *bricks = (uint32_t *)(bytes + layout.bricks);
    for (uint32_t index = header->patch_count; index--;) {
        bricks[vn_brick_number(&builder->patches.grid, builder->tabled[index].corner)] = index + 1;
        vn_patch_head *head = (vn_patch_head *)(bytes + layout.patches + (size_t)index * layout.patch_bytes);
        *head = builder->tabled[index].head;
        write_rough_distances((int16_t *)(head + 1), builder, index);
    }
    for (uint32_t index = 0; index < header->open_brick_count; index++) {
        bricks[vn_brick_number(&builder->patches.grid, builder->open_anchors[index])] = VN_IS_OPEN_BRICK + index;
        write_rough_distances((int16_t *)(bytes + layout.open_bricks) + (size_t)index * layout.rough_count, builder,
                              (size_t)header->patch_count + index);
    }
    size_t column_bytes = header->tile_count * sizeof(vn_tile_record);
    for (uint32_t landmark = 0; landmark < header->landmark_count; landmark++)
        memcpy(bytes + layout.records + landmark * column_bytes, builder->columns[landmark].records, column_bytes);
    memcpy(bytes + layout.patterns, builder->pool.bytes, header->pattern_bytes);
    *section = (vn_prepared_section){.bytes = bytes, .count = layout.end};
    return VN_OK;
}

// Among scattered solids, paths are nearly straight and jumps are short, so the online search is the quicker one.
static bool is_worth_storing(const table_builder *builder, const vn_prepared_section *section) {
    const vn_level *level = builder->job->level;
    if (vn_level_kind_of(level) != VN_LEVEL_SPECKLED) return true;
    vn_landmark_table table;
    vn_landmark_table_open(&table, section, level->passable.size);
    vn_random random = {0};
    vn_cost plain = 0, with_landmarks = 0;
    for (int drawn = 0, sampled = 0; drawn < MOST_PAIRS_DRAWN && sampled < SAMPLED_PAIRS; drawn++) {
        const tabled_patch *one = &builder->tabled[vn_random_below(&random, table.header.patch_count)];
        const tabled_patch *other = &builder->tabled[vn_random_below(&random, table.header.patch_count)];
        if (one->component != other->component) continue; // no search runs between them
        sampled++;
        vn_cell from = one->middle, to = other->middle;
        vn_cost straight = vn_norm_of(VN_OCTILE_NORM, vn_deltas_between(from, to));
        plain += straight;
        vn_table_entry target = vn_table_entry_of(&table, to);
        with_landmarks += vn_max(straight, target.rough ? vn_table_estimate(&table, from, target) : 0);
    }
    return 100 * with_landmarks >= (100 + LEAST_GAIN_PERCENT) * plain;
}

static vn_status build(table_builder *builder, vn_prepared_section *section) {
    VN_TRY(vn_patches_create(&builder->patches, builder->job->level));
    builder->codebook = vn_allocate(builder->allocator, 1, sizeof *builder->codebook);
    if (!builder->codebook || !list_tabled_patches(builder)) return VN_NO_MEMORY;
    vn_codebook_fill(builder->codebook);
    vn_landmark_header smallest = builder->header;
    smallest.landmark_count = 1;
    if (!smallest.patch_count || table_bytes(builder, &smallest) > builder->job->budget) return VN_OK;
    VN_TRY(flood_landmarks(builder));
    if (!builder->header.landmark_count) return VN_OK;
    VN_TRY(write_section(builder, section));
    if (is_worth_storing(builder, section)) return VN_OK;
    vn_free(section->bytes);
    *section = (vn_prepared_section){0};
    return VN_OK;
}

vn_status vn_build_landmark_table(const vn_section_job *job, vn_prepared_section *section) {
    table_builder builder = {.job = job, .allocator = &job->level->allocator};
    vn_status status = build(&builder, section);
    for (int landmark = 0; landmark < VN_MOST_TABLE_LANDMARKS; landmark++) free_column(&builder.columns[landmark]);
    vn_pool_free(&builder.pool);
    vn_free(builder.tabled);
    vn_free(builder.open_anchors);
    vn_free(builder.codebook);
    vn_free(builder.floods);
    vn_distance_map_free(&builder.map);
    vn_free(builder.sites.cells);
    vn_patches_free(&builder.patches);
    // A level with too many patches to number gets no landmarks, like any other that is too large.
    return status == VN_OVER_LIMIT ? VN_OK : status;
}
