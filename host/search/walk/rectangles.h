// A walker's ground, cut into rectangles. Seen from above, steps join all the nodes of one, and they share an area
// cost, so a walker can cross it in a straight line. No rectangle leaves its *sector*, which lets an edit be repaired
// locally.
#ifndef VN_SEARCH_WALK_RECTANGLES_H
#define VN_SEARCH_WALK_RECTANGLES_H

#include "level/level.h"

typedef enum vn_exit_kind { VN_EXIT_STEP, VN_EXIT_DROP, VN_EXIT_LINK } vn_exit_kind;

// A stretch of a rectangle's side from which steps or drops all lead to one line of another. For links it is a node.
typedef struct vn_ground_exit {
    uint32_t to;
    vn_ground_id ends[2];       // where its first and last moves lead
    int16_t low, high;          // along the side
    int16_t from_line, to_line; // across it
    int16_t heights[2];         // of the ends
    int16_t fall;               // of a drop
    uint8_t side, kind;
} vn_ground_exit;

// Rectangles are numbered from 1.
typedef struct vn_ground_rectangle {
    const vn_ground_exit *exits;
    uint32_t exit_count;
    vn_area area;
    vn_ground_id corner; // with the lowest u and v
    uint32_t next;       // in its sector, or of the unused ones
    uint8_t sides[2];    // in columns
} vn_ground_rectangle;

typedef struct vn_ground_sector {
    vn_ground_exit *exits;
    uint32_t first;
    enum { VN_SECTOR_SOUND, VN_SECTOR_NEEDS_EXITS, VN_SECTOR_NEEDS_ALL } need;
} vn_ground_sector;

typedef struct vn_ground_rectangles {
    vn_ground_rectangle *items;
    uint32_t count, unused;
    uint32_t *of_node;
    vn_ground_sector *sectors; // NULL if there are no rectangles
    int64_t sectors_u, sectors_v;
    uint32_t *needy; // the sectors that are not sound
    size_t needy_count;
    vn_ground_id *scratch;
} vn_ground_rectangles;

// Every sector needs repair. Free them even if this returns false.
bool vn_ground_rectangles_create(vn_ground_rectangles *all, const vn_level *level);
void vn_ground_rectangles_free(vn_ground_rectangles *all);
uint64_t vn_ground_rectangles_bytes(const vn_ground_rectangles *all);

// Call this for each box in which nodes, their edges or their costs have changed, and then repair.
void vn_doubt_rectangles(vn_ground_rectangles *all, const vn_ground *ground, vn_ibox box);
bool vn_repair_rectangles(vn_ground_rectangles *all, const vn_level *level);

// The rectangle must cover the column.
static inline vn_ground_id vn_node_of_rectangle(const vn_ground_rectangles *all, const vn_ground *ground,
                                                uint32_t rectangle, int64_t u, int64_t v) {
    vn_ground_id id = vn_lowest_in_column(ground, u, v);
    while (id && all->of_node[id] != rectangle) id = ground->nodes[id].above;
    return id;
}

#endif
