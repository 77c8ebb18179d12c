// Answers one request at a time in an atlas, in slices that count all of their work.
//
// Where volumes are cut into tiles, it first finds a *route* with all the plain tiles hidden, which is quick however
// far it leads. It then searches the voxels as far as the route stays in loaded tiles, and pulls the path tight.
// A walker has one search instead, which is in ground_search.h.
#ifndef VN_ATLAS_SEARCH_JOB_H
#define VN_ATLAS_SEARCH_JOB_H

#include "atlas/search/search.h"
#include "atlas/search/tighten.h"

enum { VN_MOST_NEEDED_TILES = 1024 };

typedef struct vn_atlas_order {
    vn_request request; // its values must be valid
    double start_snap_distance;
    bool starts_in_reach; // see vn_spot_in_reach
    bool is_range;
    double allowance;   // of a range
    bool ignores_edits; // the caller checks the path, so the job never starts again
} vn_atlas_order;

typedef struct vn_atlas_job_options {
    const vn_allocator *allocator; // must outlive the job
    uint64_t bytes;                // a fixed capacity, or 0
    double weight;                 // of the heuristic, unless it follows voxels
    bool follows_voxels;
    int tightening_passes;
} vn_atlas_job_options;

typedef struct vn_atlas_result {
    vn_outcome outcome, shortfall; // as for a vn_query
    vn_polyline path;
    double cost;
    size_t needed_count;
    int64_t needed[VN_MOST_NEEDED_TILES];
} vn_atlas_result;

typedef struct vn_atlas_job vn_atlas_job;

// The caller must destroy `*job` even if this fails.
vn_status vn_atlas_job_create(const vn_atlas *atlas, size_t agent, const vn_atlas_job_options *options,
                              vn_atlas_job **job, vn_error *error);
void vn_atlas_job_destroy(vn_atlas_job *job);

void vn_atlas_job_start(vn_atlas_job *job, const vn_atlas_order *order);
void vn_atlas_job_cancel(vn_atlas_job *job);

// Works until the job is done or has spent `allowance`, and returns what it spent, in a level's node expansions.
int64_t vn_atlas_job_advance(vn_atlas_job *job, int64_t allowance);

// Its outcome is VN_SEARCHING until the job is done.
const vn_atlas_result *vn_atlas_job_result(const vn_atlas_job *job);

// What the present request has cost so far.
uint64_t vn_atlas_job_work(const vn_atlas_job *job);

// These fail unless the job has a range that no edit has spoilt. The second replaces the result's path.
vn_status vn_atlas_job_visit_range(const vn_atlas_job *job, void (*visit)(void *context, vn_point centre, double cost),
                                   void *context, vn_error *error);
vn_status vn_atlas_job_range_path(vn_atlas_job *job, vn_point to, vn_outcome *outcome, vn_error *error);

#endif
