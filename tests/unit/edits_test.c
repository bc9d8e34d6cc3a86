// Edit groups: how they nest, and that one applies whole or becomes a finding.
#include <stdlib.h>

#include "rewrite/edits.h"
#include "suites.h"

#define LETTERS "abcdefghijklmnop"

enum { SEEDS = 200, LETTER_COUNT = sizeof LETTERS - 1 };

typedef struct {
  File files[2];
  Tree tree;
  Findings findings;
  Editor* editor;
  const FileChanges* changes;
} Bench;

static Bench* new_bench(void) {
  Bench* bench = NEW(Bench);
  for (size_t i = 0; i < COUNT(bench->files); i++) {
    bench->files[i] = (File){.path = format("%zu.cu", i), .index = i, .text = slice_of(LETTERS)};
    index_lines(&bench->files[i]);
    PUSH(bench->tree.files, &bench->files[i]);
  }
  bench->editor = new_editor(&bench->tree, &bench->findings);
  return bench;
}

static const char* text_of(Bench* bench, size_t file) {
  if (!bench->changes) bench->changes = finish_editing(bench->editor);
  return copy_slice(edited_text(&bench->files[file], &bench->changes[file].edits));
}

typedef enum { NOTHING, REPLACE, WRAP, PREFIX, SUFFIX, LINES } Action;

typedef struct {
  Action action;
  size_t start;
  size_t end;
  const char* text;
  const char* closing;
} Step;

static void take_step(Change* change, const File* file, Step step) {
  switch (step.action) {
    case REPLACE: replace_bytes(change, file, step.start, step.end - step.start, step.text); break;
    case WRAP: wrap_bytes(change, file, step.start, step.end, step.text, step.closing); break;
    case PREFIX: insert_prefix(change, file, step.start, step.text); break;
    case SUFFIX: insert_suffix(change, file, step.start, step.text); break;
    case LINES: insert_lines(change, file, step.start, step.text); break;
    case NOTHING: break;
  }
}

static bool commit_step(Bench* bench, Step step) {
  Change* change = begin_change(bench->editor, "test");
  take_step(change, bench->files, step);
  return commit_change(change);
}

#define AROUND(start, end, opening, closing) {WRAP, start, end, opening, closing}
#define OVER(start, end, text) {REPLACE, start, end, text, NULL}
#define AT(action, offset, text) {action, offset, offset, text, NULL}

// Each step is a change of its own. `begins` is the text up to `e`.
static const struct {
  Step steps[5];
  const char* begins;
  size_t conflicts;
} cases[] = {
    {{AROUND(0, 4, "F(", ")"), AROUND(2, 4, "G(", ")")}, "F(abG(cd))e", 0},
    {{AROUND(0, 4, "{", "}"), AROUND(2, 4, "(", ")")}, "{ab(cd)}e", 0},
    {{AROUND(0, 2, "(", ")"), AROUND(0, 4, "{", "}")}, "{(ab)cd}e", 0},
    {{AROUND(1, 3, "(", ")"), AROUND(1, 3, "{", "}")}, "a{(bc)}de", 0},
    {{AROUND(2, 4, "{", "}"), AROUND(0, 2, "(", ")")}, "(ab){cd}e", 0},
    {{AROUND(1, 1, "(", ")"), AROUND(1, 2, "{", "}")}, "a{()b}cde", 0},
    {{OVER(1, 3, "X"), AROUND(1, 3, "(", ")")}, "a(X)de", 0},
    {{AT(PREFIX, 2, "P"), AROUND(2, 3, "{", "}"), AT(LINES, 2, "L"), AROUND(1, 2, "(", ")"),
      AT(SUFFIX, 2, "S")},
     "a(bS)L{Pc}de",
     0},
    {{AT(PREFIX, 1, "P"), AT(PREFIX, 1, "P"), AT(PREFIX, 1, "Q")}, "aPPQbcde", 0},
    {{OVER(1, 3, "bc"), OVER(2, 4, "Y")}, "abYe", 0},
    {{OVER(1, 3, "X"), OVER(2, 4, "Y")}, "aXde", 1},
    {{OVER(1, 3, "X"), OVER(1, 3, "X")}, "aXde", 1},
    {{AT(PREFIX, 2, "P"), OVER(1, 3, "X")}, "abPcde", 1},
    {{OVER(2, 4, "X"), AROUND(0, 3, "(", ")")}, "abXe", 1},
    {{AROUND(0, 2, "(", ")"), AROUND(1, 3, "{", "}")}, "(ab)cde", 1},
    {{AROUND(0, 2, "(", ""), OVER(1, 3, "X")}, "(abcde", 1},
};

START_TEST(edits_nest_or_conflict) {
  Bench* bench = new_bench();
  for (size_t i = 0; i < COUNT(cases[_i].steps); i++) commit_step(bench, cases[_i].steps[i]);
  ck_assert_str_eq(text_of(bench, 0), format("%s%s", cases[_i].begins, strchr(LETTERS, 'f')));
  ck_assert_uint_eq(bench->findings.count, cases[_i].conflicts);
}
END_TEST

static bool commit_in_both_files(Bench* bench) {
  Change* change = begin_change(bench->editor, "both");
  replace_bytes(change, &bench->files[1], 4, 2, "Y");
  need_header(change, &bench->files[1], "y.hpp");
  replace_bytes(change, &bench->files[0], 2, 2, "Y");
  return commit_change(change);
}

START_TEST(a_conflict_takes_back_the_whole_change) {
  Bench* bench = new_bench();
  ck_assert(change_bytes(bench->editor, &bench->files[0], 1, 2, "X", "first"));
  ck_assert(!commit_in_both_files(bench));
  ck_assert_uint_eq(needed_headers(bench->editor, &bench->files[1]).count, 0);
  ck_assert(change_bytes(bench->editor, &bench->files[1], 5, 1, "Z", "last"));
  ck_assert_str_eq(text_of(bench, 1), "abcdeZghijklmnop");
  ck_assert_uint_eq(bench->findings.count, 1);
  const Finding* finding = bench->findings.items;
  ck_assert_int_eq(finding->rule, RULE_EDIT_CONFLICT);
  ck_assert_str_eq(finding->path, "0.cu");
  ck_assert_uint_eq(finding->position.column, 3);
  ck_assert(strstr(finding->message, "(both)") && strstr(finding->message, "(first)"));
}
END_TEST

START_TEST(an_excluded_file_stops_the_whole_change) {
  Bench* bench = new_bench();
  bench->files[1].excluded = true;
  ck_assert(!change_bytes(bench->editor, &bench->files[1], 0, 1, "X", "only there"));
  ck_assert(!commit_in_both_files(bench));
  ck_assert_str_eq(text_of(bench, 0), LETTERS);
  ck_assert_str_eq(text_of(bench, 1), LETTERS);
  ck_assert(bench->changes[1].was_spared && !bench->changes[0].was_spared);
  ck_assert_uint_eq(bench->findings.count, 1);
  ck_assert_str_eq(bench->findings.items->path, "0.cu");
}
END_TEST

START_TEST(open_changes_stay_apart) {
  Bench* bench = new_bench();
  commit_step(bench, (Step)OVER(0, 1, "A"));
  Change* abandoned = begin_change(bench->editor, "test");
  replace_bytes(abandoned, bench->files, 1, 1, "B");
  commit_step(bench, (Step)OVER(2, 3, "C"));
  ck_assert_str_eq(text_of(bench, 0), "AbCdefghijklmnop");
}
END_TEST

typedef VECTOR(Step) Steps;

// Every step has its own number, so the text shows where each went.
static Step draw_step(unsigned* seed, size_t number) {
  size_t start = (size_t)rand_r(seed) % LETTER_COUNT;
  bool wraps = rand_r(seed) % 3;
  size_t end = start + 1 + (size_t)rand_r(seed) % (wraps ? 8 : 3);
  return (Step){wraps ? WRAP : REPLACE, start, end < LETTER_COUNT ? end : LETTER_COUNT,
                format(wraps ? "<%zu:" : "[%zu]", number), format(":%zu>", number)};
}

static bool holds(Step outer, Step inner) {
  return outer.action == WRAP && outer.start <= inner.start && inner.end <= outer.end;
}

static bool steps_fit(const Steps* steps) {
  EACH(left, *steps) {
    EACH(right, *steps) {
      bool apart = left->end <= right->start || right->end <= left->start;
      if (left != right && !apart && !holds(*left, *right) && !holds(*right, *left)) return false;
    }
  }
  return true;
}

// The model takes the outermost step that is left at each place, and then what it holds.
static void write_model(Buffer* text, Steps* steps, size_t start, size_t end) {
  while (start < end) {
    Step* outermost = NULL;
    EACH(step, *steps) {
      if (step->action && step->start == start && (!outermost || holds(*step, *outermost)))
        outermost = step;
    }
    if (!outermost) {
      append_char(text, LETTERS[start++]);
      continue;
    }
    Step step = *outermost;
    outermost->action = NOTHING;
    append(text, step.text);
    if (step.action == WRAP) {
      write_model(text, steps, start, step.end);
      append(text, step.closing);
    }
    start = step.end;
  }
}

START_TEST(drawn_changes_match_a_model) {
  unsigned seed = (unsigned)_i;
  Bench* bench = new_bench();
  Steps applied = {0};
  size_t refused = 0;
  for (size_t changes = 0, number = 0; changes < 20; changes++) {
    size_t before = applied.count;
    Change* change = begin_change(bench->editor, "test");
    for (int left = rand_r(&seed) % 3; left >= 0; left--) {
      PUSH(applied, draw_step(&seed, number++));
      take_step(change, bench->files, LAST(applied));
    }
    bool fits = steps_fit(&applied);
    ck_assert_int_eq(commit_change(change), fits);
    refused += !fits;
    if (!fits) applied.count = before;
  }
  Buffer expected = {0};
  write_model(&expected, &applied, 0, LETTER_COUNT);
  ck_assert_str_eq(text_of(bench, 0), buffer_text(&expected));
  ck_assert_uint_eq(bench->findings.count, refused);
}
END_TEST

Suite* edits_suite(void) {
  TCase* tests = NULL;
  Suite* suite = suite_of("edits", &tests);
  tcase_add_loop_test(tests, edits_nest_or_conflict, 0, (int)COUNT(cases));
  tcase_add_test(tests, a_conflict_takes_back_the_whole_change);
  tcase_add_test(tests, an_excluded_file_stops_the_whole_change);
  tcase_add_test(tests, open_changes_stay_apart);
  tcase_add_loop_test(tests, drawn_changes_match_a_model, 0, SEEDS);
  return suite;
}
