// What a variable holds while it is being promoted, and the values that have no effect.
#pragma once
#include "base/map.h"
#include "flow/body.h"

// Makes the values of a promoted body. Equal values without an effect are made once.
typedef struct {
  Body body;
  const Body* expanded;  // for the order of blocks
  Map made;
  Map member_names;
} Maker;

ValueId add_value(Maker* maker, Instruction instruction, BlockId block, uint32_t frame);
ValueId pure_value(Maker* maker, Instruction instruction);
// Some function of both. Either may be 0.
ValueId blend(Maker* maker, ValueId left, ValueId right);

typedef struct {
  int64_t key;  // a member's number, or an element's offset
  const struct Content* content;
} Member;

// A value, with the members that were set since. It never changes.
typedef struct Content {
  ValueId whole;
  size_t member_count;
  Member members[];
} Content;

enum { LONGEST_PATH = 6 };

typedef struct {
  size_t length;
  int64_t keys[LONGEST_PATH];
} Path;

const Content* plain_content(ValueId value);
const Content* member_content(Maker* maker, const Content* content, int64_t key);
const Content* content_at(Maker* maker, const Content* content, const Path* path);
const Content* with_member(const Content* content, int64_t key, const Content* member);
const Content* with_whole(const Content* content, ValueId whole);
const Content* with_content_at(Maker* maker, const Content* content, const Path* path,
                               const Content* part);
// One value that depends on all of it.
ValueId flatten(Maker* maker, const Content* content);
