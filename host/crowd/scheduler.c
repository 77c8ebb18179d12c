#include "crowd/scheduler.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"
#include "crowd/budget.h"
#include "crowd/watch.h"
#include "search/inspect.h"

enum { LEAST_SLOT_BYTES = 250000, SMALL_SLOT_SHARE = 16, AMPLE_BYTES = 32000000 };
enum { LEAST_FRUGAL_BYTES = 500000, FIELD_BYTES_PER_SEARCH_BYTE = 8 };

static vn_status create_for_level(vn_scheduler *scheduler, vn_error *error) {
    const vn_level *level = scheduler->space.level;
    const vn_crowd_options *options = scheduler->options;
    vn_change_grid_init(&scheduler->changes, level);
    if (!vn_recovery_flood_create(&scheduler->floods[0], VN_RECOVERY_NEAR, level, options->allocator) ||
        !vn_recovery_flood_create(&scheduler->floods[1], VN_RECOVERY_FAR, level, options->allocator))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a crowd");
    return vn_sharing_create(&scheduler->sharing, level, options, error);
}

vn_status vn_scheduler_create(vn_scheduler *scheduler, vn_crowd_ground ground, size_t kind,
                              const vn_crowd_options *options, int64_t *field_credit, vn_error *error) {
    const vn_planner *planner = ground.atlas ? NULL : ground.planners[kind];
    *scheduler = (vn_scheduler){.options = options, .planner = planner};
    scheduler->space = planner ? vn_space_of(vn_planner_level(planner)) : vn_space_in(ground.atlas, kind);
    scheduler->field_credit = field_credit;
    if (planner) VN_TRY(create_for_level(scheduler, error));
    // Where the field can answer any request, a search need go on only until it has cost about as much as a flood. That
    // does not hold in a maze, where a search from both ends is far cheaper than a flood.
    bool is_frugal =
        !options->search_bytes && scheduler->sharing.field.covers_level && !vn_planner_is_bidirectional(planner);
    uint64_t large = options->search_bytes ? options->search_bytes : AMPLE_BYTES;
    if (is_frugal)
        large = (uint64_t)vn_max((int64_t)vn_flow_bytes(scheduler->sharing.field.flow) / FIELD_BYTES_PER_SEARCH_BYTE,
                                 LEAST_FRUGAL_BYTES);
    uint64_t small = large / SMALL_SLOT_SHARE < LEAST_SLOT_BYTES ? LEAST_SLOT_BYTES : large / SMALL_SLOT_SHARE;
    size_t count = options->searches ? (size_t)options->searches : is_frugal ? 1 : 2;
    scheduler->slots = vn_allocate_zeroed(options->allocator, count, sizeof *scheduler->slots);
    if (!scheduler->slots) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a crowd");
    while (scheduler->slot_count < count) {
        bool is_small = scheduler->slot_count > 0;
        vn_path_job_options job = {options->allocator, is_small ? small : large, (size_t)options->waypoints,
                                   is_small || is_frugal};
        VN_TRY(vn_slot_create(&scheduler->slots[scheduler->slot_count++], &scheduler->space, planner, &job, error));
    }
    return VN_OK;
}

void vn_scheduler_free(vn_scheduler *scheduler) {
    for (size_t at = 0; at < scheduler->slot_count; at++) vn_slot_free(&scheduler->slots[at]);
    for (size_t at = 0; at < VN_COUNT(scheduler->floods); at++) vn_recovery_flood_free(&scheduler->floods[at]);
    vn_sharing_free(&scheduler->sharing);
    vn_free(scheduler->movers);
    vn_free(scheduler->slots);
    vn_free(scheduler->unanswered.items);
    vn_free(scheduler->waiting.items);
    vn_free(scheduler->outgrown.items);
}

bool vn_scheduler_reserve(vn_scheduler *scheduler) {
    const vn_allocator *allocator = scheduler->options->allocator;
    size_t count = scheduler->mover_count + 1;
    return vn_reserve(allocator, &scheduler->movers, count, sizeof(vn_mover *)) &&
           vn_sharing_reserve(&scheduler->sharing, count, allocator) &&
           vn_reserve(allocator, &scheduler->unanswered.items, count, sizeof(vn_queued_request)) &&
           vn_reserve(allocator, &scheduler->waiting.items, count, sizeof(vn_queued_request)) &&
           vn_reserve(allocator, &scheduler->outgrown.items, count, sizeof(vn_queued_request));
}

void vn_scheduler_add(vn_scheduler *scheduler, vn_mover *mover) {
    mover->space = scheduler->space;
    mover->space.forbidden = mover->options.forbidden;
    mover->changes = &scheduler->changes;
    mover->seen_revision = *mover->space.revision;
    mover->request = (vn_path_request){.stale_age = INFINITY};
    mover->path.count = 0;
    mover->index_in_kind = scheduler->mover_count++;
    scheduler->movers[mover->index_in_kind] = mover;
}

void vn_scheduler_remove(vn_scheduler *scheduler, vn_mover *mover) {
    vn_request_detach(&mover->request);
    vn_recovery_reset(&mover->recovery);
    scheduler->movers[mover->index_in_kind] = scheduler->movers[--scheduler->mover_count];
    scheduler->movers[mover->index_in_kind]->index_in_kind = mover->index_in_kind;
}

uint64_t vn_scheduler_expansions(const vn_scheduler *scheduler) {
    uint64_t total = 0;
    for (size_t at = 0; at < scheduler->slot_count; at++) total += vn_slot_expansions(&scheduler->slots[at]);
    return total;
}

// ---- Queueing ----

static bool can_be_served(const vn_mover *mover) {
    return mover->request.is_wanted && !mover->request.server && !vn_mover_seeks_way_out(mover);
}

static void enqueue(vn_scheduler *scheduler, vn_mover *mover) {
    vn_path_request *request = &mover->request;
    if (request->is_queued || !can_be_served(mover)) return;
    request->is_queued = true;
    if (!scheduler->has_counted_groups)
        vn_sharing_begin(&scheduler->sharing, scheduler->movers, scheduler->mover_count);
    scheduler->has_counted_groups = true;
    if (mover->is_following) mover->destination = mover->target;
    bool may_share = request->is_answered || vn_sharing_is_under_way(&scheduler->sharing, mover);
    if (may_share && vn_sharing_accept(&scheduler->sharing, mover)) return;
    vn_request_queue *queue =
        request->answerer == VN_ANSWERER_LARGE_SEARCH ? &scheduler->outgrown : &scheduler->waiting;
    vn_request_queue_push(request->is_answered ? queue : &scheduler->unanswered,
                          (vn_queued_request){vn_mover_queue_key(mover), mover});
}

static vn_mover *dequeue(vn_request_queue *queue) {
    vn_mover *mover = vn_request_queue_pop(queue);
    mover->request.is_queued = false;
    return mover;
}

static vn_mover *scan_next(const vn_scheduler *scheduler, vn_mover_scan *scan) {
    scan->left--;
    if (scan->next >= scheduler->mover_count) scan->next = 0;
    return scheduler->movers[scan->next++];
}

// ---- The chores. Each spends about `allowance`, and returns what it spent: 0 if it has nothing to do. ----

static int64_t watch_edits(vn_scheduler *scheduler, int64_t allowance) {
    int64_t work = 0;
    while (work < allowance && scheduler->watching.left) {
        vn_mover *mover = scan_next(scheduler, &scheduler->watching);
        work += vn_mover_watch_edits(mover);
        enqueue(scheduler, mover);
    }
    return work;
}

static int64_t run_flood(vn_scheduler *scheduler, vn_recovery_stage stage, int64_t allowance) {
    vn_recovery_flood *flood = &scheduler->floods[stage - VN_RECOVERY_NEAR];
    vn_mover_scan *scan = &scheduler->recovering[stage - VN_RECOVERY_NEAR];
    int64_t work = 0;
    while (work < allowance && (flood->client || scan->left)) {
        if (flood->client) {
            vn_mover *mover = (vn_mover *)((char *)flood->client - offsetof(vn_mover, recovery));
            work += vn_recovery_flood_advance(flood, allowance - work);
            enqueue(scheduler, mover);
            continue;
        }
        vn_mover *mover = scan_next(scheduler, scan);
        if (mover->recovery.stage != stage) continue;
        work += scheduler->planner ? vn_recovery_flood_start(flood, &mover->recovery, &mover->space, mover->position)
                                   : vn_recover_in_atlas(&mover->recovery, &mover->space, mover->position);
        enqueue(scheduler, mover);
    }
    return work;
}

static int64_t recover_nearby(vn_scheduler *scheduler, int64_t allowance) {
    return run_flood(scheduler, VN_RECOVERY_NEAR, allowance);
}

static int64_t recover_far(vn_scheduler *scheduler, int64_t allowance) {
    return run_flood(scheduler, VN_RECOVERY_FAR, allowance);
}

static int64_t answer_quickly(vn_scheduler *scheduler, int64_t allowance) {
    int64_t work = 0;
    while (work < allowance && scheduler->unanswered.count) {
        vn_mover *mover = dequeue(&scheduler->unanswered);
        work += vn_mover_watch_edits(mover);
        if (!can_be_served(mover)) continue;
        work += vn_mover_answer_quickly(mover);
        scheduler->searches += !mover->request.is_wanted;
        if (mover->request.is_answered) enqueue(scheduler, mover);
    }
    return work;
}

static int64_t share_field(vn_scheduler *scheduler, int64_t allowance) {
    int64_t work = 0;
    for (int64_t step = 1; step && work < allowance; work += step) {
        // For a lone mover the field stands in for a search, and may use as much of the budget.
        bool is_paced = scheduler->sharing.is_for_group;
        if (is_paced && *scheduler->field_credit <= 0) break;
        vn_mover *refused;
        step = vn_sharing_step(&scheduler->sharing, &refused);
        *scheduler->field_credit -= is_paced ? step : 0;
        if (!refused) continue;
        refused->request.is_queued = false;
        enqueue(scheduler, refused);
    }
    return work;
}

// Whether anything else can answer the slot's request if its search runs out of memory.
static bool has_recourse(const vn_scheduler *scheduler, const vn_search_slot *slot, const vn_mover *mover) {
    return slot != scheduler->slots || (scheduler->sharing.field.covers_level && !mover->request.is_out_of_reach);
}

static int64_t fill_slot(vn_scheduler *scheduler, vn_search_slot *slot) {
    vn_request_queue *queue = &scheduler->waiting, *outgrown = &scheduler->outgrown;
    // The small slots can serve the others meanwhile.
    if (slot == scheduler->slots && outgrown->count) queue = outgrown;
    if (!queue->count) return 0;
    vn_mover *mover = dequeue(queue);
    int64_t work = vn_mover_watch_edits(mover);
    if (!can_be_served(mover)) return work + 1;
    slot->mover = mover;
    mover->request.server = &slot->mover;
    slot->question = vn_mover_ask(mover);
    slot->gives_up_when_full = has_recourse(scheduler, slot, mover);
    vn_slot_start(slot);
    scheduler->searches++;
    return work;
}

static int64_t empty_slot(vn_scheduler *scheduler, vn_search_slot *slot) {
    vn_mover *mover = slot->mover;
    vn_request_detach(&mover->request);
    vn_outcome outcome = vn_slot_outcome(slot);
    vn_route route = vn_slot_route(slot);
    if (outcome == VN_NEEDS_TILE) mover->needed_tile = vn_slot_needed_tile(slot);
    bool is_large = slot == scheduler->slots;
    if (outcome != VN_OUT_OF_CAPACITY || is_large) vn_sharing_note_search(&scheduler->sharing, slot->total_work);
    if (outcome != VN_OUT_OF_CAPACITY || !has_recourse(scheduler, slot, mover))
        return vn_mover_answer(mover, &slot->question, outcome, &route);
    mover->request.is_wanted = true;
    mover->request.answerer = is_large ? VN_ANSWERER_FIELD : VN_ANSWERER_LARGE_SEARCH;
    enqueue(scheduler, mover);
    return 0;
}

static void advance_slot(void *slots, size_t index) { vn_slot_advance(((vn_search_slot **)slots)[index]); }

// The shares are fixed before any slot advances, so the result does not depend on the order in which they do.
static int64_t search(vn_scheduler *scheduler, int64_t allowance) {
    vn_search_slot *busy[VN_MOST_SEARCHES];
    int64_t count = 0, work = 0;
    for (size_t at = 0; at < scheduler->slot_count; at++)
        if (!scheduler->slots[at].mover) work += fill_slot(scheduler, &scheduler->slots[at]);
    for (size_t tried = 0; tried < scheduler->slot_count && count < allowance; tried++) {
        vn_search_slot *slot = &scheduler->slots[scheduler->next_slot++ % scheduler->slot_count];
        if (slot->mover) busy[count++] = slot;
    }
    for (int64_t at = 0; at < count; at++) busy[at]->work = allowance / count;
    vn_run_jobs(scheduler->options, advance_slot, busy, (size_t)count);
    for (int64_t at = 0; at < count; at++) {
        work += vn_max(busy[at]->work, 1);
        if (vn_slot_outcome(busy[at]) != VN_SEARCHING) work += empty_slot(scheduler, busy[at]);
    }
    return work;
}

// ---- One update ----

static void collect(vn_scheduler *scheduler) {
    scheduler->unanswered.count = scheduler->waiting.count = scheduler->outgrown.count = 0;
    scheduler->sharing.riders.count = scheduler->sharing.stranded.count = 0;
    scheduler->has_counted_groups = false;
    scheduler->watching.left = scheduler->recovering[0].left = scheduler->recovering[1].left = 0;
    for (size_t at = 0; at < scheduler->mover_count; at++) {
        vn_mover *mover = scheduler->movers[at];
        vn_mover_update_recovery(mover);
        if (vn_mover_seeks_way_out(mover))
            scheduler->recovering[0].left = scheduler->recovering[1].left = scheduler->mover_count;
        if (vn_mover_needs_watching(mover)) scheduler->watching.left = scheduler->mover_count;
        mover->request.is_queued = false;
        mover->request.updates_waited += mover->request.is_wanted;
        enqueue(scheduler, mover);
    }
}

int64_t vn_scheduler_begin(vn_scheduler *scheduler) {
    collect(scheduler);
    int64_t work = scheduler->planner ? vn_change_grid_catch_up(&scheduler->changes) : 0;
    scheduler->work += (uint64_t)work;
    return work;
}

int64_t vn_scheduler_work(vn_scheduler *scheduler, vn_chore chore, int64_t allowance) {
    static int64_t (*const chores[VN_CHORES])(vn_scheduler *, int64_t) = {
        [VN_CHORE_WATCH] = watch_edits,       [VN_CHORE_RECOVER_NEAR] = recover_nearby,
        [VN_CHORE_RECOVER_FAR] = recover_far, [VN_CHORE_ANSWER] = answer_quickly,
        [VN_CHORE_FIELD] = share_field,       [VN_CHORE_SEARCH] = search,
    };
    int64_t work = chores[chore](scheduler, allowance);
    scheduler->work += (uint64_t)work;
    return work;
}
