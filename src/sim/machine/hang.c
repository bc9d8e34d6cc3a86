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
  bool has_parked_writer;
  bool has_other_writer;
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

static uint64_t polled_address(const Wave* wave) {
  return is_polling(wave) ? wave->observations.poll.address : 0;
}

enum { GROUP_KEYS = 3, ALL_KEYS = 5 };

// Waves that agree in the first keys are described as one.
static int compare(const Wave* left, const Wave* right, size_t key_count) {
#define KEYS(wave)                                                                       \
  {                                                                                      \
    rank_of(wave), place_of(wave)->address, polled_address(wave), (wave)->block->number, \
        (wave)->number                                                                   \
  }
  const uint64_t keys[][ALL_KEYS] = {KEYS(left), KEYS(right)};
  for (size_t i = 0; i < key_count; i++) {
    if (keys[0][i] != keys[1][i]) return keys[0][i] < keys[1][i] ? -1 : 1;
  }
  return 0;
}

static int by_group(const void* left, const void* right) {
  return compare(*(Wave* const*)left, *(Wave* const*)right, ALL_KEYS);
}

static const Wave* resident_wave(const Dispatch* dispatch, const Writer* writer) {
  for (size_t i = 0; i < dispatch->wave_count; i++) {
    const Wave* wave = dispatch->waves[i];
    if (wave->block->number == writer->block && wave->number == writer->wave) return wave;
  }
  return NULL;
}

static void print_writer(FILE* out, const Dispatch* dispatch, const Wave* reader,
                         const Writer* writer, Causes* causes) {
  const Wave* wave = resident_wave(dispatch, writer);
  bool is_parked = wave && parked_lanes(wave) >> writer->lane & 1;
  Dimensions block = index_in(dispatch->launch.grid, writer->block);
  fputs("    it was last changed by ", out);
  if (writer->launch != dispatch->launch.number) {
    fputs("another launch\n", out);
  } else if (wave == reader) {
    fprintf(out, "lane %u of this wave%s\n", writer->lane, is_parked ? ", which is parked" : "");
  } else {
    const char* fate = wave ? "is waiting too" : "has ended";
    fprintf(out, "lane %u of block (%u,%u,%u), wave %u, which %s\n", writer->lane, block.x, block.y,
            block.z, writer->wave, is_parked ? "is parked" : fate);
  }
  print_place(out, writer->at, &writer->stack);
  if (writer->launch != dispatch->launch.number) return;
  causes->has_parked_writer |= is_parked;
  causes->has_other_writer |=
      !is_parked && (!wave || polled_address(wave) != polled_address(reader));
}

static const void* polled_bytes(const Wave* wave) {
  uint64_t address = wave->observations.poll.address;
  if (address >> 32 == SHARED_APERTURE >> 32) return wave->block->shared + (uint32_t)address;
  return find_allocation(address) ? pointer_to(address) : NULL;
}

static void print_polled_word(FILE* out, const Dispatch* dispatch, const Wave* wave,
                              Causes* causes) {
  const Poll* poll = &wave->observations.poll;
  const void* bytes = polled_bytes(wave);
  if (!bytes) return;
  uint64_t value = 0;
  memcpy(&value, bytes, smaller(poll->size, sizeof value));
  fputs("    reading ", out);
  print_address(out, wave, poll->address);
  fprintf(out, ", which holds 0x%" PRIx64 "\n", value);
  const Writer* writer = last_writer(bytes);
  if (!writer) return;
  // An earlier block may have had its shared memory in the same place.
  bool is_own_block =
      writer->launch == wave->launch->number && writer->block == wave->block->number;
  if (is_own_block || bytes == pointer_to(poll->address))
    print_writer(out, dispatch, wave, writer, causes);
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

static void print_one_wave(FILE* out, const Dispatch* dispatch, Wave* wave, Causes* causes) {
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
  if (polls) print_polled_word(out, dispatch, wave, causes);
  print_parked_lanes(out, wave);
  uint64_t parked = parked_lanes(wave);
  causes->has_barrier |= is_held;
  causes->has_parked_lanes |= !is_held && parked;
  uint64_t other_warp = (uint32_t)moving_lanes(wave) ? ~(uint64_t)UINT32_MAX : UINT32_MAX;
  causes->has_parked_warp |= !is_held && parked == other_warp;
}

static void print_dispatch(FILE* out, const Dispatch* dispatch, Causes* causes) {
  const Launch* launch = &dispatch->launch;
  fprintf(out, "kernel %s can no longer advance\n", readable_name(launch->kernel->metadata->name));
  Wave** waves = dispatch->waves;
  qsort((void*)waves, dispatch->wave_count, sizeof(Wave*), by_group);
  size_t first = 0;
  for (unsigned groups = 0; first < dispatch->wave_count && groups < MOST_GROUPS; groups++) {
    size_t end = first + 1;
    while (end < dispatch->wave_count && !compare(waves[end], waves[first], GROUP_KEYS)) end++;
    print_one_wave(out, dispatch, waves[first], causes);
    if (end - first > 1)
      fprintf(out, "    waves like it, at the same place: %zu more\n", end - first - 1);
    first = end;
  }
  if (first < dispatch->wave_count) {
    fprintf(out, "  other waves that wait: %zu\n", dispatch->wave_count - first);
  }
  uint64_t unstarted = count_of(launch->grid) - dispatch->blocks_started;
  if (!unstarted) return;
  causes->has_unstarted_blocks = true;
  fprintf(out, "  %" PRIu64 " blocks have not started, because the GPU holds %" PRIu64 " at once\n",
          unstarted, dispatch->blocks_that_fit);
}

static void print_advice(FILE* out, Causes causes) {
  if (causes.has_unstarted_blocks && !causes.has_parked_writer) {
    fputs("\nA block must not wait for one that has not started. If it does, launch fewer.", out);
  }
  bool has_other_cause = causes.has_other_writer || causes.has_unstarted_blocks;
  if (causes.has_parked_writer || (causes.has_parked_lanes && !has_other_cause)) {
    fputs(
        "\nThe lanes of a wave share one program counter, so a parked lane does not run until the"
        "\nspinning ones leave their loop. If they wait for it, do its work first or inside the"
        "\nloop, and let all lanes leave together, by a vote. For a lock:"
        "\n    for (bool done = false; __any_sync(__activemask(), !done);)  // in HIP, __any(!done)"
        "\n      if (!done && try_lock()) { ...; unlock(); done = true; }",
        out);
  } else if (causes.has_parked_lanes) {
    fputs("\nNo thread that is still running ends this wait. Parked lanes run only after it.", out);
  } else {
    fputs("\nNo thread that is still running ends this wait.", out);
  }
  if (causes.has_parked_warp) {
    fputs("\nA wave of 64 lanes holds two warps of 32, and one cannot wait for the other.", out);
  }
  if (causes.has_barrier) fputs("\nA barrier waits for every wave that has not ended.", out);
}

void stop_at_hang(const Dispatch* running, Outlook outlook, bool waited_for_host) {
  char* message = NULL;
  size_t size = 0;
  FILE* out = open_memstream(&message, &size);
  if (!out || !running) stop(STATUS_HANG, "hang: a kernel can no longer advance");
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
            "\nIt has only polled for %" PRIu64
            " million instructions. If it would end later, raise --patience.",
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

void mention_slow_kernels(const Dispatch* running) {
  enum { MARGIN = 3 };  // so that a wait is given up first
  static bool has_mentioned;
  uint64_t patience = settings()->patience;
  uint64_t executed = instructions_since_progress();
  if (has_mentioned || !patience || executed / INSTRUCTIONS_PER_SECOND / MARGIN < patience) return;
  has_mentioned = true;
  for (const Dispatch* dispatch = running; dispatch; dispatch = dispatch->next) {
    if (!dispatch->wave_count) continue;
    const Wave* wave = dispatch->waves[0];
    char* name = readable_name(dispatch->launch.kernel->metadata->name);
    fprintf(stderr,
            "cu2hip-sim: note: kernel %s is still running, and no wave has ended in %" PRIu64
            " million instructions\n  ",
            name, executed / 1000000);
    free(name);
    print_wave(stderr, wave);
    fputs(":\n", stderr);
    print_place(stderr, place_of(wave), &wave->trail.stack);
  }
}
