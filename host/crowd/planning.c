#include "crowd/planning.h"

#include "core/error.h"
#include "core/memory.h"

vn_status vn_planning_create(vn_planning *planning, vn_crowd_ground ground, const vn_crowd_options *options,
                             vn_error *error) {
    *planning = (vn_planning){.budget.options = options};
    planning->kinds = vn_allocate(options->allocator, ground.kind_count, sizeof *planning->kinds);
    if (!planning->kinds) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a crowd");
    for (size_t kind = 0; kind < ground.kind_count; kind++) {
        planning->kind_count++;
        VN_TRY(vn_scheduler_create(&planning->kinds[kind], ground, kind, options, &planning->field_credit, error));
    }
    return VN_OK;
}

void vn_planning_free(vn_planning *planning) {
    for (size_t kind = 0; kind < planning->kind_count; kind++) vn_scheduler_free(&planning->kinds[kind]);
    vn_free(planning->kinds);
}

// An edit or a new target brings a burst of work for each chore. A small crowd spreads all but its searches over more
// updates, which keeps its frames even. Long frames would make that too slow, so they get more. A frame that has
// already paid for an unusually large edit gets less.
static int64_t pace_for(const vn_planning *planning, double seconds) {
    enum { FEWEST_MOVERS = 64, MOVERS_FOR_WHOLE_BUDGET = 512, USUAL_FRAME_RATE = 60, BURST_SHARE = 8 };
    if (vn_is_timed(&planning->budget)) return INT64_MAX / 2;
    size_t count = 0;
    bool is_burst = false;
    for (size_t kind = 0; kind < planning->kind_count; kind++) {
        count += planning->kinds[kind].mover_count;
        is_burst |= planning->kinds[kind].changes.is_burst;
    }
    double movers = fmax((double)count, FEWEST_MOVERS) * fmax(seconds * USUAL_FRAME_RATE, 1);
    double share = fmin(movers / MOVERS_FOR_WHOLE_BUDGET, 1) / (is_burst ? BURST_SHARE : 1);
    return 1 + (int64_t)((double)planning->budget.options->search_budget * share);
}

// Short enough for every kind to have a turn in most updates, and long enough to be worth handing to other threads.
static int64_t turn_length(const vn_planning *planning) {
    return vn_max(vn_budget_whole_turn(&planning->budget) / (int64_t)planning->kind_count, VN_TIMED_TURN);
}

// The kinds take turns of equal work, and one that has nothing to do passes. The turn moves on only when another kind
// works, so running out of credit costs no kind its place.
static int64_t run_chore(vn_planning *planning, vn_chore chore, int64_t allowance) {
    if (planning->kind_count == 1) return vn_scheduler_work(planning->kinds, chore, allowance);
    vn_kind_turn turn = planning->turns[chore];
    int64_t work = 0;
    for (size_t passes = 0; work < allowance && passes < planning->kind_count;) {
        if (turn.left <= 0) turn = (vn_kind_turn){(turn.kind + 1) % planning->kind_count, turn_length(planning)};
        int64_t done = vn_scheduler_work(&planning->kinds[turn.kind], chore, vn_min(allowance - work, turn.left));
        work += done;
        passes = done ? 0 : passes + 1;
        turn.left = done ? turn.left - done : 0;
        if (done) planning->turns[chore] = turn;
    }
    return work;
}

// The chores take turns. An update carries on from the chore at which the one before ran out.
void vn_planning_run(vn_planning *planning, double seconds) {
    int64_t catching_up = 0;
    for (size_t kind = 0; kind < planning->kind_count; kind++)
        catching_up += vn_scheduler_begin(&planning->kinds[kind]);
    int64_t pace = pace_for(planning, seconds);
    planning->field_credit = vn_min(planning->field_credit, 0) + pace;
    for (size_t chore = 0; chore < VN_PACED_CHORES; chore++)
        planning->credits[chore] = vn_min(planning->credits[chore], 0) + pace;
    int64_t allowance = vn_budget_next_turn(&planning->budget);
    vn_budget_spend(&planning->budget, catching_up);
    for (size_t idle = 0; allowance;) {
        vn_chore chore = planning->next_chore;
        bool is_paced = chore < VN_PACED_CHORES;
        int64_t work = run_chore(planning, chore, is_paced ? vn_min(allowance, planning->credits[chore]) : allowance);
        if (is_paced) planning->credits[chore] -= work;
        vn_budget_spend(&planning->budget, work);
        idle = work ? 0 : idle + 1;
        planning->next_chore = (vn_chore)(idle == VN_CHORES ? 0 : (chore + 1) % VN_CHORES);
        if (idle == VN_CHORES) break;
        if (work) allowance = vn_budget_next_turn(&planning->budget);
    }
}
