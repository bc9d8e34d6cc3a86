#include "analysis/roots.h"

#include "flow/observation_bytes.h"

// Nothing is freed while a root is analysed, so each worker takes only so much code.
enum { INSTRUCTIONS_A_JOB = 60000 };

typedef struct {
  const Roots* roots;
  size_t first;
  size_t end;
  const Remedies* remedies;
} Batch;

static Slice observe_batch(void* input) {
  const Batch* batch = input;
  Observations found = {0};
  for (size_t i = batch->first; i < batch->end; i++) {
    size_t first = found.count;
    if (batch->remedies) {
      review_remedies(&batch->roots->items[i], batch->remedies, &found);
    } else {
      observe_root(&batch->roots->items[i], &found);
    }
    for (; first < found.count; first++) {
      if (found.items[first].kind == SAW_TOO_MUCH) found.items[first].key = i;
    }
  }
  return (Slice){(const char*)found.items, found.count * sizeof(Observation)};
}

typedef VECTOR(Job) Jobs;

static void add_batch(Jobs* jobs, const Roots* roots, size_t first, const Remedies* remedies) {
  Batch* batch = NEW(Batch);
  *batch = (Batch){roots, first, first + 1, remedies};
  PUSH(*jobs, (Job){.input = batch});
}

static Jobs plan_batches(const Roots* roots, const Remedies* remedies) {
  Jobs jobs = {0};
  size_t load = INSTRUCTIONS_A_JOB;
  for (size_t i = 0; i < roots->count; i++) {
    if (load >= INSTRUCTIONS_A_JOB) {
      add_batch(&jobs, roots, i, remedies);
      load = 0;
    } else {
      ((Batch*)LAST(jobs).input)->end++;
    }
    load += roots->items[i].routine->size;
  }
  return jobs;
}

// The roots of a batch that failed are tried again singly, so that only the cause is lost.
static void take_batch(const Job* job, Jobs* retries, Survey* survey) {
  const Batch* batch = job->input;
  if (job->failure && batch->end == batch->first + 1) {
    PUSH(survey->gaps,
         (Gap){&batch->roots->items[batch->first], format("the flow analysis %s", job->failure)});
  } else if (job->failure) {
    for (size_t i = batch->first; i < batch->end; i++)
      add_batch(retries, batch->roots, i, batch->remedies);
  }
  for (size_t at = 0; !job->failure && at < job->output.size; at += sizeof(Observation)) {
    Observation seen;
    memcpy(&seen, job->output.data + at, sizeof seen);
    PUSH(survey->observations, seen);
  }
}

static bool run_batches(const Roots* roots, const Remedies* remedies, Pool pool, Survey* survey,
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

// The remedies follow from the parses, but for their kinds, which the tree's text may change.
static const char* question_for(const Remedies* remedies) {
  Buffer question = {0};
  append(&question, remedies ? "objections" : "observations");
  for (size_t i = 0; remedies && i < remedies->count; i++)
    append_format(&question, " %d", remedies->items[i].kind);
  return buffer_text(&question);
}

bool survey_roots(const Roots* roots, const Remedies* remedies, Surveyor surveyor, Survey* survey,
                  Error* error) {
  if (!roots->count) return true;
  const char* question = question_for(remedies);
  Slice stored = cache_get_answer(surveyor.cache, question);
  if (stored.data) {
    survey->observations = decode_observations(stored);
  } else if (!run_batches(roots, remedies, surveyor.pool, survey, error)) {
    return false;
  } else if (!survey->gaps.count) {
    // A worker that crashed or ran out of time may do better in the next run.
    cache_put_answer(surveyor.cache, question, encode_observations(&survey->observations));
  }
  EACH(seen, survey->observations) {
    if (seen->kind == SAW_TOO_MUCH)
      PUSH(survey->gaps, (Gap){&roots->items[seen->key], "it is too large for the flow analysis"});
  }
  return true;
}
