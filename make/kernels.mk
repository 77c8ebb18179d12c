# Each set of OpenCL kernels becomes one program, embedded in libvoxnav-bake as a list of bytes.
SHARED_KERNELS := kernels/job.h kernels/common.cl
CPU_KERNELS := $(patsubst %,kernels/cpu/%.cl,common dilate columns lines slices)
GPU_KERNELS := $(patsubst %,kernels/gpu/%.cl,common dilate transform)
EMBEDDED_KERNELS := $(BUILD)/generated/cpu_kernels.inc $(BUILD)/generated/gpu_kernels.inc

$(BUILD)/generated/cpu_kernels.inc: $(SHARED_KERNELS) $(CPU_KERNELS)
$(BUILD)/generated/gpu_kernels.inc: $(SHARED_KERNELS) $(GPU_KERNELS)
$(EMBEDDED_KERNELS):
	@mkdir -p $(@D)
	for file in $^; do echo "#line 1 \"$$file\""; cat $$file; done | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' > $@

$(BUILD)/host/bake/program.o: $(EMBEDDED_KERNELS)
