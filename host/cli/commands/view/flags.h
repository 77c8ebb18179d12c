// The flags of `voxnav view`.
#ifndef VN_CLI_COMMANDS_VIEW_FLAGS_H
#define VN_CLI_COMMANDS_VIEW_FLAGS_H

#include "cli/flags/level.h"
#include "cli/flow_field.h"

typedef enum vn_panel { VN_PANEL_3D, VN_PANEL_VOXELS, VN_PANEL_WALL_DISTANCE, VN_PANEL_CLEARANCE, VN_PANELS } vn_panel;

extern const char *const vn_panel_names[VN_PANELS];

typedef struct vn_view_flags {
    struct {
        vn_repeated pictures, meshes;
    } outputs;
    unsigned panels; // a bit for each vn_panel; 0 means all that suit the level
    vn_point at;     // x is NaN if not given
    int up;          // the axis 0, 1 or 2, or -1 if not given
    const char *cut; // axis letters, such as "xz"; NULL means the up axis
    double turn, tilt;
    bool is_overview; // not a flag: the level only stands for a tiled world
    vn_goal_list flow;
    vn_path_flags path;
    vn_planner_options search;
    vn_level_flags level;
} vn_view_flags;

// These fill in the members above `path`. The last three members have groups of their own.
extern const vn_flag_group vn_view_group, vn_camera_group;

#endif
