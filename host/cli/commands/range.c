// voxnav range: the movement range, which is every voxel that can be reached from a position within a cost.
#include "cli/command.h"
#include "cli/flags/level.h"
#include "cli/flags/search.h"
#include "cli/print_path.h"
#include "cli/range_outline.h"
#include "cli/space_search.h"
#include "core/random.h"
#include "core/vector.h"

#include <stdio.h>

typedef struct range_flags {
    vn_path_flags path;
    bool csv, json, outline;
    struct random_choice {
        bool is_wanted;
        uint64_t seed;
    } random;
    vn_planner_options search;
    vn_level_flags level;
} range_flags;

// Everything that is printed. `random` and `outline` are NULL if there is none.
typedef struct range_report {
    const vn_path_search *search;
    const vn_point *random;
    bool has_path;
    const vn_range_outline *outline;
} range_report;

static void print_reached(const range_report *report, size_t index, const char *before, const char *after) {
    vn_range_point reached = vn_reached_at(report->search, index);
    vn_point at = reached.centre;
    printf("%s" VN_POINT_FORMAT ",%.8g%s", before, at.x, at.y, at.z, reached.cost, after);
}

static void print_csv(const range_report *report) {
    const vn_path_search *search = report->search;
    puts("x,y,z,cost");
    for (size_t i = 0; i < search->reached_count; i++) print_reached(report, i, "", "\n");
    if (!search->reached_count) fprintf(stderr, "voxnav: there is no range: %s\n", vn_outcome_name(search->outcome));
}

// The JSON is streamed rather than built in memory, since a range can hold many millions of voxels.
static vn_status print_json(const range_report *report, vn_error *error) {
    const vn_path_search *search = report->search;
    printf("{\"status\": \"%s\", \"count\": %zu", vn_outcome_name(search->range_outcome), search->reached_count);
    if (report->random)
        printf(", \"random\": [" VN_POINT_FORMAT "]", report->random->x, report->random->y, report->random->z);
    if (report->has_path) {
        fputs(", \"path\": ", stdout);
        VN_TRY(vn_print_path_json(search, NULL, error));
    }
    if (report->outline) {
        fputs(", \"outline\": ", stdout);
        vn_print_outline_json(report->outline);
    }
    fputs(", \"voxels\": [", stdout);
    for (size_t i = 0; i < search->reached_count; i++) print_reached(report, i, i ? ", [" : "[", "]");
    puts("]}");
    return VN_OK;
}

static void print_summary(const range_report *report) {
    const vn_path_search *search = report->search;
    printf("range %s\n", vn_outcome_name(search->range_outcome));
    if (!search->reached_count) return;
    vn_range_point last = vn_reached_at(search, search->reached_count - 1);
    vn_point at = last.centre;
    printf("voxels %zu\ncostliest " VN_POINT_FORMAT " at %.8g\n", search->reached_count, at.x, at.y, at.z, last.cost);
    if (report->random) printf("random " VN_POINT_FORMAT "\n", report->random->x, report->random->y, report->random->z);
    if (report->outline) vn_print_outline_summary(report->outline);
    if (report->has_path) vn_print_path(search);
}

// A level's query samples within a sphere, so this passes one round the start that holds the whole range.
static vn_status sample_point(const range_report *report, uint64_t seed, vn_point *point, vn_error *error) {
    const vn_path_search *search = report->search;
    if (!search->query) {
        *point =
            vn_reached_at(search, (size_t)vn_random_below(&(vn_random){seed}, (int64_t)search->reached_count)).centre;
        return VN_OK;
    }
    vn_point start = vn_reached_at(search, 0).centre;
    double radius = 0;
    for (size_t i = 0; i < search->reached_count; i++)
        radius = fmax(radius, vn_distance(vn_reached_at(search, i).centre, start));
    vn_outcome outcome;
    return vn_query_random_in_range(search->query, start, radius, &seed, point, &outcome, error);
}

static vn_status print_range(const vn_path_search *search, const vn_range_outline *outline, const range_flags *flags,
                             vn_error *error) {
    range_report report = {search, NULL, vn_wants_path(&flags->path), outline};
    vn_point random;
    if (flags->random.is_wanted && search->reached_count) {
        VN_TRY(sample_point(&report, flags->random.seed, &random, error));
        report.random = &random;
    }
    if (flags->json) return print_json(&report, error);
    (flags->csv ? print_csv : print_summary)(&report);
    return VN_OK;
}

static vn_status check_flags(const range_flags *flags, vn_error *error) {
    if (isnan(flags->path.from.x) || !vn_wants_range(&flags->path))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "range needs both --from X,Y,Z and --allowance COST");
    if (flags->csv && flags->json) return VN_FAIL(error, VN_BAD_ARGUMENT, "give either --csv or --json");
    if (flags->csv && (flags->random.is_wanted || flags->outline || vn_wants_path(&flags->path)))
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "--csv prints only the voxels; use --json with --to, --random or --outline");
    if (flags->outline && !flags->path.any_angle) return VN_FAIL(error, VN_BAD_ARGUMENT, "--outline needs --any-angle");
    return vn_check_path_flags(&flags->path, &flags->search, error);
}

static vn_status run_range(vn_call *call, vn_error *error) {
    const range_flags *flags = call->flags;
    VN_TRY(check_flags(flags, error));
    vn_agent_space space;
    vn_path_search search = {0};
    vn_status status = vn_open_space(call->operands[0], &flags->level.import, &space, error);
    if (status == VN_OK) status = vn_space_search_run(&search, &space, &flags->path, &flags->search, error);
    call->is_negative = search.outcome != VN_FOUND;
    vn_range_outline outline = {0};
    bool has_outline = flags->outline && search.is_any_angle;
    if (status == VN_OK && has_outline) status = vn_range_outline_find(&outline, &search, error);
    if (status == VN_OK) status = print_range(&search, has_outline ? &outline : NULL, flags, error);
    vn_range_outline_free(&outline);
    vn_path_search_free(&search);
    vn_agent_space_free(&space);
    return status;
}

static vn_status read_random(const char *text, void *target, vn_error *error) {
    struct random_choice *random = target;
    random->is_wanted = true;
    return vn_read_seed(text, &random->seed, error);
}

static const vn_flag own_flags[] = {
    {VN_FLAG("random", "SEED", read_random, range_flags, random),
     .help = "also pick one voxel of the range uniformly at random, with this seed"},
    {VN_FLAG("outline", NULL, vn_read_switch, range_flags, outline),
     .help = "with --any-angle, also give the range's outline: loops for a walker, or else a mesh of triangles"},
    {VN_FLAG("csv", NULL, vn_read_switch, range_flags, csv),
     .help = "print the centre and cost of every voxel in the range as CSV"},
    {VN_FLAG("json", NULL, vn_read_switch, range_flags, json),
     .help = "print every voxel in the range, with the status and any path or random voxel, as JSON"},
    {0},
};

static const vn_flag_group own_group = {"Output", own_flags, NULL};

const vn_command vn_range_command = {
    .name = "range",
    .usage = "LEVEL --from X,Y,Z --allowance COST [FLAGS]",
    .summary = "Find the movement range: every voxel reachable from a position within a cost.",
    .details = "By default it prints a summary of the range. With --to it also prints the path to that point.\n"
               "Costs follow the grid's moves, or with --any-angle straight lines between voxel centres.\n"
               "The exit status is 1 if there is no range, or if --to is not in it.\n"
               "--partial does not apply, and of the search flags only --variant, --neighbours and --corners do.",
    .example = "voxnav range crawler.vnav --from 1,6.5,5.5 --allowance 12 --csv",
    .least_operands = 1,
    .most_operands = 1,
    .flags_size = sizeof(range_flags),
    .groups = {{&vn_range_group, offsetof(range_flags, path)},
               {&own_group, 0},
               {&vn_search_group, offsetof(range_flags, search)},
               {&vn_level_group, offsetof(range_flags, level)}},
    .run = run_range,
};
