// Inline PTX: what each spelling becomes, what is reported, and what is left alone.
#include "rewrite/ptx/lower.h"
#include "suites.h"

static PtxTranslation translate(const char* ptx) {
  PtxInterface interface = {.output_count = 1};
  PUSH(interface.constraints, "=r");
  PUSH(interface.constraints, "l");
  return translate_ptx(ptx, &interface);
}

static const char* const lowered[][2] = {
    {"ld.u32.sys.global.acquire %0, [%1];", "thread_scope_system, __ATOMIC_ACQUIRE>"},
    {"ld.volatile.u32 %0, [%1];", "thread_scope_system, __ATOMIC_RELAXED>"},
    {"ld.cg.u32 %0, [%1];", "thread_scope_device, __ATOMIC_RELAXED>"},
    {"ld.global.nc.s8 %0, [ %1 + 0x10 ]", "(16)"},
    {"st.release.cta.b32 [%1], 1;", "thread_scope_block, __ATOMIC_RELEASE>"},
    {"atom.add.u32 %0, [%1], 1;", "atom_add<cu2hip::thread_scope_device, __ATOMIC_RELAXED>"},
    {"fence.cluster;", "thread_scope_device, __ATOMIC_ACQ_REL>"},
    {"/* ; */ membar.cta; // trap;", "thread_scope_block, __ATOMIC_SEQ_CST>(); }"},
};

START_TEST(order_and_scope_carry_over) {
  const char* lambda = translate(lowered[_i][0]).lambda;
  ck_assert_ptr_nonnull(lambda);
  ck_assert_msg(strstr(lambda, lowered[_i][1]), "%s", lambda);
}
END_TEST

static const char* const refused[] = {
    "ld.acquire.u32 %0, [%1]",
    "ld.release.gpu.u32 %0, [%1]",
    "ld.local.u32 %0, [%1]",
    "ld.u32 %1, [%1]",
    "ld.u32 %0, [%2]",
    "ld.v2.u32 %0, [%1]",
    "st.u32 [%1], 1, 2",
    "atom.add.noftz.f16x2 %0, [%1], %0",
    "mov.u32 %0, %%nsmid",
    "fence.sc",
    "@p trap",
    "{",
    "}",
};

START_TEST(the_unsupported_instruction_is_quoted) {
  PtxTranslation translation = translate(format("trap;\n\t%s;", refused[_i]));
  ck_assert_ptr_null(translation.lambda);
  ck_assert_str_eq(translation.unsupported, refused[_i]);
}
END_TEST

START_TEST(damaged_text_gets_one_answer) {
  const char* whole =
      "{ .reg .b64 t; /* c */ ld.v2.u32 {%0,_}, [%1+-8]; mov.b64 t, {%0,0f3F800000}; }";
  ck_assert_ptr_nonnull(translate(whole).lambda);
  for (size_t at = 0; whole[at]; at++) {
    for (const char* damage = "{}[],;.%/ \xff"; *damage; damage++) {
      char* text = copy_slice(slice_of(whole));
      text[at] = *damage;
      PtxTranslation changed = translate(text);
      ck_assert(!changed.lambda != !changed.unsupported);
      text[at + 1] = '\0';
      PtxTranslation cut = translate(text);
      ck_assert(!cut.lambda != !cut.unsupported);
    }
  }
}
END_TEST

static const char* const rewritten[][2] = {
    {"asm(\"popc.b32 %0, %1;\" : \"=r\"(a) : \"0\"(b));", "write_to(ptx_0, ptx_1);"},
    {"#define ASM asm volatile\nASM(\"trap;\");", "abort_kernel"},
    {"#define T asm( \\\n\"tr\\\nap;\" /* why */ \\\n)\n", "(); })( \\\n\\\n /* why */ \\\n)\n"},
    {"#if 0\nasm(R\"(\ntrap\n)\");\n#endif\n", "(); })(\n\n);"},
    {"asm(\"\\x74\\162ap;\");", "abort_kernel"},
    {"asm(\"mov.b32 %0, %1;\" : \"=r\"(a[i++]) : \"r\"(b ? cudaSuccess : ::c));",
     ")((a[i++]), (b ? hipSuccess : ::c));"},
};

START_TEST(operands_lines_and_comments_stay) {
  Trial* trial = trial_on("a.cu", rewritten[_i][0]);
  const char* text = translate_tokens(trial);
  ck_assert_msg(strstr(text, rewritten[_i][1]), "%s", text);
  ck_assert_ptr_nonnull(strstr(text, "#include <cu2hip/ptx.hpp>"));
}
END_TEST

static const struct {
  const char* text;
  size_t errors;
} kept[] = {
    {"void f() { asm(\"fence.i\"); asm(\"vadd.f32 s0, s0, s1\"); asm(\"mov %%eax, %%ebx\"); }", 0},
    {"__device__ int f() asm(\"llvm.nvvm.read\");", 0},
    {"__device__ void f() { asm(\"v_mov_b32 v0, 0\"); asm(\"\" ::: \"memory\"); }", 0},
    {"__device__ void f() { asm(TEXT); }", 1},
    {"#define A B\n#define B A\n__device__ void f() { asm(A); }", 1},
    {"#if X\n#define S \"gl\"\n#else\n#define S \"sys\"\n#endif\nasm(\"membar.\" S);", 1},
    {"asm(\n#if X\n\"membar.gl;\"\n#else\n\"membar.sys;\"\n#endif\n);", 1},
    {"#define STOP(ptx) asm(\"trap;\")\n", 1},
};

START_TEST(other_statements_stay) {
  Trial* trial = trial_on("a.cu", kept[_i].text);
  ck_assert_ptr_null(strstr(translate_tokens(trial), "cu2hip::ptx"));
  size_t errors = 0;
  EACH(finding, trial->findings) errors += finding->rule == RULE_UNTRANSLATED;
  ck_assert_uint_eq(errors, kept[_i].errors);
}
END_TEST

Suite* ptx_suite(void) {
  TCase* tests = NULL;
  Suite* suite = suite_of("ptx", &tests);
  tcase_add_loop_test(tests, order_and_scope_carry_over, 0, COUNT(lowered));
  tcase_add_loop_test(tests, the_unsupported_instruction_is_quoted, 0, COUNT(refused));
  tcase_add_test(tests, damaged_text_gets_one_answer);
  tcase_add_loop_test(tests, operands_lines_and_comments_stay, 0, COUNT(rewritten));
  tcase_add_loop_test(tests, other_statements_stay, 0, COUNT(kept));
  return suite;
}
