// The `flint` dialect: the variables, arrays, stacks and output of the Flint language. Its arithmetic, control flow and
// functions are Mica's own.
#ifndef FLINT_H
#define FLINT_H

#include <mica/core.h>
#include <mica/llvm_lowering.h>
#include <mica/pass.h>
#include <mica/scf.h>

// Returns false after a diagnostic.
bool flint_register(mica_context *context);

// `!flint.array<element>`, `!flint.stack<element>` or `!flint.variable<element>`, by its name.
const mica_type *flint_container(const char *name, const mica_type *element);
// The element of any of those, or NULL for any other type.
const mica_type *flint_element(const mica_type *container);

bool flint_remove_checks(mica_op *root, mica_pass *pass);
bool flint_lower(mica_op *module, mica_pass *pass);
extern const mica_llvm_lowering flint_stack_lowering;

#endif
