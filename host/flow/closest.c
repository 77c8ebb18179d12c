#include "flow/closest.h"

#include "flow/state.h"

enum { MOST_BRICKS_SKIPPED = 256, NODES_PER_SCAN = 512 };

static bool scan_ground(vn_flow_scan *scan, const vn_ground_field *field) {
    double least = vn_voxel_distance(field->level, scan->closest, scan->aim);
    for (int left = NODES_PER_SCAN; left && scan->next < field->count; left--) {
        vn_voxel at = vn_field_node_voxel(&field->nodes[scan->next++]);
        double distance = vn_voxel_distance(field->level, at, scan->aim);
        if (distance >= least) continue;
        scan->closest = at;
        least = distance;
    }
    return scan->next < field->count;
}

bool vn_flow_scan_next(vn_flow_scan *scan, const vn_flow *flow) {
    if (flow->is_for_walker) return scan_ground(scan, &flow->ground);
    for (int skipped = 0; skipped < MOST_BRICKS_SKIPPED && scan->next < flow->brick_count; skipped++) {
        uint32_t number = scan->next++;
        vn_voxel place = vn_unpack_place(flow->bricks[number].place);
        vn_ibox box = vn_ibox_overlap(vn_place_voxels(place), vn_whole_ibox(flow->level->solid.size));
        int64_t least = vn_squared_distance(scan->closest, scan->aim);
        if (vn_squared_distance(vn_ibox_clamp(box, scan->aim), scan->aim) >= least) continue;
        VN_FOR_EACH_VOXEL (at, box) {
            if (vn_squared_distance(at, scan->aim) >= least ||
                vn_cost_in_brick(flow, number, vn_index_in_place(at, place)) == VN_FLOW_NEVER)
                continue;
            scan->closest = at;
            least = vn_squared_distance(at, scan->aim);
        }
        break;
    }
    return scan->next < flow->brick_count;
}
