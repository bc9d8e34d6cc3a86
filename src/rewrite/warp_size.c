// A warp is 32 lanes everywhere, so host code that asks the device must hear 32 too. Only trees
// that ask get the wrappers.
#include "rewrite/steps.h"
#include "tree/words.h"

typedef struct {
  bool property;
  bool attribute;
} Questions;

static Questions find_questions(const Tree* tree) {
  Questions asked = {0};
  EACH(file, tree->files) {
    EACH_WORD(i, *file, .among = "warpSize") asked.property |= is_member_access(*file, i);
    asked.attribute |=
        has_word(*file, "cudaDevAttrWarpSize") || has_word(*file, "CU_DEVICE_ATTRIBUTE_WARP_SIZE");
  }
  return asked;
}

static const char* wrapper_for(const File* file, size_t token, Questions asked) {
  if (asked.property && token_is(file, token, "cudaGetDeviceProperties"))
    return "cu2hip_get_device_properties";
  bool gets_attribute = token_in(file, token, "cudaDeviceGetAttribute cuDeviceGetAttribute");
  if (!asked.attribute || !gets_attribute) return NULL;
  // A call that names another attribute is right as it is.
  TokenRanges arguments = split_arguments(file, token + 1);
  Slice attribute = arguments.count == 3 ? range_text(file, arguments.items[1]) : slice_of("");
  bool names_another =
      (slice_starts_with(attribute, "cudaDevAttr") || slice_starts_with(attribute, "CU_DEVICE_")) &&
      !slice_in(attribute, "cudaDevAttrWarpSize CU_DEVICE_ATTRIBUTE_WARP_SIZE");
  return names_another ? NULL : "cu2hip_device_get_attribute";
}

void rewrite_warp_size_queries(Rewriter* rewriter) {
  Questions asked = find_questions(rewriter->tree);
  EACH(file, rewriter->tree->files) {
    EACH_WORD(i, *file,
              .among = "cudaGetDeviceProperties cudaDeviceGetAttribute cuDeviceGetAttribute") {
      if (!token_is(*file, i + 1, "(") || !is_code(*file, i)) continue;
      const char* wrapper = wrapper_for(*file, i, asked);
      if (!wrapper || is_member_access(*file, i) || is_macro_being_defined(*file, i)) continue;
      Change* change = begin_change(rewriter->editor, "a warp is 32 lanes on any wave size");
      replace_token(change, *file, i, wrapper);
      need_header(change, *file, "cu2hip/device_properties.hpp");
      commit_change(change);
    }
  }
}
