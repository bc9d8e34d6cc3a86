// The host's side: streams, events, memory that both sides touch, and HIP's errors.
#include <thread>

#include "check.hpp"

__managed__ unsigned managed_count = 5;

__device__ unsigned read_now(unsigned* word) {
  return __hip_atomic_load(word, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM);
}

// The host writes the odd numbers, and the kernel the even ones.
__global__ void answer_host(unsigned* ball, unsigned rounds) {
  for (unsigned next = 1; next < 2 * rounds; next += 2) {
    while (read_now(ball) != next) {
    }
    __hip_atomic_store(ball, next + 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_SYSTEM);
  }
}

__global__ void add_many(unsigned* sum) {
  for (int i = 0; i < 200; i++) atomicAdd_system(sum, 1U);
}

__global__ void append_digit(unsigned* number, unsigned digit) { *number = *number * 10 + digit; }
__global__ void count_in_variable() { atomicAdd_system(&managed_count, 1U); }

__global__ void meet_other_kernel(unsigned* arrived) {
  atomicAdd(arrived, 1U);
  while (read_now(arrived) < 2) {
  }
}

static void play_with_kernel(unsigned* ball) {
  constexpr unsigned rounds = 5;
  *ball = 0;
  answer_host<<<1, 1>>>(ball, rounds);
  for (unsigned next = 1; next < 2 * rounds; next += 2) {
    __atomic_store_n(ball, next, __ATOMIC_RELEASE);
    while (__atomic_load_n(ball, __ATOMIC_ACQUIRE) != next + 1) std::this_thread::yield();
  }
  finish_kernels();
}

static void shared_with_host() {
  unsigned* pinned = nullptr;
  unsigned* managed = nullptr;
  unsigned own = 0;
  HIP(hipHostMalloc(&pinned, sizeof(unsigned)));
  HIP(hipMallocManaged(&managed, sizeof(unsigned)));
  HIP(hipHostRegister(&own, sizeof own, hipHostRegisterMapped));
  for (unsigned* ball : {pinned, managed, &own}) play_with_kernel(ball);
  HIP(hipHostUnregister(&own));

  // No update of either side may be lost. The host adds for as long as the kernel does.
  *managed = 0;
  add_many<<<16, 64>>>(managed);
  unsigned added = 0;
  while (__atomic_add_fetch(managed, 1, __ATOMIC_RELAXED) - ++added < 16 * 64 * 200 &&
         added < 1U << 28) {
  }
  count_in_variable<<<2, 3>>>();
  finish_kernels();
  REQUIRE(*managed == added + 16 * 64 * 200 && managed_count == 11);
}

static void streams() {
  hipStream_t first = nullptr;
  hipStream_t second = nullptr;
  hipEvent_t start = nullptr;
  hipEvent_t middle = nullptr;
  unsigned* number = nullptr;
  HIP(hipStreamCreate(&first));
  HIP(hipStreamCreate(&second));
  HIP(hipEventCreate(&start));
  HIP(hipEventCreate(&middle));
  HIP(hipHostMalloc(&number, sizeof(unsigned)));
  *number = 0;
  HIP(hipEventRecord(start, second));
  append_digit<<<1, 1, 0, second>>>(number, 1);
  append_digit<<<1, 1>>>(number, 2);
  append_digit<<<1, 1, 0, second>>>(number, 3);
  auto append_four = [](hipStream_t, hipError_t, void* data) {
    *static_cast<unsigned*>(data) = *static_cast<unsigned*>(data) * 10 + 4;
  };
  HIP(hipStreamAddCallback(second, append_four, number, 0));
  HIP(hipEventRecord(middle, second));
  HIP(hipStreamWaitEvent(first, middle, 0));
  append_digit<<<1, 1, 0, first>>>(number, 5);
  while (hipStreamQuery(first) == hipErrorNotReady) {
  }
  float milliseconds = 0;
  HIP(hipEventElapsedTime(&milliseconds, start, middle));
  REQUIRE(*number == 12345 && milliseconds > 0);

  auto* arrived = zeros<unsigned>();
  meet_other_kernel<<<1, 1, 0, first>>>(arrived);
  REQUIRE(hipStreamQuery(first) == hipErrorNotReady);
  meet_other_kernel<<<1, 1, 0, second>>>(arrived);
  HIP(hipStreamSynchronize(first));
}

static void graphs() {
  hipStream_t origin = nullptr;
  hipStream_t branch = nullptr;
  hipEvent_t joint = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  auto* number = zeros<unsigned>();
  HIP(hipStreamCreate(&origin));
  HIP(hipStreamCreate(&branch));
  HIP(hipEventCreate(&joint));
  HIP(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  append_digit<<<1, 1, 0, origin>>>(number, 1);
  HIP(hipEventRecord(joint, origin));
  HIP(hipStreamWaitEvent(branch, joint, 0));
  append_digit<<<1, 1, 0, branch>>>(number, 2);
  HIP(hipEventRecord(joint, branch));
  HIP(hipStreamWaitEvent(origin, joint, 0));
  HIP(hipStreamEndCapture(origin, &graph));
  HIP(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  HIP(hipGraphDestroy(graph));
  append_digit<<<1, 1, 0, branch>>>(number, 9);
  REQUIRE(on_host(number)[0] == 9);
  for (int i = 0; i < 2; i++) HIP(hipGraphLaunch(executable, origin));
  REQUIRE(on_host(number)[0] == 91212);
}

static void threads() {
  auto* sum = zeros<unsigned>();
  std::vector<std::thread> workers(4);
  for (std::thread& worker : workers) {
    worker = std::thread([sum] {
      for (int i = 0; i < 10; i++) {
        add_many<<<1, 3, 0, hipStreamPerThread>>>(sum);
        HIP(hipStreamSynchronize(hipStreamPerThread));
      }
    });
  }
  for (std::thread& worker : workers) worker.join();
  REQUIRE(on_host(sum)[0] == 4 * 10 * 3 * 200);
}

static void copies() {
  char* rows = nullptr;
  size_t pitch = 0;
  char text[] = "abcdef";
  HIP(hipMallocPitch(reinterpret_cast<void**>(&rows), &pitch, 3, 2));
  HIP(hipMemcpy2D(rows, pitch, text, 3, 3, 2, hipMemcpyHostToDevice));
  HIP(hipMemset2D(rows + 1, pitch, '-', 1, 2));
  HIP(hipMemcpy2DAsync(text, 3, rows, pitch, 3, 2, hipMemcpyDeviceToHost, nullptr));
  HIP(hipStreamSynchronize(nullptr));
  REQUIRE(!strcmp(text, "a-cd-f"));
  auto* words = zeros<unsigned>(3);
  HIP(hipMemsetD32(words, 0x01020304, 2));
  REQUIRE(on_host(words, 3) == std::vector<unsigned>{0x01020304, 0x01020304, 0});
}

static void errors() {
  auto* word = zeros<unsigned>();
  uint64_t too_much = 0;
  void* huge = nullptr;
  REQUIRE(hipMemcpy(&too_much, word, sizeof too_much, hipMemcpyDeviceToHost) ==
          hipErrorInvalidValue);
  REQUIRE(hipMalloc(&huge, size_t{1} << 50) == hipErrorOutOfMemory);
  REQUIRE(hipSetDevice(1) == hipErrorInvalidDevice);
  HIP(hipFree(word));
  REQUIRE(hipFree(word) == hipErrorInvalidValue);
  append_digit<<<1, 2000>>>(nullptr, 0);
  REQUIRE(hipPeekAtLastError() == hipErrorInvalidConfiguration);
  REQUIRE(!strcmp(hipGetErrorName(hipGetLastError()), "hipErrorInvalidConfiguration"));
}

__global__ void report_lanes(unsigned* lanes) { *lanes = warpSize; }

// The simulator has these layouts and numbers written out, and here they meet HIP's own headers.
static void properties() {
  hipDeviceProp_t device;
  HIP(hipGetDeviceProperties(&device, 0));
  auto attribute = [](hipDeviceAttribute_t name) {
    int value = 0;
    HIP(hipDeviceGetAttribute(&value, name, 0));
    return value;
  };
  auto* lanes = zeros<unsigned>();
  report_lanes<<<1, 1>>>(lanes);
  REQUIRE(device.warpSize == int(on_host(lanes)[0]) &&
          device.warpSize == attribute(hipDeviceAttributeWarpSize));
  REQUIRE(device.multiProcessorCount == attribute(hipDeviceAttributeMultiprocessorCount));
  REQUIRE(int(device.sharedMemPerBlock) == attribute(hipDeviceAttributeMaxSharedMemoryPerBlock));
  REQUIRE(device.maxThreadsDim[2] == 1024 && device.cooperativeLaunch && device.managedMemory);
  REQUIRE(device.arch.hasWarpShuffle && !device.arch.hasDynamicParallelism);
  int version = 0;
  HIP(hipRuntimeGetVersion(&version));
  REQUIRE(version / 10000000 == HIP_VERSION_MAJOR);
  hipPointerAttribute_t pointer;
  HIP(hipPointerGetAttributes(&pointer, lanes));
#if HIP_VERSION_MAJOR < 6
  REQUIRE(pointer.memoryType == hipMemoryTypeDevice && pointer.devicePointer == lanes);
#else
  REQUIRE(pointer.type == hipMemoryTypeDevice && pointer.devicePointer == lanes);
#endif
  puts(device.gcnArchName);
}

int main(int argc, char** argv) {
  const Part parts[] = {PART(shared_with_host), PART(streams), PART(graphs),    PART(threads),
                        PART(copies),           PART(errors),  PART(properties)};
  return run_part(parts, argc, argv);
}
