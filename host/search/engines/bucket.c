// Buckets in place of the heap.
#include "search/expanders/scalar.h"
#include "search/loop.h"
#include "search/queues/buckets.h"

VN_DEFINE_ENGINE(bucket, VN_STORE_BRICKS, VN_KEEPS_ALL, .queue = VN_QUEUE_BUCKETS);
