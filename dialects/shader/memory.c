// Ops on memory: variables, the places of parts, loads, stores and atomics.
#include "parts.h"

#include <mica/parse.h>
#include <mica/print.h>

static const mica_type *pointer_into(const mica_type *base, const mica_type *part) {
  return shader_reference("shader.pointer", part, mica_shader_space_of(base));
}

static bool relate_pointee(mica_relation *relation) {
  const mica_type *pointer = shader_known_type(relation, "pointer");
  return !pointer || mica_relation_narrow(relation, "value", 0, mica_shader_element(pointer));
}

static const mica_type *pointer_to_member(const mica_type *base, const mica_attr *name) {
  const mica_type *whole = mica_shader_element(base);
  return pointer_into(base, mica_struct_field_type(whole, shader_find_field(whole, name)));
}

static const mica_type *pointer_to_element(const mica_type *base) {
  const mica_type *element = mica_shader_element(base);
  return pointer_into(base, mica_type_is(base, "shader.pointer") ? mica_shader_element(element) : element);
}

static const mica_type *reference_to_array(const mica_type *pointer) {
  return shader_reference("shader.array_ref", mica_shader_element(mica_shader_element(pointer)),
                          mica_shader_space_of(pointer));
}

static bool relate_member(mica_relation *relation) {
  const mica_type *base = shader_known_type(relation, "base");
  const mica_attr *name = mica_relation_attr(relation, "field");
  const mica_type *member = pointer_to_member(base, name);
  if (base && !member)
    return MICA_RELATION_ERROR(relation, "needs the field {}, which {} lacks", name, mica_shader_element(base));
  return !base || mica_relation_narrow(relation, "result", 0, member);
}

static bool relate_element(mica_relation *relation) {
  const mica_type *base = shader_known_type(relation, "base"), *whole = mica_shader_element(base);
  if (mica_type_is(base, "shader.pointer") && !mica_shader_length(whole))
    return MICA_RELATION_ERROR(relation, "needs an array, a matrix or a vector to index, not {}", whole);
  return !base || mica_relation_narrow(relation, "result", 0, pointer_to_element(base));
}

static bool relate_reference(mica_relation *relation) {
  const mica_type *pointer = shader_known_type(relation, "pointer"), *array = mica_shader_element(pointer);
  if (pointer && !mica_type_is(array, "shader.array"))
    return MICA_RELATION_ERROR(relation, "needs a pointer to an array, not to {}", array);
  return !pointer || mica_relation_narrow(relation, "result", 0, reference_to_array(pointer));
}

// A tensor or memref in a type may know more or less of its sizes than the op's other types imply. Only then is that
// type written, after `as`. The directive's fields are that one and the one whose type is always shown.

static const mica_type *implied_type(const mica_op *op, const mica_type *shown) {
  return mica_op_is(op, "shader.member")      ? pointer_to_member(shown, mica_op_attr(op, "field"))
         : mica_op_is(op, "shader.element")   ? pointer_to_element(shown)
         : mica_op_is(op, "shader.reference") ? reference_to_array(shown)
                                              : mica_shader_element(shown);
}

static bool parse_unless_implied(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  if (!mica_parser_accept(parser, "as"))
    return true;
  const mica_type *type = mica_parse_type(parser);
  mica_parser_add_types(parser, fields[0], &type, type != NULL);
  return type != NULL;
}

static void print_unless_implied(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  const mica_type *type = mica_op_field_type(op, fields[0]);
  if (type == implied_type(op, mica_op_field_type(op, fields[1])))
    return;
  mica_print_text(printer, " as ");
  mica_print_type(printer, type);
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("UnlessImplied"), .parse = parse_unless_implied, .print = print_unless_implied},
    {0},
};

static mica_shader_space space_of(const mica_op *op) {
  return mica_shader_space_of(mica_op_field_type(op, "pointer"));
}

static bool verify_variable(const mica_op *op) {
  return space_of(op) <= MICA_SPACE_THREADGROUP ||
         MICA_OP_ERROR(op, "makes thread or threadgroup memory; other memory is an argument of the entry point");
}

static bool verify_store(const mica_op *op) {
  return space_of(op) != MICA_SPACE_CONSTANT || MICA_OP_ERROR(op, "cannot change constant memory");
}

static bool verify_shared(const mica_op *op) {
  return space_of(op) == MICA_SPACE_THREADGROUP || space_of(op) == MICA_SPACE_DEVICE ||
         MICA_OP_ERROR(op, "needs threadgroup or device memory");
}

static bool verify_atomic_width(const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  return mica_type_is_int(type, 32) || MICA_OP_ERROR(op, "works on i32, not {}", type);
}

static bool is_stored(const mica_use *use) {
  return mica_use_value(use) == mica_op_field(mica_use_op(use), "value");
}

static const mica_escape_interface keeps_no_address = {MICA_IMPLEMENT_ESCAPE};
static const mica_escape_interface keeps_stored = {MICA_IMPLEMENT_ESCAPE, .escapes = is_stored};
static const mica_view_interface views_base = {MICA_IMPLEMENT_VIEW, .source = "base"};
static const mica_view_interface views_pointer = {MICA_IMPLEMENT_VIEW, .source = "pointer"};

#define TO_POINTER "attr-dict `:` qualified(type($pointer))"
#define ATOMIC                                                                                                         \
  .results = "old: T", .where = "T: integer.signless", .traits = "reads(pointer), writes(pointer)",                    \
  .relate = relate_pointee, .verify = verify_shared, .verify_late = verify_atomic_width,                               \
  .interfaces = MICA_INTERFACES(&keeps_no_address)

static const mica_op_def ops[] = {
    {MICA_OP("shader.variable", "Makes memory for one thread or one threadgroup, with no value in it yet."),
     .results = "pointer: !shader.pointer", .attributes = "name?: string", .traits = "allocates(pointer)",
     .format = "($name^)? " TO_POINTER, .verify = verify_variable},
    {MICA_OP("shader.load", "Reads the value at a pointer."), .operands = "pointer: !shader.pointer",
     .results = "value: any", .traits = "reads(pointer)",
     .format = "$pointer " TO_POINTER UNLESS_IMPLIED("value", "pointer"), .relate = relate_pointee,
     .interfaces = MICA_INTERFACES(&keeps_no_address)},
    {MICA_OP("shader.store", "Writes a value at a pointer."), .operands = "value: any, pointer: !shader.pointer",
     .traits = "writes(pointer)", .format = "$value `,` $pointer " TO_POINTER UNLESS_IMPLIED("value", "pointer"),
     .relate = relate_pointee, .verify = verify_store, .interfaces = MICA_INTERFACES(&keeps_stored)},
    {MICA_OP("shader.member", "Points to one field of a struct in memory."), .operands = "base: !shader.pointer",
     .results = "result: !shader.pointer", .attributes = "field: string", .traits = "pure",
     .format = "$base `[` $field `]` attr-dict `:` qualified(type($base))" UNLESS_IMPLIED("result", "base"),
     .relate = relate_member, .interfaces = MICA_INTERFACES(&views_base)},
    {MICA_OP("shader.element", "Points to one element of an array or vector in memory, or to a matrix's column."),
     .description = "An index that is out of range is undefined behaviour.",
     .operands = "base: !shader.pointer | !shader.array_ref, index: i32", .results = "result: !shader.pointer",
     .traits = "no_effects",
     .format = "$base `[` $index `]` attr-dict `:` type($base)" UNLESS_IMPLIED("result", "base"),
     .relate = relate_element, .interfaces = MICA_INTERFACES(&views_base)},
    {MICA_OP("shader.reference", "Turns a pointer to an array into an array reference."),
     .operands = "pointer: !shader.pointer", .results = "result: !shader.array_ref", .traits = "pure",
     .format = "$pointer " TO_POINTER UNLESS_IMPLIED("result", "pointer"), .relate = relate_reference,
     .interfaces = MICA_INTERFACES(&views_pointer)},
    {MICA_OP("shader.count", "The number of elements in an array reference."), .operands = "array: !shader.array_ref",
     .results = "result: i32", .traits = "pure", .format = "$array attr-dict `:` qualified(type($array))",
     .interfaces = MICA_INTERFACES(&keeps_no_address)},
    {MICA_OP("shader.atomic", "Combines a value into shared memory in one step, and gives what was there."),
     .operands = "pointer: !shader.pointer, value: T", .attributes = "kind: shader.atomic_kind", ATOMIC,
     .format = "$kind $pointer `,` $value " TO_POINTER},
    {MICA_OP("shader.compare_exchange",
             "Writes a value if shared memory holds the one expected, and gives what was there."),
     .operands = "pointer: !shader.pointer, expected: T, value: T", ATOMIC,
     .format = "$pointer `,` $expected `,` $value " TO_POINTER},
    {MICA_OP("shader.barrier",
             "Waits for all threads of the threadgroup, and makes their writes visible to each other."),
     .format = "attr-dict"},
    {0},
};

static const mica_enum_def enums[] = {
    {MICA_ENUM("shader.atomic_kind", "How an atomic op combines two integers."),
     .cases = "exchange, add, sub, smin, umin, smax, umax, and, or, xor", .integer_width = 32},
    {0},
};

const mica_dialect_def shader_memory_part = {MICA_DIALECT_PART, .ops = ops, .enums = enums, .directives = directives};
