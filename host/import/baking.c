#include "import/baking.h"

#include "bake/baker.h"
#include "core/error.h"

#include <string.h>

vn_baker_options vn_import_baker_options(const vn_import_options *options, char *folder) {
    vn_baker_options chosen = options->baker;
    if (options->use_user_cache) chosen.cache_folder = vn_cache_folder("kernels", folder);
    return chosen;
}

static bool may_fall_back(const vn_baker_options *options) {
    return (!options->device || !*options->device) && options->kernels == VN_KERNELS_AUTO;
}

static void note(const vn_baker_options *options, const char *message) {
    if (options->note) options->note(options->note_context, VN_NOTE_PASSED_OVER, message);
}

vn_status vn_open_baker(const vn_import_options *options, vn_baker **baker, vn_error *error) {
    char folder[VN_PATH_BYTES];
    vn_baker_options chosen = vn_import_baker_options(options, folder);
    vn_status status = vn_baker_create(&chosen, baker, error);
    if (status != VN_NO_DEVICE || !may_fall_back(&chosen)) return status;
    note(&chosen, "no OpenCL device can be used, so this runs on one CPU core, as with --device none; the results are "
                  "the same. `voxnav devices` says more");
    chosen.device = "none";
    return vn_baker_create(&chosen, baker, error);
}

vn_status vn_open_flow_baker(const vn_import_options *options, vn_baker **baker, vn_error *error) {
    VN_TRY(vn_open_baker(options, baker, error));
    vn_error cause, message;
    vn_status status = vn_baker_prepare_flow(*baker, &cause);
    if (status == VN_OK && vn_baker_has_device(*baker)) return VN_OK;
    vn_baker_destroy(*baker);
    *baker = NULL;
    if (status == VN_OK) return VN_OK;
    if (status != VN_NO_DEVICE || !may_fall_back(&options->baker)) return VN_FAIL(error, status, "%s", cause.message);
    vn_describe(&message, "the field is built as with --no-opencl, because %.*s", (int)strcspn(cause.message, "\n"),
                cause.message);
    note(&options->baker, message.message);
    return VN_OK;
}

vn_status vn_import_voxelise(const vn_scene *scene, const vn_build_options *build, const vn_import_options *options,
                             vn_baker **baker, vn_level **level, vn_error *error) {
    if (!*baker) VN_TRY(vn_open_baker(options, baker, error));
    return vn_bake_scene(*baker, scene, build, level, error);
}

// The baker is replaced by one of the device "none" if only its walker's kernels are faulty.
static vn_status prepare_for_walker(const vn_import_options *options, vn_baker **baker, vn_error *error) {
    vn_error cause, message;
    vn_status status = vn_baker_prepare_walker(*baker, &cause);
    if (status == VN_OK) return VN_OK;
    if (status != VN_NO_DEVICE || !may_fall_back(&options->baker)) return VN_FAIL(error, status, "%s", cause.message);
    vn_describe(&message, "the walker is baked as with --device none, because %.*s", (int)strcspn(cause.message, "\n"),
                cause.message);
    note(&options->baker, message.message);
    vn_baker_options none = options->baker;
    none.device = "none";
    vn_baker_destroy(*baker);
    return vn_baker_create(&none, baker, error);
}

vn_status vn_import_bake(vn_level *level, const vn_agent *agent, const vn_import_options *options, vn_baker **baker,
                         vn_error *error) {
    if (!*baker) VN_TRY(vn_open_baker(options, baker, error));
    if (agent->kind == VN_AGENT_WALKER) VN_TRY(prepare_for_walker(options, baker, error));
    return vn_bake_level(*baker, level, agent, error);
}
