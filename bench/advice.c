#include "bench/advice.h"

#include "bench/record.h"

#include <string.h>

static const double ALLOWANCES[] = {0, 0.01, 0.05, 0.10};

static const vn_planner_options *options_of(const vn_plan *plan, const json_t *result) {
    const vn_setting *setting = plan->settings;
    while (strcmp(setting->name, vn_text_at(result, "setting")) != 0) setting++;
    return &setting->options;
}

// Optimal means by construction: a weighted search that happened to find only optimal paths is not.
static json_t *choose(const vn_plan *plan, const json_t *results, vn_rule rule, double allowance) {
    const char *best = NULL;
    bool is_promised = false;
    VN_EACH(result, results) {
        const vn_planner_options *options = options_of(plan, result);
        if (vn_number_at(result, "wrong") > 0 || !vn_same_rule(vn_rule_of(options), rule)) continue;
        is_promised = vn_search_bound(options) <= 1 + allowance;
        if (is_promised || (allowance > 0 && vn_number_at(result, "worst_excess") <= allowance)) {
            best = vn_text_at(result, "setting");
            break;
        }
    }
    return json_pack("{si ss sf ss? sb}", "neighbours", rule.neighbours, "corners",
                     vn_choice_at(VN_AXIS_CORNERS, (int)rule.corners)->name, "within", allowance, "setting", best,
                     "is_promised", is_promised);
}

json_t *vn_advise(const vn_measurement *measurement, const json_t *results) {
    json_t *advice = json_array();
    for (int rule = 0; rule < measurement->rule_count; rule++)
        for (size_t i = 0; i < VN_COUNT(ALLOWANCES); i++)
            json_array_append_new(advice,
                                  choose(measurement->plan, results, measurement->rules[rule].rule, ALLOWANCES[i]));
    return advice;
}

bool vn_without_landmarks(const vn_planner_options *options, vn_planner_options *plain) {
    vn_planner_options defaults;
    vn_planner_options_init(&defaults, sizeof defaults);
    *plain = *options;
    plain->heuristic = defaults.heuristic;
    plain->landmarks = defaults.landmarks;
    plain->landmark_bytes = defaults.landmark_bytes;
    return options->heuristic == VN_HEURISTIC_LANDMARK;
}

void vn_add_paybacks(const vn_plan *plan, const json_t *results) {
    VN_EACH(result, results) {
        vn_planner_options plain;
        if (!vn_without_landmarks(options_of(plan, result), &plain)) continue;
        char name[VN_SEARCH_NAME_BYTES];
        vn_search_name(&plain, name);
        const json_t *other = vn_find_record(results, "setting", name);
        double saved_us = vn_number_at(other, "mean_us") - vn_number_at(result, "mean_us");
        double spent_us = (vn_number_at(result, "setup_ms") - vn_number_at(other, "setup_ms")) * 1e3;
        if (isnan(saved_us)) continue;
        json_t *queries = saved_us > 0 ? json_integer((json_int_t)fmax(1, ceil(spent_us / saved_us))) : json_null();
        json_object_set_new(result, "payback", json_pack("{ss so}", "against", name, "queries", queries));
    }
}

// NULL unless the setting was timed on every ranked level.
static json_t *rank_setting(const char *name, const json_t *levels) {
    double logarithms = 0, count = 0, lowest = INFINITY, highest = 0, worst_excess = 0;
    VN_EACH(level, levels) {
        if (!vn_true_at(level, "is_ranked")) continue;
        const json_t *result = vn_find_record(json_object_get(level, "results"), "setting", name);
        double speedup = vn_number_at(result, "speedup");
        if (isnan(speedup)) return NULL;
        logarithms += log(speedup);
        count++;
        lowest = fmin(lowest, speedup);
        highest = fmax(highest, speedup);
        worst_excess = fmax(worst_excess, vn_number_at(result, "worst_excess"));
    }
    if (count == 0) return NULL;
    return json_pack("{ss sf sf sf so}", "setting", name, "speedup", exp(logarithms / count), "lowest", lowest,
                     "highest", highest, "worst_excess", vn_record_number(worst_excess));
}

json_t *vn_rank(const vn_plan *plan, const json_t *levels) {
    json_t *ranking = json_array();
    for (int i = 0; i < plan->count; i++) {
        json_t *entry = rank_setting(plan->settings[i].name, levels);
        if (entry) vn_insert_in_order(ranking, entry, "speedup", -1);
    }
    return ranking;
}
