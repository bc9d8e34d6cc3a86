#include "flow/contents.h"

#include "flow/terms.h"

ValueId add_value(Maker* maker, Instruction instruction, BlockId block, uint32_t frame) {
  PUSH(maker->body.values, (Value){.is = instruction, .block = block, .frame = frame});
  ValueId id = (ValueId)maker->body.values.count - 1;
  PUSH(maker->body.blocks.items[block].code, id);
  return id;
}

static ValueId constant_value(Maker* maker, int64_t number) {
  return pure_value(maker, (Instruction){.opcode = I_CONSTANT, .number = number});
}

static bool is_index(const Instruction* instruction) {
  return instruction->opcode == I_ARITHMETIC && instruction->detail == A_INDEX;
}

// Leaves every address in an array as one index into it. Returns 0 if there is nothing to simplify.
static ValueId simplified_address(Maker* maker, Instruction address) {
  Instruction base = *instruction_at(&maker->body, address.operands[0]);
  if (address.detail == A_DECAY) {
    if (is_index(&base)) return address.operands[0];
    address.operands[1] = constant_value(maker, 0);
    address.detail = A_INDEX;
    address.number = 1;
    return pure_value(maker, address);
  }
  if (address.number) return 0;
  if (is_constant_value(&maker->body, address.operands[1], 0)) return address.operands[0];
  if (!is_index(&base)) return 0;
  base.operands[1] =
      pure_value(maker, (Instruction){.opcode = I_ARITHMETIC,
                                      .detail = A_ADD,
                                      .operands = {base.operands[1], address.operands[1]}});
  base.number = 1;
  return pure_value(maker, base);
}

static ValueId simplified(Maker* maker, Instruction instruction) {
  if (instruction.opcode != I_ARITHMETIC) return 0;
  if (instruction.detail == A_DECAY || instruction.detail == A_INDEX)
    return simplified_address(maker, instruction);
  Term terms[2];
  for (size_t i = 0; i < 2; i++) {
    const Instruction* operand = instruction_at(&maker->body, instruction.operands[i]);
    terms[i] = operand->opcode == I_CONSTANT ? constant_term(operand->number)
                                             : unknown_term(mix(0, instruction.operands[i]), 0);
  }
  Term result = evaluate_pure(&instruction, terms[0], terms[1]);
  return is_constant(result) ? constant_value(maker, result.offset) : 0;
}

ValueId pure_value(Maker* maker, Instruction instruction) {
  const uint64_t key[] = {instruction.opcode | instruction.detail << 8,
                          (uint64_t)instruction.number,
                          instruction.operands[0] | (uint64_t)instruction.operands[1] << 32};
  ValueId* known = map_get_or_new(&maker->made, KEY_OF(key), sizeof(ValueId));
  if (!*known) *known = simplified(maker, instruction);
  if (*known) return *known;
  BlockId home = ENTRY_BLOCK;
  for (size_t i = 0; i < 2; i++) {
    BlockId block = block_of(&maker->body, instruction.operands[i]);
    if (block_at(maker->expanded, block)->rank > block_at(maker->expanded, home)->rank)
      home = block;
  }
  *known = add_value(maker, instruction, home, 0);
  return *known;
}

ValueId blend(Maker* maker, ValueId left, ValueId right) {
  if (!left || !right) return left ? left : right;
  return pure_value(maker, (Instruction){.opcode = I_ARITHMETIC, .operands = {left, right}});
}

static Content* new_content(ValueId whole, size_t room) {
  Content* content = allocate(sizeof(Content) + room * sizeof(Member));
  content->whole = whole;
  return content;
}

const Content* plain_content(ValueId value) { return new_content(value, 0); }

const Content* member_content(Maker* maker, const Content* content, int64_t key) {
  for (size_t i = 0; i < content->member_count; i++) {
    if (content->members[i].key == key) return content->members[i].content;
  }
  // `{}` sets every member to zero.
  if (is_constant_value(&maker->body, content->whole, 0)) return plain_content(content->whole);
  return plain_content(
      pure_value(maker, (Instruction){.opcode = I_EXTRACT,
                                      .number = key,
                                      .operands = {content->whole},
                                      .name = map_get(&maker->member_names, KEY_OF(key))}));
}

const Content* content_at(Maker* maker, const Content* content, const Path* path) {
  for (size_t i = 0; i < path->length; i++) content = member_content(maker, content, path->keys[i]);
  return content;
}

const Content* with_member(const Content* content, int64_t key, const Content* member) {
  Content* result = new_content(content->whole, content->member_count + 1);
  bool replaced = false;
  for (size_t i = 0; i < content->member_count; i++) {
    bool matches = content->members[i].key == key;
    result->members[result->member_count++] = matches ? (Member){key, member} : content->members[i];
    replaced |= matches;
  }
  if (!replaced) result->members[result->member_count++] = (Member){key, member};
  return result;
}

const Content* with_whole(const Content* content, ValueId whole) {
  Content* result = new_content(whole, content->member_count);
  result->member_count = content->member_count;
  memcpy(result->members, content->members, content->member_count * sizeof(Member));
  return result;
}

static const Content* replaced_from(Maker* maker, const Content* content, const Path* path,
                                    size_t depth, const Content* part) {
  if (depth == path->length) return part;
  int64_t key = path->keys[depth];
  if (depth + 1 < path->length)
    part = replaced_from(maker, member_content(maker, content, key), path, depth + 1, part);
  return with_member(content, key, part);
}

const Content* with_content_at(Maker* maker, const Content* content, const Path* path,
                               const Content* part) {
  return replaced_from(maker, content, path, 0, part);
}

ValueId flatten(Maker* maker, const Content* content) {
  bool is_unset = instruction_at(&maker->body, content->whole)->opcode == I_UNKNOWN ||
                  is_constant_value(&maker->body, content->whole, 0);
  ValueId value = content->member_count && is_unset ? 0 : content->whole;
  for (size_t i = 0; i < content->member_count; i++)
    value = blend(maker, value, flatten(maker, content->members[i].content));
  return value;
}
