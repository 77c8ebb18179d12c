# `make results` repeats the reference run, or the PARTS of it that are named. WARFRAME is the folder that `make datasets`
# filled.
.PHONY: results

WARFRAME ?= datasets/downloads
PARTS :=

results:
	@$(SETUP) install build run recast
	@$(MAKE) $(SUBMAKE_FLAGS) -s all $(BUILD)/recast-peer $(PEERS)/installed
	scripts/reference_run.sh $(BUILD)/voxnav $(call quoted,$(WARFRAME)) $(PARTS)
