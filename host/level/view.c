#include "level/view.h"

#include "core/memory.h"
#include "level/level.h"

vn_level *vn_level_view_create(const vn_level *level) {
    vn_level *view = vn_allocate(&level->allocator, 1, sizeof *view);
    if (!view) return NULL;
    *view = *level;
    view->prepared = (vn_prepared){0};
    view->edits.carves = (vn_carve_log){0}; // which preparing the view would free
    return view;
}

void vn_level_view_destroy(vn_level *view) {
    if (!view) return;
    vn_prepared_free(&view->prepared);
    vn_free(view);
}
