#include "analysis/parse/pointer_escapes.h"

#include "analysis/memory_kinds.h"
#include "analysis/named_memory.h"
#include "analysis/parse/pointer_nodes.h"
#include "analysis/parse/type_nodes.h"
#include "tree/conditions.h"
#include "tree/structure.h"

void record_escape(Unit* unit, Place place, NodeId addresses) {
  record_node_at(unit, "escapes", place, addresses);
}

static CXType type_of(const Node* node) {
  return clang_getCanonicalType(clang_getCursorType(node->cursor));
}

// CUDA's API and its libraries, whose launches take their arguments as `void*`.
static bool only_uses_memory(Slice function) {
  static const char* const prefixes[] = {"cuda", "cuMem", "cublas", "curand", "cufft", "cusparse"};
  for (size_t i = 0; i < COUNT(prefixes); i++) {
    if (slice_starts_with(function, prefixes[i])) return true;
  }
  return slice_in(function, "memcpy memset memcmp free printf fprintf fread fwrite read write");
}

static bool is_class_or_function(CXType type) {
  enum CXTypeKind kind = innermost_type(type).kind;
  bool is_pointer = clang_getCanonicalType(type).kind == CXType_Pointer;
  return kind == CXType_FunctionProto || (kind == CXType_Record && !is_pointer);
}

// What a handle is given comes out of it again in the graph, and a container of numbers copies.
static bool class_may_keep(CXCursor owner) {
  const char* name = name_of(owner);
  if (strstr(name, "atomic") || word_in(name, "unique_ptr shared_ptr device_ptr")) return false;
  CXType element = clang_Type_getTemplateArgumentAsType(clang_getCursorType(owner), 0);
  return !word_in(name, "vector host_vector device_vector") || can_hold_address(element);
}

// A library function needs an object to keep a pointer in, or a function to hand it to.
static bool may_keep_pointers(const Node* call, CXCursor callee) {
  const char* name = name_of(callee);
  if (only_uses_memory(slice_of(name))) return false;
  if (callee.kind != CXCursor_FunctionDecl)
    return class_may_keep(clang_getCursorSemanticParent(callee));
  bool may_keep = is_class_or_function(type_of(call)) || word_in(name, "sprintf snprintf exchange");
  for (int i = 0; i < clang_Cursor_getNumArguments(call->cursor); i++) {
    CXCursor argument = clang_Cursor_getArgument(call->cursor, (unsigned)i);
    may_keep |= is_class_or_function(clang_getCursorType(argument));
  }
  return may_keep;
}

static void let_escape(const Context* context, const Node* value) {
  if (!value || !clang_isExpression(value->kind) || !can_hold_address(type_of(value))) return;
  Place place = cursor_place(context->unit, value->cursor);
  record_escape(context->unit, place, pointer_value(context, value));
  if (points_to_pointer(type_of(value)))
    record_escape(context->unit, place, pointed_slot(context, value));
}

// The compiler's own atomics have no declaration to judge by.
static bool is_builtin_on_numbers(const Node* call) {
  const Node* address = argument_node(call, 0);
  return starts_with(name_of(call->cursor), "__sync_") && address &&
         !points_to_pointer(type_of(address));
}

static void examine_call(const Context* context, const Node* call) {
  if (is_builtin_on_numbers(call)) return;
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  bool is_followed = is_function(callee.kind) &&
                     (cursor_place(context->unit, callee).file
                          ? !clang_CXXMethod_isVirtual(callee) && !clang_Cursor_isVariadic(callee)
                          : !may_keep_pointers(call, callee));
  if (is_followed) return;
  const Node* object = called_object(call);
  for (int i = 0; i < clang_Cursor_getNumArguments(call->cursor); i++) {
    const Node* argument = argument_node(call, (unsigned)i);
    if (argument != object) let_escape(context, argument);
  }
}

static bool is_library_argument(const Context* context, const Node* node) {
  while (node->parent && is_cast(node->parent)) node = node->parent;
  return node->parent && node->parent->kind == CXCursor_CallExpr &&
         only_uses_memory(slice_of(name_of(node->parent->cursor))) &&
         !cursor_place(context->unit, clang_getCursorReferenced(node->parent->cursor)).file;
}

// `(void*)&pointer`, as in the arguments of cudaLaunchKernel, or `(long)pointer`.
static void examine_conversion(const Context* context, const Node* value, CXType type) {
  if (!value || type_of(value).kind != CXType_Pointer) return;
  if (type.kind == CXType_Long || type.kind == CXType_LongLong) {
    let_escape(context, value);
  } else if (type.kind == CXType_Pointer && !points_to_pointer(type) &&
             can_hold_address(clang_getPointeeType(type_of(value))) &&
             !is_library_argument(context, value)) {
    record_escape(context->unit, cursor_place(context->unit, value->cursor),
                  pointed_slot(context, value));
  }
}

void find_escapes(const Context* context, const Node* node) {
  if (node->kind == CXCursor_CallExpr) {
    examine_call(context, node);
  } else if (is_cast(node)) {
    examine_conversion(context, node->last, type_of(node));
  } else if (node->kind == CXCursor_InitListExpr) {
    // libclang shows a list as it is written, without the conversions.
    CXType element = clang_getCanonicalType(clang_getArrayElementType(type_of(node)));
    EACH_CHILD(child, node) examine_conversion(context, child, element);
  }
}

// Stands for what every declaration of that name in this unit holds.
static NodeId mention_node(const Unit* unit, Slice name) {
  return node_named(format("mention %.*s in %s", SLICE_ARGS(name), unit->request->root->path));
}

// `cudaMallocManaged(&name, ...)`
static void trace_unseen_allocation(Unit* unit, const File* file, size_t call) {
  TokenRanges arguments = split_arguments(file, call + 1);
  if (!arguments.count) return;
  size_t name = arguments.items[0].end - 1;
  bool is_plain = is_word(file, name) && token_is(file, name - 1, "&");
  if (!is_plain)
    record_escape(unit, (Place){file, token_offset(file, call)}, memory_source(MEMORY_HOST));
  while (name > call && !is_word(file, name)) name--;
  flows_to(unit, memory_source(MEMORY_HOST), name_node(unit, token_text(file, name)));
  flows_to(unit, memory_source(MEMORY_HOST), mention_node(unit, token_text(file, name)));
}

// Neither `name[i]` nor `name = ...` hands the pointer on.
static bool may_hand_on(const File* file, size_t name) {
  if (token_is(file, name + 1, "[")) return token_is(file, name - 1, "&");
  return !token_is(file, name + 1, "=") && !is_declared_at(file, name);
}

void trace_unseen_pointers(Unit* unit, const File* file, TokenRange range) {
  if (!unit->request->traces_pointers) return;
  for (size_t i = range.first, harmless_until = 0; i < range.end; i++) {
    if (!is_word(file, i) || directive_of(file, i) ||
        is_dead_on_amd(file, i, unit->request->cuda_arch))
      continue;
    Slice name = token_text(file, i);
    if (allocated_by(name) == MEMORY_HOST || registers_host_memory(name))
      trace_unseen_allocation(unit, file, i);
    if (only_uses_memory(name) && token_is(file, i + 1, "(") && i >= harmless_until)
      harmless_until = closing_bracket(file, i + 1);
    if (i >= harmless_until && may_hand_on(file, i))
      record_escape(unit, (Place){file, token_offset(file, i)}, mention_node(unit, name));
  }
}

static void file_by_name(Unit* unit, const char* key, NodeId node) {
  record(unit, "pointers",
         json_pack("{s:o, s:o}", "key", json_text(key), "node", json_count(node)));
}

static void name_function(const Context* context, CXCursor function, const File* file,
                          size_t token) {
  bool has_object = function.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(function);
  file_by_name(context->unit, memory_name_key(file, token, slice_of("")),
               has_object ? this_node(function) : memory_source(MEMORY_DEVICE));
  if (is_indirect(clang_getCursorResultType(function)))
    file_by_name(context->unit, name_of(function), declaration_node(context->unit, function));
}

// Unseen code that calls the function gets what it returns, or stores through a parameter.
static void name_results(Unit* unit, CXCursor function) {
  NodeId mention = mention_node(unit, slice_of(name_of(function)));
  if (can_hold_address(clang_getCursorResultType(function)))
    flows_to(unit, declaration_node(unit, function), mention);
  for (int i = 0; i < clang_Cursor_getNumArguments(function); i++) {
    CXCursor parameter = clang_Cursor_getArgument(function, (unsigned)i);
    CXType type = clang_getCanonicalType(clang_getCursorType(parameter));
    if (!points_to_pointer(type)) continue;
    NodeId slot = declaration_node(unit, parameter);
    flows_to(unit, type.kind == CXType_LValueReference ? slot : slot_behind(slot), mention);
  }
}

void name_pointer(const Context* context, CXCursor declaration) {
  Unit* unit = context->unit;
  Place place = cursor_place(unit, declaration);
  size_t token = place.file ? token_starting_at(place.file, place.offset) : NO_TOKEN;
  if (token == NO_TOKEN) return;
  if (is_function(declaration.kind)) {
    name_results(unit, declaration);
    if (context->on_device) name_function(context, declaration, place.file, token);
    return;
  }
  NodeId memory = declared_memory(context, declaration);
  if (!memory) return;
  Slice name = slice_of(name_of(declaration));
  flows_to(unit, memory, mention_node(unit, name));
  if (context->on_device || !is_function(context->owner.kind))
    file_by_name(unit, memory_name_key(place.file, token, name), memory);
}
