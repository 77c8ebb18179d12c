#include "flow/inspect.h"

#include "flow/state.h"

// In such a field all the copies of a voxel agree, so each brick gives only the voxels whose home it is.
void vn_flow_visit(const vn_flow *flow, void (*visit)(void *context, vn_voxel voxel, double cost), void *context) {
    vn_voxel size = flow->level->solid.size;
    for (size_t number = 0; number < flow->ground.count; number++) {
        const vn_field_node *node = &flow->ground.nodes[number];
        visit(context, vn_field_node_voxel(node), (double)node->cost * flow->unit);
    }
    for (uint32_t number = 0; number < flow->brick_count; number++) {
        if (flow->bricks[number].is_older) continue;
        vn_voxel place = vn_unpack_place(flow->bricks[number].place);
        vn_ibox box = vn_ibox_overlap(vn_place_voxels(place), vn_whole_ibox(size));
        box.high = (vn_voxel){box.high.x - (box.high.x < size.x - 1), box.high.y - (box.high.y < size.y - 1),
                              box.high.z - (box.high.z < size.z - 1)};
        VN_FOR_EACH_VOXEL (at, box) {
            vn_cost cost = vn_cost_in_brick(flow, number, vn_index_in_place(at, place));
            if (cost <= flow->limit) visit(context, at, (double)cost * flow->unit);
        }
    }
}
