#include "cli/notes.h"

#include "bake/devices.h"
#include "core/hash.h"
#include "core/maths.h"

#include <stdio.h>
#include <string.h>

void vn_print_note(void *context, vn_note_kind kind, const char *message) {
    (void)context;
    static uint64_t printed[2 * VN_MAX_DEVICES];
    static size_t count;
    uint64_t hash = vn_hash(message, strlen(message), 0);
    for (size_t i = 0; i < count; i++)
        if (printed[i] == hash) return;
    if (count < VN_COUNT(printed)) printed[count++] = hash;
    fprintf(stderr, "voxnav: %s: %s\n", kind == VN_NOTE_UNTRUSTED ? "warning" : "note", message);
}
