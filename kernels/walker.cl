// The passes of standing.h as kernels, for both the CPU and the GPU. `walker` describes a slab with its halo as a
// volume of its own, and `job` says which slices of that are wanted.

int halo_words(vn_job job) { return (job.first_z - job.solid_first_z) * job.size_y * (job.row_words / 2); }
int words_in(vn_job job, int slices) { return slices * job.size_y * (job.row_words / 2); }

vn_word standing_at(__global const vn_walker_job *walker, __global const vn_word *solid, __global const vn_word *steep,
                    int word) {
    const vn_walker_job own = *walker;
    int row = word / own.row_words;
    return vn_standing_word(&own, solid, steep, word % own.row_words, row % own.size[1], row / own.size[1]);
}

// The only pass for a walker whose radius takes nothing from the ground.
__kernel void keep_standing(vn_job job, __global const vn_walker_job *walker, __global const vn_word *solid,
                            __global const vn_word *steep, __global vn_word *passable) {
    int word = item_number(job);
    if (word < words_in(job, job.slices)) passable[word] = standing_at(walker, solid, steep, halo_words(job) + word);
}

// A word's voxels need consecutive ranks, but the words may come in any order, so a counter serves for a prefix sum.
__kernel void rank_standing(vn_job job, __global const vn_walker_job *walker, __global const vn_word *solid,
                            __global const vn_word *steep, __global vn_word *standing, __global int *ranks,
                            __global int *count) {
    int word = item_number(job);
    if (word >= words_in(job, job.solid_slices)) return;
    vn_word found = standing_at(walker, solid, steep, word);
    standing[word] = found;
    if (found) ranks[word] = atomic_add(count, VN_POPCOUNT(found));
}

__kernel void find_sides(vn_job job, __global const vn_walker_job *walker, __global const vn_word *solid,
                         __global const vn_word *standing, __global const int *ranks,
                         __global vn_standing_sides *sides) {
    int word = item_number(job);
    if (word >= words_in(job, job.solid_slices) || !standing[word]) return;
    const vn_walker_job own = *walker;
    vn_find_word_sides(&own, solid, standing, ranks, word, sides);
}

__kernel void find_gaps(vn_job job, __global const vn_walker_job *walker, __global const vn_standing_sides *sides,
                        __global vn_row_gaps *gaps) {
    int rank = item_number(job);
    if (rank >= job.standing_count) return;
    const vn_walker_job own = *walker;
    vn_find_row_gaps(&own, sides, rank, gaps);
}

__kernel void keep_fitting(vn_job job, __global const vn_walker_job *walker, __global const vn_word *standing,
                           __global const int *ranks, __global const vn_standing_sides *sides,
                           __global const vn_row_gaps *gaps, __global vn_word *passable) {
    int word = item_number(job), source = halo_words(job) + word;
    if (word >= words_in(job, job.slices)) return;
    const vn_walker_job own = *walker;
    passable[word] = standing[source] ? vn_fitting_word(&own, sides, gaps, standing[source], ranks[source]) : 0;
}
