// Scalar types, tuples, functions and type variables.
#include "attr/store.h"

#include "context/missing.h"
#include "definition/schema.h"
#include "lattice/lattice.h"

#include <string.h>

mica_type_kind mica_type_kind_of(const mica_type *type) {
  return type ? type_kind(type) : MICA_TYPE_NULL;
}

mica_context *mica_type_context(const mica_type *type) {
  return type ? type_context(type) : NULL;
}

const mica_attr *mica_type_as_attr(const mica_type *type) {
  return as_attr(type);
}

const mica_type *mica_attr_as_type(const mica_attr *attr) {
  return attr_is(attr, MICA_ATTR_TYPE) ? as_type(attr) : NULL;
}

static NOINLINE const mica_attr *make_scalar(mica_context *context, mica_type_kind kind, scalar_layout layout) {
  return as_attr(type_make(context, kind, NULL, 0, &layout, sizeof layout));
}

static NOINLINE const mica_type *make_integer(mica_context *context, uint32_t width, mica_signedness signedness) {
  if ((unsigned)signedness > MICA_UNSIGNED)
    return REFUSE(context, "{} is no mica_signedness", signedness);
  if (width > MICA_INT_MAX_WIDTH)
    return REFUSE(context, "an integer type may have at most {} bits", MICA_INT_MAX_WIDTH);
  const mica_attr *type =
      make_scalar(context, MICA_TYPE_INTEGER, (scalar_layout){width, .signedness = (uint16_t)signedness});
  return as_type(width < TABLED_WIDTHS ? slot_fill(&context->attrs->integers[signedness][width], type) : type);
}

const mica_type *mica_type_integer(mica_context *context, uint32_t width, mica_signedness signedness) {
  const bool is_tabled = (unsigned)signedness <= MICA_UNSIGNED && width < TABLED_WIDTHS;
  const mica_attr *known = is_tabled ? slot_read(&context->attrs->integers[signedness][width]) : NULL;
  return LIKELY(known) ? as_type(known) : make_integer(context, width, signedness);
}

const mica_type *mica_type_int(mica_context *context, uint32_t width) {
  return mica_type_integer(context, width, MICA_SIGNLESS);
}

const mica_type *mica_type_index(mica_context *context) {
  return as_type(context->attrs->index);
}

const mica_type *mica_type_float(mica_context *context, mica_float_format format) {
  if (UNLIKELY(format == MICA_FLOAT_NONE || (unsigned)format >= FLOAT_FORMAT_COUNT))
    return REFUSE(context, "{} is no float format", format);
  attr_slot *slot = &context->attrs->floats[format];
  if (UNLIKELY(!slot_read(slot)))
    slot_fill(slot, make_scalar(context, MICA_TYPE_FLOAT,
                                (scalar_layout){mica_float_format_width(format), .format = (uint16_t)format}));
  return as_type(slot_read(slot));
}

const mica_type *mica_type_none(mica_context *context) {
  return as_type(context->attrs->none);
}

const mica_type *mica_type_complex(const mica_type *element) {
  if (!element)
    return NULL;
  const mica_attr *child = as_attr(element);
  const mica_type_kind kind = type_kind(element);
  if (kind != MICA_TYPE_INTEGER && kind != MICA_TYPE_FLOAT && kind != MICA_TYPE_VARIABLE)
    return REFUSE(type_context(element), "the parts of a complex number must be integers or floats, not {}", element);
  return type_make(type_context(element), MICA_TYPE_COMPLEX, &child, 1, NULL, 0);
}

uint32_t mica_type_width(const mica_type *type) {
  return type && type_is_number(type) ? type_scalar_layout(type)->width : 0;
}

mica_signedness mica_type_signedness(const mica_type *type) {
  return type_is(type, MICA_TYPE_INTEGER) ? type_scalar_layout(type)->signedness : MICA_SIGNLESS;
}

mica_float_format mica_type_float_format(const mica_type *type) {
  return type_is(type, MICA_TYPE_FLOAT) ? type_scalar_layout(type)->format : MICA_FLOAT_NONE;
}

bool mica_type_is_int(const mica_type *type, uint32_t width) {
  return type_is(type, MICA_TYPE_INTEGER) && type_scalar_layout(type)->width == width &&
         type_scalar_layout(type)->signedness == MICA_SIGNLESS;
}

const mica_type *mica_type_tuple(mica_context *context, const mica_type *const *members, size_t count) {
  if (!GIVEN_ARRAY(context, members, count))
    return NULL;
  const mica_attr *const *children = (const mica_attr *const *)members;
  return attrs_are_present(children, count) ? type_make(context, MICA_TYPE_TUPLE, children, count, NULL, 0) : NULL;
}

const mica_type *mica_type_function(mica_context *context, const mica_type *const *inputs, size_t input_count,
                                    const mica_type *const *results, size_t result_count) {
  if (!GIVEN_ARRAY(context, inputs, input_count) || !GIVEN_ARRAY(context, results, result_count))
    return NULL;
  const size_t count = input_count + result_count;
  const uint32_t split = (uint32_t)input_count;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  const mica_attr **children = arena_take(scratch, count * sizeof *children);
  for (size_t i = 0; i < count; i++)
    children[i] = as_attr(i < input_count ? inputs[i] : results[i - input_count]);
  const mica_type *function = attrs_are_present(children, count)
                                  ? type_make(context, MICA_TYPE_FUNCTION, children, count, &split, sizeof split)
                                  : NULL;
  arena_rewind(scratch, mark);
  return function;
}

size_t mica_type_input_count(const mica_type *function) {
  return type_is(function, MICA_TYPE_FUNCTION) ? *(const uint32_t *)attr_bytes(as_attr(function)) : 0;
}

const mica_type *const *mica_type_inputs(const mica_type *function) {
  return type_is(function, MICA_TYPE_FUNCTION) ? (const mica_type *const *)as_attr(function)->children : NULL;
}

size_t mica_type_result_count(const mica_type *function) {
  return type_is(function, MICA_TYPE_FUNCTION) ? as_attr(function)->child_count - mica_type_input_count(function) : 0;
}

const mica_type *const *mica_type_results(const mica_type *function) {
  return type_is(function, MICA_TYPE_FUNCTION) ? mica_type_inputs(function) + mica_type_input_count(function) : NULL;
}

// A dialect's type gets a leaf of its own name only when its table is compiled.
static const lattice_entry *find_bound(mica_context *context, mica_str id) {
  if (!lattice_find(context, id) && schema_exists(context, true, id))
    schema_get(context, true, id, MICA_LOC_UNKNOWN);
  return lattice_find(context, id);
}

const mica_type *mica_type_variable(mica_context *context, mica_str name, const char *bound) {
  WARN_IF_NULL(context, bound);
  const mica_str id = mica_str_from(bound ? bound : "any");
  if (!find_bound(context, id))
    return REFUSE(context, "a type variable cannot be bounded by '{}', which is no node of the type lattice", id);
  const mica_attr *children[] = {mica_attr_string(context, name), mica_attr_string(context, id)};
  return children[0] ? type_make(context, MICA_TYPE_VARIABLE, children, 2, NULL, 0) : NULL;
}

mica_str mica_type_variable_name(const mica_type *variable) {
  return type_is(variable, MICA_TYPE_VARIABLE) ? attr_str(as_attr(variable)->children[0]) : MICA_STR("");
}

const char *mica_type_variable_bound(const mica_type *variable) {
  return type_is(variable, MICA_TYPE_VARIABLE) ? attr_bytes(as_attr(variable)->children[1]) : NULL;
}
