// Movers of each of a world's agents wait at a shut door, which opens after ten seconds. Usage: world crypt.vnav, on a
// file that is baked from levels/crypt.json or levels/guarded-crypt.json.
#include <voxnav_rooms.h>
#include <voxnav_world_nav.h>

#include <stdio.h>

enum { MOVERS = 12, FRAMES_A_SECOND = 30 };

static const vn_point HALL = {4, 2, 6}, TOMBS = {22, 1, 6};

static vn_status spawn(const vn_world *world, vn_crowd *crowd, vn_error *error) {
    vn_status status = VN_OK;
    uint64_t seed = 1;
    for (int i = 0; i < MOVERS && status == VN_OK; i++) {
        vn_mover_options options;
        vn_mover_options_init(&options, sizeof options);
        options.agent = i % (int)vn_world_agent_count(world);
        options.gathers = 1;
        vn_world_hit start;
        vn_world_hit_init(&start, sizeof start);
        vn_mover *mover;
        vn_world_random_point(world, options.agent, HALL, 4, &seed, &start);
        status = vn_mover_create(crowd, start.position, &options, &mover, error);
        if (status == VN_OK) status = vn_mover_go_to(mover, TOMBS, error);
    }
    return status;
}

static void report(const vn_world *world, const vn_crowd *crowd, int seconds) {
    int in_tombs = 0;
    for (size_t i = 0; i < vn_crowd_mover_count(crowd); i++) {
        vn_mover_state now;
        vn_mover_read(vn_crowd_mover_at(crowd, i), &now, sizeof now);
        in_tombs += vn_world_room_at_point(world, now.position) == vn_world_find_room(world, "tombs", NULL);
    }
    vn_viewpoint eye;
    vn_viewpoint_init(&eye, sizeof eye);
    eye.position = HALL;
    printf("%2d s: %2d of %d are in the tombs; rooms in sight of the hall: %d\n", seconds, in_tombs, MOVERS,
           (int)vn_world_visible_rooms(world, &eye, NULL, 0, NULL));
}

static vn_status play(vn_world *world, vn_crowd *crowd, vn_error *error) {
    vn_status status = spawn(world, crowd, error);
    for (int frame = 1; frame <= 30 * FRAMES_A_SECOND && status == VN_OK; frame++) {
        if (frame == 10 * FRAMES_A_SECOND + 1)
            status = vn_world_open_portal(world, vn_world_find_portal(world, "door", NULL), 1, error);
        if (status == VN_OK) status = vn_world_update(world, error);
        if (status == VN_OK) status = vn_crowd_update(crowd, 1.0 / FRAMES_A_SECOND, error);
        if (frame % (10 * FRAMES_A_SECOND) == 0) report(world, crowd, frame / FRAMES_A_SECOND);
    }
    return status;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s crypt.vnav\n", argv[0]);
        return 2;
    }
    vn_world *world;
    vn_crowd *crowd = NULL;
    vn_error error;
    vn_status status = vn_world_load(argv[1], NULL, &world, &error);
    if (status == VN_OK) status = vn_world_create_crowd(world, NULL, &crowd, &error);
    if (status == VN_OK) status = play(world, crowd, &error);
    if (status != VN_OK) fprintf(stderr, "%s: %s\n", vn_status_name(status), error.message);
    vn_crowd_destroy(crowd);
    vn_world_destroy(world);
    return status != VN_OK;
}
