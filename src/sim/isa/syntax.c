#include "sim/isa/syntax.h"

#include <ctype.h>
#include <stdlib.h>

#include "sim/isa/numbers.h"
#include "sim/isa/wave.h"

Operand scalar_register(unsigned index, unsigned registers) {
  return (Operand){
      .kind = OPERAND_SCALAR, .index = (uint16_t)index, .registers = (uint8_t)registers};
}

static bool parse_name(const char* text, Operand* operand) {
  static const struct {
    const char* name;
    unsigned index;
    unsigned registers;
  } names[] = {
      {"vcc", REGISTER_VCC, 2},
      {"vcc_lo", REGISTER_VCC, 1},
      {"vcc_hi", REGISTER_VCC + 1, 1},
      {"exec", REGISTER_EXEC, 2},
      {"exec_lo", REGISTER_EXEC, 1},
      {"exec_hi", REGISTER_EXEC + 1, 1},
      {"m0", REGISTER_M0, 1},
      {"null", REGISTER_NULL, 2},
      {"src_scc", REGISTER_SCC, 1},
      {"flat_scratch", REGISTER_FLAT_SCRATCH, 2},
      {"flat_scratch_lo", REGISTER_FLAT_SCRATCH, 1},
      {"flat_scratch_hi", REGISTER_FLAT_SCRATCH + 1, 1},
  };
  for (size_t i = 0; i < COUNT(names); i++) {
    if (strcmp(text, names[i].name) != 0) continue;
    *operand = scalar_register(names[i].index, names[i].registers);
    return true;
  }
  if (!is_one_of(text, "off src_shared_base src_private_base")) return false;
  *operand = (Operand){0};
  if (*text == 'o') return true;
  operand->kind = OPERAND_CONSTANT;
  operand->bits = strstr(text, "shared") ? SHARED_APERTURE : PRIVATE_APERTURE;
  return true;
}

// v3, s[4:7], v1.h, a0 or ttmp9.
static bool parse_register(const char* text, Operand* operand) {
  Operand found = {.kind = OPERAND_SCALAR};
  if (skip_prefix(&text, "ttmp")) {
    found.index = REGISTER_TRAP_TEMPORARY;
  } else if (*text == 'v' || *text == 'a') {
    found = (Operand){.kind = OPERAND_VECTOR, .index = *text++ == 'a' ? FIRST_ACCUMULATOR : 0};
  } else if (!skip_prefix(&text, "s")) {
    return false;
  }
  bool is_range = skip_prefix(&text, "[");
  if (!isdigit((unsigned char)*text)) return false;
  char* end = NULL;
  unsigned long first = strtoul(text, &end, 10);
  unsigned long last = is_range ? strtoul(end + 1, &end, 10) : first;
  found.index += (uint16_t)first;
  found.registers = (uint8_t)(last - first + 1);
  if (!strcmp(end, ".h")) found.shift = 16;
  *operand = found;
  return !*end || is_one_of(end, "] .l .h");
}

static bool parse_constant(const char* text, Operand* operand) {
  bool is_literal = skip_prefix(&text, "lit(") || strstr(text, "0x");
  if (!isdigit((unsigned char)text[*text == '-'])) return false;
  if (strchr(text, '.')) {
    *operand = (Operand){.kind = OPERAND_INLINE_FLOAT};
    // strtod would obey the program's locale.
    char* end = NULL;
    double scale = 1;
    double digits = (double)labs(strtol(text, &end, 10));
    for (end++; isdigit((unsigned char)*end); end++) digits += (*end - '0') / (scale *= 10);
    bool is_inverse_of_two_pi = digits < 0.25 && digits > 0;
    operand->real = is_inverse_of_two_pi ? 0x1.45f306dc9c882p-3 : digits;
    if (*text == '-') operand->real = -operand->real;
    return true;
  }
  *operand = (Operand){.kind = is_literal ? OPERAND_LITERAL : OPERAND_INLINE_INTEGER,
                       .bits = strtoull(text, NULL, 0)};
  return true;
}

static bool parse_operand(const char* text, Operand* operand) {
  bool negates =
      skip_prefix(&text, "neg(") || (!isdigit((unsigned char)text[1]) && skip_prefix(&text, "-"));
  bool takes_absolute = skip_prefix(&text, "|");
  bool extends_sign = skip_prefix(&text, "sext(");
  char core[32] = {0};
  memcpy(core, text, smaller(strcspn(text, "|)"), sizeof core - 1));
  if (!parse_register(core, operand) && !parse_name(core, operand) &&
      !parse_constant(core, operand)) {
    return false;
  }
  operand->negates = negates;
  operand->takes_absolute = takes_absolute;
  operand->rest = extends_sign ? REST_SIGN : REST_ZERO;
  return true;
}

// Words end at a space or a comma outside brackets.
static char* next_word(char** text) {
  char* word = *text + strspn(*text, " ,");
  char* end = word;
  for (int depth = 0; *end && (depth || (*end != ' ' && *end != ',')); end++) {
    depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
  }
  *text = end + (*end != 0);
  *end = 0;
  return *word ? word : NULL;
}

bool parse_syntax(char* text, Syntax* syntax) {
  char* mnemonic = syntax->mnemonic = next_word(&text);
  if (!mnemonic) return false;
  static const char* const encodings[] = {"_dpp", "_sdwa", "_e32", "_e64"};
  for (size_t i = 0; i < COUNT(encodings); i++) cut_suffix(mnemonic, encodings[i]);
  for (char* word; (word = next_word(&text));) {
    if (syntax->operand_count == MOST_OPERANDS || syntax->modifier_count == MOST_MODIFIERS) {
      return false;
    }
    if (parse_operand(word, &syntax->operands[syntax->operand_count])) {
      syntax->operand_count++;
      continue;
    }
    char* end = word + strcspn(word, ":(");
    syntax->modifiers[syntax->modifier_count++] = (Modifier){word, end + (*end != 0), false};
    *end = 0;
  }
  syntax->operands[smaller(syntax->operand_count, MOST_OPERANDS - 1)] = (Operand){0};
  return true;
}

const char* take_modifier(Syntax* syntax, const char* name) {
  for (unsigned i = 0; i < syntax->modifier_count; i++) {
    Modifier* modifier = &syntax->modifiers[i];
    if (strcmp(modifier->name, name) != 0) continue;
    modifier->is_taken = true;
    return modifier->value;
  }
  return NULL;
}

long take_number(Syntax* syntax, const char* name, long otherwise) {
  const char* value = take_modifier(syntax, name);
  return value ? strtol(value, NULL, 0) : otherwise;
}

unsigned take_list(Syntax* syntax, const char* name, uint8_t numbers[8]) {
  const char* value = take_modifier(syntax, name);
  unsigned count = 0;
  for (; value && *value && count < 8; value++) {
    if (isdigit((unsigned char)*value)) numbers[count++] = (uint8_t)(*value - '0');
  }
  return count;
}

void take_all_modifiers(Syntax* syntax) { syntax->modifier_count = 0; }

bool all_modifiers_taken(const Syntax* syntax) {
  for (unsigned i = 0; i < syntax->modifier_count; i++) {
    if (!syntax->modifiers[i].is_taken) return false;
  }
  return true;
}

static uint64_t bits_of_constant(const Operand* operand, Type type) {
  if (operand->kind == OPERAND_INLINE_FLOAT) {
    if (type == TYPE_F16 || type == TYPE_MIX || type == TYPE_H16)
      return half_from_double(operand->real);
    return is_wide(type) ? operand->bits : bits_of_float((float)operand->real);
  }
  // A literal has 32 bits: the upper ones of a double, and the lower ones of an integer.
  if (operand->kind == OPERAND_LITERAL && operand->bits <= UINT32_MAX) {
    if (type == TYPE_F64) return operand->bits << 32;
    if (type == TYPE_I64) return (uint64_t)(int64_t)(int32_t)operand->bits;
  }
  return is_wide(type) || type == TYPE_MASK ? operand->bits : (uint32_t)operand->bits;
}

Operand typed_source(Operand operand, Type type) {
  operand.type = type;
  bool is_register = operand.kind == OPERAND_SCALAR || operand.kind == OPERAND_VECTOR;
  if (operand.kind == OPERAND_SCALAR && operand.index == REGISTER_NULL) is_register = false;
  if (!is_register) {
    operand.bits = bits_of_constant(&operand, type);
    operand.kind = OPERAND_CONSTANT;
  }
  return operand;
}
