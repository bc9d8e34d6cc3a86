// libclang's cursors as a plain tree, and the small questions that every pass asks of them.
#pragma once
#include <clang-c/Index.h>

#include "base/text.h"

typedef struct Node {
  CXCursor cursor;
  enum CXCursorKind kind;
  struct Node* parent;
  struct Node* first;  // child
  struct Node* last;
  struct Node* next;  // sibling
} Node;

typedef VECTOR(const Node*) Nodes;
typedef VECTOR(CXCursor) Cursors;

#define EACH_CHILD(child, node) \
  for (const Node* child = (node)->first; child; (child) = (child)->next)

Node* build_tree(CXCursor cursor);
Cursors children_of(CXCursor cursor);
// Also those of a template's instantiation, which has no children.
Cursors fields_of(CXType type);
// The child that holds a call's argument. NULL for a default argument.
const Node* argument_node(const Node* call, unsigned index);
// The object that a member function is called on, or NULL.
const Node* called_object(const Node* call);
// Whether a function's name is there to call it, and not for its address.
bool is_callee(const Node* node);
// Looks through parentheses and implicit conversions.
const Node* without_wrapping(const Node* node);

// Copies the string and releases it.
const char* take_string(CXString string);
const char* name_of(CXCursor cursor);
const char* usr_of(CXCursor cursor);
// The outermost namespace around a declaration, or "".
const char* outer_namespace(CXCursor cursor);
// The canonical type, without const and volatile.
CXType plain_type(CXType type);
// Whether it is a pointer or a reference.
bool is_indirect(CXType type);
// The plain type behind pointers, references and arrays.
CXType innermost_type(CXType type);
// Whether a template's arguments have yet to say what the type is.
bool is_dependent(CXType type);
// 0 if it is not known.
long long size_of(CXType type);
bool evaluate_integer(CXCursor expression, long long* value);

bool is_loop(const Node* node);
bool is_function(enum CXCursorKind kind);
bool is_class(enum CXCursorKind kind);
bool is_alias(enum CXCursorKind kind);
// Whether a template was instantiated to make the declaration or its class.
bool is_instantiation(CXCursor cursor);
// Whether the declaration is a template, or inside one.
bool is_pattern(CXCursor cursor);

typedef struct {
  bool host;
  bool device;  // also a variable that is __shared__ or __constant__
  bool kernel;
} Attributes;

Attributes attributes_of(CXCursor cursor);
