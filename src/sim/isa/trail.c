#include "sim/isa/trail.h"

#include <string.h>

void tidy_parkings(Trail* trail) {
  uint64_t placed = 0;
  unsigned first_kept = trail->parking_count;
  for (unsigned i = trail->parking_count; i--;) {
    Parking parking = {trail->parkings[i].lanes & ~placed, trail->parkings[i].at};
    placed |= parking.lanes;
    if (parking.lanes) trail->parkings[--first_kept] = parking;
  }
  trail->parking_count -= first_kept;
  memmove(trail->parkings, trail->parkings + first_kept, trail->parking_count * sizeof(Parking));
}

void follow_lanes(Trail* trail, const Instruction* instruction, uint64_t active) {
  bool was_whole_wave = trail->is_whole_wave;
  trail->is_whole_wave = instruction->enables_whole_wave;
  if (trail->is_whole_wave) return;
  uint64_t left = trail->active & ~active;
  trail->active = active;
  if (!left || was_whole_wave) return;
  if (trail->parking_count == MOST_PARKINGS) tidy_parkings(trail);
  trail->parkings[trail->parking_count++] = (Parking){left, instruction};
}
