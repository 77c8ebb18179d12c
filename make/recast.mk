# `make recast-peer` compares walkers with Recast and Detour; see docs/recast.md. It is a program of its own, so that the
# command does not depend on them.
.PHONY: recast-peer
MESHES := datasets/downloads
PAIRS := 2000
REPETITIONS := 7

$(BUILD)/recast-peer: $(call objects,bench/peers/recast/*.cpp) $(ARCHIVES)
	$(CXX) $(ALL_LDFLAGS) $^ -lRecast -lDetour $(COMMAND_LIBS) -o $@

recast-peer:
	@$(SETUP) install build recast
	@$(MAKE) $(SUBMAKE_FLAGS) -s $(BUILD)/recast-peer
	@$(BUILD)/recast-peer bench/peers/recast/levels.txt $(call quoted,$(MESHES)) $(PAIRS) $(REPETITIONS)

# Its test is skipped where the compiler cannot find the library.
python-tests: $(if $(filter /%,$(shell $(CXX) -print-file-name=libRecast.so 2>/dev/null)),$(BUILD)/recast-peer)
