"""Which headers are surveyed, and which of their names go in which table.

The libraries, which are released apart from HIP, are in libraries.py.
"""

import re

CUDA_HEADERS = (
    "cuda.h",
    "cuda_runtime.h",
    "cuda_profiler_api.h",
    "cudaProfiler.h",
    "cuda_gl_interop.h",
    "cudaGL.h",
    "cuComplex.h",
)
CUDA_FLAGS = ("-DCUDA_ENABLE_DEPRECATED",)

HIP_HEADERS = (
    "hip/hip_runtime.h",
    "hip/hip_runtime_api.h",
    "hip/hip_gl_interop.h",
    "hip/hip_complex.h",
)
HIP_FLAGS = ("-D__HIP_PLATFORM_AMD__", "-D__HIP_PLATFORM_HCC__")

# The first pattern that matches the start of a name decides its table.
TABLES = {
    "complex": r"(make_)?cu(Float|Double)?Complex|cuC(real|imag|add|sub|mul|div|abs|fma|onj)f?$",
    "runtime": r"(make_)?cuda(?!Error_enum)[A-Z]|CUDART(_|API)|CUDA_[RC]_\d|CUDA_IPC_",
    "driver": r"cu[A-Z]|CU[a-z_]|CUDA_|CUDAAPI|CUDAlog|CUGL|CUGPU|CUCore|cuuint|cudaError_enum",
}

# Version macros are in cu2hip.tsv, which is not derived; the rest are private to the headers.
LEFT_OUT = re.compile(r"CUDA(RT)?_VERSION$|\w+_H_*$|CUDA_ENABLE_DEPRECATED$|\w+_BEEN_DEFINED$")


def table_of(name: str) -> str | None:
    if LEFT_OUT.match(name):
        return None
    return next((table for table, pattern in TABLES.items() if re.match(pattern, name)), None)
