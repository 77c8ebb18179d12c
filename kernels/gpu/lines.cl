// The distance transform along y, by the lower envelopes of Meijster, Roerdink and Hesselink (2000). The pass along x
// runs the same kernels on transposed slices, so size_x and size_y describe the slices as they are stored. Adjacent
// work items have adjacent lines, which coalesces their accesses.
//
// If there are too few lines to fill the device, or they are long, each is cut into bands with a work item for each.
// One kernel finds the envelope of each band's sites over the whole line. The next merges those envelopes over each
// band's positions.

#define NO_SEGMENT 0xffffffffu // fills the rest of a band's stack, and starts after every position

// A segment of a lower envelope: from position `start` onward, `site` is the nearest site found so far.
typedef struct {
    int site, start;
    uint square;
} envelope_segment;

// A lower envelope over the positions in [from, to). Its segments are a stack in global memory, which is strided as a
// line is. It never holds more segments than it has positions, or than it was offered sites.
typedef struct {
    int from, to, depth;
    envelope_segment top;
} lower_envelope;

typedef struct {
    int line;     // the index of the line's first voxel, or -1 if the work item has no line
    int from, to; // the band's positions
} line_band;

// A warp has adjacent lines, and consecutive warps have the bands of those lines. So a launch holds whole lines, and
// the host can bound its work by theirs, however unevenly that falls on their bands.
line_band own_band(vn_job job) {
    int item = item_number(job), warp = item / VN_GPU_WARP;
    int line = warp / job.bands * VN_GPU_WARP + item % VN_GPU_WARP, slice = line / job.size_x;
    line_band band;
    band.line = slice < job.slices ? slice * job.size_y * job.size_x + line % job.size_x : -1;
    band.from = warp % job.bands * job.band_length;
    band.to = min(band.from + job.band_length, job.size_y);
    return band;
}

uint square_at(int is_box, envelope_segment from, int position) {
    return COMBINE(is_box, from.square, axis_square(position - from.site));
}

int site_of(uint packed) { return (int)(packed & 0xffffu); }
int start_of(uint packed) { return (int)(packed >> 16); }

envelope_segment unpack_segment(vn_job job, __global const uint *squares, uint packed) {
    envelope_segment found = {site_of(packed), start_of(packed), squares[site_of(packed) * job.size_x]};
    return found;
}

// Returns the first position at which `later` is at least as near as `earlier`, or `end` if there is none before that.
// Binary search works for both spheres and boxes, and needs no division or 64-bit arithmetic.
int takeover(int is_box, envelope_segment earlier, envelope_segment later, int end) {
    int low = earlier.start + 1, high = end;
    while (low < high) {
        int middle = (low + high) / 2;
        if (square_at(is_box, later, middle) <= square_at(is_box, earlier, middle)) high = middle;
        else low = middle + 1;
    }
    return low;
}

// Sites must be offered in increasing order.
void offer_site(vn_job job, __global const uint *squares, __global uint *stack, lower_envelope *envelope, int site) {
    envelope_segment next = {site, envelope->from, squares[site * job.size_x]}, top = envelope->top;
    if (next.square == (uint)VN_FAR) return;
    int depth = envelope->depth;
    while (depth > 0 && square_at(job.is_box, next, top.start) <= square_at(job.is_box, top, top.start))
        if (--depth > 0) top = unpack_segment(job, squares, stack[(depth - 1) * job.size_x]);
    if (depth > 0) next.start = takeover(job.is_box, top, next, envelope->to);
    if (next.start < envelope->to) {
        top = next;
        stack[depth++ * job.size_x] = (uint)top.site | (uint)top.start << 16;
    }
    envelope->top = top;
    envelope->depth = depth;
}

__kernel void envelope_bands(vn_job job, __global const uint *squares, __global uint *stacks) {
    line_band band = own_band(job);
    if (band.line < 0) return;
    __global uint *stack = stacks + band.line + band.from * job.size_x;
    lower_envelope envelope = {0, job.size_y, 0, {0, 0, 0}};
    for (int site = band.from; site < band.to; site++) offer_site(job, squares + band.line, stack, &envelope, site);
    for (int depth = envelope.depth; depth < band.to - band.from; depth++) stack[depth * job.size_x] = NO_SEGMENT;
}

// Offers those sites of a band's envelope that are its nearest at some position of `envelope`.
void offer_band(vn_job job, __global const uint *squares, __global const uint *band_stack, int length,
                __global uint *stack, lower_envelope *envelope) {
    int low = 0, high = length;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (start_of(band_stack[middle * job.size_x]) <= envelope->from) low = middle;
        else high = middle;
    }
    for (; low < length; low++) {
        uint packed = band_stack[low * job.size_x];
        if (start_of(packed) >= envelope->to) break;
        offer_site(job, squares, stack, envelope, site_of(packed));
    }
}

// With one band, `stacks` is not read.
__kernel void transform_lines(vn_job job, __global const uint *squares, __global const uint *stacks,
                              __global uint *result) {
    line_band band = own_band(job);
    if (band.line < 0) return;
    squares += band.line;
    // The stack lies where the results go. Segment number n starts at the band's position n or later, so writing the
    // results backwards overwrites only segments that have been read.
    __global uint *stack = result + band.line + band.from * job.size_x;
    lower_envelope envelope = {band.from, band.to, 0, {0, 0, 0}};
    if (job.bands == 1) {
        for (int site = 0; site < job.size_y; site++) offer_site(job, squares, stack, &envelope, site);
    } else {
        for (int from = 0; from < job.size_y; from += job.band_length)
            offer_band(job, squares, stacks + band.line + from * job.size_x, min(job.band_length, job.size_y - from),
                       stack, &envelope);
    }
    envelope_segment top = {0, band.to, 0};
    for (int position = band.to - 1; position >= band.from; position--) {
        if (position < top.start && envelope.depth > 0)
            top = unpack_segment(job, squares, stack[--envelope.depth * job.size_x]);
        result[band.line + position * job.size_x] =
            position < top.start ? (uint)VN_FAR : square_at(job.is_box, top, position);
    }
}
