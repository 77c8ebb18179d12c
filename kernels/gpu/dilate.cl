// Computes passable bits by dilating the solid bits with two balls. A work-group copies a tile of solid words and its
// halo to local memory, and each work item then produces a few of the tile's words. A tile with no solid near it is not
// dilated.

// Copies `span` words from `low` on, with zeros outside the volume. Returns the OR of those that this item copied.
uint load_tile(vn_job job, ARRAY_PARAMETER(solid), int3 low, int3 span, __local uint *tile) {
    int first = (int)get_local_id(0), items = (int)get_local_size(0);
    // The position advances by adding and carrying, because GPUs divide slowly.
    int x = first % span.x, y = first / span.x % span.y, z = first / span.x / span.y;
    int step_x = items % span.x, step_y = items / span.x % span.y, step_z = items / span.x / span.y;
    uint seen = 0;
    for (int cell = first; z < span.z; cell += items) {
        int word = low.x + x, row = low.y + y, slice = low.z + z - job.solid_first_z;
        uint bits = 0;
        if ((uint)word < (uint)job.row_words && (uint)row < (uint)job.size_y && (uint)slice < (uint)job.solid_slices)
            bits = WORD(solid, (slice * job.size_y + row) * job.row_words + word);
        tile[cell] = bits;
        seen |= bits;
        int carry_x = x + step_x >= span.x, carry_y = y + step_y + carry_x >= span.y;
        x += step_x - carry_x * span.x;
        y += step_y + carry_x - carry_y * span.y;
        z += step_z + carry_y;
    }
    return seen;
}

uint dilate_word(__local const uint *centre, int3 span, __constant vn_ball_row *ball, int count) {
    uint left = 0, middle = 0, right = 0;
    for (int entry = 0; entry < count; entry++) {
        __local const uint *source = centre + (ball[entry].dz * span.y + ball[entry].dy) * span.x;
        left |= source[-1];
        middle |= source[0];
        right |= source[1];
        for (int step = ball[entry].widen; step > 0; step--) {
            middle |= middle << 1 | middle >> 1 | left >> 31 | right << 31;
            left |= left << 1;
            right |= right >> 1;
        }
    }
    return middle;
}

__kernel void dilate_words(vn_job job, __constant vn_ball_row *balls, ARRAY_PARAMETER(solid), ARRAY_PARAMETER(passable),
                           __local uint *tile) {
    __local uint has_solid;
    int across = divide_up(job.row_words, job.tile_words), down = divide_up(job.size_y, job.tile_rows);
    int number = group_number(job);
    int3 size = (int3)(job.tile_words, job.tile_rows, job.tile_slices),
         halo = (int3)(1, job.halo_rows, job.halo_slices);
    int3 origin = (int3)(number % across, number / across % down, number / across / down) * size;
    origin.z += job.first_z;
    int3 span = size + 2 * halo;

    if (get_local_id(0) == 0) has_solid = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (load_tile(job, ARRAY_ARGUMENT(solid), origin - halo, span, tile)) atomic_or(&has_solid, 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    int x_bits = popcount(size.x - 1), y_bits = popcount(size.y - 1);
    for (int cell = (int)get_local_id(0); cell < size.x * size.y * size.z; cell += (int)get_local_size(0)) {
        int3 inside = (int3)(cell & (size.x - 1), cell >> x_bits & (size.y - 1), cell >> (x_bits + y_bits));
        int3 at = origin + inside, held = halo + inside;
        if (at.x >= job.row_words || at.y >= job.size_y || at.z >= job.first_z + job.slices) continue;
        __local const uint *centre = tile + (held.z * span.y + held.y) * span.x + held.x;
        uint bits = span_bits(at.x, job.margin, job.size_x - job.margin) & ~*centre;
        if (min(to_edge(at.y, job.size_y), to_edge(at.z, job.size_z)) < job.margin) bits = 0;
        if (bits && has_solid) bits &= ~dilate_word(centre, span, balls, job.blocking_rows);
        if (bits && job.near_rows)
            bits &= has_solid ? dilate_word(centre, span, balls + job.blocking_rows, job.near_rows) : 0;
        WORD(passable, ((at.z - job.first_z) * job.size_y + at.y) * job.row_words + at.x) = bits;
    }
}
