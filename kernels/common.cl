// What both sets of kernels use. The macros serve scalars and vectors alike.

#define COMBINE(is_box, a, b) ((is_box) ? max((a), (b)) : (a) + (b))

int divide_up(int value, int by) { return (value + by - 1) / by; }

// What a solid that is `offset` voxels away along one axis adds to a square.
uint axis_square(int offset) {
    int halves = max(2 * max(offset, -offset) - 1, 0);
    return (uint)(halves * halves);
}

// The voxels between `at` and the nearer end of an axis.
int to_edge(int at, int size) { return min(at, size - 1 - at); }

// The bits of word number `word` whose x is in [from, to).
uint span_bits(int word, int from, int to) {
    int low = max(from - 32 * word, 0), high = min(to - 32 * word, 32);
    return low < high ? (0xffffffffu << low) & (0xffffffffu >> (32 - high)) : 0u;
}

// The carries hold a z for each bit of a slice, in two planes: the nearest solid below the slab, then above it.
size_t carry_index(vn_job job, int plane, int x, int y) {
    return ((size_t)plane * job.size_y + y) * (32 * job.row_words) + x;
}
