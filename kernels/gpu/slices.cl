// Transposes the slices for the distance transform along x, and turns that pass's transposed squares into the result.

// The tile's odd pitch avoids local memory bank conflicts.
enum { TILE_CELLS = VN_GPU_TILE * VN_GPU_TILE, TILE_PITCH = VN_GPU_TILE + 1 };

// Copies the work-group's tile of slices that are `width` by `height` as stored. Returns where the tile begins.
int3 load_square_tile(vn_job job, __global const uint *squares, int width, int height, __local uint *tile) {
    int number = group_number(job), across = divide_up(width, VN_GPU_TILE), down = divide_up(height, VN_GPU_TILE);
    int3 at = (int3)(number % across * VN_GPU_TILE, number / across % down * VN_GPU_TILE, number / across / down);
    for (int cell = (int)get_local_id(0); cell < TILE_CELLS; cell += (int)get_local_size(0)) {
        int i = cell % VN_GPU_TILE, j = cell / VN_GPU_TILE;
        if (at.x + i < width && at.y + j < height)
            tile[j * TILE_PITCH + i] = squares[(at.z * height + at.y + j) * width + at.x + i];
    }
    return at;
}

__kernel void transpose_slices(vn_job job, __global const uint *squares, __global uint *transposed) {
    __local uint tile[VN_GPU_TILE * TILE_PITCH];
    int3 at = load_square_tile(job, squares, job.size_x, job.size_y, tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int cell = (int)get_local_id(0); cell < TILE_CELLS; cell += (int)get_local_size(0)) {
        int j = cell % VN_GPU_TILE, i = cell / VN_GPU_TILE, x = at.x + i, y = at.y + j;
        if (x < job.size_x && y < job.size_y)
            transposed[(at.z * job.size_x + x) * job.size_y + y] = tile[j * TILE_PITCH + i];
    }
}

float distance_of(vn_job job, uint square, int x, int y, int z) {
    if (job.is_closed) {
        int edge = min(to_edge(x, job.size_x), min(to_edge(y, job.size_y), to_edge(z, job.size_z)));
        square = min(square, axis_square(edge + 1));
    }
    return square == (uint)VN_FAR ? INFINITY : sqrt((float)square) * job.half_voxel;
}

__kernel void write_distances(vn_job job, __global const uint *transposed, ARRAY_PARAMETER(distances)) {
    __local uint tile[VN_GPU_TILE * TILE_PITCH];
    int3 at = load_square_tile(job, transposed, job.size_y, job.size_x, tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int cell = (int)get_local_id(0); cell < TILE_CELLS; cell += (int)get_local_size(0)) {
        int j = cell % VN_GPU_TILE, i = cell / VN_GPU_TILE, x = at.y + j, y = at.x + i;
        if (x < job.size_x && y < job.size_y)
            WORD(distances, (at.z * job.size_y + y) * job.size_x + x) =
                as_uint(distance_of(job, tile[j * TILE_PITCH + i], x, y, job.first_z + at.z));
    }
}

// Each work item produces one word. Adjacent items have adjacent rows, whose transposed squares are adjacent.
__kernel void keep_by_threshold(vn_job job, __global const uint *transposed, ARRAY_PARAMETER(passable)) {
    int item = item_number(job), y = item % job.size_y, word = item / job.size_y % job.row_words;
    int slice = item / job.size_y / job.row_words;
    if (slice >= job.slices) return;
    uint close = 0;
    for (int x = 32 * word; x < min(32 * word + 32, job.size_x); x++)
        if (transposed[(slice * job.size_x + x) * job.size_y + y] <= job.threshold) close |= 1u << x % 32;
    WORD(passable, (slice * job.size_y + y) * job.row_words + word) &= job.output == VN_KEEP_NEAR ? close : ~close;
}
