#include "atlas/tiles/build.h"

#include "atlas/grids.h"
#include "atlas/tiles/codec.h"
#include "atlas/tiles/openings.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
#include "core/threads.h"

#include <stdlib.h>

vn_ibox vn_tile_voxels(const vn_atlas *atlas, int64_t tile) {
    return vn_with_halo(vn_volume_of_tile(atlas, tile), vn_tile_core(atlas, tile));
}

uint64_t vn_tile_seed(const vn_atlas *atlas, int64_t tile) {
    vn_ibox held = vn_tile_voxels(atlas, tile);
    const vn_ibox shape[] = {vn_ibox_from(held.low, held), vn_ibox_from(held.low, vn_tile_core(atlas, tile))};
    uint64_t hash = vn_hash(shape, sizeof shape, vn_hash(VN_VERSION, sizeof VN_VERSION, 0));
    for (const vn_agent *agent = atlas->agents; agent < atlas->agents + atlas->agent_count; agent++) {
        const double values[] = {agent->radius, agent->max_wall, agent->shape, agent->boundary,
                                 vn_volume_of_tile(atlas, tile)->frame.voxel_size};
        const double walker[] = {agent->height,    agent->max_step,
                                 agent->max_slope, agent->max_drop,
                                 agent->up,        vn_volume_of_tile(atlas, tile)->frame.voxel_height.length};
        hash = vn_hash(values, sizeof values, hash);
        if (agent->kind == VN_AGENT_WALKER) hash = vn_hash(walker, sizeof walker, hash);
    }
    return hash;
}

vn_status vn_cut_out_tile(vn_bits *part, const vn_bits *whole, const vn_atlas *atlas, int64_t tile, vn_error *error) {
    vn_patch patch;
    vn_status status = vn_patch_create(&patch, vn_tile_voxels(atlas, tile), &atlas->allocator, error);
    if (status == VN_OK) vn_blit(patch, vn_whole_patch(whole), vn_patch_ibox(patch), VN_COPY);
    *part = patch.bits;
    return status;
}

vn_status vn_hash_tile_of(const vn_bits *whole, const vn_atlas *atlas, int64_t tile, uint64_t *hash, vn_error *error) {
    vn_bits part;
    VN_TRY(vn_cut_out_tile(&part, whole, atlas, tile, error));
    *hash = vn_hash(part.words, (size_t)vn_bits_word_count(&part) * sizeof *part.words, *hash);
    vn_bits_free(&part);
    return VN_OK;
}

typedef struct hashed_tile {
    uint64_t hash;
    int64_t tile;
} hashed_tile;

// The first of the tiles that have one hash.
typedef struct distinct_tile {
    int64_t tile;
    vn_sink bytes, openings;
    bool is_made;
} distinct_tile;

typedef struct volume_build {
    vn_atlas *atlas;
    const vn_tile_source *source;
    int64_t first_tile;
    size_t count;
    hashed_tile *sorted, *previous;
    distinct_tile *distinct; // in the order of their tiles, so that neighbours lie together in the store
    size_t distinct_count;
    int64_t made;
} volume_build;

static vn_status no_memory(vn_error *error) { return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to make tiles"); }

static int by_hash_then_tile(const void *one, const void *other) {
    const hashed_tile *a = one, *b = other;
    if (a->hash != b->hash) return a->hash < b->hash ? -1 : 1;
    return (a->tile > b->tile) - (a->tile < b->tile);
}

static hashed_tile *sort_by_hash(const vn_atlas *atlas, int64_t first, size_t count, const vn_allocator *allocator) {
    hashed_tile *sorted = vn_allocate(allocator, count, sizeof *sorted);
    if (!sorted) return NULL;
    for (size_t at = 0; at < count; at++, first++)
        sorted[at] = (hashed_tile){atlas->tiles[first].stored.source_hash, first};
    qsort(sorted, count, sizeof *sorted, by_hash_then_tile);
    return sorted;
}

static int64_t first_with_hash(const hashed_tile *sorted, size_t count, uint64_t hash) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sorted[middle].hash < hash) low = middle + 1;
        else high = middle;
    }
    return low < count && sorted[low].hash == hash ? sorted[low].tile : VN_NO_TILE;
}

static int64_t first_alike(const volume_build *self, int64_t tile) {
    return first_with_hash(self->sorted, self->count, self->atlas->tiles[tile].stored.source_hash);
}

static vn_status hash_tile(void *context, int thread, size_t task, vn_error *error) {
    (void)thread;
    const volume_build *self = context;
    int64_t tile = self->first_tile + (int64_t)task;
    return self->source->hash(self->source->context, self->atlas, tile, &self->atlas->tiles[tile].stored.source_hash,
                              error);
}

// A tile that is damaged, or cannot be read, is not copied.
static bool copy_previous(const volume_build *self, distinct_tile *result) {
    const vn_atlas *previous = self->source->previous;
    if (!previous) return false;
    uint64_t hash = self->atlas->tiles[result->tile].stored.source_hash;
    int64_t tile = first_with_hash(self->previous, (size_t)previous->tile_count, hash);
    if (tile == VN_NO_TILE) return false;
    const vn_stored_tile *old = &previous->tiles[tile].stored;
    vn_status status = vn_tile_store_copy(&previous->store, old->offset, old->bytes, &result->bytes, NULL);
    result->bytes.has_failed = status == VN_NO_MEMORY;
    if (status != VN_OK || vn_hash(result->bytes.bytes, result->bytes.count, 0) != old->checksum) {
        result->bytes.count = 0;
        return false;
    }
    if (old->opening_count)
        vn_sink_put(&result->openings, previous->openings + old->first_opening,
                    old->opening_count * sizeof(vn_tile_opening));
    return true;
}

static vn_status make_tile(void *context, int thread, size_t task, vn_error *error) {
    (void)thread;
    const volume_build *self = context;
    const vn_atlas *atlas = self->atlas;
    distinct_tile *result = &self->distinct[task];
    if (copy_previous(self, result)) return VN_OK;
    result->is_made = true;
    vn_level **levels = vn_allocate_zeroed(&atlas->allocator, atlas->agent_count, sizeof(vn_level *));
    if (!levels) return no_memory(error);
    vn_status status = self->source->make(self->source->context, atlas, result->tile, levels, error);
    if (status == VN_OK) status = vn_find_tile_openings(atlas, result->tile, levels, &result->openings, error);
    if (status == VN_OK) vn_encode_tile(&result->bytes, levels, atlas->agent_count);
    vn_destroy_tile_levels(atlas, levels);
    return status;
}

static void free_result(distinct_tile *result) {
    vn_free(result->bytes.bytes);
    vn_free(result->openings.bytes);
    result->bytes.bytes = result->openings.bytes = NULL;
}

static vn_status store_tile(void *context, size_t task, vn_error *error) {
    volume_build *self = context;
    vn_atlas *atlas = self->atlas;
    distinct_tile *result = &self->distinct[task];
    if (result->bytes.has_failed || result->openings.has_failed) return no_memory(error);
    size_t count = result->openings.count / sizeof(vn_tile_opening), total = atlas->opening_count + count;
    if (total > UINT32_MAX) return VN_FAIL(error, VN_OVER_LIMIT, "the tiles have too many openings; use larger tiles");
    vn_stored_tile *stored = &atlas->tiles[result->tile].stored;
    stored->offset = atlas->store.owned.count;
    stored->bytes = result->bytes.count;
    stored->checksum = vn_hash(result->bytes.bytes, result->bytes.count, 0);
    stored->first_opening = (uint32_t)atlas->opening_count;
    stored->opening_count = (uint32_t)count;
    vn_sink_put(&atlas->store.owned, result->bytes.bytes, result->bytes.count);
    if (atlas->store.owned.has_failed ||
        !vn_reserve(&atlas->allocator, &atlas->openings, total, sizeof *atlas->openings))
        return no_memory(error);
    for (size_t at = 0; at < count; at++)
        atlas->openings[atlas->opening_count++] = ((const vn_tile_opening *)(void *)result->openings.bytes)[at];
    self->made += result->is_made;
    free_result(result);
    return VN_OK;
}

static vn_status build(volume_build *self, vn_error *error) {
    vn_atlas *atlas = self->atlas;
    const vn_allocator *allocator = &atlas->allocator;
    const vn_atlas *previous = self->source->previous;
    VN_TRY(vn_run_tasks(&(vn_tasks){self->count, self->source->threads, hash_tile, NULL, self, allocator}, error));
    self->sorted = sort_by_hash(atlas, self->first_tile, self->count, allocator);
    if (previous) self->previous = sort_by_hash(previous, 0, (size_t)previous->tile_count, allocator);
    if (!self->sorted || (previous && !self->previous)) return no_memory(error);
    for (int64_t tile = self->first_tile; tile < atlas->tile_count; tile++) {
        if (first_alike(self, tile) != tile) continue;
        if (!vn_reserve(allocator, &self->distinct, self->distinct_count + 1, sizeof *self->distinct))
            return no_memory(error);
        self->distinct[self->distinct_count++] =
            (distinct_tile){tile, .bytes.allocator = allocator, .openings.allocator = allocator};
    }
    VN_TRY(vn_run_tasks(
        &(vn_tasks){self->distinct_count, self->source->threads, make_tile, store_tile, self, allocator}, error));
    for (int64_t tile = self->first_tile; tile < atlas->tile_count; tile++)
        atlas->tiles[tile].stored = atlas->tiles[first_alike(self, tile)].stored;
    return VN_OK;
}

vn_status vn_fill_last_volume(vn_atlas *atlas, const vn_tile_source *source, int64_t *made, vn_error *error) {
    int64_t first = atlas->volumes[atlas->volume_count - 1].first_tile;
    volume_build self = {atlas, source, first, .count = (size_t)(atlas->tile_count - first)};
    vn_status status = build(&self, error);
    for (size_t at = 0; at < self.distinct_count; at++) free_result(&self.distinct[at]);
    vn_free(self.distinct);
    vn_free(self.sorted);
    vn_free(self.previous);
    if (made) *made = self.made;
    return status;
}
