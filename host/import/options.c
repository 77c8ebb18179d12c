#include "import/options.h"

#include "core/error.h"
#include "tools/files.h"

#include <stdarg.h>
#include <stdio.h>

void vn_import_options_init(vn_import_options *options) {
    *options = (vn_import_options){0};
    vn_agent_init(&options->agent, sizeof options->agent);
    vn_baker_options_init(&options->baker, sizeof options->baker);
}

void vn_import_warn(const vn_import_options *options, const char *format, ...) {
    if (!options->warn) return;
    char message[VN_PATH_BYTES + 512];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    options->warn(options->warn_context, message);
}

const char *vn_label_or_index(const char *label, size_t index, char buffer[VN_LABEL_BYTES]) {
    snprintf(buffer, VN_LABEL_BYTES, "at index %zu", index);
    return label ? label : buffer;
}

const char *vn_reshaping_option(const vn_import_options *options) {
    if (options->has_bounds) return "--bounds";
    if (options->excluded_count) return "--exclude";
    if (options->plug_count) return "--plug";
    if (options->mark_count) return "--mark";
    if (options->fill) return "--fill";
    if (options->keep_inside) return "--keep-inside";
    return options->reachable_count ? "--keep-reachable" : NULL;
}

const char *vn_walker_option(const vn_import_options *options) {
    if (options->given.height) return "--height";
    if (options->given.max_step) return "--max-step";
    if (options->given.max_slope) return "--max-slope";
    if (options->given.max_drop) return "--max-drop";
    if (options->given.up) return "--up";
    return options->voxel_height > 0 ? "--voxel-height" : options->mark_count ? "--mark" : NULL;
}

const char *vn_agent_option(const vn_import_options *options) {
    if (options->preset) return "--preset";
    if (options->agent.kind != VN_AGENT_AUTO) return "--agent";
    if (options->given.radius) return "--radius";
    if (options->given.max_wall) return "--max-wall";
    if (options->given.shape) return "--shape";
    return options->given.boundary ? "--boundary" : vn_walker_option(options);
}

const char *vn_world_part_option(const vn_import_options *options) {
    return options->agent_name ? "--for" : options->has_volume ? "--volume" : NULL;
}

static vn_status refuse(const char *option, const char *what, vn_error *error) {
    return option ? VN_FAIL(error, VN_BAD_ARGUMENT, "%s does not apply to %s", option, what) : VN_OK;
}

vn_status vn_refuse_reshaping(const vn_import_options *options, const char *what, vn_error *error) {
    return refuse(vn_reshaping_option(options), what, error);
}

vn_status vn_refuse_regions_and_links(const vn_import_options *options, const char *what, vn_error *error) {
    return refuse(options->region_count ? "--region" : options->link_count ? "--link" : NULL, what, error);
}

vn_status vn_refuse_world_part(const char *path, const vn_import_options *options, vn_error *error) {
    const char *option = vn_world_part_option(options);
    return option ? VN_FAIL(error, VN_BAD_ARGUMENT, "%s: %s applies only to a world", path, option) : VN_OK;
}
