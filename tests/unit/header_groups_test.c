// Which units share a precompiled header. A row has the headers of each unit, and then each group's
// size and headers.
#include "analysis/header_groups.h"
#include "suites.h"

#define FOUR(headers) headers "," headers "," headers "," headers

static const struct {
  const char* units;
  const char* groups;
} rows[] = {
    {"thrust/a.h,thrust/a.h,thrust/a.h", ""},
    {FOUR("vector thrust/a.h"), "4: vector thrust/a.h;"},
    // No unit is lost for a standard header, or for a library's second one.
    {FOUR("vector thrust/a.h") ",thrust/a.h map", "5: vector thrust/a.h;"},
    {FOUR("vector thrust/a.h") ",thrust/a.h", "5: thrust/a.h;"},
    {FOUR("thrust/b.h thrust/a.h") ",thrust/a.h", "5: thrust/b.h thrust/a.h;"},
    {FOUR("cub/c.cuh thrust/a.h") ",thrust/a.h", "4: cub/c.cuh thrust/a.h;"},
    {FOUR("thrust/a.h") "," FOUR("vector"), "8:;"},
    {FOUR(FOUR("thrust/a.h")) "," FOUR("vector"), "16: thrust/a.h;4: vector;"},
};

START_TEST(units_are_grouped) {
  Members members = {0};
  for (Slice units = slice_of(rows[_i].units); units.size;) {
    Member member = {.request = members.count};
    for (Slice headers = take_until(&units, ','); headers.size;)
      PUSH(member.headers, copy_slice(take_until(&headers, ' ')));
    PUSH(members, member);
  }
  Buffer found = {0};
  HeaderGroups groups = form_header_groups(members);
  EACH(group, groups) {
    append_format(&found, "%zu:", group->members.count);
    for (Slice text = group->includes; take_until(&text, '<').size && text.size;) {
      Slice header = take_until(&text, '>');
      append_format(&found, " %.*s", SLICE_ARGS(header));
    }
    append_char(&found, ';');
  }
  ck_assert_str_eq(buffer_text(&found), rows[_i].groups);
}
END_TEST

Suite* header_groups_suite(void) {
  TCase* tests = NULL;
  Suite* suite = suite_of("header groups", &tests);
  tcase_add_loop_test(tests, units_are_grouped, 0, (int)COUNT(rows));
  return suite;
}
