// Helpers for both the CPU and the GPU kernels. The macro works on both scalars and vectors.

#define COMBINE(is_box, a, b) ((is_box) ? max((a), (b)) : (a) + (b))

// The host folds a long 1D range into two dimensions, and may split it between launches. It rounds the number of items
// up to whole work-groups, so kernels must check item_number against their own count.
int group_number(vn_job job) { return job.first_group + (int)(get_group_id(1) * get_num_groups(0) + get_group_id(0)); }
int item_number(vn_job job) { return group_number(job) * (int)get_local_size(0) + (int)get_local_id(0); }

int divide_up(int value, int by) { return (value + by - 1) / by; }

// Returns what a solid that is `offset` voxels away along one axis contributes to the squared distance.
uint axis_square(int offset) {
    int halves = max(2 * max(offset, -offset) - 1, 0);
    return (uint)(halves * halves);
}

// Returns the number of voxels between `at` and the nearer end of the axis.
int to_edge(int at, int size) { return min(at, size - 1 - at); }

// Returns the mask of the bits of word number `word` whose x is in [from, to).
uint span_bits(int word, int from, int to) {
    int low = max(from - 32 * word, 0), high = min(to - 32 * word, 32);
    return low < high ? (0xffffffffu << low) & (0xffffffffu >> (32 - high)) : 0u;
}

// The carries are two planes with one z for each bit of a slice: the nearest solid below the slab, then the nearest
// above it.
size_t carry_index(vn_job job, int plane, int x, int y) {
    return ((size_t)plane * job.size_y + y) * (32 * job.row_words) + x;
}
