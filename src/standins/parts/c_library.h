// The C headers that nvcc brings into every unit, and the part of them that device code may call.
#pragma once

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

extern "C" {
__device__ int printf(const char*, ...);
__device__ void* malloc(size_t) noexcept;
__device__ void free(void*) noexcept;
__device__ void* memcpy(void*, const void*, size_t) noexcept;
__device__ void* memset(void*, int, size_t) noexcept;
__device__ clock_t clock() noexcept;
__device__ void __assert_fail(const char*, const char*, unsigned, const char*) noexcept;
}

// clang's wrapper of this header needs the device's allocator first.
#include <new>
