#include "inside/ground_votes.h"

#include "core/error.h"
#include "core/memory.h"
#include "level/level.h"

typedef struct ground_tally {
    const vn_ground *ground;
    double *weights; // by node; negative once it has been counted
    vn_ground_id *stack;
} ground_tally;

// Adds up the votes of every node that steps join to `first`.
static double take_component(const ground_tally *self, vn_ground_id first) {
    double total = self->weights[first];
    size_t count = 0;
    self->weights[first] = -1;
    for (self->stack[count++] = first; count;) {
        const vn_ground_node *node = &self->ground->nodes[self->stack[--count]];
        for (int side = 0; side < VN_GROUND_SIDES; side++) {
            vn_ground_id next = vn_step_from(node, side);
            if (!next || self->weights[next] < 0) continue;
            total += self->weights[next];
            self->weights[next] = -1;
            self->stack[count++] = next;
        }
    }
    return total;
}

static void count_votes(const ground_tally *self, vn_votes votes, vn_ground_winner winners[2]) {
    double total = vn_total_weight(votes);
    for (size_t i = 0; i < votes.count; i++)
        self->weights[vn_ground_at(self->ground, votes.items[i].at)] += votes.items[i].weight;
    for (size_t i = 0; i < votes.count; i++) {
        vn_ground_id id = vn_ground_at(self->ground, votes.items[i].at);
        if (self->weights[id] < 0) continue;
        vn_ground_winner found = {take_component(self, id) / total, votes.items[i].at};
        if (found.share <= winners[1].share) continue;
        bool is_first = found.share > winners[0].share;
        winners[1] = is_first ? winners[0] : found;
        if (is_first) winners[0] = found;
    }
}

vn_status vn_elect_ground(vn_ground_winner winners[2], const vn_level *level, vn_faces faces, vn_error *error) {
    winners[0] = winners[1] = (vn_ground_winner){0};
    const vn_ground *ground = &level->ground;
    const ground_tally tally = {ground, vn_allocate_zeroed(&level->allocator, ground->count, sizeof(double)),
                                vn_allocate(&level->allocator, ground->count, sizeof(vn_ground_id))};
    vn_votes votes;
    vn_status status = vn_cast_votes(&votes, level, faces, error);
    if (status == VN_OK && !(tally.weights && tally.stack))
        status = VN_FAIL(error, VN_NO_MEMORY, "not enough memory to find the level's inside");
    if (status == VN_OK) count_votes(&tally, votes, winners);
    vn_free(votes.items);
    vn_free(tally.weights);
    vn_free(tally.stack);
    return status;
}
