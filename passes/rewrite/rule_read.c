// Reading a rule, and checking it against the op tables as it goes, so that each error points at its cause.
#include "rewrite/rule.h"

#include "definition/constraint.h"
#include "definition/misspelling.h"
#include "definition/schema.h"

#include <mica/parse.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct rule_reader {
  mica_arena *arena;
  mica_context *context;
  scanner *input;
  const mica_source *source;
  bool is_guarded, is_right_side;
  size_t op_count, variable_count;
  mica_str variables[RULE_VARIABLE_LIMIT];
  bool is_value[RULE_VARIABLE_LIMIT], is_attr[RULE_VARIABLE_LIMIT];
} rule_reader;

// A rule of a table becomes a source only now, so that the error can quote it.
static mica_loc loc_at(const rule_reader *reader, const char *at) {
  const char *name = reader->source ? mica_source_name(reader->source) : "<rule>";
  if (!reader->source)
    source_quote(reader->context->session, name, mica_str_from(reader->input->start));
  return scanner_loc(reader->input, reader->context, name, reader->source ? mica_source_first_line(reader->source) : 1,
                     at);
}

#define REFUSE(reader, at, ...) MICA_ERROR_AT((reader)->context, loc_at(reader, at), __VA_ARGS__)

static bool expect(rule_reader *reader, const char *token) {
  const char *at = reader->input->at;
  return scanner_accept(reader->input, token) || REFUSE(reader, at, "expected '{}'", token);
}

// Variables

typedef enum variable_use { AS_VALUE, AS_ATTR, AS_CONSTANT, AS_TYPE } variable_use;

static bool declare(rule_reader *reader, mica_str name, variable_use use) {
  if (use == AS_TYPE ? !(reader->is_right_side && reader->is_guarded) : reader->is_right_side && !reader->is_guarded)
    return REFUSE(reader, name.data - 1, "nothing has bound '${}' by this point", name);
  if (reader->variable_count == RULE_VARIABLE_LIMIT)
    return REFUSE(reader, name.data - 1, "a rule can have at most {} variables", RULE_VARIABLE_LIMIT);
  reader->is_value[reader->variable_count] = use != AS_ATTR || reader->is_right_side;
  reader->is_attr[reader->variable_count] = use != AS_VALUE || reader->is_right_side;
  reader->variables[reader->variable_count++] = mica_arena_copy(reader->arena, name);
  return true;
}

// What follows a `$`. `$_` gives NO_VARIABLE.
static bool read_variable(rule_reader *reader, variable_use use, int *variable) {
  const mica_str name = scanner_word(reader->input);
  *variable = NO_VARIABLE;
  if (!name.size)
    return REFUSE(reader, name.data, "expected the name of a variable");
  if (mica_str_is(name, "_"))
    return !reader->is_right_side || REFUSE(reader, name.data - 1, "'$_' has no meaning on the right side");
  size_t index = 0;
  while (index < reader->variable_count && !mica_str_equal(reader->variables[index], name))
    index++;
  *variable = (int)index;
  if (index == reader->variable_count)
    return declare(reader, name, use);
  if (use == AS_TYPE || (use == AS_VALUE ? reader->is_value[index] || reader->is_right_side : reader->is_attr[index]))
    return true;
  return REFUSE(reader, name.data - 1, "'${}' stands for {} elsewhere in the rule", name,
                use == AS_VALUE ? "an attribute" : "a value");
}

// Constants and attributes

// Has MLIR's parser read a piece, and gives its complaint the place in the rule.
static const mica_attr *read_embedded(rule_reader *reader, mica_str text, const char *what) {
  mica_capture *capture = mica_capture_begin(reader->context);
  const mica_attr *attr = mica_attr_from_text(reader->context, text);
  mica_capture_end(capture, false);
  if (!attr)
    REFUSE(reader, text.data, "expected {}", what);
  return attr;
}

static bool read_number(rule_reader *reader, mica_str text, datum *result) {
  const char *copy = mica_arena_copy(reader->arena, text).data;
  char *end;
  errno = 0;
  *result = (datum){DATUM_INT, .integer = strtoll(copy, &end, 10)};
  if (mica_str_is(text, "true") || mica_str_is(text, "false")) {
    result->integer = *copy == 't';
    return true;
  }
  if (end != copy && !*end && !errno)
    return true;
  const mica_attr *real =
      end != copy && *end == '.' && !strchr(copy, ':') ? read_embedded(reader, text, "a number") : NULL;
  if (real)
    *result = (datum){.kind = DATUM_FLOAT};
  if (real)
    memcpy(&result->real, attr_bytes(real), sizeof result->real);
  return real;
}

static bool read_enum(rule_reader *reader, const attr_schema *schema, mica_str text, datum *result) {
  scanner cases = scanner_over(text);
  uint64_t value = 0;
  do {
    const mica_str spelling = scanner_word(&cases);
    const enum_case *found = enum_find_case(schema, spelling);
    if (!found)
      return enum_refuse_case(schema, spelling, loc_at(reader, spelling.data));
    value |= found->value;
  } while (schema->separator && scanner_accept(&cases, "|"));
  *result = (datum){DATUM_ATTR, .attr = enum_instance(schema, value)};
  return scanner_is_done(&cases) || REFUSE(reader, cases.at, "expected ',' or '}'");
}

// `property` is NULL for a constant.
static bool read_datum(rule_reader *reader, const field *property, datum *result) {
  if (scanner_accept(reader->input, "$")) {
    const bool is_read = read_variable(reader, property ? AS_ATTR : AS_CONSTANT, &result->variable);
    result->kind = result->variable == NO_VARIABLE ? DATUM_ANY : DATUM_VARIABLE;
    return is_read;
  }
  const mica_str text = scanner_balanced(reader->input, property ? ",}\n" : ":)\n");
  const constraint_summary sort = property ? constraint_summarize(property->constraint) : (constraint_summary){0};
  if (sort.sort == SORT_ENUM && text.size && text.data[0] != '#')
    return read_enum(reader, sort.schema, text, result);
  if (!read_number(reader, text, result))
    *result = (datum){DATUM_ATTR, .attr = read_embedded(reader, text, "a number, an attribute or a variable")};
  else if (sort.sort == SORT_NUMBER && sort.type)
    *result = (datum){DATUM_ATTR, .attr = result->kind == DATUM_INT ? mica_attr_int(sort.type, result->integer)
                                                                    : mica_attr_float(sort.type, result->real)};
  else
    return true;
  if (!property || (!result->attr && sort.sort != SORT_NUMBER))
    return result->attr;
  return (result->attr && constraint_admits(property->constraint, result->attr)) ||
         REFUSE(reader, text.data, "'{}' must be {}", property->name, constraint_text(property->constraint));
}

static bool has_attr(const term *op, const field *property) {
  const attr_term *attr = op->attrs;
  while (attr && attr->property != property)
    attr = attr->next;
  return attr;
}

static bool read_attrs(rule_reader *reader, term *op) {
  attr_term **place = &op->attrs;
  do {
    const mica_str name = scanner_word(reader->input);
    const field *property = op_kind_field(op->op, mica_arena_copy(reader->arena, name).data);
    if (!property || property->role != FIELD_ATTR)
      return REFUSE(reader, name.data, "'{}' has no attribute '{}'", op->op->name, name);
    if (has_attr(op, property))
      return REFUSE(reader, name.data, "'{}' is given twice", name);
    *place = MICA_NEW(reader->arena, attr_term, 1);
    (*place)->property = property;
    if (!expect(reader, "=") || !read_datum(reader, property, &(*place)->value))
      return false;
    place = &(*place)->next;
  } while (scanner_accept(reader->input, ","));
  return expect(reader, "}");
}

// Terms

static bool read_type(rule_reader *reader, term *typed) {
  if (scanner_accept(reader->input, "$"))
    return read_variable(reader, AS_TYPE, &typed->type_variable);
  const mica_str text = scanner_balanced(reader->input, ")\n");
  const mica_attr *attr = read_embedded(reader, text, "a type or a variable");
  typed->type = mica_attr_as_type(attr);
  return typed->type || (attr && REFUSE(reader, text.data, "expected a type or a variable"));
}

static bool admits_count(const mica_op_kind *kind, field_role role, size_t count) {
  const field_list *fields = &kind->fields[role];
  return kind_has(kind, MICA_TRAIT_UNREGISTERED) ||
         (fields->varying ? count >= fields->count - fields->varying : count == fields->count);
}

static bool infers_result(rule_reader *reader, const mica_op_kind *kind) {
  const size_t operands = kind->fields[FIELD_OPERAND].count;
  bool *known = MICA_NEW(reader->arena, bool, operands + kind->fields[FIELD_RESULT].count + 1);
  memset(known, true, operands);
  if (kind->fields[FIELD_RESULT].count == 1 && !kind->fields[FIELD_RESULT].varying)
    op_kind_mark_inferable(kind, (bool *const[]){known, known + operands});
  return known[operands];
}

static bool check_buildable(rule_reader *reader, const term *op, const char *at, bool is_nested) {
  const mica_op_kind *kind = op->op;
  if (kind->fields[FIELD_REGION].count || kind->fields[FIELD_SUCCESSOR].count)
    return REFUSE(reader, at, "a rule cannot make '{}', which has regions or successors", kind->name);
  for (size_t i = 0; i < kind->fields[FIELD_ATTR].count; i++) {
    const field *property = &kind->fields[FIELD_ATTR].items[i];
    if (property->arity == ARITY_ONE && !property->default_value && (int32_t)i != kind->operand_segments &&
        !has_attr(op, property))
      return REFUSE(reader, at, "'{}' needs its attribute '{}'", kind->name, property->name);
  }
  return !is_nested || op->type || op->type_variable != NO_VARIABLE || infers_result(reader, kind) ||
         REFUSE(reader, at, "the type of this '{}' is unknown, so end it with ': TYPE' or ': $variable'", kind->name);
}

static bool check_op(rule_reader *reader, const term *op, const char *at, bool is_nested) {
  if (!admits_count(op->op, FIELD_OPERAND, op->operand_count))
    return REFUSE(reader, at, "'{}' cannot have {} operand{}", op->op->name, op->operand_count,
                  mica_plural(op->operand_count));
  if (is_nested && !admits_count(op->op, FIELD_RESULT, 1))
    return REFUSE(reader, at, "'{}' cannot be an operand, since it does not have one result", op->op->name);
  return !reader->is_right_side || check_buildable(reader, op, at, is_nested);
}

static term *read_term(rule_reader *reader, bool is_nested);

static bool read_op(rule_reader *reader, term *op, mica_str name) {
  if (!name.size || ++reader->op_count > RULE_OP_LIMIT)
    return name.size ? REFUSE(reader, name.data, "a rule can have at most {} ops", RULE_OP_LIMIT)
                     : REFUSE(reader, name.data, "expected the name of an op, or 'constant'");
  const bool exists = mica_op_kind_exists(reader->context, name);
  op->op = op_kind_get(reader->context, name, exists ? MICA_LOC_UNKNOWN : loc_at(reader, name.data));
  if (!op->op)
    return false;
  if (!exists)
    misspelling_warn(reader->context, SPACE_OP, name, loc_at(reader, name.data), "the rule names");
  for (term **place = &op->operands; scanner_peek(reader->input) == '$' || scanner_peek(reader->input) == '(';
       place = &(*place)->next, op->operand_count++)
    if (!(*place = read_term(reader, true)))
      return false;
  return !scanner_accept(reader->input, "{") || read_attrs(reader, op);
}

// What follows an opening parenthesis.
static bool read_compound(rule_reader *reader, term *result, bool is_nested) {
  const mica_str name = scanner_word(reader->input);
  result->kind = mica_str_is(name, "constant") ? TERM_CONSTANT : TERM_OP;
  return (result->kind == TERM_OP ? read_op(reader, result, name) : read_datum(reader, NULL, &result->constant)) &&
         (!scanner_accept(reader->input, ":") || read_type(reader, result)) && expect(reader, ")") &&
         (result->kind != TERM_OP || check_op(reader, result, name.data, is_nested));
}

static term *read_term(rule_reader *reader, bool is_nested) {
  term *result = MICA_NEW(reader->arena, term, 1);
  result->variable = result->type_variable = NO_VARIABLE;
  if (scanner_accept(reader->input, "$")) {
    if (!read_variable(reader, AS_VALUE, &result->variable))
      return NULL;
    if (reader->is_right_side || *reader->input->at != ':')
      return result;
    reader->input->at++;
  }
  return expect(reader, "(") && read_compound(reader, result, is_nested) ? result : NULL;
}

// Rules

static bool read_replacements(rule_reader *reader, rule *result) {
  const char *at = reader->input->at;
  reader->is_right_side = true;
  term **place = &result->replacements;
  do {
    if (!(*place = read_term(reader, false)))
      return false;
    result->replacement_count++;
    place = &(*place)->next;
  } while (scanner_accept(reader->input, ","));
  const mica_op_kind *root = result->match->op,
                     *only = result->replacement_count == 1 ? result->replacements->op : NULL;
  const bool agrees = !only ? admits_count(root, FIELD_RESULT, result->replacement_count)
                            : admits_count(root, FIELD_RESULT, only->fields[FIELD_RESULT].count) ||
                                  admits_count(only, FIELD_RESULT, root->fields[FIELD_RESULT].count);
  return agrees ||
         REFUSE(reader, at - 2, "the right side does not give as many values as '{}' has results", root->name);
}

const rule *rule_read(mica_arena *arena, scanner *input, const mica_source *source, bool is_guarded) {
  rule_reader reader = {arena, arena->context, input, source, .is_guarded = is_guarded};
  rule *result = MICA_NEW(arena, rule, 1);
  scanner_peek(input);
  const char *start = input->at;
  result->match = read_term(&reader, false);
  if (!result->match || (result->match->kind != TERM_OP && !REFUSE(&reader, start, "a rule starts with an op")) ||
      !expect(&reader, "->") || !read_replacements(&reader, result) ||
      (!source && !scanner_is_done(input) && !REFUSE(&reader, input->at, "expected the end of the rule")))
    return NULL;
  result->source = source;
  result->text = start;
  result->variable_count = reader.variable_count;
  result->variables = memcpy(MICA_NEW(arena, mica_str, reader.variable_count), reader.variables,
                             reader.variable_count * sizeof(mica_str));
  return result;
}
