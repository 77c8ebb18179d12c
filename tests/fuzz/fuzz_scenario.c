#include "fuzz/harness.h"

#include "formats/scenario.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const char *path = fuzz_file(bytes, count);
    vn_scenario scenario;
    vn_error error = {""};
    if (vn_scenario_load(&scenario, path, &fuzz_allocator, &error) != VN_OK)
        fuzz_require(!scenario.count && strstr(error.message, path), "a refusal names the file, and leaves no query");
    for (int64_t i = 0; i < scenario.count; i++) {
        const vn_scenario_query *query = &scenario.queries[i];
        fuzz_require(query->number == i, "queries are numbered in order");
        if (!query->has_cost) continue;
        fuzz_require(isfinite(query->cost) && query->cost >= 0, "a cost is a length");
        fuzz_require(isfinite(query->tolerance) && query->tolerance >= 0, "a tolerance is a length");
    }
    vn_scenario_free(&scenario);
    return 0;
}
