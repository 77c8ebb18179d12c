// The transform along 16 parallel lines: at each position, the least of any site's square combined with its offset.
//
// The best site never moves backwards as the position advances (the matrix is monotone, in the sense of Aggarwal and
// others, 1987). So the best sites at every 16th position are found by bisection, with a line in each lane. Between
// two of those, the few sites that remain are all tried, with a position in each lane. Input thus runs across the lines
// and output along them, and each pass leaves its results turned the way that the next one reads them.

typedef struct {
    int count;                    // of sites
    __global int *positions;      // of the sites, rising
    __global uint16 *squares;     // of the sites; a lane for each line
    __global int16 *splits;       // the best site at every 16th position, and one more entry
    __global const uint *offsets; // axis_square, for negative indices too
} line_set;

INLINE __global int *lanes_of(__global int16 *vector) { return (__global int *)vector; }

INLINE uint site_square(line_set lines, int site, int line) {
    return ((__global const uint *)(lines.squares + site))[line];
}

INLINE int16 best_sites_together(line_set lines, bool is_box, int position, int first, int last) {
    uint16 least = UINT_MAX;
    int16 best = first;
    for (int site = first; site <= last; site++) {
        uint16 square = COMBINE(is_box, lines.squares[site], (uint16)(lines.offsets[position - lines.positions[site]]));
        least = min(least, square);
        best = square == least ? (int16)(site) : best;
    }
    return best;
}

INLINE int best_site_alone(line_set lines, bool is_box, int position, int line, int one_end, int other_end) {
    uint least = UINT_MAX;
    int best = one_end;
    for (int site = min(one_end, other_end); site <= max(one_end, other_end); site++) {
        uint square = COMBINE(is_box, site_square(lines, site, line), lines.offsets[position - lines.positions[site]]);
        best = square <= least ? site : best;
        least = min(least, square);
    }
    return best;
}

INLINE void split_between(line_set lines, bool is_box, int block, __global int16 *before, __global int16 *after) {
    int16 low = min(*before, *after), high = max(*before, *after);
    int first = lowest_lane(low), last = highest_lane(high), position = block * VN_CPU_LANES;
    // Lines that disagree widely are searched one by one, or the time could grow with the square of their length.
    if (last - first <= sum_of_lanes(high - low) + 4 * VN_CPU_LANES) {
        lines.splits[block] = best_sites_together(lines, is_box, position, first, last);
        return;
    }
    for (int line = 0; line < VN_CPU_LANES; line++)
        lanes_of(lines.splits + block)[line] =
            best_site_alone(lines, is_box, position, line, lanes_of(before)[line], lanes_of(after)[line]);
}

// There is at least one site.
INLINE void find_splits(line_set lines, bool is_box, int blocks) {
    lines.splits[0] = 0;
    lines.splits[blocks] = lines.count - 1;
    for (int step = 1 << (31 - clz(blocks)); step > 0; step /= 2)
        for (int block = step; block < blocks; block += 2 * step)
            split_between(lines, is_box, block, lines.splits + block - step, lines.splits + min(block + step, blocks));
}

// The squares at 16 positions of one line.
INLINE uint16 block_squares(line_set lines, bool is_box, int block, int line) {
    int one_end = lanes_of(lines.splits + block)[line], other_end = lanes_of(lines.splits + block + 1)[line];
    __global const uint *offsets = lines.offsets + block * VN_CPU_LANES;
    uint16 least = (uint)VN_FAR;
    for (int site = min(one_end, other_end); site <= max(one_end, other_end); site++) {
        uint16 offset = ((__global const loose_uint16 *)(offsets - lines.positions[site]))->value;
        least = min(least, COMBINE(is_box, (uint16)(site_square(lines, site, line)), offset));
    }
    return least;
}
