// voxnav simulate: runs agents among moving obstacles, and writes their trajectories.
#include "cli/command.h"
#include "cli/commands/simulate/animation.h"
#include "cli/commands/view/overview.h"
#include "cli/commands/view/picture.h"
#include "core/memory.h"
#include "formats/output.h"
#include "formats/readers.h"
#include "import/world/open_world.h"
#include "import/world/overview.h"
#include "tools/csv.h"

#include <string.h>

#define HIGHEST_RATE 10000.0

typedef struct simulate_job {
    vn_simulate_flags *flags;
    const char *path;
    char default_table[VN_PATH_BYTES], default_picture[VN_PATH_BYTES];
    vn_agent_list agents;
    vn_level *overview;    // NULL unless the agents have no levels
    const vn_level *level; // the one that is drawn
    vn_output table;
    vn_animation animation;
    size_t stranded;
} simulate_job;

static vn_status check_flags(simulate_job *job, vn_error *error) {
    vn_simulate_flags *flags = job->flags;
    if (flags->rate < 1 || flags->rate > HIGHEST_RATE)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--rate must be from 1 to %g, not %g", HIGHEST_RATE, flags->rate);
    if (flags->outputs.table || flags->outputs.pictures.count) return VN_OK;
    const char *name = basename(job->path);
    int length = (int)(vn_path_extension(name) - name);
    snprintf(job->default_table, VN_PATH_BYTES, "%.*s-tracks.csv", length, name);
    snprintf(job->default_picture, VN_PATH_BYTES, "%.*s-tracks.gif", length, name);
    flags->outputs.table = job->default_table;
    return vn_read_repeated(job->default_picture, &flags->outputs.pictures, error);
}

static void put_point(FILE *file, vn_point point) { fprintf(file, ",%.9g,%.9g,%.9g", point.x, point.y, point.z); }

static void record(simulate_job *job, const vn_simulation *sim) {
    static const char *const phases[] = {"idle", "pending", "moving", "arrived", "failed"};
    vn_animation_record(&job->animation, sim);
    FILE *file = job->table.file;
    for (size_t at = 0; file && at < sim->mover_count; at++) {
        const vn_mover_state *now = &sim->states[at];
        fprintf(file, "%.6f,%zu,%s", sim->time, at, phases[now->phase]);
        put_point(file, now->position);
        put_point(file, now->forward);
        put_point(file, now->up);
        fprintf(file, ",%.6g,%.6g,%d,", now->speed, now->bank, now->link != 0);
        vn_write_csv_text(file, job->agents.items[vn_agent_of_turn(&job->agents, at)].name);
        fputc('\n', file);
    }
}

static vn_status run_steps(simulate_job *job, vn_simulation *sim, vn_error *error) {
    const vn_simulate_flags *flags = job->flags;
    VN_TRY(vn_simulation_create(sim, job->path, &job->agents, flags, vn_picture_up(job->path, job->level, &flags->view),
                                error));
    VN_TRY(vn_animation_create(&job->animation, sim, flags->rate, error));
    record(job, sim);
    while (!vn_simulation_is_over(sim) && sim->time + 0.5 / flags->rate < flags->seconds) {
        VN_TRY(vn_simulation_step(sim, 1 / flags->rate, error));
        record(job, sim);
    }
    if (sim->box_count && !sim->has_boxes)
        fputs("voxnav: the obstacles were removed, because some agents had no path\n", stderr);
    size_t arrived = vn_simulation_count(sim, VN_PHASE_ARRIVED), failed = vn_simulation_count(sim, VN_PHASE_FAILED);
    job->stranded = sim->mover_count - arrived;
    fprintf(stderr, "%zu of %zu agents arrived in %.1f s", arrived, sim->mover_count, sim->time);
    fprintf(stderr, failed ? "; %zu had no path\n" : "\n", failed);
    return VN_OK;
}

static vn_status open_space(simulate_job *job, vn_error *error) {
    vn_simulate_flags *flags = job->flags;
    vn_share_up_flag(&flags->view);
    VN_TRY(vn_open_agent_list(&job->agents, job->path, &flags->view.level.import, error));
    const vn_agent_space *drawn = &vn_agent_to_draw(&job->agents)->space;
    job->level = drawn->level;
    if (job->level) {
        VN_TRY(vn_check_view_suits(&flags->view, job->level, error));
        VN_TRY(vn_check_in_level(job->level, "--from", flags->from, error));
        VN_TRY(vn_check_in_level(job->level, "--to", flags->to, error));
        return vn_check_in_level(job->level, "--at", flags->view.at, error);
    }
    vn_world *world = drawn->world;
    for (size_t i = 0; i < vn_world_volume_count(world); i++) VN_TRY(vn_check_volume_fits(world, job->path, i, error));
    VN_TRY(vn_world_load_all_tiles(world, error));
    vn_box box = vn_tiled_world_box(world);
    vn_extend_to(&box, flags->from);
    vn_extend_to(&box, flags->to);
    vn_extend_to(&box, flags->view.at);
    VN_TRY(vn_make_overview(world, drawn->agent, box, &job->overview, error));
    job->level = job->overview;
    flags->view.is_overview = true;
    return VN_OK;
}

static vn_status simulate(simulate_job *job, vn_error *error) {
    const vn_simulate_flags *flags = job->flags;
    VN_TRY(check_flags(job, error));
    VN_TRY(open_space(job, error));
    if (flags->outputs.table) {
        VN_TRY(vn_output_open(&job->table, flags->outputs.table, error));
        fputs("time,agent,state,x,y,z,forward_x,forward_y,forward_z,up_x,up_y,up_z,speed,bank,on_link,agent_name\n",
              job->table.file);
    }
    vn_simulation sim;
    vn_status status = run_steps(job, &sim, error);
    vn_simulation_free(&sim);
    VN_TRY(status);
    if (flags->outputs.table) {
        VN_TRY(vn_output_commit(&job->table, error));
        puts(flags->outputs.table);
    }
    if (!flags->outputs.pictures.count) return VN_OK;
    VN_TRY(vn_flush_output(error));
    return vn_animation_draw(&job->animation, job->path, job->level, flags, job->stranded, error);
}

static vn_status run(vn_call *call, vn_error *error) {
    simulate_job job = {.flags = call->flags, .path = call->operands[0]};
    vn_status status = simulate(&job, error);
    call->is_negative = job.stranded > 0;
    vn_output_abandon(&job.table);
    vn_free(job.animation.points);
    vn_level_destroy(job.overview);
    vn_agent_space_free(&job.agents.opened);
    return status;
}

const vn_command vn_simulate_command = {
    .name = "simulate",
    .usage = "LEVEL [-o FILE]... [--agents N] [--obstacles N] [FLAGS]",
    .summary = "Simulate agents among moving obstacles, and write trajectories and an animation.",
    .details = "The agents have the size and kind that the level is baked for. Each follows a path to its goal and\n"
               "avoids the others. The exit status is 1 if any agent has not arrived by the end.\n"
               "Without --for, all of a world's kinds of agent are in one crowd, and the movers take them in turn.\n"
               "In a world of several volumes, an agent's goal is in another volume if it can get there in time.",
    .example = "voxnav simulate flier.vnav --agents 20 -o tracks.csv -o tracks.gif",
    .least_operands = 1,
    .most_operands = 1,
    .flags_size = sizeof(vn_simulate_flags),
    .groups = {{&vn_simulate_group, 0},
               {&vn_camera_group, offsetof(vn_simulate_flags, view)},
               {&vn_level_group, offsetof(vn_simulate_flags, view.level)}},
    .run = run,
};
