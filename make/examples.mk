# The examples that the command's tests run, linked against libvoxnav alone.
EXAMPLES := $(BUILD)/examples/fly $(BUILD)/examples/world

$(EXAMPLES): %: %.o $(BUILD)/libvoxnav.a
	$(CC) $(ALL_LDFLAGS) $^ -lm -o $@

python-tests: $(EXAMPLES)

-include $(EXAMPLES:=.d)
