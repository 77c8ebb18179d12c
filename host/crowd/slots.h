// A slot runs one mover's search at a time: a path job in a level, or an atlas's job in a tiled world.
#ifndef VN_CROWD_SLOTS_H
#define VN_CROWD_SLOTS_H

#include "crowd/answers.h"

typedef struct vn_search_slot {
    vn_path_job *job; // one of these two is NULL
    struct vn_atlas_job *atlas_job;
    vn_mover *mover; // NULL while the slot is free
    vn_question question;
    bool gives_up_when_full;
    int64_t work;              // before a slice, how much it may spend; afterwards, how much it did
    int64_t total_work;        // for this request
    uint64_t atlas_expansions; // in total
    int64_t exit_tile;         // that a trapped mover's way out waits for, or VN_NO_TILE
} vn_search_slot;

// `planner` is NULL in a tiled world. The caller must free the slot even if this fails.
vn_status vn_slot_create(vn_search_slot *slot, const vn_space *space, const vn_planner *planner,
                         const vn_path_job_options *options, vn_error *error);
void vn_slot_free(vn_search_slot *slot);

// Starts on the slot's mover and question.
void vn_slot_start(vn_search_slot *slot);

// Writes only to the slot.
void vn_slot_advance(vn_search_slot *slot);

// As for a path job, except that VN_NEEDS_TILE may come with a route too.
vn_outcome vn_slot_outcome(const vn_search_slot *slot);
vn_route vn_slot_route(const vn_search_slot *slot);

// VN_NO_TILE unless the outcome is VN_NEEDS_TILE.
int64_t vn_slot_needed_tile(const vn_search_slot *slot);

uint64_t vn_slot_expansions(const vn_search_slot *slot);

#endif
