#include "sim/hip/registry.h"

#include <errno.h>
#include <search.h>
#include <string.h>

#include "sim/common/settings.h"
#include "sim/hip/api.h"
#include "sim/hip/lock.h"
#include "sim/hip/queues.h"

typedef struct Registration Registration;

typedef struct FatBinary {
  const void* data;
  CodeObject* code;  // loaded on first use: a library may carry thousands
  Registration* managed_variables;
  bool is_unloaded;
  struct FatBinary* next;
} FatBinary;

struct Registration {
  const void* host_address;
  FatBinary* binary;
  const char* name;
  Kernel* kernel;
  Symbol managed;  // the memory of a __managed__ variable
  Registration* next;
};

// The latest first, which puts the program's own before those of its libraries.
static FatBinary* binaries;
static void* registrations;

static const Gpu* first_gpu_in(const Bundle* bundle) {
  for (const Gpu* gpu = gpus; gpu->name; gpu++) {
    if (entry_for(bundle, gpu)) return gpu;
  }
  stop(STATUS_UNSUPPORTED, "%s was built for %s, which is not simulated; build it for %s",
       program_invocation_name, describe_targets(bundle), gpu_names());
}

static const Gpu* choose_gpu(const Bundle* loading) {
  static const Gpu* chosen;
  if (!chosen) chosen = settings()->gpu;
  if (!chosen && binaries) {
    Bundle bundle = read_bundle(binaries->data, SIZE_MAX);
    chosen = first_gpu_in(&bundle);
  }
  if (!chosen && loading) chosen = first_gpu_in(loading);
  return chosen ? chosen : gpus;
}

const Gpu* simulated_gpu(void) { return choose_gpu(NULL); }

CodeObject* load_bundle(const Bundle* bundle) {
  const Gpu* gpu = choose_gpu(bundle);
  const BundleEntry* entry = entry_for(bundle, gpu);
  if (!entry) {
    stop(STATUS_UNSUPPORTED, "%s has code for %s, and none for %s; build it with --offload-arch=%s",
         program_invocation_name, describe_targets(bundle), gpu->name, gpu->name);
  }
  return load_code_object(entry, gpu);
}

static CodeObject* code_of(FatBinary* binary) {
  if (binary->code) return binary->code;
  Bundle bundle = read_bundle(binary->data, SIZE_MAX);
  binary->code = load_bundle(&bundle);
  // Device code reaches a managed variable through a pointer that has its name.
  for (const Registration* variable = binary->managed_variables; variable;
       variable = variable->next) {
    const Symbol* pointer = find_symbol(binary->code, variable->name);
    if (pointer) memcpy(pointer_to(pointer->address), &variable->managed.address, sizeof(uint64_t));
  }
  return binary->code;
}

static int by_host_address(const void* left, const void* right) {
  uint64_t a = address_of(((const Registration*)left)->host_address);
  uint64_t b = address_of(((const Registration*)right)->host_address);
  return (a > b) - (a < b);
}

static Registration* find_registration(const void* host_address) {
  Registration** found = (Registration**)tfind(&(Registration){.host_address = host_address},
                                               &registrations, by_host_address);
  return found ? *found : NULL;
}

// Each unit that instantiates a template registers it. The first counts, unless it was unloaded.
static Registration* add_registration(FatBinary* binary, const void* host_address,
                                      const char* name) {
  Registration* registration = find_registration(host_address);
  if (registration && !registration->binary->is_unloaded) return registration;
  if (!registration) registration = NEW(Registration);
  *registration = (Registration){.host_address = host_address, .binary = binary, .name = name};
  tsearch(registration, &registrations, by_host_address);
  return registration;
}

Kernel* kernel_for(const void* host_function) {
  Registration* registration = find_registration(host_function);
  if (!registration || registration->kernel) return registration ? registration->kernel : NULL;
  return registration->kernel = find_kernel(code_of(registration->binary), registration->name);
}

const Symbol* variable_for(const void* host_variable) {
  Registration* registration = find_registration(host_variable);
  if (!registration) return NULL;
  if (registration->managed.address) return &registration->managed;
  return find_symbol(code_of(registration->binary), registration->name);
}

typedef struct {
  uint32_t magic;
  uint32_t version;
  const void* data;
} FatBinaryWrapper;

HIP_CALL FatBinary* __hipRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  LOCKED;
  FatBinary* binary = NEW(FatBinary);
  *binary = (FatBinary){.data = wrapper->data, .next = binaries};
  return binaries = binary;
}

// Called at exit too, so a kernel that nothing waited for still runs.
HIP_CALL void __hipUnregisterFatBinary(FatBinary* binary) {
  LOCKED;
  finish_all_streams();
  FatBinary** link = &binaries;
  while (*link && *link != binary) link = &(*link)->next;
  if (*link) *link = binary->next;
  binary->is_unloaded = true;
}

HIP_CALL void __hipRegisterFunction(FatBinary* binary, const void* host_function,
                                    const char* name) {
  LOCKED;
  add_registration(binary, host_function, name);
}

HIP_CALL void __hipRegisterVar(FatBinary* binary, const void* host_variable, const char* name) {
  LOCKED;
  add_registration(binary, host_variable, name);
}

HIP_CALL void __hipRegisterManagedVar(FatBinary* binary, void** pointer, const void* initial_value,
                                      const char* name, size_t size, unsigned alignment) {
  LOCKED;
  // A template's variable is registered by each unit that uses it, and is one variable.
  if (!find_allocation(address_of(*pointer))) {
    Allocation* memory = allocate(size, alignment, MEMORY_MANAGED,
                                  formatted("the managed variable %s", readable_name(name)));
    if (!memory) stop(STATUS_UNSUPPORTED, "this machine has no room for the variable %s", name);
    *pointer = memcpy(pointer_to(memory->begin), initial_value, size);
  }
  Symbol managed = {name, address_of(*pointer), size};
  add_registration(binary, *pointer, name)->managed = managed;
  add_registration(binary, (const void*)pointer, name)->managed = managed;
  Registration* link = NEW(Registration);
  *link = (Registration){.name = name, .managed = managed, .next = binary->managed_variables};
  binary->managed_variables = link;
}

// A kernel that uses one stops at its first image instruction.
HIP_CALL void __hipRegisterTexture(void) {}
HIP_CALL void __hipRegisterSurface(void) {}
