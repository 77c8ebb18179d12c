# Each set of OpenCL kernels is concatenated into one program, and embedded in libvoxnav-bake as a byte array.
SHARED_KERNELS := kernels/job.h kernels/common.cl kernels/array.cl kernels/triangle.h kernels/voxelise.cl
CPU_KERNELS := $(patsubst %,kernels/cpu/%.cl,common dilate columns lines slices)
GPU_KERNELS := $(patsubst %,kernels/gpu/%.cl,dilate columns lines slices)
SHARED_FLOW_KERNELS := $(addprefix kernels/flow/,brick.h job.h rounds.cl)
EMBEDDED_KERNELS := $(patsubst %,$(BUILD)/generated/%_kernels.inc,cpu gpu cpu_flow gpu_flow walker long_loop)

$(BUILD)/generated/cpu_kernels.inc: $(SHARED_KERNELS) $(CPU_KERNELS)
$(BUILD)/generated/gpu_kernels.inc: $(SHARED_KERNELS) $(GPU_KERNELS)
$(BUILD)/generated/cpu_flow_kernels.inc: $(SHARED_FLOW_KERNELS) $(addprefix kernels/flow/,rows.h sweeps.h faces.h) \
    kernels/cpu/flow.cl
$(BUILD)/generated/gpu_flow_kernels.inc: $(SHARED_FLOW_KERNELS) kernels/array.cl kernels/gpu/flow.cl
$(BUILD)/generated/walker_kernels.inc: kernels/job.h kernels/common.cl kernels/standing.h kernels/walker.cl
$(BUILD)/generated/long_loop_kernels.inc: kernels/long_loop.cl
$(EMBEDDED_KERNELS):
	@mkdir -p $(@D)
	for file in $^; do echo "#line 1 \"$$file\""; cat $$file; done | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' > $@

$(BUILD)/host/bake/program.o $(BUILD)/host/bake/self_test.o: $(EMBEDDED_KERNELS)

# `make bake-peers LEVELS='a.3dmap b.3dmap'` times the bake beside other distance transforms, and `make flow-peers`
# times flow fields beside the dijkstra3d package.
.PHONY: bake-peers flow-peers
PEERS := build/peers
LEVELS ?= $(PEERS)/cave.3dmap

$(PEERS)/installed: bench/peers/requirements.txt
	@$(SETUP) install venv
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/pip install -q -r $<
	@touch $@

$(PEERS)/cave.3dmap: | all $(PEERS)/installed
	$(BUILD)/voxnav generate cave --size 200,200,200 --seed 1 --queries 0 -o $@

bake-peers: all $(PEERS)/installed $(LEVELS)
	$(PEERS)/bin/python bench/peers/distance_transforms.py --voxnav $(BUILD)/voxnav -o $(BUILD)/bake-peers.csv $(LEVELS)

flow-peers: all $(PEERS)/installed $(LEVELS)
	$(PEERS)/bin/python bench/peers/flow_fields.py --voxnav $(BUILD)/voxnav -o $(BUILD)/flow-peers.csv $(LEVELS)
