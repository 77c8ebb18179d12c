// A command of voxnav. Each is one file that defines a vn_command, and one row of the table in main.c.
#ifndef VN_CLI_COMMAND_H
#define VN_CLI_COMMAND_H

#include "cli/args.h"

enum { VN_MAX_GROUPS = 6 };

// One use of a command.
typedef struct vn_call {
    void *flags;           // the command's own struct, filled in
    const char **operands; // the words that are not flags, then NULL
    int operand_count;
    int argc; // the whole command line, as typed
    char *const *argv;
    bool wants_help;
    bool is_negative; // set it for exit status 1: a mismatch, a regression, no path
} vn_call;

typedef struct vn_command {
    const char *name;
    const char *usage;   // what follows the name
    const char *summary; // one line
    const char *details; // more for its help, in lines of up to 100 columns; may be NULL
    const char *example; // a whole command line
    int least_operands, most_operands;
    size_t flags_size; // of its struct
    struct {
        const vn_flag_group *group;
        size_t offset; // of the group's struct in the command's
    } groups[VN_MAX_GROUPS];
    // The caller prints a failure, turns it into the exit status, and checks that standard output was written.
    vn_status (*run)(vn_call *call, vn_error *error);
} vn_command;

// Fills in the call from its command line, whose second word is the command's name. Free it, failed or not.
vn_status vn_call_parse(vn_call *call, const vn_command *command, vn_error *error);
void vn_call_free(vn_call *call);

void vn_print_help(const vn_command *command);

// Writes out what has been printed so far, and fails if any of it could not be written.
vn_status vn_flush_output(vn_error *error);

#endif
