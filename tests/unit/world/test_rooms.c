// The floor plan: adding, finding, removing and storing rooms and portals.
#include "floor_plans.h"

#include "core/error.h"
#include "core/memory.h"
#include "support/searches.h"
#include "world/rooms/storage.h"

#include <string.h>

static vn_id room_at(const vn_floor_plan *plan, double x, double y, double z) {
    return vn_registry_id(&plan->room_registry, vn_floor_plan_room_at_point(plan, (vn_point){x, y, z}));
}

static void a_point_belongs_to_the_enabled_room_of_highest_priority(void **state) {
    (void)state;
    vn_floor_plan plan = {0};
    assert_int_equal(room_at(&plan, 0, 0, 0), 0);
    add_room(&plan, cell(1, 0, 0), 0);
    add_room(&plan, cell(0, 0, 0), 0);
    add_room(&plan, (vn_box){{1, 1, 1}, {3, 3, 3}}, INT32_MAX);
    add_room(&plan, (vn_box){{-1e100, -1e100, -1e100}, {1e100, 1e100, 1e100}}, INT32_MIN);
    assert_int_equal(room_at(&plan, 5, 5, 5), 2);
    assert_int_equal(room_at(&plan, 3, 3, 3), 3);
    assert_int_equal(room_at(&plan, 10, 5, 5), 1);
    assert_int_equal(room_at(&plan, 0, 10, -0.0), 2);
    assert_int_equal(room_at(&plan, -1e-300, 5, 5), 4);
    assert_int_equal(room_at(&plan, NAN, 5, 5), 0);
    assert_int_equal(room_at(&plan, 5, INFINITY, 5), 0);
    vn_floor_plan_enable_room(&plan, 3, false);
    assert_int_equal(room_at(&plan, 2, 2, 2), 2);
    vn_floor_plan_enable_room(&plan, 3, true);
    assert_int_equal(room_at(&plan, 2, 2, 2), 3);
    vn_floor_plan_free(&plan);
}

typedef struct listed_room {
    vn_id id; // 0 while it is not in the plan
    vn_room room;
    char name[8];
} listed_room;

static void expect_room_at(const vn_floor_plan *plan, const listed_room *list, size_t count, vn_point at) {
    const listed_room *best = NULL;
    for (const listed_room *each = list; each < list + count; each++) {
        vn_point low = each->room.box.low, high = each->room.box.high;
        if (!each->id || !each->room.is_enabled || at.x < low.x || at.y < low.y || at.z < low.z || at.x > high.x ||
            at.y > high.y || at.z > high.z)
            continue;
        if (!best || each->room.priority > best->room.priority ||
            (each->room.priority == best->room.priority && each->id < best->id))
            best = each;
    }
    assert_int_equal(room_at(plan, at.x, at.y, at.z), best ? best->id : 0);
}

static void random_edits_agree_with_a_plain_list(void **state) {
    (void)state;
    enum { LISTED = 200 };
    vn_random random = {1};
    vn_floor_plan plan = {0};
    listed_room list[LISTED] = {0};
    const double scales[] = {1, 0.3, 1e-310, 1e80};
    for (vn_id id = 1; id <= (vn_id)turns(5000); id++) {
        listed_room *listed = &list[vn_random_below(&random, id < 100 ? 3 : LISTED)];
        (void)snprintf(listed->name, sizeof listed->name, "%d", (int)(listed - list) % LISTED);
        uint32_t slot = vn_registry_slot_named(&plan.room_registry, listed->name);
        assert_int_equal(vn_registry_id(&plan.room_registry, slot), listed->id);
        assert_int_equal(vn_registry_slot_of(&plan.room_registry, listed->id), slot);
        if (!slot) {
            vn_voxel low = random_voxel(&random, (vn_voxel){9, 9, 9});
            double scale = scales[vn_random_below(&random, VN_COUNT(scales))];
            vn_point centre = vn_times((vn_point){(double)low.x - 4, (double)low.y - 4, (double)low.z - 4}, scale);
            vn_box box = vn_box_around(centre, vn_all_axes(scale * (double)(1 + id % 3)));
            listed->room = (vn_room){sizeof(vn_room), listed->name, box, (int32_t)vn_random_below(&random, 3), 1};
            assert_ok(vn_floor_plan_add_room(&plan, &listed->room, listed->id = id, NULL, NULL));
        } else if (vn_random_below(&random, 2)) {
            listed->room.is_enabled = !listed->room.is_enabled;
            vn_floor_plan_enable_room(&plan, slot, listed->room.is_enabled);
        } else {
            vn_floor_plan_remove_room(&plan, slot);
            assert_int_equal(vn_registry_slot_of(&plan.room_registry, listed->id), 0);
            listed->id = 0;
        }
        expect_room_at(&plan, list, LISTED, listed->room.box.high);
        expect_room_at(&plan, list, LISTED, random_point_in(&random, list[id % LISTED].room.box));
    }
    assert_true(plan.room_registry.last_slot <= LISTED);
    vn_floor_plan_free(&plan);
}

static void a_full_plan_refuses_more_and_finds_a_room_in_few_steps(void **state) {
    (void)state;
    vn_floor_plan plan = {0};
    add_room(&plan, vn_box_around(vn_all_axes(0), vn_all_axes(1e15)), -1);
    // Four towns that lie far apart.
    for (int i = 1; i < VN_MOST_SLOTS; i++)
        add_room(&plan, cell(i % 64 + (i >> 14) * 1e11, i >> 6 & 3, i >> 8 & 63), 0);
    for (uint32_t slot = 2; slot <= VN_MOST_SLOTS; slot += 97) {
        vn_point middle = vn_plus(plan.rooms[slot].box.low, vn_all_axes(5));
        assert_int_equal(vn_floor_plan_room_at_point(&plan, middle), slot);
        vn_bvh_walk walk;
        vn_bvh_walk_start(&walk, &plan.enabled_rooms, (vn_box){middle, middle});
        while (vn_bvh_walk_next(&walk)) continue;
        assert_in_range(walk.steps, 1, 150);
    }
    vn_error error;
    vn_room room = {sizeof room, "one more", cell(0, 0, 0), 0, 1};
    assert_int_equal(vn_floor_plan_add_room(&plan, &room, next_id(&plan), NULL, &error), VN_OVER_LIMIT);
    assert_string_equal(error.message, "a world can hold at most 65536 rooms");
    for (int i = 0; i < VN_MOST_SLOTS; i++) add_door(&plan, 2, 3, (vn_point){20, 5, 5}, 0, 1);
    vn_portal portal = vn_floor_plan_portal(&plan, 1);
    assert_int_equal(vn_floor_plan_add_portal(&plan, &portal, next_id(&plan), NULL, &error), VN_OVER_LIMIT);
    assert_string_equal(error.message, "a world can hold at most 65536 portals");
    vn_floor_plan_free(&plan);
}

static void expect_refusal(vn_status status, const vn_error *error, const char *cause) {
    assert_int_equal(status, strstr(cause, "at most") ? VN_OVER_LIMIT : VN_BAD_ARGUMENT);
    if (!strstr(error->message, cause)) fail_msg("\"%s\" does not say \"%s\"", error->message, cause);
}

static void a_bad_room_is_refused_with_its_cause(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(1);
    char longest[VN_LONGEST_ROOM_NAME + 2] = {0};
    memset(longest, 'a', VN_LONGEST_ROOM_NAME + 1);
    const vn_box box = cell(0, 0, 0);
    const struct {
        const char *name;
        vn_box box;
        const char *cause;
    } faults[] = {{NULL, box, "needs a name"},
                  {"", box, "needs a name"},
                  {"room 1", box, "already a room named \"room 1\""},
                  {longest, box, "at most 255 bytes, not 256"},
                  {"a\nb", box, "0x0a at byte 1"},
                  {"caf\xe9", box, "0xe9 at byte 3"},
                  {"\x80", box, "UTF-8"},
                  {"\xc2\x85", box, "UTF-8"},
                  {"\xc0\xaf", box, "UTF-8"},
                  {"\xe2\x82", box, "UTF-8"},
                  {"\xed\xa0\x80", box, "UTF-8"},
                  {"\xf4\x90\x80\x80", box, "UTF-8"},
                  {"hall", {{0, NAN, 0}, {1, 1, 1}}, "room \"hall\" is not finite"},
                  {"hall", {{0, 0, 0}, {1, 1, 1e101}}, "beyond 1e+100"},
                  {"hall", {{0, 2, 0}, {1, 1, 1}}, "low y, 2, is not less than its high y, 1"},
                  {"hall", {{0, 0, 1}, {1, 1, 1}}, "low z"}};
    vn_error error;
    for (size_t i = 0; i < VN_COUNT(faults); i++) {
        vn_room room = {sizeof room, faults[i].name, faults[i].box, 0, 1};
        expect_refusal(vn_floor_plan_add_room(&plan, &room, 2, NULL, &error), &error, faults[i].cause);
    }
    expect_refusal(vn_floor_plan_add_room(&plan, &(vn_room){0}, 2, NULL, &error), &error, "vn_room_init");
    assert_int_equal(plan.room_registry.count, 1);
    const char *const good[] = {longest + 1, "K\xc3\xbc\x63he \xe5\xbb\x8a \xf0\x9f\x9a\xaa"};
    for (uint32_t i = 0; i < VN_COUNT(good); i++) {
        assert_ok(vn_floor_plan_add_room(&plan, &(vn_room){sizeof(vn_room), good[i], box, 0, 1}, 2 + i, NULL, NULL));
        assert_string_equal(vn_floor_plan_room(&plan, 2 + i).name, good[i]);
        assert_ptr_not_equal(vn_floor_plan_room(&plan, 2 + i).name, good[i]);
    }
    vn_floor_plan_free(&plan);
}

static void a_bad_portal_is_refused_with_its_cause(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(2);
    const vn_point at = {10, 5, 5}, u = {0, 1, 0}, v = {0, 0, 1};
    const size_t size = sizeof(vn_portal);
    assert_ok(vn_floor_plan_add_portal(&plan, &(vn_portal){size, "room 1", 1, 2, at, u, v, 0, 0}, 4, NULL, NULL));
    const struct {
        vn_portal portal;
        const char *cause;
    } faults[] = {{{size, "room 1", 1, 2, at, u, v, 0, 0}, "already a portal named"},
                  {{size, "\xff", 1, 2, at, u, v, 0, 0}, "a portal's name must be UTF-8"},
                  {{size, "gate", 0, 2, at, u, v, 0, 0}, "the portal \"gate\" leads from the id 0, but no room"},
                  {{size, "", 1, 3, at, u, v, 0, 0}, "a portal leads to the id 3"},
                  {{size, NULL, 2, 2, at, u, v, 0, 0}, "two different rooms"},
                  {{size, NULL, 1, 2, {NAN, 0, 0}, u, v, 0, 0}, "not finite"},
                  {{size, NULL, 1, 2, at, u, {0, 0, INFINITY}, 0, 0}, "not finite"},
                  {{size, NULL, 1, 2, at, {0, 0, 0}, v, 0, 0}, "half_u of a portal must be from 1e-30"},
                  {{size, NULL, 1, 2, at, u, {0, 0, 1e31}, 0, 0}, "to 1e+30 long, not 1e+31"},
                  {{size, NULL, 1, 2, at, u, u, 0, 0}, "0.0 degrees apart"},
                  {{size, NULL, 1, 2, at, u, {0, -0.035, 1}, 0, 0}, "92.0 degrees apart"},
                  {{0, NULL, 1, 2, at, u, v, 0, 0}, "vn_portal_init"}};
    vn_error error;
    for (size_t i = 0; i < VN_COUNT(faults); i++)
        expect_refusal(vn_floor_plan_add_portal(&plan, &faults[i].portal, 5, NULL, &error), &error, faults[i].cause);
    assert_int_equal(plan.portal_registry.count, 2);
    vn_floor_plan_free(&plan);
}

// ---- Storage ----

// Offsets in the payload of stored_sample, from the tables in docs/rooms.md.
enum { ROOM_1 = 16, ROOM_2 = ROOM_1 + 72 + 6, PORTAL_3 = ROOM_2 + 72 + 6, PORTAL_9 = PORTAL_3 + 104, LAST_ID = 9 };

static vn_sink stored_sample(void) {
    vn_floor_plan plan = row_of_rooms(2);
    plan.rooms[1].priority = -7;
    vn_floor_plan_enable_room(&plan, 2, false);
    vn_portal gate = {sizeof gate, "gate", 2, 1, {10, 2, 3}, {0, 1, 1}, {0, -0.5, 0.5}, 1, 1};
    assert_ok(vn_floor_plan_add_portal(&plan, &gate, LAST_ID, NULL, NULL));
    vn_sink payload = {0};
    vn_floor_plan_write(&payload, &plan);
    vn_floor_plan_free(&plan);
    assert_int_equal(payload.count, PORTAL_9 + 104 + 4);
    return payload;
}

static vn_status read_and_compare(const vn_allocator *allocator, void *context) {
    const vn_sink *payload = context;
    vn_floor_plan plan = {0};
    VN_TRY(vn_floor_plan_read(&(vn_cursor){payload->bytes, payload->count, false}, &plan, LAST_ID, allocator, NULL));
    vn_room first = vn_floor_plan_room(&plan, 1), second = vn_floor_plan_room(&plan, 2);
    assert_true(first.priority == -7 && first.is_enabled && !second.is_enabled && second.box.high.x == 20);
    vn_portal door = vn_floor_plan_portal(&plan, 1);
    vn_portal gate = vn_floor_plan_portal(&plan, vn_registry_slot_named(&plan.portal_registry, "gate"));
    assert_true(!door.name && !door.is_closed && !door.is_one_sided);
    assert_true(gate.from == 2 && gate.to == 1 && gate.half_v.y == -0.5 && gate.is_closed && gate.is_one_sided);
    vn_sink again = {0}, wanted = stored_sample();
    vn_floor_plan_write(&again, &plan);
    assert_int_equal(again.count, wanted.count);
    assert_memory_equal(again.bytes, wanted.bytes, wanted.count);
    vn_free(again.bytes);
    vn_free(wanted.bytes);
    vn_floor_plan_free(&plan);
    return VN_OK;
}

static void a_plan_is_read_as_it_was_written_even_with_longer_records(void **state) {
    (void)state;
    vn_sink payload = stored_sample(), longer = {0};
    fail_each_allocation(read_and_compare, &payload);
    payload.bytes[4] += 3;
    payload.bytes[12] += 3;
    const size_t ends[] = {0, ROOM_1 + 72, ROOM_2 + 72, PORTAL_3 + 104, PORTAL_9 + 104, payload.count};
    for (size_t i = 1; i < VN_COUNT(ends); i++) {
        if (i > 1) vn_sink_put(&longer, "new", 3);
        vn_sink_put(&longer, payload.bytes + ends[i - 1], ends[i] - ends[i - 1]);
    }
    assert_ok(read_and_compare(NULL, &longer));
    vn_free(payload.bytes);
    vn_free(longer.bytes);
    vn_sink nothing = {0};
    vn_floor_plan_write(&nothing, &(vn_floor_plan){0});
    assert_int_equal(nothing.count, 0);
}

static vn_status read_with_byte(const vn_sink *payload, size_t count, size_t at, uint8_t byte, vn_error *error) {
    uint8_t *bytes = vn_allocate(NULL, payload->count, 1);
    assert_non_null(bytes);
    memcpy(bytes, payload->bytes, payload->count);
    bytes[at] = byte;
    vn_floor_plan plan = {0};
    vn_status status = vn_floor_plan_read(&(vn_cursor){bytes, count, false}, &plan, LAST_ID, NULL, error);
    assert_true(status == VN_OK || (status == VN_BAD_FILE && !plan.rooms));
    vn_floor_plan_free(&plan);
    vn_free(bytes);
    return status;
}

static void a_damaged_payload_is_refused(void **state) {
    (void)state;
    vn_sink payload = stored_sample();
    const struct {
        size_t at;
        uint8_t byte;
        const char *cause;
    } faults[] = {{4, 71, "rooms do not fit"},
                  {8, 3, "portals do not fit"},
                  {ROOM_1, 0, "id 0 is out of order"},
                  {ROOM_2, 1, "id 1 is out of order"},
                  {PORTAL_9, 10, "id 10 is out of order or out of range"},
                  {PORTAL_3, 2, "share the id 2"},
                  {ROOM_1 + 8, 2, "unknown flag"},
                  {PORTAL_3 + 8, 4, "unknown flag"},
                  {ROOM_1 + 13, 1, "too long"},
                  {ROOM_1 + 12, 0, "needs a name"},
                  {ROOM_1 + 47, 0xc0, "is empty"},
                  {ROOM_1 + 47, 0x7f, "not finite"},
                  {ROOM_1 + 68, 1, "unknown field"},
                  {ROOM_1 + 73, 0, "null byte"},
                  {ROOM_1 + 73, 0xff, "UTF-8"},
                  {ROOM_2 + 77, '1', "already a room"},
                  {PORTAL_9 + 16, 3, "no room has that id"},
                  {PORTAL_9 + 71, 0x40, "perpendicular"}};
    vn_error error;
    for (size_t i = 0; i < VN_COUNT(faults); i++) {
        assert_int_equal(read_with_byte(&payload, payload.count, faults[i].at, faults[i].byte, &error), VN_BAD_FILE);
        if (!strstr(error.message, faults[i].cause)) fail_msg("\"%s\" lacks \"%s\"", error.message, faults[i].cause);
    }
    for (size_t at = 0; at < payload.count; at++) {
        assert_int_equal(read_with_byte(&payload, at, at, 0, NULL), VN_BAD_FILE);
        for (int bit = 0; bit < 8; bit++)
            read_with_byte(&payload, payload.count, at, (uint8_t)(payload.bytes[at] ^ 1 << bit), NULL);
    }
    vn_free(payload.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_belongs_to_the_enabled_room_of_highest_priority),
        cmocka_unit_test(random_edits_agree_with_a_plain_list),
        cmocka_unit_test(a_full_plan_refuses_more_and_finds_a_room_in_few_steps),
        cmocka_unit_test(a_bad_room_is_refused_with_its_cause),
        cmocka_unit_test(a_bad_portal_is_refused_with_its_cause),
        cmocka_unit_test(a_plan_is_read_as_it_was_written_even_with_longer_records),
        cmocka_unit_test(a_damaged_payload_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
