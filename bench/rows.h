// queries.csv. docs/results.md describes its columns.
#ifndef VN_BENCH_ROWS_H
#define VN_BENCH_ROWS_H

#include "bench/measure.h"

#include <stdio.h>

void vn_write_row_names(FILE *file);
void vn_write_rows(FILE *file, const vn_measurement *measurement);

#endif
