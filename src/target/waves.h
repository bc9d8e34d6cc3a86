// How many threads share a program counter.
#pragma once

enum {
  WARP_LANES = 32,   // what CUDA code sees, on any GPU
  WIDEST_WAVE = 64,  // on gfx9; such a wave carries two warps
};
