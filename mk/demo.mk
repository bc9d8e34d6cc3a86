# `make demo`: translates examples/hash-table, builds the result for AMD GPUs and runs it in the
# simulator. It needs no GPU.

# A GPU with 64 lanes and one with 32, which HIP 5.2 and every later one know.
DEMO_TARGETS ?= gfx90a gfx1030
DEMO_OUT := $(BUILD)/demo/hash-table-hip
DEMO_PROGRAM := $(BUILD)/demo/hash-table

.PHONY: demo demo-build

demo:
	@$(SETUP) build hip cuda-headers
	@$(MAKE) -j$(JOBS) demo-build

demo-build: $(TOOL) $(SIM)
	@rm -rf $(DEMO_OUT) && mkdir -p $(BUILD)/demo
	@printf '\n== Translating the CUDA hash table\n'
	$(TOOL) examples/hash-table -o $(DEMO_OUT) $(addprefix --cuda-path ,$(CUDA_ROOT))
	@echo 'What changed: diff -ru examples/hash-table $(DEMO_OUT)'
	@printf '\n== Building it for AMD GPUs\n'
	HIP_PLATFORM=amd hipcc $(addprefix --offload-arch=,$(DEMO_TARGETS)) -O2 -std=c++17 \
	  -I $(DEMO_OUT)/cu2hip/include -x hip $(DEMO_OUT)/main.cu -o $(DEMO_PROGRAM)
	@printf '\n== Running the AMD machine code in the simulator\n'
	@for gpu in $(DEMO_TARGETS); do \
	  echo "$(SIM) --gpu $$gpu $(DEMO_PROGRAM)"; $(SIM) --gpu $$gpu $(DEMO_PROGRAM) || exit; done
