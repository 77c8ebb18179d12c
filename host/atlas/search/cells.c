#include "atlas/search/cells.h"

#include "atlas/search/survey.h"

// A path's cost may be misjudged by about a cell at each turn, so cells are kept small beside its length.
#define CELLS_PER_PATH 16.0

enum { ROWS_PER_LOOKUP = 4, ROWS_PER_NEW_CELL = 16 };

void vn_choose_cell_sizes(vn_atlas_search *search) {
    for (size_t volume = 0; volume < search->brief.view.atlas->volume_count; volume++) {
        double voxels =
            search->brief.expected_length / CELLS_PER_PATH / vn_search_volume(search, volume)->frame.voxel_size;
        uint8_t shift = VN_WORD_BRICK_SHIFT;
        while (shift < VN_LARGEST_CELL_SHIFT && (2 << shift) <= voxels) shift++;
        search->top_shifts[volume] = search->brief.follows_voxels ? 0 : shift;
    }
}

static int64_t radius_in_voxels(const vn_atlas_search *search, size_t volume) {
    return (int64_t)ceil(vn_view_agent(&search->brief.view)->radius /
                         vn_search_volume(search, volume)->frame.voxel_size);
}

int64_t vn_skirt_width(const vn_atlas_search *search, size_t volume) {
    return radius_in_voxels(search, volume) + 2 * (int64_t)VN_WORD_BRICK_SIDE + 1;
}

static bool reaches_outside(const vn_atlas_search *search, size_t volume) {
    if (search->brief.follows_voxels) return (int64_t)volume == search->free_grid;
    return vn_view_has_free_space(&search->brief.view);
}

vn_ibox vn_grid_extent(const vn_atlas_search *search, size_t volume) {
    vn_ibox own = vn_voxels_of(vn_search_volume(search, volume));
    if (!reaches_outside(search, volume)) return own;
    return vn_ibox_grown(own, search->brief.follows_voxels ? VN_GRID_REACH - 2 * VN_MAX_TILED_AXIS
                                                           : vn_skirt_width(search, volume));
}

vn_box vn_volume_influence(const vn_atlas_search *search, size_t volume) {
    const vn_atlas_volume *own = vn_search_volume(search, volume);
    return vn_box_grown(own->box, vn_greater(vn_view_agent(&search->brief.view)->radius, own->frame.voxel_size / 2));
}

vn_point vn_nearest_in_cell(const vn_atlas_search *search, const vn_pool_node *node, vn_point target) {
    vn_point best = vn_cell_point_toward(search, node, target);
    for (uint64_t voxels = node->kind == VN_NODE_PART ? node->value : 0; voxels; voxels &= voxels - 1) {
        vn_voxel at = vn_voxel_plus(vn_cell_ibox(node).low, vn_word_voxel(__builtin_ctzll(voxels)));
        vn_point centre = vn_grid_centre(vn_cell_frame(search, node), at);
        if (vn_distance(centre, target) < vn_distance(best, target)) best = centre;
    }
    return best;
}

// ---- Reading a cell from the voxels ----

// What the volumes say of a box. It is clear only if the agent fits everywhere in it.
typedef struct verdict {
    bool is_clear;
    bool is_hidden_throughout;
    int64_t hidden_tile;
} verdict;

static void take_survey(verdict *self, vn_voxel_survey survey, bool wants_set) {
    self->is_clear &= !(wants_set ? survey.has_unset : survey.has_set) && survey.hidden_tile == VN_NO_TILE;
    if (self->hidden_tile == VN_NO_TILE) self->hidden_tile = survey.hidden_tile;
}

// `cube` is the space that a cell of another grid fills.
static void consult_other(vn_atlas_search *search, size_t volume, vn_box cube, verdict *self) {
    const vn_atlas_view *view = &search->brief.view;
    const vn_atlas_volume *other = vn_search_volume(search, volume);
    const vn_frame *frame = &other->frame;
    vn_ibox own = vn_grid_ibox(frame, vn_box_grown(cube, -1e-3 * view->atlas->finest_voxel));
    if (vn_ibox_contains(vn_voxels_of(other), own)) {
        vn_tile_cursor cursor = vn_cursor_at_voxel(view, other, own.low);
        if (!cursor.level && vn_ibox_contains(cursor.core, own)) {
            *self = (verdict){false, true, cursor.tile};
            return;
        }
    }
    if (vn_view_has_free_space(view)) {
        vn_ibox touched = vn_grid_ibox(frame, vn_box_grown(cube, frame->voxel_size / 2));
        vn_voxel_survey survey = vn_survey_passable(view, other, touched);
        take_survey(self, survey, true);
        self->is_clear &= !survey.has_varied_areas;
        if (!self->is_clear || vn_ibox_contains(vn_voxels_of(other), touched)) return;
    }
    take_survey(self,
                vn_survey_solid(view, other, vn_grid_ibox(frame, vn_box_grown(cube, vn_view_agent(view)->radius))),
                false);
}

static verdict consult_others(vn_atlas_search *search, vn_pool_node *cell, vn_ibox box) {
    const vn_atlas *atlas = search->brief.view.atlas;
    const vn_frame *frame = vn_cell_frame(search, cell);
    verdict result = {true, false, VN_NO_TILE};
    if (atlas->volume_count == 1) return result;
    vn_box cube = vn_grid_box(frame, box), near = vn_box_grown(cube, frame->voxel_size);
    search->rows += (int64_t)atlas->volume_count / 2;
    for (size_t volume = 0; volume < atlas->volume_count && !result.is_hidden_throughout; volume++) {
        if (volume == cell->key.volume || !vn_boxes_touch(near, vn_volume_influence(search, volume))) continue;
        cell->is_near_others = true;
        if (cell->key.shift) consult_other(search, volume, cube, &result);
    }
    return result;
}

static void set_hidden(vn_pool_node *cell, int64_t tile) {
    cell->kind = VN_NODE_HIDDEN;
    cell->value = (uint64_t)tile;
}

static void set_point(vn_atlas_search *search, vn_pool_node *node, vn_pool_kind kind, vn_point at) {
    node->kind = (uint8_t)kind;
    node->at = at;
    node->multiplier = (float)vn_multiplier_at(&search->brief.view, at);
}

// It has passed its own volume's passable voxels. In free space, only one grid has it when following voxels.
static void read_voxel(vn_atlas_search *search, vn_pool_node *cell, vn_voxel at, bool is_inside) {
    const vn_atlas_view *view = &search->brief.view;
    vn_point centre = vn_grid_centre(vn_cell_frame(search, cell), at);
    if (!is_inside && search->brief.follows_voxels && vn_is_covered(view->atlas, centre)) return;
    vn_contact contact = is_inside && !cell->is_near_others ? VN_NO_CONTACT : vn_body_contact(view, centre, centre);
    if (contact.time == INFINITY) set_point(search, cell, VN_NODE_OPEN, centre);
    else if (contact.hidden_tile != VN_NO_TILE) set_hidden(cell, contact.hidden_tile);
}

// Only its own volume affects the brick, and none of that is hidden near it.
static void read_brick(vn_atlas_search *search, vn_pool_node *brick, vn_ibox box, bool is_skirt_clear) {
    const vn_atlas_view *view = &search->brief.view;
    const vn_atlas_volume *volume = vn_search_volume(search, brick->key.volume);
    uint64_t voxels = vn_passable_word(view, volume, box.low);
    uint64_t outside = reaches_outside(search, brick->key.volume) ? ~vn_word_of_box(box.low, vn_voxels_of(volume)) : 0;
    for (; outside; outside &= outside - 1) {
        int bit = __builtin_ctzll(outside);
        vn_point centre = vn_grid_centre(&volume->frame, vn_voxel_plus(box.low, vn_word_voxel(bit)));
        voxels |= (uint64_t)(is_skirt_clear || vn_solid_contact(view, brick->key.volume, centre).time == INFINITY)
                  << bit;
    }
    brick->kind = VN_NODE_BRICK;
    brick->value = (uint64_t)search->pool.count << 8;
    for (vn_pool_key key = brick->key; voxels; brick->value++) {
        key.part++;
        vn_pool_node *part = vn_pool_get(&search->pool, key);
        if (part->kind != VN_NODE_NEW) break;
        part->value = vn_word_first_part(voxels);
        voxels ^= part->value;
        vn_voxel middle = vn_voxel_plus(box.low, vn_word_voxel(vn_word_middle(part->value)));
        set_point(search, part, VN_NODE_PART, vn_grid_centre(&volume->frame, middle));
        search->rows += ROWS_PER_NEW_CELL;
    }
}

static void read_cell(vn_atlas_search *search, vn_pool_node *cell) {
    const vn_atlas_view *view = &search->brief.view;
    const vn_atlas_volume *volume = vn_search_volume(search, cell->key.volume);
    vn_ibox box = vn_cell_ibox(cell);
    bool is_inside = vn_ibox_contains(vn_voxels_of(volume), box);
    bool has_skirt = !is_inside && reaches_outside(search, cell->key.volume);
    vn_voxel_survey survey = vn_survey_passable(view, volume, box);
    search->rows += ROWS_PER_NEW_CELL;
    cell->kind = VN_NODE_CLOSED;
    if (!survey.has_set && !has_skirt && survey.tile_count <= 1) {
        if (survey.hidden_tile != VN_NO_TILE) set_hidden(cell, survey.hidden_tile);
        return;
    }
    if (!survey.has_set && !has_skirt && survey.hidden_tile == VN_NO_TILE) return;
    verdict others = consult_others(search, cell, box), own = {is_inside || has_skirt, false, VN_NO_TILE};
    if (others.is_hidden_throughout) {
        set_hidden(cell, others.hidden_tile);
        return;
    }
    // On a step into the volume the whole body is tested, so the skirt keeps a voxel more from a hidden tile.
    vn_ibox reach = vn_ibox_grown(box, radius_in_voxels(search, cell->key.volume) + 1);
    if (!cell->key.shift) {
        int64_t hidden = has_skirt ? vn_survey_solid(view, volume, reach).hidden_tile : VN_NO_TILE;
        if (hidden != VN_NO_TILE) set_hidden(cell, hidden);
        else read_voxel(search, cell, box.low, is_inside);
        return;
    }
    bool is_brick = cell->key.shift == VN_WORD_BRICK_SHIFT;
    if (has_skirt && (is_brick || !survey.has_unset)) take_survey(&own, vn_survey_solid(view, volume, reach), false);
    bool is_skirt_clear = own.is_clear;
    take_survey(&own, survey, true);
    if (own.is_clear && others.is_clear && (is_brick || !survey.has_varied_areas) && !survey.has_forbidden)
        set_point(search, cell, VN_NODE_OPEN, vn_grid_point(&volume->frame, box.low, (1 << cell->key.shift) / 2.0));
    else if (!is_brick || cell->is_near_others ||
             (own.hidden_tile != VN_NO_TILE && (survey.has_set || survey.tile_count > 1)))
        cell->kind = VN_NODE_MIXED;
    else if (own.hidden_tile != VN_NO_TILE) set_hidden(cell, own.hidden_tile);
    else read_brick(search, cell, box, is_skirt_clear);
}

vn_pool_node *vn_cell_at(vn_atlas_search *search, size_t volume, vn_voxel at, int shift) {
    vn_pool_key key = {(int32_t)(at.x >> shift), (int32_t)(at.y >> shift), (int32_t)(at.z >> shift),
                       (uint16_t)volume,         (uint8_t)shift,           0};
    vn_pool_node *cell = vn_pool_get(&search->pool, key);
    search->rows += ROWS_PER_LOOKUP;
    if (cell->kind == VN_NODE_NEW) read_cell(search, cell);
    return cell;
}

// ---- Visiting ----

static void visit_cell(const vn_cell_visit *visit, vn_pool_node *cell);

static void visit_within(const vn_cell_visit *visit, vn_ibox box, int shift) {
    vn_ibox cells = {{box.low.x >> shift, box.low.y >> shift, box.low.z >> shift},
                     {box.high.x >> shift, box.high.y >> shift, box.high.z >> shift}};
    int64_t side = INT64_C(1) << shift;
    VN_FOR_EACH_VOXEL (at, cells) {
        if (visit->search->pool.is_full) return;
        visit_cell(visit,
                   vn_cell_at(visit->search, visit->volume, (vn_voxel){at.x * side, at.y * side, at.z * side}, shift));
    }
}

static uint64_t wanted_voxels(const vn_cell_visit *visit, vn_ibox cell) {
    vn_ibox both = vn_ibox_overlap(cell, visit->box);
    vn_voxel corner = vn_word_corner(both.low);
    return vn_word_of_box(corner, both) & (visit->brick_voxels ? visit->brick_voxels : UINT64_MAX);
}

static void visit_cell(const vn_cell_visit *visit, vn_pool_node *cell) {
    if (cell->kind == VN_NODE_MIXED) {
        visit_within(visit, vn_ibox_overlap(vn_cell_ibox(cell), visit->box), cell->key.shift - 1);
    } else if (cell->kind == VN_NODE_BRICK) {
        uint64_t wanted = wanted_voxels(visit, vn_cell_ibox(cell));
        for (uint32_t at = 0; at < (cell->value & 255); at++) {
            vn_pool_node *part = vn_pool_at(&visit->search->pool, (uint32_t)(cell->value >> 8) + at);
            if (part->value & wanted) visit->visitor(visit, part);
        }
    } else if (cell->kind != VN_NODE_CLOSED &&
               (cell->key.shift >= VN_WORD_BRICK_SHIFT || wanted_voxels(visit, vn_cell_ibox(cell)))) {
        visit->visitor(visit, cell);
    }
}

void vn_visit_cells(vn_cell_visit visit, int shift) {
    visit.box = vn_ibox_overlap(visit.box, vn_grid_extent(visit.search, visit.volume));
    if (!vn_ibox_is_empty(visit.box))
        visit_within(&visit, visit.box, (int)vn_min(shift, visit.search->top_shifts[visit.volume]));
}
