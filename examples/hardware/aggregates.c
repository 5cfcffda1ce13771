// Arrays and structs, and the ops that put them together and take them apart. Each op spells one type and relates the
// others to it, which serves the parser, the builder and the verifier alike.
#include "hardware.h"

size_t hw_member_count(const mica_type *type) {
  return mica_type_is(type, "hw.struct") ? mica_attr_child_count(mica_type_parameter(type, "members")) : 0;
}

const mica_attr *hw_member_name(const mica_type *type, size_t index) {
  return mica_attr_parameter(mica_attr_child(mica_type_parameter(type, "members"), index), "name");
}

const mica_type *hw_member_type(const mica_type *type, size_t index) {
  return mica_attr_as_type(mica_attr_parameter(mica_attr_child(mica_type_parameter(type, "members"), index), "of"));
}

// The number of members, if none has this name.
static size_t find_member(const mica_type *type, const mica_attr *name) {
  size_t index = 0;
  while (index < hw_member_count(type) && hw_member_name(type, index) != name)
    index++;
  return index;
}

static bool verify_struct(const mica_attr *attr, mica_loc loc) {
  const mica_type *type = mica_attr_as_type(attr);
  mica_map *seen = mica_map_create(mica_context_scratch(mica_attr_context(attr)));
  for (size_t i = 0; i < hw_member_count(type); i++)
    if (mica_map_set(seen, hw_member_name(type, i), type))
      return MICA_ERROR_AT(mica_attr_context(attr), loc, "two members are called {}", hw_member_name(type, i));
  return true;
}

static bool relate_struct_create(mica_relation *relation) {
  const mica_type *type = mica_relation_type(relation, "result", 0);
  if (!mica_type_is(type, "hw.struct"))
    return true; // It is not known yet.
  const size_t count = mica_relation_count(relation, "members");
  if (count != hw_member_count(type))
    return MICA_RELATION_ERROR(relation, "needs {} members for {}, but has {}", hw_member_count(type), type, count);
  for (size_t i = 0; i < count; i++)
    if (!mica_relation_narrow(relation, "members", i, hw_member_type(type, i)))
      return false;
  return true;
}

static bool relate_struct_extract(mica_relation *relation) {
  const mica_type *type = mica_relation_type(relation, "input", 0);
  if (!mica_type_is(type, "hw.struct"))
    return true;
  const mica_attr *name = mica_relation_attr(relation, "member");
  const size_t index = find_member(type, name);
  if (index == hw_member_count(type))
    return MICA_RELATION_ERROR(relation, "finds no member {} in {}", name, type);
  return mica_relation_narrow(relation, "result", 0, hw_member_type(type, index));
}

static bool verify_array_create(const mica_op *op) {
  const int64_t size = mica_type_element_count(mica_value_type(mica_op_field(op, "result")));
  const size_t count = mica_op_field_count(op, "elements");
  return size == (int64_t)count || MICA_OP_ERROR(op, "needs {} elements, but has {}", size, count);
}

// A struct that is made of all the members of another, in their order, is that other.
static bool fold_struct_create(const mica_op *op, mica_fold *fold) {
  const mica_type *type = mica_value_type(mica_op_field(op, "result"));
  mica_value *whole = NULL;
  for (size_t i = 0; i < hw_member_count(type); i++) {
    const mica_op *extract = mica_value_op(mica_op_field_at(op, "members", i));
    if (!mica_op_is(extract, "hw.struct_extract") || mica_op_attr(extract, "member") != hw_member_name(type, i) ||
        (whole && whole != mica_op_field(extract, "input")))
      return false;
    whole = mica_op_field(extract, "input");
  }
  return whole && mica_value_type(whole) == type && mica_fold_to_value(fold, whole);
}

static bool fold_struct_extract(const mica_op *op, mica_fold *fold) {
  const mica_value *input = mica_op_field(op, "input");
  const mica_op *create = mica_value_op(input);
  const size_t index = find_member(mica_value_type(input), mica_op_attr(op, "member"));
  return mica_op_is(create, "hw.struct_create") && mica_fold_to_value(fold, mica_op_field_at(create, "members", index));
}

// Past the end of any array, if the constant is NULL or too large.
static uint64_t read_index(const mica_attr *constant) {
  mica_number number = {0};
  const bool fits = mica_attr_get_number(constant, &number) && mica_int_fits(&number, 64, MICA_AS_UNSIGNED);
  const uint64_t index = fits ? mica_int_get_unsigned(&number) : UINT64_MAX;
  mica_number_clear(&number);
  return index;
}

static bool fold_array_get(const mica_op *op, mica_fold *fold) {
  const mica_value *input = mica_op_field(op, "input");
  const mica_type *type = mica_value_type(input);
  const uint64_t index = read_index(mica_fold_field_constant(fold, "index", 0));
  if (index >= (uint64_t)mica_type_element_count(type))
    return false;
  if (mica_op_is(mica_value_op(input), "hw.array_create"))
    return mica_fold_to_value(fold, mica_op_field_at(mica_value_op(input), "elements", index));
  mica_number element = {0};
  const bool folds = mica_elements_get_number(mica_fold_field_constant(fold, "input", 0), index, &element) &&
                     mica_fold_to_constant(fold, mica_attr_number(mica_type_element(type), &element));
  mica_number_clear(&element);
  return folds;
}

static const mica_attr_def attrs[] = {
    {MICA_ATTR("hw.member", "One member of a struct."), .parameters = "name: keyword, of: type",
     .format = "`` $name `` `:` $of"},
    {0},
};

static const mica_attr_def types[] = {
    {MICA_TYPE("hw.array", "Elements of one type."), .parameters = "size: i64, element: type", .shape = "size",
     .element = "element", .format = "`<` $size `` `x` `` $element `>`"},
    {MICA_TYPE("hw.struct", "Members with names."), .parameters = "members*: #hw.member", .verify = verify_struct},
    {0},
};

static const mica_op_def ops[] = {
    {
        MICA_OP("hw.array_create", "Makes an array, from element zero on."),
        .operands = "elements*: element(A)",
        .results = "result: A",
        .where = "A: !hw.array",
        .traits = "pure",
        .format = "`(` $elements `)` attr-dict `:` qualified(type($result))",
        .verify = verify_array_create,
    },
    {
        MICA_OP("hw.array_get", "The element at an unsigned index. Past the end it may be any value."),
        .operands = "input: A, index: integer.signless",
        .results = "result: element(A)",
        .where = "A: !hw.array",
        .traits = "pure",
        .format = "$input `[` $index `]` attr-dict `:` qualified(type($input)) `,` type($index)",
        .fold = fold_array_get,
    },
    {
        MICA_OP("hw.struct_create", "Makes a struct of its members."),
        .operands = "members*: any",
        .results = "result: !hw.struct",
        .traits = "pure",
        .format = "`(` $members `)` attr-dict `:` qualified(type($result))",
        .relate = relate_struct_create,
        .fold = fold_struct_create,
    },
    {
        MICA_OP("hw.struct_extract", "One member of a struct."),
        .operands = "input: !hw.struct",
        .results = "result: any",
        .attributes = "member: keyword",
        .traits = "pure",
        .format = "$input `[` $member `]` attr-dict `:` qualified(type($input))",
        .relate = relate_struct_extract,
        .fold = fold_struct_extract,
    },
    {0},
};

const mica_dialect_def hw_aggregates = {MICA_DIALECT_PART, .ops = ops, .types = types, .attrs = attrs};
