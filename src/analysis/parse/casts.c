// Casts to an atomic that is larger, or more strictly aligned, than the object.
#include "analysis/parse/atomic_types.h"
#include "analysis/parse/operations.h"

static void examine_cast(const Context* context, const Node* cast) {
  CXType target = clang_getCursorType(cast->cursor);
  Operation atomic;
  if (!cast->last || !is_indirect(target) || !read_declaration(cast->cursor, &atomic) ||
      ends_with(atomic.name, "_ref"))
    return;
  CXType source = innermost_type(clang_getCursorType(cast->last->cursor));
  long long size = size_of(source);
  long long value_size = size_of(atomic.type);
  // Bytes that are cast to a wider type are raw storage.
  if (!size || !value_size || (size == 1 && value_size > 1) ||
      !clang_Cursor_isNull(atomic_class_of(source)))
    return;
  long long alignment = clang_Type_getAlignOf(source);
  long long atomic_size = value_size > atomic.alignment ? value_size : atomic.alignment;
  Place place = cursor_place(context->unit, cast->cursor);
  if (!place.file || (atomic_size <= size && atomic.alignment <= alignment)) return;
  json_t* entry = place_json(place);
  json_object_update_new(entry, json_pack("{s:o, s:I, s:I, s:I, s:I}", "type",
                                          json_text(take_string(clang_getTypeSpelling(source))),
                                          "size", size, "alignment", alignment, "atomic_size",
                                          atomic_size, "atomic_alignment", atomic.alignment));
  record(context->unit, "casts", entry);
}

void record_unfit_casts(const Context* context, const Node* node) {
  if (node->kind == CXCursor_CStyleCastExpr || node->kind == CXCursor_CXXReinterpretCastExpr)
    examine_cast(context, node);
  EACH_CHILD(child, node) record_unfit_casts(context, child);
}
