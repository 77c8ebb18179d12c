// Output files that appear whole or not at all: written under a temporary name, then renamed.
//
//     vn_output output;
//     VN_TRY(vn_output_open(&output, path, error));
//     fprintf(output.file, ...);                    // no need to check each write
//     return vn_output_commit(&output, error);
//
// What cannot be replaced (a pipe, a device, /dev/stdout) is written directly.
#ifndef VN_FORMATS_OUTPUT_H
#define VN_FORMATS_OUTPUT_H

#include "voxnav.h"

#include <stdio.h>

enum { VN_PATH_BYTES = 4096 };

typedef struct vn_output {
    FILE *file; // binary; NULL when not open
    char path[VN_PATH_BYTES];
    char temporary[VN_PATH_BYTES]; // empty when writing directly
} vn_output;

vn_status vn_output_open(vn_output *output, const char *path, vn_error *error);

// Closes the file and puts it in place. If any write failed, an older file at the path stays as it was, and the status
// is VN_NO_DISK for a full disk or else VN_IO_FAILED.
vn_status vn_output_commit(vn_output *output, vn_error *error);

// Closes the file and removes the temporary. Does nothing to an output that is zeroed, committed or failed to open.
void vn_output_abandon(vn_output *output);

#endif
