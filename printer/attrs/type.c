// Builtin types.
#include "attr/types.h"
#include "attrs/alias.h"
#include "attrs/attrs.h"
#include "context/missing.h"

static void put_size(output *out, int64_t size) {
  if (size == MICA_DYNAMIC)
    put_char(out, '?');
  else
    put_signed(out, size);
}

static void put_dimensions(output *out, const int64_t *sizes, const bool *scalable, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const bool is_scalable = scalable && scalable[i];
    put_short(out, "[", is_scalable);
    put_size(out, sizes[i]);
    put_short(out, "]", is_scalable);
    put_char(out, 'x');
  }
}

static void spell_shaped(mica_printer *printer, const char *opening, const mica_type *type) {
  output *out = &printer->out;
  const shaped_layout *layout = type_shaped_layout(type);
  put_text(out, opening);
  if (layout->rank == MICA_UNRANKED)
    PUT(out, "*x");
  else
    put_dimensions(out, layout->sizes, type_kind(type) == MICA_TYPE_VECTOR ? type_scalable_flags(type) : NULL,
                   layout->rank);
  mica_print_type(printer, type_element(type));
  for (size_t i = SHAPED_ENCODING; i < as_attr(type)->child_count; i++) {
    if (!as_attr(type)->children[i])
      continue;
    PUT(out, ", ");
    print_attr(printer, as_attr(type)->children[i],
               type_kind(type) == MICA_TYPE_MEMREF ? TYPE_UNLESS_DEFAULT : TYPE_ALWAYS);
  }
  put_char(out, '>');
}

static void spell_members(mica_printer *printer, const char *opening, const mica_type *type) {
  put_text(&printer->out, opening);
  mica_print_types(printer, (const mica_type *const *)as_attr(type)->children, as_attr(type)->child_count);
  put_char(&printer->out, '>');
}

static void spell_function(mica_printer *printer, const mica_type *type) {
  put_char(&printer->out, '(');
  mica_print_types(printer, mica_type_inputs(type), mica_type_input_count(type));
  PUT(&printer->out, ") -> ");
  mica_print_result_types(printer, mica_type_results(type), mica_type_result_count(type));
}

static void spell_integer(output *out, const scalar_layout *layout) {
  if (layout->signedness != MICA_SIGNLESS)
    put_char(out, layout->signedness == MICA_SIGNED ? 's' : 'u');
  put_char(out, 'i');
  put_unsigned(out, layout->width);
}

static void spell_variable(output *out, const mica_type *type) {
  if (type_is_unknown(type)) {
    PUT(out, "!builtin.unknown<");
  } else {
    PUT(out, "!builtin.var<");
    put_quoted(out, mica_type_variable_name(type));
    PUT(out, ", ");
  }
  put_text(out, mica_type_variable_bound(type));
  put_char(out, '>');
}

void spell_type(mica_printer *printer, const mica_type *type) {
  output *out = &printer->out;
  switch (type_kind(type)) {
  case MICA_TYPE_INTEGER:
    spell_integer(out, type_scalar_layout(type));
    break;
  case MICA_TYPE_INDEX:
    PUT(out, "index");
    break;
  case MICA_TYPE_FLOAT:
    put_text(out, mica_float_format_name(type_scalar_layout(type)->format));
    break;
  case MICA_TYPE_NONE:
    PUT(out, "none");
    break;
  case MICA_TYPE_COMPLEX:
    spell_members(printer, "complex<", type);
    break;
  case MICA_TYPE_TUPLE:
    spell_members(printer, "tuple<", type);
    break;
  case MICA_TYPE_FUNCTION:
    spell_function(printer, type);
    break;
  case MICA_TYPE_VECTOR:
    spell_shaped(printer, "vector<", type);
    break;
  case MICA_TYPE_TENSOR:
    spell_shaped(printer, "tensor<", type);
    break;
  case MICA_TYPE_MEMREF:
    spell_shaped(printer, "memref<", type);
    break;
  case MICA_TYPE_VARIABLE:
    spell_variable(out, type);
    break;
  default:
    spell_dialect_attr(printer, as_attr(type));
  }
}

static void print_whole_type(mica_printer *printer, const mica_type *type) {
  paint_begin(printer, PAINT_TYPE);
  if (!print_alias(printer, as_attr(type)))
    spell_type(printer, type);
  paint_end(printer);
}

static void print_and_keep(mica_printer *printer, const mica_type *type) {
  enum { MOST_LONG_TEXTS = 256, LONGEST_KEPT = 4096 };
  const size_t start = output_hold(&printer->out);
  print_whole_type(printer, type);
  const mica_str text = output_since(&printer->out, start);
  if (memchr(text.data, '\n', text.size)) { // Its lines are indented as the op is.
    output_release(&printer->out);
    return;
  }
  cache_held_text(printer->cache, type, &printer->out, start);
  if (text.size <= CACHED_TEXT_SIZE || text.size > LONGEST_KEPT)
    return;
  if (!printer->long_texts)
    printer->long_texts = mica_map_create(printer->arena);
  if (mica_map_count(printer->long_texts) < MOST_LONG_TEXTS) {
    mica_str *kept = MICA_NEW(printer->arena, mica_str, 1);
    *kept = mica_arena_copy(printer->arena, text);
    mica_map_set(printer->long_texts, type, kept);
  }
}

void print_uncached_type(mica_printer *printer, const mica_type *type) {
  // Nested types can have a text of any length, which must not be held in the buffer.
  enum { HELD_DEPTH = 6 };
  const mica_str *kept;
  if (!type)
    print_fault(printer, "null type");
  else if (printer->is_rehearsing)
    alias_visit(printer, as_attr(type));
  else if (!can_use_cache(printer) || as_attr(type)->depth > HELD_DEPTH)
    print_whole_type(printer, type);
  else if (printer->long_texts && (kept = mica_map_get(printer->long_texts, type)))
    put_str(&printer->out, *kept);
  else
    print_and_keep(printer, type);
}

void mica_print_type(mica_printer *printer, const mica_type *type) {
  if (can_use_cache(printer))
    print_type(printer, type);
  else
    print_uncached_type(printer, type);
}

void mica_print_types(mica_printer *printer, const mica_type *const *types, size_t count) {
  if (!GIVEN_ARRAY(printer->context, types, count))
    return;
  for (size_t i = 0; i < count && !printer->out.has_failed; i++) {
    put_separator(&printer->out, i);
    mica_print_type(printer, types[i]);
  }
}

void mica_print_result_types(mica_printer *printer, const mica_type *const *types, size_t count) {
  if (!GIVEN_ARRAY(printer->context, types, count))
    return;
  const bool is_wrapped = count != 1 || mica_type_kind_of(types[0]) == MICA_TYPE_FUNCTION;
  put_short(&printer->out, "(", is_wrapped);
  mica_print_types(printer, types, count);
  put_short(&printer->out, ")", is_wrapped);
}

void mica_print_dimensions(mica_printer *printer, const int64_t *sizes, size_t count) {
  if (!GIVEN_ARRAY(printer->context, sizes, count))
    return;
  put_dimensions(&printer->out, sizes, NULL, count);
}

void spell_strided(output *out, const mica_attr *layout) {
  const int64_t *numbers = attr_bytes(layout);
  PUT(out, "strided<[");
  for (size_t i = 1; i < layout->size / sizeof *numbers; i++) {
    put_separator(out, i - 1);
    put_size(out, numbers[i]);
  }
  put_char(out, ']');
  if (numbers[0]) {
    PUT(out, ", offset: ");
    put_size(out, numbers[0]);
  }
  put_char(out, '>');
}
