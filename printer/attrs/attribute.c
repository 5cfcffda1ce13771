// Builtin attributes, but for those with many elements and the affine ones.
#include "attr/types.h"
#include "attrs/alias.h"
#include "attrs/attrs.h"
#include "definition/schema.h"

static void spell_array(mica_printer *printer, const mica_attr *array) {
  put_char(&printer->out, '[');
  for (size_t i = 0; i < array->child_count && !printer->out.has_failed; i++) {
    put_separator(&printer->out, i);
    print_attr(printer, array->children[i], TYPE_UNLESS_DEFAULT);
  }
  put_char(&printer->out, ']');
}

void print_named_attr(mica_printer *printer, mica_str name, const mica_attr *value) {
  put_keyword_or_quoted(&printer->out, name);
  if (value->kind == MICA_ATTR_UNIT)
    return;
  PUT(&printer->out, " = ");
  print_attr(printer, value, TYPE_ALWAYS);
}

static void spell_dictionary(mica_printer *printer, const mica_attr *dictionary) {
  put_char(&printer->out, '{');
  for (size_t i = 0; i < dictionary->child_count && !printer->out.has_failed; i += 2) {
    put_separator(&printer->out, i);
    print_named_attr(printer, attr_str(dictionary->children[i]), dictionary->children[i + 1]);
  }
  put_char(&printer->out, '}');
}

static void spell_symbol_ref(mica_printer *printer, const mica_attr *reference) {
  for (size_t i = 0; i < reference->child_count; i++) {
    if (i)
      PUT(&printer->out, "::");
    mica_print_symbol_name(printer, attr_str(reference->children[i]));
  }
}

static void spell_dense_array(mica_printer *printer, const mica_attr *array) {
  PUT(&printer->out, "array<");
  mica_print_type(printer, as_type(array->children[0]));
  if (array->size)
    PUT(&printer->out, ": ");
  spell_array_elements(&printer->out, array);
  put_char(&printer->out, '>');
}

static void spell_distinct(mica_printer *printer, const mica_attr *distinct) {
  PUT(&printer->out, "distinct[");
  put_unsigned(&printer->out, printer_distinct_number(printer, distinct));
  PUT(&printer->out, "]<");
  if (distinct->children[0]->kind != MICA_ATTR_UNIT)
    print_attr(printer, distinct->children[0], TYPE_ALWAYS);
  put_char(&printer->out, '>');
}

// Returns the type that is to follow, or NULL.
static const mica_attr *spell_scalar(output *out, const mica_attr *number, typing typed) {
  const mica_type *type = as_type(number->children[0]);
  const scalar_layout *layout = type_scalar_layout(type);
  const bool is_signless = type_kind(type) == MICA_TYPE_INTEGER && layout->signedness == MICA_SIGNLESS;
  if (type_kind(type) == MICA_TYPE_INTEGER && layout->width == 1 && !is_signless) {
    const bool is_set = *(const uint64_t *)attr_bytes(number);
    put_signed(out, layout->signedness == MICA_SIGNED ? -(int64_t)is_set : is_set);
    return as_attr(type);
  }
  const bool is_decimal = spell_number(out, type, attr_bytes(number));
  const bool is_default = (is_signless && layout->width == 64) ||
                          (number->kind == MICA_ATTR_FLOAT && layout->format == MICA_FLOAT_F64 && is_decimal);
  return (is_signless && layout->width == 1) || (is_default && typed == TYPE_UNLESS_DEFAULT) ? NULL : as_attr(type);
}

// Likewise.
static const mica_attr *spell_value(mica_printer *printer, const mica_attr *attr, typing typed) {
  output *out = &printer->out;
  switch ((mica_attr_kind)attr->kind) {
  case MICA_ATTR_INTEGER:
  case MICA_ATTR_FLOAT:
    return spell_scalar(out, attr, typed);
  case MICA_ATTR_STRING:
    put_quoted(out, attr_str(attr));
    return attr->child_count ? attr->children[0] : NULL;
  case MICA_ATTR_DENSE:
  case MICA_ATTR_DENSE_STRINGS:
  case MICA_ATTR_DENSE_RESOURCE:
  case MICA_ATTR_SPARSE:
    spell_elements(printer, attr);
    return attr->children[0];
  case MICA_ATTR_ENUM:
  case MICA_ATTR_DIALECT:
  case MICA_ATTR_OPAQUE:
    spell_dialect_attr(printer, attr);
    return attr->kind == MICA_ATTR_OPAQUE || schema_has_trailing_type(attr->class->schema)
               ? as_attr(mica_attr_type(attr))
               : NULL;
  case MICA_ATTR_TYPE:
    spell_type(printer, as_type(attr));
    return NULL;
  case MICA_ATTR_ARRAY:
    spell_array(printer, attr);
    return NULL;
  case MICA_ATTR_DICTIONARY:
    spell_dictionary(printer, attr);
    return NULL;
  case MICA_ATTR_SYMBOL_REF:
    spell_symbol_ref(printer, attr);
    return NULL;
  case MICA_ATTR_DENSE_ARRAY:
    spell_dense_array(printer, attr);
    return NULL;
  case MICA_ATTR_AFFINE_EXPR:
  case MICA_ATTR_AFFINE_MAP:
  case MICA_ATTR_AFFINE_SET:
    spell_affine(out, attr);
    return NULL;
  case MICA_ATTR_STRIDED:
    spell_strided(out, attr);
    return NULL;
  case MICA_ATTR_DISTINCT:
    spell_distinct(printer, attr);
    return NULL;
  case MICA_ATTR_LOCATION:
    spell_loc(printer, mica_attr_as_loc(attr));
    return NULL;
  default:
    PUT(out, "unit");
    return NULL;
  }
}

void spell_attr(mica_printer *printer, const mica_attr *attr, typing typed) {
  paint_begin(printer, attr->kind == MICA_ATTR_TYPE ? PAINT_TYPE : PAINT_ATTR);
  const mica_type *type = as_type(spell_value(printer, attr, typed));
  paint_end(printer);
  if (!type || typed == TYPE_NEVER || type_kind(type) == MICA_TYPE_NONE)
    return;
  PUT(&printer->out, " : ");
  mica_print_type(printer, type);
}

// Whether an attribute is short and likely to come again.
static bool is_worth_caching(const mica_attr *attr) {
  return attr->size <= CACHED_TEXT_SIZE && (attr->kind == MICA_ATTR_INTEGER || attr->kind == MICA_ATTR_FLOAT ||
                                            attr->kind == MICA_ATTR_DENSE_ARRAY || attr->kind == MICA_ATTR_ENUM);
}

static void print_through_cache(mica_printer *printer, const mica_attr *attr) {
  if (put_cached(&printer->out, printer->cache, attr))
    return;
  const size_t start = output_hold(&printer->out);
  spell_attr(printer, attr, TYPE_ALWAYS);
  cache_held_text(printer->cache, attr, &printer->out, start);
}

void print_attr(mica_printer *printer, const mica_attr *attr, typing typed) {
  if (UNLIKELY(!attr))
    print_fault(printer, "null attribute");
  else if (attr->kind == MICA_ATTR_TYPE)
    mica_print_type(printer, as_type(attr));
  else if (printer->is_rehearsing)
    alias_visit(printer, attr);
  else if (typed == TYPE_ALWAYS && is_worth_caching(attr) && can_use_cache(printer))
    print_through_cache(printer, attr);
  else if (!print_alias(printer, attr))
    spell_attr(printer, attr, typed);
}

void mica_print_attr(mica_printer *printer, const mica_attr *attr) {
  print_attr(printer, attr, TYPE_ALWAYS);
}

void mica_print_attr_without_type(mica_printer *printer, const mica_attr *attr) {
  print_attr(printer, attr, TYPE_NEVER);
}
