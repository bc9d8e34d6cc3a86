#include "sim/machine/scheduler.h"

#include <fenv.h>

#include "sim/machine/hostcall.h"

static Dispatch* running;

void begin_running(Dispatch* dispatch) {
  Dispatch** end = &running;
  while (*end) end = &(*end)->next;
  *end = dispatch;
  note_progress();
}

const Dispatch* running_dispatches(void) { return running; }

static void take_turn(Wave* wave, int length) {
  uint64_t* counts = wave->launch->counts;
  uint64_t changes = activity.changes;
  uint64_t executed = 0;
  wave->state = WAVE_RUNNING;
  for (wave->fuel = length; wave->fuel-- > 0; executed++) {
    Instruction* instruction = wave->next;
    wave->next = instruction->next;
    instruction->action(wave, instruction);
    counts[instruction->kind]++;
  }
  wave->executed += executed;
  activity.executed += executed;
  if (activity.changes != changes) activity.changed_at = activity.executed;
  if (wave->state == WAVE_CALLING_HOST) {
    serve_hostcalls();
    note_progress();
  }
}

// Turns are short in some rounds, to meet races, and long in others, to let one wave get far ahead.
// Returns whether any wave could run.
static bool run_dispatch(Dispatch* dispatch) {
  uint64_t* random = &dispatch->launch.random;
  uint32_t longest_turn = 8U << random_below(random, 8);
  Wave** waves = dispatch->waves;
  bool any_ran = false;
  for (size_t left = dispatch->wave_count; left; left--) {
    size_t chosen = random_below(random, (uint32_t)left);
    Wave* wave = waves[chosen];
    waves[chosen] = waves[left - 1];
    waves[left - 1] = wave;
    if (is_held_at_barrier(wave)) continue;
    any_ran = true;
    take_turn(wave, 1 + (int)random_below(random, longest_turn));
    if (wave->state != WAVE_ENDED) continue;
    waves[left - 1] = waves[--dispatch->wave_count];
    retire_wave(dispatch, wave);
    note_progress();
  }
  return any_ran;
}

static bool want_more_blocks_anywhere(void) {
  bool any = false;
  for (Dispatch* dispatch = running; dispatch; dispatch = dispatch->next) {
    any |= want_more_blocks(dispatch);
  }
  return any;
}

Outlook run_round(void) {
  // A program built with -ffast-math has the host flush denormals.
  fenv_t programs_environment;
  fegetenv(&programs_environment);
  fesetenv(FE_DFL_ENV);
  bool any_ran = false;
  for (Dispatch** link = &running; *link;) {
    Dispatch* dispatch = *link;
    admit_blocks(dispatch);
    any_ran |= run_dispatch(dispatch);
    if (has_finished(dispatch)) {
      *link = dispatch->next;
    } else {
      link = &dispatch->next;
    }
  }
  fesetenv(&programs_environment);
  Outlook outlook = any_ran || !running ? judge_progress(running) : OUTLOOK_HUNG;
  if (outlook == OUTLOOK_ADVANCING || !want_more_blocks_anywhere()) return outlook;
  note_progress();
  return OUTLOOK_ADVANCING;
}
