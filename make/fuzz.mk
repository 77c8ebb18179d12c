# `make fuzz` runs each parser's libFuzzer target for FUZZ_SECONDS. TARGETS='vnav vox' runs only those targets.
# Each corpus is kept between runs in build/fuzz/corpus. An input that fails is saved in build/fuzz.
.PHONY: fuzz run-fuzzers

TARGETS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS := 120
FUZZ_OBJECTS := $(call objects_under,$(addprefix host/,core grid level voxelise formats)) \
    $(call objects,tests/fuzz/harness.c tests/support/vnav.c)

fuzz:
	@$(SETUP) install build run test fuzz
	@$(MAKE) --no-print-directory -s $(BUILD)/voxnav
	@VOXNAV=$(BUILD)/voxnav $(MAKE) --no-print-directory -s run-fuzzers BUILD=$(BUILD)/fuzz CC=clang CXX=clang++ \
	    CFLAGS='-O1 -g' SANITIZE=address,undefined,float-cast-overflow,fuzzer-no-link

run-fuzzers: $(TARGETS:%=fuzz/%)

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(FUZZ_OBJECTS)
	$(CXX) $(ALL_LDFLAGS) -fsanitize=fuzzer $^ $(FUZZ_LIBS) -lm -o $@

# A baked file's prepared sections are read by the searches.
$(BUILD)/fuzz_vnav $(BUILD)/fuzz_world: $(filter-out $(FUZZ_OBJECTS),$(LIBRARY))

MESH_FUZZERS := $(addprefix $(BUILD)/fuzz_,obj stl ply gltf fbx)
$(MESH_FUZZERS): FUZZ_LIBS := -ljansson -ldraco -lmeshoptimizer -lz
$(MESH_FUZZERS): $(call objects_under,host/import/mesh) $(BUILD)/tests/fuzz/mesh_harness.o

fuzz/%: $(BUILD)/fuzz_% FORCE
	PYTHONPATH=tests/support $(PYTHON) tests/fuzz/seeds.py $* $(BUILD)/corpus/$*
	@echo "Fuzzing $* for $(FUZZ_SECONDS) s" >&2
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=5 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
	    -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$*
