#include "sim/isa/vector_operands.h"

#include "sim/isa/numbers.h"

// The count is a multiple of 32, which lets the compiler drop the loop's remainder.
#define EVERY_LANE(lane) for (size_t lane = 0; lane < (size_t)32 * halves; lane++)
#define INLINE static inline __attribute__((always_inline))

// A table, because older processors cannot shift lanes by different amounts.
#define FOUR(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)
static const uint32_t bit_of[32] = {FOUR(0),  FOUR(4),  FOUR(8),  FOUR(12),
                                    FOUR(16), FOUR(20), FOUR(24), FOUR(28)};

INLINE void gather_mask(uint64_t mask, unsigned halves, Lanes* restrict lanes) {
  for (unsigned half = 0; half < halves; half++, mask >>= 32) {
    for (size_t i = 0; i < 32; i++) lanes->u32[32 * half + i] = ((uint32_t)mask & bit_of[i]) != 0;
  }
}

INLINE void gather_wide(const Wave* wave, const Operand* source, unsigned halves,
                        Lanes* restrict lanes) {
  uint64_t kept = source->takes_absolute ? INT64_MAX : UINT64_MAX;
  uint64_t flipped = (uint64_t)source->negates << 63;
  if (source->kind == OPERAND_VECTOR) {
    const uint32_t* low = wave->vectors[source->index];
    const uint32_t* high = wave->vectors[source->index + 1];
    EVERY_LANE(lane) lanes->u64[lane] = ((low[lane] | (uint64_t)high[lane] << 32) & kept) ^ flipped;
  } else {
    uint64_t value = (scalar_value(wave, source) & kept) ^ flipped;
    EVERY_LANE(lane) lanes->u64[lane] = value;
  }
}

INLINE void select_and_modify(const Operand* source, unsigned halves, Lanes* restrict lanes) {
  unsigned above = source->width ? 32U - source->shift - source->width : 0;
  unsigned below = above + source->shift;
  if (source->rest == REST_SIGN) {
    EVERY_LANE(lane) lanes->i32[lane] = (int32_t)(lanes->u32[lane] << above) >> below;
  } else if (below) {
    EVERY_LANE(lane) lanes->u32[lane] = lanes->u32[lane] << above >> below;
  }
  uint32_t sign = is_narrow(source->type) ? 0x8000 : 0x80000000;
  uint32_t kept = (sign - 1) | (source->takes_absolute ? 0 : sign);
  uint32_t flipped = source->negates ? sign : 0;
  EVERY_LANE(lane) lanes->u32[lane] = (lanes->u32[lane] & kept) ^ flipped;
}

// Written out, because a cast would make a signalling NaN quiet and is a call for each lane.
INLINE double double_from_half(uint32_t bits) {
  uint64_t sign = (uint64_t)(bits & 0x8000) << 48;
  uint64_t rest = (uint64_t)(bits & 0x7fff) << 42;
  double normal = double_of_bits(rest + ((uint64_t)(1023 - 15) << 52));
  double finite = bits & 0x7c00 ? normal : (int32_t)(bits & 0x3ff) * 0x1p-24;
  bool is_finite = (bits & 0x7c00) != 0x7c00;
  return double_of_bits(sign | (is_finite ? bits_of_double(finite) : rest | UINT64_C(0x7ff) << 52));
}

INLINE void widen(Type type, unsigned halves, Lanes* restrict lanes) {
  if (type == TYPE_I16) {
    EVERY_LANE(lane) lanes->i32[lane] = (int16_t)lanes->u32[lane];
  } else if (type == TYPE_MIX) {
    EVERY_LANE(lane) lanes->f32[lane] = (float)double_from_half(lanes->u32[lane]);
  } else if (type == TYPE_F16) {
    Row bits;
    EVERY_LANE(lane) bits[lane] = lanes->u32[lane];
    EVERY_LANE(lane) lanes->f64[lane] = double_from_half(bits[lane]);
  }
}

VECTORISED void gather_source(const Wave* wave, const Operand* source, unsigned halves,
                              Lanes* restrict lanes) {
  if (source->type == TYPE_MASK) {
    gather_mask(scalar_value(wave, source), halves, lanes);
    return;
  }
  if (is_wide(source->type)) {
    gather_wide(wave, source, halves, lanes);
    return;
  }
  if (source->kind == OPERAND_VECTOR) {
    EVERY_LANE(lane) lanes->u32[lane] = wave->vectors[source->index][lane];
  } else {
    uint32_t value = (uint32_t)scalar_value(wave, source);
    EVERY_LANE(lane) lanes->u32[lane] = value;
  }
  if (source->width || source->negates || source->takes_absolute) {
    select_and_modify(source, halves, lanes);
    widen(source->type, halves, lanes);
  }
}

INLINE void blend(uint32_t* restrict row, const uint32_t* restrict values, unsigned halves,
                  uint64_t active) {
  for (unsigned half = 0; half < halves; half++, active >>= 32, row += 32, values += 32) {
    uint32_t mask = (uint32_t)active;
    if (mask == UINT32_MAX) {
      for (size_t i = 0; i < 32; i++) row[i] = values[i];
      continue;
    }
    for (size_t i = 0; i < 32; i++) {
      uint32_t chosen = mask & bit_of[i] ? UINT32_MAX : 0;
      row[i] = (values[i] & chosen) | (row[i] & ~chosen);
    }
  }
}

INLINE void blend_wide(Row* rows, const uint64_t* values, unsigned halves, uint64_t active) {
  for (size_t first = 0; first < (size_t)32 * halves; first += 32) {
    uint32_t words[2][32];
    for (size_t i = 0; i < 32; i++) {
      words[0][i] = (uint32_t)values[first + i];
      words[1][i] = (uint32_t)(values[first + i] >> 32);
    }
    blend(&rows[0][first], words[0], 1, active >> first);
    blend(&rows[1][first], words[1], 1, active >> first);
  }
}

INLINE void place_part(const Operand* target, const uint32_t* old, unsigned halves,
                       Lanes* restrict lanes) {
  unsigned above = 32U - target->width;
  unsigned down = above - target->shift;
  uint32_t kept =
      target->rest == REST_KEPT ? ~(uint32_t)(low_bits(target->width) << target->shift) : 0;
  if (target->rest == REST_SIGN) {
    EVERY_LANE(lane) lanes->i32[lane] = (int32_t)(lanes->u32[lane] << above) >> down;
  } else {
    EVERY_LANE(lane) lanes->u32[lane] = lanes->u32[lane] << above >> down | (old[lane] & kept);
  }
}

VECTORISED void scatter_result(Wave* wave, const Operand* target, unsigned halves, uint64_t active,
                               Lanes* restrict lanes) {
  if (target->is_direct) {
    blend(wave->vectors[target->index], lanes->u32, halves, active);
    return;
  }
  if (target->type == TYPE_F16) {
    EACH_LANE(lane, active) lanes->u32[lane] = half_from_double(lanes->f64[lane]);
  } else if (target->type == TYPE_MIX) {
    EACH_LANE(lane, active) lanes->u32[lane] = half_from_double(lanes->f32[lane]);
  }
  if (target->kind == OPERAND_SCALAR) {
    wave->scalars[target->index] = lanes->u32[0];
  } else if (is_wide(target->type)) {
    blend_wide(&wave->vectors[target->index], lanes->u64, halves, active);
  } else {
    if (target->width) place_part(target, wave->vectors[target->index], halves, lanes);
    blend(wave->vectors[target->index], lanes->u32, halves, active);
  }
}

VECTORISED uint64_t mask_of_flags(const Row flags, unsigned halves) {
  uint64_t mask = 0;
  for (unsigned half = 0; half < halves; half++) {
    uint32_t bits = 0;
    for (size_t i = 0; i < 32; i++) bits |= -flags[32 * half + i] & bit_of[i];
    mask |= (uint64_t)bits << 32 * half;
  }
  return mask;
}
