// cuRAND's device side. The generators differ in nothing that the analysis sees.
#pragma once

#include <cuda_runtime.h>

typedef struct curandStateXORWOW {
  unsigned state[12];
} curandStateXORWOW_t, curandState, curandState_t;
typedef struct curandStateMRG32k3a {
  unsigned state[12];
} curandStateMRG32k3a_t;
typedef struct curandStatePhilox4_32_10 {
  unsigned state[16];
} curandStatePhilox4_32_10_t;

#define __CU2HIP_DRAW(Result, name, ...) \
  template <class State>                 \
  __device__ Result name(State*, ##__VA_ARGS__)
__CU2HIP_DRAW(unsigned, curand);
__CU2HIP_DRAW(uint4, curand4);
__CU2HIP_DRAW(float, curand_uniform);
__CU2HIP_DRAW(float4, curand_uniform4);
__CU2HIP_DRAW(double, curand_uniform_double);
__CU2HIP_DRAW(float, curand_normal);
__CU2HIP_DRAW(float2, curand_normal2);
__CU2HIP_DRAW(float4, curand_normal4);
__CU2HIP_DRAW(double, curand_normal_double);
__CU2HIP_DRAW(float, curand_log_normal, float mean, float deviation);
__CU2HIP_DRAW(unsigned, curand_poisson, double mean);
template <class State>
__device__ void curand_init(unsigned long long seed, unsigned long long sequence,
                            unsigned long long offset, State*);
template <class State>
__device__ void skipahead(unsigned long long, State*);
