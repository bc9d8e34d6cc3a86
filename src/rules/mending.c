#include "rules/mending.h"

static Obstacle obstacle_of(const Evidence* evidence, const Hazard* hazard) {
  Obstacle obstacle = hazard->mending.obstacle;
  EACH(index, hazard->mending.remedies) {
    if (!obstacle.kind) obstacle = evidence->translation->remedies[*index];
  }
  return obstacle;
}

bool is_mended(const Evidence* evidence, const Hazard* hazard) {
  return hazard->mending.remedies.count && !obstacle_of(evidence, hazard).kind;
}

static const char* describe_obstacle(ObstacleKind kind, const char* place) {
  switch (kind) {
    case OBSTACLE_NO_WRITER: return "no code in the tree shows who ends the wait";
    case OBSTACLE_NO_ORDER:
      return format("no one order of the lanes is known to end the wait at %s", place);
    case OBSTACLE_MEETING:
      return format(
          "the barrier or warp function at %s needs lanes that would have to take turns. "
          "If only a variable's scope draws it in, declare that variable earlier",
          place);
    case OBSTACLE_SPLIT_WARP: return "the branches part the lanes of one warp";
    case OBSTACLE_UNLIKE_CALLS:
      return "the branches neither just sync, nor are one call with other operands";
    case OBSTACLE_UNSEEN_CODE:
      return format("the code at %s could not be followed, and may need other lanes", place);
    case OBSTACLE_NO_STATEMENTS:
      return format("a macro or an #if hides where the statements at %s begin and end", place);
    case OBSTACLE_SCOPE:
      return format("a variable of the statements at %s is used past them, and hides another",
                    place);
    case OBSTACLE_OTHER_CALLER:
      return format("the rewrite could make the function at %s hang", place);
    case OBSTACLE_TRANSLATED: return format("the function at %s is translated already", place);
    case OBSTACLE_LAUNCH:
      return format(
          "giving each warp a wave needs every launch to be a plain <<<>>> in parsed code (%s)",
          place);
    case OBSTACLE_LARGE_BLOCK:
      return format("giving each warp a wave needs blocks of at most 512 threads (%s)", place);
    case OBSTACLE_INDEX:
      return format(
          "giving each warp a wave changes the thread's index, which %s reads in a library, in "
          "an initialiser or for other kernels too",
          place);
    case OBSTACLE_MARKER: return format("the comment at %s says so", place);
    case OBSTACLE_OPTION: return "--no-progress-rewrites was given";
    default: return format("the edit at %s is in an excluded file, or meets another", place);
  }
}

static const char* describe_turns(const Remedy* remedy) {
  if (remedy->turns.tile)
    return "tiles take turns (cu2hip::in_turns), so those statements run once for each tile of a "
           "wave";
  const char* helper = remedy->turns.is_reversed ? "in_reverse_turns" : "in_turns";
  if (remedy->turns.lanes == 1)
    return format(
        "lanes take turns (cu2hip::%s), so those statements run once for each lane that "
        "reaches them, up to 64 times",
        helper);
  return format(
      "groups of %u lanes take turns (cu2hip::%s), so those statements run up to %u times",
      remedy->turns.lanes, helper, 64 / remedy->turns.lanes);
}

static const char* describe_remedy(const Remedy* remedy) {
  switch (remedy->kind) {
    case REMEDY_PIN_START:
    case REMEDY_PIN_AFTER: return "cu2hip::pin() keeps the written order, at no cost";
    case REMEDY_GO_FIRST:
      return "the branch that others wait for runs first (cu2hip::go_first), at no cost";
    case REMEDY_ELSE_FIRST:
      return "the branch that others wait for runs first (cu2hip::else_first), at no cost";
    case REMEDY_WITH_LOCK:
    case REMEDY_ATTEMPT:
      return "the lanes that win a lock work before the rest try again (cu2hip::with_lock), at "
             "next to no cost";
    case REMEDY_MEET:
      return "both branches run up to their syncs before either goes on (cu2hip::meet), at no cost";
    case REMEDY_MERGE: return "one call takes either branch's operands, at no cost";
    case REMEDY_TURNS: return describe_turns(remedy);
    default:
      return "each warp gets a wave of its own (cu2hip::spread), which idles half the lanes of a "
             "64-lane GPU";
  }
}

static void add_mended(const Evidence* evidence, Findings* findings, RuleId rule,
                       const Hazard* hazard, const char* problem) {
  enum { MOST_LISTED = 3 };
  Buffer message = {0};
  bool has_limit = false;
  append_format(&message, "%s. Rewritten", problem);
  size_t count = hazard->mending.remedies.count;
  for (size_t i = 0; i < count; i++) {
    const Remedy* remedy = &evidence->facts->remedies.items[hazard->mending.remedies.items[i]];
    has_limit |= remedy->kind == REMEDY_SPREAD && remedy->spread.has_unknown_size;
    if (i >= MOST_LISTED) continue;
    append_format(&message, "%s at %s: %s", i ? ";" : "",
                  describe_place(evidence->tree, (CodePlace){remedy->file, remedy->span.start}),
                  describe_remedy(remedy));
  }
  if (count > MOST_LISTED) append_format(&message, "; and at %zu more", count - MOST_LISTED);
  if (has_limit)
    append_format(
        &message,
        ". The block's size is no constant: there a launch of more than 512 threads now fails");
  Finding* finding = add_hazard(findings, rule, evidence->tree, hazard, buffer_text(&message));
  finding->is_mended = !has_limit;
  if (!has_limit) finding->severity = SEVERITY_NOTE;
}

void add_mendable(const Evidence* evidence, Findings* findings, RuleId rule, const Hazard* hazard,
                  const char* problem, const char* advice) {
  if (is_mended(evidence, hazard)) {
    add_mended(evidence, findings, rule, hazard, problem);
    return;
  }
  Obstacle obstacle = obstacle_of(evidence, hazard);
  add_hazard(
      findings, rule, evidence->tree, hazard,
      format("%s. Not rewritten: %s. %s", problem,
             describe_obstacle(obstacle.kind, describe_place(evidence->tree, obstacle.place)),
             advice));
}
