// Buckets, and paths at any angle.
#include "search/expanders/any_angle.h"
#include "search/loop.h"
#include "search/queues/buckets.h"

VN_DEFINE_ENGINE(lazy_theta, VN_STORE_HASH, VN_KEEPS_ALL, .queue = VN_QUEUE_BUCKETS, .is_any_angle = true);
