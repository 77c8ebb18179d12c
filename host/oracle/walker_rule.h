// The oracle's own implementation of a walker's moves. It reads the solid and passable voxels, and never the level's
// ground graph.
#ifndef VN_ORACLE_WALKER_RULE_H
#define VN_ORACLE_WALKER_RULE_H

#include "oracle/rule.h"

typedef struct vn_walker_rule {
    const vn_level *level;
    vn_voxel up;
    vn_voxel sides[4];          // in order round the walker, so each is at a right angle to the next
    int64_t height, step, drop; // in voxels
    int64_t margin;             // how many columns beside its own the walker's body overlaps
    double flatness;            // a voxel's height divided by its width
    bool has_diagonals;
} vn_walker_rule;

// The level must be baked for a walker.
vn_walker_rule vn_walker_rule_of(const vn_level *level, vn_rule rule);

// Each looks for one move from a passable voxel. The diagonal lies between `side` and the next side.
bool vn_oracle_step(const vn_walker_rule *rule, vn_voxel from, int side, vn_voxel *to);
bool vn_oracle_diagonal(const vn_walker_rule *rule, vn_voxel from, int side, vn_voxel *to);
bool vn_oracle_drop(const vn_walker_rule *rule, vn_voxel from, int side, vn_voxel *to);

typedef struct vn_walker_move {
    vn_voxel to;
    bool is_drop;
} vn_walker_move;

// Writes all the moves from a passable voxel, and returns how many there are.
int vn_walker_moves(const vn_walker_rule *rule, vn_voxel from, vn_walker_move moves[8]);

// The offset from one voxel to another along `direction`, which is `up` or a side.
static inline int64_t vn_offset_along(vn_voxel direction, vn_voxel from, vn_voxel to) {
    return direction.x * (to.x - from.x) + direction.y * (to.y - from.y) + direction.z * (to.z - from.z);
}

// Both are in voxel widths. The cost is the distance times the mean of the two voxels' area costs.
double vn_walker_distance(const vn_walker_rule *rule, vn_voxel from, vn_voxel to);
double vn_walker_move_cost(const vn_walker_rule *rule, vn_voxel from, vn_voxel to);

// Hashes all that a walker's moves depend on besides the passable voxels. For any other agent it returns `seed`.
uint64_t vn_walker_rule_hash(const vn_level *level, uint64_t seed);

#endif
