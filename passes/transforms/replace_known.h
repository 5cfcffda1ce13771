// Rewriting IR by a dataflow solution.
#ifndef MICA_TRANSFORMS_REPLACE_KNOWN_H
#define MICA_TRANSFORMS_REPLACE_KNOWN_H

#include <mica/dataflow.h>
#include <mica/pass.h>

// Gives a value that the one result of `op` equals and that may stand for it, or NULL.
typedef mica_value *(*simplify_fn)(mica_dataflow *flow, const mica_op *op);

// Replaces each value inside `root` that the solution shows to be constant, and erases the ops that this leaves dead.
// Each constant is left once, at the start of its isolated region. `simplify` may be NULL.
void replace_known_values(mica_dataflow *flow, mica_op *root, simplify_fn simplify, mica_pass *pass);

#endif
