// Types, values and names as LLVM spells them.
#include "writer.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *text(const writer *w, const char *format, ...) {
  va_list arguments, again;
  va_start(arguments, format);
  va_copy(again, arguments);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  char *result = MICA_SCRATCH(w->context, char, size);
  vsnprintf(result, size, format, again);
  va_end(again);
  va_end(arguments);
  return result;
}

void put(const writer *w, const char *piece) {
  mica_buffer_append(w->out, mica_str_from(piece));
}

// Types

static const char *const float_names[] = {
    [MICA_FLOAT_BF16] = "bfloat", [MICA_FLOAT_F16] = "half",     [MICA_FLOAT_F32] = "float",
    [MICA_FLOAT_F64] = "double",  [MICA_FLOAT_F80] = "x86_fp80", [MICA_FLOAT_F128] = "fp128",
};

// A pointer, with each size that the type leaves open.
static const char *memref_text(writer *w, const mica_type *type) {
  const char *sizes = "";
  for (size_t i = 0; i < mica_type_rank(type); i++)
    if (mica_type_shape(type)[i] == MICA_DYNAMIC)
      sizes = text(w, "%s, i64", sizes);
  return *sizes ? text(w, "{ ptr%s }", sizes) : "ptr";
}

const char *type_text(writer *w, const mica_type *type) {
  enum { WIDEST = 1 << 23 };
  const mica_type_kind kind = mica_type_kind_of(type);
  const uint32_t width = mica_type_width(type);
  if ((kind == MICA_TYPE_INTEGER || kind == MICA_TYPE_INDEX) && width && width <= WIDEST)
    return text(w, "i%" PRIu32, width);
  const mica_float_format format = mica_type_float_format(type);
  if (format < MICA_COUNT(float_names) && float_names[format])
    return float_names[format];
  if (kind == MICA_TYPE_FUNCTION)
    return "ptr";
  if (kind == MICA_TYPE_MEMREF && mica_type_rank(type) != MICA_UNRANKED && !mica_type_layout(type) &&
      !mica_type_memory_space(type))
    return memref_text(w, type);
  REFUSE(w, "uses {}, but LLVM IR is written only for scalars and for ranked memrefs with no layout or memory space",
         type);
  return "";
}

// Values

const char *number_text(writer *w, const mica_type *type, const mica_number *number) {
  if (number->format == MICA_FLOAT_F64)
    return text(w, "0x%016" PRIX64, number->bits.words[0]);
  mica_number bits = {0};
  mica_buffer *spelled = mica_buffer_create(mica_context_scratch(w->context));
  mica_number_bitcast(&bits, number, MICA_FLOAT_NONE);
  mica_int_print(&bits, number->width == 1 ? MICA_AS_UNSIGNED : MICA_AS_SIGNED, mica_write_buffer, spelled);
  mica_number_clear(&bits);
  const char *digits = mica_buffer_text(spelled).data;
  return number->format ? text(w, "bitcast (i%" PRIu32 " %s to %s)", number->width, digits, type_text(w, type))
                        : digits;
}

static const char *constant_text(writer *w, const mica_type *type, const mica_attr *constant) {
  mica_number number = {0};
  if (mica_attr_kind_of(constant) == MICA_ATTR_SYMBOL_REF)
    return reference_text(w, constant);
  if (mica_attr_is_poison(constant))
    return "poison";
  if (mica_type_is_shaped(type) || !mica_attr_get_number(constant, &number))
    REFUSE(w, "uses a constant of type {}, which is no scalar", type);
  const char *spelled = w->has_failed ? "" : number_text(w, type, &number);
  mica_number_clear(&number);
  return spelled;
}

size_t number_of(const writer *w, const void *value_or_block) {
  if (!mica_map_get(w->numbers, value_or_block))
    mica_map_set(w->numbers, value_or_block, (void *)(uintptr_t)(mica_map_count(w->numbers) + 1));
  return (uintptr_t)mica_map_get(w->numbers, value_or_block);
}

const char *value_text(writer *w, const mica_value *value) {
  const mica_attr *constant = mica_value_constant(value);
  return constant ? constant_text(w, mica_value_type(value), constant) : text(w, "%%v%zu", number_of(w, value));
}

const char *typed_text(writer *w, const mica_value *value) {
  const char *type = type_text(w, mica_value_type(value));
  return text(w, "%s %s", type, value_text(w, value));
}

// Names

const char *escaped_text(const writer *w, mica_str bytes) {
  mica_buffer *escaped = mica_buffer_create(mica_context_scratch(w->context));
  for (size_t i = 0; i < bytes.size; i++) {
    const unsigned char byte = (unsigned char)bytes.data[i];
    mica_buffer_printf(escaped, byte < ' ' || byte > '~' || byte == '"' || byte == '\\' ? "\\%02X" : "%c", byte);
  }
  return mica_buffer_text(escaped).data;
}

static bool is_local(const mica_op *symbol) {
  const bool is_defined =
      mica_op_region_count(symbol) ? mica_op_entry(symbol, 0) != NULL : mica_op_attr(symbol, "initial_value") != NULL;
  return is_defined && mica_symbol_visibility(symbol) != MICA_PUBLIC;
}

// A private `@sin` must not catch the calls that LLVM makes to the C library's.
const char *symbol_text(writer *w, const mica_op *symbol) {
  const mica_str name = mica_attr_string_value(mica_symbol_name(symbol));
  if (!name.size || strlen(name.data) != name.size)
    REFUSE(w, "uses the name {}, which a linker cannot hold", mica_symbol_name(symbol));
  return text(w, "@\"%s%s\"", is_local(symbol) ? "local." : "", escaped_text(w, name));
}

const char *reference_text(writer *w, const mica_attr *reference) {
  const mica_op *symbol = mica_symbols_resolve(w->symbols, w->op, reference);
  if (!symbol)
    REFUSE(w, "refers to {}, which is not in the module", reference);
  return symbol ? symbol_text(w, symbol) : "";
}

void declare(writer *w, const char *name, const char *line) {
  const mica_attr *key = mica_attr_string(w->context, mica_str_from(name));
  const mica_op *symbol = mica_symbols_find(w->symbols, w->module, key);
  if (!mica_map_set(w->declared, key, key) && (!symbol || is_local(symbol)))
    mica_buffer_printf(w->trailer, "%s\n", line);
}

// Patterns

static const char *resize_text(const mica_op *op, const char *extend) {
  const uint32_t from = mica_type_width(mica_value_type(mica_op_operand(op, 0)));
  const uint32_t to = mica_type_width(mica_value_type(mica_op_result(op, 0)));
  return from < to ? extend : from > to ? "trunc" : "bitcast";
}

static const char *expand(writer *w, const mica_op *op, char letter) {
  static const char *const overflow_flags[] = {"", " nsw", " nuw", " nsw nuw"};
  const mica_type *first = mica_op_operand_count(op) ? mica_value_type(mica_op_operand(op, 0)) : NULL;
  switch (letter) {
  case 'r':
  case 's':
    return value_text(w, mica_op_result(op, letter == 's'));
  case 't':
    return type_text(w, first);
  case 'u':
    return type_text(w, mica_value_type(mica_op_result(op, 0)));
  case 'n':
    return text(w, "%" PRIu32, mica_type_width(first));
  case 'w':
    return text(w, "i%" PRIu32, 2 * mica_type_width(first));
  case 'o':
    return overflow_flags[mica_attr_int_value(mica_op_attr(op, "overflowFlags")) & 3];
  case 'x':
  case 'z':
    return resize_text(op, letter == 'x' ? "sext" : "zext");
  default:
    return value_text(w, mica_op_operand(op, (size_t)(letter - '0')));
  }
}

void write_pattern(writer *w, const mica_op *op, const char *pattern) {
  put(w, "  ");
  for (const char *next = pattern; *next; next++)
    if (*next == '$')
      put(w, expand(w, op, *++next));
    else if (*next == ';')
      put(w, "\n ");
    else
      mica_buffer_append(w->out, (mica_str){next, 1});
  put(w, "\n");
}
