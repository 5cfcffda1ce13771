// Powers with integer exponents. They take a loop, so each type gets a function in the module.
#ifndef MICA_MATH_TO_LLVM_POWER_H
#define MICA_MATH_TO_LLVM_POWER_H

#include <mica/core.h>
#include <mica/llvm_lowering.h>

// The lowering's `expand` hook, which defines the functions that the ops will call.
bool math_llvm_define_powers(mica_op *root, const mica_pass *pass, void *user_data);
// Builds one element of the site's `math.ipowi` or `math.fpowi`, from a base and an exponent.
mica_value *math_llvm_call_power(const mica_llvm_site *site, mica_value *const *operands);

#endif
