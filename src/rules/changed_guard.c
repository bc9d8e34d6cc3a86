// changed-guard: a condition that asks for CUDA but not HIP or clang. The translation is both.
#include "rules/rules.h"
#include "tree/conditions.h"

static bool tests_for_cuda(const File* file, const Directive* line) {
  for (size_t i = line->first; i < line->end; i++) {
    if (token_in(file, i, "__CUDA_ARCH__ __CUDACC__ __NVCC__")) return true;
  }
  return false;
}

static const char* describe(Truth truth) {
  if (truth == TRUTH_UNKNOWN) return "can be true";
  return truth == TRUTH_TRUE ? "is true" : "is false";
}

static void check_condition(const Evidence* evidence, Findings* findings, const File* file,
                            const Directive* line) {
  if (!slice_in(line->name, "if elif") || !tests_for_cuda(file, line)) return;
  Platform hipcc = {.pass = PASS_DEVICE, .cuda_arch = evidence->options->cuda_arch};
  Platform nvcc = hipcc;
  nvcc.is_nvcc = true;
  Truth before = evaluate_condition(file, line, nvcc);
  Truth after = evaluate_condition(file, line, hipcc);
  if (before == after || is_compiled(file, line->first, hipcc) == TRUTH_FALSE) return;
  add_finding(
      findings, RULE_CHANGED_GUARD, file, token_offset(file, line->first),
      format("this condition %s under nvcc and %s under hipcc, because it also tests for HIP "
             "or clang; check that the branch now taken is right on AMD",
             describe(before), describe(after)));
}

void find_changed_guards(const Evidence* evidence, Findings* findings) {
  EACH(file, evidence->tree->files) {
    EACH(line, (*file)->directives) check_condition(evidence, findings, *file, line);
  }
}
