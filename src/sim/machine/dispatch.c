#include "sim/machine/dispatch.h"

#include <stdlib.h>

#include "sim/common/settings.h"
#include "sim/machine/arguments.h"
#include "sim/machine/stats.h"
#include "sim/machine/waves.h"

enum { WAVES_AT_FIRST = 48, GROWTH = 8, SHARED_GRANULE = 512 };

static unsigned waves_in(const Kernel* kernel, uint64_t threads) {
  return (unsigned)(rounded_up(threads, kernel->lanes) / kernel->lanes);
}

unsigned blocks_per_multiprocessor(const Kernel* kernel, uint64_t threads,
                                   size_t dynamic_shared_bytes) {
  const Gpu* gpu = kernel->code->gpu;
  uint64_t registers = rounded_up(larger(kernel->metadata->vector_registers, 1), 8);
  uint64_t waves_per_simd =
      smaller(gpu->waves_per_simd,
              (uint64_t)gpu->registers_per_simd * gpu->lanes / kernel->lanes / registers);
  uint64_t shared =
      rounded_up(kernel->descriptor->shared_bytes + dynamic_shared_bytes, SHARED_GRANULE);
  return (unsigned)smaller(waves_per_simd * gpu->simds / waves_in(kernel, threads),
                           gpu->shared_per_multiprocessor / larger(shared, 1));
}

Dispatch* start_dispatch(const LaunchRequest* request) {
  static uint64_t launches;
  Kernel* kernel = request->kernel;
  uint32_t stack_bytes = kernel->metadata->has_dynamic_stack ? request->stack_bytes : 0;
  uint64_t threads = count_of(request->block);
  Dispatch* dispatch = NEW(Dispatch);
  dispatch->launch = (Launch){
      .kernel = kernel,
      .grid = request->grid,
      .block = request->block,
      .shared_bytes = kernel->descriptor->shared_bytes + request->dynamic_shared_bytes,
      .private_bytes = (uint32_t)rounded_up(kernel->descriptor->private_bytes + stack_bytes, 16),
      .number = ++launches,
      .is_cooperative = request->is_cooperative,
      .counts = count_launch(kernel, count_of(request->grid) * waves_in(kernel, threads)),
  };
  dispatch->launch.random = scrambled(settings()->seed) + scrambled(-launches);
  dispatch->blocks_that_fit =
      kernel->code->gpu->multiprocessors *
      larger(blocks_per_multiprocessor(kernel, threads, request->dynamic_shared_bytes), 1);
  dispatch->blocks_wanted = request->is_cooperative
                                ? dispatch->blocks_that_fit
                                : larger(WAVES_AT_FIRST / waves_in(kernel, threads), 4);
  place_arguments(dispatch, request);
  admit_blocks(dispatch);
  return dispatch;
}

// In the order of their numbers, as the hardware does and as look-back scans need.
static void start_block(Dispatch* dispatch) {
  Launch* launch = &dispatch->launch;
  unsigned waves = waves_in(launch->kernel, count_of(launch->block));
  size_t shared_bytes = launch->shared_bytes + SHARED_SLACK;
  Block* block = resized(NULL, sizeof(Block) + shared_bytes);
  uint64_t number = dispatch->blocks_started++;
  *block = (Block){launch, index_in(launch->grid, number), number, (uint8_t*)(block + 1),
                   .barrier = {.expected = waves}};
  fill_with_garbage(block->shared, shared_bytes, &launch->random);
  dispatch->blocks_resident++;
  dispatch->waves =
      (Wave**)resized((void*)dispatch->waves, (dispatch->wave_count + waves) * sizeof(Wave*));
  for (unsigned i = 0; i < waves; i++) {
    dispatch->waves[dispatch->wave_count++] = start_wave(dispatch, block, i);
  }
}

static bool has_blocks_left(const Dispatch* dispatch) {
  return dispatch->blocks_started < count_of(dispatch->launch.grid);
}

void admit_blocks(Dispatch* dispatch) {
  while (dispatch->blocks_resident < dispatch->blocks_wanted && has_blocks_left(dispatch)) {
    start_block(dispatch);
  }
}

bool want_more_blocks(Dispatch* dispatch) {
  if (!has_blocks_left(dispatch) || dispatch->blocks_wanted >= dispatch->blocks_that_fit)
    return false;
  dispatch->blocks_wanted = smaller(dispatch->blocks_wanted * GROWTH, dispatch->blocks_that_fit);
  return true;
}

void retire_wave(Dispatch* dispatch, Wave* wave) {
  Block* block = wave->block;
  recycle_wave(wave);
  if (--block->barrier.expected) {
    release_if_complete(&block->barrier);
  } else {
    free(block);
    dispatch->blocks_resident--;
  }
}

void free_dispatch(Dispatch* dispatch) {
  recycle_arguments(dispatch->arguments);
  free((void*)dispatch->waves);
  free(dispatch);
}
