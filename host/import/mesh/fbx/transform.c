// A node scales about one pivot, rotates about another, and then moves. Each of the first two also has an offset.
#include "import/mesh/fbx/transform.h"

#include "core/maths.h"

// Whether the parent's scale applies before or after the child's rotation. The last is Maya's "segment scale
// compensate", which leaves out the parent's own scale.
enum { INHERIT_SCALE_FIRST, INHERIT_ALL, INHERIT_WITHOUT_SCALE };

typedef struct node_properties {
    vn_point translation, rotation, scaling;
    vn_point rotation_offset, rotation_pivot, pre_rotation, post_rotation, scaling_offset, scaling_pivot;
    vn_point geometric_translation, geometric_rotation, geometric_scaling;
    double rotation_order, is_rotation_active, inherit_type;
} node_properties;

// ---- Properties ----

const vn_fbx_record *vn_fbx_node_template(const vn_fbx *fbx) {
    const vn_fbx_record *definitions = vn_fbx_child(fbx->records, "Definitions");
    for (const vn_fbx_record *type = NULL; (type = vn_fbx_next(definitions, "ObjectType", type));)
        if (vn_fbx_is(fbx, type, 0, "Model")) return vn_fbx_child(type, "PropertyTemplate");
    return NULL;
}

// A property is its name, two names of its type, its flags, and then its numbers.
static vn_status read_number(const vn_fbx *fbx, const vn_fbx_record *property, const char *name, size_t index,
                             double *number) {
    vn_fbx_value value = vn_fbx_at(fbx, property, 4 + index);
    *number = value.number;
    return value.kind == VN_FBX_NUMBER ? VN_OK : VN_MODEL_FAIL(fbx->model, "a node's %s lacks a number", name);
}

static vn_status read_property(const vn_fbx *fbx, const vn_fbx_record *property, node_properties *to) {
    const struct {
        const char *name;
        vn_point *point;
        double *number;
    } known[] = {{"Lcl Translation", .point = &to->translation},
                 {"Lcl Rotation", .point = &to->rotation},
                 {"Lcl Scaling", .point = &to->scaling},
                 {"RotationOffset", .point = &to->rotation_offset},
                 {"RotationPivot", .point = &to->rotation_pivot},
                 {"PreRotation", .point = &to->pre_rotation},
                 {"PostRotation", .point = &to->post_rotation},
                 {"ScalingOffset", .point = &to->scaling_offset},
                 {"ScalingPivot", .point = &to->scaling_pivot},
                 {"GeometricTranslation", .point = &to->geometric_translation},
                 {"GeometricRotation", .point = &to->geometric_rotation},
                 {"GeometricScaling", .point = &to->geometric_scaling},
                 {"RotationOrder", .number = &to->rotation_order},
                 {"RotationActive", .number = &to->is_rotation_active},
                 {"InheritType", .number = &to->inherit_type}};
    for (size_t i = 0; i < VN_COUNT(known); i++) {
        if (!vn_fbx_is(fbx, property, 0, known[i].name)) continue;
        if (!known[i].point) return read_number(fbx, property, known[i].name, 0, known[i].number);
        VN_TRY(read_number(fbx, property, known[i].name, 0, &known[i].point->x));
        VN_TRY(read_number(fbx, property, known[i].name, 1, &known[i].point->y));
        return read_number(fbx, property, known[i].name, 2, &known[i].point->z);
    }
    return VN_OK;
}

static vn_status read_properties(const vn_fbx *fbx, const vn_fbx_record *owner, node_properties *to) {
    const vn_fbx_record *list = vn_fbx_child(owner, "Properties70");
    for (const vn_fbx_record *property = NULL; (property = vn_fbx_next(list, "P", property));)
        VN_TRY(read_property(fbx, property, to));
    return VN_OK;
}

// ---- Transforms ----

static vn_point times_each(vn_point a, vn_point b) { return (vn_point){a.x * b.x, a.y * b.y, a.z * b.z}; }

static vn_affine moved_to(vn_affine transform, vn_point origin) {
    transform.rows[0][3] = origin.x;
    transform.rows[1][3] = origin.y;
    transform.rows[2][3] = origin.z;
    return transform;
}

// The transform that scales and then applies `outer`.
static vn_affine after_scaling(const vn_affine *outer, vn_point by) {
    return vn_affine_combine(outer, &(vn_affine){{{by.x, 0, 0, 0}, {0, by.y, 0, 0}, {0, 0, by.z, 0}}});
}

// Follows `transform` by a turn about each of the axes in order. Right angles are exact, so that a floor which lies on
// a voxel plane stays there.
static vn_affine then_turned(vn_affine transform, vn_point degrees, const char *axes) {
    for (; *axes; axes++) {
        int axis = *axes - 'x', u = (axis + 1) % 3, v = (axis + 2) % 3;
        double angle = axis == 0 ? degrees.x : axis == 1 ? degrees.y : degrees.z;
        double cosine = cos(angle * M_PI / 180), sine = sin(angle * M_PI / 180);
        bool is_right = fmod(angle, 90) == 0;
        vn_affine turn = vn_affine_identity();
        turn.rows[u][u] = turn.rows[v][v] = is_right ? round(cosine) : cosine;
        turn.rows[v][u] = is_right ? round(sine) : sine;
        turn.rows[u][v] = -turn.rows[v][u];
        transform = vn_affine_combine(&turn, &transform);
    }
    return transform;
}

// RotationActive turns off the order, and the rotations before and after. The one after is stored as its inverse.
static vn_affine rotation_of(const node_properties *node) {
    static const char *const orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    if (node->is_rotation_active == 0) return then_turned(vn_affine_identity(), node->rotation, "xyz");
    bool has_order = node->rotation_order >= 0 && node->rotation_order <= 5;
    vn_affine rotation = then_turned(vn_affine_identity(), vn_times(node->post_rotation, -1), "zyx");
    rotation = then_turned(rotation, node->rotation, orders[has_order ? (int)node->rotation_order : 0]);
    return then_turned(rotation, node->pre_rotation, "xyz");
}

// Where the node's origin lies in its parent's space.
static vn_point origin_of(const node_properties *node, const vn_affine *rotation) {
    vn_point at = vn_minus(node->scaling_pivot, times_each(node->scaling, node->scaling_pivot));
    at = vn_affine_apply(rotation, vn_minus(vn_plus(at, node->scaling_offset), node->rotation_pivot));
    return vn_plus(vn_plus(at, node->rotation_pivot), vn_plus(node->rotation_offset, node->translation));
}

vn_fbx_pose vn_fbx_root_pose(void) {
    return (vn_fbx_pose){vn_affine_identity(), vn_affine_identity(), {1, 1, 1}, {1, 1, 1}, vn_affine_identity()};
}

vn_status vn_fbx_place(const vn_fbx *fbx, const vn_fbx_record *record, const vn_fbx_record *template,
                       const vn_fbx_pose *parent, vn_fbx_pose *pose) {
    node_properties node = {
        .scaling = {1, 1, 1}, .geometric_scaling = {1, 1, 1}, .is_rotation_active = 1, .inherit_type = INHERIT_ALL};
    VN_TRY(read_properties(fbx, template, &node));
    VN_TRY(read_properties(fbx, record, &node));
    bool is_apart = node.inherit_type == INHERIT_SCALE_FIRST || node.inherit_type == INHERIT_WITHOUT_SCALE;
    pose->own_scale = node.scaling;
    pose->inherited_scale = is_apart ? parent->inherited_scale : vn_all_axes(1);
    if (node.inherit_type == INHERIT_SCALE_FIRST)
        pose->inherited_scale = times_each(pose->inherited_scale, parent->own_scale);
    const vn_affine rotation = rotation_of(&node);
    pose->unscaled = moved_to(vn_affine_combine(is_apart ? &parent->unscaled : &parent->world, &rotation),
                              vn_affine_apply(&parent->world, origin_of(&node, &rotation)));
    pose->world = after_scaling(&pose->unscaled, times_each(pose->inherited_scale, pose->own_scale));

    vn_affine geometric = then_turned(vn_affine_identity(), node.geometric_rotation, "xyz");
    pose->geometric = moved_to(after_scaling(&geometric, node.geometric_scaling), node.geometric_translation);
    return VN_OK;
}
