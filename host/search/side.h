// One search, outward from one end of a query, and the engines that advance it.
#ifndef VN_SEARCH_SIDE_H
#define VN_SEARCH_SIDE_H

#include "search/planner.h"
#include "search/queue.h"
#include "search/rays.h"

#define VN_NO_COST (INT64_MAX / 4)

// A cell that estimates are made to.
typedef struct vn_target {
    vn_cell cell;
    const uint32_t *landmark_distances;
} vn_target;

// The cheapest path on which two sides have met so far.
typedef struct vn_meeting {
    vn_cost cost;
    vn_cell cell;
} vn_meeting;

typedef struct vn_side {
    const vn_planner *planner;
    vn_target source, goal;
    vn_store store;
    vn_queue queue;
    vn_rays rays;       // empty unless the engine jumps
    vn_cost latest_key; // popped
    // Both NULL, unless the search is bidirectional.
    const struct vn_side *other;
    vn_meeting *meeting;
    uint64_t expanded, generated, pushes, stale_pops, peak_queue;
} vn_side;

typedef enum vn_progress {
    VN_PAUSED,    // the budget ran out
    VN_ARRIVED,   // at the goal, or at proof that the meeting is optimal
    VN_EXHAUSTED, // the queue is empty
} vn_progress;

// Which instance of the loop runs. The first two are specialised for a norm at weight 1, latest ties and no reopening.
typedef enum vn_mode { VN_MODE_PLAIN, VN_MODE_MEETING, VN_MODE_GENERAL } vn_mode;

// What an engine is made of, beyond its code.
typedef struct vn_traits {
    vn_queue_kind queue;
    vn_store_kind store;
    bool prunes; // by canonical ordering
    bool jumps;  // along straight lines
    bool walks;  // without the queue, while there is one successor
} vn_traits;

// The loop, compiled with one queue, store and expander. It never allocates: make room first.
typedef struct vn_engine {
    vn_traits traits;
    void (*seed)(vn_side *side, vn_cell source);
    vn_progress (*advance[3])(vn_side *side, uint32_t expansions); // by vn_mode
} vn_engine;

// The most expansions that one call of vn_side_advance makes.
enum { VN_STRIDE = 64 };

bool vn_side_create(vn_side *side, const vn_planner *planner);
void vn_side_free(vn_side *side);

// Touches about this much working memory, so that searches do not wait for the system to supply it.
bool vn_side_reserve(vn_side *side, size_t bytes);

// Forgets the last search. The new one has no source until it is seeded.
void vn_side_reset(vn_side *side, vn_cell source, vn_cell goal);
vn_status vn_side_seed(vn_side *side, vn_cell source);
vn_status vn_side_advance(vn_side *side, vn_progress *progress);

vn_target vn_target_of(const vn_planner *planner, vn_cell cell);

// Describes a failure of the functions above, and returns it.
vn_status vn_side_failure(vn_status status, vn_error *error);

#endif
