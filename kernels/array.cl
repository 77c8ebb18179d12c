// An array of words that belongs to the host. An integrated GPU can use only whole pages of host memory in place, so
// such an array comes as three buffers: the pages in its middle, and copies of the words before and after them. `split`
// holds the indices at which the middle and the tail begin. On other devices the whole array is the middle.
//
// The host keeps every array under 2^31 words, so an index fits in an int.

#define ARRAY_PARAMETER(name)                                                                                          \
    __global uint *name##_head, __global uint *name##_middle, __global uint *name##_tail, int2 name##_split
#define ARRAY_ARGUMENT(name) name##_head, name##_middle, name##_tail, name##_split
#define WORD(name, index) (*word_address(ARRAY_ARGUMENT(name), (index)))

static __global uint *word_address(ARRAY_PARAMETER(array), int index) {
    if (index < array_split.x) return array_head + index;
    return index < array_split.y ? array_middle + (index - array_split.x) : array_tail + (index - array_split.y);
}
