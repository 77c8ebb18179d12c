// queries.csv. docs/results.md describes its columns.
#ifndef VN_BENCH_ROWS_H
#define VN_BENCH_ROWS_H

#include "bench/measure.h"

#include <stdio.h>

// By vn_mark and by vn_limit.
extern const char *const vn_mark_names[VN_MARK_UNVERIFIED + 1], *const vn_limit_names[VN_MEMORY_LIMIT + 1];

void vn_write_row_names(FILE *file);
void vn_write_rows(FILE *file, const vn_measurement *measurement);

#endif
