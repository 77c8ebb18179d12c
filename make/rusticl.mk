# Runs the kernels' tests on Mesa's rusticl, as a second compiler. They ask for it by name, so they fail without it.
# Its software device, llvmpipe, runs work items in lockstep as a GPU does, and only the GPU kernels suit it.
.PHONY: test-rusticl

KERNEL_TESTS := $(filter $(BUILD)/tests/unit/bake/%,$(C_TESTS))

test-rusticl: export RUSTICL_ENABLE := llvmpipe
test-rusticl: export VOXNAV_TEST_DEVICE := rusticl
test-rusticl: export VOXNAV_TEST_KERNELS := gpu
test-rusticl: $(KERNEL_TESTS)
	@$(SETUP) check test
	$(foreach test,$^,$(test) &&) true
