#include "tools/csv.h"

#include <stdbool.h>
#include <string.h>

void vn_write_csv_text(FILE *file, const char *text) {
    bool is_quoted = strpbrk(text, ",\"\r\n");
    if (is_quoted) fputc('"', file);
    if (*text && strchr("=+-@'", *text)) fputc('\'', file);
    for (; *text; text++) {
        if (*text == '"') fputc('"', file);
        fputc(*text, file);
    }
    if (is_quoted) fputc('"', file);
}
