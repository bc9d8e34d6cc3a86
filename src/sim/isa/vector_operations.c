// Turns each row of the two tables into a loop over lanes.
#include "sim/isa/vector_operations.h"

#include <search.h>

#include "sim/isa/lane_arithmetic.h"

#define MEMBER_NO u32
#define MEMBER_U32 u32
#define MEMBER_I32 i32
#define MEMBER_F32 f32
#define MEMBER_U64 u64
#define MEMBER_I64 i64
#define MEMBER_F64 f64
#define MEMBER_U16 u32
#define MEMBER_I16 i32
#define MEMBER_F16 f64
#define MEMBER_MIX f32
#define MEMBER_H16 u32
#define MEMBER_MASK u32

#define PASTE(a, b, c) a##b##_##c
#define ROW_NAME(table, line, part) PASTE(table, line, part)
#define OP(...) OP2(0, __VA_ARGS__)
// One more step, so that an argument that is a macro is expanded before it is pasted.
#define OP2(...) ROW(__VA_ARGS__)

#define VALUE(name, lanes, T) \
  __attribute__((unused)) const __typeof__(lanes->MEMBER_##T[0] + 0) name = lanes->MEMBER_##T[lane]
#define ROW(part, names, R, A, B, C, traits, result)                                      \
  VECTORISED static void ROW_NAME(TABLE, __LINE__, part)(Computation* restrict work) {    \
    const Lanes* first = work->sources[0];                                                \
    const Lanes* second = work->sources[1];                                               \
    const Lanes* third = work->sources[2];                                                \
    const Lanes* fourth = work->sources[3];                                               \
    __attribute__((unused)) const unsigned parameter = work->parameter;                   \
    for (size_t lane = 0, count = (size_t)32 * work->halves; lane < count; lane++) {      \
      VALUE(a, first, A);                                                                 \
      VALUE(b, second, B);                                                                \
      VALUE(c, third, C);                                                                 \
      VALUE(vcc, fourth, MASK);                                                           \
      uint32_t flag = 0;                                                                  \
      work->results.MEMBER_##R[lane] = (__typeof__(work->results.MEMBER_##R[0]))(result); \
      if ((traits) & WRITES_MASK) work->flags[lane] = flag;                               \
    }                                                                                     \
  }
#include "sim/isa/vector_tables.def"
#undef ROW

#define ROW(part, names, R, A, B, C, traits, result) \
  {names, TYPE_##R, {TYPE_##A, TYPE_##B, TYPE_##C}, traits, ROW_NAME(TABLE, __LINE__, part)},
static const VectorOperation operations[] = {
#include "sim/isa/vector_tables.def"  // NOLINT(readability-duplicate-include)
};

static void index_by_name(struct hsearch_data* index) {
  if (!hcreate_r(4 * COUNT(operations), index)) stop(STATUS_UNSUPPORTED, "out of memory");
  for (size_t i = 0; i < COUNT(operations); i++) {
    char* names = formatted("%s", operations[i].names);
    for (char* name; (name = strsep(&names, " "));) {
      hsearch_r((ENTRY){name, (void*)&operations[i]}, ENTER, &(ENTRY*){NULL}, index);
    }
  }
}

const VectorOperation* find_vector_operation(const char* name) {
  static struct hsearch_data index;
  if (!index.table) index_by_name(&index);
  ENTRY* entry = NULL;
  return hsearch_r((ENTRY){(char*)name, NULL}, FIND, &entry, &index) ? entry->data : NULL;
}
