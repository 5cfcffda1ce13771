// Small dialects called `t`, for the tests of tables.
#ifndef MICA_TESTS_DEFINITION_TABLES_H
#define MICA_TESTS_DEFINITION_TABLES_H

#include "fixture.h"

// Registers `t` with a type `t.box<element>`, enums `t.colour` and `t.flags`, and a predicate `@wide`.
mica_dialect *t_dialect(mica_context *context);
// Adds an op to `t`, which is registered if need be, and returns the dialect.
mica_dialect *add_op(mica_context *context, mica_op_def def);
#define ADD_OP(name, ...) add_op(context, (mica_op_def){MICA_OP(name, "A test."), __VA_ARGS__})

// What verifying `"name"(...) rest : (operands) -> (results)` reports, which is nothing if the op is valid.
const char *verdict(mica_context *context, const char *name, const char *rest, const char *operands,
                    const char *results);
#define accepts(...) ck_assert_str_eq(verdict(context, __VA_ARGS__), "")
#define refuses(message, ...) ck_assert_contains(verdict(context, __VA_ARGS__), message)

#endif
