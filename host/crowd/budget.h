// The planning work that one update may do. Work is counted in node expansions; anything else counts as the number of
// expansions that take about as long. With the caller's clock, the count only decides how often the clock is read.
#ifndef VN_CROWD_BUDGET_H
#define VN_CROWD_BUDGET_H

#include "core/maths.h"
#include "voxnav_crowd.h"

enum { VN_TIMED_TURN = 128 }; // the work between two readings of the clock

typedef struct vn_budget {
    const vn_crowd_options *options;
    int64_t credit;  // the work left in this update; after a step that overran, the debt that the next one starts with
    uint64_t began;  // the clock's reading at the start of this update
    uint64_t spent;  // in total, since the crowd was created
    bool has_worked; // in this update
} vn_budget;

static inline bool vn_is_timed(const vn_budget *budget) { return budget->options->budget_microseconds > 0; }

static inline void vn_budget_begin(vn_budget *budget) {
    const vn_crowd_options *options = budget->options;
    if (vn_is_timed(budget)) budget->began = options->clock(options->clock_context);
    else budget->credit = vn_min(budget->credit, 0) + (int64_t)options->search_budget;
    budget->has_worked = false;
}

static inline int64_t vn_budget_whole_turn(const vn_budget *budget) {
    enum { TURNS = 4 };
    return vn_is_timed(budget) ? VN_TIMED_TURN : vn_divide_up((int64_t)budget->options->search_budget, TURNS);
}

// How much the next turn may spend, or 0 if the budget has run out. A timed update always gets one turn, so that
// planning never stops altogether.
static inline int64_t vn_budget_next_turn(const vn_budget *budget) {
    const vn_crowd_options *options = budget->options;
    if (!vn_is_timed(budget)) return vn_max(vn_min(budget->credit, vn_budget_whole_turn(budget)), 0);
    bool has_time =
        !budget->has_worked || options->clock(options->clock_context) - budget->began < options->budget_microseconds;
    return has_time ? VN_TIMED_TURN : 0;
}

static inline void vn_budget_spend(vn_budget *budget, int64_t work) {
    if (!vn_is_timed(budget)) budget->credit -= work;
    budget->spent += (uint64_t)work;
    budget->has_worked |= work > 0;
}

// Runs `job` for each index below `count`, on the caller's job system if there is one.
static inline void vn_run_jobs(const vn_crowd_options *options, vn_crowd_job *job, void *data, size_t count) {
    if (options->run_jobs && count > 1) options->run_jobs(options->jobs_context, job, data, count);
    else
        for (size_t index = 0; index < count; index++) job(data, index);
}

#endif
