// Structs. A struct type holds its name, its type arguments and its fields, so replacing the variables in a generic one
// is all that instantiating it takes, and the uniquer does the memoising.
#include "parts.h"

#include <mica/run.h>

#include <ctype.h>

enum { NAME, ARGUMENTS, FIELD_NAMES, FIELD_TYPES, PARAMETER_COUNT };

static const mica_attr *part_of(const mica_type *type, size_t index) {
  return mica_type_is(type, "generic.struct") ? mica_attr_child(mica_type_as_attr(type), index) : NULL;
}

const mica_type *mica_struct_type(const mica_attr *name, const mica_type *const *arguments, size_t argument_count,
                                  const mica_attr *const *field_names, const mica_type *const *field_types,
                                  size_t field_count) {
  if (!name)
    return NULL;
  mica_context *context = mica_attr_context(name);
  const mica_attr *parts[] = {name, mica_attr_array(context, (const mica_attr *const *)arguments, argument_count),
                              mica_attr_array(context, field_names, field_count),
                              mica_attr_array(context, (const mica_attr *const *)field_types, field_count)};
  if (!parts[ARGUMENTS] || !parts[FIELD_NAMES] || !parts[FIELD_TYPES])
    return NULL;
  return mica_type_get(context, "generic.struct", parts, PARAMETER_COUNT);
}

mica_str mica_struct_name(const mica_type *type) {
  return mica_attr_string_value(part_of(type, NAME));
}

size_t mica_struct_field_count(const mica_type *type) {
  return mica_attr_child_count(part_of(type, FIELD_TYPES));
}

mica_str mica_struct_field_name(const mica_type *type, size_t index) {
  return mica_attr_string_value(mica_attr_child(part_of(type, FIELD_NAMES), index));
}

const mica_type *mica_struct_field_type(const mica_type *type, size_t index) {
  return mica_attr_as_type(mica_attr_child(part_of(type, FIELD_TYPES), index));
}

static bool verify_struct(const mica_attr *type, mica_loc loc) {
  mica_context *context = mica_attr_context(type);
  const mica_attr *names = mica_attr_child(type, FIELD_NAMES), *types = mica_attr_child(type, FIELD_TYPES);
  const mica_str name = mica_struct_name(mica_attr_as_type(type));
  if (mica_attr_child_count(names) != mica_attr_child_count(types))
    return MICA_ERROR_AT(context, loc, "the struct {} needs one name for each field", name);
  mica_map *seen = mica_map_create(mica_context_scratch(context));
  for (size_t i = 0; i < mica_attr_child_count(names); i++)
    if (mica_map_set(seen, mica_attr_child(names, i), names))
      return MICA_ERROR_AT(context, loc, "the struct {} has two fields called {}", name, mica_attr_child(names, i));
  mica_list *variables = mica_list_create(mica_context_scratch(context));
  generic_find_variables(mica_attr_child(type, ARGUMENTS), variables);
  const mica_attr *stray =
      generic_stray_variable(types, mica_attr_array(context, mica_list_items(variables), mica_list_count(variables)));
  return !stray || MICA_ERROR_AT(context, loc, "the struct {} uses {}, which is not among its parameters", name, stray);
}

static bool is_primitive_struct(const mica_type *type) {
  const mica_attr *fields = part_of(type, FIELD_TYPES);
  for (size_t i = 0; i < mica_attr_child_count(fields); i++)
    if (!mica_type_is_primitive(mica_attr_as_type(mica_attr_child(fields, i))))
      return false;
  return true;
}

// Syntax: `<Name<arguments> {field: type, ...}>`, where a name that is no identifier is quoted.

static void print_name(mica_printer *printer, mica_str name) {
  bool is_plain = name.size && !isdigit((unsigned char)name.data[0]);
  for (size_t i = 0; i < name.size; i++)
    is_plain &= name.data[i] == '_' || (isascii(name.data[i]) && isalnum(name.data[i]));
  (is_plain ? mica_print_str : mica_print_string)(printer, name);
}

static bool parse_fields(mica_parser *parser, mica_list *names, mica_list *types) {
  if (!mica_parse_token(parser, "{"))
    return false;
  if (mica_parser_accept(parser, "}"))
    return true;
  do {
    const mica_attr *name = mica_parse_keyword_or_string(parser);
    const mica_type *type = name && mica_parse_token(parser, ":") ? mica_parse_type(parser) : NULL;
    if (!type)
      return false;
    mica_list_push(names, name);
    mica_list_push(types, type);
  } while (mica_parser_accept(parser, ","));
  return mica_parse_token(parser, "}");
}

static const mica_attr *parse_struct(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  mica_list *names = mica_list_create(mica_context_scratch(context));
  mica_list *types = mica_list_create(mica_context_scratch(context));
  const mica_loc loc = mica_parser_loc(parser);
  const mica_attr *name = mica_parse_token(parser, "<") ? mica_parse_keyword_or_string(parser) : NULL;
  if (!name)
    return NULL;
  const mica_attr *arguments =
      mica_parser_peek(parser, "<") ? generic_parse_list(parser) : mica_attr_array(context, NULL, 0);
  if (!arguments || !parse_fields(parser, names, types) || !mica_parse_token(parser, ">"))
    return NULL;
  const size_t count = mica_list_count(names);
  mica_capture *capture = mica_capture_begin(context);
  const mica_attr *parts[] = {name, arguments, mica_attr_array(context, mica_list_items(names), count),
                              mica_attr_array(context, mica_list_items(types), count)};
  const mica_type *type = parts[FIELD_TYPES] ? mica_type_get(context, "generic.struct", parts, PARAMETER_COUNT) : NULL;
  mica_capture_locate(capture, loc);
  mica_capture_end(capture, true);
  return mica_type_as_attr(type);
}

static void print_struct(mica_printer *printer, const mica_attr *attr) {
  const mica_type *type = mica_attr_as_type(attr);
  mica_print_text(printer, "<");
  print_name(printer, mica_struct_name(type));
  generic_print_list(printer, part_of(type, ARGUMENTS));
  mica_print_text(printer, " {");
  for (size_t i = 0; i < mica_struct_field_count(type); i++) {
    mica_print_text(printer, i ? ", " : "");
    print_name(printer, mica_struct_field_name(type, i));
    mica_print_text(printer, ": ");
    mica_print_type(printer, mica_struct_field_type(type, i));
  }
  mica_print_text(printer, "}>");
}

// `Pair<f32, i1>` is `Pair_f32_i1`.
static const char *alias_struct(const mica_attr *attr) {
  const mica_str spelled = generic_spell(mica_struct_name(mica_attr_as_type(attr)), mica_attr_child(attr, ARGUMENTS));
  char *alias = MICA_SCRATCH(mica_attr_context(attr), char, spelled.size + 1);
  size_t size = 0;
  bool after_gap = false;
  for (size_t i = 0; i < spelled.size; i++) {
    const bool is_kept = isascii(spelled.data[i]) && isalnum(spelled.data[i]);
    if (is_kept && after_gap && size)
      alias[size++] = '_';
    if (is_kept)
      alias[size++] = spelled.data[i];
    after_gap = !is_kept;
  }
  return size ? alias : "struct";
}

// Ops

// The index of the field with this name, or the count of fields.
static size_t find_field(const mica_type *type, const mica_attr *name) {
  const mica_attr *names = part_of(type, FIELD_NAMES);
  size_t index = 0;
  while (index < mica_attr_child_count(names) && mica_attr_child(names, index) != name)
    index++;
  return index;
}

static size_t field_of(const mica_op *extract) {
  return find_field(mica_value_type(mica_op_operand(extract, 0)), mica_op_attr(extract, "field"));
}

static bool relate_construct(mica_relation *relation) {
  const mica_type *type = mica_relation_type(relation, "result", 0);
  if (!mica_type_is(type, "generic.struct"))
    return true;
  bool holds = mica_relation_count(relation, "fields") == mica_struct_field_count(type);
  for (size_t i = 0; holds && i < mica_struct_field_count(type); i++)
    holds = mica_relation_narrow(relation, "fields", i, mica_struct_field_type(type, i));
  return holds;
}

static bool relate_extract(mica_relation *relation) {
  const mica_type *type = mica_relation_type(relation, "source", 0);
  const mica_type *field = mica_struct_field_type(type, find_field(type, mica_relation_attr(relation, "field")));
  return !field || mica_relation_narrow(relation, "result", 0, field);
}

static bool verify_construct(const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  if (!mica_type_is(type, "generic.struct"))
    return MICA_OP_ERROR(op, "cannot know the fields of {}", type);
  for (size_t i = 0; i < mica_struct_field_count(type); i++)
    if (mica_value_type(mica_op_operand(op, i)) != mica_struct_field_type(type, i))
      return MICA_OP_ERROR(op, "needs {} for the field {}", mica_struct_field_type(type, i),
                           mica_struct_field_name(type, i));
  return true;
}

static bool verify_extract(const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_operand(op, 0)), *field = mica_struct_field_type(type, field_of(op));
  if (!field)
    return MICA_OP_ERROR(op, "reads the field {}, which {} lacks", mica_op_attr(op, "field"), type);
  return mica_value_type(mica_op_result(op, 0)) == field || MICA_OP_ERROR(op, "reads a field of type {}", field);
}

static bool fold_extract(const mica_op *op, mica_fold *fold) {
  const mica_op *maker = mica_value_op(mica_op_operand(op, 0));
  return mica_op_is(maker, "generic.construct") && mica_fold_to_value(fold, mica_op_operand(maker, field_of(op)));
}

static bool evaluate_construct(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                               mica_datum *results) {
  const int64_t count = (int64_t)mica_op_operand_count(op);
  mica_array *fields = mica_array_create(machine, NULL, &count, 1, MICA_STORAGE_VALUE);
  bool runs = mica_datum_set_array(results, fields);
  for (int64_t i = 0; runs && i < count; i++)
    runs = mica_array_set(fields, (uint64_t)i, &operands[i]);
  return runs;
}

static bool evaluate_extract(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  (void)machine;
  results[0] = (mica_datum){0};
  return operands[0].kind != MICA_DATUM_ARRAY || mica_array_get(operands[0].as.array, field_of(op), &results[0]);
}

static const mica_primitive_interface primitive = {MICA_IMPLEMENT_PRIMITIVE, .is_primitive = is_primitive_struct};
static const mica_evaluation_interface construction = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_construct};
static const mica_evaluation_interface extraction = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_extract};

static const mica_attr_def types[] = {
    {
        MICA_TYPE("generic.struct", "Named fields, which may depend on type arguments."),
        .description = "`!generic.struct<Pair<!T> {first: !T, second: !T}>`",
        .parameters = "name: string, arguments: array<type<any>>, field_names: array<string>, "
                      "field_types: array<type<any>>",
        .interfaces = MICA_INTERFACES(&primitive),
        .verify = verify_struct,
        .parse = parse_struct,
        .print = print_struct,
        .alias = alias_struct,
    },
    {0},
};

static const mica_op_def ops[] = {
    {
        MICA_OP("generic.construct", "Makes a struct from a value for each field."),
        .operands = "fields*: any",
        .results = "result: !generic.struct",
        .traits = "pure",
        .format = "`(` $fields `)` attr-dict `:` functional-type($fields, $result)",
        .interfaces = MICA_INTERFACES(&construction),
        .relate = relate_construct,
        .verify = verify_construct,
    },
    {
        MICA_OP("generic.extract", "Reads one field of a struct."),
        .operands = "source: !generic.struct",
        .results = "result: any",
        .attributes = "field: string",
        .traits = "pure",
        .format = "$source `[` $field `]` attr-dict `:` qualified(type($source)) `->` type($result)",
        .interfaces = MICA_INTERFACES(&extraction),
        .relate = relate_extract,
        .verify = verify_extract,
        .fold = fold_extract,
    },
    {0},
};

const mica_dialect_def generic_struct_part = {MICA_DIALECT_PART, .types = types, .ops = ops};
