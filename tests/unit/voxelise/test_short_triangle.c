// The CPU's quick voxeliser against the kernels' arithmetic, up to the longest sides that it takes.
#include "support/support.h"

#include "voxelise/short_triangle.h"

enum { SIDE = 12, MIDDLE = 70000 * VN_FIXED_ONE };

// It passes near the window's middle. Half of the triangles have their corners on the grid, where ties are common.
static vn_triangle random_triangle(vn_random *random, int reach) {
    vn_triangle triangle;
    int mask = vn_random_below(random, 2) ? -VN_FIXED_ONE : -1;
    for (int axis = 0; axis < 3; axis++) {
        int a = (int)vn_random_below(random, 2 * reach + 1) - reach, b = (int)vn_random_below(random, reach + 1);
        const int offsets[3] = {a, a < 0 ? b : -b, a < 0 ? -a - b : b - a};
        int low = INT32_MAX, high = 0;
        for (int i = 0; i < 3; i++) {
            int value = triangle.corners[i][axis] = (MIDDLE + offsets[i]) & mask;
            low = (int)vn_min(low, value);
            high = (int)vn_max(high, value);
        }
        triangle.box[axis] = (vn_span){low >> VN_FIXED_BITS, high >> VN_FIXED_BITS};
    }
    return triangle;
}

// Returns how many voxels are marked.
static int compare_with_kernels(const vn_window *window, const vn_triangle *triangle) {
    vn_cover cover;
    vn_cover_init(&cover, triangle);
    int count = 0, corner = (int)window->offset.x;
    for (int z = triangle->box[2].first; z <= triangle->box[2].last; z++) {
        vn_span rows = vn_cover_rows(&cover, triangle, z), columns = vn_cover_columns(&cover, triangle, z);
        for (int y = rows.first; y <= rows.last; y++) {
            vn_span run = vn_cover_run(&cover, columns, y, z);
            for (int x = run.first; x <= run.last; x++, count++)
                assert_true(vn_bits_get(window->bits, (vn_voxel){x - corner, y - corner, z - corner}));
        }
    }
    assert_int_equal(vn_bits_count(window->bits), count);
    return count;
}

static void it_marks_the_kernels_voxels_or_declines(void **state) {
    (void)state;
    vn_random random = {1};
    int marked = 0, declined = 0;
    const int64_t corner = MIDDLE / VN_FIXED_ONE - SIDE / 2;
    for (int trial = 0; trial < 20000; trial++) {
        vn_bits bits;
        assert_ok(vn_bits_create(&bits, (vn_voxel){SIDE, SIDE, SIDE}, NULL, NULL));
        const vn_window window = {.offset = {corner, corner, corner}, .bits = &bits};
        vn_triangle triangle = random_triangle(&random, 1 << (10 + trial % 14));
        assert_true(vn_window_clip(&window, triangle.box));
        if (vn_mark_short_triangle(&window, &triangle)) marked += compare_with_kernels(&window, &triangle);
        else declined += vn_bits_count(&bits) == 0;
        vn_bits_free(&bits);
    }
    assert_true(marked > 1000000 && declined > 500 && declined < 1500);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_marks_the_kernels_voxels_or_declines)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
