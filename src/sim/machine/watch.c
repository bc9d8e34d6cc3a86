// From time to time the watch is switched on for a window. In its first half each wave learns
// what it meets, and in the second it notes whether anything is new: see isa/observations.h.
#include "sim/machine/watch.h"

#include "sim/common/settings.h"

enum {
  SHORTEST_HALF = 100000,  // instructions
  HALF_FOR_EACH_WAVE = 600,
  MOST_DOUBLINGS = 6,  // of a window, so that a long loop fits into it
  WINDOWS_FOR_A_HANG = 3,
  WINDOWS_FOR_A_COUNT = 5,
  SOONER_FOR_CIRCLES = 4,
};

// From best to worst. Only the last is proof.
typedef enum {
  WAVE_WORKS,
  WAVE_POLLS,    // and tests a count of its tries or the clock, so it may give up
  WAVE_CIRCLES,  // what it tests stays the same, or within a range
  WAVE_REPEATS,  // exactly
} Conduct;

static struct {
  uint64_t phase_began;
  uint64_t changes_at_start;
  uint64_t waiting_since;
  uint64_t progressed_at;
  unsigned doublings;
  unsigned waiting_windows;
  unsigned repeating_windows;
  Outlook outlook;
} watch;

#define EACH_WAVE(wave, running)                                                  \
  for (const Dispatch* dispatch = (running); dispatch; dispatch = dispatch->next) \
    for (Wave** at = dispatch->waves, *wave = NULL;                               \
         at < dispatch->waves + dispatch->wave_count && (wave = *at); at++)

static void enter(WatchPhase phase) {
  activity.phase = phase;
  watch.phase_began = activity.executed;
}

static void start_afresh(unsigned doublings) {
  enter(WATCH_OFF);
  watch.doublings = doublings;
  watch.waiting_windows = watch.repeating_windows = 0;
  watch.waiting_since = activity.executed;
  watch.outlook = OUTLOOK_ADVANCING;
}

void note_progress(void) {
  watch.progressed_at = activity.executed;
  start_afresh(0);
}

uint64_t instructions_since_progress(void) { return activity.executed - watch.progressed_at; }

uint64_t instructions_waited(void) { return activity.executed - watch.waiting_since; }

static Conduct conduct_of(const Wave* wave) {
  const Observations* seen = &wave->observations;
  bool has_stood_still = wave->executed == seen->judged_from;
  if (has_stood_still ? is_held_at_barrier(wave) : repeats_exactly(wave)) return WAVE_REPEATS;
  if (seen->addresses.met_new || !seen->addresses.met_old) return WAVE_WORKS;
  if (!seen->comparisons.met_new) return WAVE_CIRCLES;
  // A count leaves its range in every window, and a word that goes up and down only now and then.
  bool counts = seen->left_ranges && seen->windows_out_of_range + 1 >= WINDOWS_FOR_A_COUNT;
  if (seen->poll.lanes && seen->changed_by_atomic && !counts) return WAVE_CIRCLES;
  return seen->poll.lanes && seen->comparisons.met_old ? WAVE_POLLS : WAVE_WORKS;
}

static void learn(const Dispatch* running) {
  EACH_WAVE(wave, running) {
    Observations* seen = &wave->observations;
    seen->addresses = seen->comparisons = (Memo){0};
    memset(seen->ranges, 0, sizeof seen->ranges);
    seen->windows_out_of_range = seen->left_ranges ? seen->windows_out_of_range + 1 : 0;
    seen->left_ranges = seen->changed_by_atomic = false;
  }
  watch.changes_at_start = activity.changes;
  enter(WATCH_LEARNING);
}

static void judge(const Dispatch* running) {
  EACH_WAVE(wave, running) {
    wave->observations.judged_from = wave->executed;
    // One that is at a barrier now may be described before it polls again.
    wave->observations.poll.lanes = 0;
  }
  enter(WATCH_JUDGING);
}

static void conclude(const Dispatch* running) {
  Conduct best = WAVE_REPEATS;
  EACH_WAVE(wave, running) best = (Conduct)smaller(best, conduct_of(wave));
  if (best == WAVE_WORKS) {
    start_afresh((unsigned)smaller(watch.doublings + 1, MOST_DOUBLINGS));
    return;
  }
  watch.repeating_windows = best == WAVE_REPEATS ? watch.repeating_windows + 1 : 0;
  if (best == WAVE_POLLS && activity.changes != watch.changes_at_start) {
    watch.waiting_since = activity.executed;
  }
  uint64_t patience = settings()->patience;
  uint64_t unit = INSTRUCTIONS_PER_SECOND / (best == WAVE_POLLS ? 1 : SOONER_FOR_CIRCLES);
  watch.outlook = OUTLOOK_WAITING;
  if (++watch.waiting_windows > WINDOWS_FOR_A_COUNT && patience &&
      instructions_waited() / unit >= patience) {
    watch.outlook = OUTLOOK_GIVEN_UP;
  }
  if (watch.repeating_windows >= WINDOWS_FOR_A_HANG) watch.outlook = OUTLOOK_HUNG;
  enter(WATCH_OFF);
}

static uint64_t length_of_phase(const Dispatch* running) {
  uint64_t waves = 0;
  for (const Dispatch* dispatch = running; dispatch; dispatch = dispatch->next) {
    waves += dispatch->wave_count;
  }
  uint64_t half = larger(SHORTEST_HALF, waves * HALF_FOR_EACH_WAVE) << watch.doublings;
  if (activity.phase != WATCH_OFF) return half;
  // Watching is slow, so it rests unless a verdict is near.
  if (watch.repeating_windows) return 0;
  return 8 * (watch.waiting_windows ? SHORTEST_HALF : half);
}

Outlook judge_progress(const Dispatch* running) {
  if (activity.executed - watch.phase_began < length_of_phase(running)) return watch.outlook;
  switch (activity.phase) {
    case WATCH_OFF: learn(running); break;
    case WATCH_LEARNING: judge(running); break;
    case WATCH_JUDGING: conclude(running); break;
  }
  return watch.outlook;
}
