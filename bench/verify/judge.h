// Decides whether a solver's answer to a query is right.
#ifndef VN_BENCH_VERIFY_JUDGE_H
#define VN_BENCH_VERIFY_JUDGE_H

#include "bench/solvers/solver.h"
#include "formats/scenario.h"

// The largest relative difference at which two costs still count as equal.
#define VN_COST_TOLERANCE 2e-7
#define VN_WALKER_COST_TOLERANCE 1e-4

typedef struct vn_judgement {
    double excess;  // the path's cost divided by the optimum, minus 1; 0 if there is no path
    vn_error fault; // for a wrong answer, names the solver, the query and the problem
} vn_judgement;

// Returns whether the solution is right. It must have the oracle's status. Any path must be legal, join the query's
// start and goal, cost what the solver reported, and be within the solver's bound of the optimum. `answer` must be for
// the solver's move rule.
bool vn_judge(const vn_solver *solver, const vn_scenario_query *query, const vn_answer *answer,
              const vn_solution *solution, vn_judgement *judgement);

// Like vn_judge, but compares with the query's published cost, which must exist, instead of the oracle's answer.
bool vn_judge_by_published(const vn_solver *solver, const vn_scenario_query *query, const vn_solution *solution,
                           vn_judgement *judgement);

// Writes into `fault` the solver's name and the query, followed by the cause.
void vn_describe_fault(const vn_solver *solver, const vn_scenario_query *query, const vn_error *cause, vn_error *fault);

// For a query that needs a search but whose optimal cost is unknown. It checks only that any path is legal and costs
// what the solver reported.
bool vn_judge_path_alone(const vn_solver *solver, const vn_scenario_query *query, const vn_solution *solution,
                         vn_judgement *judgement);

// Whether the oracle's answer matches the query's published cost, which must exist.
bool vn_fits_published(const vn_scenario_query *query, const vn_answer *answer);

#endif
