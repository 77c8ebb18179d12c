// One round of a flow field's flood. Each work item claims a few bricks at a time, and relaxes them with the library's
// own vector code.

enum { BRICKS_PER_CLAIM = 4 };

static __global vn_row *rows_in(__global const int *values, int slot) {
    return (__global vn_row *)values + (size_t)slot * VN_FLOW_ROWS;
}

VN_ROW_INLINE void pull_face(vn_row *rows, __global const vn_row *theirs, int face) {
    for (int at = 0; at < face_rows(face); at++) {
        vn_row *row = &rows[face_row(face, at)];
        *row = row_min(*row, offered_row(theirs[face_row(face ^ 1, at)], face ^ 1));
    }
}

// The lowest cost on a face that the neighbour there lacks, or VN_FLOW_UNREACHED.
VN_ROW_INLINE int lowest_lacking(const vn_row *rows, __global const vn_row *theirs, int face) {
    vn_row lowest = row_of(VN_FLOW_UNREACHED);
    for (int at = 0; at < face_rows(face); at++)
        lowest = lowest_accepted(lowest, offered_row(rows[face_row(face, at)], face), theirs[face_row(face ^ 1, at)]);
    return row_lowest(lowest);
}

// Returns where the costs have fallen since the brick's last visit.
VN_ROW_INLINE int load_brick(FLOW_PARAMETERS, __global int *values, int brick, vn_row *rows) {
    __global vn_brick_marks *own = &marks[brick];
    if (own->slot == VN_FLOW_ABSENT) {
        own->slot = atomic_inc(&rounds->slots);
        for (int row = 0; row < VN_FLOW_ROWS; row++) rows[row] = unreached_row(facts[brick].allowed[row]);
    } else {
        __global const vn_row *stored = rows_in(values, own->slot);
        for (int row = 0; row < VN_FLOW_ROWS; row++) rows[row] = stored[row];
    }
    int lowered = own->lowered;
    own->lowered = 0;
#pragma unroll
    for (int face = 0; face < VN_FLOW_FACES; face++)
        if (lowered >> face & 1) pull_face(rows, rows_in(values, marks[facts[brick].neighbours[face]].slot), face);
    for (int seed = facts[brick].first_seed; seed != VN_FLOW_ABSENT; seed = seeds[seed].next) {
        int cost = atomic_or(&seeds[seed].cost, 0), voxel = seeds[seed].voxel;
        vn_row lane = row_greater(row_and(row_lane_bits(), row_of(1 << voxel % 8)), row_of(0));
        rows[voxel / 8] = row_min(rows[voxel / 8], row_choose(lane, row_of(cost), row_of(VN_FLOW_UNREACHED)));
        lowered |= VN_FLOW_ANYWHERE;
    }
    return lowered;
}

static vn_move_rows moves_times(vn_flow_job job, int scale) {
    return (vn_move_rows){row_of(scale * job.straight), row_of(scale * job.edge), row_of(scale * job.corner)};
}

static void visit(FLOW_PARAMETERS, __global int *values, int brick) {
    __global const vn_brick_facts *own = &facts[brick];
    vn_row rows[VN_FLOW_ROWS], own_weights[VN_FLOW_ROWS];
    int lowered = load_brick(FLOW_ARGUMENTS, values, brick, rows);
    if (own->weights == VN_FLOW_ABSENT) {
        relax_brick(rows, own_weights, own->shape, lowered, moves_times(job, own->scale), false);
    } else {
        for (int row = 0; row < VN_FLOW_ROWS; row++) own_weights[row] = rows_in(weights, own->weights)[row];
        relax_brick(rows, own_weights, own->shape, lowered, moves_times(job, 1), true);
    }
    __global vn_row *stored = rows_in(values, marks[brick].slot);
    for (int row = 0; row < VN_FLOW_ROWS; row++) stored[row] = rows[row];
    marks[brick].passes_window = passes_window(rows);
    for (int seed = own->first_arrival; seed < own->first_arrival + own->arrival_count; seed++)
        take_link(FLOW_ARGUMENTS, seed, ((__global const int *)stored)[seeds[seed].exit_voxel]);
#pragma unroll
    for (int face = 0; face < VN_FLOW_FACES; face++) {
        int neighbour = own->neighbours[face];
        if (neighbour == VN_FLOW_ABSENT) continue;
        int slot = marks[neighbour].slot;
        int lowest =
            slot == VN_FLOW_ABSENT ? lowest_on_face(rows, face) : lowest_lacking(rows, rows_in(values, slot), face);
        wake_neighbour(FLOW_ARGUMENTS, neighbour, face, lowest);
    }
}

static void run_round(FLOW_PARAMETERS, __global int *values) {
    __global vn_flow_list *list = list_of(rounds, job.round);
    __global const int *listed = entries_of(job, entries, job.round);
    if (get_global_id(0) == 0) begin_round(job, rounds);
    int count = list->count, visits = 0;
    for (int first; (first = atomic_add(&list->taken, BRICKS_PER_CLAIM)) < count;)
        for (int at = first; at < min(first + BRICKS_PER_CLAIM, count); at++) {
            if (!claim(FLOW_ARGUMENTS, listed[at])) continue;
            visit(FLOW_ARGUMENTS, values, listed[at]);
            visits++;
        }
    atomic_add(&rounds->visits, visits);
}

// A launch of one work item has no other to wait for, so it goes on while there are few bricks.
__kernel void flow_round(FLOW_PARAMETERS, __global int *values) {
    for (int left = get_global_size(0) == 1 ? 1024 : 1; left--;) {
        run_round(FLOW_ARGUMENTS, values);
        if (!left) break;
        job.round++;
        int waiting = list_of(rounds, job.round)->count + list_of(rounds, job.round + 1)->count;
        if (!waiting || waiting >= 2 * VN_FLOW_FEW_BRICKS) break;
    }
}
