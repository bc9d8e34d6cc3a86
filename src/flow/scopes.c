// The scope at which each atomic works on its address. Only a global is the same in two roots,
// since an argument may point elsewhere there.
#include "flow/locations.h"
#include "flow/observations.h"
#include "flow/steady.h"

void observe_scopes(const Inquiry* inquiry) {
  const Body* body = inquiry->body;
  Steady steady = new_steady(body, false);
  EACH(access, inquiry->accesses) {
    const Instruction* step = instruction_at(body, *access);
    if (step->opcode != I_ATOMIC || step->scope == THREADS_RUNTIME ||
        step->scope == THREADS_CLUSTER)
      continue;
    Location location = accessed_location(body, *access);
    Term address = steady_term(&steady, step->operands[0]);
    // What a block's index selects is that block's alone.
    if (location.is_shared || location.is_private || address.taints & FROM_BLOCK) continue;
    Hazard hazard = {.kind = HAZARD_MIXED_SCOPE,
                     .place = place_of_value(body, *access),
                     .scopes = {location.name, step->scope, step->scope}};
    ObservationKind kind = step->scope <= THREADS_BLOCK ? SAW_NARROW_SCOPE : SAW_WIDE_SCOPE;
    PUSH(*inquiry->found, (Observation){kind, term_hash(address), hazard});
  }
}
