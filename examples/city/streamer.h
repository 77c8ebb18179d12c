// Keeps the tiles around some points loaded, with a fixed amount of work in each frame. A game would have its own.
#ifndef STREAMER_H
#define STREAMER_H

#include <voxnav_tiles.h>

#include <stdlib.h>

enum { MOST_KEPT = 2048, FRAMES_KEPT = 60, BYTES_A_FRAME = 150000 };

typedef struct streamer {
    vn_world *world;
    vn_tile_loader *loader;
    long frame;
    long *wanted_at;         // by tile: the latest frame, or 0 if it is not kept
    int64_t kept[MOST_KEPT]; // in the order that they were asked for; the first `loaded` are loaded
    size_t count, loaded;
    int is_loading;
} streamer;

static inline vn_status streamer_start(streamer *self, vn_world *world, vn_error *error) {
    *self = (streamer){
        .world = world, .frame = 1, .wanted_at = calloc((size_t)vn_world_tile_count(world) + 1, sizeof(long))};
    if (!self->wanted_at) abort();
    return vn_tile_loader_create(world, &self->loader, error);
}

static inline void streamer_stop(streamer *self) {
    vn_tile_loader_destroy(self->loader);
    free(self->wanted_at);
}

static inline void want_tiles_near(streamer *self, vn_point at, vn_point reach) {
    int64_t tiles[128];
    vn_box box = {{at.x - reach.x, at.y - reach.y, at.z - reach.z}, {at.x + reach.x, at.y + reach.y, at.z + reach.z}};
    size_t count = vn_world_tiles_in(self->world, box, tiles, 128);
    for (size_t i = 0; i < count && i < 128 && self->count < MOST_KEPT; i++) {
        if (!self->wanted_at[tiles[i]]) self->kept[self->count++] = tiles[i];
        self->wanted_at[tiles[i]] = self->frame;
    }
}

static inline vn_status unload_one(streamer *self, vn_error *error) {
    for (size_t i = 0; i < self->loaded; i++) {
        int64_t tile = self->kept[i];
        if (self->frame - self->wanted_at[tile] <= FRAMES_KEPT) continue;
        self->wanted_at[tile] = 0;
        self->loaded--;
        for (self->count--; i < self->count; i++) self->kept[i] = self->kept[i + 1];
        return vn_world_unload_tile(self->world, tile, error);
    }
    return VN_OK;
}

static inline vn_status streamer_update(streamer *self, vn_error *error) {
    self->frame++;
    vn_status status = unload_one(self, error);
    if (status != VN_OK || self->loaded == self->count) return status;
    if (!self->is_loading) status = vn_tile_loader_start(self->loader, self->kept[self->loaded], error);
    int is_ready = 0;
    if (status == VN_OK) status = vn_tile_loader_advance(self->loader, BYTES_A_FRAME, &is_ready, error);
    self->is_loading = !is_ready;
    self->loaded += is_ready != 0;
    return is_ready ? vn_tile_loader_install(self->loader, error) : status;
}

#endif
