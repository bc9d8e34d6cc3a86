// Operations across the lanes of a wave. Each lane offers 100 plus its number.
#pragma once
#include "check.hpp"

constexpr int UNTOUCHED = -1;

template <int control, int rows = 15, int banks = 15, bool zero_for_none = false>
__device__ int moved(int value) {
  return __builtin_amdgcn_update_dpp(UNTOUCHED, value, control, rows, banks, zero_for_none);
}

static __device__ void check_dpp(int lane, int mine) {
  int place = lane % 16;
  CHECK(moved<0x1b>(mine) == 100 + (lane ^ 3));
  CHECK(moved<0x102>(mine) == (place < 14 ? mine + 2 : UNTOUCHED));
  CHECK(moved<0x113, 15, 15, true>(mine) == (place >= 3 ? mine - 3 : 0));
  CHECK(moved<0x121>(mine) == (place ? mine - 1 : mine + 15));
  CHECK(moved<0x141>(mine) == 100 + (lane ^ 7));
  CHECK(moved<0x140, 2, 4>(mine) == (lane / 4 == 6 ? 100 + (lane ^ 15) : UNTOUCHED));
#ifdef __GFX9__
  CHECK(moved<0x138>(mine) == (lane ? mine - 1 : UNTOUCHED));
  CHECK(moved<0x142, 10>(mine) == (lane & 16 ? mine - place - 1 : UNTOUCHED));
  CHECK(moved<0x143, 12>(mine) == (lane >= 32 ? 131 : UNTOUCHED));
#elif defined(__HIP_DEVICE_COMPILE__)
  CHECK(moved<0x155>(mine) == mine - place + 5);
  CHECK(moved<0x166>(mine) == 100 + (lane ^ 6));
  CHECK(int(__builtin_amdgcn_mov_dpp8(mine, 0x53977)) == 100 + (lane ^ 7));
  CHECK(int(__builtin_amdgcn_permlanex16(0, mine, 0x76543210, 0xfedcba98, false, false)) ==
        100 + (lane ^ 16));
#endif
}

static __global__ void exchange_between_lanes() {
  int lanes = warpSize;
  int lane = int(threadIdx.x) % lanes;
  int mine = 100 + lane;
  uint64_t all = ~uint64_t{0} >> (64 - lanes);
  CHECK(int(__lane_id()) == lane);
  CHECK(__shfl(mine, lane * 5 % lanes) == 100 + lane * 5 % lanes);
  CHECK(__shfl_up(mine, 3) == (lane < 3 ? mine : mine - 3));
  CHECK(__shfl_xor(mine * 0.5, 17) == (100 + (lane ^ 17)) * 0.5);
  CHECK(__builtin_amdgcn_readlane(mine, 9) == 109);
  CHECK(__builtin_amdgcn_ds_permute(4 * (lane ^ 5), mine) == 100 + (lane ^ 5));
  CHECK(__builtin_amdgcn_ds_swizzle(mine, 0x101f) == 100 + (lane ^ 4));
  CHECK(__builtin_amdgcn_ds_swizzle(mine, 0x80aa) == 100 + (lane & ~3) + 2);
  check_dpp(lane, mine);
  if (lane % 4 == 2) {
    CHECK(__ballot(lane > 2) == (0x4444444444444440 & all));
    CHECK(__builtin_amdgcn_readfirstlane(mine) == 102);
    // An inactive lane gives zero.
    CHECK(__builtin_amdgcn_ds_bpermute(4 * (lane + 1), mine) == 0);
  }
}

inline void lanes() { exchange_between_lanes<<<1, 128>>>(); }
