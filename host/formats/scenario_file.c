// Reads and writes `.3dscen` and `.map.scen` files.
#include "formats/scenario.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "formats/output.h"
#include "formats/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HEADER "the header 'version 1'"

// The format has no field for an agent. A final comment with this prefix marks costs that are for a non-default agent.
#define OTHER_AGENT "# costs-for-agent"

// Published costs were summed from rounded square roots, some in single precision.
#define RELATIVE_TOLERANCE 1e-6

enum { MOST_COST_COLUMNS = 3, FEWEST_2D_FIELDS = 8 };

typedef struct scenario_reader {
    vn_text text;
    const vn_allocator *allocator;
    vn_scenario *scenario;
    enum { AT_START, AFTER_VERSION, IN_QUERIES } stage;
    bool is_2d, is_for_other_agent;
    int64_t cost_columns; // how many columns earlier rows had from the cost onward
    // The highest precision of any cost in the file. One cost alone says little, because 4.00000 may be printed as 4.
    int64_t most_digits, finest_place;
} scenario_reader;

static vn_status parse_version(vn_text *text) {
    vn_text_field keyword = vn_take_field(&text->at);
    if (!vn_field_is(keyword, "version")) return VN_TEXT_UNEXPECTED(text, HEADER, keyword);
    int64_t version;
    VN_TRY(vn_text_integer(text, "a version number", &version));
    if (version != 1 && version != 2) return VN_TEXT_FAIL(text, "the version is %" PRId64 ", not 1 or 2", version);
    return vn_text_expect_line_end(text);
}

// Parses `bucket map width height sx sy gx gy`. The map's name may contain spaces.
static vn_status parse_2d_ends(vn_text *text, vn_scenario_query *query) {
    int64_t unused;
    VN_TRY(vn_text_integer(text, "a bucket number", &unused));
    vn_take_field(&text->at);
    const char *ahead = text->at;
    for (vn_text_field word; (word = vn_take_field(&ahead)).length && !vn_field_is_number(word);) text->at = ahead;
    VN_TRY(vn_text_integer(text, "the map's width", &unused));
    VN_TRY(vn_text_integer(text, "the map's height", &unused));
    VN_TRY(vn_text_integer(text, "the start's x", &query->start.x));
    VN_TRY(vn_text_integer(text, "the start's y", &query->start.y));
    VN_TRY(vn_text_integer(text, "the goal's x", &query->goal.x));
    return vn_text_integer(text, "the goal's y", &query->goal.y);
}

static vn_status parse_3d_ends(vn_text *text, vn_scenario_query *query) {
    VN_TRY(vn_text_voxel(text, &query->start));
    return vn_text_voxel(text, &query->goal);
}

// If a row lacked a field, its cost would be read as a goal coordinate. To catch that, all rows with costs must have
// the same number of fields.
static vn_status parse_later_columns(scenario_reader *file) {
    vn_text *text = &file->text;
    int64_t columns = 1, most = file->is_2d ? 1 : MOST_COST_COLUMNS;
    for (; columns < most && vn_count_fields(text->at); columns++)
        VN_TRY(vn_text_real(text, "a number", &(vn_number){0}));
    VN_TRY(vn_text_expect_line_end(text));
    if (file->cost_columns && columns != file->cost_columns)
        return VN_TEXT_FAIL(text, "the line has %s fields than the lines before it",
                            columns < file->cost_columns ? "fewer" : "more");
    file->cost_columns = columns;
    return VN_OK;
}

static vn_status parse_cost(scenario_reader *file, vn_scenario_query *query) {
    vn_number cost;
    VN_TRY(vn_text_real(&file->text, "a cost", &cost));
    if (cost.value < 0) return VN_TEXT_FAIL(&file->text, "the cost is negative; write 0 if the cost is unknown");
    query->cost = cost.value;
    query->has_cost = cost.value > 0 || vn_same_voxel(query->start, query->goal);
    if (cost.value > 0) {
        file->most_digits = vn_max(file->most_digits, cost.digits);
        file->finest_place = vn_min(file->finest_place, cost.last_place);
    }
    return parse_later_columns(file);
}

static vn_status parse_query(scenario_reader *file) {
    vn_scenario *scenario = file->scenario;
    vn_scenario_query query = {.number = scenario->count, .line = file->text.line};
    VN_TRY(file->is_2d ? parse_2d_ends(&file->text, &query) : parse_3d_ends(&file->text, &query));
    if (vn_count_fields(file->text.at)) VN_TRY(parse_cost(file, &query));
    if (!vn_reserve(file->allocator, &scenario->queries, (size_t)scenario->count + 1, sizeof query))
        return VN_FAIL(file->text.error, VN_NO_MEMORY, "%s: not enough memory for its queries", file->text.path);
    scenario->queries[scenario->count++] = query;
    return VN_OK;
}

// The version line and the map name line are both optional. A 2D scenario has the map name in the second field of every
// row instead.
static vn_status parse_line(scenario_reader *file) {
    if (file->stage == IN_QUERIES) return parse_query(file);
    const char *ahead = file->text.at;
    bool first_is_number = vn_field_is_number(vn_take_field(&ahead));
    bool second_is_number = vn_field_is_number(vn_take_field(&ahead));
    if (file->stage == AT_START && !first_is_number) {
        file->stage = AFTER_VERSION;
        return parse_version(&file->text);
    }
    file->is_2d = first_is_number && !second_is_number && vn_count_fields(file->text.at) >= FEWEST_2D_FIELDS;
    bool is_name = file->stage == AFTER_VERSION && !file->is_2d && !(first_is_number && second_is_number);
    file->stage = IN_QUERIES;
    return is_name ? VN_OK : parse_query(file);
}

// A file prints either a fixed number of decimals or a fixed number of significant digits. We cannot tell which, so
// each cost gets the larger of the two tolerances.
static void set_cost_tolerances(const scenario_reader *file) {
    for (int64_t i = 0; i < file->scenario->count; i++) {
        vn_scenario_query *query = &file->scenario->queries[i];
        if (file->is_for_other_agent || !file->most_digits) query->has_cost = false;
        if (!query->has_cost) query->cost = 0;
        if (query->cost == 0) continue;
        double place = fmax((double)file->finest_place, floor(log10(query->cost)) + 1 - (double)file->most_digits);
        query->tolerance = pow(10, place) / 2 + RELATIVE_TOLERANCE * query->cost;
    }
}

static vn_status parse_file(scenario_reader *file) {
    vn_text *text = &file->text;
    while (vn_text_next_raw(text)) {
        if (!strncmp(text->at, OTHER_AGENT, strlen(OTHER_AGENT))) file->is_for_other_agent = true;
        if (vn_count_fields(text->at)) VN_TRY(parse_line(file));
    }
    VN_TRY(text->status);
    if (file->stage == AT_START) return vn_text_expect_line(text, HEADER);
    set_cost_tolerances(file);
    return VN_OK;
}

vn_status vn_scenario_load(vn_scenario *scenario, const char *path, const vn_allocator *allocator, vn_error *error) {
    *scenario = (vn_scenario){0};
    scenario_reader file = {.allocator = allocator, .scenario = scenario, .finest_place = INT64_MAX};
    VN_TRY(vn_text_open(&file.text, path, allocator, error));
    vn_status status = parse_file(&file);
    vn_text_close(&file.text);
    if (status != VN_OK) vn_scenario_free(scenario);
    return status;
}

// The path cost with no obstacles. The format's last column is the true cost divided by this.
static double open_cost(vn_voxel from, vn_voxel to) {
    int64_t x = llabs(to.x - from.x), y = llabs(to.y - from.y), z = llabs(to.z - from.z);
    int64_t most = vn_max(x, vn_max(y, z)), least = vn_min(x, vn_min(y, z)), middle = x + y + z - most - least;
    return (double)(most - middle) + sqrt(2) * (double)(middle - least) + sqrt(3) * (double)least;
}

// Formats the number from integers, because %f depends on the locale.
static void write_fixed(FILE *file, double value, int decimals) {
    int64_t scale = llround(pow(10, decimals)), scaled = llround(value * (double)scale);
    fprintf(file, " %" PRId64 ".%0*" PRId64, scaled / scale, decimals, scaled % scale);
}

static void write_query(FILE *file, const vn_scenario_query *query) {
    vn_voxel start = query->start, goal = query->goal;
    fprintf(file, "%" PRId64 " %" PRId64 " %" PRId64, start.x, start.y, start.z);
    fprintf(file, " %" PRId64 " %" PRId64 " %" PRId64, goal.x, goal.y, goal.z);
    if (query->has_cost) {
        write_fixed(file, query->cost, 8);
        write_fixed(file, vn_same_voxel(start, goal) ? 1 : query->cost / open_cost(start, goal), 3);
    }
    fputc('\n', file);
}

vn_status vn_scenario_save(const vn_scenario *scenario, const char *path, const char *map_name, const vn_agent *agent,
                           vn_error *error) {
    vn_output output;
    VN_TRY(vn_output_open(&output, path, error));
    fprintf(output.file, "version 1\n%s\n", map_name);
    for (int64_t i = 0; i < scenario->count; i++) write_query(output.file, &scenario->queries[i]);
    if (agent && agent->kind == VN_AGENT_WALKER)
        fprintf(output.file, OTHER_AGENT " radius=%g height=%g max-step=%g max-drop=%g\n", agent->radius, agent->height,
                agent->max_step, agent->max_drop);
    else if (agent && (agent->radius > 0 || agent->kind == VN_AGENT_CRAWLER))
        fprintf(output.file, OTHER_AGENT " radius=%g max-wall=%g shape=%s boundary=%s\n", agent->radius,
                agent->max_wall, agent->shape == VN_SHAPE_BOX ? "box" : "sphere",
                agent->boundary == VN_BOUNDARY_OPEN ? "open" : "closed");
    return vn_output_commit(&output, error);
}
