// Local variables, and the functions around them.
#include "analysis/lower/lower.h"

// libclang has this from version 21 on.
// NOLINTNEXTLINE(readability-redundant-declaration)
unsigned clang_visitCXXMethods(CXType, CXFieldVisitor, CXClientData) __attribute__((weak));

static enum CXVisitorResult keep_destructor(CXCursor method, CXClientData found) {
  if (method.kind != CXCursor_Destructor) return CXVisit_Continue;
  *(CXCursor*)found = method;
  return CXVisit_Break;
}

// An instantiation has no children, so its template's destructor stands in where it must.
static CXCursor destructor_of(CXType type, CXCursor own_class) {
  CXCursor found = clang_getNullCursor();
  if (clang_visitCXXMethods && type.kind == CXType_Record)
    clang_visitCXXMethods(type, keep_destructor, &found);
  if (!clang_Cursor_isNull(clang_getCursorDefinition(found))) return found;
  CXCursor pattern = clang_getSpecializedCursorTemplate(own_class);
  Cursors members = children_of(clang_Cursor_isNull(pattern) ? own_class : pattern);
  EACH(member, members) keep_destructor(*member, &found);
  return found;
}

static void plan_destruction(Lowering* lowering, const Node* variable, ValueId address) {
  Unit* unit = lowering->context->unit;
  CXType type = clang_getCanonicalType(clang_getCursorType(variable->cursor));
  CXCursor own_class = is_indirect(type) ? clang_getNullCursor() : class_of(type);
  if (clang_Cursor_isNull(own_class) || !cursor_place(unit, own_class).file) return;
  CXCursor destructor = destructor_of(type, own_class);
  if (clang_Cursor_isNull(destructor) || clang_CXXMethod_isDefaulted(destructor)) return;
  PUSH(lowering->destructors,
       (Instruction){.opcode = I_CALL,
                     .flags = MAY_WRITE,
                     .operands = {0, address},
                     .number = function_id(unit, destructor),
                     .name = name_of(destructor),
                     .offset = (uint32_t)cursor_place(unit, variable->cursor).offset});
}

static void lower_bindings(Lowering* lowering, const Node* node) {
  const Node* initialiser = expression_child(node);
  if (!initialiser) return;
  ValueId object = emit_temporary(lowering, lower_value(lowering, initialiser));
  Cursors fields = fields_of(innermost_type(clang_getCursorType(initialiser->cursor)));
  size_t index = 0;
  EACH_CHILD(binding, node) {
    if (binding->kind != CXCursor_UnexposedDecl) continue;
    const char* name = index < fields.count ? name_of(fields.items[index]) : format("%zu", index);
    Operand* bound =
        map_get_or_new(&lowering->locals, KEY_OF(binding->cursor.data[0]), sizeof(Operand));
    *bound = as_object(emit_field(lowering, object, name));
    index++;
  }
}

// `Guard<T> held(mutex);` in a template names no constructor yet.
static bool construct_by_name(Lowering* lowering, const Node* variable, const Node* arguments,
                              ValueId address) {
  CXType type = clang_getCanonicalType(clang_getCursorType(variable->cursor));
  CXCursor own_class = is_indirect(type) ? clang_getNullCursor() : class_of(type);
  bool is_list =
      arguments->kind == CXCursor_InitListExpr || arguments->kind == CXCursor_UnexposedExpr;
  if (own_class.kind != CXCursor_ClassTemplate || !is_list ||
      !cursor_place(lowering->context->unit, own_class).file)
    return false;
  ValueId last = 0;
  EACH_CHILD(argument, arguments) {
    ValueId given = operand_address(lowering, lower_expression(lowering, argument));
    last = emit(lowering, (Instruction){.opcode = I_ARGUMENT, .operands = {given, last}});
  }
  emit_at(lowering, variable,
          (Instruction){.opcode = I_CALL,
                        .flags = BY_NAME | MAY_WRITE,
                        .operands = {last, address},
                        .number = class_number(own_class),
                        .name = name_of(own_class)});
  return true;
}

void lower_declaration(Lowering* lowering, const Node* node) {
  if (node->kind == CXCursor_UnexposedDecl) lower_bindings(lowering, node);
  if (node->kind != CXCursor_VarDecl || outlives_thread(node->cursor)) return;
  ValueId address = declare_local(lowering, node->cursor).address;
  emit_store(lowering, address, emit_unknown(lowering));
  bool has_initialiser = !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(node->cursor)) &&
                         node->last && clang_isExpression(node->last->kind);
  if (has_initialiser && !construct_by_name(lowering, node, node->last, address))
    initialise(lowering, address, clang_getCursorType(node->cursor), node->last);
  plan_destruction(lowering, node, address);
}

static void bind_parameter(Lowering* lowering, CXCursor parameter) {
  ValueId given = emit(lowering, (Instruction){.opcode = I_PARAMETER,
                                               .number = lowering->function.parameter_count++,
                                               .name = name_of(parameter)});
  if (!is_reference(clang_getCursorType(parameter)))
    given = emit(lowering, (Instruction){.opcode = I_LOAD, .flags = BY_VALUE, .operands = {given}});
  emit_store(lowering, declare_local(lowering, parameter).address, given);
}

static bool is_lambda_operator(const Node* function) {
  return function->kind == CXCursor_LambdaExpr ||
         (equal(name_of(function->cursor), "operator()") &&
          clang_Cursor_isAnonymous(clang_getCursorSemanticParent(function->cursor)));
}

// A lambda's `this` is that of the method around it, which it finds by the class's name.
static void bind_this(Lowering* lowering, const Node* function) {
  bool is_lambda = is_lambda_operator(function);
  CXCursor scope = clang_getCursorSemanticParent(lowering->context->owner);
  while (is_lambda && clang_isDeclaration(scope.kind) &&
         (!is_class(scope.kind) || clang_Cursor_isAnonymous(scope)))
    scope = clang_getCursorSemanticParent(scope);
  lowering->this_name = lowering->function.owner = class_number(scope);
  if (is_lambda || !lowering->this_name) return;
  lowering->function.flags |= IS_METHOD;
  Operand* own = map_get_or_new(&lowering->locals, slice_of("this"), sizeof(Operand));
  own->address = emit(lowering, (Instruction){.opcode = I_LOCAL, .number = lowering->this_name});
  emit_store(lowering, own->address,
             emit(lowering,
                  (Instruction){.opcode = I_PARAMETER, .number = THIS_PARAMETER, .name = "this"}));
}

static void lower_initialisers(Lowering* lowering, const Node* constructor) {
  EACH_CHILD(child, constructor) {
    if (!child->next || !clang_isExpression(child->next->kind)) continue;
    if (child->kind == CXCursor_MemberRef) {
      CXCursor field = clang_getCursorReferenced(child->cursor);
      initialise(lowering, emit_field(lowering, this_pointer(lowering), name_of(field)),
                 clang_getCursorType(field), child->next);
    } else if (clang_getCursorReferenced(without_wrapping(child->next)->cursor).kind ==
               CXCursor_Constructor) {
      lower_call(lowering, without_wrapping(child->next), this_pointer(lowering));
    }
  }
}

static Function describe(const Context* context, const Node* node, Place place) {
  // A lambda that is lowered where it stands gives way to any call of it, as a template does.
  bool stands_in = node->kind == CXCursor_LambdaExpr;
  Slice name = slice_of(stands_in ? "operator()" : name_of(node->cursor));
  Function function = {
      .id = stands_in ? 0 : function_id(context->unit, node->cursor),
      .name = copy_slice(slice_starts_with(name, "operator") ? name : take_until(&name, '<')),
      .file = place.file->index,
      .offset = (uint32_t)place.offset,
      .flags = context->in_pattern || stands_in ? IS_PATTERN : 0};
  if (function.id > INT32_MAX) function.linkage = function.id;
  if (!stands_in && attributes_of(node->cursor).kernel) function.flags |= IS_KERNEL;
  PUSH(function.code, (Instruction){0});
  return function;
}

void lower_function(const Context* context, const Node* function) {
  Place place = cursor_place(context->unit, function->cursor);
  const Node* body = function->last;
  if (!place.file || !body || body->kind != CXCursor_CompoundStmt) return;
  Lowering lowering = {.context = context, .function = describe(context, function, place)};
  bind_this(&lowering, function);
  EACH_CHILD(child, function) {
    if (child->kind == CXCursor_ParmDecl) bind_parameter(&lowering, child->cursor);
  }
  if (function->kind == CXCursor_LambdaExpr ||
      !is_reference(clang_getCursorResultType(function->cursor)))
    lowering.result = emit_temporary(&lowering, emit_unknown(&lowering));
  if (function->kind == CXCursor_Constructor) lower_initialisers(&lowering, function);
  lower_statement(&lowering, body);
  // A last `return` needs no block of its own, so small helpers leave their callers in one piece.
  if (LAST(lowering.function.code).opcode != I_RETURN)
    emit(&lowering, (Instruction){.opcode = I_RETURN, .operands = {lowering.result}});
  bool is_lambda = is_lambda_operator(function);
  outline_function(&lowering, function, is_lambda);
  lowering.function.flags |= helper_flags(place.file, &lowering.function, is_lambda) |
                             (is_lambda ? IS_LAMBDA : 0U) |
                             (function->kind == CXCursor_Constructor ? IS_CONSTRUCTOR : 0U);
  PUSH(context->unit->module.functions, lowering.function);
}
