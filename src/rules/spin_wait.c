// spin-wait: device loops that end only when another lane of their wave acts.
#include "rules/mending.h"

#define LOCKSTEP "On every AMD GPU the lanes of a wave share a program counter"
#define TWO_WARPS "On 64-lane waves (gfx9, MI100 to MI300) two warps share a program counter"

static void add_lock(const Evidence* evidence, Findings* findings, const Hazard* hazard) {
  const WaitHazard* wait = &hazard->wait;
  const char* problem = format("this spins on a lock ('%s'). " LOCKSTEP
                               ", so the lane that wins never leaves the loop to free it",
                               wait->object);
  const char* advice = "Let one thread a block take it, or write `" VOTED_LOCK_LOOP "`";
  if (wait->between_warps) {
    problem = format("a warp spins on a lock here ('%s'). " TWO_WARPS
                     ", so it hangs if the other holds the lock",
                     wait->object);
    advice =
        "Let one lane try, shuffle the result, and leave only by a vote: `" VOTED_LOCK_LOOP "`";
  } else if (wait->kind == WAITS_FOR_RETRIED_LOCK) {
    problem = format(
        "this frees its lock ('%s') on the way out of the loop, and the optimiser moves that after "
        "the loop. " LOCKSTEP ", so the lane that wins never gets there",
        wait->object);
    advice = "Leave only by a vote: `" VOTED_LOCK_LOOP "`";
  }
  add_mendable(evidence, findings, RULE_SPIN_WAIT, hazard, problem, advice);
}

static void add_signal(const Evidence* evidence, Findings* findings, const Hazard* hazard) {
  const WaitHazard* wait = &hazard->wait;
  const char* writer =
      wait->has_writer ? format(" at %s", describe_place(evidence->tree, wait->writer)) : "";
  add_mendable(evidence, findings, RULE_SPIN_WAIT, hazard,
               format("this waits for another thread to write '%s'%s. %s, so it hangs if that "
                      "thread is in the same wave",
                      wait->object, writer, wait->between_warps ? TWO_WARPS : LOCKSTEP),
               "Use __syncthreads(), or let one thread a block wait for another block");
}

static void add_slot(const Evidence* evidence, Findings* findings, const Hazard* hazard) {
  const char* message = format(
      "this waits for a slot of '%s' to be filled or emptied. " LOCKSTEP
      ". That is safe if a slot is given only once the matching operation is under way. If the "
      "queue blocks when full or empty, let one thread a block use it",
      hazard->wait.object);
  add_hazard(findings, RULE_SPIN_WAIT, evidence->tree, hazard, message)->severity = SEVERITY_NOTE;
}

void find_spin_waits(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (hazard->kind != HAZARD_WAIT || is_volatile_wait(hazard)) continue;
    switch (hazard->wait.kind) {
      case WAITS_FOR_SLOT: add_slot(evidence, findings, hazard); break;
      case WAITS_FOR_SIGNAL: add_signal(evidence, findings, hazard); break;
      default: add_lock(evidence, findings, hazard);
    }
  }
}
