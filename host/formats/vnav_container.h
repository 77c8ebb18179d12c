// The framing of a .vnav file, as specified in docs/vnav.md: its header, and the header and checksum of each section.
#ifndef VN_FORMATS_VNAV_CONTAINER_H
#define VN_FORMATS_VNAV_CONTAINER_H

#include "formats/bytes.h"

#define VN_VNAV_MAGIC "\x89VNAV\r\n\x1a"
#define VN_VNAV_NEEDS_NEWER "; it needs a newer voxnav than " VN_VERSION

enum { VN_VNAV_VERSION = 1, VN_VNAV_REQUIRED = 1 };

// These two structs have the same layout in the file as in memory. A checksum follows the file header, and another
// follows each section's payload.
typedef struct vn_vnav_header {
    char magic[8];
    uint32_t version, reserved;
    uint64_t file_bytes;
} vn_vnav_header;

typedef struct vn_vnav_section_header {
    char tag[4];
    uint32_t flags, volume, agent;
    uint64_t payload_bytes;
} vn_vnav_section_header;

_Static_assert(sizeof(vn_vnav_header) == 24 && sizeof(vn_vnav_section_header) == 24,
               "the file's structs have no padding");

// Where the sections start, and what each takes beyond its payload.
enum { VN_VNAV_FIRST_SECTION = 32, VN_VNAV_FRAME_BYTES = 32 };

// Returns the checksum of the bytes [begin, end) of `file`: the file header, or a section's header and payload.
uint64_t vn_vnav_checksum(const uint8_t *file, size_t begin, size_t end);

// ---- Reading. Errors do not name the file. ----

typedef struct vn_vnav_file {
    const uint8_t *bytes;
    size_t count;
} vn_vnav_file;

// Checks the header and every checksum. The other functions take a file that has passed.
vn_status vn_vnav_check(vn_vnav_file file, vn_error *error);

// The same for the first sections of a file that is `file_bytes` long.
vn_status vn_vnav_check_head(vn_vnav_file file, uint64_t file_bytes, vn_error *error);

// Fails if the file requires a section that the reader does not know. Only volume 0 is ever known.
vn_status vn_vnav_check_required(vn_vnav_file file,
                                 bool (*is_known)(const char tag[4], uint32_t agent, uint32_t agent_count),
                                 uint32_t agent_count, vn_error *error);

// `payload->at` is NULL if volume 0 has no such section. It fails if there are two.
vn_status vn_vnav_find(vn_vnav_file file, const char *tag, uint32_t agent, vn_cursor *payload, vn_error *error);

// Turns what a section's reader returned into what loading returns.
vn_status vn_vnav_verdict(vn_status status, const vn_cursor *payload, const char *tag, vn_error *error);

// ---- Writing, to a sink that starts empty ----

void vn_vnav_begin(vn_sink *file);

// Put a section's payload between these two calls. `begin` is what the first returned. An empty section is left out.
size_t vn_vnav_begin_section(vn_sink *file);
void vn_vnav_end_section(vn_sink *file, size_t begin, const char *tag, uint32_t agent, bool is_required);

// The caller must check `has_failed` afterwards.
void vn_vnav_finish(vn_sink *file);

// Writes a finished file under a temporary name, and renames it.
vn_status vn_vnav_write_file(const vn_sink *file, const char *path, vn_error *error);

#endif
