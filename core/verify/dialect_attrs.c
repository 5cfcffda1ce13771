// The attributes of an op, and of a function's arguments and results, that are named after a dialect.
#include "verify/dialect_attrs.h"

#include "definition/registry.h"

#include <mica/type.h>

static bool verify_dictionary(const mica_op *op, const mica_attr *attrs, mica_attr_holder holder,
                              const mica_type *type) {
  for (size_t i = 0; i < mica_dictionary_count(attrs); i++) {
    const mica_str name = attr_str(mica_dictionary_name(attrs, i)), prefix = name_dialect(name);
    const mica_dialect *dialect = prefix.size ? registry_find_dialect(op_context(op), prefix) : NULL;
    if (dialect && dialect->parts.def.verify_attr &&
        !dialect->parts.def.verify_attr(op, name, mica_dictionary_value(attrs, i), holder, type))
      return false;
  }
  return true;
}

static bool verify_signature(const mica_op *op, const char *name, mica_attr_holder holder,
                             const mica_type *const *types) {
  const mica_attr *all = mica_op_attr(op, name);
  for (size_t i = 0; i < mica_attr_child_count(all); i++)
    if (!verify_dictionary(op, mica_attr_child(all, i), holder, types[i]))
      return false;
  return true;
}

bool verify_dialect_attrs(const mica_op *op) {
  if (!verify_dictionary(op, op_discardable(op), MICA_HELD_BY_OP, NULL))
    return false;
  const mica_type *type = op_has(op, MICA_TRAIT_FUNCTION) ? mica_op_function_type(op) : NULL;
  return !type || (verify_signature(op, "arg_attrs", MICA_HELD_BY_ARGUMENT, mica_type_inputs(type)) &&
                   verify_signature(op, "res_attrs", MICA_HELD_BY_RESULT, mica_type_results(type)));
}
