# The viewer's page, which `voxnav view -o FILE.html` adds a level to. It holds libvoxnav as WebAssembly, and three.js.
# `make` builds it only if the tools for that are installed, and `make viewer` installs them first.
.PHONY: viewer viewer-tools demo-page

WASM_CC ?= clang --target=wasm32-wasi
ESBUILD ?= esbuild
THREE ?= /usr/share/javascript/three
# Nothing here depends on CC or CFLAGS, so builds that differ only in those can share this folder.
VIEWER_BUILD ?= $(BUILD)/viewer

has_file = $(wildcard $(shell $(WASM_CC) $(1) 2>/dev/null))
MISSING_VIEWER_TOOLS := $(strip $(if $(wildcard $(THREE)/build/three.module.js),,libjs-three) \
    $(if $(shell command -v $(ESBUILD)),,esbuild) $(if $(shell command -v $(firstword $(WASM_CC))),,clang) \
    $(if $(call has_file,-print-prog-name=wasm-ld),,lld) \
    $(if $(call has_file,-print-file-name=crt1-reactor.o),,wasi-libc) \
    $(if $(call has_file,-print-libgcc-file-name),,libclang-rt-dev-wasm32))
HAS_VIEWER_TOOLS := $(if $(MISSING_VIEWER_TOOLS),,yes)
LACKING := The viewer cannot be built without: $(MISSING_VIEWER_TOOLS). See docs/viewer.md.

all: $(if $(HAS_VIEWER_TOOLS),$(BUILD)/viewer.html)

viewer:
	@$(SETUP) install build viewer
	@$(MAKE) --no-print-directory viewer-tools
	@$(MAKE) $(SUBMAKE_FLAGS) all

# These two run in a sub-make, which sees the tools that have just been installed.
viewer-tools:
	@$(if $(HAS_VIEWER_TOOLS),,echo "$(LACKING)" >&2; exit 3)

demo-page:
ifeq (,$(HAS_VIEWER_TOOLS))
	@echo "The demo's interactive page is left out. $(LACKING)" >&2
else
	$(BUILD)/voxnav view examples/levels/crypt.obj --voxel-size 0.2 --radius 0.3 --keep-inside \
	    --from 2,4,2 --to 20,8,24 --turn 214 --tilt 48 -o $(BUILD)/crypt.html
endif

# ---- The engine ----

# The page has no files to write, no mesh readers and no OpenCL; host/viewer/engine/bake/platform.c stands in for them.
ENGINE_SOURCES := $(filter-out host/formats/output.c host/import/baking.c host/import/mesh_file.c, \
    $(sort $(shell find $(LIBRARY_FOLDERS) host/viewer/engine -name '*.c') $(wildcard host/import/*.c host/import/world/*.c))) \
    $(addprefix host/,tools/files.c tools/json.c tools/surface.c cli/args.c cli/command.c cli/names.c cli/flags/level.c \
        cli/flags/regions_and_links.c)
ENGINE_OBJECTS := $(ENGINE_SOURCES:%.c=$(VIEWER_BUILD)/%.o)
# xxHash's and Jansson's headers are portable, so the system's will do, after those of the WebAssembly C library.
# Here size_t has 32 bits. The sizes that are narrowed to it are small, since the page limits a level's size.
WASM_CFLAGS := -std=c17 -O2 $(WARNINGS) -Wno-conversion -Ihost/viewer/engine/wasi -Ihost -Ihost/include -I. \
    -idirafter /usr/include -D_GNU_SOURCE -ffp-contract=off -msimd128 -mnontrapping-fptoint -msign-ext

$(VIEWER_BUILD)/flags: FORCE | build-packages
	@{ $(WASM_CC) -dumpversion; echo $(filter-out -W%,$(WASM_CFLAGS)); } | $(write_if_changed)

$(VIEWER_BUILD)/%.o: %.c $(VIEWER_BUILD)/flags
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_CFLAGS) -MMD -MP -c $< -o $@

# The page provides the few functions of Jansson that reading a description needs, from the browser's own JSON parser.
# With no -O, clang does not look for wasm-opt.
$(VIEWER_BUILD)/engine.wasm: $(ENGINE_OBJECTS) host/viewer/engine/jansson.imports
	$(WASM_CC) -mexec-model=reactor $(ENGINE_OBJECTS) -o $@ -Wl,--strip-all,--stack-first,-z,stack-size=8388608 \
	    -Wl,--wrap=fopen,--allow-undefined-file=$(lastword $^),--export=vn_run_page_call,--export=malloc,--export=free

-include $(ENGINE_OBJECTS:.o=.d)

# ---- The page ----

PAGE := host/viewer/page
PAGE_SOURCES := $(shell find $(PAGE) -type f)
bundle = NODE_PATH=$(abspath $(VIEWER_BUILD)):$(dir $(THREE)) $(ESBUILD) --bundle --minify --target=es2020 \
    --log-level=warning --loader:.wasm=base64 $(1) --outfile=$@

$(VIEWER_BUILD)/worker.txt: $(VIEWER_BUILD)/engine.wasm $(PAGE_SOURCES)
	$(call bundle,$(PAGE)/engine/worker.js)

# This copy of three.js has no package.json, which would say what the name `three` stands for.
$(VIEWER_BUILD)/three.js: FORCE
	@echo "export * from '$(abspath $(THREE))/build/three.module.js';" | $(write_if_changed)

$(VIEWER_BUILD)/page.js: $(VIEWER_BUILD)/worker.txt $(VIEWER_BUILD)/three.js $(PAGE_SOURCES)
	$(call bundle,$(PAGE)/main.js)

$(BUILD)/viewer.html: $(VIEWER_BUILD)/page.js $(PAGE_SOURCES) LICENSE
	@mkdir -p $(@D)
	sed -e '/^ *<style>$$/r $(PAGE)/style.css' -e '/^ *<script>$$/r $<' -e '/^<!-- The licence/r LICENSE' $(PAGE)/index.html >$@
