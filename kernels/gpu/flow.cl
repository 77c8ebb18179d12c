// One round of a flow field's flood. A work group relaxes one brick at a time in local memory, by sweeping planes along
// each axis in both directions. Each work item has one voxel of the plane.

// What a work group holds of its brick.
typedef struct local_brick {
    int values[VN_FLOW_VOXELS];
    uint moves[VN_FLOW_VOXELS];     // each voxel's legal moves, numbered as in the library
    ushort weights[VN_FLOW_VOXELS]; // a move's cost is multiplied by half the sum of its two ends' weights
    uchar allowed[VN_FLOW_ROWS];
    int lowest[VN_FLOW_FACES];
    int last_change; // the number of the latest sweep that lowered a cost
    int is_due, is_new, lowered, slot;
} local_brick;

#define FOR_OWN(item, count) for (int item = (int)get_local_id(0); item < (count); item += (int)get_local_size(0))

// The voxel at a depth below a face. `spot` numbers the 64 voxels of a plane.
static int voxel_under(int face, int depth, int spot) {
    int along = face % 2 ? 7 - depth : depth;
    return face < 2 ? along + 8 * spot : face < 4 ? spot % 8 + 8 * along + spot / 8 * 64 : spot + 64 * along;
}

// The moves whose whole bounding box is passable and inside the brick.
static uint legal_moves(__local const uchar *allowed, int voxel) {
    uint around = 0;
    for (int row = 0; row < 9; row++) {
        int y = voxel / 8 % 8 + row % 3 - 1, z = voxel / 64 + row / 3 - 1;
        if ((uint)y < 8 && (uint)z < 8) around |= ((uint)allowed[y + 8 * z] << 1 >> voxel % 8 & 7) << 3 * row;
    }
    around &= (around >> 1 & 0x1249249u) * 7;
    around &= (around >> 3 & 0x01c0e07u) * 0x49;
    return around & (around >> 9 & 0x1ffu) * 0x40201;
}

// Takes the nine moves that come from the side of a face. Returns whether the cost fell.
static bool relax_voxel(vn_flow_job job, __local local_brick *own, int face, int voxel) {
    int old = own->values[voxel], best = old, back = face % 2 ? 1 : -1;
    uint moves = own->moves[voxel];
    for (int side = 0; side < 9; side++) {
        int a = side % 3 - 1, b = side / 3 - 1, axes = 1 + (a != 0) + (b != 0);
        int3 step = face < 2 ? (int3)(back, a, b) : face < 4 ? (int3)(a, back, b) : (int3)(a, b, back);
        if (!(moves >> (13 + step.x + 3 * step.y + 9 * step.z) & 1)) continue;
        int from = voxel + step.x + 8 * step.y + 64 * step.z;
        int length = axes == 1 ? job.straight : axes == 2 ? job.edge : job.corner;
        best = min(best, own->values[from] + (own->weights[from] + own->weights[voxel]) / 2 * length);
    }
    own->values[voxel] = best;
    return best < old;
}

// Sweeps until a turn through all six directions changes nothing, or until the visit's sweeps are used up.
static void relax_brick(vn_flow_job job, __local local_brick *own) {
    int first_face = 31 - (int)clz(own->lowered | 1);
    for (int sweep = 0, end = VN_FLOW_FACES; sweep < end; sweep++) {
        int face = (first_face + sweep) % VN_FLOW_FACES;
        for (int depth = 1; depth < 8; depth++) {
            FOR_OWN(spot, VN_FLOW_ROWS)
            if (relax_voxel(job, own, face, voxel_under(face, depth, spot))) atomic_max(&own->last_change, sweep);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        end = min(own->last_change + VN_FLOW_FACES, (int)VN_FLOW_MOST_SWEEPS);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

#define VALUE(slot, voxel) (*(__global int *)&WORD(values, (slot)*VN_FLOW_VOXELS + (voxel)))

// One work item does this for its group.
static void open_brick(FLOW_PARAMETERS, int brick, __local local_brick *own) {
    own->is_due = claim(FLOW_ARGUMENTS, brick);
    if (!own->is_due) return;
    own->is_new = marks[brick].slot == VN_FLOW_ABSENT;
    if (own->is_new) marks[brick].slot = atomic_inc(&rounds->slots);
    own->slot = marks[brick].slot;
    own->lowered = marks[brick].lowered;
    own->last_change = marks[brick].lowered = marks[brick].passes_window = 0;
    for (int face = 0; face < VN_FLOW_FACES; face++) own->lowest[face] = VN_FLOW_UNREACHED;
    atomic_inc(&rounds->visits);
}

static void load_brick(FLOW_PARAMETERS, ARRAY_PARAMETER(values), __global const vn_brick_facts *brick,
                       __local local_brick *own) {
    FOR_OWN(row, VN_FLOW_ROWS) own->allowed[row] = brick->allowed[row];
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN(voxel, VN_FLOW_VOXELS) {
        int unreached = own->allowed[voxel / 8] >> voxel % 8 & 1 ? VN_FLOW_UNREACHED : VN_FLOW_BLOCKED;
        own->values[voxel] = own->is_new ? unreached : VALUE(own->slot, voxel);
        own->moves[voxel] = legal_moves(own->allowed, voxel);
        own->weights[voxel] =
            brick->weights == VN_FLOW_ABSENT ? brick->scale : 2 * weights[brick->weights * VN_FLOW_VOXELS + voxel];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN(item, VN_FLOW_FACES * VN_FLOW_ROWS) {
        int face = item / VN_FLOW_ROWS, spot = item % VN_FLOW_ROWS;
        if (!(own->lowered >> face & 1)) continue;
        int cost = VALUE(marks[brick->neighbours[face]].slot, voxel_under(face ^ 1, 0, spot));
        if (cost >= 0) atomic_min(&own->values[voxel_under(face, 0, spot)], cost);
    }
    if (get_local_id(0) == 0)
        for (int seed = brick->first_seed; seed != VN_FLOW_ABSENT; seed = seeds[seed].next)
            atomic_min(&own->values[seeds[seed].voxel], atomic_or(&seeds[seed].cost, 0));
    barrier(CLK_LOCAL_MEM_FENCE);
}

static void store_brick(FLOW_PARAMETERS, ARRAY_PARAMETER(values), int number, __local local_brick *own) {
    __global const vn_brick_facts *brick = &facts[number];
    FOR_OWN(voxel, VN_FLOW_VOXELS) {
        int cost = VALUE(own->slot, voxel) = own->values[voxel];
        if (cost >= VN_FLOW_WINDOW && cost < VN_FLOW_UNREACHED) atomic_or(&marks[number].passes_window, 1);
    }
    FOR_OWN(at, brick->arrival_count) {
        int seed = brick->first_arrival + at;
        take_link(FLOW_ARGUMENTS, seed, own->values[seeds[seed].exit_voxel]);
    }
    FOR_OWN(item, VN_FLOW_FACES * VN_FLOW_ROWS) {
        int face = item / VN_FLOW_ROWS, spot = item % VN_FLOW_ROWS, cost = own->values[voxel_under(face, 0, spot)];
        if (brick->neighbours[face] == VN_FLOW_ABSENT || cost < 0) continue;
        int slot = marks[brick->neighbours[face]].slot;
        if (slot == VN_FLOW_ABSENT || cost < VALUE(slot, voxel_under(face ^ 1, 0, spot)))
            atomic_min(&own->lowest[face], cost);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN(face, VN_FLOW_FACES) wake_neighbour(FLOW_ARGUMENTS, brick->neighbours[face], face, own->lowest[face]);
    bool is_unfinished = own->last_change + VN_FLOW_FACES > VN_FLOW_MOST_SWEEPS;
    if (is_unfinished && get_local_id(0) == 0) activate(FLOW_ARGUMENTS, number, list_of(rounds, job.round)->lowest_key);
}

__kernel void flow_round(FLOW_PARAMETERS, ARRAY_PARAMETER(values)) {
    __local local_brick own;
    if (get_global_id(0) == 0) begin_round(job, rounds);
    int count = list_of(rounds, job.round)->count;
    for (int at = (int)get_group_id(0); at < count; at += (int)get_num_groups(0)) {
        int brick = entries_of(job, entries, job.round)[at];
        if (get_local_id(0) == 0) open_brick(FLOW_ARGUMENTS, brick, &own);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (own.is_due) {
            load_brick(FLOW_ARGUMENTS, ARRAY_ARGUMENT(values), &facts[brick], &own);
            relax_brick(job, &own);
            store_brick(FLOW_ARGUMENTS, ARRAY_ARGUMENT(values), brick, &own);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
