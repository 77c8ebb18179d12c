// Exporting layers as a Wavefront OBJ mesh. Greedy meshing merges voxel faces into rectangles, so a flat wall is one
// quad.
#include "cli/commands/view/layers.h"

#include "cli/path_search.h"
#include "formats/output.h"

#include <inttypes.h>

typedef struct obj_writer {
    FILE *file;
    const vn_level *level;
    int64_t vertices;
} obj_writer;

static void put_vertex(obj_writer *mesh, vn_point at) {
    fprintf(mesh->file, "v %.10g %.10g %.10g\n", at.x, at.y, at.z);
    mesh->vertices++;
}

// For the 64 voxels in a word, the bits of their neighbours one step (-1 or 1) along `axis`; 0 outside the volume.
static uint64_t neighbours_of(const vn_bits *bits, int64_t word, int64_t y, int64_t z, int axis, int step) {
    if (axis != 0) {
        vn_voxel row = {0, y, z};
        *vn_along(&row, axis) += step;
        return vn_inside(bits->size, row) ? vn_bits_row(bits, row.y, row.z)[word] : 0;
    }
    const uint64_t *row = vn_bits_row(bits, y, z);
    if (step < 0) return row[word] << 1 | (word > 0 ? row[word - 1] >> 63 : 0);
    return row[word] >> 1 | (word + 1 < bits->row_words ? row[word + 1] << 63 : 0);
}

static void find_exposed(vn_bits *exposed, const vn_bits *bits, int axis, int step) {
    for (int64_t z = 0; z < bits->size.z; z++)
        for (int64_t y = 0; y < bits->size.y; y++)
            for (int64_t word = 0; word < bits->row_words; word++)
                vn_bits_row(exposed, y, z)[word] =
                    vn_bits_row(bits, y, z)[word] & ~neighbours_of(bits, word, y, z, axis, step);
}

static bool is_filled(const vn_bits *bits, vn_voxel low, vn_voxel high) {
    for (int64_t z = low.z; z < high.z; z++)
        for (int64_t y = low.y; y < high.y; y++)
            for (int64_t x = low.x; x < high.x; x++)
                if (!vn_bits_has(bits, (vn_voxel){x, y, z})) return false;
    return true;
}

// The far corner of a rectangle of set voxels that starts at `low` and is perpendicular to `axis`.
static vn_voxel grow_rectangle(const vn_bits *bits, vn_voxel low, int axis) {
    vn_voxel high = {low.x + 1, low.y + 1, low.z + 1};
    for (int way = 0; way < 3; way++)
        while (way != axis) {
            vn_voxel strip_low = low, strip_high = high;
            *vn_along(&strip_low, way) = (*vn_along(&strip_high, way))++;
            if (!is_filled(bits, strip_low, strip_high)) break;
            high = strip_high;
        }
    return high;
}

// The winding is anticlockwise, seen from the side that `step` points to.
static void put_quad(obj_writer *mesh, vn_voxel low, vn_voxel high, int axis, int step) {
    int first = (axis + (step > 0 ? 1 : 2)) % 3, second = 3 - axis - first;
    for (int corner = 0; corner < 4; corner++) {
        vn_voxel at = low;
        if (step > 0) *vn_along(&at, axis) = *vn_along(&high, axis);
        if (corner == 1 || corner == 2) *vn_along(&at, first) = *vn_along(&high, first);
        if (corner >= 2) *vn_along(&at, second) = *vn_along(&high, second);
        put_vertex(mesh, vn_corner_of(mesh->level, at));
    }
    int64_t last = mesh->vertices;
    fprintf(mesh->file, "f %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\n", last - 3, last - 2, last - 1, last);
}

// Writes a quad for each rectangle of exposed faces, and clears `exposed` as it goes.
static void put_faces(obj_writer *mesh, vn_bits *exposed, int axis, int step) {
    for (int64_t i = 0, count = vn_bits_word_count(exposed); i < count; i++)
        while (exposed->words[i]) {
            int64_t row = i / exposed->row_words, x = i % exposed->row_words * 64 + __builtin_ctzll(exposed->words[i]);
            vn_voxel low = {x, row % exposed->size.y, row / exposed->size.y}, high = grow_rectangle(exposed, low, axis);
            vn_bits_fill_box(exposed, low, high, false);
            put_quad(mesh, low, high, axis, step);
        }
}

static void put_surface(obj_writer *mesh, const vn_bits *bits, vn_bits *scratch) {
    for (int axis = 0; axis < 3; axis++)
        for (int step = -1; step <= 1 && !ferror(mesh->file); step += 2) {
            find_exposed(scratch, bits, axis, step);
            put_faces(mesh, scratch, axis, step);
        }
}

static void put_line(obj_writer *mesh, const vn_layer *layer) {
    for (size_t i = 0; i < layer->point_count; i++) {
        if (isnan(layer->points[i].x)) continue;
        put_vertex(mesh, layer->points[i]);
        if (i && !isnan(layer->points[i - 1].x))
            fprintf(mesh->file, "l %" PRId64 " %" PRId64 "\n", mesh->vertices - 1, mesh->vertices);
    }
}

static void put_triangles(obj_writer *mesh, const vn_layer *layer) {
    for (size_t i = 0; i < layer->triangle_count; i++) {
        for (int corner = 0; corner < 3; corner++) put_vertex(mesh, layer->triangles[i].corners[corner]);
        fprintf(mesh->file, "f %" PRId64 " %" PRId64 " %" PRId64 "\n", mesh->vertices - 2, mesh->vertices - 1,
                mesh->vertices);
    }
}

static vn_status write_mesh(const vn_layers *layers, const char *path, vn_bits *scratch, vn_error *error) {
    vn_output output;
    VN_TRY(vn_output_open(&output, path, error));
    obj_writer mesh = {.file = output.file, .level = layers->level};
    fputs("# Written by voxnav view, in the level's own axes and units.\n", mesh.file);
    for (const vn_layer *layer = layers->items; layer < layers->items + layers->count; layer++) {
        if (layer->voxels ? !vn_bits_count(layer->voxels) : layer->point_count < 2 && !layer->triangles) continue;
        fprintf(mesh.file, "o %s\n", layer->name);
        if (layer->voxels) put_surface(&mesh, layer->voxels, scratch);
        else if (layer->triangles) put_triangles(&mesh, layer);
        else put_line(&mesh, layer);
    }
    return vn_output_commit(&output, error);
}

vn_status vn_export_layers(const vn_layers *layers, const char *path, vn_error *error) {
    vn_bits scratch;
    VN_TRY(vn_bits_create(&scratch, vn_level_size(layers->level), NULL, error));
    vn_status status = write_mesh(layers, path, &scratch, error);
    vn_bits_free(&scratch);
    return status;
}
