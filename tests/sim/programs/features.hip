// Device code that must run right, at every level of optimisation.
#include "arithmetic.hpp"
#include "lanes.hpp"
#include "memory.hpp"
#include "services.hpp"

int main(int argc, char** argv) {
  const Part parts[] = {PART(integers), PART(floats), PART(atomics),
                        PART(spaces),   PART(calls),  PART(lanes),
                        PART(printing), PART(heap),   PART(cooperation)};
  return run_part(parts, argc, argv);
}
