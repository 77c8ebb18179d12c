// Prints a baker's notes about devices.
#ifndef VN_CLI_NOTES_H
#define VN_CLI_NOTES_H

#include "voxnav_bake.h"

// For vn_baker_options.note. A command may create several bakers, so each note is printed only the first time.
void vn_print_note(void *context, vn_note_kind kind, const char *message);

#endif
