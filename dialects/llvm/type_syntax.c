// The text of the types that hold others. Inside them LLVM's types drop their `!llvm.`.
#include "parts.h"

typedef MICA_VECTOR(const mica_type *) type_list;

static type_list *new_list(const mica_parser *parser) {
  return mica_vector_create(mica_context_scratch(mica_parser_context(parser)));
}

static bool push_short_type(mica_parser *parser, type_list *list) {
  const mica_type *type = mica_parse_short_type(parser, "llvm");
  MICA_VECTOR_PUSH(list, type);
  return type != NULL;
}

static void print_short_type(mica_printer *printer, const char *before, const mica_type *type) {
  mica_print_text(printer, before);
  if (mica_type_kind_of(type) == MICA_TYPE_DIALECT && mica_llvm_type_is_compatible(type) && !llvm_is_float(type))
    mica_print_short_type(printer, type);
  else
    mica_print_type(printer, type);
}

static bool parse_element(mica_parser *parser, const mica_attr **values, size_t count, void *user_data) {
  (void)count, (void)user_data;
  return (values[0] = mica_type_as_attr(mica_parse_short_type(parser, "llvm"))) != NULL;
}

static void print_element(mica_printer *printer, const mica_attr *const *values, size_t count, void *user_data) {
  (void)count, (void)user_data;
  print_short_type(printer, "", mica_attr_as_type(values[0]));
}

const mica_directive_def llvm_type_directives[] = {
    {MICA_DIRECTIVE("ShortType"), .parse_parameters = parse_element, .print_parameters = print_element},
    {0},
};

// Structs

// `packed (i8, ptr)`
static const mica_attr *parse_members(mica_parser *parser) {
  const bool is_packed = mica_parser_accept(parser, "packed");
  type_list *members = new_list(parser);
  if (!mica_parse_token(parser, "("))
    return NULL;
  for (bool more = !mica_parser_peek(parser, ")"); more; more = mica_parser_accept(parser, ","))
    if (!push_short_type(parser, members))
      return NULL;
  if (!mica_parse_token(parser, ")"))
    return NULL;
  return mica_type_as_attr(
      mica_llvm_type_struct(mica_parser_context(parser), members->items, members->count, is_packed));
}

static const mica_attr *parse_identified(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  const mica_loc loc = mica_parser_loc(parser);
  const mica_attr *name = mica_parse_string(parser);
  const mica_type *type = name ? mica_llvm_type_identified_struct(context, mica_attr_string_value(name)) : NULL;
  if (!type)
    return NULL;
  const bool has_body = mica_parser_accept(parser, ",");
  if (has_body == mica_parser_is_recurring(parser, type))
    return MICA_ERROR_AT(context, loc, "the struct {} shows its body, except inside that body", name), NULL;
  if (!has_body)
    return mica_type_as_attr(type);
  const mica_attr *body = mica_parser_accept(parser, "opaque") ? mica_attr_unit(context) : parse_members(parser);
  return mica_type_set_body(type, body) ? mica_type_as_attr(type) : NULL;
}

const mica_attr *llvm_parse_struct(mica_parser *parser) {
  if (!mica_parse_token(parser, "<"))
    return NULL;
  const mica_attr *type = mica_parser_peek(parser, "\"") ? parse_identified(parser) : parse_members(parser);
  return type && mica_parse_token(parser, ">") ? type : NULL;
}

static void print_members(mica_printer *printer, const mica_type *type) {
  mica_print_text(printer, mica_llvm_struct_is_packed(type) ? "packed (" : "(");
  for (uint64_t i = 0, count = mica_llvm_member_count(type); i < count; i++)
    print_short_type(printer, i ? ", " : "", mica_llvm_member(type, i));
  mica_print_text(printer, ")");
}

void llvm_print_struct(mica_printer *printer, const mica_attr *attr) {
  const mica_type *type = mica_attr_as_type(attr);
  const mica_attr *name = mica_llvm_struct_name(type);
  mica_print_text(printer, "<");
  if (name)
    mica_print_string(printer, mica_attr_string_value(name));
  if (mica_llvm_struct_is_opaque(type)) {
    mica_print_text(printer, ", opaque");
  } else if (!name || !mica_printer_is_recurring(printer)) {
    mica_print_text(printer, name ? ", " : "");
    print_members(printer, type);
  }
  mica_print_text(printer, ">");
}

// Functions

const mica_attr *llvm_parse_function_type(mica_parser *parser) {
  const mica_type *result = mica_parse_token(parser, "<") ? mica_parse_short_type(parser, "llvm") : NULL;
  type_list *inputs = new_list(parser);
  bool is_variadic = false;
  if (!result || !mica_parse_token(parser, "("))
    return NULL;
  for (bool more = !mica_parser_peek(parser, ")"); more; more = !is_variadic && mica_parser_accept(parser, ","))
    if (!(is_variadic = mica_parser_accept(parser, "...")) && !push_short_type(parser, inputs))
      return NULL;
  if (!mica_parse_token(parser, ")") || !mica_parse_token(parser, ">"))
    return NULL;
  const mica_type *signature =
      mica_type_function(mica_parser_context(parser), inputs->items, inputs->count, &result, 1);
  return mica_type_as_attr(mica_llvm_type_function(signature, is_variadic));
}

void llvm_print_function_type(mica_printer *printer, const mica_attr *attr) {
  const mica_type *signature = mica_llvm_signature(mica_attr_as_type(attr));
  const size_t count = mica_type_input_count(signature);
  if (mica_type_result_count(signature))
    print_short_type(printer, "<", mica_type_results(signature)[0]);
  else
    mica_print_text(printer, "<void");
  mica_print_text(printer, " (");
  for (size_t i = 0; i < count; i++)
    print_short_type(printer, i ? ", " : "", mica_type_inputs(signature)[i]);
  if (mica_llvm_is_variadic(mica_attr_as_type(attr)))
    mica_print_text(printer, count ? ", ..." : "...");
  mica_print_text(printer, ")>");
}

// Types of targets

enum { TARGET_NAME, TARGET_TYPES, TARGET_INTEGERS };

static bool is_integer_next(const mica_parser *parser) {
  for (char digit[] = "0"; *digit <= '9'; ++*digit)
    if (mica_parser_peek(parser, digit))
      return true;
  return false;
}

const mica_attr *llvm_parse_target(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  const mica_attr *name = mica_parse_token(parser, "<") ? mica_parse_string(parser) : NULL;
  type_list *types = new_list(parser);
  MICA_VECTOR(const mica_attr *) *integers = mica_vector_create(mica_context_scratch(context));
  bool is_sound = name != NULL;
  while (is_sound && mica_parser_accept(parser, ",")) {
    if (integers->count || is_integer_next(parser)) {
      const mica_attr *integer = mica_parse_number(parser, mica_type_integer(context, 32, MICA_UNSIGNED));
      MICA_VECTOR_PUSH(integers, integer);
      is_sound = integer != NULL;
    } else {
      is_sound = push_short_type(parser, types);
    }
  }
  if (!is_sound || !mica_parse_token(parser, ">"))
    return NULL;
  const mica_attr *parameters[] = {name, mica_attr_array(context, (const mica_attr *const *)types->items, types->count),
                                   mica_attr_array(context, integers->items, integers->count)};
  return mica_type_as_attr(mica_type_get(context, "llvm.target", parameters, MICA_COUNT(parameters)));
}

void llvm_print_target(mica_printer *printer, const mica_attr *attr) {
  mica_print_text(printer, "<");
  mica_print_attr(printer, mica_attr_child(attr, TARGET_NAME));
  for (size_t list = TARGET_TYPES; list <= TARGET_INTEGERS; list++)
    for (size_t i = 0; i < mica_attr_child_count(mica_attr_child(attr, list)); i++) {
      mica_print_text(printer, ", ");
      mica_print_attr_without_type(printer, mica_attr_child(mica_attr_child(attr, list), i));
    }
  mica_print_text(printer, ">");
}
