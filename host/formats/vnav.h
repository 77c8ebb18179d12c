// The sections of a .vnav file that hold a level, as specified in docs/vnav.md. To add one, write its read and write
// functions and add them to the table in vnav_sections.c.
#ifndef VN_FORMATS_VNAV_H
#define VN_FORMATS_VNAV_H

#include "formats/vnav_container.h"
#include "level/frame.h"
#include "level/level.h"

// A file with this section is a world, which host/world reads.
#define VN_VNAV_WORLD_TAG "WRLD"

typedef struct vn_vnav_section {
    char tag[5];
    bool is_required;       // a reader that does not know it must refuse the file
    bool is_in_every_file;  // a file without this section is invalid
    bool is_for_each_agent; // in a world; the others are stored once
    // Writes the payload. If it writes nothing, the section is omitted.
    void (*write)(vn_sink *payload, const vn_level *level);
    // Reads the payload. The level starts zeroed, and sections are read in table order, so the earlier ones are already
    // in it. The caller adds the file name to any error, and detects a payload that was too short.
    vn_status (*read)(vn_cursor *payload, vn_level *level, vn_error *error);
} vn_vnav_section;

// Returns an entry of the section table, or NULL past its end.
const vn_vnav_section *vn_vnav_section_at(size_t index);

// Checks a stored volume's origin and the sides of its voxels, of which one may be short.
vn_status vn_vnav_read_grid(vn_frame *frame, vn_point origin, vn_point side, const uint32_t size[3], vn_error *error);

// The payload of an AGNT section.
void vn_vnav_write_agent(vn_sink *payload, const vn_agent *agent);
vn_status vn_vnav_read_agent(vn_cursor *payload, vn_agent *result, vn_error *error);

// For vn_vnav_check_required.
bool vn_vnav_is_level_section(const char tag[4], uint32_t agent, uint32_t agent_count);

// Reads one agent's level from a file that has been checked. Destroy the level even if this fails.
vn_status vn_vnav_read_level(vn_vnav_file file, uint32_t agent, const vn_allocator *allocator, vn_level **level,
                             vn_error *error);

// Adds an agent's sections to a file. For agent 0, it also adds those that all agents share.
void vn_vnav_put_level(vn_sink *file, const vn_level *level, uint32_t agent);

// Writes the whole file to an empty sink. The caller must check `has_failed`.
void vn_vnav_encode(vn_sink *file, const vn_level *level);

#endif
