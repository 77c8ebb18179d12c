// Writing a user's text as a field of a CSV file.
#ifndef VN_TOOLS_CSV_H
#define VN_TOOLS_CSV_H

#include <stdio.h>

// Quotes the text if it must. Text that a spreadsheet would treat as a formula gets a leading apostrophe.
void vn_write_csv_text(FILE *file, const char *text);

#endif
