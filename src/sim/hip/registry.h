// The GPU code that the program carries, and the host addresses that stand for its kernels and
// variables. The caller holds the lock.
#pragma once
#include "sim/code/code_object.h"

// The one of --gpu, or else the first that the program was built for.
const Gpu* simulated_gpu(void);
// Stops if the bundle has no code for the simulated GPU.
CodeObject* load_bundle(const Bundle* bundle);

// Each returns NULL if the address was not registered.
Kernel* kernel_for(const void* host_function);
const Symbol* variable_for(const void* host_variable);
