// Recognises the atomic classes in clang's types and declarations.
#pragma once
#include "analysis/parse/syntax.h"
#include "analysis/parse/unit.h"

// Whether this is one of std's own atomic classes, aliases or functions.
bool is_std_atomic_declaration(CXCursor cursor);
// Nonzero if a std atomic is part of the type, through pointers and template arguments too. Atomics
// of one value type give one number.
NodeId atomic_in_type(Unit* unit, CXType type);
// The same for the template arguments of a function and of the classes around it.
NodeId atomic_in_template_arguments(Unit* unit, CXCursor function);
// The `atomic`, `atomic_ref` or `atomic_flag` of std or cuda that a type is or points to; or a
// null cursor.
CXCursor atomic_class_of(CXType type);
// Of a class, or of its template.
bool is_atomic_class(CXCursor declaration);
