// The text of functions, globals and aliases:
//
//     llvm.func internal hidden fastcc @f(%x: i32 {llvm.noundef}, ...) -> i32 comdat(@all::@f) attributes {...} {...}
//     llvm.mlir.global private unnamed_addr constant @g(1 : i32) {addr_space = 0 : i32} : i32
#include "parts.h"

#include <string.h>

// Keywords

// The attribute that a word stands for, or NULL if it is not this keyword.
static const mica_attr *meaning_of(mica_context *context, const llvm_keyword *keyword, mica_str word) {
  uint64_t value;
  if (keyword->spelling)
    return mica_str_is(word, keyword->spelling) ? mica_attr_unit(context) : NULL;
  return mica_enum_find_case(context, keyword->enumeration, word, &value)
             ? mica_attr_enum(context, keyword->enumeration, value)
             : NULL;
}

bool llvm_parse_keywords(mica_parser *parser, const llvm_keyword *keywords) {
  mica_context *context = mica_parser_context(parser);
  for (const llvm_keyword *next = keywords;; next++) {
    const mica_loc loc = mica_parser_loc(parser);
    const mica_str word = mica_parser_accept_keyword(parser);
    const mica_attr *value = NULL;
    if (!word.size)
      return true;
    while (next->attribute && !(value = meaning_of(context, next, word)))
      next++;
    if (!value)
      return MICA_ERROR_AT(context, loc, "'{}' is no keyword that can stand here", word);
    mica_parser_set_attr(parser, next->attribute, value);
  }
}

void llvm_print_keywords(mica_printer *printer, const mica_op *op, const llvm_keyword *keywords) {
  for (const llvm_keyword *keyword = keywords; keyword->attribute; keyword++) {
    const mica_attr *value = mica_op_attr(op, keyword->attribute);
    if (keyword->spelling ? !value : !mica_attr_int_value(value) && !keyword->shows_zero)
      continue;
    if (keyword->spelling)
      mica_print_text(printer, keyword->spelling);
    else
      mica_print_enum(printer, keyword->enumeration, (uint64_t)mica_attr_int_value(value));
    mica_print_text(printer, " ");
  }
}

// clang-format off
#define LINKAGE {"linkage", .enumeration = "llvm.linkage", .shows_zero = true}
#define VISIBILITY {"visibility_", .enumeration = "llvm.visibility"}
#define THREAD_LOCAL {"thread_local_", .spelling = "thread_local"}
#define UNNAMED {"unnamed_addr", .enumeration = "llvm.unnamed_addr"}
// clang-format on
#define HEAD_SHOWN "sym_name", "linkage", "visibility_", "unnamed_addr"

static const llvm_keyword function_keywords[] = {
    {"linkage", .enumeration = "llvm.linkage"}, VISIBILITY, UNNAMED, {"CConv", .enumeration = "llvm.cconv"}, {0}};
static const llvm_keyword global_keywords[] = {
    LINKAGE, VISIBILITY, THREAD_LOCAL, UNNAMED, {"constant", .spelling = "constant"}, {0}};
static const llvm_keyword alias_keywords[] = {LINKAGE, VISIBILITY, THREAD_LOCAL, UNNAMED, {0}};
static const llvm_keyword ifunc_keywords[] = {LINKAGE, VISIBILITY, UNNAMED, {0}};

// What all share

static bool parse_head(mica_parser *parser, const llvm_keyword *keywords) {
  const mica_attr *name = llvm_parse_keywords(parser, keywords) ? mica_parse_symbol_name(parser) : NULL;
  mica_parser_set_attr(parser, "sym_name", name);
  if (!mica_parser_attr(parser, "linkage"))
    mica_parser_set_attr(parser, "linkage", mica_attr_enum(mica_parser_context(parser), "llvm.linkage", LLVM_EXTERNAL));
  if (!mica_parser_attr(parser, "unnamed_addr"))
    mica_parser_set_attr(parser, "unnamed_addr", mica_attr_enum(mica_parser_context(parser), "llvm.unnamed_addr", 0));
  return name != NULL;
}

static void print_head(mica_printer *printer, const mica_op *op, const llvm_keyword *keywords) {
  llvm_print_keywords(printer, op, keywords);
  mica_print_symbol_name(printer, mica_attr_string_value(mica_symbol_name(op)));
}

static bool parse_comdat(mica_parser *parser) {
  if (!mica_parser_accept(parser, "comdat"))
    return true;
  const mica_attr *selector = mica_parse_token(parser, "(") ? mica_parse_attr(parser) : NULL;
  mica_parser_set_attr(parser, "comdat", selector);
  return selector && mica_parse_token(parser, ")");
}

static void print_comdat(mica_printer *printer, const mica_op *op) {
  if (!mica_op_attr(op, "comdat"))
    return;
  mica_print_text(printer, " comdat(");
  mica_print_attr(printer, mica_op_attr(op, "comdat"));
  mica_print_text(printer, ")");
}

static bool parse_type_attr(mica_parser *parser, const char *name) {
  const mica_type *type = mica_parse_token(parser, ":") ? mica_parse_type(parser) : NULL;
  mica_parser_set_attr(parser, name, mica_type_as_attr(type));
  return type != NULL;
}

static void print_type_attr(mica_printer *printer, const mica_op *op, const char *name) {
  mica_print_text(printer, " : ");
  mica_print_attr(printer, mica_op_attr(op, name));
}

static bool parse_body(mica_parser *parser, const char *field) {
  return !mica_parser_peek(parser, "{") || mica_parse_region(parser, field);
}

static void print_body(mica_printer *printer, const mica_op *op) {
  if (!mica_op_entry(op, 0))
    return;
  mica_print_text(printer, " ");
  mica_print_region(printer, mica_op_region(op, 0), MICA_REGION_NO_ARGUMENTS);
}

// Functions

static bool parse_function_type(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  const mica_loc loc = mica_parser_loc(parser);
  bool is_variadic;
  const mica_type *signature = mica_parse_signature(parser, &is_variadic);
  const mica_attr *types = mica_type_as_attr(signature);
  for (size_t i = 0; i < mica_attr_child_count(types); i++)
    if (!mica_llvm_type_is_compatible(mica_attr_as_type(mica_attr_child(types, i))))
      return MICA_ERROR_AT(context, loc, "LLVM has no type {} for a function to use", mica_attr_child(types, i));
  mica_capture *capture = mica_capture_begin(context);
  const mica_type *type = mica_llvm_type_function(signature, is_variadic);
  mica_capture_locate(capture, loc);
  mica_capture_end(capture, true);
  mica_parser_set_attr(parser, "function_type", mica_type_as_attr(type));
  return type != NULL;
}

static bool parse_vscale_range(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  const mica_attr *bounds[2];
  if (!mica_parser_accept(parser, "vscale_range"))
    return true;
  for (size_t i = 0; i < 2; i++)
    if (!mica_parse_token(parser, i ? "," : "(") ||
        !(bounds[i] = mica_parse_number(parser, mica_type_int(context, 32))))
      return false;
  mica_parser_set_attr(parser, "vscale_range", mica_attr_get(context, "llvm.vscale_range", bounds, 2));
  return mica_parse_token(parser, ")");
}

bool llvm_parse_function(mica_parser *parser) {
  return parse_head(parser, function_keywords) && parse_function_type(parser) && parse_vscale_range(parser) &&
         parse_comdat(parser) && mica_parse_attr_dict(parser, true) && parse_body(parser, "body");
}

void llvm_print_function(mica_printer *printer, const mica_op *op) {
  static const char *const shown[] = {HEAD_SHOWN,  "CConv",  "function_type", "arg_attrs",
                                      "res_attrs", "comdat", "vscale_range",  NULL};
  const mica_type *type = mica_attr_as_type(mica_op_attr(op, "function_type"));
  const mica_attr *range = mica_op_attr(op, "vscale_range");
  mica_print_text(printer, " ");
  print_head(printer, op, function_keywords);
  mica_print_signature(printer, op, mica_llvm_signature(type), mica_llvm_is_variadic(type));
  for (size_t i = 0; range && i < 2; i++) {
    mica_print_text(printer, i ? ", " : " vscale_range(");
    mica_print_int(printer, mica_attr_int_value(mica_attr_child(range, i)));
  }
  mica_print_text(printer, range ? ")" : "");
  print_comdat(printer, op);
  mica_print_attr_dict(printer, op, shown, true);
  print_body(printer, op);
}

// Globals. One that is a string leaves out its type.

bool llvm_parse_global(mica_parser *parser) {
  const mica_attr *value = NULL;
  if (!parse_head(parser, global_keywords) || !mica_parse_token(parser, "(") ||
      (!mica_parser_peek(parser, ")") && !(value = mica_parse_attr(parser))) || !mica_parse_token(parser, ")"))
    return false;
  if (value)
    mica_parser_set_attr(parser, "value", value);
  if (!parse_comdat(parser) || !mica_parse_attr_dict(parser, false))
    return false;
  if (mica_parser_peek(parser, ":"))
    return parse_type_attr(parser, "global_type") && parse_body(parser, "initializer");
  if (mica_attr_kind_of(value) != MICA_ATTR_STRING)
    return MICA_ERROR_AT(mica_parser_context(parser), mica_parser_op_loc(parser),
                         "a global needs ':' and its type, unless it is a string");
  mica_parser_set_attr(parser, "global_type", mica_type_as_attr(llvm_string_type(value)));
  return true;
}

static bool is_among(const char *name, const char *const *names) {
  while (*names && strcmp(*names, name) != 0)
    names++;
  return *names != NULL;
}

// Unlike other defaults, that of `addr_space` is shown.
static void print_global_attrs(mica_printer *printer, const mica_op *op) {
  static const char *const shown[] = {HEAD_SHOWN, "thread_local_", "constant", "value", "global_type", "comdat", NULL};
  const mica_attr *all = mica_op_discardable(op);
  const mica_field *field;
  for (size_t i = 0; (field = mica_op_kind_field(mica_op_kind_of(op), MICA_FIELD_ATTR, i)); i++) {
    const char *name = mica_field_name(field);
    if (mica_op_property(op, i) && !is_among(name, shown))
      all = mica_dictionary_with(all, mica_attr_string(mica_op_context(op), mica_str_from(name)),
                                 mica_op_property(op, i));
  }
  mica_print_text(printer, " ");
  mica_print_attr(printer, all);
}

void llvm_print_global(mica_printer *printer, const mica_op *op) {
  const mica_attr *value = mica_op_attr(op, "value");
  mica_print_text(printer, " ");
  print_head(printer, op, global_keywords);
  mica_print_text(printer, "(");
  if (value)
    mica_print_attr(printer, value);
  mica_print_text(printer, ")");
  print_comdat(printer, op);
  print_global_attrs(printer, op);
  if (mica_attr_kind_of(value) != MICA_ATTR_STRING)
    print_type_attr(printer, op, "global_type");
  print_body(printer, op);
}

// Aliases and indirect functions

bool llvm_parse_alias(mica_parser *parser) {
  return parse_head(parser, alias_keywords) && mica_parse_attr_dict(parser, false) &&
         parse_type_attr(parser, "alias_type") && mica_parse_region(parser, "initializer");
}

void llvm_print_alias(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, " ");
  print_head(printer, op, alias_keywords);
  mica_print_attr_dict(printer, op, (const char *const[]){HEAD_SHOWN, "thread_local_", "alias_type", NULL}, false);
  print_type_attr(printer, op, "alias_type");
  print_body(printer, op);
}

static bool parse_ifunc_head(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  return parse_head(parser, ifunc_keywords);
}

static void print_ifunc_head(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  print_head(printer, op, ifunc_keywords);
}

const mica_directive_def llvm_symbol_directives[] = {
    {MICA_DIRECTIVE("Head"), .parse = parse_ifunc_head, .print = print_ifunc_head},
    {0},
};
