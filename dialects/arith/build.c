// Building the few ops of `arith` that most lowerings need.
#include <mica/arith.h>
#include <mica/core.h>

mica_value *mica_arith_compare(mica_builder *builder, mica_cmpi_predicate predicate, mica_value *a, mica_value *b) {
  if (!builder)
    return NULL;
  const mica_attr *number = mica_attr_int(mica_type_int(mica_builder_context(builder), 64), predicate);
  return MICA_BUILD_VALUE(builder, "arith.cmpi", MICA_OPERANDS(a, b), MICA_NAMED_ATTRS({"predicate", number}));
}

mica_index mica_arith_compute(mica_builder *builder, const char *name, mica_index a, mica_index b) {
  mica_value *lhs = mica_builder_index(builder, a), *rhs = mica_builder_index(builder, b);
  return (mica_index){MICA_BUILD_OR_FOLD(builder, name, MICA_OPERANDS(lhs, rhs)), MICA_DYNAMIC};
}

mica_index mica_arith_multiply_add(mica_builder *builder, mica_index a, mica_index b, mica_index c) {
  return mica_arith_compute(builder, "arith.addi", mica_arith_compute(builder, "arith.muli", a, b), c);
}
