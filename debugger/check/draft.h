// Making programs. Tables do not say all that an op's verifier asks, so ops are guessed and the wrong guesses thrown
// away. Guesses come from a small world, in which types, sizes and counts often agree by chance. The ops that turn out
// valid go into a stock, from which programs are put together by type.
#ifndef MICA_CHECK_DRAFT_H
#define MICA_CHECK_DRAFT_H

#include "check/checker.h"
#include "definition/constraint_tree.h"
#include "definition/schema.h"

enum { THEME_TYPES = 3, MOST_RANK = 3, INDEX_WIDTH = 0 };

// The numbers that a program is made of. The first of each kind is the usual one.
typedef struct theme {
  uint32_t widths[THEME_TYPES];
  mica_float_format formats[THEME_TYPES];
} theme;

typedef struct shape {
  size_t rank;
  int64_t sizes[MOST_RANK];
} shape;

// A function in the making, which gains an argument whenever it needs a value.
typedef struct draft {
  checker *check;
  mica_op *module, *function;
  mica_builder *builder;
  const theme *numbers;
  shape usual;
  mica_type_kind container; // Of the usual type, or MICA_TYPE_NULL.
  bool prefers_floats;
  mica_list *types, *values; // That it has used, and that the next op may use.
  size_t depth;              // Of the type or attribute that is being guessed.
} draft;

// draft.c

// Starts a function in a module of its own, which lasts until `check->work` is rewound.
draft draft_begin(checker *check, const theme *numbers);
draft draft_begin_in(checker *check, mica_op *module, const char *name);
mica_value *draft_add_argument(draft *program, const mica_type *type);
// Returns the results of `last`, unless that is a terminator, and says whether the module is then valid.
bool draft_finish(draft *program, const mica_op *last);
// Adds a valid op, which must outlast the check, to the stock.
void stock_add(checker *check, const mica_op *op);
// Some value of a type: an old one, an argument, a constant or, to this depth, the result of an op from the stock.
mica_value *draft_supply(draft *program, const mica_type *type, size_t depth);
// Copies an op from the stock, and supplies it with operands and successors.
mica_op *draft_add_copy(draft *program, const mica_op *model, size_t depth);
// Adds a block that takes these types and returns.
mica_block *draft_add_exit(draft *program, const mica_type *const *types, size_t count);

// guess_types.c

void draft_choose_shape(draft *program);
const mica_type *theme_type(const draft *program, bool is_float, size_t index);
// A small count or position, which often suits the usual shape.
size_t guess_count(draft *program);
// Each gives something that the constraint admits, and binds its variables, or returns NULL.
const mica_type *guess_type(draft *program, const constraint *wanted, bindings *bound);
const mica_attr *guess_attr(draft *program, const constraint *wanted, bindings *bound);
// Any type at all.
const mica_type *guess_any_type(draft *program);

// guess_attrs.c

// An attribute that a constraint on attributes may admit, or NULL.
const mica_attr *propose_attr(draft *program, const constraint *wanted, bindings *bound);
// An instance of a type, attribute or enum, or NULL.
const mica_attr *guess_instance(draft *program, const attr_schema *schema);
// A number or dense elements of this type, or NULL.
const mica_attr *guess_constant(draft *program, const mica_type *type);
// Fills in a list such as a permutation, the usual shape, or all zeros.
void guess_list(draft *program, int64_t *values, size_t count);

// guess_ops.c

typedef struct op_request {
  const mica_op_kind *kind;
  const mica_type *result; // Optional.
  bool has_operand_count;
  size_t operand_count;
  const mica_attr *const *attrs; // Optional. For each attribute field, its value or NULL.
} op_request;

// Makes one guess at an op, whose operands are new arguments. Returns NULL, leaving any debris, if it is not valid.
mica_op *guess_op(draft *program, const op_request *request);

// guess_regions.c

void guess_regions(draft *program, mica_op *op);

// syntax.c

// Whether an attribute is absent, or is an array or dictionary of nothing.
bool says_nothing(const mica_attr *value);
// What the program's custom form reads back as, or NULL.
mica_op *read_back(checker *check, const mica_op *program);

#endif
