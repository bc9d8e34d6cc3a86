// Runs jobs in processes of their own, so that a crash or a hang costs one job.
#pragma once
#include "base/error.h"

typedef struct {
  void* input;  // NULL if there is nothing to do
  Slice output;
  const char* failure;  // why there is no output, or NULL
} Job;

typedef struct {
  Slice (*work)(void* input);  // runs in the child
  unsigned parallel;
  unsigned seconds;      // that one job may take
  const char* activity;  // for the progress line
  bool captures;         // what the child prints is its output too
} Pool;

bool run_jobs(const Pool* pool, Job* jobs, size_t count, Error* error);
