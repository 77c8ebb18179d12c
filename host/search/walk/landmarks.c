#include "search/walk/landmarks.h"

#include "core/memory.h"
#include "level/bare.h"
#include "level/ground/edges.h"
#include "level/ground/update.h"
#include "search/walk/components.h"

#include <string.h>

// Components that drops or links join form an *island*. Each island has its own landmarks, all in its largest
// component, and one flood serves a lane of every island.
typedef struct landmark_placing {
    const vn_level *level;
    vn_ground_components components;
    uint32_t *mainland;         // by component: the largest of its island
    vn_ground_id *sites;        // by component
    int32_t *distances;         // by node, in the latest flood
    int32_t *nearest;           // and to the nearest landmark so far
    vn_ground_id *open, *later; // the flood's frontier, and that of its next round
    size_t later_count;
    bool *is_open;
    int32_t reached; // the distance of the node that is being expanded
} landmark_placing;

static uint32_t mainland_of(const landmark_placing *self, uint32_t component) {
    while (self->mainland[component] != component)
        component = self->mainland[component] = self->mainland[self->mainland[component]];
    return component;
}

static void join(const landmark_placing *self, uint32_t one, uint32_t other) {
    uint32_t a = mainland_of(self, one), b = mainland_of(self, other);
    bool is_larger = self->components.items[a].nodes >= self->components.items[b].nodes;
    self->mainland[is_larger ? b : a] = is_larger ? a : b;
}

static void find_islands(const landmark_placing *self) {
    const vn_ground_components *components = &self->components;
    const vn_level *level = self->level;
    for (uint32_t at = 0; at <= components->count; at++) self->mainland[at] = at;
    for (uint32_t from = 1; from <= components->count; from++)
        for (uint32_t drop = components->items[from].first_drop; drop; drop = components->drops[drop].next)
            join(self, from, components->drops[drop].to);
    for (const vn_placed_link *link = level->edits.links; link && link < level->edits.links + level->edits.link_count;
         link++) {
        vn_ground_id from = vn_ground_at(&level->ground, link->ends[0]),
                     to = vn_ground_at(&level->ground, link->ends[1]);
        if (from && to) join(self, components->labels[from], components->labels[to]);
    }
}

VN_INLINE void lower(landmark_placing *self, vn_ground_id id, vn_cost distance) {
    if (distance >= self->distances[id]) return;
    self->distances[id] = (int32_t)distance;
    if (!self->is_open[id]) self->later[self->later_count++] = id;
    self->is_open[id] = true;
}

static void relax(void *context, vn_ground_edge edge) {
    landmark_placing *self = context;
    lower(self, edge.other, self->reached + edge.cost / VN_THIRTY_SECONDS);
}

VN_INLINE void expand(landmark_placing *self, const vn_edge_visit *visit, vn_ground_id id) {
    const vn_ground *ground = &self->level->ground;
    const vn_ground_node *node = &ground->nodes[id];
    vn_cost reached = self->reached = self->distances[id];
    self->is_open[id] = false;
    if (node->flags || self->level->edits.region_count) {
        vn_visit_ground_edges(visit, id);
        return;
    }
    for (int way = 0; way < VN_GROUND_WAYS; way++) {
        int rise = node->flat_ways >> way & 1 || !node->next[way] ? 0 : abs(node->w - ground->nodes[node->next[way]].w);
        lower(self, node->next[way], reached + ground->step_costs[rise][way >= VN_GROUND_SIDES]);
    }
}

// Each mainland's next landmark is its node that is farthest from those so far.
static void seed_farthest(landmark_placing *self) {
    const vn_ground *ground = &self->level->ground;
    memset(self->sites, 0, (self->components.count + 1) * sizeof *self->sites);
    for (vn_ground_id id = 1; id < ground->count; id++) {
        uint32_t component = self->components.labels[id];
        vn_ground_id *site = &self->sites[component];
        self->distances[id] = VN_FAR_POTENTIAL;
        if (component && self->mainland[component] == component && (!*site || self->nearest[id] > self->nearest[*site]))
            *site = id;
    }
    self->reached = 0;
    for (uint32_t component = 1; component <= self->components.count; component++)
        if (self->sites[component]) relax(self, (vn_ground_edge){.other = self->sites[component]});
}

// Each round expands the nodes within a step of the nearest, in any order, so it needs no heap. Only a cheaper edge
// than that can make it expand a node twice.
static void flood(landmark_placing *self, bool is_backward) {
    const vn_edge_visit visit = {self->level, is_backward, true, 0, relax, self};
    for (seed_farthest(self); self->later_count;) {
        vn_ground_id *open = self->later;
        size_t count = self->later_count;
        self->later = self->open;
        self->open = open;
        self->later_count = 0;
        vn_cost nearest = VN_FAR_POTENTIAL;
        for (size_t at = 0; at < count; at++) nearest = vn_min(nearest, self->distances[open[at]]);
        for (size_t at = 0; at < count; at++)
            if (self->distances[open[at]] < nearest + VN_COST_STRAIGHT) expand(self, &visit, open[at]);
            else self->later[self->later_count++] = open[at];
    }
}

static bool has_one_way_edges(const vn_level *level) {
    bool is_found = false;
    for (size_t at = 0; at < level->edits.link_count; at++) is_found |= level->edits.links[at].given.is_one_way != 0;
    for (vn_ground_id id = 1; id < level->ground.count && !is_found; id++)
        is_found = level->ground.nodes[id].flags & VN_DROPS_OUT;
    return is_found;
}

// The first flood only finds a far place for the first landmark.
static void fill_table(landmark_placing *self, vn_potential_table *table, const vn_section_job *job) {
    size_t count = self->level->ground.count;
    find_islands(self);
    for (int lane = -1; lane < VN_POTENTIALS; lane++) {
        bool is_backward = !table->is_two_way && lane >= 0 && lane % 2;
        flood(self, is_backward);
        for (size_t id = 1; id < count; id++) {
            int32_t distance = self->distances[id];
            if (lane <= 0 || distance < self->nearest[id]) self->nearest[id] = distance;
            if (lane >= 0) table->rows[id].lanes[lane] = is_backward ? VN_FAR_POTENTIAL - distance : distance;
        }
        if (job) vn_report_progress(job, (lane + 2.0) / (VN_POTENTIALS + 1));
    }
}

static bool place(vn_potential_table *table, const vn_level *level, const vn_section_job *job) {
    const vn_allocator *allocator = &level->allocator;
    landmark_placing self = {.level = level};
    size_t count = level->ground.count;
    bool is_ready = vn_potential_table_create(table, level, !has_one_way_edges(level)) &&
                    vn_advance_labels(&self.components, level, INT64_MAX);
    void *arrays[] = {
        self.mainland = vn_allocate(allocator, self.components.count + 1, sizeof *self.mainland),
        self.sites = vn_allocate(allocator, self.components.count + 1, sizeof *self.sites),
        self.distances = vn_allocate_zeroed(allocator, count, sizeof *self.distances), // so node 0 is never lowered
        self.nearest = vn_allocate_zeroed(allocator, count, sizeof *self.nearest),
        self.open = vn_allocate(allocator, count, sizeof *self.open),
        self.later = vn_allocate(allocator, count, sizeof *self.later),
        self.is_open = vn_allocate_zeroed(allocator, count, sizeof *self.is_open),
    };
    for (size_t at = 0; at < VN_COUNT(arrays); at++) is_ready &= arrays[at] != NULL;
    if (is_ready) fill_table(&self, table, job);
    vn_ground_components_free(&self.components);
    for (size_t at = 0; at < VN_COUNT(arrays); at++) vn_free(arrays[at]);
    return is_ready;
}

bool vn_place_ground_landmarks(vn_potential_table *table, const vn_level *level) { return place(table, level, NULL); }

// ---- The section: a row for each passable voxel of the bare level, in the order of their bits ----

// The limit on prepared data leaves no room for a heading, so the first row's first lane carries this flag.
enum { TWO_WAY_FLAG = INT32_MIN };

static void copy_rows(const vn_potential_table *table, const vn_ground *ground, const vn_bits *passable,
                      vn_potentials *stored, bool is_storing) {
    const uint64_t *word = passable->words;
    for (int64_t z = 0; z < passable->size.z; z++)
        for (int64_t y = 0; y < passable->size.y; y++)
            for (int64_t x = 0; x < passable->size.x; x += 64)
                for (uint64_t left = *word++; left; left &= left - 1, stored++) {
                    vn_potentials *row =
                        &table->rows[vn_ground_at(ground, (vn_voxel){x + __builtin_ctzll(left), y, z})];
                    if (is_storing) *stored = *row;
                    for (int lane = 0; !is_storing && lane < VN_POTENTIALS; lane++)
                        row->lanes[lane] = (int32_t)vn_min(stored->lanes[lane] & ~TWO_WAY_FLAG, VN_FAR_POTENTIAL);
                }
}

vn_status vn_build_ground_landmarks(const vn_section_job *job, vn_prepared_section *section) {
    size_t bytes = (size_t)job->passable_voxels * sizeof(vn_potentials);
    if (bytes > job->options->memory_bytes) return VN_OK;
    vn_level bare = *job->level; // whose ground may be that of the level with its obstacles
    vn_potential_table table = {0};
    if (vn_build_ground(&bare, NULL) == VN_OK && place(&table, &bare, job))
        section->bytes = vn_allocate(&bare.allocator, bytes, 1);
    if (section->bytes) {
        vn_potentials *stored = (vn_potentials *)(void *)section->bytes;
        copy_rows(&table, &bare.ground, &bare.passable, stored, true);
        stored->lanes[0] |= table.is_two_way ? TWO_WAY_FLAG : 0;
        section->count = bytes;
    }
    vn_potential_table_free(&table);
    vn_ground_free(&bare.ground);
    return section->bytes ? VN_OK : VN_NO_MEMORY;
}

// Lowering makes any values safe, so neither edits since nor a damaged file can make a search wrong.
static bool open_section(vn_potential_table *table, const vn_level *level, const vn_bits *passable) {
    const vn_prepared_section *section = vn_current_section(&level->prepared, VN_PREPARED_GROUND_LANDMARKS, passable);
    if (!section || !section->count || section->count != (size_t)vn_bits_count(passable) * sizeof(vn_potentials))
        return true;
    vn_potentials *stored = (vn_potentials *)(void *)section->bytes;
    if (!vn_potential_table_create(table, level, stored->lanes[0] < 0)) return false;
    copy_rows(table, &level->ground, passable, stored, false);
    if (!vn_doubt_potentials(table, level, vn_whole_ibox(passable->size))) return false;
    vn_lower_potentials(table, level, INT64_MAX);
    return true;
}

bool vn_open_ground_landmarks(vn_potential_table *table, const vn_level *level) {
    *table = (vn_potential_table){0};
    if (!level->prepared.sections[VN_PREPARED_GROUND_LANDMARKS].bytes) return true;
    vn_bare_level bare;
    bool is_done =
        vn_uncarved_level_create(&bare, level, NULL) == VN_OK && open_section(table, level, &bare.level.passable);
    vn_bare_level_free(&bare);
    return is_done;
}
