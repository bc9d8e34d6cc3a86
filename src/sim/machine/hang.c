#include "sim/machine/hang.h"

#include <inttypes.h>
#include <stdlib.h>

#include "sim/common/settings.h"
#include "sim/isa/addressing.h"
#include "sim/isa/whereabouts.h"

enum { MOST_GROUPS = 6, MOST_PARKED_PLACES = 4 };

// What the waves showed, which decides the advice.
typedef struct {
  bool has_parked_lanes;
  bool has_parked_warp;
  bool has_barrier;
  bool has_unstarted_blocks;
} Causes;

static const Instruction* place_of(const Wave* wave) {
  if (is_held_at_barrier(wave)) return wave->waiting_at;
  const Observations* seen = &wave->observations;
  if (seen->poll.lanes) return seen->poll.at;
  return seen->last_loop ? seen->last_loop : wave->next;
}

static bool is_polling(const Wave* wave) {
  return !is_held_at_barrier(wave) && wave->observations.poll.lanes;
}

static uint64_t moving_lanes(const Wave* wave) {
  return wave->threads & (is_polling(wave) ? wave->observations.poll.lanes : wave->trail.active);
}

static uint64_t parked_lanes(const Wave* wave) { return wave->threads & ~moving_lanes(wave); }

// Spinning waves with parked lanes are the likeliest cause, so they come first.
static unsigned rank_of(const Wave* wave) {
  return 2 * is_held_at_barrier(wave) + !parked_lanes(wave);
}

static uint64_t group_of(const Wave* wave) {
  return (uint64_t)rank_of(wave) << 56 | place_of(wave)->address;
}

static int by_group(const void* left, const void* right) {
  const Wave* waves[] = {*(Wave* const*)left, *(Wave* const*)right};
  uint64_t keys[2];
  for (size_t i = 0; i < 2; i++) {
    keys[i] = group_of(waves[0]) != group_of(waves[1])
                  ? group_of(waves[i])
                  : waves[i]->block->number * MOST_THREADS + waves[i]->number;
  }
  return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

static const void* polled_bytes(const Wave* wave) {
  uint64_t address = wave->observations.poll.address;
  if (address >> 32 == SHARED_APERTURE >> 32) return wave->block->shared + (uint32_t)address;
  return find_allocation(address) ? pointer_to(address) : NULL;
}

static void print_polled_word(FILE* out, const Wave* wave) {
  const Poll* poll = &wave->observations.poll;
  const void* bytes = polled_bytes(wave);
  if (!bytes) return;
  uint64_t value = 0;
  memcpy(&value, bytes, smaller(poll->size, sizeof value));
  fputs("    reading ", out);
  print_address(out, wave, poll->address);
  fprintf(out, ", which holds 0x%" PRIx64 "\n", value);
  const Writer* writer = last_writer(bytes);
  if (!writer || writer->at->code != poll->at->code) return;
  fprintf(out, "    it was last changed by lane %u of ", writer->lane);
  if (writer->block == wave->block->number && writer->wave == wave->number) {
    fprintf(out, "this wave%s\n",
            parked_lanes(wave) >> writer->lane & 1 ? ", which is parked" : "");
  } else {
    Dimensions block = index_in(wave->launch->grid, writer->block);
    fprintf(out, "block (%u,%u,%u), wave %u\n", block.x, block.y, block.z, writer->wave);
  }
  print_place(out, writer->at, NULL);
}

static void print_subject(FILE* out, uint64_t lanes, const char* predicate) {
  fputs("    ", out);
  print_lanes(out, lanes);
  fprintf(out, " %s %s\n", lanes & (lanes - 1) ? "are" : "is", predicate);
}

static void print_parked_lanes(FILE* out, Wave* wave) {
  Trail* trail = &wave->trail;
  tidy_parkings(trail);
  uint64_t left = parked_lanes(wave);
  unsigned places = 0;
  for (unsigned i = trail->parking_count; i-- && places < MOST_PARKED_PLACES;) {
    uint64_t lanes = 0;
    for (unsigned j = 0; j <= i; j++) {
      if (trail->parkings[j].at == trail->parkings[i].at) lanes |= trail->parkings[j].lanes & left;
    }
    if (!lanes) continue;
    print_subject(out, lanes, "parked behind them, since the branch");
    print_place(out, trail->parkings[i].at, NULL);
    left &= ~lanes;
    places++;
  }
  if (left) print_subject(out, left, "parked behind them too");
}

static void print_one_wave(FILE* out, Wave* wave, Causes* causes) {
  fputs("  ", out);
  print_wave(out, wave);
  fputs(":\n", out);
  bool is_held = is_held_at_barrier(wave);
  if (is_held) {
    char* predicate = formatted("at a barrier that %u of %u waves have reached",
                                wave->barrier->arrived, wave->barrier->expected);
    print_subject(out, moving_lanes(wave), predicate);
    free(predicate);
  } else {
    print_subject(out, moving_lanes(wave), "spinning");
  }
  bool polls = is_polling(wave);
  print_place(out, place_of(wave), polls ? &wave->observations.poll.stack : &wave->trail.stack);
  if (polls) print_polled_word(out, wave);
  print_parked_lanes(out, wave);
  uint64_t parked = parked_lanes(wave);
  causes->has_barrier |= is_held;
  causes->has_parked_lanes |= !is_held && parked;
  causes->has_parked_warp |= !is_held && parked && wave->lanes == 64 &&
                             (!(uint32_t)moving_lanes(wave) || !(moving_lanes(wave) >> 32));
}

static void print_dispatch(FILE* out, const Dispatch* dispatch, Causes* causes) {
  const Launch* launch = &dispatch->launch;
  fprintf(out, "kernel %s can no longer advance\n", readable_name(launch->kernel->metadata->name));
  Wave** waves = dispatch->waves;
  qsort((void*)waves, dispatch->wave_count, sizeof(Wave*), by_group);
  size_t first = 0;
  for (unsigned groups = 0; first < dispatch->wave_count && groups < MOST_GROUPS; groups++) {
    size_t end = first + 1;
    while (end < dispatch->wave_count && group_of(waves[end]) == group_of(waves[first])) end++;
    print_one_wave(out, waves[first], causes);
    if (end - first > 1)
      fprintf(out, "    waves like it, at the same place: %zu more\n", end - first - 1);
    first = end;
  }
  if (first < dispatch->wave_count) {
    fprintf(out, "  waves that wait at other places: %zu\n", dispatch->wave_count - first);
  }
  uint64_t unstarted = count_of(launch->grid) - dispatch->blocks_started;
  if (!unstarted) return;
  causes->has_unstarted_blocks = true;
  fprintf(out, "  %" PRIu64 " blocks have not started, because the GPU holds %" PRIu64 " at once\n",
          unstarted, dispatch->blocks_that_fit);
}

static void print_advice(FILE* out, Causes causes) {
  if (causes.has_parked_lanes) {
    fputs(
        "\nThe lanes of a wave share one program counter, so a parked lane does not run until the\n"
        "spinning ones leave their loop. If they wait for it, do its work first or inside the "
        "loop,\n"
        "and let all lanes leave together, by a vote. For a lock:\n"
        "    for (bool done = false; __any_sync(__activemask(), !done);)  // in HIP, __any(!done)\n"
        "      if (!done && try_lock()) { ...; unlock(); done = true; }",
        out);
  } else {
    fputs("\nNo thread that is still running ends this wait.", out);
  }
  if (causes.has_parked_warp) {
    fputs("\nA wave of 64 lanes holds two warps of 32, and one cannot wait for the other.", out);
  }
  if (causes.has_barrier) fputs("\nA barrier waits for every wave that has not ended.", out);
  if (causes.has_unstarted_blocks) {
    fputs("\nA block must not wait for one that has not started. If it does, launch fewer.", out);
  }
}

void stop_at_hang(const Dispatch* running, Outlook outlook, bool waited_for_host) {
  char* message = NULL;
  size_t size = 0;
  FILE* out = open_memstream(&message, &size);
  if (!out) stop(STATUS_HANG, "hang: a kernel can no longer advance");
  Causes causes = {0};
  for (const Dispatch* dispatch = running; dispatch; dispatch = dispatch->next) {
    fputs(dispatch == running ? "hang: " : "and ", out);
    print_dispatch(out, dispatch, &causes);
  }
  fprintf(out, "  on %s, with seed %" PRIu64, running->launch.kernel->code->gpu->name,
          settings()->seed);
  print_advice(out, causes);
  if (outlook == OUTLOOK_GIVEN_UP) {
    fprintf(out,
            "\nNo memory changed in %" PRIu64
            " million instructions. If the loop gives up later "
            "by itself, raise --patience.",
            instructions_waited() / 1000000);
  }
  if (waited_for_host) {
    fprintf(out,
            "\nThe host did not release it within %" PRIu64
            " s. If it does so later, raise "
            "--patience.",
            settings()->patience);
  }
  print_debug_hint(out);
  fclose(out);
  stop(STATUS_HANG, "%s", message);
}
