// Numbers from their raw bytes, and the attributes that hold many: dense, sparse and resource elements, and arrays.
#include "attr/types.h"
#include "attrs/attrs.h"

#include <mica/elements.h>

// Unless the options say otherwise, this many elements or more are written as one hexadecimal string.
enum { DEFAULT_HEX_FROM = 101 };

static uint64_t load_word(const void *bytes, uint32_t width) {
  uint64_t word = 0;
  if (width == 64)
    memcpy(&word, bytes, sizeof(uint64_t));
  else if (width == 32)
    memcpy(&word, bytes, sizeof(uint32_t));
  else
    memcpy(&word, bytes, (width + 7) / 8);
  return word;
}

static void spell_narrow_integer(output *out, const scalar_layout *layout, const void *bytes) {
  const uint32_t unused = layout->width ? 64 - layout->width : 0;
  const uint64_t raised = load_word(bytes, layout->width) << unused;
  if (layout->width == 1)
    put_text(out, raised ? "true" : "false");
  else if (layout->signedness == MICA_UNSIGNED)
    put_unsigned(out, raised >> unused);
  else
    put_signed(out, (int64_t)raised >> unused);
}

bool spell_number(output *out, const mica_type *type, const void *bytes) {
  const scalar_layout *layout = type_scalar_layout(type);
  if (type_kind(type) != MICA_TYPE_FLOAT && layout->width <= 64) {
    spell_narrow_integer(out, layout, bytes);
    return true;
  }
  mica_number number = {0};
  mica_number_load(&number, layout->width, layout->format, bytes);
  if (type_kind(type) == MICA_TYPE_FLOAT) {
    char *text = output_reserve(out);
    out->next = text + mica_float_spell(&number, text);
    return text[1] != 'x';
  }
  mica_int_print(&number, layout->signedness == MICA_UNSIGNED ? MICA_AS_UNSIGNED : MICA_AS_SIGNED, put_piece, out);
  mica_number_clear(&number);
  return true;
}

void spell_array_elements(output *out, const mica_attr *array) {
  const mica_type *type = as_type(array->children[0]);
  const size_t size = type_raw_size(type);
  for (size_t offset = 0; offset < array->size; offset += size) {
    put_separator(out, offset);
    spell_number(out, type, attr_str(array).data + offset);
  }
}

// Dense elements, of numbers or of strings.
typedef struct dense_view {
  const mica_attr *attr;
  const mica_type *element;
  mica_str data;
  size_t element_size;
  uint64_t count;
  bool is_splat;
} dense_view;

static dense_view view_of(const mica_attr *dense) {
  const mica_type *type = as_type(dense->children[0]);
  dense_view view = {.attr = dense, .element = type_element(type), .count = (uint64_t)mica_type_element_count(type)};
  if (dense->kind == MICA_ATTR_DENSE_STRINGS) {
    view.is_splat = dense->child_count == 2;
  } else {
    view.data = mica_elements_data(dense);
    view.element_size = type_raw_size(view.element);
    view.is_splat = view.data.size == view.element_size && (view.data.size || view.count);
  }
  return view;
}

static void spell_element(output *out, const dense_view *view, uint64_t index) {
  if (view->attr->kind == MICA_ATTR_DENSE_STRINGS) {
    put_quoted(out, attr_str(view->attr->children[1 + index]));
    return;
  }
  const char *bytes = view->data.data + index * view->element_size;
  if (type_kind(view->element) != MICA_TYPE_COMPLEX) {
    spell_number(out, view->element, bytes);
    return;
  }
  put_char(out, '(');
  spell_number(out, type_element(view->element), bytes);
  put_char(out, ',');
  spell_number(out, type_element(view->element), bytes + view->element_size / 2);
  put_char(out, ')');
}

// Writes a bracket for each dimension that starts at element `index`, and so ends just before it.
static void put_brackets(output *out, char bracket, const shaped_layout *shape, uint64_t index) {
  for (size_t i = shape->rank; i-- && index % (uint64_t)shape->sizes[i] == 0; index /= (uint64_t)shape->sizes[i])
    put_char(out, bracket);
}

static void spell_nested(output *out, const dense_view *view) {
  const shaped_layout *shape = type_shaped_layout(as_type(view->attr->children[0]));
  for (uint64_t i = 0; i < view->count; i++) {
    put_separator(out, i);
    put_brackets(out, '[', shape, i);
    spell_element(out, view, i);
    put_brackets(out, ']', shape, i + 1);
  }
}

// In text, eight booleans share a byte.
static void put_packed_bits(output *out, mica_str booleans) {
  for (size_t i = 0; i < booleans.size; i += 8) {
    char byte = 0;
    for (size_t bit = 0; bit < 8 && i + bit < booleans.size; bit++)
      byte = (char)(byte | booleans.data[i + bit] << bit);
    put_hex(out, (mica_str){&byte, 1});
  }
}

static void spell_dense(output *out, const mica_attr *dense, uint64_t hex_from) {
  const dense_view view = view_of(dense);
  if (view.is_splat) {
    spell_element(out, &view, 0);
  } else if (dense->kind == MICA_ATTR_DENSE && view.count >= hex_from) {
    PUT(out, "\"0x");
    (mica_type_width(view.element) == 1 ? put_packed_bits : put_hex)(out, view.data);
    put_char(out, '"');
  } else {
    spell_nested(out, &view);
  }
}

static bool is_elided(const mica_print_options *options, const mica_attr *attr) {
  if (!options->elide || attr->kind == MICA_ATTR_DENSE_RESOURCE)
    return false;
  if (attr->kind == MICA_ATTR_SPARSE)
    return is_elided(options, attr->children[1]) || is_elided(options, attr->children[2]);
  const dense_view view = view_of(attr);
  return !view.is_splat && view.count > options->elide_above;
}

static void spell_sparse(output *out, const mica_attr *sparse, uint64_t hex_from) {
  PUT(out, "sparse<");
  if (!view_of(sparse->children[1]).count)
    return;
  spell_dense(out, sparse->children[1], UINT64_MAX);
  PUT(out, ", ");
  spell_dense(out, sparse->children[2], hex_from);
}

void spell_elements(mica_printer *printer, const mica_attr *attr) {
  output *out = &printer->out;
  const uint64_t hex_from = printer->options.hex_from ? printer->options.hex_from : DEFAULT_HEX_FROM;
  if (is_elided(&printer->options, attr)) {
    PUT(out, "dense_resource<__elided__");
  } else if (attr->kind == MICA_ATTR_DENSE_RESOURCE) {
    PUT(out, "dense_resource<");
    put_keyword_or_quoted(out, attr_str(attr->children[1]));
    printer_use_resource(printer, attr->children[1]);
  } else if (attr->kind == MICA_ATTR_SPARSE) {
    spell_sparse(out, attr, hex_from);
  } else {
    PUT(out, "dense<");
    spell_dense(out, attr, hex_from);
  }
  put_char(out, '>');
}
