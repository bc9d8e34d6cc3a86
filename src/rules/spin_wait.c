// spin-wait and volatile-sync: device loops that end only when another thread acts.
#include "rules/rules.h"

#define LOCKSTEP "On every AMD GPU the lanes of a wave share a program counter"

static const char* spin_message(const Hazard* hazard) {
  if (equal(hazard->kind, "lock")) {
    return format("this spins on a lock (%s). " LOCKSTEP
                  ", so the lane that wins never leaves the loop to "
                  "free it. Let one thread a block take it, or write `" VOTED_LOCK_LOOP "`",
                  hazard->subject);
  }
  if (equal(hazard->kind, "unvoted-lock")) {
    return format(
        "this frees its lock (%s) on the way out of the loop, and the optimiser moves that after "
        "the loop. " LOCKSTEP
        ", so the lane that wins never gets there. Leave only by a vote: `" VOTED_LOCK_LOOP "`",
        hazard->subject);
  }
  if (equal(hazard->kind, "warp-lock")) {
    return format(
        "a warp spins on a lock here (%s). On 64-lane waves (gfx9, MI100 to MI300) two warps share "
        "a program counter, so it hangs if the other holds the lock. Let one lane try, shuffle the "
        "result, and leave only by a vote: `" VOTED_LOCK_LOOP "`",
        hazard->subject);
  }
  return format("this waits for another thread (%s). " LOCKSTEP
                ", so it hangs if that thread is in the same "
                "wave. Use __syncthreads(), or let one thread a block wait for another block",
                hazard->subject);
}

void find_spin_waits(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (word_in(hazard->kind, "lock unvoted-lock warp-lock wait") && hazard->whole_wave) {
      add_finding(findings, RULE_SPIN_WAIT, hazard->file, hazard->offset, spin_message(hazard));
    } else if (equal(hazard->kind, "poll")) {
      add_finding(
          findings, RULE_VOLATILE_SYNC, hazard->file, hazard->offset,
          format("this polls '%s' through volatile, which orders nothing: on every AMD GPU, later "
                 "reads may see stale data, and a wait within one wave hangs. Use cuda::atomic_ref "
                 "with an acquire load, and a release store in the writer",
                 hazard->subject));
    }
  }
}
