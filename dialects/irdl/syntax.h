// The parts of IRDL's syntax that formats cannot state, and the lists of variadicities that they read.
#ifndef MICA_IRDL_SYNTAX_H
#define MICA_IRDL_SYNTAX_H

#include <mica/dialect.h>

typedef enum variadicity { SINGLE, OPTIONAL, VARIADIC } variadicity;

// The variadicity of one value of an `irdl.operands` or its kin. It is SINGLE for an op that states none.
variadicity irdl_variadicity(const mica_op *list, size_t index);

// The directives, and the `#irdl<variadicity_array[...]>` attribute.
extern const mica_dialect_def irdl_syntax_part;

#endif
