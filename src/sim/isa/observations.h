// What instructions note so that a hang can be told from long work. machine/watch.c judges it.
//
// While the watch is on, a wave remembers the addresses that it uses and the values that it
// compares. If it meets only those that it has met before, it is going in circles.
#pragma once
#include "sim/isa/trail.h"

typedef enum { WATCH_OFF, WATCH_LEARNING, WATCH_JUDGING } WatchPhase;

typedef struct {
  WatchPhase phase;
  uint64_t executed;     // by all waves
  uint64_t changes;      // to memory that more than one lane can see
  uint64_t changed_at;   // the value of `executed` at the latest, within a turn
  uint64_t idle_cycles;  // by which the clock has run ahead
} Activity;

extern Activity activity;

enum { MEMO_SLOTS = 256, CYCLES_PER_MICROSECOND = 1600 };

typedef struct {
  uint64_t hashes[MEMO_SLOTS];
  unsigned count;
  bool met_new;  // while judging
  bool met_old;
} Memo;

// The values that one side of a comparison had while learning. A count leaves them behind, and a
// word that waves add to and take from stays among them.
typedef struct {
  int64_t lowest;
  int64_t highest;
  bool is_known;
} Range;

enum { RANGES = 32 };

// A read that could bring news from another thread.
typedef struct {
  const Instruction* at;
  CallStack stack;
  uint64_t address;
  unsigned size;
  bool changes_memory;
  uint64_t lanes;  // that made any
} Poll;

// Brent's way to find a cycle: the state is kept at every power of two of loop turns.
typedef struct {
  uint64_t turns;
  const Instruction* at;
  uint64_t changes;
  uint64_t met_at;  // the wave's count of instructions when it last had this state
  uint64_t period;  // 0 until it recurs
  uint8_t* state;
  size_t state_size;
} Recurrence;

typedef struct {
  Memo addresses;
  Memo comparisons;
  Range ranges[RANGES];
  bool left_ranges;
  unsigned windows_out_of_range;  // in a row, before this one
  bool changed_by_atomic;
  uint64_t scc_inputs;
  Poll poll;
  const Instruction* last_loop;
  uint64_t judged_from;
  Recurrence recurrence;
} Observations;

// The last atomic or store to a place, if it is still remembered.
typedef struct {
  const void* place;
  const Instruction* at;
  CallStack stack;
  uint64_t launch;
  uint64_t block;
  unsigned wave;
  unsigned lane;
} Writer;

void observe_addresses(Wave* wave, const Instruction* at, const uint64_t* addresses,
                       uint64_t lanes);
// Each side has 32 or 64 bits for each lane.
void observe_comparison(Wave* wave, const Instruction* at, const void* const sides[2],
                        uint64_t lanes);
void observe_scc_test(Wave* wave, const Instruction* at);
void observe_poll(Wave* wave, const Instruction* instruction, uint64_t address,
                  bool changes_memory);
void observe_loop(Wave* wave, const Instruction* branch);
bool repeats_exactly(const Wave* wave);

void remember_writer(const Wave* wave, const Instruction* at, unsigned lane, const void* place);
const Writer* last_writer(const void* place);

uint64_t current_cycle(void);
// For a kernel that reads the clock. It runs ahead while no memory changes, so that a timed wait
// ends soon.
uint64_t read_clock(Wave* wave);
