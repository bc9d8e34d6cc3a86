// Turns libclang's trees into the IR of flow/. The files of this folder share this header.
#pragma once
#include "analysis/parse/shared_objects.h"
#include "analysis/parse/walk.h"
#include "flow/ir.h"

// An expression's result: an object, a value, or for `c ? a : b` both.
typedef struct {
  ValueId address;
  ValueId value;
  bool is_volatile;
  bool is_array;
} Operand;

typedef struct {
  int64_t label;
  size_t live_objects;  // how many destructors a jump there leaves to run later
  bool exists;
} JumpTarget;

typedef struct {
  const Context* context;
  Function function;
  Map locals;  // a declaration to its Operand
  Map labels;  // a label or a case to its number, plus 1
  VECTOR(Instruction) destructors;
  JumpTarget on_break;
  JumpTarget on_continue;
  ValueId result;  // 0 if the function returns a reference
  int64_t this_name;
  bool has_several_groups;
} Lowering;

// A call, whether clang resolved it or a template only spells it.
typedef struct {
  const Node* node;
  const char* name;
  CXCursor callee;  // null if it is not resolved
  bool is_method;
  const Node* object;  // NULL in a method for `this`
  bool through_pointer;
  Nodes arguments;          // NULL for a default one
  unsigned first_argument;  // its index in clang's list, which counts an operator's object
} Call;

// emit.c
ValueId emit(Lowering* lowering, Instruction instruction);
ValueId emit_at(Lowering* lowering, const Node* node, Instruction instruction);
ValueId emit_constant(Lowering* lowering, int64_t number);
ValueId emit_unknown(Lowering* lowering);
ValueId emit_arithmetic(Lowering* lowering, Arithmetic operation, ValueId left, ValueId right);
ValueId emit_special(Lowering* lowering, Special special, int axis);
// Marks a read of the thread's place in its block that does not go through `threadIdx`.
void note_hidden_index(Lowering* lowering, const Node* node);
ValueId emit_field(Lowering* lowering, ValueId object, const char* name);
ValueId emit_load(Lowering* lowering, ValueId address);
void emit_store(Lowering* lowering, ValueId address, ValueId value);
// A new variable that holds the value.
ValueId emit_temporary(Lowering* lowering, ValueId value);
int64_t new_labels(Lowering* lowering, unsigned count);
void emit_label(Lowering* lowering, int64_t label, const Node* node);
void emit_jump(Lowering* lowering, int64_t label);
// Goes on at the side where the condition holds, and returns the label of the other.
int64_t emit_if(Lowering* lowering, ValueId condition, const Node* node);
ValueId read_operand(Lowering* lowering, Operand operand);
ValueId operand_address(Lowering* lowering, Operand operand);
void write_operand(Lowering* lowering, Operand target, ValueId value, const Node* node);
int64_t name_number(const char* name);

static inline Operand as_value(ValueId value) { return (Operand){.value = value}; }
static inline Operand as_object(ValueId address) { return (Operand){.address = address}; }
static inline bool outlives_thread(CXCursor variable) {
  return clang_Cursor_hasVarDeclGlobalStorage(variable) == 1 || is_shared_variable(variable);
}
static inline bool is_reference(CXType type) {
  enum CXTypeKind kind = clang_getCanonicalType(type).kind;
  return kind == CXType_LValueReference || kind == CXType_RValueReference;
}

// names.c
int64_t function_id(Unit* unit, CXCursor function);
// The class that a type is or points to, or its template; may be a null cursor.
CXCursor class_of(CXType type);
int64_t class_number(CXCursor class_cursor);
Operand lower_name(Lowering* lowering, const Node* reference);
Operand lower_member(Lowering* lowering, const Node* member);
ValueId this_pointer(Lowering* lowering);
Operand declare_local(Lowering* lowering, CXCursor declaration);
// Also where a template hides them. The name is "" if a macro does.
const char* member_name(const Lowering* lowering, const Node* member, bool* through_pointer);
const Node* expression_child(const Node* node);

// expressions.c, operators.c
Operand lower_expression(Lowering* lowering, const Node* node);
// NULL gives an unknown.
ValueId lower_value(Lowering* lowering, const Node* node);
Operand lower_unary(Lowering* lowering, const Node* node, enum CXUnaryOperatorKind kind,
                    const Node* operand);
Operand lower_binary(Lowering* lowering, const Node* node, enum CXBinaryOperatorKind kind,
                     const Node* left, const Node* right);
Operand lower_subscript(Lowering* lowering, const Node* node, const Node* base, const Node* index);
// Sets up the object, or the reference, at `address`.
void initialise(Lowering* lowering, ValueId address, CXType type, const Node* initialiser);

// calls.c
// `place` is where a constructor builds, or 0.
Operand lower_call(Lowering* lowering, const Node* node, ValueId place);
ValueId object_address(Lowering* lowering, const Call* call);
ValueId argument_value(Lowering* lowering, const Call* call, size_t index);
// Whether the object's class, if any, is one that the tree defines.
bool is_on_own_class(const Lowering* lowering, const Call* call);

// These return false if the call is not one of theirs, and have then emitted nothing.
bool lower_atomic_call(Lowering* lowering, const Call* call, Operand* result);
bool lower_warp_call(Lowering* lowering, const Call* call, Operand* result);
bool lower_group_call(Lowering* lowering, const Call* call, Operand* result);
bool lower_helper_call(Lowering* lowering, const Call* call, Operand* result);
bool lower_library_call(Lowering* lowering, const Call* call, Operand* result);

// helpers.c
void emit_pin(Lowering* lowering, const Call* call);
// Calls a lambda, or another object, with no arguments.
ValueId call_object(Lowering* lowering, const Call* call, const Node* object);
// The FunctionFlags that its use of our runtime gives it.
unsigned helper_flags(const File* file, const Function* function, bool is_lambda);
// Of a resolved call into a library.
bool may_involve_others(Lowering* lowering, const Call* call);

// statements.c, declarations.c, assembly.c, outline.c
void outline_function(Lowering* lowering, const Node* function, bool is_lambda);
void lower_statement(Lowering* lowering, const Node* node);
void lower_declaration(Lowering* lowering, const Node* node);
void lower_assembly(Lowering* lowering, const Node* node);
// Adds the function, or the lambda, to the unit's module.
void lower_function(const Context* context, const Node* function);
