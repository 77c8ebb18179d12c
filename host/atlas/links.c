#include "atlas/links.h"

#include "atlas/ground/moves.h"
#include "atlas/places.h"
#include "core/error.h"
#include "core/memory.h"
#include "level/regions_and_links.h"

#include <string.h>

// An end that cannot be snapped stays in its own voxel, where searches skip it for as long as the agent does not fit.
static vn_link_end snap_end(const vn_atlas *atlas, size_t agent, vn_point point, double distance, bool *is_usable) {
    vn_atlas_view view = vn_view_of(atlas, agent, 0);
    vn_spot spot = vn_nearest_spot(&view, point, distance, false);
    *is_usable = spot.result != VN_HIT_NONE;
    if (*is_usable) return (vn_link_end){spot.at, (int32_t)spot.tile, spot.result == VN_HIT_NEEDS_TILE};
    vn_tile_walk walk = vn_tile_walk_start(atlas, (vn_box){point, point}, false);
    int64_t tile = vn_tile_walk_next(&walk);
    if (tile == VN_NO_TILE) return (vn_link_end){.tile = VN_NO_TILE};
    const vn_frame *frame = &vn_volume_of_tile(atlas, tile)->frame;
    return (vn_link_end){vn_grid_centre(frame, vn_grid_voxel(frame, point)), (int32_t)tile, false};
}

static void count_end(vn_atlas *atlas, const vn_link_end *end, bool is_added) {
    if (end->tile != VN_NO_TILE) atlas->tiles[end->tile].link_ends += is_added ? 1 : UINT32_MAX;
}

static void count_ends(vn_atlas *atlas, const vn_atlas_link *link, bool is_added) {
    for (size_t at = 0; at < 2 * atlas->agent_count; at++) count_end(atlas, &link->ends[at / 2][at % 2], is_added);
}

static void note_link(vn_atlas *atlas, const vn_atlas_link *link) {
    for (int end = 0; end < 2; end++) {
        vn_point given = end ? link->given.to : link->given.from;
        vn_box box = {given, given};
        for (size_t agent = 0; agent < atlas->agent_count; agent++)
            if (link->ends[agent][end].tile != VN_NO_TILE)
                box = vn_box_union(box, vn_box_between(given, link->ends[agent][end].at));
        vn_atlas_note_change(atlas, vn_box_grown(box, atlas->finest_voxel), true);
    }
}

static vn_status check_link(const vn_atlas *atlas, const vn_link *link, vn_error *error) {
    VN_TRY(vn_check_link(link, error));
    if (!vn_is_finite_point(link->from) || !vn_is_finite_point(link->to))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a link's endpoints must be finite");
    if (atlas->link_count < VN_MOST_LINKS) return VN_OK;
    return VN_FAIL(error, VN_OVER_LIMIT, "a world can hold at most %d links", VN_MOST_LINKS);
}

vn_status vn_atlas_restore_link(vn_atlas *atlas, vn_id id, const vn_link *link, vn_link_end (*ends)[2],
                                vn_error *error) {
    VN_TRY(check_link(atlas, link, error));
    vn_atlas_link added = {id, *link, NULL};
    if (vn_reserve(&atlas->allocator, &atlas->links, atlas->link_count + 1, sizeof added))
        added.ends = vn_allocate(&atlas->allocator, atlas->agent_count, sizeof *ends);
    if (!added.ends) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a link");
    memcpy(added.ends, ends, atlas->agent_count * sizeof *ends);
    atlas->links[atlas->link_count++] = added;
    count_ends(atlas, &added, true);
    note_link(atlas, &added);
    return VN_OK;
}

vn_status vn_atlas_add_link(vn_atlas *atlas, vn_id id, const vn_link *link, vn_error *error) {
    VN_TRY(check_link(atlas, link, error));
    vn_link_end ends[VN_MOST_AGENTS][2];
    bool is_usable = false;
    for (size_t agent = 0; agent < atlas->agent_count; agent++) {
        bool has_end[2];
        ends[agent][0] = snap_end(atlas, agent, link->from, link->snap_distance, &has_end[0]);
        ends[agent][1] = snap_end(atlas, agent, link->to, link->snap_distance, &has_end[1]);
        is_usable |= has_end[0] && has_end[1] && vn_distance(ends[agent][0].at, ends[agent][1].at) > 0;
    }
    return is_usable ? vn_atlas_restore_link(atlas, id, link, ends, error) : vn_refuse_unusable_link(link, error);
}

static size_t link_index(const vn_atlas *atlas, vn_id id) {
    return vn_index_of_id(atlas->links, atlas->link_count, sizeof *atlas->links, id);
}

const vn_atlas_link *vn_atlas_link_with_id(const vn_atlas *atlas, vn_id id) {
    size_t index = link_index(atlas, id);
    return index < atlas->link_count ? &atlas->links[index] : NULL;
}

bool vn_atlas_open_link(vn_atlas *atlas, vn_id id, bool is_open) {
    size_t index = link_index(atlas, id);
    if (index == atlas->link_count) return false;
    if (!atlas->links[index].given.is_closed != is_open) note_link(atlas, &atlas->links[index]);
    atlas->links[index].given.is_closed = !is_open;
    return true;
}

bool vn_atlas_remove_link(vn_atlas *atlas, vn_id id) {
    size_t index = link_index(atlas, id);
    if (index == atlas->link_count) return false;
    count_ends(atlas, &atlas->links[index], false);
    note_link(atlas, &atlas->links[index]);
    vn_free(atlas->links[index].ends);
    vn_remove_at(atlas->links, &atlas->link_count, sizeof *atlas->links, index);
    return true;
}

void vn_snap_pending_links(vn_atlas *atlas, int64_t tile) {
    for (vn_atlas_link *link = atlas->links; link && link < atlas->links + atlas->link_count; link++)
        for (size_t at = 0; at < 2 * atlas->agent_count; at++) {
            vn_link_end *end = &link->ends[at / 2][at % 2];
            if (!end->is_pending || end->tile != tile) continue;
            count_end(atlas, end, false);
            *end = snap_end(atlas, at / 2, end->at, link->given.snap_distance, &(bool){false});
            count_end(atlas, end, true);
        }
}

static bool is_in_another_volume(const vn_atlas *atlas, const vn_link_end *end) {
    for (size_t at = 0; end->tile != VN_NO_TILE && at < atlas->volume_count; at++)
        if (at != atlas->tiles[end->tile].volume && vn_box_holds(atlas->volumes[at].box, end->at)) return true;
    return false;
}

void vn_unsnap_links_in_overlaps(vn_atlas *atlas) {
    for (vn_atlas_link *link = atlas->links; link && link < atlas->links + atlas->link_count; link++)
        for (size_t at = 0; at < 2 * atlas->agent_count; at++) {
            vn_link_end *end = &link->ends[at / 2][at % 2];
            if (vn_agent_walks(atlas, at / 2) && is_in_another_volume(atlas, end)) end->is_pending = true;
        }
}

bool vn_may_enter_link(const vn_atlas_view *view, const vn_atlas_link *link, int entry) {
    const vn_link_end *ends = link->ends[view->agent];
    return ends[0].tile != VN_NO_TILE && ends[1].tile != VN_NO_TILE && vn_distance(ends[0].at, ends[1].at) > 0 &&
           vn_given_link_allows(&link->given, entry, view->forbidden);
}

bool vn_link_leads(const vn_atlas_view *view, vn_id id, vn_point from, vn_point to) {
    const vn_atlas_link *link = vn_atlas_link_with_id(view->atlas, id);
    if (!link) return false;
    const vn_link_end *ends = link->ends[view->agent];
    double near = view->atlas->finest_voxel / 2;
    int entry = vn_distance(ends[1].at, from) < vn_distance(ends[0].at, from);
    return vn_distance(ends[entry].at, from) < near && vn_distance(ends[!entry].at, to) < near &&
           vn_may_enter_link(view, link, entry);
}

size_t vn_atlas_check_path(const vn_atlas_view *view, const vn_waypoint *waypoints, size_t count) {
    for (size_t at = 0; at < count; at++) {
        const vn_waypoint *before = &waypoints[at ? at - 1 : 0];
        vn_point to = waypoints[at].position;
        bool is_link = at && before->link;
        if (is_link && !(before->link == VN_DROP ? vn_can_drop(view, before->position, to)
                                                 : vn_link_leads(view, before->link, before->position, to)))
            return at;
        if (!(vn_view_walks(view) ? vn_can_walk : vn_is_line_clear)(view, is_link ? to : before->position, to))
            return at;
    }
    return count;
}

// It is rounded as in a level, by the voxels at its first end.
double vn_atlas_link_cost(const vn_atlas_view *view, const vn_atlas_link *link) {
    const vn_link_end *ends = link->ends[view->agent];
    double voxel_size = vn_volume_of_tile(view->atlas, ends[0].tile)->frame.voxel_size;
    double length = vn_distance(ends[0].at, ends[1].at) / voxel_size;
    return vn_link_thirty_seconds(&link->given, length) * voxel_size / VN_THIRTY_SECONDS;
}
