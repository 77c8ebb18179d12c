// Writing a result folder. A run grows in FOLDER/unfinished, a level at a time, and moves up into FOLDER at its end. So
// an older run is untouched until then, and an interrupted one keeps the levels that it finished.
#ifndef VN_BENCH_FOLDER_H
#define VN_BENCH_FOLDER_H

#include "bench/measure.h"
#include "formats/output.h"

typedef struct vn_folder {
    const char *path;
    int lock; // the folder's descriptor, locked while the run lasts; or -1
    bool was_made, holds_older_run;
    FILE *rows;         // NULL until a level is added
    json_t *benchmarks; // of all the levels so far
} vn_folder;

// Refuses a folder that another run is using, and one that holds a run, finished or not, unless `may_replace`. Close
// it either way.
vn_status vn_folder_open(vn_folder *folder, const char *path, bool may_replace, vn_error *error);
void vn_folder_close(vn_folder *folder);

// `run` is the whole record so far, this level included.
vn_status vn_folder_add(vn_folder *folder, const vn_measurement *measurement, const json_t *run, vn_error *error);

// Stores the final record, after at least one level. With `moves_up`, the run then takes any older one's place.
vn_status vn_folder_finish(vn_folder *folder, const json_t *run, bool moves_up, vn_error *error);

#define VN_UNFINISHED "unfinished"

#endif
