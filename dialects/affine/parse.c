// Reads the `affine` ops that no format can state. print.c writes them.
#include "ops.h"

#include <mica/parse.h>
#include <mica/scf.h>

static mica_list *new_list(const mica_parser *parser) {
  return mica_list_create(mica_context_scratch(mica_parser_context(parser)));
}

static const mica_type *index_type(const mica_parser *parser) {
  return mica_type_index(mica_parser_context(parser));
}

static bool set_attr(mica_parser *parser, const char *name, const mica_attr *value) {
  if (value)
    mica_parser_set_attr(parser, name, value);
  return value != NULL;
}

// `(item, ...)`, with each item added to `items`.
static bool parse_list(mica_parser *parser, const void *(*parse_item)(mica_parser *parser), mica_list *items) {
  if (!mica_parse_token(parser, "("))
    return false;
  if (mica_parser_accept(parser, ")"))
    return true;
  do {
    const void *item = parse_item(parser);
    if (!item)
      return false;
    mica_list_push(items, item);
  } while (mica_parser_accept(parser, ","));
  return mica_parse_token(parser, ")");
}

static const void *parse_counter(mica_parser *parser) {
  mica_argument *counter = mica_parse_argument(parser);
  if (!counter)
    return NULL;
  mica_argument_set_type(counter, index_type(parser));
  return mica_parse_argument_loc(parser, counter) ? counter : NULL;
}

// affine.for

static const mica_attr *single_result(mica_context *context, mica_affine_kind kind, int64_t value) {
  const mica_attr *result = mica_affine_leaf(context, kind, value);
  return mica_attr_affine_map(context, 0, kind == MICA_AFFINE_SYMBOL, &result, 1);
}

// `4`, `%n`, `#map(%i)[%n]`, or with several results `keyword #map(%i)[%n]`.
static const mica_attr *parse_bound(mica_parser *parser, const char *field, const char *keyword) {
  mica_context *context = mica_parser_context(parser);
  const bool has_keyword = mica_parser_accept(parser, keyword);
  if (mica_parser_peek(parser, "%"))
    return mica_parse_operand(parser, field) ? single_result(context, MICA_AFFINE_SYMBOL, 0) : NULL;
  const mica_loc loc = mica_parser_loc(parser);
  const mica_attr *bound = mica_parse_attr_of_type(parser, index_type(parser));
  if (mica_attr_kind_of(bound) == MICA_ATTR_INTEGER)
    return single_result(context, MICA_AFFINE_CONSTANT, mica_attr_int_value(bound));
  if (bound && mica_attr_kind_of(bound) != MICA_ATTR_AFFINE_MAP)
    MICA_ERROR_AT(context, loc, "expected an integer, a value or an affine map as a bound");
  else if (mica_attr_child_count(bound) > 1 && !has_keyword)
    MICA_ERROR_AT(context, loc, "expected '{}' before a bound with several results", keyword);
  else if (mica_parse_affine_operands(parser, field, bound))
    return bound;
  return NULL;
}

// `%counter = bound to bound step 2 iter_args(...) -> types {...}`
bool affine_parse_for(mica_parser *parser) {
  int64_t step = 1;
  return parse_counter(parser) && mica_parse_token(parser, "=") &&
         set_attr(parser, "lowerBoundMap", parse_bound(parser, "lower", "max")) && mica_parse_token(parser, "to") &&
         set_attr(parser, "upperBoundMap", parse_bound(parser, "upper", "min")) &&
         (!mica_parser_accept(parser, "step") || mica_parse_int(parser, &step)) &&
         set_attr(parser, "step", mica_attr_int(index_type(parser), step)) &&
         (!mica_parser_accept(parser, "iter_args") || mica_scf_parse_carried(parser)) &&
         mica_parse_region(parser, "body") && mica_parse_attr_dict(parser, false);
}

// `#set(%i)[%n] -> types {...} else {...}`
bool affine_parse_if(mica_parser *parser) {
  const mica_loc loc = mica_parser_loc(parser);
  const mica_attr *set = mica_parse_attr(parser);
  if (set && mica_attr_kind_of(set) != MICA_ATTR_AFFINE_SET)
    return MICA_ERROR_AT(mica_parser_context(parser), loc, "expected an affine set, not {}", set);
  return set_attr(parser, "condition", set) && mica_parse_affine_operands(parser, "inputs", set) &&
         mica_parse_arrow_types(parser, "results") && mica_parse_region(parser, "then") &&
         (!mica_parser_accept(parser, "else") || mica_parse_region(parser, "else")) &&
         mica_parse_attr_dict(parser, false);
}

// affine.parallel

static bool parse_bounds(mica_parser *parser, const char *keyword, const char *map, const char *groups) {
  const mica_attr *sizes = NULL;
  return mica_parse_token(parser, "(") &&
         set_attr(parser, map, mica_parse_affine_bounds(parser, "inputs", keyword, &sizes)) &&
         set_attr(parser, groups, sizes) && mica_parse_token(parser, ")");
}

static const void *parse_step(mica_parser *parser) {
  return mica_parse_number(parser, mica_type_int(mica_parser_context(parser), 64));
}

static const void *parse_reduction(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  const mica_loc loc = mica_parser_loc(parser);
  const mica_attr *name = mica_parse_string(parser);
  for (mica_reduction kind = 0; name && mica_reduction_name(kind); kind++)
    if (mica_str_is(mica_attr_string_value(name), mica_reduction_name(kind)))
      return mica_attr_int(mica_type_int(context, 64), kind);
  if (name)
    MICA_ERROR_AT(context, loc, "expected a reduction such as \"addf\" or \"maxs\", not {}", name);
  return NULL;
}

static bool set_array(mica_parser *parser, const char *name, mica_list *items) {
  return set_attr(parser, name,
                  mica_attr_array(mica_parser_context(parser), mica_list_items(items), mica_list_count(items)));
}

// `(%counters) = (bounds) to (bounds) step (steps) reduce ("addf") -> types {...}`
bool affine_parse_parallel(mica_parser *parser) {
  mica_list *counters = new_list(parser), *steps = new_list(parser), *reductions = new_list(parser);
  if (!parse_list(parser, parse_counter, counters) || !mica_parse_token(parser, "=") ||
      !parse_bounds(parser, "max", "lowerBoundsMap", "lowerBoundsGroups") || !mica_parse_token(parser, "to") ||
      !parse_bounds(parser, "min", "upperBoundsMap", "upperBoundsGroups"))
    return false;
  const bool has_steps = mica_parser_accept(parser, "step");
  for (size_t i = 0; !has_steps && i < mica_list_count(counters); i++)
    mica_list_push(steps, mica_attr_int(mica_type_int(mica_parser_context(parser), 64), 1));
  return (!has_steps || parse_list(parser, parse_step, steps)) && set_array(parser, "steps", steps) &&
         (!mica_parser_accept(parser, "reduce") || parse_list(parser, parse_reduction, reductions)) &&
         set_array(parser, "reductions", reductions) && mica_parse_arrow_types(parser, "results") &&
         mica_parse_region(parser, "body") && mica_parse_attr_dict(parser, false);
}

// Transfers

static void add_index_types(mica_parser *parser, size_t count) {
  const mica_type *index = index_type(parser);
  for (size_t i = 0; i < count; i++)
    mica_parser_add_types(parser, "values", &index, 1);
}

// `%buffer[exprs], ..., %count, ... : types`, with a buffer and a type for each slot.
bool affine_parse_dma(mica_parser *parser) {
  const affine_slot *slots = mica_parser_user_data(parser);
  size_t buffers = 0, numbers = 0, type_count;
  for (; slots[buffers].attr; buffers++)
    if (!mica_parse_operand(parser, "values") || !mica_parse_token(parser, "[") ||
        !set_attr(parser, slots[buffers].attr, mica_parse_affine_exprs(parser, "values")) ||
        !mica_parse_token(parser, "]") || !mica_parse_token(parser, ","))
      return false;
  const mica_type **types;
  if (!mica_parse_operand(parser, "values") ||
      (mica_parser_accept(parser, ",") && !mica_parse_operands(parser, "values", &numbers)) ||
      !mica_parse_token(parser, ":") || !mica_parse_types(parser, &types, &type_count))
    return false;
  if (type_count != buffers)
    return MICA_ERROR_AT(mica_parser_context(parser), mica_parser_op_loc(parser),
                         "expected a type for each buffer, but found {} for {}", type_count, buffers);
  for (size_t i = 0; i < buffers; i++) {
    mica_parser_add_types(parser, "values", &types[i], 1);
    add_index_types(parser, affine_input_count(mica_parser_attr(parser, slots[i].attr)));
  }
  add_index_types(parser, 1 + numbers);
  return true;
}

// Directives

bool affine_parse_disjoint(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  return !mica_parser_accept(parser, "disjoint") ||
         set_attr(parser, fields[0], mica_attr_unit(mica_parser_context(parser)));
}
