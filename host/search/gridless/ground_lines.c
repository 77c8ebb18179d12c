#include "search/gridless/ground_lines.h"

// What a line has overlapped so far.
typedef struct ground_survey {
    int64_t lowest, highest;
    uint32_t tags, differences;
} ground_survey;

VN_INLINE void note_node(ground_survey *survey, const vn_ground_node *node, const vn_ground_node *first) {
    survey->lowest = vn_min(survey->lowest, node->w - first->w);
    survey->highest = vn_max(survey->highest, node->w - first->w);
    survey->tags |= node->area.tags;
    survey->differences |= (uint32_t)(node->area.sixteenths ^ first->area.sixteenths);
}

// This is the walk of vn_ground_has_line, with a survey on the way.
vn_range_line vn_trace_ground_line(const vn_gridless *range, vn_ground_id from, vn_ground_id to) {
    const vn_ground *ground = &range->level->ground;
    const vn_ground_node *nodes = ground->nodes, *first = &nodes[from], *goal = &nodes[to], *at = first;
    int64_t u = abs(goal->u - first->u), v = abs(goal->v - first->v), end = vn_max(u, 1) * vn_max(v, 1);
    if (!u && !v) return VN_BLOCKED_LINE;
    int u_side = goal->u < first->u, v_side = 2 + (goal->v < first->v);
    int ahead = u && v ? vn_diagonal_way(u_side, v_side) : u ? u_side : v_side;
    int64_t u_between = u ? vn_max(v, 1) : 2 * end, v_between = v ? vn_max(u, 1) : 2 * end;
    int64_t climb = goal->w - first->w, tolerance = vn_ground_tolerance(ground) * end;
    ground_survey survey = {0};
    for (int64_t u_next = u_between, v_next = v_between;;) {
        if (!vn_step_from(at, ahead)) return VN_BLOCKED_LINE;
        note_node(&survey, &nodes[at->next[ahead]], first);
        if (u && v) {
            note_node(&survey, &nodes[at->next[u_side]], first);
            note_node(&survey, &nodes[at->next[v_side]], first);
        }
        int64_t time = vn_min(u_next, v_next), crosses_u = u_next == time, crosses_v = v_next == time;
        at = &nodes[at->next[crosses_u & crosses_v ? ahead : crosses_v ? v_side : u_side]];
        if (time >= end) break;
        if (llabs((at->w - first->w) * end - climb * time) > tolerance) return VN_BLOCKED_LINE;
        u_next += u_between & -crosses_u;
        v_next += v_between & -crosses_v;
    }
    if (at != goal || survey.tags & range->forbidden) return VN_BLOCKED_LINE;
    if (survey.differences) return (vn_range_line){vn_ground_line_cost(ground, from, to), false, 0, 0};
    return (vn_range_line){vn_ground_distance(ground, first, goal) * first->area.sixteenths / VN_SIXTEENTHS,
                           vn_is_narrow_band(ground, survey.lowest, survey.highest), (int8_t)survey.lowest,
                           (int8_t)survey.highest};
}
