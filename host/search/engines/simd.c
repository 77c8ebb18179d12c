// Buckets, with the neighbours in vector registers.
#include "search/expanders/simd.h"
#include "search/loop.h"
#include "search/queues/buckets.h"

VN_DEFINE_ENGINE(simd, VN_STORE_BRICKS, VN_KEEPS_ALL, .queue = VN_QUEUE_BUCKETS);
