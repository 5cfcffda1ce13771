// Flint's front end. It reads a program once, from top to bottom, and builds IR as it goes, so it has no syntax tree.
// Whatever fails returns false or NULL after a diagnostic, and the first error ends the reading.
#ifndef FLINT_COMPILER_H
#define FLINT_COMPILER_H

#include "../dialect/flint.h"

typedef enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_INTEGER, TOKEN_FLOAT, TOKEN_SIGN } token_kind;

typedef struct token {
  token_kind kind;
  mica_str text;
  mica_loc loc;
} token;

typedef struct compiler {
  mica_context *context;
  mica_builder *builder;
  const mica_type *bool_type, *int_type, *float_type;

  const mica_attr *file;
  const char *position, *end, *line_start;
  uint32_t line;
  token next;
  unsigned depth; // Of blocks and expressions.

  mica_op *module, *function;
  mica_symbols *functions;
  mica_map *values; // By name, as a string attribute.
} compiler;

#define FAIL(self, loc, ...) MICA_ERROR_AT((self)->context, loc, __VA_ARGS__)

// lexer.c

void start_reading(compiler *self, const mica_source *source);
// Takes the next token, and gives its location to the ops that are built from now on.
token take(compiler *self);
bool is_next(const compiler *self, const char *text);
bool accept(compiler *self, const char *text);
bool expect(compiler *self, const char *text);
// A word that is no keyword, as a string attribute.
const mica_attr *read_name(compiler *self);
// Counts one more level of nesting, which must not exhaust the stack. The caller lowers `depth` again.
bool nest(compiler *self);

// expression.c

// What a type is called in Flint.
const char *type_name(const compiler *self, const mica_type *type);
mica_value *read_expression(compiler *self);
mica_value *read_expression_of(compiler *self, const mica_type *type);
// An expression that must be a stack.
mica_value *read_stack(compiler *self);
// What follows a function's name in a call.
mica_op *read_call(compiler *self, const mica_attr *name, mica_loc loc);
// What follows `array[`. Builds the bounds check.
mica_value *read_index(compiler *self, mica_value *array, mica_loc loc);
mica_value *look_up(compiler *self, const mica_attr *name, mica_loc loc);

// statement.c

bool read_function(compiler *self);

#endif
