// Reads Patrick Min's binvox format (patrickmin.com/binvox/binvox.html). It has a text header, then run-length pairs of
// a value and a count, with y changing fastest, then z, then x.
#include "formats/stream.h"

#include "level/frame.h"

enum { LONGEST_LINE = 1024, LONGEST_RUN = 255, CHUNK = 1 << 14 };

typedef struct binvox_header {
    vn_voxel size;
    vn_point origin;
    double scale; // the length of the longest side, or 0 if the file does not give it
    bool has_size, is_over;
} binvox_header;

static vn_status read_line(vn_stream *stream, vn_text *text, char line[LONGEST_LINE]) {
    text->line++;
    text->at = line;
    for (int i = 0; i < LONGEST_LINE; i++) {
        VN_TRY(vn_stream_read(stream, &line[i], 1));
        if (line[i] == '\r') line[i] = ' ';
        if (line[i] != '\n') continue;
        line[i] = '\0';
        return VN_OK;
    }
    return VN_TEXT_FAIL(text, "the line is too long for a binvox header");
}

static vn_status read_real(vn_text *text, double *value) {
    vn_number number;
    VN_TRY(vn_text_real(text, "a number", &number));
    *value = number.value;
    return VN_OK;
}

static vn_status parse_line(vn_text *text, binvox_header *found) {
    vn_text_field keyword = vn_take_field(&text->at);
    if (vn_field_is(keyword, "dim")) {
        vn_voxel slowest_first;
        VN_TRY(vn_text_voxel(text, &slowest_first));
        found->size = (vn_voxel){slowest_first.x, slowest_first.z, slowest_first.y};
        found->has_size = true;
    } else if (vn_field_is(keyword, "translate")) {
        VN_TRY(read_real(text, &found->origin.x));
        VN_TRY(read_real(text, &found->origin.y));
        VN_TRY(read_real(text, &found->origin.z));
    } else if (vn_field_is(keyword, "scale")) {
        VN_TRY(read_real(text, &found->scale));
        if (!(found->scale > 1e-100 && found->scale < 1e100)) return VN_TEXT_FAIL(text, "the scale is out of range");
    } else if (vn_field_is(keyword, "data") && found->has_size) {
        found->is_over = true;
    } else if (keyword.length) {
        return VN_TEXT_UNEXPECTED(text, found->has_size ? "translate, scale or data" : "dim, translate or scale",
                                  keyword);
    }
    return vn_text_expect_line_end(text);
}

static vn_status read_header(vn_stream *stream, binvox_header *found) {
    char line[LONGEST_LINE];
    vn_text text = {.path = stream->name, .error = stream->error};
    VN_TRY(read_line(stream, &text, line));
    text.at += line[0] == '#';
    if (line[0] != '#' || !vn_field_is(vn_take_field(&text.at), "binvox"))
        return VN_TEXT_FAIL(&text, "not a binvox file: it must begin with '#binvox'");
    vn_text_field version = vn_take_field(&text.at);
    if (!vn_field_is(version, "1") && !vn_field_is(version, "2"))
        return VN_TEXT_UNEXPECTED(&text, "version 1 or 2", version);
    while (!found->is_over) {
        VN_TRY(read_line(stream, &text, line));
        VN_TRY(parse_line(&text, found));
    }
    return vn_stream_check_size(stream, found->size);
}

static void set_run(vn_bits *solid, int64_t first, int count) {
    vn_voxel size = solid->size, at = {first / size.y / size.z, first % size.y, first / size.y % size.z};
    for (; count; count--) {
        vn_bits_set(solid, at);
        if (++at.y < size.y) continue;
        at.y = 0;
        if (++at.z == size.z) at = (vn_voxel){at.x + 1, 0, 0};
    }
}

static vn_status read_runs(vn_stream *stream, vn_bits *solid) {
    uint8_t pairs[CHUNK];
    for (int64_t done = 0, total = vn_volume(solid->size); done < total;) {
        VN_TRY(vn_stream_expect(stream, 2));
        size_t count = stream->left < CHUNK ? (size_t)stream->left : CHUNK;
        VN_TRY(vn_stream_read(stream, pairs, count));
        for (size_t i = 0; i + 1 < count && done < total; done += pairs[i + 1], i += 2) {
            if (pairs[i + 1] > total - done)
                return VN_STREAM_FAIL(stream, "the file has more voxels than its header says");
            if (pairs[i]) set_run(solid, done, pairs[i + 1]);
        }
    }
    return VN_OK;
}

vn_status vn_binvox_parse(vn_stream *stream, const vn_level_options *options, vn_level **level) {
    binvox_header found = {0};
    VN_TRY(read_header(stream, &found));
    vn_voxel size = found.size;
    VN_TRY(vn_stream_expect(stream, 2 * (uint64_t)vn_divide_up(vn_volume(size), LONGEST_RUN)));
    double own_size = found.scale / (double)vn_max(size.x, vn_max(size.y, size.z));
    vn_frame frame = {found.origin, options->voxel_size > 0 ? options->voxel_size : own_size, .size = size};
    vn_bits solid;
    VN_TRY(vn_bits_create(&solid, size, options->allocator, stream->error));
    vn_status status = read_runs(stream, &solid);
    if (status == VN_OK) return vn_level_adopt_in(&frame, &solid, options->allocator, level, stream->error);
    vn_bits_free(&solid);
    return status;
}

vn_status vn_binvox_load(const char *path, const vn_level_options *options, vn_level **level, vn_error *error) {
    return vn_stream_level_load(vn_binvox_parse, path, options, level, error);
}
