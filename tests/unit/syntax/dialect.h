// A dialect `s`, to which each test adds its own tables.
#ifndef MICA_TESTS_SYNTAX_DIALECT_H
#define MICA_TESTS_SYNTAX_DIALECT_H

#include "fixture.h"

// Adds arrays of tables, as in `DEFINE(.types = types)`, and returns the dialect.
mica_dialect *define(mica_context *context, const mica_dialect_def *part);
#define DEFINE(...) define(context, &(mica_dialect_def){MICA_DIALECT_PART, __VA_ARGS__})

// The attribute or type with this text, which must be well formed.
const mica_attr *attr_of(mica_context *context, const char *text);
const mica_type *type_of(mica_context *context, const char *text);
// The text of an attribute or type.
const char *spelling_of(const void *attr_or_type);
// The text of one op, as it is printed in a module.
const char *reprinted(mica_context *context, const char *op, bool is_generic);

#define reads_as(text, printed) ck_assert_str_eq(spelling_of(attr_of(context, text)), printed)
#define reads_back(text) reads_as(text, text)
#define op_reads_as(text, printed) ck_assert_str_eq(reprinted(context, text, false), printed)
#define op_reads_back(text) op_reads_as(text, text)
#define refuses(text, message)                                                                                         \
  do {                                                                                                                 \
    ck_assert_ptr_null(mica_attr_from_text(context, MICA_STR(text)));                                                  \
    expect_error(context, message);                                                                                    \
  } while (0)

#endif
