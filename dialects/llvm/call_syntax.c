// The text of calls and landing pads:
//
//     llvm.invoke fastcc @f(%x) to ^ok unwind ^pad vararg(!llvm.func<void (...)>) ["deopt"(%y : i32)] : (i32) -> ()
#include "parts.h"

static const llvm_keyword invoke_keywords[] = {{"CConv", .enumeration = "llvm.cconv"}, {0}};
static const llvm_keyword call_keywords[] = {
    {"CConv", .enumeration = "llvm.cconv"}, {"TailCallKind", .enumeration = "llvm.tailcallkind"}, {0}};

// Operand bundles

bool llvm_parse_bundles(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  mica_list *tags = mica_list_create(mica_context_scratch(context));
  if (!mica_parser_accept(parser, "["))
    return true;
  for (bool more = !mica_parser_peek(parser, "]"); more; more = mica_parser_accept(parser, ",")) {
    const mica_attr *tag = mica_parse_string(parser);
    if (!tag || !mica_parse_token(parser, "(") || !llvm_parse_typed_values(parser, "op_bundle_operands"))
      return false;
    mica_list_push(tags, tag);
  }
  if (mica_list_count(tags))
    mica_parser_set_attr(parser, "op_bundle_tags",
                         mica_attr_array(context, mica_list_items(tags), mica_list_count(tags)));
  return mica_parse_token(parser, "]");
}

void llvm_print_bundles(mica_printer *printer, const mica_op *op) {
  const mica_attr *tags = mica_op_attr(op, "op_bundle_tags"), *sizes = mica_op_attr(op, "op_bundle_sizes");
  const size_t count = mica_attr_child_count(tags);
  mica_value **values = count ? mica_op_field_values(op, "op_bundle_operands", NULL) : NULL;
  for (size_t i = 0; i < count; i++) {
    const size_t size = (size_t)mica_elements_int(sizes, i);
    mica_print_text(printer, i ? ", " : " [");
    mica_print_attr(printer, mica_attr_child(tags, i));
    llvm_print_typed_values(printer, values, size);
    values += size;
  }
  mica_print_text(printer, count ? "]" : "");
}

// What all calls share

static bool parse_arguments(mica_parser *parser, const char *field) {
  return mica_parse_token(parser, "(") && mica_parse_operands(parser, field, NULL) && mica_parse_token(parser, ")");
}

// All from the bundles on. An indirect call has the type of its pointer before the signature.
static bool parse_ending(mica_parser *parser, const char *arguments, const char *results, bool is_indirect) {
  if (!llvm_parse_bundles(parser) || !mica_parse_attr_dict(parser, false) || !mica_parse_token(parser, ":"))
    return false;
  const mica_type *pointer = is_indirect ? mica_parse_type(parser) : NULL;
  if (is_indirect && !(pointer && mica_parse_token(parser, ",")))
    return false;
  const mica_loc loc = mica_parser_loc(parser);
  const mica_type *signature = mica_parse_signature(parser, NULL);
  const size_t count = mica_type_result_count(signature);
  if (!signature)
    return false;
  if (count > 1 || (count && mica_type_is(mica_type_results(signature)[0], "llvm.void")))
    return MICA_ERROR_AT(mica_parser_context(parser), loc, "a call has one result, or `()` for none");
  mica_parser_add_types(parser, arguments, &pointer, is_indirect);
  mica_parser_add_types(parser, arguments, mica_type_inputs(signature), mica_type_input_count(signature));
  mica_parser_add_types(parser, results, mica_type_results(signature), count);
  return true;
}

static void print_arguments(mica_printer *printer, mica_value *const *values, size_t count) {
  mica_print_text(printer, "(");
  mica_print_values(printer, values, count);
  mica_print_text(printer, ")");
}

static void print_ending(mica_printer *printer, const mica_op *op, const char *arguments, bool is_indirect,
                         const char *const *shown) {
  size_t count;
  mica_value **values = mica_op_field_values(op, arguments, &count);
  const mica_type **types = mica_value_types(values, count);
  const mica_type *result = llvm_result_type(op);
  llvm_print_bundles(printer, op);
  mica_print_attr_dict(printer, op, shown, false);
  mica_print_text(printer, " : ");
  if (is_indirect) {
    mica_print_type(printer, types[0]);
    mica_print_text(printer, ", ");
  }
  const mica_type *signature =
      mica_type_function(mica_op_context(op), types + is_indirect, count - is_indirect, &result, result != NULL);
  mica_print_signature(printer, op, signature, false);
  mica_print_text(printer, result ? "" : " -> ()");
}

#define ALWAYS_SHOWN "op_bundle_sizes", "op_bundle_tags", "arg_attrs", "res_attrs", NULL

// Calls of functions

static bool parse_callee(mica_parser *parser, const llvm_keyword *keywords) {
  if (!llvm_parse_keywords(parser, keywords))
    return false;
  if (mica_parser_peek(parser, "%"))
    return mica_parse_operand(parser, "callee_operands") && parse_arguments(parser, "callee_operands");
  const mica_attr *name = mica_parse_symbol_name(parser);
  if (name)
    mica_parser_set_attr(parser, "callee", mica_attr_symbol_ref(&name, 1));
  return name && parse_arguments(parser, "callee_operands");
}

static void print_callee(mica_printer *printer, const mica_op *op, const llvm_keyword *keywords) {
  const mica_attr *callee = mica_op_attr(op, "callee");
  size_t count;
  mica_value **values = mica_op_field_values(op, "callee_operands", &count);
  mica_print_text(printer, " ");
  llvm_print_keywords(printer, op, keywords);
  if (callee)
    mica_print_attr(printer, callee);
  else
    mica_print_value(printer, values[0]);
  print_arguments(printer, values + !callee, count - !callee);
}

static bool parse_call_ending(mica_parser *parser) {
  const bool is_indirect = !mica_parser_attr(parser, "callee");
  if (mica_parser_accept(parser, "vararg")) {
    const mica_type *type = mica_parse_token(parser, "(") ? mica_parse_type(parser) : NULL;
    if (!type || !mica_parse_token(parser, ")"))
      return false;
    mica_parser_set_attr(parser, "var_callee_type", mica_type_as_attr(type));
  }
  return parse_ending(parser, "callee_operands", "result", is_indirect);
}

static void print_call_ending(mica_printer *printer, const mica_op *op) {
  static const char *const shown[] = {"callee", "var_callee_type", "CConv", "TailCallKind", ALWAYS_SHOWN};
  if (mica_op_attr(op, "var_callee_type")) {
    mica_print_text(printer, " vararg(");
    mica_print_attr(printer, mica_op_attr(op, "var_callee_type"));
    mica_print_text(printer, ")");
  }
  print_ending(printer, op, "callee_operands", !mica_op_attr(op, "callee"), shown);
}

bool llvm_parse_call(mica_parser *parser) {
  return parse_callee(parser, call_keywords) && parse_call_ending(parser);
}

void llvm_print_call(mica_printer *printer, const mica_op *op) {
  print_callee(printer, op, call_keywords);
  print_call_ending(printer, op);
}

bool llvm_parse_invoke(mica_parser *parser) {
  return parse_callee(parser, invoke_keywords) && mica_parse_token(parser, "to") &&
         llvm_parse_edge(parser, "normalDest", "normalDestOperands") && mica_parse_token(parser, "unwind") &&
         llvm_parse_edge(parser, "unwindDest", "unwindDestOperands") && parse_call_ending(parser);
}

void llvm_print_invoke(mica_printer *printer, const mica_op *op) {
  print_callee(printer, op, invoke_keywords);
  for (size_t i = 0; i < 2; i++) {
    mica_print_text(printer, i ? " unwind " : " to ");
    llvm_print_edge(printer, op, i);
  }
  print_call_ending(printer, op);
}

// Calls of intrinsics

bool llvm_parse_intrinsic_call(mica_parser *parser) {
  const mica_attr *name = mica_parse_string(parser);
  mica_parser_set_attr(parser, "intrin", name);
  return name && parse_arguments(parser, "args") && parse_ending(parser, "args", "results", false);
}

void llvm_print_intrinsic_call(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, " ");
  mica_print_attr(printer, mica_op_attr(op, "intrin"));
  print_arguments(printer, mica_op_operands(op), mica_op_field_count(op, "args"));
  print_ending(printer, op, "args", false, (const char *const[]){"intrin", ALWAYS_SHOWN});
}

// Landing pads: `cleanup (catch %type : !llvm.ptr) (filter %types : !llvm.array<1 x ptr>) : result`

bool llvm_parse_landingpad(mica_parser *parser) {
  if (mica_parser_accept(parser, "cleanup"))
    mica_parser_set_attr(parser, "cleanup", mica_attr_unit(mica_parser_context(parser)));
  while (mica_parser_accept(parser, "("))
    if (!(mica_parser_accept(parser, "filter") || mica_parse_token(parser, "catch")) ||
        !llvm_parse_typed_values(parser, "clauses"))
      return false;
  const mica_type *type =
      mica_parse_attr_dict(parser, false) && mica_parse_token(parser, ":") ? mica_parse_type(parser) : NULL;
  mica_parser_add_types(parser, "res", &type, type != NULL);
  return type != NULL;
}

void llvm_print_landingpad(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, mica_op_attr(op, "cleanup") ? " cleanup " : " ");
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const mica_value *clause = mica_op_operand(op, i);
    mica_print_text(printer, mica_type_is(mica_value_type(clause), "llvm.array") ? "(filter " : "(catch ");
    mica_print_value(printer, clause);
    mica_print_text(printer, " : ");
    mica_print_type(printer, mica_value_type(clause));
    mica_print_text(printer, ") ");
  }
  mica_print_attr_dict(printer, op, (const char *const[]){"cleanup", NULL}, false);
  mica_print_text(printer, ": ");
  mica_print_type(printer, llvm_result_type(op));
}
