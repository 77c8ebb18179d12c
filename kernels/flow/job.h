// What the host and the flow kernels share. This file is both C and OpenCL C.
//
// The kernels flood in rounds, each one launch. A round relaxes the listed bricks whose key is near the lowest, as in
// delta-stepping (Meyer and Sanders, 2003). Bricks are coloured like a chessboard, and rounds take the colours in turn,
// so no brick changes while a neighbour reads it.
#ifndef VN_KERNELS_FLOW_JOB_H
#define VN_KERNELS_FLOW_JOB_H

enum {
    VN_FLOW_NO_KEY = 0x7fffffff,
    VN_FLOW_ABSENT = -1, // in place of a number of a brick, a slot or a seed

    // A round reads one list, adds to those of the next two rounds, and empties the fourth.
    VN_FLOW_LISTS = 4,
    // While the lists hold fewer bricks than this, one CPU worker runs round after round in a single launch.
    VN_FLOW_FEW_BRICKS = 24,
    // The GPU kernel sweeps a brick at most this often in one visit, and leaves the rest for a later round.
    VN_FLOW_MOST_SWEEPS = 24,
};

typedef struct vn_flow_job {
    int round;
    int bricks;                 // how many there are, which is also the room in each list
    int last_key;               // no brick is listed for a higher cost
    int delta;                  // how far above the lowest key a round goes
    int most_visits;            // how many bricks a round may relax, which bounds a launch's work
    int straight, edge, corner; // the plain costs of the moves
} vn_flow_job;

typedef struct vn_flow_list {
    int count, lowest_key;
    int taken;       // how many of its entries the CPU workers have claimed
    int due;         // how many of its entries were found to be due, if it has more than a round may visit
    int padding[12]; // gives each list its own cache line
} vn_flow_list;

typedef struct vn_flow_rounds {
    vn_flow_list lists[VN_FLOW_LISTS];
    int slots; // how many bricks have been reached
    int visits;
    int next_round;
} vn_flow_rounds;

// What the kernels only read about a brick.
typedef struct vn_brick_facts {
    int neighbours[6]; // by face
    int colour;
    int weights, scale, shape;        // as in the library's bricks
    int first_arrival, arrival_count; // the seeds whose links arrive here
    int first_seed;                   // of a list of the seeds that set a cost here
    unsigned char allowed[64];        // a bit for each voxel that may be entered
} vn_brick_facts;

typedef struct vn_brick_marks {
    int key;     // the lowest cost that is waiting to enter it, or VN_FLOW_NO_KEY if it is in no list
    int lowered; // the faces where a neighbour has a lower cost
    int slot;    // where its values are, once it has been reached
    int passes_window;
} vn_brick_marks;

// A goal, or one direction of a link, which leads from a voxel of `brick` to one of the brick where it arrives.
typedef struct vn_device_seed {
    int brick, voxel, next;
    int exit_voxel, link_cost;
    int cost; // the best offer for `voxel` so far
} vn_device_seed;

#endif
