// Conservative voxelisation, for both the CPU and the GPU. The host cuts large triangles into parts of bounded work. A
// part is handled by one work item, or by a team of them that share its rows.

enum { TRIANGLE_WORDS = sizeof(vn_triangle) / sizeof(uint) };

void read_triangle(ARRAY_PARAMETER(triangles), int number, vn_triangle *triangle) {
    int at = number * TRIANGLE_WORDS;
    for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++) triangle->corners[corner][axis] = (int)WORD(triangles, at++);
    for (int axis = 0; axis < 3; axis++) {
        triangle->box[axis].first = (int)WORD(triangles, at++);
        triangle->box[axis].last = (int)WORD(triangles, at++);
    }
}

void mark_run(ARRAY_PARAMETER(solid), int row, vn_span run) {
    for (int word = run.first >> 5; word <= run.last >> 5; word++)
        atomic_or(&WORD(solid, row + word), span_bits(word, run.first, run.last + 1));
}

__kernel void voxelise_triangles(vn_job job, ARRAY_PARAMETER(triangles), ARRAY_PARAMETER(solid)) {
    int number = item_number(job) / job.team_size, member = item_number(job) % job.team_size;
    if (number >= job.triangles) return;
    vn_triangle triangle;
    read_triangle(ARRAY_ARGUMENT(triangles), number, &triangle);
    vn_cover cover;
    vn_cover_init(&cover, &triangle);
    int y_step = vn_team_rows(job.team_size, triangle.box[1].last - triangle.box[1].first + 1);
    for (int z = triangle.box[2].first + member / y_step; z <= triangle.box[2].last; z += job.team_size / y_step) {
        vn_span rows = vn_cover_rows(&cover, &triangle, z), columns = vn_cover_columns(&cover, &triangle, z);
        for (int y = rows.first + member % y_step; y <= rows.last; y += y_step) {
            vn_span run = vn_cover_run(&cover, columns, y, z);
            if (run.first <= run.last)
                mark_run(ARRAY_ARGUMENT(solid), ((z - job.first_z) * job.size_y + y) * job.row_words, run);
        }
    }
}
