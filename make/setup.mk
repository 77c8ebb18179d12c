# The targets that first install missing system packages. PACKAGES=ignore skips both the check and the install.
.PHONY: build-packages demo tested-devices working-driver test sanitise

SETUP := $(if $(filter ignore,$(PACKAGES)),true,scripts/setup.sh)
# The build runs in a sub-make, so that it sees a compiler that was just installed. It uses every core unless -j is given.
SUBMAKE_FLAGS = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

build-packages:
	@$(SETUP) check $(if $(filter library,$(MAKECMDGOALS)),library,build)

# It takes fewer queries and repetitions than `voxnav bench` does, to finish within three minutes on two cores.
demo:
	@$(SETUP) install build run viewer
	@echo "Building..." >&2
	@$(MAKE) $(SUBMAKE_FLAGS) -s tested-devices all
	@$(MAKE) --no-print-directory working-driver
	$(BUILD)/voxnav bench --sample 15 --repetitions 3 -o $(BUILD)/demo --overwrite
	$(BUILD)/voxnav report $(BUILD)/demo
	@$(MAKE) --no-print-directory demo-page

# Compiles and caches the kernels on one core, while the rest of the build goes on.
tested-devices: $(BUILD)/voxnav
	@$< devices >/dev/null 2>&1 || true

# Installs PoCL unless some device passes its tests. The command must have been built. It can bake with no driver, only
# more slowly, so a failed install stops nothing.
working-driver:
	@$(BUILD)/voxnav devices >/dev/null 2>&1 || { echo "No OpenCL device works." >&2; $(SETUP) install driver || true; }

test:
	@$(SETUP) install build run viewer driver test browser
	@$(MAKE) $(SUBMAKE_FLAGS) --output-sync=target run-tests

# A sanitiser error exits with a status that the command never uses, so no test can mistake it for an expected failure.
sanitise: export ASAN_OPTIONS := exitcode=99:allocator_may_return_null=1
sanitise: export UBSAN_OPTIONS := exitcode=99:print_stacktrace=1
sanitise: export LSAN_OPTIONS := print_suppressions=0:suppressions=$(CURDIR)/tests/leaks.supp
sanitise:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/asan VIEWER_BUILD=$(VIEWER_BUILD) \
	    SANITIZE=address,undefined CFLAGS='-O1 -g1' CXXFLAGS='-O1 -g1'

# tests/leaks.supp relies on this replacement for `operator new`, and tests/sanitiser/test_leaks.py runs the leaker.
ifneq (,$(findstring address,$(SANITIZE)))
LEAKER := $(BUILD)/tests/sanitiser/leaker
$(BUILD)/voxnav $(C_TESTS) $(LEAKER): $(BUILD)/tests/sanitiser/pocl_new.o $(BUILD)/tests/sanitiser/kept_modules.o
$(LEAKER): $(LEAKER).o
	$(CXX) $(ALL_LDFLAGS) $^ -lOpenCL -ldl -o $@
python-tests: $(LEAKER)
endif
