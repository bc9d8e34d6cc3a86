// spin-wait: device loops that end only when another lane of their wave acts.
#include "rules/rules.h"

#define LOCKSTEP "On every AMD GPU the lanes of a wave share a program counter"
#define TWO_WARPS "On 64-lane waves (gfx9, MI100 to MI300) two warps share a program counter"

static const char* lock_message(const WaitHazard* wait) {
  if (wait->between_warps) {
    return format("a warp spins on a lock here ('%s'). " TWO_WARPS
                  ", so it hangs if the other holds the lock. Let one lane try, shuffle the "
                  "result, and leave only by a vote: `" VOTED_LOCK_LOOP "`",
                  wait->object);
  }
  if (wait->kind == WAITS_FOR_RETRIED_LOCK) {
    return format(
        "this frees its lock ('%s') on the way out of the loop, and the optimiser moves that after "
        "the loop. " LOCKSTEP
        ", so the lane that wins never gets there. Leave only by a vote: `" VOTED_LOCK_LOOP "`",
        wait->object);
  }
  return format("this spins on a lock ('%s'). " LOCKSTEP
                ", so the lane that wins never leaves the loop to "
                "free it. Let one thread a block take it, or write `" VOTED_LOCK_LOOP "`",
                wait->object);
}

static const char* signal_message(const Tree* tree, const WaitHazard* wait) {
  const char* writer = wait->has_writer ? format(" at %s", describe_place(tree, wait->writer)) : "";
  return format(
      "this waits for another thread to write '%s'%s. %s, so it hangs if that thread is in the "
      "same "
      "wave. Use __syncthreads(), or let one thread a block wait for another block",
      wait->object, writer, wait->between_warps ? TWO_WARPS : LOCKSTEP);
}

static const char* slot_message(const WaitHazard* wait) {
  return format(
      "this waits for a slot of '%s' that a ticket chose. " LOCKSTEP
      ". That is safe if a ticket is given only once the matching operation is under way. If the "
      "queue blocks when full or empty, let one thread a block use it",
      wait->object);
}

void find_spin_waits(const Evidence* evidence, Findings* findings) {
  const Tree* tree = evidence->tree;
  EACH(hazard, evidence->facts->hazards) {
    const WaitHazard* wait = &hazard->wait;
    if (hazard->kind != HAZARD_WAIT || is_volatile_wait(hazard)) continue;
    if (wait->kind == WAITS_FOR_SLOT) {
      add_hazard(findings, RULE_SPIN_WAIT, tree, hazard, slot_message(wait))->severity = SEVERITY_NOTE;
    } else {
      add_hazard(findings, RULE_SPIN_WAIT, tree, hazard,
                 wait->kind == WAITS_FOR_SIGNAL ? signal_message(tree, wait) : lock_message(wait));
    }
  }
}
