// The functions on two or four integers in one word, and the fused minimums and maximums.
#pragma once

#define __CU2HIP_PACKED(name) \
  __device__ unsigned __v##name##2(unsigned, unsigned), __v##name##4(unsigned, unsigned)
#define __CU2HIP_PACKED_SIGNS(name) \
  __CU2HIP_PACKED(name##s);         \
  __CU2HIP_PACKED(name##u)
#define __CU2HIP_PACKED_COMPARISONS(name) \
  __CU2HIP_PACKED(name##eq);              \
  __CU2HIP_PACKED(name##ne);              \
  __CU2HIP_PACKED_SIGNS(name##lt);        \
  __CU2HIP_PACKED_SIGNS(name##le);        \
  __CU2HIP_PACKED_SIGNS(name##gt);        \
  __CU2HIP_PACKED_SIGNS(name##ge)
#define __CU2HIP_PACKED_SATURATING(name) \
  __CU2HIP_PACKED(name);                 \
  __CU2HIP_PACKED(name##ss);             \
  __CU2HIP_PACKED(name##us)
__CU2HIP_PACKED_COMPARISONS(cmp);
__CU2HIP_PACKED_COMPARISONS(set);
__CU2HIP_PACKED_SATURATING(add);
__CU2HIP_PACKED_SATURATING(sub);
__CU2HIP_PACKED_SIGNS(min);
__CU2HIP_PACKED_SIGNS(max);
__CU2HIP_PACKED_SIGNS(avg);
__CU2HIP_PACKED_SIGNS(sad);
__CU2HIP_PACKED_SIGNS(absdiff);
__CU2HIP_PACKED(haddu);
__device__ unsigned __vabs2(unsigned), __vabs4(unsigned), __vabsss2(unsigned), __vabsss4(unsigned),
    __vneg2(unsigned), __vneg4(unsigned), __vnegss2(unsigned), __vnegss4(unsigned);

#define __CU2HIP_DOT_PRODUCTS(T, Bytes, Shorts)                              \
  __device__ T __dp4a(T, T, T), __dp4a(Bytes, Bytes, T), __dp2a_lo(T, T, T), \
      __dp2a_lo(Shorts, Bytes, T), __dp2a_hi(T, T, T), __dp2a_hi(Shorts, Bytes, T)
__CU2HIP_DOT_PRODUCTS(int, char4, short2);
__CU2HIP_DOT_PRODUCTS(unsigned, uchar4, ushort2);

#define __CU2HIP_FUSED(name, type, T) \
  __CU2HIP_BOTH T __vi##name##3_##type(T, T, T), __viadd##name##_##type(T, T, T)
#define __CU2HIP_EXTREMES(name)                                                          \
  __CU2HIP_FUSED(name, s32, int);                                                        \
  __CU2HIP_FUSED(name, s32_relu, int);                                                   \
  __CU2HIP_FUSED(name, u32, unsigned);                                                   \
  __CU2HIP_FUSED(name, s16x2, unsigned);                                                 \
  __CU2HIP_FUSED(name, s16x2_relu, unsigned);                                            \
  __CU2HIP_FUSED(name, u16x2, unsigned);                                                 \
  __CU2HIP_BOTH int __vi##name##_s32_relu(int, int), __vib##name##_s32(int, int, bool*); \
  __CU2HIP_BOTH unsigned __vi##name##_s16x2_relu(unsigned, unsigned),                    \
      __vib##name##_u32(unsigned, unsigned, bool*),                                      \
      __vib##name##_s16x2(unsigned, unsigned, bool*, bool*),                             \
      __vib##name##_u16x2(unsigned, unsigned, bool*, bool*)
__CU2HIP_EXTREMES(min);
__CU2HIP_EXTREMES(max);
