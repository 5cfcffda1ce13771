// Reading ops, regions and the names of values and blocks. What returns false or NULL has reported why.
//
// An op is one allocation, whose size is known only after its regions and types. So its parts gather on a stack, each
// tagged with its field, and the op is made at the end.
#ifndef MICA_OP_OP_H
#define MICA_OP_OP_H

#include "data/data.h"
#include "ir/layout.h"

// `%name` or `%name#1`, where it is used.
typedef struct value_use {
  mica_value *value; // NULL if it is not defined yet.
  const char *text;
  place where;
} value_use;

// A use that waits for its value, in a list of those of one name.
typedef struct early_use {
  struct early_use *earlier;
  mica_use *use;
  const mica_type *type;
  const char *text;
  place where;
  uint32_t index;
} early_use;

// `%name` or `%name:2`, where it is defined.
typedef struct result_group {
  name_key key;
  const char *text;
  place where;
  uint32_t count;
  size_t end; // Before an op: how many results it and the groups before it name.
} result_group;

struct mica_argument {
  mica_argument *next;
  result_group name;
  const mica_type *type;
  trailing_loc loc;
};

typedef enum part_kind {
  PART_OPERAND_TYPE,
  PART_RESULT_TYPE,
  PART_OPERAND,
  PART_REGION,
  PART_SUCCESSOR,
  PART_GROUP
} part_kind;

// The tag of a part that the syntax gave to no one field.
#define ALL_FIELDS UINT32_MAX

typedef struct op_part {
  part_kind kind;
  uint32_t field;
  union {
    const mica_type *type;
    value_use operand;
    mica_region *region; // A stand-in, in the scratch arena.
    mica_block *successor;
    size_t group_size;
  };
} op_part;

// An op that is being read. Its parts, attributes and results' names are on the parser's stacks from these indices on.
typedef struct op_draft {
  const mica_op_kind *kind;
  place where;
  size_t first_part, first_entry, first_result;
  const mica_attr **properties;              // One for each attribute field.
  mica_argument *arguments, **last_argument; // For the next region.
  bool has_result_types;                     // A hook has given them, even if there are none.
  bool is_misused;                           // A hook has been told off by a call that cannot fail.
} op_draft;

static inline op_part *add_part(mica_parser *parser, part_kind kind, uint32_t field_index) {
  VECTOR_RESERVE(parser->context, parser->parts, 1);
  op_part *part = &parser->parts.items[parser->parts.count++];
  part->kind = kind;
  part->field = field_index;
  return part;
}

static inline void add_types(mica_parser *parser, field_role role, uint32_t field_index, const mica_type *const *types,
                             size_t count) {
  for (size_t i = 0; i < count; i++)
    add_part(parser, role == FIELD_OPERAND ? PART_OPERAND_TYPE : PART_RESULT_TYPE, field_index)->type = types[i];
}

// Reports an error that opens with the name of the op that is being read, and is false.
#define DRAFT_FAIL(parser, ...) fail_in_draft(parser, MICA_MESSAGE(__VA_ARGS__))
COLD bool fail_in_draft(mica_parser *parser, const char *message, const mica_part *arguments, size_t count);

// value.c

// Takes `%name`, as a group of one.
static ALWAYS_INLINE bool parse_value_name(mica_parser *parser, result_group *name) {
  const char *sigil = parser->cursor.at, *end = *sigil == '%' ? scan_name(parser, sigil + 1, &name->key) : sigil;
  if (UNLIKELY(end <= sigil + 1))
    return fail_expecting(parser, "a value such as %name"), false;
  name->text = sigil;
  name->where = here(parser);
  name->count = 1;
  advance(parser, end);
  return true;
}

// Gives a name to `first` and, if the group is longer, to the results after it.
bool define_values(mica_parser *parser, const result_group *name, mica_value *first);
// Adds an operand to the draft.
bool read_operand(mica_parser *parser, uint32_t field_index);
// Adds any number, with commas between.
bool read_operands(mica_parser *parser, uint32_t field_index);
// The name and the result's number of an operand, which are not kept since few need them.
name_key read_use_again(mica_parser *parser, const value_use *operand, uint32_t *index);
// Custom syntax often implies an operand's type, which a type that is yet to be inferred can only agree with.
bool types_agree(const mica_type *a, const mica_type *b);
bool link_unusual_operand(mica_parser *parser, mica_use *use, const value_use *operand, const mica_type *type);
// Refuses the uses of values that were never defined, from the first, as far as the limit on errors allows.
bool check_early_uses(mica_parser *parser);
// Stops waiting for the values that are used from `start` on.
COLD void forget_early_uses(mica_parser *parser, const char *start);

// Makes `use` hold the operand, which must have `type`, now or once it is defined.
static inline bool link_operand(mica_parser *parser, mica_use *use, const value_use *operand, const mica_type *type) {
  if (UNLIKELY(!operand->value || operand->value->type != type))
    return link_unusual_operand(parser, use, operand, type);
  use_link(use, operand->value);
  return true;
}

// indices.c, affine.c. Each adds operands to a field.

bool is_index_next(const mica_parser *parser);
bool read_indices(mica_parser *parser, const field *list);
bool is_affine_expr_next(const mica_parser *parser);
// Returns the map.
const mica_attr *read_affine_exprs(mica_parser *parser, const field *holder);
bool read_affine_operands(mica_parser *parser, const field *holder, const mica_attr *map_or_set);

// hook.c

// The field that a hook names, of this role or else an operand or result.
const field *require_field(mica_parser *parser, field_role role, const char *name);
const field *require_values(mica_parser *parser, const char *name);

// region.c

// The entry for a name among the blocks of the innermost region, or NULL, and a new one that was first used at `where`.
name_entry *find_block(const mica_parser *parser, name_key key);
name_entry *add_block_name(mica_parser *parser, name_key key, mica_block *block, place where);
// Each adds one part to the draft.
bool read_successor(mica_parser *parser, uint32_t field_index);
bool read_region(mica_parser *parser, uint32_t field_index);
// The same, with the block and terminator that custom syntax may leave out.
bool read_custom_region(mica_parser *parser, uint32_t field_index);
// Reads `^name(arguments):`, and puts that block at the end of a region.
bool parse_label(mica_parser *parser, mica_region *region);
// Refuses the first use of a block that the innermost region does not define.
bool check_blocks(mica_parser *parser);
// Moves the blocks of a stand-in to an op's region.
void adopt_blocks(mica_region *region, const mica_region *stand_in);

// op.c

// Reads one op, with its results' names, onto the end of a block.
bool parse_op(mica_parser *parser, mica_block *block);

// abandon.c

// Each sets aside IR that will not be part of the result. The second returns NULL.
COLD void abandon_block(mica_parser *parser, mica_block *block);
COLD mica_op *abandon_op(mica_parser *parser, mica_op *op);
// The blocks of a stand-in, or of those among the parts from `first` on, unless an op has adopted them.
COLD void abandon_region(mica_parser *parser, mica_region *stand_in);
COLD void abandon_parts(mica_parser *parser, size_t first);
// The blocks that the innermost region has named, but whose labels never came.
COLD void abandon_undefined_blocks(mica_parser *parser);
COLD void erase_abandoned(mica_parser *parser);

// generic.c, format.c, assemble.c

// What follows the name of the draft.
mica_op *parse_generic_op(mica_parser *parser);
bool run_op_format(mica_parser *parser);
// A parser that is to read ops needs this first.
void prepare_for_ops(mica_parser *parser);
// Makes the op whose custom syntax has been read.
mica_op *assemble_op(mica_parser *parser);

// property.c

// `<{...}>`, for a registered op.
bool read_properties(mica_parser *parser);
// Moves to the draft's properties those of its entries that its table names.
bool claim_entries(mica_parser *parser);
// Stores the entries that remain.
bool store_discardable(mica_parser *parser, mica_op *op);

static inline bool store_attributes(mica_parser *parser, mica_op *op) {
  const op_draft *draft = parser->draft;
  for (size_t i = 0; i < kind_discardable_slot(draft->kind); i++)
    if (draft->properties[i])
      op_store_slot(parser->thread, op, i, draft->properties[i]);
  return parser->entries.count == draft->first_entry || store_discardable(parser, op);
}

#endif
