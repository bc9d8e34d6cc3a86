// Terms against the numbers that they stand for, and modules against their encoding.
#include "flow/encoding.h"
#include "flow/terms.h"
#include "suites.h"

typedef struct {
  Term term;
  int64_t value;
} Sample;

static const struct {
  Arithmetic operation;
  int64_t operand;
} steps[] = {{A_ADD, 1},     {A_ADD, 32},   {A_MULTIPLY, 3},   {A_MULTIPLY, 64},
             {A_DIVIDE, 32}, {A_DIVIDE, 6}, {A_REMAINDER, 32}, {A_AND, 31},
             {A_AND, 1},     {A_XOR, 1},    {A_SHIFT_LEFT, 2}, {A_SHIFT_RIGHT, 5}};

static Sample apply(Sample sample, Arithmetic operation, int64_t operand) {
  Term folded = combine(operation, 0, constant_term(sample.value), constant_term(operand));
  ck_assert(is_constant(folded));
  return (Sample){combine(operation, 0, sample.term, constant_term(operand)), folded.offset};
}

// A lane's index in the grid, for a block whose index is not known.
static Sample thread_index(int64_t block, int64_t lane) {
  Sample index = {unknown_term(mix(1, 2), 0), block};
  index.term.natural = true;
  return apply(apply(index, A_MULTIPLY, 128), A_ADD, lane);
}

START_TEST(what_a_term_claims_is_true) {
  uint64_t random = mix(7, (uint64_t)_i);
  int64_t block = (int64_t)(random % 50);
  for (int round = 0; round < 200; round++) {
    random = mix(random, 1);
    Sample first = thread_index(block, (int64_t)(random % 64));
    Sample second = thread_index(block, (int64_t)(random / 64 % 64));
    for (int depth = 0; depth < 3; depth++) {
      random = mix(random, 2);
      size_t step = random % COUNT(steps);
      first = apply(first, steps[step].operation, steps[step].operand);
      second = apply(second, steps[step].operation, steps[step].operand);
      if (is_constant(first.term)) ck_assert_int_eq(first.term.offset, first.value);
      if (same_term(first.term, second.term)) ck_assert_int_eq(first.value, second.value);
    }
  }
}
END_TEST

START_TEST(lanes_and_warps_are_told_apart) {
  Sample last = thread_index(3, 31);
  Sample next = thread_index(3, 32);
  ck_assert(is_constant(apply(next, A_REMAINDER, 32).term));
  ck_assert(surely_differ(apply(last, A_DIVIDE, 32).term, apply(next, A_DIVIDE, 32).term));
  ck_assert(same_term(apply(last, A_DIVIDE, 64).term, apply(next, A_DIVIDE, 64).term));
  ck_assert(contradict(apply(last, A_EQUAL, 159).term, apply(next, A_EQUAL, 159).term));
  ck_assert(!contradict(apply(last, A_LESS, 500).term, apply(next, A_LESS, 500).term));
}
END_TEST

static Module small_module(void) {
  Function function = {.id = 5, .name = "wait", .file = 1, .offset = 70, .label_count = 2};
  PUSH(function.code, (Instruction){0});
  PUSH(function.code, (Instruction){.opcode = I_CONSTANT, .number = INT64_MIN});
  PUSH(function.code, (Instruction){.opcode = I_BRANCH, .operands = {1}, .name = "flag"});
  Module module = {0};
  PUSH(module.functions, function);
  PUSH(module.launches, (KernelLaunch){5, "wait", {{32, 0, 1}}});
  return module;
}

START_TEST(a_module_survives_its_encoding) {
  Module module = small_module();
  json_t* encoded = encode_module(&module);
  Module decoded = decode_module(encoded, 2);
  ck_assert_int_eq(decoded.functions.items[0].code.items[1].number, INT64_MIN);
  ck_assert_str_eq(decoded.functions.items[0].code.items[2].name, "flag");
  ck_assert_uint_eq(decoded.launches.items[0].shape.sizes[0], 32);
  ck_assert(json_equal(encoded, encode_module(&decoded)));
}
END_TEST

START_TEST(a_function_that_points_outside_itself_is_refused) {
  Module module = small_module();
  ck_assert_uint_eq(decode_module(encode_module(&module), 1).functions.count, 0);
  module.functions.items[0].code.items[2].operands[0] = 2;
  ck_assert_uint_eq(decode_module(encode_module(&module), 2).functions.count, 0);
}
END_TEST

Suite* flow_suite(void) {
  TCase* tests = NULL;
  Suite* suite = suite_of("flow", &tests);
  tcase_add_loop_test(tests, what_a_term_claims_is_true, 0, 8);
  tcase_add_test(tests, lanes_and_warps_are_told_apart);
  tcase_add_test(tests, a_module_survives_its_encoding);
  tcase_add_test(tests, a_function_that_points_outside_itself_is_refused);
  return suite;
}
