#include "analysis/hazards.h"

#include "analysis/attempts.h"
#include "analysis/not_analysed.h"
#include "flow/encoding.h"
#include "flow/spread.h"
#include "flow/verdicts.h"
#include "tree/launches.h"
#include "tree/words.h"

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

static bool reaches(const Root* root, const Remedy* remedy, Routines* reached) {
  if (!reached->count) *reached = routines_reached(root->routine);
  EACH(routine, *reached) {
    if (is_in_function(remedy, (*routine)->function)) return true;
  }
  return false;
}

// A rewrite that suits one caller of a function must not harm another.
static bool find_objections(const Program* program, const Remedies* remedies, Surveyor surveyor,
                            Obstacle* obstacles, Error* error) {
  Roots roots = {0};
  EACH(root, program->roots) {
    Routines reached = {0};
    bool is_affected = false;
    EACH(remedy, *remedies)
      is_affected = is_affected || (can_do_harm(remedy) && reaches(root, remedy, &reached));
    if (is_affected) PUSH(roots, *root);
  }
  Survey survey = {0};
  if (!survey_roots(&roots, remedies, surveyor, &survey, error)) return false;
  EACH(seen, survey.observations) obstacles[seen->key] = seen->proposal.obstacle;
  EACH(gap, survey.gaps) {
    const Function* function = gap->root->routine->function;
    Routines reached = {0};
    for (size_t i = 0; i < remedies->count; i++) {
      if (reaches(gap->root, &remedies->items[i], &reached))
        obstacles[i] = (Obstacle){OBSTACLE_UNSEEN_CODE, {function->file, function->offset}};
    }
  }
  return true;
}

static bool is_known_launch(const Program* program, CodePlace place) {
  EACH(known, program->launches) {
    if (known->launch->place.file == place.file && known->launch->place.offset == place.offset)
      return true;
  }
  return false;
}

// Such as one in an #if branch that no parse took.
static Obstacle find_unparsed_launch(const Tree* tree, const Program* program, const char* kernel) {
  EACH(file, tree->files) {
    EACH_WORD(token, *file, .among = kernel) {
      CodePlace place = {(*file)->index, token_offset(*file, token)};
      if (launch_after(*file, token) && !is_known_launch(program, place))
        return (Obstacle){OBSTACLE_LAUNCH, place};
    }
  }
  return (Obstacle){0};
}

bool find_hazards(const Tree* tree, const ParseResults* results, Surveyor surveyor, Facts* facts,
                  Error* error) {
  Modules modules = {0};
  Survey survey = {0};
  EACH(result, *results)
    PUSH(modules, decode_module(json_object_get(result->facts, "module"), tree->files.count));
  Program program = link_program(&modules);
  if (!survey_roots(&program.roots, NULL, surveyor, &survey, error)) return false;
  EACH(result, *results) add_casts(tree, result, &survey.observations);
  EACH(gap, survey.gaps) {
    const Function* function = gap->root->routine->function;
    add_not_analysed(facts, (NotAnalysed){tree->files.items[function->file], function->offset,
                                          function->name, gap->cause});
  }
  facts->remedies = gather_remedies(&survey.observations);
  EACH(remedy, facts->remedies) settle_attempt(tree, remedy);
  Obstacle* obstacles = allocate(facts->remedies.count * sizeof(Obstacle));
  if (!find_objections(&program, &facts->remedies, surveyor, obstacles, error)) return false;
  for (size_t i = 0; i < facts->remedies.count; i++) {
    Remedy* remedy = &facts->remedies.items[i];
    if (remedy->kind != REMEDY_SPREAD) continue;
    obstacles[i] = complete_spread(&program, remedy);
    if (!obstacles[i].kind)
      obstacles[i] = find_unparsed_launch(tree, &program, remedy->spread.name);
  }
  Hazards hazards = join_observations(&survey.observations, obstacles);
  EACH(hazard, hazards) PUSH(facts->hazards, *hazard);
  return true;
}
