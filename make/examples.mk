# The examples that the command's tests run, linked against libvoxnav alone.
EXAMPLES := $(addprefix $(BUILD)/examples/,fly world city/bake city/cross)

$(EXAMPLES): %: %.o $(BUILD)/libvoxnav.a
	$(CC) $(ALL_LDFLAGS) $^ -lm -o $@

python-tests: $(EXAMPLES)

-include $(EXAMPLES:=.d)
