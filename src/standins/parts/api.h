// The everyday runtime calls, and all that allocate or launch: the analysis reads their arguments.
#pragma once

extern "C" {
// clang turns a launch into a call of one of these two.
__CU2HIP_BOTH unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                                   cudaStream_t = 0);
cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t = 0);
// And a launch from device code into these.
__device__ void* cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block,
                                        unsigned shared = 0, cudaStream_t = 0);

__CU2HIP_BOTH cudaError_t cudaFree(void*);
cudaError_t cudaFreeHost(void*);
cudaError_t cudaFreeAsync(void*, cudaStream_t);
cudaError_t cudaMalloc3D(cudaPitchedPtr*, cudaExtent);
cudaError_t cudaHostRegister(void*, size_t, unsigned flags);
cudaError_t cudaHostUnregister(void*);
cudaError_t cudaMemGetInfo(size_t* free, size_t* total);
cudaError_t cudaMemcpy(void*, const void*, size_t, cudaMemcpyKind);
cudaError_t cudaMemcpyAsync(void*, const void*, size_t, cudaMemcpyKind, cudaStream_t = 0);
cudaError_t cudaMemset(void*, int, size_t);
cudaError_t cudaMemsetAsync(void*, int, size_t, cudaStream_t = 0);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes*, const void*);

__CU2HIP_BOTH cudaError_t cudaGetLastError();
__CU2HIP_BOTH cudaError_t cudaPeekAtLastError();
__CU2HIP_BOTH const char* cudaGetErrorName(cudaError_t);
__CU2HIP_BOTH const char* cudaGetErrorString(cudaError_t);

__CU2HIP_BOTH cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaSetDevice(int);
cudaError_t cudaGetDevice(int*);
cudaError_t cudaGetDeviceCount(int*);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp*, int device);
cudaError_t cudaDeviceGetAttribute(int*, cudaDeviceAttr, int device);

cudaError_t cudaStreamCreate(cudaStream_t*);
cudaError_t cudaStreamDestroy(cudaStream_t);
cudaError_t cudaStreamQuery(cudaStream_t);
cudaError_t cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0);
cudaError_t cudaEventDestroy(cudaEvent_t);
cudaError_t cudaEventQuery(cudaEvent_t);
cudaError_t cudaEventSynchronize(cudaEvent_t);
cudaError_t cudaEventElapsedTime(float*, cudaEvent_t start, cudaEvent_t end);
}
cudaError_t cudaEventCreate(cudaEvent_t*, unsigned flags = 0);

// Each of these has a C form, and a template that keeps the pointer's type.
#define __CU2HIP_ALLOCATOR(name, ...)               \
  extern "C" cudaError_t name(void**, __VA_ARGS__); \
  template <class T>                                \
  cudaError_t name(T**, __VA_ARGS__)
__CU2HIP_ALLOCATOR(cudaMalloc, size_t);
__CU2HIP_ALLOCATOR(cudaMallocManaged, size_t, unsigned flags = cudaMemAttachGlobal);
__CU2HIP_ALLOCATOR(cudaMallocHost, size_t, unsigned flags = 0);
__CU2HIP_ALLOCATOR(cudaHostAlloc, size_t, unsigned flags);
__CU2HIP_ALLOCATOR(cudaMallocAsync, size_t, cudaStream_t);
__CU2HIP_ALLOCATOR(cudaMallocFromPoolAsync, size_t, __cu2hip_any pool, cudaStream_t);
__CU2HIP_ALLOCATOR(cudaMallocPitch, size_t* pitch, size_t width, size_t height);
__CU2HIP_ALLOCATOR(cudaHostGetDevicePointer, void* host, unsigned flags);
cudaError_t cudaMallocAsync(void**, size_t, __cu2hip_any pool, cudaStream_t);

template <class T>
cudaError_t cudaGetSymbolAddress(void**, const T& symbol);
template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void*, size_t, size_t offset = 0,
                               cudaMemcpyKind = cudaMemcpyHostToDevice);
template <class T>
cudaError_t cudaMemcpyFromSymbol(void*, const T& symbol, size_t, size_t offset = 0,
                                 cudaMemcpyKind = cudaMemcpyDeviceToHost);

template <class T>
cudaError_t cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0,
                             cudaStream_t = 0);
template <class T>
cudaError_t cudaLaunchCooperativeKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared = 0, cudaStream_t = 0);
template <class T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes*, T* kernel);
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, T kernel, int block,
                                                          size_t shared);
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, T kernel, size_t shared = 0,
                                               int limit = 0);

template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc();
cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, __cu2hip_any kind);
