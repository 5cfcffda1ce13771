// The types, attributes and enums of dialects, through their formats or hooks, and the styles in which a format shows
// an attribute.
#include "attrs/alias.h"
#include "attrs/attrs.h"
#include "context/missing.h"
#include "definition/schema.h"

#include <string.h>

// A dialect's type or attribute whose text is being written, in a stack of them.
typedef struct open_attr {
  const mica_attr *attr;
  const struct open_attr *outer;
} open_attr;

static void print_parameters(mica_printer *printer, const mica_attr *attr, const format_element *element,
                             const format_element *end);

// The format of an enum has one parameter, which is the case itself.
static const mica_attr *parameter_of(const mica_attr *attr, const format_element *element) {
  return attr->kind == MICA_ATTR_ENUM ? attr : attr->children[element->field->index];
}

// Whether a parameter is written where it stands. No dimensions are a rank of zero, so absent ones must show.
static bool has_text(const mica_attr *attr, const format_element *element) {
  const mica_attr *value = parameter_of(attr, element);
  return element->field->arity == ARITY_MANY ? value->child_count : value || element->style == STYLE_DIMENSIONS;
}

static void print_parameter(mica_printer *printer, const mica_attr *attr, const format_element *element) {
  const mica_attr *value = parameter_of(attr, element);
  if (!value) {
    PUT(&printer->out, "*x");
  } else if (element->field->arity != ARITY_MANY) {
    print_styled(printer, element, value);
  } else {
    for (size_t i = 0; i < value->child_count && !printer->out.has_failed; i++) {
      put_separator(&printer->out, i);
      print_styled(printer, element, value->children[i]);
    }
  }
}

static void print_directive(mica_printer *printer, const mica_attr *attr, const format_element *element) {
  const format_element *arguments = element + 1;
  const size_t count = element->length - 1;
  const mica_attr **values = MICA_NEW(printer->scratch, const mica_attr *, count);
  for (size_t i = 0; i < count; i++)
    values[i] = arguments[i].field ? parameter_of(attr, &arguments[i])
                                   : mica_attr_string(attr_context(attr), mica_str_from(element->arguments[i]));
  element->directive->print_parameters(printer, values, count, element->directive->user_data);
}

// Whether an element covers a parameter that is there and is not the default.
static bool has_parameter(const mica_attr *attr, const format_element *element) {
  for (const format_element *inner = element; inner < element_next(element); inner++)
    if (inner->field && !inner->is_reference && parameter_of(attr, inner) &&
        parameter_of(attr, inner) != inner->field->default_value)
      return true;
  return false;
}

// A parameter without a name can be left out only if all that follow it are.
static const format_element *list_end(const mica_attr *attr, const format_element *list) {
  const format_element *end = element_next(list);
  while (end > list + 1 && !has_parameter(attr, end - 1) && end[-1].style != STYLE_DIMENSIONS)
    end--;
  return end;
}

static void print_list(mica_printer *printer, const mica_attr *attr, const format_element *list) {
  const bool has_names = list->kind == ELEMENT_STRUCT;
  size_t count = 0;
  for (const format_element *element = list + 1, *end = list_end(attr, list); element < end; element++) {
    if (has_names ? !has_parameter(attr, element) : !has_text(attr, element))
      continue;
    put_separator(&printer->out, count++);
    if (has_names) {
      put_text(&printer->out, element->field->name);
      PUT(&printer->out, " = ");
    }
    print_parameter(printer, attr, element);
  }
}

static void print_group(mica_printer *printer, const mica_attr *attr, const format_element *group) {
  const format_element *middle = group + 1 + group->then_length;
  if (has_parameter(attr, group->anchor) != group->is_inverted)
    print_parameters(printer, attr, group + 1, middle);
  else
    print_parameters(printer, attr, middle, element_next(group));
}

static void print_parameters(mica_printer *printer, const mica_attr *attr, const format_element *element,
                             const format_element *end) {
  for (; element < end; element = element_next(element)) {
    if (element->kind == ELEMENT_ATTR && !has_text(attr, element))
      continue;
    put_short(&printer->out, " ", element->space_before);
    if (element->kind == ELEMENT_LITERAL)
      put_str(&printer->out, element->text);
    else if (element->kind == ELEMENT_NEWLINE)
      mica_print_newline(printer, 0);
    else if (element->kind == ELEMENT_ATTR)
      print_parameter(printer, attr, element);
    else if (element->kind == ELEMENT_CUSTOM)
      print_directive(printer, attr, element);
    else if (element->kind == ELEMENT_OPTIONAL)
      print_group(printer, attr, element);
    else if (element->kind == ELEMENT_PARAMS || element->kind == ELEMENT_STRUCT)
      print_list(printer, attr, element);
  }
}

static void spell_enum(mica_printer *printer, const attr_schema *schema, uint64_t value, bool is_angled) {
  put_short(&printer->out, "<", is_angled);
  enum_spell(schema, value, put_piece, &printer->out);
  put_short(&printer->out, ">", is_angled);
}

// What follows the name.
static void spell_body(mica_printer *printer, const mica_attr *attr) {
  const attr_schema *schema = attr->class->schema;
  if (printer->out.has_failed)
    return;
  if (schema->kind == SCHEMA_ENUM && !schema->format) {
    spell_enum(printer, schema, *(const uint64_t *)attr_bytes(attr), true);
    return;
  }
  const open_attr self = {attr, printer->open_attrs};
  const mica_mark mark = arena_mark(printer->scratch);
  printer->open_attrs = &self;
  if (schema->def.print)
    schema->def.print(printer, attr);
  else if (schema->format)
    print_parameters(printer, attr, schema->format->elements, schema->format->end);
  printer->open_attrs = self.outer;
  arena_rewind(printer->scratch, mark);
}

bool mica_printer_is_recurring(const mica_printer *printer) {
  const open_attr *self = printer->open_attrs;
  for (const open_attr *outer = self ? self->outer : NULL; outer; outer = outer->outer)
    if (outer->attr == self->attr)
      return true;
  return false;
}

// Whether text can follow a dialect's name and a dot: it is a name, and then nothing or angle brackets.
static bool is_pretty(mica_str text) {
  size_t i = 0;
  while (i < text.size &&
         (is_letter(text.data[i]) || (i && (is_digit(text.data[i]) || text.data[i] == '.' || text.data[i] == '_'))))
    i++;
  return i && (i == text.size || (text.data[i] == '<' && text.data[text.size - 1] == '>'));
}

static void spell_opaque(output *out, const mica_attr *attr) {
  const bool has_dot = is_pretty(attr_str(attr));
  put_str(out, attr_str(attr->children[0]));
  put_char(out, has_dot ? '.' : '<');
  put_str(out, attr_str(attr));
  put_short(out, ">", !has_dot);
}

// Puts a space before the text since `start` if that would otherwise go on with the name before it.
static void part_from_name(output *out, size_t start) {
  const mica_str body = output_since(out, start);
  if (!body.size || !(is_letter(*body.data) || is_digit(*body.data) || *body.data == '_'))
    return;
  put_char(out, ' ');
  memmove(out->start + start + 1, out->start + start, body.size);
  out->start[start] = ' ';
}

void spell_dialect_attr(mica_printer *printer, const mica_attr *attr) {
  output *out = &printer->out;
  const attr_schema *schema = attr->class->schema;
  put_char(out, attr->kind == MICA_ATTR_TYPE ? '!' : '#');
  if (!schema) {
    spell_opaque(out, attr);
    return;
  }
  const size_t start = output_hold(out), dot = start + strcspn(schema->name.data, ".");
  put_str(out, schema->name);
  spell_body(printer, attr);
  if (schema->format)
    part_from_name(out, start + schema->name.size);
  if (!is_pretty(output_since(out, dot + 1))) {
    out->start[dot] = '<';
    put_char(out, '>');
  }
  output_release(out);
}

typedef struct short_type {
  mica_printer *printer;
  const mica_attr *type;
} short_type;

static bool spell_short_type(void *data) {
  const short_type *job = data;
  put_text(&job->printer->out, strchr(job->type->class->name, '.') + 1);
  spell_body(job->printer, job->type);
  return true;
}

void mica_print_short_type(mica_printer *printer, const mica_type *type) {
  if (mica_type_kind_of(type) != MICA_TYPE_DIALECT || printer->is_rehearsing)
    mica_print_type(printer, type);
  else if (!printer->out.has_failed && !print_alias(printer, as_attr(type)))
    mica_descend(spell_short_type, &(short_type){printer, as_attr(type)});
}

void mica_print_enum(mica_printer *printer, const char *name, uint64_t value) {
  WARN_IF_NULL(printer->context, name);
  const mica_str spelling = mica_str_from(name);
  const attr_schema *schema = schema_exists(printer->context, false, spelling)
                                  ? schema_get(printer->context, false, spelling, MICA_LOC_UNKNOWN)
                                  : NULL;
  if (schema && schema->kind == SCHEMA_ENUM)
    spell_enum(printer, schema, value, false);
  else
    print_fault(printer, "unknown enum");
}

// With nothing after its name, it is written in full.
static void print_stripped(mica_printer *printer, const mica_attr *attr) {
  paint_begin(printer, attr->kind == MICA_ATTR_TYPE ? PAINT_TYPE : PAINT_ATTR);
  const size_t start = output_hold(&printer->out);
  spell_body(printer, attr);
  if (!output_since(&printer->out, start).size)
    spell_dialect_attr(printer, attr);
  output_release(&printer->out);
  paint_end(printer);
}

// Returns false if the attribute does not suit the style, which can only be in IR that was not verified.
static bool print_abridged(mica_printer *printer, const format_element *element, const mica_attr *attr) {
  const bool is_enum = element->style == STYLE_ENUM_CASE || element->style == STYLE_ENUM_ANGLED;
  if (element->style == STYLE_SYMBOL_NAME && attr->kind == MICA_ATTR_STRING) {
    mica_print_symbol_name(printer, attr_str(attr));
  } else if (element->style == STYLE_KEYWORD && attr->kind == MICA_ATTR_STRING) {
    put_keyword_or_quoted(&printer->out, attr_str(attr));
  } else if (element->style == STYLE_DIMENSIONS && attr->kind == MICA_ATTR_DENSE_ARRAY) {
    mica_print_dimensions(printer, attr_bytes(attr), attr->size / sizeof(int64_t));
  } else if (is_enum && (attr->kind == MICA_ATTR_ENUM || attr->kind == MICA_ATTR_INTEGER)) {
    spell_enum(printer, element->schema, *(const uint64_t *)attr_bytes(attr), element->style == STYLE_ENUM_ANGLED);
  } else if (element->style == STYLE_STRIPPED && attr->class->schema == element->schema && !element->keeps_name &&
             !schema_has_trailing_type(element->schema)) {
    if (!print_alias(printer, attr))
      print_stripped(printer, attr);
  } else if (element->style == STYLE_DENSE_ARRAY && attr->kind == MICA_ATTR_DENSE_ARRAY) {
    put_char(&printer->out, '[');
    spell_array_elements(&printer->out, attr);
    put_char(&printer->out, ']');
  } else {
    return false;
  }
  return true;
}

void print_styled(mica_printer *printer, const format_element *element, const mica_attr *attr) {
  if (element->style == STYLE_FULL || !attr || printer->is_rehearsing || !print_abridged(printer, element, attr))
    print_attr(printer, attr, element->style == STYLE_WITHOUT_TYPE ? TYPE_NEVER : TYPE_ALWAYS);
}
