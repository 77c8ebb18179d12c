// Buckets, with symmetric successors pruned.
#include "search/expanders/canonical.h"
#include "search/loop.h"
#include "search/queues/buckets.h"

VN_DEFINE_ENGINE(canonical, VN_STORE_BRICKS, VN_PRUNES, .queue = VN_QUEUE_BUCKETS);
