// Making and taking apart the values of vectors, matrices, arrays and enums.
#include "parts.h"

static bool is_vector(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_VECTOR;
}

// A vector may be put together from shorter vectors too.
static bool verify_construct(const mica_op *op) {
  const mica_type *whole = mica_value_type(mica_op_result(op, 0)), *element = mica_shader_element(whole);
  uint64_t count = 0;
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const mica_type *part = mica_value_type(mica_op_operand(op, i));
    const bool is_run = is_vector(whole) && is_vector(part) && mica_shader_length(part);
    if ((is_run ? mica_type_element(part) : part) != element)
      return MICA_OP_ERROR(op, "needs parts of type {}, but operand #{} is {}", element, i, part);
    count += is_run ? mica_shader_length(part) : 1;
  }
  return count == mica_shader_length(whole) ||
         MICA_OP_ERROR(op, "needs {} parts for {}, but has {}", mica_shader_length(whole), whole, count);
}

static bool check_index(mica_relation *relation, const mica_type *whole, int64_t index) {
  return (uint64_t)index < mica_shader_length(whole) ||
         MICA_RELATION_ERROR(relation, "has the index {}, which is out of range for {}", index, whole);
}

static bool relate_part(mica_relation *relation) {
  const mica_type *whole = shader_known_type(relation, "whole");
  return !whole || (check_index(relation, whole, mica_attr_int_value(mica_relation_attr(relation, "index"))) &&
                    mica_relation_narrow(relation, "part", 0, mica_shader_element(whole)));
}

static bool relate_swizzle(mica_relation *relation) {
  const mica_type *source = shader_known_type(relation, "source");
  const mica_attr *lanes = mica_relation_attr(relation, "lanes");
  const uint64_t count = mica_elements_count(lanes);
  if (count < 2 || count > 4)
    return MICA_RELATION_ERROR(relation, "picks two to four lanes; for one, use 'shader.extract'");
  for (size_t i = 0; source && i < count; i++)
    if (!check_index(relation, source, mica_elements_int(lanes, i)))
      return false;
  return !source ||
         mica_relation_narrow(relation, "result", 0, shader_vector(mica_type_element(source), (int64_t)count));
}

static bool fold_extract(const mica_op *op, mica_fold *fold) {
  const mica_value *whole = mica_op_operand(op, 0);
  const mica_op *maker = mica_value_op(whole);
  const mica_attr *index = mica_op_attr(op, "index");
  if (mica_op_is(maker, "shader.splat"))
    return mica_fold_to_value(fold, mica_op_operand(maker, 0));
  if (mica_op_is(maker, "shader.insert") && mica_op_attr(maker, "index") == index)
    return mica_fold_to_value(fold, mica_op_field(maker, "part"));
  return mica_op_is(maker, "shader.construct") &&
         mica_op_operand_count(maker) == mica_shader_length(mica_value_type(whole)) &&
         mica_value_type(mica_op_operand(maker, (size_t)mica_attr_int_value(index))) ==
             mica_value_type(mica_op_result(op, 0)) &&
         mica_fold_to_value(fold, mica_op_operand(maker, (size_t)mica_attr_int_value(index)));
}

static bool verify_case(const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  const mica_attr *cases = mica_type_parameter(type, "cases"), *name = mica_op_attr(op, "name");
  for (size_t i = 0; i < mica_attr_child_count(cases); i++)
    if (mica_attr_child(cases, i) == name)
      return true;
  return MICA_OP_ERROR(op, "names the case {}, which {} lacks", name, type);
}

static bool is_composite(const mica_attr *attr, void *user_data) {
  (void)user_data;
  return mica_shader_length(mica_attr_as_type(attr)) != 0;
}

static const mica_op_def ops[] = {
    {MICA_OP("shader.construct",
             "Makes an array from its elements, a matrix from its columns, or a vector from scalars and vectors."),
     .operands = "parts*: any", .results = "result: @composite", .traits = "pure",
     .format = "`(` $parts `)` attr-dict `:` functional-type($parts, $result)", .verify = verify_construct},
    {MICA_OP("shader.splat", "Makes a vector that has one value in every lane."), .operands = "value: element(V)",
     .results = "result: V", .where = "V: vector & @composite", .traits = "pure",
     .format = "$value attr-dict `:` type($result)"},
    {MICA_OP("shader.extract", "Reads one element of an array or vector, or a matrix's column."),
     .operands = "whole: @composite", .results = "part: any", .attributes = "index: i32", .traits = "pure",
     .format = "$whole `[` $index `]` attr-dict `:` type($whole)" UNLESS_IMPLIED("part", "whole"),
     .relate = relate_part, .fold = fold_extract},
    {MICA_OP("shader.insert", "Gives an array, vector or matrix with one part replaced."),
     .operands = "part: any, whole: T", .results = "result: T", .attributes = "index: i32", .where = "T: @composite",
     .traits = "pure",
     .format = "$part `,` $whole `[` $index `]` attr-dict `:` type($whole)" UNLESS_IMPLIED("part", "whole"),
     .relate = relate_part},
    {MICA_OP("shader.swizzle", "Makes a vector from chosen lanes of another."),
     .operands = "source: vector & @composite", .results = "result: vector", .attributes = "lanes: dense_array<i32>",
     .traits = "pure", .format = "$source `` $lanes attr-dict `:` type($source)", .relate = relate_swizzle},
    {MICA_OP("shader.case", "One case of an enum."), .results = "result: !shader.enum", .attributes = "name: string",
     .traits = "pure", .format = "$name attr-dict `:` qualified(type($result))", .verify = verify_case},
    {MICA_OP("shader.ordinal", "The number of an enum's case."), .operands = "value: !shader.enum",
     .results = "result: i32", .traits = "pure", .format = "$value attr-dict `:` qualified(type($value))"},
    {0},
};

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("composite", "an array, a matrix or a vector of one dimension"), .holds = is_composite},
    {0},
};

const mica_dialect_def shader_composite_part = {MICA_DIALECT_PART, .ops = ops, .predicates = predicates};
