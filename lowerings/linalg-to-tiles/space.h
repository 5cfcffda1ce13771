// The iteration space of an op: its loops, how they index its operands, and in what order they must run.
#ifndef MICA_TILES_SPACE_H
#define MICA_TILES_SPACE_H

#include <mica/core.h>
#include <mica/structured.h>

typedef enum loop_kind {
  LOOP_INDEPENDENT, // Its turns may run in any order.
  LOOP_ORDERED,     // Its turns, together with those of all such loops, keep their order.
  LOOP_WHOLE,       // It cannot be cut.
} loop_kind;

typedef struct space_loop {
  loop_kind kind;
  int64_t size;              // Or MICA_DYNAMIC.
  size_t operand, dimension; // Where that size shows.
} space_loop;

typedef struct space {
  mica_op *op;
  const mica_structure *structure; // NULL if the op has the tiling interface instead.
  const mica_attr *const *maps;
  size_t operand_count, loop_count;
  space_loop *loops;
  const char *hazard; // Why all loops are ordered, or NULL if only reductions are.
  // A buffer that it writes may be another of its function's parameters. The op promises that its parallel loops may
  // run in any order all the same, but each turn of a reduction must then see what the last one wrote.
  bool may_read_own_writes;
} space;

// Finds an op's maps and the sizes of its loops, in the scratch arena, which is all that cutting it takes. False if it
// has no such space, or an empty one.
bool space_measure(mica_op *op, space *measured);
// Also finds the kinds of its loops and its hazards, which say what may be cut.
bool space_describe(mica_op *op, space *described);
// The same, but false after a remark that says so.
bool space_require(mica_op *op, space *described);

// Whether a public call has its op, and has an argument that it needs. Reports it if only that is null.
#define ARE_GIVEN(op, argument)                                                                                        \
  ((op) && ((argument) || MICA_OP_ERROR(op, "cannot be changed, since {} was given a null '{}'", __func__, #argument)))

static inline bool space_is_init(const space *s, size_t operand) {
  return mica_use_is_init(mica_op_use(s->op, operand));
}

static inline bool is_tensor(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_TENSOR;
}

static inline size_t space_rank(const space *s, size_t operand) {
  return mica_attr_child_count(s->maps[operand]);
}

enum { NOT_LINEAR = -1 };
// How far one turn of a loop moves an operand's index in one dimension. NOT_LINEAR if that is no constant, or negative.
int64_t space_stride(const space *s, size_t operand, size_t dimension, size_t loop);
bool space_uses(const space *s, size_t operand, size_t loop);
// Finds the loop that is all of an operand's index in one dimension.
bool space_find_loop(const space *s, size_t operand, size_t dimension, size_t *loop);
mica_index space_build_size(const space *s, mica_builder *builder, size_t loop);
// Whether a loop may have no turns.
bool space_may_be_empty(const space *s, size_t loop);
// A constant that a loop's size never passes, or MICA_DYNAMIC.
int64_t space_bound(const space *s, size_t loop);

// Whether it is safe to run the body on numbers that are not there, such as padding.
bool space_is_speculatable(const space *s);
// The op that combines an init's element with one other value and gives its next, or NULL if the body does more.
mica_op *space_combiner(const space *s, size_t init);

#define MAY_READ_OWN_WRITES "its reduction may read what it writes, through another parameter"

// slices.c

// Whether `arith` has a constant of this type.
bool has_zero(const mica_type *type);
mica_value *build_zero(mica_builder *builder, const mica_type *type);
// `a + b * factor`
mica_index add_scaled(mica_builder *builder, mica_index a, mica_index b, int64_t factor);

// A part of one loop. Zero is the whole of it.
typedef struct window {
  bool is_cut;
  mica_index offset, size;
} window;

// Finds the slice of an operand that a window on each loop reaches. False if that is all of it.
bool space_slice(const space *s, mica_builder *builder, size_t operand, const window *windows, mica_slice *slice);
mica_value *build_slice(mica_builder *builder, const mica_slice *slice);
// Builds a copy of the op that works on `operands`, which are the slices for these windows.
mica_op *space_build_tile(const space *s, mica_builder *builder, const window *windows, mica_value *const *operands);

// fuse.c

// Fuses the producers of a tile, and theirs, and adds the new tiles to `fused`.
void fuse_producers(const mica_op *tile, mica_list *fused);
// Empties that list, and erases the tiles that have since been fused further in.
void erase_dead_tiles(mica_list *fused);

#endif
