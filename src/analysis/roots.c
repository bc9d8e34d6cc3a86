#include "analysis/roots.h"

// Nothing is freed while a root is analysed, so each worker takes only so much code.
enum { INSTRUCTIONS_A_JOB = 60000 };

typedef struct {
  const Root* roots;
  size_t count;
  const Remedies* remedies;
} Batch;

static Slice observe_batch(void* input) {
  const Batch* batch = input;
  Observations found = {0};
  for (size_t i = 0; i < batch->count; i++) {
    size_t first = found.count;
    if (batch->remedies) {
      review_remedies(&batch->roots[i], batch->remedies, &found);
    } else {
      observe_root(&batch->roots[i], &found);
    }
    for (; first < found.count; first++) {
      if (found.items[first].kind == SAW_TOO_MUCH) found.items[first].key = i;
    }
  }
  return (Slice){(const char*)found.items, found.count * sizeof(Observation)};
}

typedef VECTOR(Job) Jobs;

static void add_batch(Jobs* jobs, const Root* first, const Remedies* remedies) {
  Batch* batch = NEW(Batch);
  *batch = (Batch){first, 1, remedies};
  PUSH(*jobs, (Job){.input = batch});
}

static Jobs plan_batches(const Roots* roots, const Remedies* remedies) {
  Jobs jobs = {0};
  size_t load = INSTRUCTIONS_A_JOB;
  EACH(root, *roots) {
    if (load >= INSTRUCTIONS_A_JOB) {
      add_batch(&jobs, root, remedies);
      load = 0;
    } else {
      ((Batch*)LAST(jobs).input)->count++;
    }
    load += root->routine->size;
  }
  return jobs;
}

// The roots of a batch that failed are tried again singly, so that only the cause is lost.
static void take_batch(const Job* job, Jobs* retries, Survey* survey) {
  const Batch* batch = job->input;
  if (job->failure && batch->count == 1)
    PUSH(survey->gaps, (Gap){batch->roots, format("the flow analysis %s", job->failure)});
  for (size_t i = 0; job->failure && batch->count > 1 && i < batch->count; i++)
    add_batch(retries, &batch->roots[i], batch->remedies);
  for (size_t at = 0; !job->failure && at < job->output.size; at += sizeof(Observation)) {
    Observation seen;
    memcpy(&seen, job->output.data + at, sizeof seen);
    PUSH(survey->observations, seen);
    if (seen.kind == SAW_TOO_MUCH)
      PUSH(survey->gaps, (Gap){&batch->roots[seen.key], "it is too large for the flow analysis"});
  }
}

bool survey_roots(const Roots* roots, const Remedies* remedies, Pool pool, Survey* survey,
                  Error* error) {
  pool.work = observe_batch;
  for (Jobs batches = plan_batches(roots, remedies); batches.count;) {
    if (!run_jobs(&pool, batches.items, batches.count, error)) return false;
    Jobs retries = {0};
    EACH(job, batches) take_batch(job, &retries, survey);
    batches = retries;
  }
  return true;
}
