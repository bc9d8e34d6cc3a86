// What a name stands for: a variable, a member, a constant or a function.
#include "analysis/lower/lower.h"
#include "target/waves.h"
#include "tree/tokens.h"

// Only a plain function has a name that other units can call. A number serves for the rest, and
// tells apart what clang's names do not, such as instantiations for two lambdas.
static int64_t* known_id(Unit* unit, CXCursor declaration) {
  const void* key = clang_getCanonicalCursor(declaration).data[0];
  return map_get_or_new(&unit->flow_ids, KEY_OF(key), sizeof(int64_t));
}

int64_t function_id(Unit* unit, CXCursor function) {
  int64_t* id = known_id(unit, function);
  if (*id) return *id;
  bool is_linked = clang_getCursorLinkage(function) == CXLinkage_External &&
                   !is_instantiation(function) && !is_pattern(function) &&
                   !clang_Cursor_isFunctionInlined(clang_getCursorDefinition(function));
  *id = is_linked ? name_number(usr_of(function)) : (int64_t)unit->flow_ids.count;
  return *id;
}

CXCursor class_of(CXType type) {
  CXCursor declaration = clang_getTypeDeclaration(innermost_type(type));
  return is_class(declaration.kind) ? declaration : clang_getNullCursor();
}

int64_t class_number(CXCursor class_cursor) {
  return is_class(class_cursor.kind) ? name_number(name_of(class_cursor)) : 0;
}

static int64_t variable_number(CXCursor declaration) {
  unsigned offsets[2] = {0};
  CXSourceLocation location = clang_getCursorLocation(declaration);
  clang_getFileLocation(location, NULL, NULL, NULL, &offsets[0]);
  clang_getSpellingLocation(location, NULL, NULL, NULL, &offsets[1]);
  return offsets[0] + ((int64_t)(offsets[1] ^ offsets[0]) << 24) + 1;
}

static bool is_array(CXType type) {
  return clang_getArrayElementType(clang_getCanonicalType(type)).kind != CXType_Invalid;
}

// The object that a variable or member at `address` stands for.
static Operand declared_object(Lowering* lowering, ValueId address, CXCursor declaration) {
  CXType type = clang_getCanonicalType(clang_getCursorType(declaration));
  bool refers = is_reference(type);
  if (refers) type = clang_getCanonicalType(clang_getPointeeType(type));
  return (Operand){.address = refers ? emit_load(lowering, address) : address,
                   .is_volatile = clang_isVolatileQualifiedType(type),
                   .is_array = is_array(type) && (refers || declaration.kind != CXCursor_ParmDecl)};
}

Operand declare_local(Lowering* lowering, CXCursor declaration) {
  Operand* local = map_get_or_new(&lowering->locals, KEY_OF(declaration.data[0]), sizeof(Operand));
  local->address = emit(lowering, (Instruction){.opcode = I_LOCAL,
                                                .number = variable_number(declaration),
                                                .name = name_of(declaration)});
  return *local;
}

static ValueId global_address(Lowering* lowering, CXCursor variable) {
  int64_t* id = known_id(lowering->context->unit, variable);
  if (!*id) *id = name_number(usr_of(variable)) * 2 + is_shared_variable(variable);
  return emit(lowering, (Instruction){.opcode = I_GLOBAL,
                                      .flags = *id % 2 ? IS_SHARED : 0,
                                      .number = *id,
                                      .name = name_of(variable)});
}

static Operand lower_variable(Lowering* lowering, const Node* reference, CXCursor variable) {
  long long number = 0;
  if (clang_isConstQualifiedType(clang_getCanonicalType(clang_getCursorType(variable))) &&
      evaluate_integer(reference->cursor, &number))
    return as_value(emit_constant(lowering, number));
  if (outlives_thread(variable)) {
    if (equal(name_of(variable), "warpSize")) return as_value(emit_constant(lowering, WARP_LANES));
    if (word_in(name_of(variable), "threadIdx blockDim"))
      emit_at(lowering, reference, (Instruction){I_SPECIAL, S_THREAD_INDEX, IS_SPELLED});
    return declared_object(lowering, global_address(lowering, variable), variable);
  }
  Instruction captured = {
      .opcode = I_CAPTURED, .number = variable_number(variable), .name = name_of(variable)};
  return declared_object(lowering, emit(lowering, captured), variable);
}

Operand lower_name(Lowering* lowering, const Node* reference) {
  CXCursor target = clang_getCursorReferenced(reference->cursor);
  const Operand* local = map_get(&lowering->locals, KEY_OF(target.data[0]));
  // A structured binding is a member of the variable that it came with.
  if (local && target.kind == CXCursor_UnexposedDecl) return *local;
  if (local) return declared_object(lowering, local->address, target);
  if (target.kind == CXCursor_VarDecl || target.kind == CXCursor_ParmDecl)
    return lower_variable(lowering, reference, target);
  long long number = 0;
  if (!is_function(target.kind) && evaluate_integer(reference->cursor, &number))
    return as_value(emit_constant(lowering, number));
  // Such as a template's parameter: unknown, but the same at each use.
  const char* name = name_of(reference->cursor);
  if (!*name) name = copy_slice(last_word(lowering->context->unit, reference->cursor));
  return as_value(
      emit(lowering, (Instruction){.opcode = I_GLOBAL, .number = name_number(name), .name = name}));
}

ValueId this_pointer(Lowering* lowering) {
  const Operand* own = map_get(&lowering->locals, slice_of("this"));
  Instruction captured = {.opcode = I_CAPTURED, .number = lowering->this_name, .name = "this"};
  return emit_load(lowering, own ? own->address : emit(lowering, captured));
}

const Node* expression_child(const Node* node) {
  EACH_CHILD(child, node) {
    if (clang_isExpression(child->kind)) return child;
  }
  return NULL;
}

// The `.` or `->` after an object, or NO_TOKEN.
static size_t access_token(Unit* unit, const Node* object, const File** file) {
  object = object->kind == CXCursor_ParenExpr ? object : without_wrapping(object);
  bool is_one_word = object->kind == CXCursor_DeclRefExpr || object->kind == CXCursor_CXXThisExpr;
  Place place =
      spelled_place(unit, is_one_word ? clang_getCursorLocation(object->cursor)
                                      : clang_getRangeEnd(clang_getCursorExtent(object->cursor)));
  *file = place.file;
  if (!place.file) return NO_TOKEN;
  size_t offset = place.offset;
  while (offset < place.file->text.size && token_starting_at(place.file, offset) == NO_TOKEN)
    offset++;
  size_t token = token_starting_at(place.file, offset) + is_one_word;
  return token_in(place.file, token, ". ->") ? token : NO_TOKEN;
}

const char* member_name(const Lowering* lowering, const Node* member, bool* through_pointer) {
  const Node* object = expression_child(member);
  const char* name = name_of(member->cursor);
  *through_pointer =
      object && clang_getCanonicalType(clang_getCursorType(object->cursor)).kind == CXType_Pointer;
  if (*name && clang_isDeclaration(clang_getCursorReferenced(member->cursor).kind)) {
    // libclang gives a parameter that is written as an array that type.
    *through_pointer |= object && is_array(clang_getCursorType(object->cursor));
    return name;
  }
  const File* file = NULL;
  Unit* unit = lowering->context->unit;
  size_t access = object ? access_token(unit, object, &file) : NO_TOKEN;
  if (access != NO_TOKEN) {
    *through_pointer = token_is(file, access, "->");
    return copy_slice(token_text(file, access + 1 + token_is(file, access + 1, "template")));
  }
  Place start = spelled_place(unit, clang_getCursorLocation(member->cursor));
  if (!object && start.file)
    return copy_slice(token_text(start.file, token_starting_at(start.file, start.offset)));
  return *name ? name : copy_slice(last_word(unit, member->cursor));
}

static bool lower_builtin(Lowering* lowering, const Node* object, const char* axis,
                          Operand* result) {
  static const char* const variables[] = {[S_THREAD_INDEX] = "threadIdx",
                                          [S_BLOCK_SIZE] = "blockDim",
                                          [S_BLOCK_INDEX] = "blockIdx",
                                          [S_GRID_SIZE] = "gridDim"};
  object = without_wrapping(object);
  if (object->kind != CXCursor_DeclRefExpr || !word_in(axis, "x y z")) return false;
  CXCursor variable = clang_getCursorReferenced(object->cursor);
  if (cursor_place(lowering->context->unit, variable).file) return false;
  for (size_t special = 0; special < COUNT(variables); special++) {
    if (!equal(name_of(variable), variables[special])) continue;
    unsigned flags = special <= S_BLOCK_SIZE ? IS_SPELLED : 0;
    *result = as_value(
        emit_at(lowering, object, (Instruction){I_SPECIAL, special, flags, .number = *axis - 'x'}));
    return true;
  }
  return false;
}

Operand lower_member(Lowering* lowering, const Node* member) {
  CXCursor target = clang_getCursorReferenced(member->cursor);
  if (target.kind == CXCursor_VarDecl || target.kind == CXCursor_EnumConstantDecl)
    return lower_name(lowering, member);
  bool through_pointer = false;
  const char* name = member_name(lowering, member, &through_pointer);
  const Node* object = expression_child(member);
  Operand base = {0};
  if (object && lower_builtin(lowering, object, name, &base)) return base;
  base = object ? lower_expression(lowering, object) : as_object(this_pointer(lowering));
  ValueId address =
      through_pointer ? read_operand(lowering, base) : operand_address(lowering, base);
  // The members of an anonymous union are its parent's.
  if (*name && !clang_Cursor_isAnonymousRecordDecl(class_of(clang_getCursorType(member->cursor))))
    address = emit_field(lowering, address, name);
  Operand field = target.kind == CXCursor_FieldDecl ? declared_object(lowering, address, target)
                                                    : as_object(address);
  field.is_volatile |=
      clang_isVolatileQualifiedType(clang_getCanonicalType(clang_getCursorType(member->cursor))) ||
      (!through_pointer && base.is_volatile);
  return field;
}
