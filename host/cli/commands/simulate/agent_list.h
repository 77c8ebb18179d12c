// The kinds of agent that a simulation runs: a level's one, or all of a world's unless the options choose a part of it.
#ifndef VN_CLI_COMMANDS_SIMULATE_AGENT_LIST_H
#define VN_CLI_COMMANDS_SIMULATE_AGENT_LIST_H

#include "import/open_space.h"

enum { VN_MOST_LISTED_AGENTS = 64, VN_LISTED_NAME_BYTES = 256 }; // a world's limits

typedef struct vn_listed_agent {
    char name[VN_LISTED_NAME_BYTES];
    vn_agent body;
    vn_agent_space space; // borrowed; it has a level for every agent or for none
} vn_listed_agent;

typedef struct vn_agent_list {
    vn_agent_space opened; // edit its level if it has one, and otherwise its world
    vn_listed_agent items[VN_MOST_LISTED_AGENTS];
    size_t count;
} vn_agent_list;

// A world's tiles may not be loaded yet. Free `opened` even if this fails.
vn_status vn_open_agent_list(vn_agent_list *agents, const char *path, const vn_import_options *options,
                             vn_error *error);

// Movers take the agents in turn. Returns the index of the agent whose turn this is.
size_t vn_agent_of_turn(const vn_agent_list *agents, size_t turn);

// The agent whose level is drawn. It is a walker if there is one, because that settles which way is up.
const vn_listed_agent *vn_agent_to_draw(const vn_agent_list *agents);

#endif
