// Which lane each lane reads under a DPP modifier. A row is 16 lanes, and a bank is 4 of a row.
#include "sim/isa/decoders.h"
#include "sim/isa/wave.h"

enum { NO_LANE = -1, ROW = 16 };

typedef struct {
  int amount;
  uint8_t list[8];
} Pattern;

static int in_row(int lane, int place) {
  return place >= 0 && place < ROW ? lane - lane % ROW + place : NO_LANE;
}

// The last lane of a row goes to the next row, or that of the lower half to the upper half.
static int broadcast(int lane, int from) {
  if (from == 31) return lane < 32 ? NO_LANE : 31;
  return lane < ROW ? NO_LANE : lane - lane % ROW - 1;
}

#define PATTERNS(PATTERN)                                              \
  PATTERN(quad_perm, (lane & ~3) | pattern->list[lane % 4])            \
  PATTERN(dpp8, (lane & ~7) | pattern->list[lane % 8])                 \
  PATTERN(row_shl, in_row(lane, lane % ROW + pattern->amount))         \
  PATTERN(row_shr, in_row(lane, lane % ROW - pattern->amount))         \
  PATTERN(row_ror, in_row(lane, (lane + ROW - pattern->amount) % ROW)) \
  PATTERN(row_share, in_row(lane, pattern->amount))                    \
  PATTERN(row_newbcast, in_row(lane, pattern->amount))                 \
  PATTERN(row_xmask, lane ^ pattern->amount)                           \
  PATTERN(row_mirror, lane ^ 15)                                       \
  PATTERN(row_half_mirror, lane ^ 7)                                   \
  PATTERN(row_bcast, broadcast(lane, pattern->amount))                 \
  PATTERN(wave_shl, lane < 63 ? lane + 1 : NO_LANE)                    \
  PATTERN(wave_shr, lane - 1)                                          \
  PATTERN(wave_rol, (lane + 1) % 64)                                   \
  PATTERN(wave_ror, (lane + 63) % 64)

#define FUNCTION(name, source) \
  static int name(int lane, const Pattern* pattern) { return (void)pattern, source; }
PATTERNS(FUNCTION)

#define ENTRY(name, source) {#name, name},
static const struct {
  const char* name;
  int (*source_of)(int lane, const Pattern* pattern);
} patterns[] = {PATTERNS(ENTRY)};

LaneMove* decode_lane_move(Syntax* syntax) {
  size_t which = 0;
  while (!take_modifier(syntax, patterns[which].name)) {
    if (++which == COUNT(patterns)) return NULL;
  }
  const char* name = patterns[which].name;
  Pattern pattern = {.amount = (int)take_number(syntax, name, 0)};
  take_list(syntax, name, pattern.list);
  LaneMove* move = NEW(LaneMove);
  move->reads_zero_for_none = take_modifier(syntax, "bound_ctrl") || !strcmp(name, "dpp8");
  move->reads_inactive = take_number(syntax, "fi", 0) != 0;
  long rows = take_number(syntax, "row_mask", 15);
  long banks = take_number(syntax, "bank_mask", 15);
  for (int lane = 0; lane < MOST_LANES; lane++) {
    move->source_lane[lane] = (int8_t)patterns[which].source_of(lane, &pattern);
    move->enabled |= (uint64_t)(rows >> lane / ROW & banks >> lane % ROW / 4 & 1) << lane;
  }
  return move;
}
