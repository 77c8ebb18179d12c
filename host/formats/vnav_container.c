#include "formats/vnav_container.h"

#include "core/error.h"
#include "core/hash.h"
#include "formats/output.h"

#include <inttypes.h>
#include <string.h>

enum { CHECKSUM_BYTES = sizeof(uint64_t), FIRST_SECTION = VN_VNAV_FIRST_SECTION, FRAME_BYTES = VN_VNAV_FRAME_BYTES };

#define DAMAGED "the file is damaged: "

// The seed is the file offset, so a section that has been moved fails its checksum.
uint64_t vn_vnav_checksum(const uint8_t *file, size_t begin, size_t end) {
    return vn_hash(file + begin, end - begin, begin);
}

static bool checksum_holds(const uint8_t *file, size_t begin, size_t end) {
    uint64_t stored;
    memcpy(&stored, file + end, sizeof stored);
    return stored == vn_vnav_checksum(file, begin, end);
}

static vn_status check_header(const uint8_t *file, size_t count, uint64_t file_bytes, vn_error *error) {
    vn_vnav_header header;
    if (!count) return VN_FAIL(error, VN_BAD_FILE, "the file is empty");
    if (memcmp(file, VN_VNAV_MAGIC, count < sizeof header.magic ? count : sizeof header.magic) != 0)
        return VN_FAIL(error, VN_BAD_FILE, "not a baked file, as it does not begin with the .vnav signature");
    if (count < FIRST_SECTION) return VN_FAIL(error, VN_BAD_FILE, DAMAGED "it ends inside its header");
    memcpy(&header, file, sizeof header);
    if (!checksum_holds(file, 0, sizeof header) || !header.version)
        return VN_FAIL(error, VN_BAD_FILE, DAMAGED "its header fails its checksum");
    if (header.version > VN_VNAV_VERSION)
        return VN_FAIL(error, VN_BAD_FILE, "the file has format version %" PRIu32 VN_VNAV_NEEDS_NEWER, header.version);
    if (header.file_bytes == file_bytes) return VN_OK;
    return VN_FAIL(error, VN_BAD_FILE, DAMAGED "it has %" PRIu64 " bytes, and should have %" PRIu64, file_bytes,
                   header.file_bytes);
}

static vn_vnav_section_header head_at(const uint8_t *file, size_t at) {
    vn_vnav_section_header head;
    memcpy(&head, file + at, sizeof head);
    return head;
}

static size_t next_section(const uint8_t *file, size_t at) {
    return at + FRAME_BYTES + (size_t)head_at(file, at).payload_bytes;
}

vn_status vn_vnav_check(vn_vnav_file file, vn_error *error) { return vn_vnav_check_head(file, file.count, error); }

vn_status vn_vnav_check_head(vn_vnav_file file, uint64_t file_bytes, vn_error *error) {
    VN_TRY(check_header(file.bytes, file.count, file_bytes, error));
    for (size_t at = FIRST_SECTION; at < file.count; at = next_section(file.bytes, at)) {
        size_t left = file.count - at;
        bool fits = left >= FRAME_BYTES && head_at(file.bytes, at).payload_bytes <= left - FRAME_BYTES;
        if (!fits || !checksum_holds(file.bytes, at, next_section(file.bytes, at) - CHECKSUM_BYTES))
            return VN_FAIL(error, VN_BAD_FILE, DAMAGED "the section at byte %" PRIu64 " fails its checksum",
                           (uint64_t)at);
    }
    return VN_OK;
}

vn_status vn_vnav_check_required(vn_vnav_file file,
                                 bool (*is_known)(const char tag[4], uint32_t agent, uint32_t agent_count),
                                 uint32_t agent_count, vn_error *error) {
    for (size_t at = FIRST_SECTION; at < file.count; at = next_section(file.bytes, at)) {
        vn_vnav_section_header head = head_at(file.bytes, at);
        if (!(head.flags & VN_VNAV_REQUIRED) || (!head.volume && is_known(head.tag, head.agent, agent_count))) continue;
        for (size_t i = 0; i < sizeof head.tag; i++)
            if (head.tag[i] < ' ' || head.tag[i] > '~') head.tag[i] = '?';
        return VN_FAIL(error, VN_BAD_FILE,
                       "the file requires its section %.4s for volume %" PRIu32
                       " and agent %" PRIu32 VN_VNAV_NEEDS_NEWER,
                       head.tag, head.volume, head.agent);
    }
    return VN_OK;
}

vn_status vn_vnav_find(vn_vnav_file file, const char *tag, uint32_t agent, vn_cursor *payload, vn_error *error) {
    *payload = (vn_cursor){0};
    for (size_t at = FIRST_SECTION; at < file.count; at = next_section(file.bytes, at)) {
        vn_vnav_section_header head = head_at(file.bytes, at);
        if (memcmp(head.tag, tag, sizeof head.tag) != 0 || head.volume || head.agent != agent) continue;
        if (payload->at) return VN_FAIL(error, VN_BAD_FILE, "the section %s appears twice", tag);
        *payload = (vn_cursor){.at = file.bytes + at + sizeof head, .left = (size_t)head.payload_bytes};
    }
    return VN_OK;
}

vn_status vn_vnav_verdict(vn_status status, const vn_cursor *payload, const char *tag, vn_error *error) {
    if (payload->has_failed) return VN_FAIL(error, VN_BAD_FILE, "the section %s is too short", tag);
    return status == VN_BAD_ARGUMENT ? VN_BAD_FILE : status;
}

void vn_vnav_begin(vn_sink *file) { vn_sink_put(file, (const uint8_t[FIRST_SECTION]){0}, FIRST_SECTION); }

size_t vn_vnav_begin_section(vn_sink *file) {
    size_t begin = file->count;
    vn_sink_put(file, &(vn_vnav_section_header){0}, sizeof(vn_vnav_section_header));
    return begin;
}

void vn_vnav_end_section(vn_sink *file, size_t begin, const char *tag, uint32_t agent, bool is_required) {
    if (file->has_failed) return;
    vn_vnav_section_header head = {.flags = is_required ? VN_VNAV_REQUIRED : 0,
                                   .agent = agent,
                                   .payload_bytes = file->count - begin - sizeof head};
    if (!head.payload_bytes) {
        file->count = begin;
        return;
    }
    memcpy(head.tag, tag, sizeof head.tag);
    memcpy(file->bytes + begin, &head, sizeof head);
    uint64_t checksum = vn_vnav_checksum(file->bytes, begin, file->count);
    vn_sink_put(file, &checksum, sizeof checksum);
}

void vn_vnav_finish(vn_sink *file) {
    if (file->has_failed) return;
    vn_vnav_header header = {.magic = VN_VNAV_MAGIC, .version = VN_VNAV_VERSION, .file_bytes = file->count};
    memcpy(file->bytes, &header, sizeof header);
    uint64_t checksum = vn_vnav_checksum(file->bytes, 0, sizeof header);
    memcpy(file->bytes + sizeof header, &checksum, sizeof checksum);
}

vn_status vn_vnav_write_file(const vn_sink *file, const char *path, vn_error *error) {
    if (file->has_failed) return VN_FAIL(error, VN_NO_MEMORY, "%s: not enough memory to write it", path);
    vn_output output;
    VN_TRY(vn_output_open(&output, path, error));
    fwrite(file->bytes, 1, file->count, output.file);
    return vn_output_commit(&output, error);
}
