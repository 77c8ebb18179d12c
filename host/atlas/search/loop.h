// Runs a search in an atlas, one entry of its open list at a time.
#ifndef VN_ATLAS_SEARCH_LOOP_H
#define VN_ATLAS_SEARCH_LOOP_H

#include "atlas/search/search.h"

void vn_atlas_search_begin(vn_atlas_search *search, const vn_search_brief *brief);

// Takes one entry from the open list.
void vn_atlas_search_step(vn_atlas_search *search);

#endif
