#include "crowd/neighbours.h"

#include "core/memory.h"
#include "core/random.h"
#include "core/vector.h"
#include "crowd/shape.h"

enum { LEAF_ITEMS = 10 };

static size_t nodes_for(size_t count) {
    size_t leaves = 1;
    while (leaves * LEAF_ITEMS < count) leaves *= 2;
    return 2 * leaves;
}

bool vn_neighbourhood_reserve(vn_neighbourhood *neighbourhood, size_t count, const vn_allocator *allocator) {
    return vn_reserve(allocator, &neighbourhood->bodies, count, sizeof(vn_body)) &&
           vn_reserve(allocator, &neighbourhood->items, count, sizeof(vn_tree_item)) &&
           vn_reserve(allocator, &neighbourhood->nodes, nodes_for(count), sizeof(vn_tree_node));
}

void vn_neighbourhood_free(vn_neighbourhood *neighbourhood) {
    vn_free(neighbourhood->bodies);
    vn_free(neighbourhood->items);
    vn_free(neighbourhood->nodes);
}

static vn_tree_node bounds_of(const vn_tree_item *items, size_t count) {
    vn_tree_node node = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0};
    for (const vn_tree_item *item = items; item < items + count; item++) {
        for (int axis = 0; axis < 3; axis++) {
            node.low[axis] = vn_lesser(node.low[axis], item->at[axis]);
            node.high[axis] = vn_greater(node.high[axis], item->at[axis]);
        }
        node.widest = vn_greater(node.widest, item->radius);
    }
    return node;
}

// Hoare's quickselect: moves the lower half of the items along the axis to the front.
static void split_at_median(vn_tree_item *items, int64_t count, int axis) {
    for (int64_t first = 0, last = count - 1, middle = count / 2; first < last;) {
        double pivot = items[middle].at[axis];
        int64_t up = first, down = last;
        while (up <= down) {
            while (items[up].at[axis] < pivot) up++;
            while (items[down].at[axis] > pivot) down--;
            if (up > down) break;
            vn_tree_item swapped = items[up];
            items[up++] = items[down];
            items[down--] = swapped;
        }
        if (down < middle) first = up;
        if (middle < up) last = down;
    }
}

static void build(vn_tree_node *nodes, size_t index, vn_tree_item *items, size_t count) {
    const vn_tree_node *node = &nodes[index];
    nodes[index] = bounds_of(items, count);
    if (count <= LEAF_ITEMS) return;
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (node->high[axis] - node->low[axis] > node->high[longest] - node->low[longest]) longest = axis;
    split_at_median(items, (int64_t)count, longest);
    build(nodes, 2 * index + 1, items, count / 2);
    build(nodes, 2 * index + 2, items + count / 2, count - count / 2);
}

void vn_neighbourhood_index(vn_neighbourhood *neighbourhood, size_t count) {
    neighbourhood->item_count = 0;
    for (size_t at = 0; at < count; at++) {
        const vn_body *body = &neighbourhood->bodies[at];
        if (!(neighbourhood->has_kinds ? body->is_ghost_to_all : body->is_ghost))
            neighbourhood->items[neighbourhood->item_count++] = (vn_tree_item){
                {body->position.x, body->position.y, body->position.z}, body->radius + body->half_length, body};
    }
    if (count) build(neighbourhood->nodes, 0, neighbourhood->items, neighbourhood->item_count);
}

// A fixed pseudo-random point for each place in the crowd.
static vn_point scatter_of(const vn_body *body) {
    vn_random random = {body->seed};
    double x = vn_random_unit(&random), y = vn_random_unit(&random);
    return (vn_point){x, y, vn_random_unit(&random)};
}

// Movers at one point act as if they were scattered a little, so they part in all directions.
vn_point vn_gap_between(const vn_body *self, const vn_body *other) {
    vn_point gap = vn_axis_gap(self, other);
    double least = 1e-6 * (self->radius + other->radius);
    if (vn_dot(gap, gap) > least * least) return gap;
    return vn_times(vn_unit_or(vn_minus(scatter_of(other), scatter_of(self)), (vn_point){1, 0, 0}), least);
}

double vn_room_toward(const vn_body *self, const vn_body *other, vn_point *way) {
    vn_point gap = vn_gap_between(self, other);
    double distance = vn_magnitude(gap);
    *way = vn_times(gap, 1 / distance);
    return fmax(distance - self->radius - other->radius, 0) / 2;
}

// Two that meet head-on along a link could only stand and wait, so they pass through each other.
static bool is_contact(const vn_body *self, const vn_body *other, vn_point step) {
    if (!vn_is_other_kind(self, other)) return false;
    if (self->link && self->link == other->link && self->is_on_rails && other->is_on_rails &&
        vn_dot(self->link_way, other->link_way) < 0)
        return false;
    vn_point way;
    double room = vn_room_toward(self, other, &way);
    return vn_dot(step, way) > room + 1e-9 * self->radius;
}

typedef struct neighbour_query {
    const vn_tree_node *nodes;
    const vn_body *self;
    double at[3], half_length;
    double limit; // a neighbour's surface must be nearer than this
    size_t most;
    vn_neighbours *found;
    const vn_point *step; // if not NULL, only the contacts of this step are wanted
} neighbour_query;

static bool may_be_within(const neighbour_query *query, double square, double radius) {
    double reach = query->limit + query->half_length + radius;
    return reach > 0 && square < reach * reach;
}

static double square_to_node(const neighbour_query *query, const vn_tree_node *node) {
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        double gap = query->at[axis] - vn_lesser(vn_greater(query->at[axis], node->low[axis]), node->high[axis]);
        square += gap * gap;
    }
    return square;
}

static void insert(neighbour_query *query, const vn_body *body, double distance) {
    vn_neighbours *found = query->found;
    size_t at = found->count < query->most ? found->count++ : query->most - 1;
    for (; at && found->distances[at - 1] > distance; at--) {
        found->bodies[at] = found->bodies[at - 1];
        found->distances[at] = found->distances[at - 1];
    }
    found->bodies[at] = body;
    found->distances[at] = distance;
    if (found->count == query->most) query->limit = found->distances[query->most - 1];
}

static void search_leaf(neighbour_query *query, const vn_tree_item *items, size_t count) {
    query->found->tests += count;
    for (const vn_tree_item *item = items; item < items + count; item++) {
        vn_point gap = {item->at[0] - query->at[0], item->at[1] - query->at[1], item->at[2] - query->at[2]};
        if (!may_be_within(query, vn_dot(gap, gap), item->radius) || item->body == query->self) continue;
        if (item->body->is_ghost && item->body->kind == query->self->kind) continue;
        if (query->step && !is_contact(query->self, item->body, *query->step)) continue;
        const vn_moving_shape *shape = item->body->shape;
        double distance = shape ? vn_shape_nearness(shape, vn_nearest_on_body(query->self, shape->centre))
                                : vn_magnitude(vn_axis_gap(query->self, item->body)) - item->body->radius;
        if (distance < query->limit) insert(query, item->body, distance);
    }
}

static void search(neighbour_query *query, size_t index, const vn_tree_item *items, size_t count) {
    if (count <= LEAF_ITEMS) {
        search_leaf(query, items, count);
        return;
    }
    const vn_tree_node *children = &query->nodes[2 * index + 1];
    const double squares[] = {square_to_node(query, children), square_to_node(query, children + 1)};
    for (size_t turn = 0, side = squares[1] < squares[0]; turn < 2; turn++, side = !side)
        if (may_be_within(query, squares[side], children[side].widest))
            search(query, 2 * index + 1 + side, items + side * (count / 2), (count + side) / 2);
}

static void find(vn_neighbours *found, const vn_neighbourhood *neighbourhood, const vn_body *self, double limit,
                 size_t most, const vn_point *step) {
    found->count = found->tests = 0;
    neighbour_query query = {neighbourhood->nodes,
                             self,
                             {self->position.x, self->position.y, self->position.z},
                             self->half_length,
                             limit,
                             most,
                             found,
                             step};
    search(&query, 0, neighbourhood->items, neighbourhood->item_count);
}

void vn_neighbours_find(vn_neighbours *found, const vn_neighbourhood *neighbourhood, const vn_body *self, size_t most) {
    find(found, neighbourhood, self, self->range, most, NULL);
}

void vn_contacts_find(vn_neighbours *found, const vn_neighbourhood *neighbourhood, const vn_body *self, vn_point step) {
    find(found, neighbourhood, self, self->radius + 2 * vn_magnitude(step), VN_MOST_NEIGHBOURS, &step);
}
