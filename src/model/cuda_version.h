// The CUDA release that version guards see.
#pragma once

enum { CLAIMED_CUDA_MAJOR = 12, CLAIMED_CUDA_MINOR = 0 };
enum { CLAIMED_CUDA_VERSION = CLAIMED_CUDA_MAJOR * 1000 + CLAIMED_CUDA_MINOR * 10 };
