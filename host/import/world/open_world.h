// Opening a world, from its description or from its baked file, for the commands that take a LEVEL.
#ifndef VN_IMPORT_WORLD_OPEN_WORLD_H
#define VN_IMPORT_WORLD_OPEN_WORLD_H

#include "import/options.h"
#include "voxnav_rooms.h"

// Whether the path names a description, or a .vnav file that holds a world.
bool vn_is_world(const char *path);

// Whether `file` is the level itself, or one of the meshes that it lists if it is a description.
bool vn_is_source_of(const char *level, const char *file);

// Fails if an option would shape the level or its agent, which a world has settled.
vn_status vn_check_world_options(const vn_import_options *options, vn_error *error);

// The world has no planners. `baker` is as for vn_bake_world, and may be NULL for a baked file.
vn_status vn_open_world(const char *path, const vn_import_options *options, vn_baker **baker, vn_world **world,
                        vn_error *error);

// What `bake` needs of a world beyond the public interface.
vn_level *vn_world_level_to_prepare(vn_world *world, int32_t agent);
size_t vn_world_obstacle_count(const vn_world *world);
size_t vn_usable_link_count(const vn_level *level); // those with both ends passable

// The level of the agent that the options name, which counts as one from a .vnav file.
vn_status vn_read_world_level(const char *path, const vn_import_options *options, vn_baker **baker, vn_level **level,
                              vn_error *error);

#endif
