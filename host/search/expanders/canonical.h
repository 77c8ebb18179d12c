// One step by each move that canonical ordering keeps. So few are left that they are relaxed one at a time.
#ifndef VN_SEARCH_EXPANDERS_CANONICAL_H
#define VN_SEARCH_EXPANDERS_CANONICAL_H

#include "search/successors.h"

VN_INLINE void expand(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_word word) {
    relax_steps(side, instance, cell, vn_word_g(word), successors_of(side->planner, cell, word));
}

#endif
