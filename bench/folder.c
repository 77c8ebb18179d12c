#include "bench/folder.h"

#include "bench/paths.h"
#include "bench/record.h"
#include "bench/rows.h"
#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define RUN "run.json"
#define ROWS "queries.csv"
#define BENCHMARKS "benchmarks.json"
#define STAGED(name) VN_UNFINISHED "/" name

// run.json comes last: a folder without it is never read, so a mixture of two runs is never taken for one.
static const struct {
    const char *staged, *final;
} FILES[] = {{STAGED(ROWS), ROWS}, {STAGED(BENCHMARKS), BENCHMARKS}, {STAGED(RUN), RUN}};

static vn_status fail(const vn_folder *folder, const char *name, vn_error *error) {
    int cause = errno;
    vn_status status = cause == ENOSPC || cause == EDQUOT || cause == EFBIG ? VN_NO_DISK : VN_IO_FAILED;
    return VN_FAIL(error, status, "%s%s%s: cannot write: %s", folder->path, *name ? "/" : "", name, strerror(cause));
}

static bool holds(const vn_folder *folder, const char *name) { return faccessat(folder->lock, name, F_OK, 0) == 0; }

static vn_status refuse_older_runs(const vn_folder *folder, vn_error *error) {
    bool holds_unfinished = holds(folder, STAGED(RUN));
    if (!folder->holds_older_run && !holds_unfinished) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s already holds %s run; choose another folder, or pass --overwrite",
                   folder->path, folder->holds_older_run ? "a" : "an unfinished");
}

vn_status vn_folder_open(vn_folder *folder, const char *path, bool may_replace, vn_error *error) {
    *folder = (vn_folder){.path = path, .lock = -1, .was_made = access(path, F_OK) != 0};
    errno = ENAMETOOLONG;
    if (strlen(path) + sizeof STAGED(BENCHMARKS) >= VN_PATH_BYTES || !vn_make_folders(path, 0777))
        return fail(folder, "", error);
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0) return fail(folder, "", error);
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) { // some network file systems have no locks
        close(lock);
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: another run is writing there", path);
    }
    folder->lock = lock;
    for (size_t i = 0; i < VN_COUNT(FILES); i++) folder->holds_older_run |= holds(folder, FILES[i].final);
    if (!may_replace) VN_TRY(refuse_older_runs(folder, error));
    if (mkdirat(lock, VN_UNFINISHED, 0777) != 0 && errno != EEXIST) return fail(folder, VN_UNFINISHED, error);
    return VN_OK;
}

void vn_folder_close(vn_folder *folder) {
    if (folder->rows) fclose(folder->rows);
    json_decref(folder->benchmarks);
    if (folder->lock < 0) return;
    // Each succeeds only on an empty folder.
    unlinkat(folder->lock, VN_UNFINISHED, AT_REMOVEDIR);
    if (folder->was_made) rmdir(folder->path);
    close(folder->lock);
}

static const char *path_of(const vn_folder *folder, const char *name, char path[VN_PATH_BYTES]) {
    snprintf(path, VN_PATH_BYTES, "%s/%s", folder->path, name);
    return path;
}

static vn_status save(const vn_folder *folder, const char *name, const json_t *record, vn_error *error) {
    char path[VN_PATH_BYTES];
    vn_output output;
    VN_TRY(vn_output_open(&output, path_of(folder, name, path), error));
    json_dumpf(record, output.file, JSON_INDENT(1) | JSON_REAL_PRECISION(10));
    fputc('\n', output.file);
    return vn_output_commit(&output, error);
}

static vn_status begin(vn_folder *folder, vn_error *error) {
    char path[VN_PATH_BYTES];
    unlinkat(folder->lock, STAGED(RUN), 0);
    folder->rows = fopen(path_of(folder, STAGED(ROWS), path), "wb");
    if (!folder->rows) return fail(folder, STAGED(ROWS), error);
    vn_write_row_names(folder->rows);
    folder->benchmarks = json_pack("{s{} s[]}", "context", "benchmarks");
    return VN_OK;
}

// Google Benchmark numbers each level's families from 0.
static void merge_benchmarks(json_t *all, const json_t *added) {
    json_t *context = json_object_get(all, "context"), *entries = json_object_get(all, "benchmarks");
    json_object_update_missing(context, json_object_get(added, "context"));
    json_object_del(context, "host_name");
    json_int_t families = 0;
    VN_EACH(entry, entries) families = vn_max(families, json_integer_value(json_object_get(entry, "family_index")) + 1);
    VN_EACH(entry, json_object_get(added, "benchmarks")) {
        json_t *family = json_object_get(entry, "family_index");
        json_integer_set(family, json_integer_value(family) + families);
        vn_insert_in_order(entries, json_incref(entry), "family_index", 1);
    }
}

vn_status vn_folder_add(vn_folder *folder, const vn_measurement *measurement, const json_t *run, vn_error *error) {
    if (!folder->rows) VN_TRY(begin(folder, error));
    vn_write_rows(folder->rows, measurement);
    if (fflush(folder->rows) != 0 || ferror(folder->rows) || fsync(fileno(folder->rows)) != 0)
        return fail(folder, STAGED(ROWS), error);
    merge_benchmarks(folder->benchmarks, measurement->benchmarks);
    VN_TRY(save(folder, STAGED(BENCHMARKS), folder->benchmarks, error));
    return save(folder, STAGED(RUN), run, error);
}

vn_status vn_folder_finish(vn_folder *folder, const json_t *run, bool moves_up, vn_error *error) {
    VN_TRY(save(folder, STAGED(RUN), run, error));
    if (!moves_up) return VN_OK;
    if (folder->holds_older_run) {
        unlinkat(folder->lock, RUN, 0);
        unlinkat(folder->lock, "report.html", 0); // it would pass for this run's
    }
    for (size_t i = 0; i < VN_COUNT(FILES); i++)
        if (renameat(folder->lock, FILES[i].staged, folder->lock, FILES[i].final) != 0)
            return fail(folder, FILES[i].final, error);
    return VN_OK;
}
