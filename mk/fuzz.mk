# `make fuzz`: libFuzzer on the tool's own parsers; docs/safety.md describes it. The unit tests
# replay tests/fuzz/inputs, which holds the seeds and what was found.

FUZZ_SECONDS ?= 300
FUZZ_PARSER ?=
FUZZ := $(BUILD)/fuzz

.PHONY: fuzz

fuzz:
	@$(SETUP) build test fuzz
	@$(MAKE) -j$(JOBS) $(FUZZ)/fuzzer BUILD=$(FUZZ) CC=clang-22 \
	  CFLAGS='$(SANITIZER_FLAGS) -fsanitize=fuzzer-no-link'
	@mkdir -p $(FUZZ)/corpus
	@for file in $(call files_under,fixtures,-name '*.cu'); do \
	  { printf s; cat "$$file"; } > $(FUZZ)/corpus/$$(echo "$$file" | tr / -); done
	FUZZ_PARSER=$(FUZZ_PARSER) $(SANITIZER_OPTIONS) $(FUZZ)/fuzzer -verbosity=0 -timeout=10 \
	  -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -print_final_stats=1 \
	  -artifact_prefix=$(FUZZ)/ $(FUZZ)/corpus tests/fuzz/inputs

$(BUILD)/fuzzer: $(addprefix $(BUILD)/obj/tests/,fuzz/fuzz.o unit/parsers.o unit/one_file.o) \
  $(filter-out %/src/cli/main.o,$(OBJECTS))
	@echo "link $@"
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(TOOL_LIBS) $(LDLIBS)
