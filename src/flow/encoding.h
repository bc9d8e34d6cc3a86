// A Module as JSON, for the way from a parse's worker, and for the cache.
#pragma once
#include "base/json.h"
#include "flow/ir.h"

json_t* encode_module(const Module* module);
// Leaves out any function that is malformed, as one from a damaged cache may be.
Module decode_module(const json_t* encoded, size_t file_count);
