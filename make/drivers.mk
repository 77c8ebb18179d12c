# Tests on other OpenCL drivers.

# test-rusticl runs the kernels' tests on Mesa's rusticl, as a second compiler. They ask for it by name, so they fail
# without it. Its software device, llvmpipe, runs work items in lockstep as a GPU does, and only the GPU kernels suit it.
.PHONY: test-rusticl

# The tests of how kernels are launched say nothing of a compiler, and launches are slow on rusticl.
KERNEL_TESTS := $(filter-out %_launches %_work,$(filter $(BUILD)/tests/unit/bake/%,$(C_TESTS)))

test-rusticl: $(KERNEL_TESTS:=.rusticl)

%.rusticl: %
	RUSTICL_ENABLE=llvmpipe VOXNAV_TEST_DEVICE=rusticl VOXNAV_TEST_KERNELS=gpu $<

# The faulty device of tests/cli/test_devices.py. It is loaded before any sanitiser, so it is built without one.
$(BUILD)/tests/faulty_device.so: tests/faulty_device/faulty_device.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(filter-out $(INSTRUMENT),$(ALL_CFLAGS)) -shared $< -lOpenCL -ldl -o $@

python-tests: $(BUILD)/tests/faulty_device.so
