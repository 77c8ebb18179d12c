#include "bake/verdicts.h"

#include "bake/cache_file.h"
#include "bake/self_test.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"

#include <string.h>

// A verdict's file holds the fault as a null-terminated string, which is empty if there is none.
static vn_cache_file verdict_file(const vn_baker *baker, uint64_t key) {
    return (vn_cache_file){baker->cache_folder, vn_hash(VN_VERSION, sizeof VN_VERSION, key + VN_SELF_TEST_VERSION),
                           "verdict1"};
}

static bool load_verdict(const vn_baker *baker, uint64_t key, vn_error *fault) {
    char *text = vn_cache_file_read(verdict_file(baker, key), &baker->allocator);
    bool is_found = text && memchr(text, 0, vn_allocation_bytes(text));
    if (is_found) vn_describe(fault, "%s", text);
    vn_free(text);
    return is_found;
}

// Only a test that ran to its end is cached. A driver's error may come from a full disk or a busy device, and may pass.
// The test's time counts as compiling, and the user's memory limit is not for it.
static vn_status run_and_store(vn_baker *baker, vn_self_test *test, uint64_t key, vn_error *fault, vn_error *error) {
    int64_t began = vn_nanoseconds();
    uint64_t memory_limit = baker->memory_limit;
    baker->memory_limit = 0;
    vn_status status = test(baker, fault, error);
    baker->memory_limit = memory_limit;
    if (status == VN_OK) vn_cache_file_write(verdict_file(baker, key), fault->message, strlen(fault->message) + 1);
    baker->nanoseconds[VN_STAGE_COMPILE] += vn_start_timing(baker) - began;
    return status;
}

// `sentence` starts with the device's name.
static vn_status object(vn_baker *baker, const char *sentence, vn_error *error) {
    if (!baker->is_named) return VN_FAIL(error, VN_NO_DEVICE, "%s", sentence);
    if (!*baker->fault.message) vn_describe(&baker->fault, "%s", sentence);
    vn_error note;
    vn_describe(&note, "%s. It was asked for by name, so it is used anyway, and its results may be wrong", sentence);
    if (baker->note) baker->note(baker->note_context, VN_NOTE_UNTRUSTED, note.message);
    return VN_OK;
}

static vn_status judge(vn_baker *baker, const char *fault, vn_error *error) {
    if (!*fault) return VN_OK;
    vn_error sentence;
    vn_describe(&sentence, "%s %s", baker->device.name, fault);
    return object(baker, sentence.message, error);
}

vn_status vn_check_version(vn_baker *baker, vn_error *error) {
    return judge(baker, baker->device.is_too_old ? "lacks OpenCL 1.2" : "", error);
}

vn_status vn_check_long_loops(vn_baker *baker, bool *are_right, vn_error *error) {
    uint64_t key = vn_device_key(&baker->device);
    vn_error fault = {""};
    if (!load_verdict(baker, key, &fault)) VN_TRY(run_and_store(baker, vn_test_long_loop, key, &fault, error));
    *are_right = !*fault.message;
    return judge(baker, fault.message, error);
}

static vn_status test_program(vn_baker *baker, vn_program_name name, vn_error *error) {
    vn_kernel_verdict *verdict = &baker->verdicts[name];
    vn_error fault = {""}, cause;
    verdict->is_known = true; // the test calls the public functions, which must not start it again
    vn_status status = run_and_store(baker, vn_test_of(name), vn_program_key(baker, name), &fault, &cause);
    if (status == VN_OK) {
        verdict->fault = fault;
        return judge(baker, fault.message, error);
    }
    status = status == VN_NO_DEVICE ? object(baker, cause.message, error) : VN_FAIL(error, status, "%s", cause.message);
    verdict->is_known = status == VN_OK;
    return status;
}

vn_status vn_prepare_tested(vn_baker *baker, vn_program_name name, vn_warm_up *warm_up, vn_error *error) {
    vn_kernel_verdict *verdict = &baker->verdicts[name];
    bool is_new = !verdict->is_known;
    if (is_new) verdict->is_known = load_verdict(baker, vn_program_key(baker, name), &verdict->fault);
    if (is_new || !baker->is_named) VN_TRY(judge(baker, verdict->fault.message, error));
    VN_TRY(vn_program_prepare(baker, name, warm_up, error));
    return verdict->is_known ? VN_OK : test_program(baker, name, error);
}
