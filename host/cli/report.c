// voxnav report
#include "cli/command.h"
#include "cli/python.h"

static vn_status run(vn_call *call, vn_error *error) {
    return vn_become_python("voxnav.report", call->operands, error);
}

const vn_command vn_report_command = {
    .name = "report",
    .usage = "DIR",
    .summary = "Draw the figures of a benchmark run, and write its report.",
    .details = "It reads only the results in DIR. It writes DIR/report.html, which needs no other file, and each\n"
               "figure as PNG and SVG in DIR/figures.",
    .example = "voxnav report my-run",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
