// The lists of active bricks, for both the CPU and the GPU kernel.

#define FLOW_PARAMETERS                                                                                                \
    vn_flow_job job, __global vn_flow_rounds *rounds, __global int *entries, __global const vn_brick_facts *facts,     \
        __global vn_brick_marks *marks, __global vn_device_seed *seeds, __global const int *weights
#define FLOW_ARGUMENTS job, rounds, entries, facts, marks, seeds, weights

static __global vn_flow_list *list_of(__global vn_flow_rounds *rounds, int round) {
    return &rounds->lists[round % VN_FLOW_LISTS];
}

static __global int *entries_of(vn_flow_job job, __global int *entries, int round) {
    return entries + (size_t)(round % VN_FLOW_LISTS) * job.bricks;
}

// One work item calls this in each round.
static void begin_round(vn_flow_job job, __global vn_flow_rounds *rounds) {
    __global vn_flow_list *spent = list_of(rounds, job.round + VN_FLOW_LISTS - 1);
    spent->count = spent->taken = spent->due = 0;
    spent->lowest_key = VN_FLOW_NO_KEY;
    rounds->next_round = job.round + 1;
}

// Notes a key in the list of the brick's next round, and adds the brick to that list if `is_new`.
static void list_brick(FLOW_PARAMETERS, int brick, int key, bool is_new) {
    int round = job.round + 1 + ((job.round + 1 + facts[brick].colour) & 1);
    __global vn_flow_list *list = list_of(rounds, round);
    atomic_min(&list->lowest_key, key);
    if (is_new) entries_of(job, entries, round)[atomic_inc(&list->count)] = brick;
}

static void activate(FLOW_PARAMETERS, int brick, int key) {
    int old = atomic_min(&marks[brick].key, key);
    if (key < old) list_brick(FLOW_ARGUMENTS, brick, key, old == VN_FLOW_NO_KEY);
}

// `lowest` is the lowest cost on a face that the neighbour there lacks.
static void wake_neighbour(FLOW_PARAMETERS, int neighbour, int face, int lowest) {
    if (lowest > job.last_key) return;
    atomic_or(&marks[neighbour].lowered, 1 << (face ^ 1));
    activate(FLOW_ARGUMENTS, neighbour, lowest);
}

// Whether a listed brick is due in this round, and the round has room for it. If not, it goes on a later list. A link
// may lower its key meanwhile.
static bool claim(FLOW_PARAMETERS, int brick) {
    __global vn_flow_list *list = list_of(rounds, job.round);
    int key = atomic_or(&marks[brick].key, 0);
    if (key - list->lowest_key > job.delta ||
        (list->count > job.most_visits && atomic_inc(&list->due) >= job.most_visits)) {
        list_brick(FLOW_ARGUMENTS, brick, key, true);
        return false;
    }
    atomic_xchg(&marks[brick].key, VN_FLOW_NO_KEY);
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    return true;
}

// Takes a link backward, from the cost at the voxel where it arrives.
static void take_link(FLOW_PARAMETERS, int number, int exit_cost) {
    __global vn_device_seed *seed = &seeds[number];
    if (seed->brick == VN_FLOW_ABSENT || exit_cost < 0 || exit_cost > job.last_key - seed->link_cost) return;
    int cost = exit_cost + seed->link_cost;
    if (atomic_min(&seed->cost, cost) <= cost) return;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    activate(FLOW_ARGUMENTS, seed->brick, cost);
}
