#include "analysis/hazards.h"

#include "analysis/not_analysed.h"
#include "base/workers.h"
#include "flow/encoding.h"
#include "flow/observations.h"

// Nothing is freed while a root is analysed, so each worker takes only so much code.
enum { INSTRUCTIONS_A_JOB = 60000 };

typedef struct {
  const Root* roots;
  size_t count;
} Batch;

static Slice observe_batch(void* input) {
  const Batch* batch = input;
  Observations found = {0};
  for (size_t i = 0; i < batch->count; i++) {
    size_t first = found.count;
    observe_root(&batch->roots[i], &found);
    for (; first < found.count; first++) {
      if (found.items[first].kind == SAW_TOO_MUCH) found.items[first].key = i;
    }
  }
  return (Slice){(const char*)found.items, found.count * sizeof(Observation)};
}

static void add_gap(const Tree* tree, const Root* root, const char* cause, Facts* facts) {
  const Function* function = root->routine->function;
  add_not_analysed(facts, (NotAnalysed){tree->files.items[function->file], function->offset,
                                        function->name, cause});
}

typedef VECTOR(Job) Jobs;

static void add_batch(Jobs* jobs, const Root* first) {
  Batch* batch = NEW(Batch);
  *batch = (Batch){first, 1};
  PUSH(*jobs, (Job){.input = batch});
}

static Jobs plan_batches(const Roots* roots) {
  Jobs jobs = {0};
  size_t load = INSTRUCTIONS_A_JOB;
  EACH(root, *roots) {
    if (load >= INSTRUCTIONS_A_JOB) {
      add_batch(&jobs, root);
      load = 0;
    } else {
      ((Batch*)LAST(jobs).input)->count++;
    }
    load += root->routine->size;
  }
  return jobs;
}

// The roots of a batch that failed are tried again singly, so that only the cause is lost.
static void take_batch(const Tree* tree, const Job* job, Jobs* retries, Observations* found,
                       Facts* facts) {
  const Batch* batch = job->input;
  if (job->failure && batch->count == 1)
    add_gap(tree, batch->roots, format("the flow analysis %s", job->failure), facts);
  for (size_t i = 0; job->failure && batch->count > 1 && i < batch->count; i++)
    add_batch(retries, &batch->roots[i]);
  for (size_t at = 0; !job->failure && at < job->output.size; at += sizeof(Observation)) {
    Observation seen;
    memcpy(&seen, job->output.data + at, sizeof seen);
    PUSH(*found, seen);
    if (seen.kind == SAW_TOO_MUCH)
      add_gap(tree, &batch->roots[seen.key], "it is too large for the flow analysis", facts);
  }
}

static void add_casts(const Tree* tree, const ParseResult* result, Observations* found) {
  EACH_JSON(entry, json_object_get(result->facts, "casts")) {
    const File* file = file_member(tree, entry, "file");
    if (!file) continue;
    Hazard hazard = {.kind = HAZARD_CAST,
                     .place = {file->index, count_member(entry, "offset")},
                     .cast = {text_member(entry, "type"), count_member(entry, "size"),
                              count_member(entry, "alignment"), count_member(entry, "atomic_size"),
                              count_member(entry, "atomic_alignment")}};
    PUSH(*found, (Observation){.hazard = hazard});
  }
}

bool find_hazards(const Tree* tree, const ParseResults* results, unsigned jobs, unsigned seconds,
                  Facts* facts, Error* error) {
  Modules modules = {0};
  Observations found = {0};
  EACH(result, *results) {
    PUSH(modules, decode_module(json_object_get(result->facts, "module"), tree->files.count));
    add_casts(tree, result, &found);
  }
  Roots roots = find_flow_roots(&modules);
  Pool pool = {observe_batch, jobs, seconds, "analysing", false};
  for (Jobs batches = plan_batches(&roots); batches.count;) {
    if (!run_jobs(&pool, batches.items, batches.count, error)) return false;
    Jobs retries = {0};
    EACH(job, batches) take_batch(tree, job, &retries, &found, facts);
    batches = retries;
  }
  Hazards hazards = join_observations(&found);
  EACH(hazard, hazards) PUSH(facts->hazards, *hazard);
  return true;
}
