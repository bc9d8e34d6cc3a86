# `make bench`: the speed of the translator and of the simulator, and the cost of the rewrites for
# progress, beside their targets. Choosing a tree or parts measures the translator alone.
#
#   BENCH_TREE     a folder to measure on, and BENCH_FLAGS its compiler flags; else generated trees
#   BENCH_PARTS    any of: tokens cold rerun scale-tokens scale memory jobs header
#   BENCH_OPTIONS  --lines N, --units N, --repeats N
#   HIPIFY         hipify-perl, which Debian 13 packages; without it, two parts are skipped

HIPIFY ?= hipify-perl

.PHONY: bench bench-translator bench-sim bench-progress
bench:
	@$(MAKE) -k -j1 $(if $(BENCH_TREE)$(BENCH_PARTS),,bench-sim bench-progress) bench-translator

bench-sim: all
	@$(PYTHON) -m benchmarks.simulator $(abspath $(SIM))

bench-progress: all
	@$(PYTHON) -m benchmarks.progress $(abspath $(TOOL) $(SIM)) $(AMD_GPUS)

bench-translator: $(TOOL)
	@$(PYTHON) -m benchmarks.translator --tool $(abspath $(TOOL)) --hipify '$(HIPIFY)' \
	  $(addprefix --cuda-path ,$(CUDA_ROOT)) $(if $(BENCH_TREE),--tree '$(BENCH_TREE)') \
	  --flags='$(BENCH_FLAGS)' $(BENCH_OPTIONS) $(BENCH_PARTS)
