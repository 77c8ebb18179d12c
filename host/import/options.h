// The options for opening a level. Error messages and warnings name each option as the voxnav command spells it, such
// as --voxel-size for `voxel_size`.
#ifndef VN_IMPORT_OPTIONS_H
#define VN_IMPORT_OPTIONS_H

#include "voxnav_bake.h"
#include "voxnav_nav.h"

#include <stdbool.h>

struct vn_leak; // defined in inside/leak.h

// The first two presets size the agent in voxels, so they suit a level of any scale. The rest are walkers in metres,
// and also size a mesh's voxels.
typedef enum vn_preset {
    VN_NO_PRESET,
    VN_PRESET_FLIER,   // a radius of 1.5 voxels
    VN_PRESET_CRAWLER, // a radius of 1 voxel, and a band of passable space 2 voxels thick along the walls
    VN_PRESET_BALANCED,
    VN_PRESET_TIGHT_INDOOR,
    VN_PRESET_LARGE_OUTDOOR,
    VN_PRESET_PRECISION_PLATFORMING,
} vn_preset;

typedef struct vn_import_mark {
    vn_box box;
    vn_ground_mark mark;
} vn_import_mark;

// A cost region or an off-mesh link to add. Messages about it quote its label, or give its index if that is NULL.
typedef struct vn_import_region {
    vn_region region;
    const char *label;
} vn_import_region;

typedef struct vn_import_link {
    vn_link link;
    const char *label;
} vn_import_link;

// Start from vn_import_options_init. Lengths are in world units. The caller owns everything that is pointed to.
typedef struct vn_import_options {
    vn_agent agent;
    // Which of the agent's fields the caller chose. A chosen field overrides the preset, and must match the agent that
    // a .vnav file was baked for. The kind is chosen unless it is VN_AGENT_AUTO.
    struct {
        bool radius, max_wall, shape, boundary, height, max_step, max_slope, max_drop, up;
    } given;
    vn_preset preset;
    bool is_described; // the options come from a world's description, so a plug is suggested as JSON

    bool has_volume;
    int64_t volume;         // if `has_volume`, which of a world's volumes to use alone, counted from 0
    const char *agent_name; // which of a world's agents to use

    double voxel_size;   // 0: the file's own, or 1, or about 1/256 of a mesh's longest side
    double voxel_height; // along a walker's up axis; 0: cubes, or for a mesh what the preset has
    bool has_bounds;
    vn_box bounds;    // if `has_bounds`, the level is cropped or extended to this box
    bool fill;        // make enclosed free space solid
    bool keep_inside; // keep passable the space that most of a mesh's faces look into, and drop the rest

    // A mesh's nodes and materials to leave out, by name. `*` and `?` are wildcards, and case is ignored.
    const char *const *excluded;
    size_t excluded_count;

    const vn_box *plugs; // boxes to make solid
    size_t plug_count;

    const vn_import_mark *marks; // for a walker; later ones win
    size_t mark_count;

    // If there are any, only the space that the agent can reach from one of these points stays passable.
    const vn_point *reachable_from;
    size_t reachable_count;
    const vn_import_region *regions;
    size_t region_count;
    const vn_import_link *links;
    size_t link_count;

    vn_baker_options baker; // the OpenCL device, for the steps that need one
    bool use_user_cache;    // keep compiled kernels under vn_cache_folder, in place of `baker.cache_folder`

    // Receives each warning as one line with no newline. NULL discards warnings.
    void (*warn)(void *context, const char *message);
    void *warn_context;
    // Unless NULL, it is called once the kept space has been checked for leaks, whether or not it has any.
    void (*report_leak)(void *context, const struct vn_leak *leak);
    void *leak_context;
} vn_import_options;

// The defaults: a point agent in the level as its file has it.
void vn_import_options_init(vn_import_options *options);

// Formats a warning and passes it to the options' callback.
void vn_import_warn(const vn_import_options *options, const char *format, ...) __attribute__((format(printf, 2, 3)));

enum { VN_LABEL_BYTES = 32 };

// What a message calls a region or a link: its label, or else its index, which is written to `buffer`.
const char *vn_label_or_index(const char *label, size_t index, char buffer[VN_LABEL_BYTES]);

// The name of the first option that is set among those that change the level's shape (such as --bounds and
// --keep-reachable), or NULL.
const char *vn_reshaping_option(const vn_import_options *options);

// The name of the first option that is set among those that only a walker takes, or that any agent takes, or NULL.
const char *vn_walker_option(const vn_import_options *options);
const char *vn_agent_option(const vn_import_options *options);

// The name of the option that is set among those that choose a part of a world, or NULL.
const char *vn_world_part_option(const vn_import_options *options);

// Each fails if such an option is set. `what` describes the level that cannot take it, such as "a generated level".
vn_status vn_refuse_reshaping(const vn_import_options *options, const char *what, vn_error *error);
vn_status vn_refuse_regions_and_links(const vn_import_options *options, const char *what, vn_error *error);

// Fails if an option chooses a part of a world. `path` names a level that is not one.
vn_status vn_refuse_world_part(const char *path, const vn_import_options *options, vn_error *error);

#endif
