// The flags of `voxnav bench`, and the plan and the subjects that they describe.
#ifndef VN_CLI_BENCH_FLAGS_H
#define VN_CLI_BENCH_FLAGS_H

#include "bench/measure.h"
#include "cli/level_flags.h"
#include "cli/query_flags.h"
#include "cli/search_flags.h"
#include "generate/generate.h"

typedef struct vn_bench_flags {
    const char *output, *scenario, *baseline;
    int64_t repetitions;
    bool overwrite, generate_queries;
    vn_search_lists searches;
    vn_query_flags queries;
    vn_level_flags level;
} vn_bench_flags;

// How many queries a level gets unless the flags say.
enum { VN_USUAL_QUERIES = 100, VN_SUITE_QUERIES = 30 };

// Free the plan's settings, failed or not.
vn_status vn_make_plan(const vn_bench_flags *flags, vn_plan *plan, vn_error *error);

// Where a level comes from: one of the two is NULL.
typedef struct vn_source {
    const char *path;
    const vn_recipe *recipe;
} vn_source;

// Reads or generates the level, names it unlike any of `earlier_levels`, bakes it, and chooses its queries; if no voxel
// is passable there are none. Describes all that in `record`. Close the subject, failed or not.
vn_status vn_open_subject(vn_subject *subject, vn_source source, const vn_bench_flags *flags, vn_baker *baker,
                          const json_t *earlier_levels, json_t *record, vn_error *error);
void vn_close_subject(vn_subject *subject);

#endif
