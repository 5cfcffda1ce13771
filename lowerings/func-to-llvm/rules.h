// The hooks of the rules for `func`, and what they share.
#ifndef MICA_FUNC_TO_LLVM_RULES_H
#define MICA_FUNC_TO_LLVM_RULES_H

#include "signature.h"

static inline const char *name_of(const mica_attr *string) {
  return mica_attr_string_value(string).data;
}

// The signature of the function that the site's op defines or calls. `name` is NULL for a call through a pointer. Under
// the plain convention `main` is C's, which gives an exit status.
bool make_own_signature(signature *made, const mica_llvm_site *site, const mica_type *type, const mica_attr *name);
// A discardable attribute may have the name of one of the op's fields and mean something else. It is dropped then.
void set_if_admitted(mica_op *op, const char *name, const mica_attr *value);
// Those that the new op has a field for become its properties.
void copy_discardable(const mica_op *from, mica_op *to);

const mica_attr *c_interface_name(const mica_op *function);

bool lower_func_definition(mica_llvm_site *site);
bool lower_func_return(mica_llvm_site *site);
bool lower_func_call(mica_llvm_site *site);
mica_value *build_func_address(mica_llvm_site *site);

#endif
