// Turns PTX into a C++ lambda whose parameters are the statement's operands. Called in place, it
// evaluates each operand once and is valid wherever the statement was.
#pragma once
#include "tree/ptx.h"

typedef struct {
  Strings constraints;  // outputs first
  size_t output_count;
  bool is_volatile;
  bool clobbers_memory;
} PtxInterface;

// One of the two is NULL.
typedef struct {
  const char* lambda;
  const char* unsupported;  // the first instruction that has no translation
} PtxTranslation;

// Takes any text.
PtxTranslation translate_ptx(const char* text, const PtxInterface* interface);
