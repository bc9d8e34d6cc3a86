# The runtime headers' own tests, which need g++, hipcc and the simulator but not the tool.

TEST_SUITES += test-runtime

.PHONY: test-runtime
test-runtime: $(SIM)
	@CXX='$(CXX)' PYTHON='$(PYTHON)' tests/runtime/run.sh '$(BUILD)' \
	  $(call quoted,$(AMD_RUNNER)) '$(AMD_GPUS)'
