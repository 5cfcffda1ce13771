// Finding, matching and replacing type variables. All of it works on the children of any attribute, so it reaches into
// every dialect's types, and it passes over whatever holds no variable in constant time.
#include "parts.h"

#include <string.h>

enum { LONGEST_SPELLING = 160 };

static bool has_variable(const mica_attr *attr) {
  return mica_attr_contains(attr, MICA_CONTENT_TYPE_VARIABLE);
}

static bool is_named_variable(const mica_attr *attr) {
  return mica_type_variable_name(mica_attr_as_type(attr)).size > 0;
}

static size_t position_of(const mica_attr *parameters, const mica_attr *variable) {
  size_t i = 0;
  while (i < mica_attr_child_count(parameters) && mica_attr_child(parameters, i) != variable)
    i++;
  return i;
}

static const mica_attr *note_variable(const mica_attr *attr, void *found) {
  if (is_named_variable(attr))
    mica_list_push(found, attr);
  return has_variable(attr) ? NULL : attr;
}

void generic_find_variables(const mica_attr *attr, mica_list *found) {
  mica_attr_substitute(attr, note_variable, found);
}

const mica_attr *generic_stray_variable(const mica_attr *attr, const mica_attr *parameters) {
  if (!has_variable(attr))
    return NULL;
  mica_arena *scratch = mica_context_scratch(mica_attr_context(attr));
  const mica_mark mark = mica_arena_mark(scratch);
  mica_list *found = mica_list_create(scratch);
  generic_find_variables(attr, found);
  const mica_attr *stray = NULL;
  for (size_t i = 0; !stray && i < mica_list_count(found); i++)
    if (!mica_attr_child(parameters, position_of(parameters, mica_list_at(found, i))))
      stray = mica_list_at(found, i);
  mica_arena_rewind(scratch, mark);
  return stray;
}

static const mica_attr *stray_of_value(const mica_value *value, const mica_attr *parameters) {
  return generic_stray_variable(mica_type_as_attr(mica_value_type(value)), parameters);
}

const mica_attr *generic_stray_variable_of_op(const mica_op *op, const mica_attr *parameters) {
  const mica_attr *stray = generic_stray_variable(mica_op_properties(op), parameters);
  stray = stray ? stray : generic_stray_variable(mica_op_discardable(op), parameters);
  for (size_t i = 0; !stray && i < mica_op_result_count(op); i++)
    stray = stray_of_value(mica_op_result(op, i), parameters);
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i))
      for (size_t j = 0; !stray && j < mica_block_argument_count(block); j++)
        stray = stray_of_value(mica_block_argument(block, j), parameters);
  return stray;
}

bool generic_check_arguments(const mica_attr *parameters, const mica_attr *arguments, mica_loc loc) {
  mica_context *context = mica_attr_context(parameters);
  const size_t count = mica_attr_child_count(parameters);
  if (mica_attr_child_count(arguments) != count)
    return MICA_ERROR_AT(context, loc, "expected {} type argument{}, not {}", count, mica_plural(count),
                         mica_attr_child_count(arguments));
  for (size_t i = 0; i < count; i++) {
    const mica_type *parameter = mica_attr_as_type(mica_attr_child(parameters, i));
    const mica_type *argument = mica_attr_as_type(mica_attr_child(arguments, i));
    if (!mica_type_is_a(argument, mica_type_variable_bound(parameter)))
      return MICA_ERROR_AT(context, loc, "{} cannot stand for {}, whose bound is '{}'", argument,
                           mica_type_variable_name(parameter), mica_type_variable_bound(parameter));
  }
  return true;
}

typedef struct binding {
  const mica_attr *parameters, *arguments;
  mica_list *recursive; // Generic types with a body that have been met.
} binding;

static const mica_attr *bound_argument(const mica_attr *attr, void *user_data) {
  const binding *bound = user_data;
  if (is_named_variable(attr))
    return mica_attr_child(bound->arguments, position_of(bound->parameters, attr));
  if (has_variable(attr) && mica_type_body(mica_attr_as_type(attr)))
    mica_list_push(bound->recursive, attr);
  return has_variable(attr) ? NULL : attr;
}

// A body is no child, so each new instance of a recursive type is given its own afterwards.
static bool substitute_bodies(binding *bound) {
  for (const mica_attr *generic; (generic = mica_list_pop(bound->recursive));) {
    const size_t waiting = mica_list_count(bound->recursive);
    const mica_type *instance = mica_attr_as_type(mica_attr_substitute(generic, bound_argument, bound));
    mica_list_truncate(bound->recursive, waiting);
    if (mica_type_body(instance))
      continue;
    const mica_attr *body = mica_type_body(mica_attr_as_type(generic));
    if (!mica_type_set_body(instance, mica_attr_substitute(body, bound_argument, bound)))
      return false;
  }
  return true;
}

const mica_attr *generic_substitute(const mica_attr *attr, const mica_attr *parameters, const mica_attr *arguments,
                                    mica_loc loc) {
  if (!has_variable(attr))
    return attr;
  mica_capture *capture = mica_capture_begin(mica_attr_context(attr));
  mica_arena *scratch = mica_context_scratch(mica_attr_context(attr));
  const mica_mark mark = mica_arena_mark(scratch);
  binding bound = {parameters, arguments, mica_list_create(scratch)};
  const mica_attr *result = mica_attr_substitute(attr, bound_argument, &bound);
  result = result && substitute_bodies(&bound) ? result : NULL;
  mica_arena_rewind(scratch, mark);
  mica_capture_locate(capture, loc);
  mica_capture_end(capture, true);
  return result;
}

typedef struct matcher {
  const mica_attr *parameters;
  const mica_attr **arguments; // With a spare place at the end, for variables that are no parameters.
  mica_map *seen;
} matcher;

// The first occurrence of a variable decides. The caller finds any mismatch by substituting and comparing.
static void match(const matcher *state, const mica_attr *pattern, const mica_attr *actual) {
  if (!has_variable(pattern) || !actual || mica_map_get(state->seen, pattern))
    return;
  if (is_named_variable(pattern) && mica_attr_as_type(actual))
    state->arguments[position_of(state->parameters, pattern)] = actual;
  else if (strcmp(mica_attr_name(pattern), mica_attr_name(actual)) != 0)
    return;
  mica_map_set(state->seen, pattern, actual);
  for (size_t i = 0; i < mica_attr_child_count(pattern); i++)
    match(state, mica_attr_child(pattern, i), mica_attr_child(actual, i));
}

const mica_attr **generic_match(const mica_attr *parameters, const mica_attr *pattern, const mica_attr *actual) {
  mica_arena *scratch = mica_context_scratch(mica_attr_context(parameters));
  const matcher state = {parameters, MICA_NEW(scratch, const mica_attr *, mica_attr_child_count(parameters) + 1),
                         mica_map_create(scratch)};
  match(&state, pattern, actual);
  return state.arguments;
}

const mica_type *mica_generic_apply(const mica_type *type, const mica_type *const *arguments, size_t count,
                                    mica_loc loc) {
  if (type && count && !arguments) {
    MICA_ERROR_AT(mica_type_context(type), MICA_LOC_UNKNOWN, "mica_generic_apply was given a null 'arguments'");
    return NULL;
  }
  if (!type)
    return NULL;
  mica_context *context = mica_type_context(type);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = mica_arena_mark(scratch);
  mica_list *variables = mica_list_create(scratch);
  generic_find_variables(mica_type_as_attr(type), variables);
  const mica_attr *from = mica_attr_array(context, mica_list_items(variables), mica_list_count(variables));
  const mica_attr *to = mica_attr_array(context, (const mica_attr *const *)arguments, count);
  mica_arena_rewind(scratch, mark);
  if (!from || !to || !generic_check_arguments(from, to, loc))
    return NULL;
  return mica_attr_as_type(generic_substitute(mica_type_as_attr(type), from, to, loc));
}

typedef struct spelling {
  char text[LONGEST_SPELLING];
  size_t size;
} spelling;

static bool spell_text(mica_str text, void *user_data) {
  spelling *out = user_data;
  const size_t room = LONGEST_SPELLING - out->size, taken = text.size < room ? text.size : room;
  if (taken)
    memcpy(out->text + out->size, text.data, taken);
  out->size += taken;
  return out->size < LONGEST_SPELLING;
}

static bool spell(spelling *out, mica_str name, const mica_attr *arguments);

static bool spell_type(spelling *out, const mica_type *type) {
  if (mica_type_is(type, "generic.struct"))
    return spell(out, mica_struct_name(type), mica_type_parameter(type, "arguments"));
  if (mica_type_kind_of(type) == MICA_TYPE_TUPLE && mica_attr_child_count(mica_type_as_attr(type)))
    return spell(out, MICA_STR("tuple"), mica_type_as_attr(type));
  if (mica_type_variable_name(type).size)
    return spell_text(mica_type_variable_name(type), out);
  return mica_type_print(type, spell_text, out);
}

static bool spell(spelling *out, mica_str name, const mica_attr *arguments) {
  bool fits = spell_text(name, out);
  for (size_t i = 0; fits && i < mica_attr_child_count(arguments); i++)
    fits = spell_text(mica_str_from(i ? ", " : "<"), out) &&
           spell_type(out, mica_attr_as_type(mica_attr_child(arguments, i)));
  return fits && (!mica_attr_child_count(arguments) || spell_text(MICA_STR(">"), out));
}

mica_str generic_spell(mica_str name, const mica_attr *arguments) {
  spelling *out = MICA_SCRATCH(mica_attr_context(arguments), spelling, 1);
  if (!spell(out, name, arguments))
    memset(out->text + LONGEST_SPELLING - 3, '.', 3);
  return (mica_str){out->text, out->size};
}

const mica_attr *generic_parse_list(mica_parser *parser) {
  const mica_type **types;
  size_t count;
  if (!mica_parse_token(parser, "<") || !mica_parse_types(parser, &types, &count) || !mica_parse_token(parser, ">"))
    return NULL;
  return mica_attr_array(mica_parser_context(parser), (const mica_attr *const *)types, count);
}

void generic_print_list(mica_printer *printer, const mica_attr *types) {
  for (size_t i = 0; i < mica_attr_child_count(types); i++) {
    mica_print_text(printer, i ? ", " : "<");
    mica_print_type(printer, mica_attr_as_type(mica_attr_child(types, i)));
  }
  mica_print_text(printer, mica_attr_child_count(types) ? ">" : "");
}
