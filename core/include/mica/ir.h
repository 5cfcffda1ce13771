// The IR graph: ops hold regions, regions hold blocks, blocks hold ops, and uses join ops to the values they take.
//
// An op or block that is in nothing is detached. It still belongs to its context, which frees it at the latest.
//
// Printing, verifying, cloning and asking for ids or order leave marks on the IR that they read. So outside
// `mica_context_run_parallel`, only one thread at a time may look at the same IR. The one exception is printing with
// `stable_ids` IR that has been printed so before and not changed since, as it then has all its marks.
//
// Misuse. These are always reported as an error that names the call, and the call then does nothing and returns NULL or
// zero: an index out of range, inserting what is not detached, and erasing what is still used. With
// MICA_OPTION_CHECK_HANDLES so are a handle that was erased, joining things of two contexts, putting a thing inside
// itself, and NULL for an op, block, region, value, use, edge or builder, here and in the other headers of the core and
// the passes; the printer shows it instead. NULL has no context, so its error goes to the checking one that the thread
// made last. Without the option such a call does nothing, quietly, and the use of an erased handle is undefined.
//
// NULL for a name, a required hook, a table or an array that has elements is reported too, by every call that leads to
// a context: as a warning where the call has a harmless result, and otherwise as an error. Other pointers, such as
// contexts and the places for results, are not checked.
#ifndef MICA_IR_H
#define MICA_IR_H

#include <mica/base.h>

typedef struct mica_map mica_map;

// Ops. mica/builder.h makes them.

MICA_API mica_context *mica_op_context(const mica_op *op);
MICA_API const mica_op_kind *mica_op_kind_of(const mica_op *op);
// The full name, such as "arith.addi".
MICA_API const char *mica_op_name(const mica_op *op);
// Whether the op has this name. A NULL op has none.
MICA_API bool mica_op_is(const mica_op *op, const char *name);
MICA_API mica_loc mica_op_loc(const mica_op *op);
MICA_API void mica_op_set_loc(mica_op *op, mica_loc loc);

// Ids are given on first request, from one. They are unique in the context and never reused.
MICA_API uint64_t mica_op_id(const mica_op *op);
MICA_API uint64_t mica_block_id(const mica_block *block);
MICA_API uint64_t mica_value_id(const mica_value *value);

// Where an op is. Each is NULL if there is no such thing.
MICA_API mica_block *mica_op_block(const mica_op *op);
MICA_API mica_region *mica_op_parent_region(const mica_op *op);
MICA_API mica_op *mica_op_parent(const mica_op *op);
MICA_API mica_op *mica_op_next(const mica_op *op);
MICA_API mica_op *mica_op_previous(const mica_op *op);
// Whether `op` is `ancestor` or is somewhere inside it.
MICA_API bool mica_op_is_within(const mica_op *op, const mica_op *ancestor);
// Whether `op` comes before `other`, which is in the same block. Takes amortised constant time.
MICA_API bool mica_op_is_before(const mica_op *op, const mica_op *other);

// Puts a detached op into a block: before the op `before`, or last if that is NULL.
MICA_API void mica_op_insert(mica_op *op, mica_block *block, mica_op *before);
// The same for an op that may already be somewhere.
MICA_API void mica_op_move(mica_op *op, mica_block *block, mica_op *before);
// Takes an op out of its block, if it is in one. Its operands and uses stay.
MICA_API void mica_op_detach(mica_op *op);
// Frees an op and all inside it. Its results must be unused.
MICA_API void mica_op_erase(mica_op *op);
// Gives the uses of each result to the value at its index, and erases the op. An unused result's value may be NULL.
MICA_API void mica_op_replace(mica_op *op, mica_value *const *values, size_t count);
// The same for an op with one result, for a pattern to return. Quietly false, with nothing changed, if `value` is NULL
// or is that very result, as it can be in a graph region.
MICA_API bool mica_op_replace_by(mica_op *op, mica_value *value);

// A detached deep copy. `mapping`, which may be NULL, takes values and blocks to those the copy uses instead, and gains
// an entry for each value and block that is copied.
MICA_API mica_op *mica_op_clone(const mica_op *op, mica_map *mapping);
// The same, with empty regions.
MICA_API mica_op *mica_op_clone_without_regions(const mica_op *op, mica_map *mapping);

// Operands and results

MICA_API size_t mica_op_operand_count(const mica_op *op);
MICA_API mica_value *mica_op_operand(const mica_op *op, size_t index);
// The use that holds an operand. Adding operands to the op invalidates it.
MICA_API mica_use *mica_op_use(const mica_op *op, size_t index);
// `value` may be NULL while the IR is being built.
MICA_API void mica_op_set_operand(mica_op *op, size_t index, mica_value *value);
// Replaces `removed` operands from `start` with `count` others. It leaves segment sizes alone: see `mica_op_set_field`.
MICA_API void mica_op_splice_operands(mica_op *op, size_t start, size_t removed, mica_value *const *values,
                                      size_t count);

MICA_API size_t mica_op_result_count(const mica_op *op);
MICA_API mica_value *mica_op_result(const mica_op *op, size_t index);
// Whether any result is used.
MICA_API bool mica_op_is_used(const mica_op *op);
// Whether one is used by the op itself or by an earlier op in a graph region, or is the op's own operand in unreachable
// code. The operands may then depend on the result, so a pattern must not replace it by something that is made of them.
MICA_API bool mica_op_is_used_early(const mica_op *op);

// Arrays in the thread's scratch arena, to pass to a builder or to change at will.
MICA_API mica_value **mica_op_operands(const mica_op *op);
MICA_API mica_value **mica_op_results(const mica_op *op);
MICA_API mica_value **mica_block_arguments(const mica_block *block);
MICA_API const mica_type **mica_value_types(mica_value *const *values, size_t count);
// The same in your own array, for code outside hooks, where nothing rewinds that arena. Each fills at most `capacity`
// places, and returns how many values there are in all.
MICA_API size_t mica_op_copy_operands(const mica_op *op, mica_value **values, size_t capacity);
MICA_API size_t mica_op_copy_results(const mica_op *op, mica_value **values, size_t capacity);
MICA_API size_t mica_block_copy_arguments(const mica_block *block, mica_value **values, size_t capacity);
// Fills `count` places of `types`.
MICA_API void mica_value_copy_types(mica_value *const *values, size_t count, const mica_type **types);

// Fields are the named operands, results, successors and regions of an op's table.

// A run of an op's operands, results, successors or regions. This layout is fixed.
typedef struct mica_range {
  size_t start, count;
} mica_range;

// Finds where a field lies. Returns false, with an empty range, if the table has no such field.
MICA_API bool mica_op_field_range(const mica_op *op, const char *field, mica_range *range);
// The first value of an operand or result field, or NULL if it has none.
MICA_API mica_value *mica_op_field(const mica_op *op, const char *field);
// The type of that value, or NULL.
MICA_API const mica_type *mica_op_field_type(const mica_op *op, const char *field);
// How many values an operand or result field has, and the one at an index within it.
MICA_API size_t mica_op_field_count(const mica_op *op, const char *field);
MICA_API mica_value *mica_op_field_at(const mica_op *op, const char *field, size_t index);
// The values of an operand or result field, in the scratch arena. `count` may be NULL.
MICA_API mica_value **mica_op_field_values(const mica_op *op, const char *field, size_t *count);
// The same in your own array, as `mica_op_copy_operands` does it.
MICA_API size_t mica_op_copy_field(const mica_op *op, const char *field, mica_value **values, size_t capacity);
// Replaces the operands of a field, and keeps the op's segment sizes right.
MICA_API void mica_op_set_field(mica_op *op, const char *field, mica_value *const *values, size_t count);
// The same for `removed` operands from `start` within the field. One with groups must keep its length.
MICA_API void mica_op_splice_field(mica_op *op, const char *field, size_t start, size_t removed,
                                   mica_value *const *values, size_t count);
// The name of the field that holds a use, or NULL if the op has no table. `index`, which may be NULL, is set to the
// use's place within the field.
MICA_API const char *mica_use_field(const mica_use *use, size_t *index);

// Attributes. Those in the op's table are its properties; any others are discardable, and sit in a dictionary.

// The property or else the discardable attribute of this name, or NULL.
MICA_API const mica_attr *mica_op_attr(const mica_op *op, const char *name);
// NULL removes the attribute, or restores a property's default.
MICA_API void mica_op_set_attr(mica_op *op, const char *name, const mica_attr *value);
// The property at this index among the table's attributes, or NULL.
MICA_API const mica_attr *mica_op_property(const mica_op *op, size_t index);
MICA_API void mica_op_set_property(mica_op *op, size_t index, const mica_attr *value);
// What the generic form shows in angle brackets, or NULL for nothing. It is a dictionary if the op is registered.
MICA_API const mica_attr *mica_op_properties(const mica_op *op);
// Sets them all. Returns false after a diagnostic if the table has no place for one.
MICA_API bool mica_op_set_properties(mica_op *op, const mica_attr *properties);
// The dictionary of discardable attributes, or NULL if there are none.
MICA_API const mica_attr *mica_op_discardable(const mica_op *op);
MICA_API void mica_op_set_discardable(mica_op *op, const mica_attr *dictionary);

// Successors and regions. mica/interfaces.h has the values that a branch passes.

MICA_API size_t mica_op_successor_count(const mica_op *op);
MICA_API mica_block *mica_op_successor(const mica_op *op, size_t index);
MICA_API void mica_op_set_successor(mica_op *op, size_t index, mica_block *block);
MICA_API size_t mica_op_region_count(const mica_op *op);
MICA_API mica_region *mica_op_region(const mica_op *op, size_t index);
// The first block of one of the op's regions, or NULL if that region is empty.
MICA_API mica_block *mica_op_entry(const mica_op *op, size_t region);

// Values: the results of ops and the arguments of blocks

MICA_API const mica_type *mica_value_type(const mica_value *value);
MICA_API void mica_value_set_type(mica_value *value, const mica_type *type);
// The op whose result this is, or NULL for an argument.
MICA_API mica_op *mica_value_op(const mica_value *value);
// The block of an argument, or of a result's op.
MICA_API mica_block *mica_value_block(const mica_value *value);
// Its position among its op's results or its block's arguments.
MICA_API size_t mica_value_index(const mica_value *value);
MICA_API mica_loc mica_value_loc(const mica_value *value);
// For a result, this sets its op's location.
MICA_API void mica_value_set_loc(mica_value *value, mica_loc loc);
// Whether the value is defined inside `ancestor`'s regions.
MICA_API bool mica_value_is_within(const mica_value *value, const mica_op *ancestor);

// Uses come latest first. An unused value has none.
MICA_API mica_use *mica_value_first_use(const mica_value *value);
MICA_API bool mica_value_has_one_use(const mica_value *value);
// Has every use of `value` take `replacement` instead.
MICA_API void mica_value_replace_uses(mica_value *value, mica_value *replacement);

MICA_API mica_use *mica_use_next(const mica_use *use);
MICA_API mica_op *mica_use_op(const mica_use *use);
// Which of its op's operands this is.
MICA_API size_t mica_use_index(const mica_use *use);
MICA_API mica_value *mica_use_value(const mica_use *use);
MICA_API void mica_use_set(mica_use *use, mica_value *value);

// Blocks

// A detached block with an argument of each type. `locs` may be NULL, for unknown locations.
MICA_API mica_block *mica_block_create(mica_context *context, const mica_type *const *types, const mica_loc *locs,
                                       size_t count);
MICA_API mica_context *mica_block_context(const mica_block *block);
MICA_API mica_region *mica_block_region(const mica_block *block);
// The op that holds the block's region, or NULL.
MICA_API mica_op *mica_block_parent(const mica_block *block);
MICA_API mica_block *mica_block_next(const mica_block *block);
MICA_API mica_block *mica_block_previous(const mica_block *block);
MICA_API mica_op *mica_block_first_op(const mica_block *block);
// The last op, which in most blocks is the terminator.
MICA_API mica_op *mica_block_last_op(const mica_block *block);

MICA_API size_t mica_block_argument_count(const mica_block *block);
MICA_API mica_value *mica_block_argument(const mica_block *block, size_t index);
MICA_API mica_value *mica_block_append_argument(mica_block *block, const mica_type *type, mica_loc loc);
MICA_API mica_value *mica_block_insert_argument(mica_block *block, size_t index, const mica_type *type, mica_loc loc);
// Erases an unused argument. Branches to the block are left as they are.
MICA_API void mica_block_erase_argument(mica_block *block, size_t index);
// The same for each argument that `erase` marks, in linear time.
MICA_API void mica_block_erase_arguments(mica_block *block, const bool *erase);

// Puts a detached block into a region: before the block `before`, or last if that is NULL.
MICA_API void mica_block_insert(mica_block *block, mica_region *region, mica_block *before);
// The same for a block that may already be somewhere.
MICA_API void mica_block_move(mica_block *block, mica_region *region, mica_block *before);
// Takes a block out of its region, if it is in one.
MICA_API void mica_block_detach(mica_block *block);
// Frees a block and all inside it. Nothing outside may branch to it or use its values.
MICA_API void mica_block_erase(mica_block *block);
// The same for blocks that may use each other.
MICA_API void mica_block_erase_all(mica_block *const *blocks, size_t count);
// Moves `first` and the ops after it to a new block, which follows this one and is returned. NULL moves no op.
MICA_API mica_block *mica_block_split(mica_block *block, mica_op *first);
// Replaces the arguments of `source` by `arguments`, moves its ops into `target` (before `before`, or last if that is
// NULL), and erases it. Nothing may branch to it.
MICA_API void mica_block_merge(mica_block *source, mica_block *target, mica_op *before, mica_value *const *arguments,
                               size_t count);
// Merges a block, given a value for each of its arguments, into the place before an op. Its terminator is erased, and
// the operands that this had are returned, in the scratch arena.
MICA_API mica_value **mica_block_inline(mica_block *block, mica_op *before, mica_value *const *arguments);

// An edge is one successor of one op. A block's incoming edges come latest first.
MICA_API mica_edge *mica_block_first_edge(const mica_block *block);
MICA_API mica_edge *mica_edge_next(const mica_edge *edge);
MICA_API mica_op *mica_edge_op(const mica_edge *edge);
// Which of its op's successors this is.
MICA_API size_t mica_edge_index(const mica_edge *edge);
// Points every edge into `block` at `replacement`.
MICA_API void mica_block_replace_uses(mica_block *block, mica_block *replacement);

// Regions

MICA_API mica_op *mica_region_parent(const mica_region *region);
// Its position among its op's regions.
MICA_API size_t mica_region_index(const mica_region *region);
MICA_API mica_block *mica_region_first_block(const mica_region *region);
MICA_API mica_block *mica_region_last_block(const mica_region *region);
// Whether its op's table lets the region hold at most one block, so that no block in it may be split.
MICA_API bool mica_region_is_single_block(const mica_region *region);
// Moves all blocks of `source` into `target`: before the block `before`, or last if that is NULL.
MICA_API void mica_region_move_blocks(mica_region *source, mica_region *target, mica_block *before);
// The same with copies, using `mapping` as `mica_op_clone` does. An argument that is mapped already is left out of its
// block's copy. Returns the copy of the first block, or NULL if there is none.
MICA_API mica_block *mica_region_clone_blocks(const mica_region *source, mica_region *target, mica_block *before,
                                              mica_map *mapping);
// Erases all blocks.
MICA_API void mica_region_clear(mica_region *region);

// Walks use no stack, however deep the IR is.

typedef enum mica_walk_order { MICA_PRE_ORDER, MICA_POST_ORDER } mica_walk_order;
typedef enum mica_walk_step { MICA_WALK_ON, MICA_WALK_SKIP, MICA_WALK_STOP } mica_walk_step;

// Visits `root` and every op inside it, and returns false if a visit stopped the walk. A visit may erase its own op: in
// pre-order it must then skip, which otherwise passes over the op's regions.
MICA_API bool mica_op_walk(mica_op *root, mica_walk_order order, mica_walk_step (*visit)(mica_op *op, void *user_data),
                           void *user_data);
// The op that follows `op` in a pre-order walk of `root`, or NULL. With `enter` false it passes over what `op` holds.
MICA_API mica_op *mica_op_walk_next(const mica_op *op, const mica_op *root, bool enter);

// Loops. All but the last let their body erase, move or redirect the current element.

#define MICA_EACH_OP(op, block) MICA_EACH(mica_op, op, mica_block_first_op(block), mica_op_next)
#define MICA_EACH_OP_REVERSE(op, block) MICA_EACH(mica_op, op, mica_block_last_op(block), mica_op_previous)
#define MICA_EACH_BLOCK(block, region) MICA_EACH(mica_block, block, mica_region_first_block(region), mica_block_next)
#define MICA_EACH_USE(use, value) MICA_EACH(mica_use, use, mica_value_first_use(value), mica_use_next)
#define MICA_EACH_EDGE(edge, block) MICA_EACH(mica_edge, edge, mica_block_first_edge(block), mica_edge_next)
// Every op inside `root`, in pre-order.
#define MICA_EACH_NESTED_OP(op, root)                                                                                  \
  for (mica_op * (op) = mica_op_walk_next(root, root, true); (op); (op) = mica_op_walk_next(op, root, true))

// NOLINTBEGIN(bugprone-macro-parentheses)
#define MICA_EACH(type, item, first, next)                                                                             \
  for (type *item = (first), *item##_following = NULL; item && (item##_following = next(item), true);                  \
       item = item##_following)
// NOLINTEND(bugprone-macro-parentheses)

#endif
