// Chooses which units share a precompiled header, and what goes into it. A group gets the headers
// that half of its members include, of the libraries that all of them use.
#pragma once
#include "base/text.h"

typedef struct {
  size_t request;  // the caller's number for the unit
  Strings headers;
} Member;

typedef VECTOR(Member) Members;

typedef struct {
  Members members;
  Slice includes;  // the text of the header
} HeaderGroup;

typedef VECTOR(HeaderGroup) HeaderGroups;

// A member that is in no group is parsed by itself.
HeaderGroups form_header_groups(Members members);
