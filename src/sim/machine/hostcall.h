// The host's side of the device library's calls to it: printf, assert and malloc.
#pragma once
#include "sim/isa/wave.h"

// The addresses of two hidden arguments. Each is made when it is first asked for.
uint64_t hostcall_buffer(void);
uint64_t device_heap(void);

// Answers every packet that is ready.
void serve_hostcalls(void);
