# The targets that install what is missing. PACKAGES=ignore leaves that, and checking it, to you.
.PHONY: build-packages demo test sanitise

SETUP := $(if $(filter ignore,$(PACKAGES)),true,scripts/setup.sh)
# A sub-make starts after the installs, so it sees a compiler that was missing. It uses every core unless told otherwise.
SUBMAKE_FLAGS = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

build-packages:
	@$(SETUP) check build

demo:
	@$(SETUP) install build run $(if $(wildcard /etc/OpenCL/vendors/*.icd),,driver)
	@echo "Building..." >&2
	@$(MAKE) $(SUBMAKE_FLAGS) -s all
	$(BUILD)/voxnav bench -o $(BUILD)/demo --overwrite
	$(BUILD)/voxnav report $(BUILD)/demo

test:
	@$(SETUP) install build run driver test
	@$(MAKE) $(SUBMAKE_FLAGS) --output-sync=target run-tests

# A sanitiser's finding gets an exit status that the command never uses, so no test can take it for a verdict.
sanitise: export ASAN_OPTIONS := exitcode=99:allocator_may_return_null=1
sanitise: export UBSAN_OPTIONS := exitcode=99:print_stacktrace=1
sanitise: export LSAN_OPTIONS := print_suppressions=0:suppressions=$(CURDIR)/tests/leaks.supp
sanitise:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/asan SANITIZE=address,undefined CFLAGS='-O1 -g1' CXXFLAGS='-O1 -g1'
