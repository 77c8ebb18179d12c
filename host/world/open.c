// Opens a world from a file or from memory. A tiled world's voxels are the last section, which only loading reads.
#include "world/file.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "formats/whole_file.h"
#include "voxnav_tiles.h"

#include <string.h>

// The sections before the tiles' voxels, and where those are. In any other file the head is the whole.
typedef struct file_layout {
    uint64_t head_bytes, data_bytes;
    bool is_tiled;
} file_layout;

// Anything amiss makes it all head, and checking that then names the fault.
static vn_status find_layout(const vn_tile_store *file, file_layout *layout, vn_error *error) {
    uint64_t length = vn_tile_store_bytes(file);
    *layout = (file_layout){.head_bytes = length};
    for (uint64_t at = VN_VNAV_FIRST_SECTION; at + VN_VNAV_FRAME_BYTES <= length;) {
        vn_vnav_section_header head;
        VN_TRY(vn_tile_store_read(file, at, &head, sizeof head, error));
        uint64_t left = length - at - VN_VNAV_FRAME_BYTES;
        if (head.payload_bytes == left && !memcmp(head.tag, VN_VNAV_TILE_DATA_TAG, sizeof head.tag) &&
            head.flags & VN_VNAV_REQUIRED && !head.volume && !head.agent)
            *layout = (file_layout){at, left, true};
        if (head.payload_bytes >= left || !head.payload_bytes) break;
        at += VN_VNAV_FRAME_BYTES + head.payload_bytes;
    }
    return VN_OK;
}

static vn_status read_head(vn_world *world, vn_tile_store *file, file_layout layout, vn_vnav_file head,
                           vn_error *error) {
    VN_TRY(vn_vnav_check_head(head, vn_tile_store_bytes(file), error));
    if (layout.is_tiled) {
        VN_TRY(vn_atlas_create(&world->allocator, &world->atlas, error));
        vn_tile_store *store = &world->atlas->store;
        file->owned = store->owned;
        *store = *file;
        *file = (vn_tile_store){0};
        store->start = layout.head_bytes + sizeof(vn_vnav_section_header);
        store->count = layout.data_bytes;
    }
    return vn_world_read_sections(world, head, error);
}

// A tiled world takes over the store.
static vn_status read_store(vn_world *world, const char *name, vn_tile_store *file, vn_error *error) {
    file_layout layout;
    vn_sink copy = {.allocator = &world->allocator};
    vn_error cause;
    vn_status status = find_layout(file, &layout, error);
    if (status == VN_OK && file->file) status = vn_tile_store_copy(file, 0, layout.head_bytes, &copy, error);
    if (status == VN_OK) {
        vn_vnav_file head = {file->file ? copy.bytes : file->borrowed, (size_t)layout.head_bytes};
        status = read_head(world, file, layout, head, &cause);
        if (status != VN_OK) vn_describe(error, "%s: %s", name, cause.message);
    }
    vn_free(copy.bytes);
    return status;
}

// `bytes` is NULL to open the file of that name.
static vn_status open_world(const char *name, const vn_vnav_file *bytes, const vn_world_options *options,
                            bool has_planners, vn_world **world, vn_error *error) {
    VN_TRY(vn_world_make(options, has_planners, world, error));
    const vn_allocator *allocator = &(*world)->allocator;
    vn_tile_store file = {.borrowed = bytes ? bytes->bytes : NULL, .count = bytes ? bytes->count : 0};
    vn_status status = bytes ? VN_OK : vn_tile_store_open(&file, name, allocator, error);
    if (bytes && !vn_tile_store_set_name(&file, name, allocator))
        status = VN_FAIL(error, VN_NO_MEMORY, "%s: not enough memory to open it", name);
    if (status == VN_OK) status = read_store(*world, name, &file, error);
    vn_tile_store_free(&file);
    return vn_world_keep_if_made(status, world);
}

vn_status vn_world_open_file(const char *path, const vn_world_options *options, bool has_planners, vn_world **world,
                             vn_error *error) {
    return open_world(path, NULL, options, has_planners, world, error);
}

// Checks the tiles' section, and copies it so that the caller's bytes can go.
static vn_status keep_tile_data(vn_tile_store *store, vn_vnav_file file, vn_error *error) {
    vn_error cause;
    vn_status status = vn_vnav_check(file, &cause);
    if (status != VN_OK) return VN_FAIL(error, status, "%s: %s", store->name, cause.message);
    VN_TRY(vn_tile_store_copy(store, 0, store->count, &store->owned, error));
    store->borrowed = NULL;
    return VN_OK;
}

vn_status vn_world_decode(const char *name, vn_vnav_file file, const vn_world_options *options, bool has_planners,
                          vn_world **world, vn_error *error) {
    VN_TRY(open_world(name, &file, options, has_planners, world, error));
    return (*world)->atlas ? vn_world_keep_if_made(keep_tile_data(&(*world)->atlas->store, file, error), world) : VN_OK;
}

static vn_status load_whole(const char *name, vn_vnav_file file, const vn_world_options *options, vn_world **world,
                            vn_error *error) {
    VN_TRY(vn_world_decode(name, file, options, true, world, error));
    return vn_world_keep_if_made(vn_world_load_all_tiles(*world, error), world);
}

static vn_status check_arguments(bool has_source, vn_world **world, const char *function, vn_error *error) {
    if (world) *world = NULL;
    return has_source && world ? VN_OK : VN_FAIL(error, VN_BAD_ARGUMENT, "%s was given a null pointer", function);
}

#define IN_MEMORY ".vnav in memory"

vn_status vn_world_load_memory(const void *bytes, size_t count, const vn_world_options *options, vn_world **world,
                               vn_error *error) {
    VN_TRY(check_arguments(bytes || !count, world, __func__, error));
    return load_whole(IN_MEMORY, (vn_vnav_file){bytes, count}, options, world, error);
}

vn_status vn_world_open_memory(const void *bytes, size_t count, const vn_world_options *options, vn_world **world,
                               vn_error *error) {
    VN_TRY(check_arguments(bytes || !count, world, __func__, error));
    return open_world(IN_MEMORY, &(vn_vnav_file){bytes, count}, options, true, world, error);
}

vn_status vn_world_open(const char *path, const vn_world_options *options, vn_world **world, vn_error *error) {
    VN_TRY(check_arguments(path != NULL, world, __func__, error));
    return vn_world_open_file(path, options, true, world, error);
}

vn_status vn_world_load(const char *path, const vn_world_options *options, vn_world **world, vn_error *error) {
    VN_TRY(check_arguments(path != NULL, world, __func__, error));
    vn_world_options chosen;
    vn_world_options_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, options, "vn_world_options", error));
    uint8_t *bytes;
    size_t count;
    VN_TRY(vn_read_whole_file(path, chosen.allocator, &bytes, &count, error));
    vn_status status = load_whole(path, (vn_vnav_file){bytes, count}, &chosen, world, error);
    vn_free(bytes);
    return status;
}
