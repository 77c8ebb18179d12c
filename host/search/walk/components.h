// The connected components of a walker's ground. Steps join the nodes of one, and drops and links lead between them.
#ifndef VN_SEARCH_WALK_COMPONENTS_H
#define VN_SEARCH_WALK_COMPONENTS_H

#include "level/level.h"

typedef struct vn_component_drop {
    uint32_t to, next; // `next` is the following one from the same component, or 0
} vn_component_drop;

typedef struct vn_ground_component {
    uint32_t nodes, first_drop;
} vn_ground_component;

// Components and drops are numbered from 1.
typedef struct vn_ground_components {
    uint32_t *labels; // by node
    vn_ground_component *items;
    vn_component_drop *drops;
    uint32_t count, drop_count;
    // Labelling goes in slices. It clears the labels, floods each component, and then lists the drops.
    enum { VN_CLEARING_LABELS, VN_FLOODING_LABELS, VN_LISTING_DROPS, VN_LABELS_DONE } stage;
    vn_ground_id cursor, *stack;
    size_t stack_count;
} vn_ground_components;

void vn_ground_components_free(vn_ground_components *components);

// Call this after the ground has changed.
static inline void vn_restart_labels(vn_ground_components *components) { components->stage = VN_CLEARING_LABELS; }

// Goes on for about this many nodes. Returns false if memory is short.
bool vn_advance_labels(vn_ground_components *components, const vn_level *level, int64_t nodes);

// It ignores forbidden regions, so a yes may be wrong where there are some.
vn_reachability vn_ground_reachability(const vn_ground_components *components, const vn_level *level, vn_ground_id from,
                                       vn_ground_id to, uint32_t forbidden);

#endif
