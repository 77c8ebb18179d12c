#include "search/variants.h"

#include <stdlib.h>
#include <string.h>

// To add a variant, write its engine in engines/ and give it a row: the engine's name, the variant's, and a summary.
#define VARIANTS(ROW)                                                                                                  \
    ROW(swap_heap, "swap-heap", "a binary heap that swaps at every level, with decrease-key")                          \
    ROW(hole_heap, "hole-heap", "the heap slides a hole and writes each entry once")                                   \
    ROW(lazy_heap, "lazy-heap", "no decrease-key: cheaper routes are pushed again")                                    \
    ROW(bucket, "bucket", "a bucket queue in place of the heap")                                                       \
    ROW(simd, "simd", "neighbours compared and estimated in vector registers")                                         \
    ROW(canonical, "canonical", "diagonal-first ordering prunes symmetric successors")                                 \
    ROW(jps, "jps", "jump point search, with bounded scans of bit rows")                                               \
    ROW(corridor, "corridor", "canonical, walking on with no queue while there is only one way to go")

#if defined(__x86_64__) || defined(__aarch64__)
#define SIMD_ENGINE(engine) vn_##engine##_simd_engine
#else
#define SIMD_ENGINE(engine) vn_##engine##_engine
#endif

#define DECLARE(engine, name, summary) extern const vn_engine vn_##engine##_engine, SIMD_ENGINE(engine);
#define ENTER(engine, name, summary) {{(name), (summary)}, &vn_##engine##_engine, &SIMD_ENGINE(engine)},

#define ANY_ANGLE_VARIANTS(ROW) ROW(lazy_theta, VN_LAZY_THETA, "Lazy Theta*: straight lines at any angle, not moves")

VARIANTS(DECLARE)
ANY_ANGLE_VARIANTS(DECLARE)

// These are found by name but not listed, as their paths cannot be held to the oracle's.
static const vn_variant any_angle_variants[] = {ANY_ANGLE_VARIANTS(ENTER)};

static const vn_variant variants[] = {
    VARIANTS(ENTER){{"fastest", "our quickest optimal online search, adapted to the level"}, NULL, NULL},
};

const vn_variant *vn_variant_at(int index) { return (size_t)index < VN_COUNT(variants) ? &variants[index] : NULL; }

const vn_variant *vn_variant_named(const char *name) {
    for (size_t index = 0; index < VN_COUNT(variants); index++)
        if (strcmp(variants[index].choice.name, name) == 0) return &variants[index];
    for (size_t index = 0; index < VN_COUNT(any_angle_variants); index++)
        if (strcmp(any_angle_variants[index].choice.name, name) == 0) return &any_angle_variants[index];
    return NULL;
}

// NULL if the portable engines must run.
static const char *vector_unit(void) {
    const char *asked = getenv("VOXNAV_SIMD");
    if (asked && strcmp(asked, "portable") == 0) return NULL;
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") ? "avx2"
                                                                                                             : NULL;
#elif defined(__aarch64__)
    return "neon";
#else
    return NULL;
#endif
}

const char *vn_simd_level(void) {
    const char *unit = vector_unit();
    return unit ? unit : "portable";
}

const vn_engine *vn_engine_of(const vn_variant *variant) { return vector_unit() ? variant->simd : variant->portable; }
