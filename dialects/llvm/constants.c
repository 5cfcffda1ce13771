// Constants: numbers and aggregates of them, the values that every type has, and the addresses of symbols.
#include "parts.h"

const mica_type *llvm_string_type(const mica_attr *string) {
  return mica_llvm_type_array(mica_type_int(mica_attr_context(string), 8), mica_attr_string_value(string).size);
}

const mica_attr *llvm_zero(const mica_type *type) {
  const mica_attr *number = llvm_is_integer(mica_type_scalar(type)) ? mica_attr_int(type, 0) : mica_attr_float(type, 0);
  return number ? number : mica_attr_get(mica_type_context(type), "llvm.zero", NULL, 0);
}

mica_value *llvm_build_undefined(mica_builder *builder, const mica_type *type) {
  return MICA_BUILD_VALUE(builder, "llvm.mlir.undef", MICA_RESULTS(type));
}

mica_value *llvm_build_size(mica_builder *builder, int64_t size) {
  const mica_type *type = mica_type_int(mica_builder_context(builder), 64);
  return llvm_materialize(builder, mica_attr_int(type, size), type, NULL);
}

// Whether an attribute can stand for a value of a type. Each gives NULL, or the reason why not.

static const char *float_obstacle(const mica_type *given, const mica_type *type) {
  if (llvm_is_integer(type))
    return mica_type_width(type) == mica_type_width(given) ? NULL : "an integer must have as many bits as the float";
  return llvm_is_float(type) && type != given ? "the floats have different formats" : NULL;
}

static const char *elements_obstacle(const mica_attr *value, const mica_type *type) {
  const mica_type *given = mica_type_element(mica_attr_type(value));
  uint64_t count = 1;
  if (mica_type_kind_of(type) != MICA_TYPE_VECTOR && !mica_type_is(type, "llvm.array"))
    return "elements make a vector or an array";
  for (; mica_type_is(type, "llvm.array"); type = mica_llvm_member(type, 0))
    count *= mica_llvm_member_count(type);
  if (mica_type_is_scalable(type, 0))
    return mica_elements_is_splat(value) ? NULL : "the elements of a scalable vector must all be equal";
  if (mica_type_kind_of(type) == MICA_TYPE_VECTOR)
    count *= (uint64_t)mica_type_element_count(type);
  if (count != (uint64_t)mica_type_element_count(mica_attr_type(value)))
    return "they differ in the number of elements";
  if (mica_type_kind_of(given) == MICA_TYPE_FLOAT)
    return float_obstacle(given, mica_type_scalar(type));
  return mica_type_width(given) && !llvm_is_integer(mica_type_scalar(type)) ? "integers make only integers" : NULL;
}

static bool lists_members(const mica_attr *value, const mica_type *type) {
  return mica_attr_kind_of(value) == MICA_ATTR_ARRAY && llvm_is_aggregate(type) &&
         mica_attr_child_count(value) == mica_llvm_member_count(type);
}

static const char *struct_obstacle(const mica_attr *value, const mica_type *type) {
  for (size_t i = 0; i < mica_attr_child_count(value); i++) {
    const mica_attr *member = mica_attr_child(value, i);
    if ((mica_attr_kind_of(member) != MICA_ATTR_INTEGER && mica_attr_kind_of(member) != MICA_ATTR_FLOAT) ||
        mica_attr_type(member) != mica_llvm_member(type, i))
      return "each member of a struct needs a number of its own type";
  }
  return NULL;
}

static const char *array_obstacle(const mica_attr *value, const mica_type *type) {
  const mica_type *element = mica_llvm_member(type, 0);
  const char *obstacle = llvm_is_aggregate(element) ? NULL : "a list makes only an array of structs";
  for (size_t i = 0; !obstacle && i < mica_attr_child_count(value); i++) {
    const mica_attr *member = mica_attr_child(value, i);
    if (mica_attr_is(member, "llvm.zero") || mica_attr_is(member, "llvm.undef"))
      continue;
    obstacle = !lists_members(member, element)       ? "each element needs a list of all its members"
               : mica_type_is(element, "llvm.array") ? array_obstacle(member, element)
                                                     : NULL;
  }
  return obstacle;
}

static const char *constant_obstacle(const mica_attr *value, const mica_type *type) {
  switch (mica_type_is(type, "llvm.target") ? MICA_ATTR_NULL : mica_attr_kind_of(value)) {
  case MICA_ATTR_STRING:
    return type == llvm_string_type(value) ? NULL : "a string makes an array of as many i8";
  case MICA_ATTR_INTEGER:
    return llvm_is_integer(type) ? NULL : "an integer makes only an integer";
  case MICA_ATTR_FLOAT:
    return llvm_is_integer(type) || llvm_is_float(type) ? float_obstacle(mica_attr_type(value), type)
                                                        : "a float makes only a number";
  case MICA_ATTR_DENSE:
  case MICA_ATTR_DENSE_STRINGS:
  case MICA_ATTR_DENSE_RESOURCE:
  case MICA_ATTR_SPARSE:
    return elements_obstacle(value, type);
  case MICA_ATTR_ARRAY:
    return !lists_members(value, type)        ? "a list makes an array or struct with as many members"
           : mica_type_is(type, "llvm.array") ? array_obstacle(value, type)
                                              : struct_obstacle(value, type);
  default:
    return "a constant is made of numbers or of a string";
  }
}

static bool verify_constant(const mica_op *op) {
  const char *obstacle = constant_obstacle(mica_op_property(op, 0), llvm_result_type(op));
  return !obstacle || MICA_OP_ERROR(op, "cannot make {} of its value: {}", llvm_result_type(op), obstacle);
}

static bool verify_zero(const mica_op *op) {
  const mica_type *type = llvm_result_type(op);
  return !mica_type_is(type, "llvm.target") || llvm_target_has_zero(type) ||
         MICA_OP_ERROR(op, "cannot make {}, which has no zero", type);
}

// What passes see: a number or vector has the type of its result, whatever type it was written with.

static void retype(mica_number *number, const mica_type *from, const mica_type *to) {
  const bool is_unsigned = number->width == 1 || mica_type_signedness(from) == MICA_UNSIGNED;
  if (number->format || mica_type_float_format(to))
    mica_number_bitcast(number, number, mica_type_float_format(to));
  else
    mica_int_resize(number, number, mica_type_width(to), is_unsigned ? MICA_AS_UNSIGNED : MICA_AS_SIGNED);
}

static const mica_attr *retyped_elements(const mica_attr *value, const mica_type *type) {
  mica_arena *scratch = mica_context_scratch(mica_type_context(type));
  const mica_mark mark = mica_arena_mark(scratch);
  mica_buffer *data = mica_buffer_create(scratch);
  mica_number number = {0};
  for (uint64_t i = 0; i < mica_elements_count(value) && mica_elements_get_number(value, i, &number); i++) {
    retype(&number, mica_elements_type(value), mica_type_element(type));
    mica_number_store(&number, mica_buffer_extend(data, (number.width + 7U) / 8));
  }
  mica_number_clear(&number);
  const mica_attr *retyped = mica_attr_dense(type, mica_buffer_text(data));
  mica_arena_rewind(scratch, mark);
  return retyped;
}

static const mica_attr *value_of_constant(const mica_op *op) {
  const mica_attr *value = mica_op_property(op, 0), *retyped = NULL;
  const mica_type *type = llvm_result_type(op), *from = mica_type_scalar(mica_attr_type(value));
  const mica_type *to = mica_type_scalar(type);
  if (mica_attr_type(value) == type || !mica_type_width(to) || !mica_type_width(from) || constant_obstacle(value, type))
    return value;
  mica_number number = {0};
  if (mica_attr_get_number(value, &number)) {
    retype(&number, from, to);
    retyped = mica_attr_number(type, &number);
  } else if (mica_attr_kind_of(value) == MICA_ATTR_DENSE) {
    retyped = retyped_elements(value, type);
  }
  mica_number_clear(&number);
  return retyped ? retyped : value;
}

static const mica_attr *value_of_zero(const mica_op *op) {
  return llvm_zero(llvm_result_type(op));
}

// The op's user data names an attribute that has the same parameters as the op has attributes.
static const mica_attr *value_by_name(const mica_op *op) {
  const mica_attr *symbol = mica_op_attr(op, "function_name");
  return mica_attr_get(mica_op_context(op), mica_op_user_data(op), &symbol, symbol != NULL);
}

// Addresses of symbols

// What an alias's region returns, or NULL if the region is faulty.
static const mica_value *alias_target(const mica_op *alias) {
  const mica_op *last = mica_op_entry(alias, 0) ? mica_block_last_op(mica_op_entry(alias, 0)) : NULL;
  return last && mica_op_operand_count(last) ? mica_op_operand(last, 0) : NULL;
}

static bool verify_address(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *reference = mica_op_property(op, 0);
  const mica_op *symbol = mica_symbols_resolve(symbols, op, reference);
  const uint32_t own = mica_llvm_address_space(llvm_result_type(op));
  uint32_t space = own;
  if (mica_op_is(symbol, "llvm.mlir.global"))
    space = (uint32_t)mica_attr_int_value(mica_op_attr(symbol, "addr_space"));
  else if (mica_op_is(symbol, "llvm.mlir.alias") && alias_target(symbol))
    space = mica_llvm_address_space(mica_value_type(alias_target(symbol)));
  else if (!mica_op_is(symbol, "llvm.func") && !mica_op_is(symbol, "llvm.mlir.ifunc"))
    return MICA_OP_ERROR(op, "refers to {}, which is no global, alias or function of the 'llvm' dialect", reference);
  return space == own || MICA_OP_ERROR(op, "points into address space {}, but {} is in {}", own, reference, space);
}

static bool verify_equivalent(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *reference = mica_op_property(op, 0);
  const mica_op *symbol = mica_symbols_resolve(symbols, op, reference), *function = symbol;
  if (mica_op_is(symbol, "llvm.mlir.alias") && alias_target(symbol)) {
    const mica_op *address = mica_value_op(alias_target(symbol));
    if (!mica_op_is(address, "llvm.mlir.addressof"))
      return true;
    function = mica_symbols_resolve(symbols, symbol, mica_op_property(address, 0));
  }
  if (!mica_op_is(function, "llvm.func") && !mica_op_is(function, "llvm.mlir.alias"))
    return MICA_OP_ERROR(op, "refers to {}, which is neither a function nor an alias of one", reference);
  return llvm_linkage_of(symbol) != LLVM_EXTERN_WEAK ||
         MICA_OP_ERROR(op, "refers to {}, which is 'extern_weak' and so may be missing", reference);
}

mica_value *llvm_materialize(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data) {
  (void)user_data;
  const char *name = mica_attr_is(value, "llvm.zero")     ? "llvm.mlir.zero"
                     : mica_attr_is(value, "llvm.undef")  ? "llvm.mlir.undef"
                     : mica_attr_is(value, "llvm.poison") ? "llvm.mlir.poison"
                                                          : NULL;
  if (!llvm_is_type(type))
    return NULL;
  if (name)
    return MICA_BUILD_VALUE(builder, name, MICA_RESULTS(type));
  if (llvm_is_pointer(type) && mica_attr_kind_of(value) == MICA_ATTR_SYMBOL_REF && mica_attr_child_count(value) == 1)
    return MICA_BUILD_VALUE(builder, "llvm.mlir.addressof", MICA_RESULTS(type),
                            MICA_NAMED_ATTRS({"global_name", value}));
  if (llvm_is_pointer(type) && mica_attr_is(value, "llvm.blockaddress"))
    return MICA_BUILD_VALUE(builder, "llvm.blockaddress", MICA_RESULTS(type), MICA_NAMED_ATTRS({"block_addr", value}));
  if (llvm_is_pointer(type) && mica_attr_is(value, "llvm.dso_local_equivalent"))
    return MICA_BUILD_VALUE(builder, "llvm.dso_local_equivalent", MICA_RESULTS(type),
                            MICA_NAMED_ATTRS({"function_name", mica_attr_child(value, 0)}));
  return constant_obstacle(value, type)
             ? NULL
             : MICA_BUILD_VALUE(builder, "llvm.mlir.constant", MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", value}));
}

#define OF_ANY_TYPE .results = "res: @type", .traits = "pure, constant", .format = "attr-dict `:` type($res)"
#define STANDS_FOR(attribute) .constant = value_by_name, .user_data = (attribute)
#define ADDRESS(symbol)                                                                                                \
  .results = "res: !llvm.ptr", .attributes = symbol ": flat_symbol",                                                   \
  .format = "$" symbol " attr-dict `:` qualified(type($res))"

static const mica_op_def ops[] = {
    {MICA_OP("llvm.mlir.constant", "A number, a string, or a vector, array or struct of numbers."),
     .description = "The attribute's own type may differ from the result's, as in `(1 : index) : i64`.",
     .results = "res: @type", .attributes = "value: any", .traits = "pure, constant", .constant = value_of_constant,
     .format = "`(` $value `)` attr-dict `:` type($res)", .verify = verify_constant},
    {MICA_OP("llvm.mlir.zero", "The value whose bits are all zero, such as the null pointer."), OF_ANY_TYPE,
     .constant = value_of_zero, .verify = verify_zero},
    {MICA_OP("llvm.mlir.undef", "A value that may be another at each use."), OF_ANY_TYPE, STANDS_FOR("llvm.undef")},
    {MICA_OP("llvm.mlir.poison", "The value that a broken promise gives."), OF_ANY_TYPE, STANDS_FOR("llvm.poison")},
    {MICA_OP("llvm.mlir.none", "The token that stands for nothing."), .results = "res: !llvm.token", .traits = "pure",
     .format = "attr-dict `:` qualified(type($res))"},
    {MICA_OP("llvm.mlir.addressof", "The address of a global, alias or function."), ADDRESS("global_name"),
     .traits = "pure, constant", .verify_symbols = verify_address},
    {MICA_OP("llvm.dso_local_equivalent", "An address in this shared object that does what a function does."),
     ADDRESS("function_name"), .traits = "pure, constant", STANDS_FOR("llvm.dso_local_equivalent"),
     .verify_symbols = verify_equivalent},
    {0},
};

const mica_dialect_def llvm_constants_part = {MICA_DIALECT_PART, .ops = ops, .gives_way = true};
