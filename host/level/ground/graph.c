#include "level/ground/graph.h"

#include "core/memory.h"

bool vn_ground_create(vn_ground *ground, const vn_walker_job *job, double rise, const vn_allocator *allocator) {
    *ground = (vn_ground){*job, rise, .columns_u = job->size[job->axes[0]], .columns_v = job->size[job->axes[1]]};
    ground->columns =
        vn_allocate_zeroed(allocator, (size_t)ground->columns_u * (size_t)ground->columns_v, sizeof(vn_ground_id));
    ground->step_costs = vn_allocate(allocator, (size_t)job->step + 1, sizeof *ground->step_costs);
    if (!ground->columns || !ground->step_costs) return false;
    for (int height = 0; height <= job->step; height++)
        for (int axes = 1; axes <= 2; axes++)
            ground->step_costs[height][axes - 1] =
                (int32_t)(sqrt(axes + height * rise * height * rise) * VN_COST_STRAIGHT + 0.5);
    return true;
}

void vn_ground_free(vn_ground *ground) {
    vn_free(ground->nodes);
    vn_free(ground->columns);
    vn_free(ground->step_costs);
    *ground = (vn_ground){0};
}

bool vn_ground_reserve(vn_ground *ground, int64_t more, const vn_allocator *allocator) {
    size_t count = 1 + ground->live_count + ground->spare_for_barriers + (size_t)more;
    if (count > INT32_MAX) return false;
    if (count * sizeof *ground->nodes <= vn_allocation_bytes(ground->nodes)) return true;
    return vn_reserve_exactly(allocator, &ground->nodes, ground->nodes ? count + count / 8 : count,
                              sizeof *ground->nodes);
}

void vn_visit_drops_into(const vn_ground *ground, vn_ground_id id,
                         void (*visit)(void *context, vn_ground_id from, int side), void *context) {
    const vn_ground_node *nodes = ground->nodes, *node = &nodes[id];
    for (int side = 0; node->flags & VN_HAS_DROP_INTO && side < VN_GROUND_SIDES; side++)
        for (int run = 1; run <= vn_longest_drop_run(&ground->job); run++) {
            int back = side % 2 ? run : -run;
            for (vn_ground_id from =
                     vn_lowest_in_column(ground, node->u + (side < 2 ? back : 0), node->v + (side < 2 ? 0 : back));
                 from; from = nodes[from].above)
                if (nodes[from].next[side] == id && vn_is_drop(&nodes[from], side)) visit(context, from, side);
        }
}

void vn_visit_ground_in(const vn_ground *ground, vn_ibox box, void (*visit)(void *context, vn_ground_id id),
                        void *context) {
    if (vn_ibox_is_empty(box)) return;
    vn_foothold low = vn_foothold_of(&ground->job, box.low), high = vn_foothold_of(&ground->job, box.high);
    int64_t lowest = vn_min(low.w, high.w), highest = vn_max(low.w, high.w);
    for (int64_t v = low.v; v <= high.v; v++)
        for (int64_t u = low.u; u <= high.u; u++)
            for (vn_ground_id id = vn_lowest_in_column(ground, u, v); id; id = ground->nodes[id].above)
                if (ground->nodes[id].w >= lowest && ground->nodes[id].w <= highest) visit(context, id);
}

vn_ibox vn_with_ground_edges(const vn_ground *ground, vn_ibox box) {
    const vn_walker_job *job = &ground->job;
    bool drops = job->drop > job->step;
    int64_t run = drops ? vn_longest_drop_run(job) : 1;
    vn_voxel by = {run, run, run};
    *vn_voxel_axis(&by, job->axes[2]) = (run + 1) * job->step + (drops ? job->drop : 0) + job->height;
    return vn_ibox_overlap(vn_ibox_widened(box, by),
                           vn_whole_ibox((vn_voxel){job->size[0], job->size[1], job->size[2]}));
}

vn_ground_counts vn_count_ground(const vn_ground *ground) {
    vn_ground_counts counts = {.nodes = (int64_t)ground->live_count};
    for (const vn_ground_node *node = ground->nodes; node < ground->nodes + ground->count; node++)
        for (int way = 0; way < VN_GROUND_WAYS; way++)
            if (node->next[way])
                ++*(vn_is_drop(node, way) ? &counts.drops : way < VN_GROUND_SIDES ? &counts.steps : &counts.diagonals);
    counts.steps /= 2;
    counts.diagonals /= 2;
    return counts;
}
