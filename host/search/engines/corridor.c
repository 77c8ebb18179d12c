// Buckets, pruning and walks.
#include "search/expanders/corridors.h"
#include "search/loop.h"
#include "search/queues/buckets.h"

VN_DEFINE_ENGINE(corridor, VN_STORE_BRICKS, VN_PRUNES, .queue = VN_QUEUE_BUCKETS, .walks = true);
