// The GPU kernels run a work item for each word, column or voxel, and neighbouring items touch neighbouring addresses.
// No buffer passes 2 GB, so every index fits an int.

// The host folds one long range into two dimensions, and rounds it up.
int item_number(void) { return (int)(get_global_id(1) * get_global_size(0) + get_global_id(0)); }
