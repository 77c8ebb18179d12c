// What a crowd asks about a level and the edits near its movers. Far-away edits add nothing to their cost but
// the depth of a tree.
#ifndef VN_LEVEL_NEARBY_H
#define VN_LEVEL_NEARBY_H

#include "level/journal.h"

const vn_allocator *vn_level_allocator(const vn_level *level);
const vn_edit_journal *vn_level_journal(const vn_level *level);

// Whether the voxel would be solid with no obstacles. Nothing outside the level is.
bool vn_is_own_solid(const vn_level *level, vn_voxel at);

// Whether the segment passes through the rectangle of a closed barrier; see level/barriers.h.
bool vn_crosses_barrier(const vn_level *level, vn_point from, vn_point to);

// Whether the box overlaps a cheap region or holds an end of a link. Only those can beat a straight line.
bool vn_has_shortcuts_in(const vn_level *level, vn_ibox box);

#endif
