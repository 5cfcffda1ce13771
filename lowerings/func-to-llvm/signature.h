// How the arguments and results of a function cross its boundary.
#ifndef MICA_FUNC_TO_LLVM_SIGNATURE_H
#define MICA_FUNC_TO_LLVM_SIGNATURE_H

#include <mica/convert.h>
#include <mica/core.h>
#include <mica/llvm_lowering.h>

// They differ only for memrefs, and for the C interface's results.
typedef enum calling_convention {
  DESCRIPTORS, // Each number and pointer of MLIR's descriptor is an argument.
  PLAIN,       // A pointer, and then each dynamic size.
  BARE,        // A pointer.
  C_INTERFACE, // A pointer to the descriptor. Results that are a struct go through a pointer, which comes first.
} calling_convention;

typedef struct signature {
  const mica_llvm_site *site;
  calling_convention convention;
  const mica_type *type;               // The builtin function type.
  const mica_type **inputs, **results; // The form in which each crosses.
  const mica_type *packed;             // All results as one, or NULL if there are none.
  const mica_type *lowered;            // The builtin function type of what LLVM sees.
  size_t *starts;                      // For each input, its first argument there. One more ends the last.
} signature;

// The convention of the site's op, which defines or calls a function of `type`.
calling_convention convention_of(const mica_llvm_site *site, const mica_type *type);
// Declines if a type has no form under the convention.
bool signature_make(signature *made, const mica_llvm_site *site, const mica_type *type, calling_convention convention);
bool signature_returns_by_pointer(const signature *self);

// These take values in any form, and give them in that of the signature.

// The inputs, from the arguments of a function's entry.
mica_value **signature_receive(const signature *self, mica_value *const *arguments);
// Calls the function `name`, or else the one at `address`, and fills in `results`.
mica_op *signature_call(const signature *self, const char *name, mica_value *address, mica_value *const *inputs,
                        mica_value **results);
// All results as one value of `packed`, given their builtin types.
mica_value *pack_results(const mica_llvm_site *site, const mica_type *packed, const mica_type *const *types,
                         mica_value *const *values, size_t count);

// Gives a function or call with this signature the attributes that `from` has for its arguments and results.
void signature_set_attrs(const signature *self, const mica_op *from, mica_op *to);

// A value of a builtin type in another of its forms. Only a ranked memref has several.
mica_value *in_form(const mica_llvm_site *site, const mica_type *type, mica_value *value, const mica_type *form);

static inline bool is_memref(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_MEMREF;
}

#endif
