// Our lexer against clang's: on hard cases, on random text, and on the project's own C++.
#include <stdlib.h>

#include "base/embedded.h"
#include "base/path.h"
#include "clang_lexer.h"
#include "suites.h"
#include "tree/tokens.h"

enum { SEEDS = 4, TEXTS_FOR_EACH_SEED = 100, PIECES_IN_A_TEXT = 40 };

static void expect_as_clang(const char* name, const char* text) {
  const char* difference = difference_from_clang(text);
  ck_assert_msg(!difference, "%.500s, in %s", difference, name);
}

static const char* const hard_cases[] = {
    "k<<<1, 2>>>(a); v<::n> w<:::n <::> a<=>b c->*d e.*f ... .. %:%: %:% >>= <<=",
    "1'000'000 0x1p-3 1p-3 1e+5f 0xe+1 .5e-x 1.2.3 1'e+2 1_km 1' 08$a",
    "\"a\\\"b\" \"%\"PRIu64 \"a\"_x \"a\"sv 'a's 'a'_c '' '\\'' L'x' u8\"a\" U\"a\" uu\"a\"",
    "R\"(a\n\")\" u8R\"x(a)\")x\"_y R\"a b(c)\" R\"12345678901234567(a)\" R'a'",
    "#error don't\nint a; \"open\n b",
    "a // b \\\n c\n d /* e *\\\n/ f /*/ g */ h /\\\n/ i\r\n j \\ \t\r\n k",
    "cuda\\\nFree <\\\n< 1\\\n2 \"a\\\nb\" \\ x",
    "caf\xc3\xa9 \xe5\x90\x8d\xc2\xa0x \xe9 \xe2\x80\x9cq $a @ `",
    "int and __restrict__ __device__ concept override __attribute__",
    "\xc2\xb5s a\\u00e9 \\U000000e9z",
    "a /* never closed",
};

START_TEST(hard_cases_are_read_as_clang_does) { expect_as_clang(hard_cases[_i], hard_cases[_i]); }
END_TEST

START_TEST(random_text_is_read_as_clang_does) {
  static const char* const pieces[] = {"\\\n", "\\", "\n", "\r\n", " ",   " ",  "\"", "'", "/",
                                       "*",    "<",  ">",  ":",    "%",   ".",  "-",  "+", "=",
                                       "&",    "|",  "#",  "(",    ")",   "0x", "1",  "e", "p",
                                       "_",    "x",  "L",  "R",    "int", "!"};
  unsigned seed = (unsigned)_i;
  for (int round = 0; round < TEXTS_FOR_EACH_SEED; round++) {
    Buffer text = {0};
    for (int i = 0; i < PIECES_IN_A_TEXT; i++)
      append(&text, pieces[(size_t)rand_r(&seed) % COUNT(pieces)]);
    expect_as_clang(text.data, text.data);
  }
}
END_TEST

START_TEST(shipped_headers_are_read_as_clang_does) {
  size_t read = 0;
  for (const EmbeddedFile* file = embedded_files; file < embedded_files + embedded_file_count;
       file++) {
    if (!word_in(extension(file->path), ".h .hpp")) continue;
    expect_as_clang(file->path, file->data);
    read++;
  }
  ck_assert_uint_gt(read, 0);
}
END_TEST

START_TEST(directives_end_with_their_lines) {
  const File* file =
      trial_on("a.cu", "a # b\n/* c */ # define D \\\n e /* f\n */ g\r#\nh")->tree.files.items[0];
  ck_assert_uint_eq(file->directives.count, 2);
  Directive first = file->directives.items[0];
  ck_assert(slice_is(first.name, "define"));
  ck_assert(token_is(file, first.end - 1, "g"));
  ck_assert_ptr_null(directive_of(file, file->tokens.count - 1));
}
END_TEST

Suite* lexer_suite(void) {
  TCase* tests = NULL;
  Suite* suite = suite_of("lexer", &tests);
  tcase_add_loop_test(tests, hard_cases_are_read_as_clang_does, 0, (int)COUNT(hard_cases));
  tcase_add_loop_test(tests, random_text_is_read_as_clang_does, 0, SEEDS);
  tcase_add_test(tests, shipped_headers_are_read_as_clang_does);
  tcase_add_test(tests, directives_end_with_their_lines);
  return suite;
}
