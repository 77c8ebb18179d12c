// The distance transform along z. A layer is 32 slices, and each work item has one layer of one column, so that a long
// thin level has as many items as a cube. Adjacent items have adjacent columns.

// Writes one bit for each slice of the layer.
__kernel void pack_layers(vn_job job, __global uint *layers, ARRAY_PARAMETER(solid)) {
    int item = item_number(job), area = job.size_x * job.size_y, first = item / area * VN_GPU_LAYER;
    if (first >= job.slices) return;
    int x = item % job.size_x, y = item % area / job.size_x;
    uint bits = 0;
    for (int bit = 0; bit < min((int)VN_GPU_LAYER, job.slices - first); bit++)
        bits |= (WORD(solid, ((first + bit) * job.size_y + y) * job.row_words + x / 32) >> x % 32 & 1) << bit;
    layers[item] = bits;
}

int highest_bit(uint bits) { return 31 - (int)clz(bits); }
int lowest_bit(uint bits) { return highest_bit(bits & (0 - bits)); }

// Returns the z of the nearest solid in a column beyond a layer: below it if `step` is -1, and above it if 1.
int solid_beyond(vn_job job, __global const uint *layers, ARRAY_PARAMETER(carries), int column, int layer, int step) {
    for (layer += step; layer >= 0 && layer * VN_GPU_LAYER < job.slices; layer += step) {
        uint bits = layers[layer * job.size_x * job.size_y + column];
        if (bits) return job.first_z + layer * VN_GPU_LAYER + (step < 0 ? highest_bit(bits) : lowest_bit(bits));
    }
    if (!job.has_carries) return step < 0 ? (int)VN_NONE_BELOW : (int)VN_NONE_ABOVE;
    int at = (int)carry_index(job, step > 0, column % job.size_x, column / job.size_x);
    return as_int(WORD(carries, at / 2) << (at % 2 ? 0 : 16)) >> 16; // a word holds two signed values
}

__kernel void sweep_layers(vn_job job, __global const uint *layers, __global uint *squares, ARRAY_PARAMETER(carries)) {
    int item = item_number(job), area = job.size_x * job.size_y, column = item % area, layer = item / area;
    int first = layer * VN_GPU_LAYER;
    if (first >= job.slices) return;
    int below = solid_beyond(job, layers, ARRAY_ARGUMENT(carries), column, layer, -1);
    int above = solid_beyond(job, layers, ARRAY_ARGUMENT(carries), column, layer, 1);
    uint ahead = layers[item];
    for (int slice = first; slice < min(first + VN_GPU_LAYER, job.slices); slice++, ahead >>= 1) {
        int z = job.first_z + slice;
        if (ahead & 1) below = z;
        int gap = min(z - below, ahead ? lowest_bit(ahead) : above - z);
        squares[slice * area + column] = gap < VN_NO_GAP ? axis_square(gap) : (uint)VN_FAR;
    }
}
