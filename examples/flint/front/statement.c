// Reads statements and functions. A `var` becomes a `flint.var`, so nothing here builds SSA form: `mem2reg` does.
#include "compiler.h"

// What a block has declared, to undo at its end.
typedef struct scope {
  mica_list *names, *containers;
} scope;

static scope open_scope(const compiler *self) {
  mica_arena *scratch = mica_context_scratch(self->context);
  return (scope){mica_list_create(scratch), mica_list_create(scratch)};
}

static void close_scope(const compiler *self, const scope *inner) {
  for (const mica_attr *name; (name = mica_list_pop(inner->names));)
    mica_map_set(self->values, name, NULL);
  for (mica_value *made; (made = mica_list_pop(inner->containers));)
    MICA_BUILD(self->builder, mica_type_is(mica_value_type(made), "flint.stack") ? "flint.drop" : "flint.free",
               MICA_OPERANDS(made));
}

static bool declare(compiler *self, const scope *inner, const mica_attr *name, mica_loc loc, const mica_value *value) {
  mica_list_push(inner->names, name);
  return !mica_map_set(self->values, name, value) ||
         FAIL(self, loc, "'{}' is defined already", mica_attr_string_value(name));
}

// Types

static const mica_type *read_number_type(compiler *self) {
  if (accept(self, "int"))
    return self->int_type;
  if (accept(self, "float"))
    return self->float_type;
  FAIL(self, self->next.loc, "expected 'int' or 'float'");
  return NULL;
}

static const mica_type *read_scalar_type(compiler *self) {
  return accept(self, "bool") ? self->bool_type : read_number_type(self);
}

// `int}`, after `{`.
static const mica_type *read_stack_type(compiler *self) {
  const mica_type *element = read_number_type(self);
  return element && expect(self, "}") ? flint_container("flint.stack", element) : NULL;
}

static const mica_type *read_type(compiler *self) {
  if (accept(self, "{"))
    return read_stack_type(self);
  if (!accept(self, "["))
    return read_scalar_type(self);
  const mica_type *element = read_number_type(self);
  return element && expect(self, "]") ? flint_container("flint.array", element) : NULL;
}

// Simple statements

static mica_value *read_new_stack(compiler *self, const scope *inner) {
  mica_value *stack = MICA_BUILD_VALUE(self->builder, "flint.new_stack", MICA_RESULTS(read_stack_type(self)));
  if (stack)
    mica_list_push(inner->containers, stack);
  return stack;
}

// `int[length]` or `{int}`, after `new`. It lasts to the end of its block.
static mica_value *read_new(compiler *self, const scope *inner) {
  if (accept(self, "{"))
    return read_new_stack(self, inner);
  const mica_loc loc = mica_builder_loc(self->builder);
  const mica_type *type = flint_container("flint.array", read_number_type(self));
  mica_value *length = type && expect(self, "[") ? read_expression_of(self, self->int_type) : NULL;
  if (!length || !expect(self, "]"))
    return NULL;
  mica_builder_set_loc(self->builder, loc);
  mica_value *array = MICA_BUILD_VALUE(self->builder, "flint.new", MICA_OPERANDS(length), MICA_RESULTS(type));
  mica_list_push(inner->containers, array);
  return array;
}

// A variable is made at the start of its function, so that a loop does not make it again on each turn.
static mica_value *read_variable(compiler *self) {
  const mica_loc loc = self->next.loc;
  mica_value *value = read_expression(self);
  if (value && flint_element(mica_value_type(value)))
    FAIL(self, loc, "an array or stack cannot be reassigned, so name it with 'let'");
  if (!value || flint_element(mica_value_type(value)))
    return NULL;
  mica_block *entry = mica_op_entry(self->function, 0);
  mica_value *variable = MICA_BUILD_VALUE(self->builder, "flint.var",
                                          MICA_RESULTS(flint_container("flint.variable", mica_value_type(value))));
  if (mica_value_op(variable) != mica_block_first_op(entry))
    mica_op_move(mica_value_op(variable), entry, mica_block_first_op(entry));
  MICA_BUILD(self->builder, "flint.set", MICA_OPERANDS(variable, value));
  return variable;
}

static bool read_declaration(compiler *self, const scope *inner, bool is_variable) {
  const mica_loc loc = self->next.loc;
  const mica_attr *name = read_name(self);
  if (!name || !expect(self, "="))
    return false;
  const mica_value *value = is_variable           ? read_variable(self)
                            : accept(self, "new") ? read_new(self, inner)
                                                  : read_expression(self);
  return value && declare(self, inner, name, loc, value);
}

static bool read_print(compiler *self) {
  const mica_loc loc = self->next.loc;
  mica_value *value = read_expression(self);
  if (value && !mica_type_is_a(mica_value_type(value), "float") && mica_value_type(value) != self->int_type)
    return FAIL(self, loc, "only numbers can be printed, and this is {}", type_name(self, mica_value_type(value)));
  return MICA_BUILD(self->builder, "flint.print", MICA_OPERANDS(value)) != NULL;
}

// `(stack, value)`, after `push`.
static bool read_push(compiler *self) {
  mica_value *stack = expect(self, "(") ? read_stack(self) : NULL;
  mica_value *value =
      stack && expect(self, ",") ? read_expression_of(self, flint_element(mica_value_type(stack))) : NULL;
  return value && expect(self, ")") && MICA_BUILD(self->builder, "flint.push", MICA_OPERANDS(stack, value));
}

static mica_value *read_assigned(compiler *self, const mica_value *container) {
  return expect(self, "=") ? read_expression_of(self, flint_element(mica_value_type(container))) : NULL;
}

static bool read_call_or_assignment(compiler *self) {
  const mica_loc loc = self->next.loc;
  const mica_attr *name = read_name(self);
  if (name && accept(self, "("))
    return read_call(self, name, loc) != NULL;
  mica_value *target = name ? look_up(self, name, loc) : NULL;
  if (!target)
    return false;
  if (accept(self, "[")) {
    mica_value *index = read_index(self, target, loc), *value = index ? read_assigned(self, target) : NULL;
    return MICA_BUILD(self->builder, "flint.store", MICA_OPERANDS(target, index, value)) != NULL;
  }
  if (!mica_type_is(mica_value_type(target), "flint.variable"))
    return FAIL(self, loc, "'{}' cannot be assigned, since it is no 'var'", mica_attr_string_value(name));
  return MICA_BUILD(self->builder, "flint.set", MICA_OPERANDS(target, read_assigned(self, target))) != NULL;
}

// Statements with blocks

static bool read_statements(compiler *self, const scope *inner);

// `{...}`, into the block of `op` that the builder is in. The builder ends up after `op`.
static bool read_body(compiler *self, mica_op *op, const scope *inner) {
  if (!nest(self) || !expect(self, "{") || !read_statements(self, inner) || !expect(self, "}"))
    return false;
  self->depth--;
  close_scope(self, inner);
  return mica_scf_end(self->builder, op, NULL, 0) != NULL;
}

static bool read_region(compiler *self, mica_op *op) {
  const scope inner = open_scope(self);
  return read_body(self, op, &inner);
}

static bool read_if(compiler *self) {
  mica_op *op = mica_scf_begin_if(self->builder, read_expression_of(self, self->bool_type), NULL, 0);
  return op && read_region(self, op) &&
         (!accept(self, "else") || (mica_scf_begin_else(self->builder, op) && read_region(self, op)));
}

static bool read_while(compiler *self) {
  mica_op *loop = mica_scf_begin_while(self->builder, NULL, 0, NULL, 0);
  return mica_scf_begin_do(self->builder, loop, read_expression_of(self, self->bool_type), NULL, 0) &&
         read_region(self, loop);
}

static bool read_for(compiler *self) {
  const mica_loc loc = self->next.loc;
  const mica_attr *name = read_name(self);
  mica_value *lower = name && expect(self, "in") ? read_expression_of(self, self->int_type) : NULL;
  mica_value *upper = lower && expect(self, "..") ? read_expression_of(self, self->int_type) : NULL;
  mica_builder_set_loc(self->builder, loc);
  mica_value *step = mica_builder_constant(self->builder, NULL, mica_attr_int(self->int_type, 1), NULL);
  mica_op *loop = mica_scf_begin_for(self->builder, lower, upper, step, NULL, 0);
  if (!loop)
    return false;
  const scope inner = open_scope(self);
  return declare(self, &inner, name, loc, mica_scf_counter(loop)) && read_body(self, loop, &inner);
}

static bool read_statement(compiler *self, const scope *inner) {
  if (accept(self, "if"))
    return read_if(self);
  if (accept(self, "while"))
    return read_while(self);
  if (accept(self, "for"))
    return read_for(self);
  if (is_next(self, "let") || is_next(self, "var"))
    return read_declaration(self, inner, mica_str_is(take(self).text, "var")) && expect(self, ";");
  if (accept(self, "push"))
    return read_push(self) && expect(self, ";");
  return (accept(self, "print") ? read_print(self) : read_call_or_assignment(self)) && expect(self, ";");
}

static bool read_statements(compiler *self, const scope *inner) {
  while (self->next.kind != TOKEN_END && !is_next(self, "}") && !is_next(self, "return"))
    if (!read_statement(self, inner))
      return false;
  return true;
}

// Functions

// `(name: type, ...)`, as the arguments of a block.
static bool read_parameters(compiler *self, const scope *inner, mica_block *entry) {
  if (!expect(self, "("))
    return false;
  while (!accept(self, ")")) {
    if (mica_block_argument_count(entry) && !expect(self, ","))
      return false;
    const mica_loc loc = self->next.loc;
    const mica_attr *name = read_name(self);
    const mica_type *type = name && expect(self, ":") ? read_type(self) : NULL;
    if (!type || !declare(self, inner, name, loc, mica_block_append_argument(entry, type, loc)))
      return false;
  }
  return true;
}

// Only `start` is public, so the passes know every use of the others.
static void add_function(compiler *self, const mica_attr *name, mica_block *entry, const mica_type *result) {
  const size_t count = mica_block_argument_count(entry);
  const mica_type *signature = mica_type_function(self->context, mica_value_types(mica_block_arguments(entry), count),
                                                  count, &result, result != NULL);
  mica_builder_set_point(self->builder, NULL, NULL);
  self->function = MICA_BUILD(self->builder, "func.func",
                              MICA_NAMED_ATTRS({"sym_name", name}, {"function_type", mica_type_as_attr(signature)}));
  if (!mica_str_is(mica_attr_string_value(name), "start"))
    mica_symbol_set_visibility(self->function, MICA_PRIVATE);
  mica_block_insert(entry, mica_op_region(self->function, 0), NULL);
  mica_symbols_insert(self->functions, self->module, self->function, NULL);
  mica_builder_set_point(self->builder, entry, NULL);
}

// A function that has a result ends with its only `return`.
static bool read_function_body(compiler *self, const scope *inner, const mica_type *result) {
  mica_value *value = NULL;
  if (!expect(self, "{") || !read_statements(self, inner) ||
      (result && !(expect(self, "return") && (value = read_expression_of(self, result)) && expect(self, ";"))) ||
      !expect(self, "}"))
    return false;
  close_scope(self, inner);
  return MICA_BUILD(self->builder, "func.return", .operands = &value, .operand_count = result != NULL) != NULL;
}

bool read_function(compiler *self) {
  if (!expect(self, "fn"))
    return false;
  const mica_loc loc = self->next.loc;
  const mica_attr *name = read_name(self);
  if (name && mica_symbols_find(self->functions, self->module, name))
    return FAIL(self, loc, "'{}' is defined already", mica_attr_string_value(name));
  const scope inner = open_scope(self);
  mica_block *entry = mica_block_create(self->context, NULL, NULL, 0);
  const mica_type *result = NULL;
  if (!name || !read_parameters(self, &inner, entry) || (accept(self, "->") && !(result = read_scalar_type(self))))
    return false;
  mica_builder_set_loc(self->builder, loc);
  add_function(self, name, entry, result);
  return read_function_body(self, &inner, result);
}
