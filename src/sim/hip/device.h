// The one simulated device.
#pragma once
#include <stddef.h>
#include <stdint.h>

// Less than any of the real GPUs has, because the host holds it all.
#define DEVICE_BYTES ((size_t)16 << 30)
enum { PITCH_ALIGNMENT = 256 };

// For each thread of a kernel whose stack has no fixed size.
uint32_t stack_limit(void);
