// Sends a crowd across the city from west to east while its tiles stream in and out, and times every frame.
// Usage: cross city.vnav [RUNS]. Every run does the same work, so with several, each frame counts by its fastest time.
#include "streamer.h"

#include <voxnav_world_nav.h>

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

enum { MOVERS = 400, FRAMES_A_SECOND = 30, MOST_FRAMES = 60000, FRAMES_BETWEEN_LOOKS = 20 };

typedef struct crossing {
    streamer tiles;
    vn_crowd *crowd;
    size_t frames, most_tiles, arrived, waits;
} crossing;

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

// They start and end in the streets that run along the city's two edges.
static vn_status spawn(crossing *self, vn_point size, vn_error *error) {
    vn_status status = VN_OK;
    for (int i = 0; i < MOVERS && status == VN_OK; i++) {
        vn_mover_options options;
        vn_mover_options_init(&options, sizeof options);
        options.agent = i % 2;
        options.speed = options.acceleration = options.deceleration = 15;
        options.look_ahead = 6;
        options.max_offset = 2;
        options.snap_distance = 8;
        double y = options.agent ? 1.25 : 10 + 7 * (i / 2 % 8), z = size.z / 2 + 0.6 * (i - MOVERS / 2.0);
        vn_mover *mover;
        status = vn_mover_create(self->crowd, (vn_point){2, y, z}, &options, &mover, error);
        if (status == VN_OK) status = vn_mover_go_to(mover, (vn_point){size.x - 2, y, z}, error);
    }
    return status;
}

static vn_status play_frame(crossing *self, vn_error *error) {
    self->arrived = 0;
    for (size_t i = 0; i < MOVERS; i++) {
        vn_mover_state now;
        vn_mover_read(vn_crowd_mover_at(self->crowd, i), &now, sizeof now);
        self->arrived += now.phase == VN_PHASE_ARRIVED;
        self->waits += now.phase == VN_PHASE_PENDING && now.speed < 0.1;
        if ((i + self->frames) % FRAMES_BETWEEN_LOOKS) continue;
        now.position.x += 45;
        want_tiles_near(&self->tiles, now.position, (vn_point){55, 10, 25});
        if (now.needed_tile < 0 || now.speed > 0.1) continue;
        vn_box box = vn_world_tile_box(self->tiles.world, now.needed_tile);
        want_tiles_near(&self->tiles, (vn_point){box.low.x + 1, box.low.y + 1, box.low.z + 1}, (vn_point){0, 0, 0});
    }
    if (self->tiles.loaded > self->most_tiles) self->most_tiles = self->tiles.loaded;
    vn_status status = streamer_update(&self->tiles, error);
    if (status == VN_OK) status = vn_world_update(self->tiles.world, error);
    return status == VN_OK ? vn_crowd_update(self->crowd, 1.0 / FRAMES_A_SECOND, error) : status;
}

static vn_status cross(crossing *self, vn_world *world, double *times, vn_error *error) {
    *self = (crossing){.crowd = NULL};
    vn_crowd_options options;
    vn_crowd_options_init(&options, sizeof options);
    options.search_budget = 13000;
    vn_status status = streamer_start(&self->tiles, world, error);
    if (status == VN_OK) status = vn_world_create_crowd(world, &options, &self->crowd, error);
    if (status == VN_OK) status = spawn(self, vn_world_tile_box(world, vn_world_tile_count(world) - 1).high, error);
    for (; status == VN_OK && self->arrived < MOVERS && self->frames < MOST_FRAMES; self->frames++) {
        double start = now_ms();
        status = play_frame(self, error);
        double time = now_ms() - start;
        if (times[self->frames] == 0 || time < times[self->frames]) times[self->frames] = time;
    }
    vn_crowd_destroy(self->crowd);
    streamer_stop(&self->tiles);
    return status;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const crossing *self, const vn_volume_info *city, double *times) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    qsort(times, self->frames, sizeof *times, by_value);
    double median = times[self->frames / 2], longest = times[self->frames - 1];
    printf("voxels   %lld x %lld x %lld\n", (long long)city->voxels.x, (long long)city->voxels.y,
           (long long)city->voxels.z);
    printf("tiles    %lld, with at most %zu loaded\n", (long long)city->tile_count, self->most_tiles);
    printf("arrived  %zu of %d after %zu frames\n", self->arrived, MOVERS, self->frames);
    printf("waiting  %.2f%% of the time\n", 100.0 * (double)self->waits / MOVERS / (double)self->frames);
    printf("memory   %.0f MB at its peak\n", (double)usage.ru_maxrss * 1024 / 1e6);
    printf("frames   median %.2f ms, 99.9%% within %.2f ms, longest %.2f ms (%.1f times the median)\n", median,
           times[self->frames * 999 / 1000], longest, longest / median);
}

int main(int argc, char **argv) {
    long runs = argc == 3 ? strtol(argv[2], NULL, 10) : 1;
    if (argc < 2 || argc > 3 || runs < 1) {
        fprintf(stderr, "usage: %s city.vnav [RUNS]\n", argv[0]);
        return 2;
    }
    static double times[MOST_FRAMES];
    static crossing run;
    vn_volume_info city;
    vn_error error;
    for (vn_world *world; runs > 0; runs--) {
        vn_status status = vn_world_open(argv[1], NULL, &world, &error);
        if (status == VN_OK) vn_world_volume_at(world, 0, &city, sizeof city);
        if (status == VN_OK) status = cross(&run, world, times, &error);
        vn_world_destroy(world);
        if (status == VN_OK) continue;
        fprintf(stderr, "%s: %s\n", vn_status_name(status), error.message);
        return 1;
    }
    report(&run, &city, times);
    return run.arrived < MOVERS;
}
