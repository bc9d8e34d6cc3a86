# cu2hip-sim: a launcher, and the library that it preloads. docs/simulator.md describes them.

SIM := $(BUILD)/cu2hip-sim
SIM_LIBRARY := $(BUILD)/libcu2hip-sim.so
SIM_SOURCES := $(call files_under,src/sim,-name '*.c')
SIM_OBJECTS := $(SIM_SOURCES:src/sim/%.c=$(BUILD)/sim/%.o)
SIM_LAUNCHER_OBJECTS := $(filter $(BUILD)/sim/launcher/% $(BUILD)/sim/common/%,$(SIM_OBJECTS))
SIM_LIBRARY_OBJECTS := $(filter-out $(BUILD)/sim/launcher/%,$(SIM_OBJECTS))

# The one that libclang uses.
LLVM_LIBRARY ?= $(shell ldd $(LLVM_PREFIX)/lib/libclang.so 2> /dev/null | awk '/libLLVM/ {print $$3}')
LLVM_LIBRARY := $(realpath $(LLVM_LIBRARY))
# Registers are read as several types, and a float result must be the one that was asked for.
SIM_FLAGS = -std=c11 -D_GNU_SOURCE -Isrc $(WARNINGS) -fPIC -fvisibility=hidden \
  -fno-strict-aliasing -ffp-contract=off -fno-math-errno -fno-trapping-math \
  -DLLVM_LIBRARY='"$(LLVM_LIBRARY)"'
# Not CFLAGS: a sanitizer's runtime cannot be preloaded into a program that was built without it.
SIM_CFLAGS ?= -O3 -g
SIM_LIBS = -lelf -ldw -lzstd -lz -ljansson -lstdc++ -lm -pthread \
  $$(pkg-config --silence-errors --libs msgpack-c || pkg-config --libs msgpack)

all: $(SIM)

$(SIM): $(SIM_LAUNCHER_OBJECTS) $(SIM_LIBRARY)
	@echo "link $@"
	@$(CC) $(SIM_CFLAGS) $(LDFLAGS) -o $@ $(SIM_LAUNCHER_OBJECTS) -ljansson

$(SIM_LIBRARY): $(SIM_LIBRARY_OBJECTS) $(BUILD)/sim/flags
	@echo "link $@"
	@$(CC) $(SIM_CFLAGS) $(LDFLAGS) -shared -Wl,-z,defs,-Bsymbolic -o $@ $(SIM_LIBRARY_OBJECTS) \
	  $(SIM_LIBS)

$(BUILD)/sim/%.o: src/sim/%.c $(BUILD)/sim/flags
	@echo "cc $<"
	@mkdir -p $(@D)
	@$(CC) $(SIM_FLAGS) $(CPPFLAGS) $(SIM_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/sim/flags: FORCE
	@$(SETUP) --check build
	@$(call remember,$(CC) $(SIM_FLAGS) $(CPPFLAGS) $(SIM_CFLAGS) $(LDFLAGS))

-include $(SIM_OBJECTS:.o=.d)

TEST_SUITES += test-sim

.PHONY: test-sim
test-sim: $(SIM)
	@CU2HIP_SIM=$(abspath $(SIM)) $(PYTHON) -m tests.unittests tests/sim $(SIM_TESTS)
