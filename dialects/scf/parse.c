// Reads the `scf` ops whose syntax names their regions' arguments, which no format can state. print.c writes them.
#include "ops.h"

#include <mica/parse.h>

static mica_list *new_list(const mica_parser *parser) {
  return mica_list_create(mica_context_scratch(mica_parser_context(parser)));
}

// `(%argument, ...)`, or with a `field` for the operands `(%argument = %operand, ...)`.
static bool parse_arguments(mica_parser *parser, const char *field, mica_list *arguments) {
  if (!mica_parse_token(parser, "("))
    return false;
  if (mica_parser_accept(parser, ")"))
    return true;
  do {
    mica_argument *argument = mica_parse_argument(parser);
    if (!argument || !mica_parse_argument_loc(parser, argument) ||
        (field && !(mica_parse_token(parser, "=") && mica_parse_operand(parser, field))))
      return false;
    mica_list_push(arguments, argument);
  } while (mica_parser_accept(parser, ","));
  return mica_parse_token(parser, ")");
}

// Gives types to the carried values, and to the operands that they start from.
static bool type_carried(mica_parser *parser, const mica_list *carried, const mica_type *const *types, size_t count,
                         mica_loc loc) {
  if (mica_list_count(carried) != count)
    return MICA_ERROR_AT(mica_parser_context(parser), loc,
                         "expected a type for each carried value, but found {} for {}", count,
                         mica_list_count(carried));
  for (size_t i = 0; i < count; i++)
    mica_argument_set_type(mica_list_at(carried, i), types[i]);
  mica_parser_add_types(parser, "initial", types, count);
  return true;
}

bool mica_scf_parse_carried(mica_parser *parser) {
  mica_list *carried = new_list(parser);
  if (!parse_arguments(parser, "initial", carried) || !mica_parse_arrow_types(parser, "results"))
    return false;
  size_t count;
  const mica_type **types = mica_parser_types(parser, "results", &count);
  return type_carried(parser, carried, types, count, mica_parser_op_loc(parser));
}

// `unsigned %counter = %lower to %upper step %step iter_args(%carried = %initial) -> (types) : type {...}`
bool scf_parse_for(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  if (mica_parser_accept(parser, "unsigned"))
    mica_parser_set_attr(parser, "unsignedCmp", mica_attr_unit(context));
  mica_argument *counter = mica_parse_argument(parser);
  if (!counter || !mica_parse_token(parser, "=") || !mica_parse_operand(parser, "lower") ||
      !mica_parse_token(parser, "to") || !mica_parse_operand(parser, "upper") || !mica_parse_token(parser, "step") ||
      !mica_parse_operand(parser, "step") ||
      (mica_parser_accept(parser, "iter_args") && !mica_scf_parse_carried(parser)))
    return false;
  const mica_type *type = mica_parser_accept(parser, ":") ? mica_parse_type(parser) : mica_type_index(context);
  if (!type)
    return false;
  mica_argument_set_type(counter, type);
  mica_parser_add_types(parser, "lower", &type, 1);
  mica_parser_add_types(parser, "upper", &type, 1);
  mica_parser_add_types(parser, "step", &type, 1);
  return mica_parse_region(parser, "body") && mica_parse_attr_dict(parser, false);
}

// `%condition -> (types) {...} else {...}`
bool scf_parse_if(mica_parser *parser) {
  return mica_parse_operand(parser, "condition") && mica_parse_arrow_types(parser, "results") &&
         mica_parse_region(parser, "then") &&
         (!mica_parser_accept(parser, "else") || mica_parse_region(parser, "else")) &&
         mica_parse_attr_dict(parser, false);
}

// `(%carried = %initial) : (types) -> types {...} do {...}`
bool scf_parse_while(mica_parser *parser) {
  mica_list *carried = new_list(parser);
  if ((mica_parser_peek(parser, "(") && !parse_arguments(parser, "initial", carried)) || !mica_parse_token(parser, ":"))
    return false;
  const mica_loc loc = mica_parser_loc(parser);
  const mica_type *type = mica_parse_type(parser);
  if (mica_type_kind_of(type) != MICA_TYPE_FUNCTION)
    return type && MICA_ERROR_AT(mica_parser_context(parser), loc, "expected a function type, not {}", type);
  mica_parser_add_types(parser, "results", mica_type_results(type), mica_type_result_count(type));
  return type_carried(parser, carried, mica_type_inputs(type), mica_type_input_count(type), loc) &&
         mica_parse_region(parser, "before") && mica_parse_token(parser, "do") && mica_parse_region(parser, "after") &&
         mica_parse_attr_dict(parser, true);
}

// `(%counter, ...)`
static bool parse_counters(mica_parser *parser, size_t *rank) {
  mica_list *counters = new_list(parser);
  if (!parse_arguments(parser, NULL, counters))
    return false;
  for (*rank = 0; *rank < mica_list_count(counters); ++*rank)
    mica_argument_set_type(mica_list_at(counters, *rank), mica_type_index(mica_parser_context(parser)));
  return true;
}

typedef bool (*parse_list_fn)(mica_parser *parser, const char *field, size_t *count);

// `keyword (entry, ...)`, with one for each dimension.
static bool parse_bounds(mica_parser *parser, const char *keyword, const char *field, size_t rank,
                         parse_list_fn parse_list) {
  const mica_loc loc = mica_parser_loc(parser);
  size_t count;
  if (!mica_parse_token(parser, keyword) || !mica_parse_token(parser, "(") || !parse_list(parser, field, &count) ||
      !mica_parse_token(parser, ")"))
    return false;
  return count == rank || MICA_ERROR_AT(mica_parser_context(parser), loc,
                                        "expected a value for each counter, but found {} for {}", count, rank);
}

// `= (lower) to (upper) step (step)`
static bool parse_grid(mica_parser *parser, size_t rank, parse_list_fn parse_list) {
  return parse_bounds(parser, "=", "lower", rank, parse_list) &&
         parse_bounds(parser, "to", "upper", rank, parse_list) &&
         parse_bounds(parser, "step", "step", rank, parse_list);
}

// `(%counters) = (%lower) to (%upper) step (%step) init (%initial) -> types {...}`
bool scf_parse_parallel(mica_parser *parser) {
  size_t rank;
  if (!parse_counters(parser, &rank) || !parse_grid(parser, rank, mica_parse_operands))
    return false;
  if (mica_parser_accept(parser, "init") &&
      !(mica_parse_token(parser, "(") && mica_parse_operands(parser, "initial", NULL) && mica_parse_token(parser, ")")))
    return false;
  if (!mica_parse_arrow_types(parser, "results"))
    return false;
  size_t count;
  const mica_type **types = mica_parser_types(parser, "results", &count);
  mica_parser_add_types(parser, "initial", types, count);
  return mica_parse_region(parser, "body") && mica_parse_attr_dict(parser, false);
}

static void repeat_constant(mica_parser *parser, const char *name, int64_t constant, size_t count) {
  int64_t *entries = MICA_SCRATCH(mica_parser_context(parser), int64_t, count);
  for (size_t i = 0; i < count; i++)
    entries[i] = constant;
  mica_parser_set_attr(parser, name,
                       mica_attr_int_array(mica_type_int(mica_parser_context(parser), 64), entries, count));
}

// `in (upper)`, which counts from zero by one.
static bool parse_normal_grid(mica_parser *parser, size_t rank) {
  repeat_constant(parser, "staticLowerBound", 0, rank);
  repeat_constant(parser, "staticStep", 1, rank);
  return parse_bounds(parser, "in", "upper", rank, mica_parse_indices);
}

// `(%counters) = (lower) to (upper) step (step) shared_outs(%shared = %initial) -> (types) {...}`
bool scf_parse_forall(mica_parser *parser) {
  size_t rank;
  if (!parse_counters(parser, &rank) ||
      !(mica_parser_peek(parser, "in") ? parse_normal_grid(parser, rank)
                                       : parse_grid(parser, rank, mica_parse_indices)))
    return false;
  if (mica_parser_accept(parser, "shared_outs") && !mica_scf_parse_carried(parser))
    return false;
  return mica_parse_region(parser, "body") && mica_parse_attr_dict(parser, false);
}

// `-> types no_inline {...}`
bool scf_parse_execute_region(mica_parser *parser) {
  if (!mica_parse_arrow_types(parser, "results"))
    return false;
  if (mica_parser_accept(parser, "no_inline"))
    mica_parser_set_attr(parser, "no_inline", mica_attr_unit(mica_parser_context(parser)));
  return mica_parse_region(parser, "body") && mica_parse_attr_dict(parser, false);
}

// `case 1 {...} case 2 {...}`
bool scf_parse_cases(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  mica_context *context = mica_parser_context(parser);
  const mica_type *i64 = mica_type_int(context, 64);
  mica_list *cases = new_list(parser);
  while (mica_parser_accept(parser, "case")) {
    int64_t value;
    if (!mica_parse_int(parser, &value) || !mica_parse_region(parser, fields[1]))
      return false;
    mica_list_push(cases, mica_attr_int(i64, value));
  }
  int64_t *values = MICA_SCRATCH(context, int64_t, mica_list_count(cases));
  for (size_t i = 0; i < mica_list_count(cases); i++)
    values[i] = mica_attr_int_value(mica_list_at(cases, i));
  mica_parser_set_attr(parser, fields[0], mica_attr_int_array(i64, values, mica_list_count(cases)));
  return true;
}
