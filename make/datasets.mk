# `make datasets` downloads the Warframe maps, or with SET=monash the Monash ones. MAPS='Simple A1' takes only those,
# FROM= names a folder or a mirror to take them from, and INTO= the folder to put them in.
.PHONY: datasets

# Set here so that only the command line, and not the environment, can change them.
SET := warframe
MAPS :=
FROM :=
INTO := datasets/downloads

datasets:
	@PYTHONPATH=scripts $(PYTHON) -m voxnav.datasets datasets/$(SET).toml $(MAPS) --into "$(INTO)" \
	    $(if $(FROM),--from "$(FROM)")

# The built-in suite, as a C string for each line.
$(BUILD)/generated/suite.inc: datasets/suite.txt
	@mkdir -p $(@D)
	tr -d '\r' <$< | sed 's/[\\"?]/\\&/g; s/.*/"&",/' >$@

$(BUILD)/host/generate/suite.o: $(BUILD)/generated/suite.inc
