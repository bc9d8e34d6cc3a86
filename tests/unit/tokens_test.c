// Scopes and conditions, as tokens alone show them. Each text has one token called `here`.
#include "suites.h"
#include "tree/conditions.h"
#include "tree/structure.h"

static size_t find_here(const File* file) {
  size_t token = 0;
  while (token < file->tokens.count && !token_is(file, token, "here")) token++;
  ck_assert_uint_lt(token, file->tokens.count);
  return token;
}

static const struct {
  const char* text;
  bool on_device;
  const char* space;
} scopes[] = {
    {"__global__ void f() { if (1) { here; } }", true, ""},
    {"__device__ void f() {} void g() { here; }", false, ""},
    {"__device__ void f(int here) {}", true, ""},
    {"#define D __device__\n#define HD __host__ D\nnamespace a::b { HD int f() { here; } }", true,
     "a::b"},
    {"#define A B\n#define B C\n#define C __global__\nA void f() { here; }", true, ""},
    {"struct s { __device__ s() : a{1}, b{2} { here; } };", true, ""},
    {"void f() { auto g = [] __device__ (int) { here; }; }", true, ""},
    {"void f() { auto g = [] __device__ (int) {}; here; }", false, ""},
    {"namespace n {\n#if A\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\n}\nint here;", false, ""},
    {"namespace a { extern \"C\" { namespace b { int here; } } }", false, "a::b"},
};

START_TEST(scopes_are_found) {
  const File* file = trial_on("a.cu", scopes[_i].text)->tree.files.items[0];
  const Scope* scope = scope_of(file, find_here(file));
  ck_assert_int_eq(scope->on_device, scopes[_i].on_device);
  ck_assert_str_eq(namespace_path(file, scope), scopes[_i].space);
}
END_TEST

static const struct {
  const char* text;
  Truth on_device;
} conditions[] = {
    {"#if __CUDA_ARCH__ >= 600\nhere\n#endif", TRUTH_TRUE},
    {"#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600\nhere\n#endif", TRUTH_FALSE},
    {"#if MINE && __CUDA_ARCH__ / 100 == 8\nhere\n#endif", TRUTH_FALSE},
    {"#if MINE || __CUDA_ARCH__ > 700\nhere\n#endif", TRUTH_UNKNOWN},
    {"#ifndef __CUDACC__\n#elif CUDART_VERSION < 9000\n#else\nhere\n#endif", TRUTH_TRUE},
    {"#ifndef G\n#define G\nhere\n#endif", TRUTH_TRUE},
    {"#if 0\n#if 1\nhere\n#endif\n#endif", TRUTH_FALSE},
    {"#if (\nhere\n#endif", TRUTH_UNKNOWN},
};

START_TEST(conditions_are_evaluated) {
  const File* file = trial_on("a.cu", conditions[_i].text)->tree.files.items[0];
  ck_assert_int_eq(
      is_compiled(file, find_here(file), (Platform){.pass = PASS_DEVICE, .cuda_arch = 700}),
      conditions[_i].on_device);
}
END_TEST

Suite* tokens_suite(void) {
  TCase* tests = NULL;
  Suite* suite = suite_of("tokens", &tests);
  tcase_add_loop_test(tests, scopes_are_found, 0, (int)COUNT(scopes));
  tcase_add_loop_test(tests, conditions_are_evaluated, 0, (int)COUNT(conditions));
  return suite;
}
