#include "bench/rows.h"

#include "grid/level.h"

#include <inttypes.h>
#include <string.h>

void vn_write_row_names(FILE *file) {
    fputs("level,level_hash,agent,setting,variant,query,cache,process,repetition,"
          "status,verdict,time_us,cost,oracle_cost,excess,estimate",
          file);
    for (int i = 0; i < VN_COUNTERS; i++) fprintf(file, ",%s", vn_choice_at(VN_AXIS_COUNTER, i)->name);
    fputc('\n', file);
}

// An apostrophe goes before a name that a spreadsheet would take for a formula.
static void write_name(FILE *file, const char *name) {
    bool is_quoted = strpbrk(name, ",\"");
    if (is_quoted) fputc('"', file);
    if (*name && strchr("=+-@'", *name)) fputc('\'', file);
    for (; *name; name++) {
        if (*name == '"') fputc('"', file);
        fputc(*name, file);
    }
    fputs(is_quoted ? "\"," : ",", file);
}

static void write_number(FILE *file, int digits, double value) {
    fputc(',', file);
    if (isfinite(value)) fprintf(file, "%.*g", digits, value);
}

// `sample` is NULL for a query that was verified but not timed.
static void write_row(FILE *file, const vn_subject *subject, const vn_trial *trial, int repetition, int64_t index,
                      const vn_sample *sample) {
    const vn_finding *finding = &trial->findings[index];
    const vn_answer *answer = &trial->answers[index];
    bool has_path = answer->outcome == VN_FOUND;
    write_name(file, subject->name);
    fprintf(file, "%016" PRIx64 ",%s,", subject->hash, subject->agent_name);
    write_name(file, trial->setting->name);
    write_name(file, trial->setting->options.variant);
    fprintf(file, "%" PRId64 ",warm,0,%d,%s,%s,", subject->scenario.queries[index].number, repetition,
            vn_choice_at(VN_AXIS_OUTCOME, (int)finding->outcome)->name, finding->is_wrong ? "wrong" : "right");
    if (sample) fprintf(file, "%.3f", (double)sample->nanoseconds * 1e-3);
    write_number(file, 10, finding->cost);
    write_number(file, 10, has_path ? vn_length_value(answer->length) * subject->level->voxel_size : NAN);
    write_number(file, 6, has_path && finding->outcome == VN_FOUND ? finding->excess : NAN);
    write_number(file, 7, finding->estimate);
    for (int i = 0; i < VN_COUNTERS; i++) {
        fputc(',', file);
        if (sample) fprintf(file, "%" PRIu64, sample->counters[i]);
    }
    fputc('\n', file);
}

void vn_write_rows(FILE *file, const vn_measurement *measurement) {
    const vn_subject *subject = measurement->subject;
    int64_t queries = subject->scenario.count;
    for (int i = 0; i < measurement->plan->count; i++) {
        const vn_trial *trial = &measurement->trials[i];
        if (trial->standing == VN_STANDING_WRONG)
            for (int64_t query = 0; query < queries; query++) write_row(file, subject, trial, 0, query, NULL);
        if (trial->standing != VN_STANDING_RIGHT) continue;
        for (int64_t row = 0; row < queries * trial->repetitions_done; row++)
            write_row(file, subject, trial, (int)(row / queries), row % queries, &trial->samples[row]);
    }
}
