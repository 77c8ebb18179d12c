#include "level/line_of_sight.h"

#include "level/ground/sight.h"

#include <math.h>
#include <stdlib.h>

// A 3D DDA: steps along a line from one crossing of a grid plane to the next. Time runs from 0 to `end`.
typedef struct march {
    int64_t at[3], sign[3];
    int64_t next[3], between[3]; // for each axis, the time of the next crossing and the time between crossings
    int64_t end;
} march;

// The grid planes pass through voxel centres if `through_centres` is set, and otherwise between voxels.
static march march_begin(vn_voxel from, vn_voxel to, bool through_centres) {
    const int64_t deltas[3] = {to.x - from.x, to.y - from.y, to.z - from.z};
    march line = {.at = {from.x, from.y, from.z}, .end = 2};
    for (int axis = 0; axis < 3; axis++) line.end *= vn_max(llabs(deltas[axis]), 1);
    for (int axis = 0; axis < 3; axis++) {
        line.sign[axis] = (deltas[axis] > 0) - (deltas[axis] < 0);
        line.between[axis] = deltas[axis] ? line.end / llabs(deltas[axis]) : 2 * line.end;
        line.next[axis] = through_centres ? line.between[axis] : line.between[axis] / 2;
    }
    return line;
}

static int64_t march_time(const march *line) { return vn_min(line->next[0], vn_min(line->next[1], line->next[2])); }

// Steps over the crossings at `time`, and returns a bit mask of the axes that crossed.
static int march_cross(march *line, int64_t time) {
    int crossed = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (line->next[axis] != time) continue;
        crossed |= 1 << axis;
        line->at[axis] += line->sign[axis];
        line->next[axis] += line->between[axis];
    }
    return crossed;
}

enum { PLAIN_REACH = 8 };

// Reads the areas of voxels that follow one another. Away from regions, one look into the trees serves many voxels.
typedef struct area_reader {
    const vn_level *level;
    vn_ibox looked_at;
    bool has_regions; // in that box
} area_reader;

static area_reader area_reader_of(const vn_level *level) { return (area_reader){level, {.low = {1, 1, 1}}, false}; }

static vn_area read_area(area_reader *reader, vn_voxel at) {
    if (!vn_ibox_holds(reader->looked_at, at)) {
        reader->looked_at = vn_ibox_grown((vn_ibox){at, at}, PLAIN_REACH);
        reader->has_regions = vn_has_regions_in(reader->level, reader->looked_at);
    }
    return reader->has_regions ? vn_area_at(reader->level, at) : VN_PLAIN_AREA;
}

static inline bool is_open(area_reader *areas, vn_voxel at, uint32_t forbidden) {
    return vn_bits_get(&areas->level->passable, at) && !(forbidden && read_area(areas, at).tags & forbidden);
}

// Between two crossings, the cube overlaps two voxels along each axis that it moves on: the one behind and the one
// ahead.
bool vn_has_line_of_sight(const vn_level *level, vn_voxel from, vn_voxel to, uint32_t forbidden) {
    const vn_ground *ground = &level->ground;
    if (vn_is_walker(level))
        return vn_ground_has_line(ground, vn_ground_at(ground, from), vn_ground_at(ground, to), forbidden);
    if (!vn_inside(level->passable.size, from) || !vn_inside(level->passable.size, to)) return false;
    if (forbidden && !vn_has_regions_in(level, vn_ibox_between(from, to))) forbidden = 0;
    area_reader areas = area_reader_of(level);
    if (!is_open(&areas, from, forbidden)) return false;
    march line = march_begin(from, to, true);
    int moving = (line.sign[0] != 0) | (line.sign[1] != 0) << 1 | (line.sign[2] != 0) << 2;
    for (int crossed = moving;;) {
        for (int ahead = moving; ahead; ahead = (ahead - 1) & moving) {
            vn_voxel at = {line.at[0] + (ahead & 1) * line.sign[0], line.at[1] + (ahead >> 1 & 1) * line.sign[1],
                           line.at[2] + (ahead >> 2) * line.sign[2]};
            if (ahead & crossed && !is_open(&areas, at, forbidden)) return false;
        }
        int64_t time = march_time(&line);
        if (time >= line.end) return true;
        crossed = march_cross(&line, time);
    }
}

double vn_line_cost(const vn_level *level, vn_voxel from, vn_voxel to) {
    double length = vn_voxel_distance(level, from, to);
    const vn_ground *ground = &level->ground;
    if (vn_is_walker(level) && level->edits.region_count)
        return vn_ground_line_cost(ground, vn_ground_at(ground, from), vn_ground_at(ground, to));
    if (!vn_has_regions_in(level, vn_ibox_between(from, to))) return length;
    march line = march_begin(from, to, false);
    area_reader areas = area_reader_of(level);
    int64_t weighted = 0;
    for (int64_t before = 0, time; before < line.end; before = time) {
        time = vn_min(march_time(&line), line.end);
        weighted += (time - before) * read_area(&areas, (vn_voxel){line.at[0], line.at[1], line.at[2]}).sixteenths;
        march_cross(&line, time);
    }
    return length * ((double)weighted / (double)(line.end * VN_SIXTEENTHS));
}

double vn_steps_cost(const vn_level *level, const vn_voxel *voxels, size_t count) {
    area_reader areas = area_reader_of(level);
    double cost = 0;
    for (size_t at = 0, here = read_area(&areas, voxels[0]).sixteenths; at < count; at++) {
        size_t there = read_area(&areas, voxels[at + 1]).sixteenths;
        cost += vn_voxel_distance(level, voxels[at], voxels[at + 1]) * (double)(here + there);
        here = there;
    }
    return cost / VN_THIRTY_SECONDS;
}
