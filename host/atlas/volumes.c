#include "atlas/volumes.h"

#include "atlas/grids.h"
#include "core/error.h"
#include "core/memory.h"
#include "level/rebake.h"

#include <inttypes.h>

// The ground is true this many columns beyond the core at least, since a mover's height is smoothed over them.
enum { LEAST_TRUE_COLUMNS = 3 };

// The core's edges lead this far, and the passable voxels there depend on the solids within the walker's reach.
static vn_voxel walker_halo(const vn_walker_job *job) {
    bool drops = job->drop > job->step;
    int64_t run = vn_max(drops ? vn_longest_drop_run(job) : 1, LEAST_TRUE_COLUMNS);
    vn_voxel edges = {run, run, run};
    *vn_voxel_axis(&edges, job->axes[2]) = (run + 1) * job->step + (drops ? job->drop : 0);
    return vn_voxel_plus(vn_voxel_plus(edges, vn_walker_reach(job)), (vn_voxel){1, 1, 1});
}

// Openings look one voxel beyond the core, so the halo is that much wider than the reach. Its last layer is spare,
// because a level's voxeliser also marks that layer for geometry that only touches it.
static vn_status halo_for(const vn_agent *agent, const vn_frame *frame, vn_voxel *halo, vn_error *error) {
    if (agent->kind == VN_AGENT_WALKER) {
        vn_walker_job job;
        VN_TRY(vn_measure_walker(&job, agent, vn_frame_sides(frame), error));
        *halo = walker_halo(&job);
        return VN_OK;
    }
    if (frame->voxel_height.length > 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "only a walker can use voxels that are not cubes");
    int64_t reach = vn_agent_reach(agent, frame->voxel_size);
    *halo = (vn_voxel){reach + 2, reach + 2, reach + 2};
    if (reach <= VN_LONGEST_REACH) return VN_OK;
    return VN_FAIL(error, VN_OVER_LIMIT,
                   "to cut or join volumes, each agent's radius and maximum wall distance must be at most %d voxels",
                   VN_LONGEST_REACH);
}

static vn_status choose_halo(vn_atlas *atlas, vn_atlas_volume *volume, vn_error *error) {
    vn_voxel largest = {0};
    for (size_t agent = 0; agent < atlas->agent_count; agent++) {
        vn_voxel halo;
        VN_TRY(halo_for(&atlas->agents[agent], &volume->frame, &halo, error));
        for (int axis = 0; axis < 3; axis++) {
            int64_t size = vn_voxel_along(volume->frame.size, axis), width = vn_voxel_along(halo, axis);
            int64_t *widest = vn_voxel_axis(&volume->halo, axis);
            if (volume->tile_size) *widest = vn_max(*widest, width);
            *vn_voxel_axis(&largest, axis) = vn_min(vn_voxel_along(volume->tile_span, axis) + 2 * *widest, size);
            double length = (double)vn_min(width, size) * vn_coordinate(vn_frame_sides(&volume->frame), axis);
            if (vn_agent_walks(atlas, agent)) atlas->ground_reach = fmax(atlas->ground_reach, length);
        }
    }
    if (vn_check_size(largest, NULL) == VN_OK) return VN_OK;
    return VN_FAIL(
        error, VN_OVER_LIMIT,
        "a tile with its margins would be larger than a level can be; use smaller tiles, or a lower maximum drop");
}

static vn_status check_volume(const vn_atlas *atlas, const vn_frame *frame, int64_t tile_size, vn_error *error) {
    if (atlas->volume_count == VN_MOST_VOLUMES)
        return VN_FAIL(error, VN_OVER_LIMIT, "a world can hold at most %d volumes", VN_MOST_VOLUMES);
    if (!tile_size) return vn_check_size(frame->size, error);
    if (tile_size < VN_SMALLEST_TILE || tile_size > VN_LARGEST_TILE)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the tile size must be from %d to %d voxels, not %" PRId64,
                       VN_SMALLEST_TILE, VN_LARGEST_TILE, tile_size);
    for (int axis = 0; axis < 3; axis++)
        if (vn_voxel_along(frame->size, axis) < 1 || vn_voxel_along(frame->size, axis) > VN_MAX_TILED_AXIS)
            return VN_FAIL(error, VN_OVER_LIMIT, "a tiled volume must have 1 to %" PRId64 " voxels along each axis",
                           VN_MAX_TILED_AXIS);
    return VN_OK;
}

vn_status vn_atlas_add_volume(vn_atlas *atlas, const vn_frame *frame, int64_t tile_size, vn_error *error) {
    VN_TRY(check_volume(atlas, frame, tile_size, error));
    vn_voxel size = frame->size, span = tile_size ? (vn_voxel){tile_size, tile_size, tile_size} : size;
    vn_atlas_volume volume = {
        .frame = *frame,
        .box = vn_grid_box(frame, vn_whole_ibox(size)),
        .tile_size = tile_size,
        .tile_span = span,
        .tiles = {vn_divide_up(size.x, span.x), vn_divide_up(size.y, span.y), vn_divide_up(size.z, span.z)},
        .first_tile = atlas->tile_count};
    VN_TRY(choose_halo(atlas, &volume, error));
    int64_t total = atlas->tile_count + vn_volume(volume.tiles);
    if (total > VN_MOST_TILES)
        return VN_FAIL(error, VN_OVER_LIMIT,
                       "the world would have %" PRId64 " tiles, over the limit of %d; use larger tiles", total,
                       VN_MOST_TILES);
    if (!vn_reserve(&atlas->allocator, &atlas->volumes, atlas->volume_count + 1, sizeof volume) ||
        !vn_reserve(&atlas->allocator, &atlas->tiles, (size_t)total, sizeof *atlas->tiles))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the world's tiles");
    while (atlas->tile_count < total)
        atlas->tiles[atlas->tile_count++] = (vn_tile){.volume = (uint16_t)atlas->volume_count};
    atlas->volumes[atlas->volume_count++] = volume;
    atlas->finest_voxel = fmin(atlas->finest_voxel, frame->voxel_size);
    atlas->coarsest_voxel = fmax(atlas->coarsest_voxel, frame->voxel_size);
    return VN_OK;
}

static vn_box box_near(const vn_atlas *atlas, const vn_atlas_volume *volume, const vn_atlas_volume *other) {
    vn_box near = other->box;
    for (const vn_agent *agent = atlas->agents; agent < atlas->agents + atlas->agent_count; agent++) {
        double reach = agent->radius + other->frame.voxel_size + volume->frame.voxel_size;
        near = vn_box_union(near, agent->kind == VN_AGENT_WALKER ? vn_seam_box(agent, volume, other)
                                                                 : vn_box_grown(other->box, reach));
    }
    return near;
}

void vn_atlas_find_neighbours(vn_atlas *atlas) {
    const vn_atlas_volume *end = atlas->volumes + atlas->volume_count;
    for (const vn_atlas_volume *volume = atlas->volumes; volume < end; volume++)
        for (const vn_atlas_volume *other = atlas->volumes; other < end; other++) {
            if (other == volume) continue;
            vn_box near = box_near(atlas, volume, other);
            vn_ibox places = vn_places_in(volume, vn_grid_ibox(&volume->frame, near));
            VN_FOR_EACH_VOXEL (place, places) atlas->tiles[vn_tile_at(volume, place)].is_near_others = true;
        }
}
