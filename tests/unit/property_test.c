// What must hold for any input, tried on inputs drawn from fixed seeds; and the fuzzer's inputs.
#include <stdlib.h>

#include "base/path.h"
#include "output/line_diff.h"
#include "parsers.h"
#include "suites.h"

enum { SEEDS = 40 };

static unsigned seed;

static size_t below(size_t bound) { return (size_t)rand_r(&seed) % bound; }

static const char* draw_text(const char* const* pieces, size_t count, size_t most) {
  Buffer text = {0};
  for (size_t left = below(most); left > 0; left--) append(&text, pieces[below(count)]);
  return buffer_text(&text);
}

static const char* draw_source(void) {
  static const char* const statements[] = {
      "cudaFree(p);\n",
      "\tatomicAdd_block(p, 1); ",
      "atomicOr_system(p,\r\n 2);",
      "cuda::atomic_ref<int, cuda::thread_scope_device>(*p).store(1);\n",
      "k<< <1, 2>> >(p);\n",
      "*p = __shfl_sync(~0u, *p, 0);\n",
      "asm volatile(\"membar.gl;\");\n",
      "\n#if __CUDA_ARCH__ >= 700\n__syncwarp();\n#else\ncudaError_t e;\n#endif\n",
      "/* cudaFree \xe9 */",
      "puts(\"cudaFree\");",
  };
  return format("#include <cuda/atomic>\n__global__ void k(int* p) {%s}",
                draw_text(statements, COUNT(statements), 20));
}

START_TEST(second_translation_changes_nothing) {
  seed = (unsigned)_i;
  const char* source = draw_source();
  const char* once = translate_tokens(trial_on("a.cu", source));
  ck_assert_str_ne(once, source);
  ck_assert_str_eq(translate_tokens(trial_on("a.cu", once)), once);
}
END_TEST

static Slice take_line(Slice* rest) {
  const char* start = rest->data;
  take_until(rest, '\n');
  return (Slice){start, (size_t)(rest->data - start)};
}

// The line before which a hunk starts; an empty range is numbered by the line ahead of it.
static size_t hunk_start(Slice header) {
  char* end = NULL;
  size_t number = strtoul(header.data + strlen("@@ -"), &end, 10);
  return starts_with(end, ",0 ") ? number + 1 : number;
}

static const char* apply_hunks(Slice hunks, Slice before) {
  Buffer after = {0};
  for (size_t number = 1; hunks.size;) {
    Slice line = take_line(&hunks);
    if (*line.data == '@') {
      for (; number < hunk_start(line); number++) append_slice(&after, take_line(&before));
      continue;
    }
    Slice text = {line.data + 1, line.size - 1};
    if (slice_starts_with(hunks, "\\")) {
      take_line(&hunks);
      text.size--;
    }
    if (*line.data != '-') append_slice(&after, text);
    if (*line.data == '+') continue;
    ck_assert(slices_equal(take_line(&before), text));
    number++;
  }
  append_slice(&after, before);
  return buffer_text(&after);
}

START_TEST(hunks_rebuild_the_text) {
  seed = (unsigned)_i;
  static const char* const pieces[] = {"a\n", "b\n", "\n", "c\r\n", "d", "1\n2\n3\n4\n5\n6\n7\n"};
  for (int round = 0; round < 20; round++) {
    Slice before = slice_of(draw_text(pieces, COUNT(pieces), 20));
    const char* after = draw_text(pieces, COUNT(pieces), 20);
    Buffer hunks = {0};
    append_hunks(&hunks, before, slice_of(after));
    ck_assert_str_eq(apply_hunks(buffer_slice(&hunks), before), after);
  }
}
END_TEST

START_TEST(parsers_survive_the_kept_inputs) {
  const char* folder = "tests/fuzz/inputs";
  Strings names = {0};
  Error error = {0};
  ck_assert(list_folder(folder, &names, &error) && names.count);
  EACH(name, names) {
    Slice input;
    ck_assert(read_file(join_path(folder, *name), &input, &error));
    const char* parser = chosen_parser(input);
    ck_assert_msg(parser && starts_with(*name, parser), "%s is not named for its parser", *name);
    feed_parser(input);
  }
}
END_TEST

Suite* property_suite(void) {
  TCase* tests = NULL;
  Suite* suite = suite_of("properties", &tests);
  tcase_add_loop_test(tests, second_translation_changes_nothing, 0, SEEDS);
  tcase_add_loop_test(tests, hunks_rebuild_the_text, 0, SEEDS);
  tcase_add_test(tests, parsers_survive_the_kept_inputs);
  return suite;
}
