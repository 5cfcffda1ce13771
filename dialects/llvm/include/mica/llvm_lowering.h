// Lowering a dialect to `llvm`. The dialect states its rules in a table, and makes a pass of that:
//
//     static const mica_llvm_rule rules[] = {
//         {MICA_LLVM_ROW("bits.count", "llvm.intr.ctpop")},
//         {MICA_LLVM_RULE("bits.rotl"), .build = build_rotation},
//         {0},
//     };
//     static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("bits"), .rules = rules};
//     {MICA_PASS("convert-bits-to-llvm", "Lowers `bits` to `llvm`."), MICA_LLVM_PASS(&lowering)},
//
// `convert-to-llvm`, `lower-to-llvm` and `mica emit --llvm` find the tables of all such passes that are registered.
// docs/lowering.md says what each type becomes.
#ifndef MICA_LLVM_LOWERING_H
#define MICA_LLVM_LOWERING_H

#include <mica/layout.h>
#include <mica/llvm_dialect.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

// What a rule's hook works with. Later releases may add fields at the end.
typedef struct mica_llvm_site {
  mica_op *op;
  mica_rewriter *rewriter;
  mica_builder *builder;   // It starts before the op.
  const mica_pass *pass;   // For `mica_llvm_option`.
  const mica_type *index;  // The integer that stands for `index` here.
  mica_value **operands;   // The op's, converted.
  const mica_type **types; // Those of its results, converted.
  mica_value **results;    // For a `lower` hook to fill.
  void *user_data;         // The rule's.
} mica_llvm_site;

#define MICA_LLVM_RULE(from_) .size = sizeof(mica_llvm_rule), .from = (from_)
#define MICA_LLVM_ROW(from_, to_) MICA_LLVM_RULE(from_), .to = (to_)

// How some ops are lowered: by `to`, `build` or `lower`. The op is then replaced and erased. A hook may decline, and
// may build ops that other rules lower in turn. Of several rules for one op, the first that does not decline counts.
//
// Functions are lowered on several threads at once. A hook that changes anything outside its own, other than through
// the calls below, first asks `mica_rewriter_leave_function`.
//
// LLVM's vectors have one dimension. So for an `elementwise` op on more, the rule runs once for each innermost vector,
// and the site's operands, types and results are those of that piece.
typedef struct mica_llvm_rule {
  size_t size;
  const char *from; // As a pattern's root: names of ops with commas between, or `@` and an interface.
  const char *to;   // The op that does the same, as `mica_llvm_build_like` makes it.
  // Gives the value of the op's one result, or NULL.
  mica_value *(*build)(mica_llvm_site *site);
  // Fills in the site's `results`, or returns false.
  bool (*lower)(mica_llvm_site *site);
  // A float that LLVM lacks becomes an integer, and an `elementwise` op on one is lowered only by a rule that says
  // this.
  bool takes_any_float;
  void *user_data;
} mica_llvm_rule;

#define MICA_LLVM_LOWERING(dialect_) .size = sizeof(mica_llvm_lowering), .dialect = (dialect_)

// All but the dialect is optional.
typedef struct mica_llvm_lowering {
  size_t size;
  const char *dialect;
  const mica_llvm_rule *rules;
  const mica_pattern_def *patterns; // Those of mica/convert.h, which are tried before the rules.
  // What one of the dialect's types becomes, or NULL. The answer is converted in turn, so it may be `index` or a struct
  // that holds a memref. It serves the passes of all other dialects too.
  const mica_type *(*convert_type)(const mica_type *type, void *user_data);
  // Runs before the conversion if `root` holds ops of the dialect, to rewrite them into simpler ones. Under
  // `lower-to-llvm` those may be of `scf`. Returns false after a diagnostic.
  bool (*expand)(mica_op *root, const mica_pass *pass, void *user_data);
  void *user_data;
} mica_llvm_lowering;

// Makes a `mica_pass_def` the pass of a lowering. Ops that no rule lowers stay, with casts around them.
#define MICA_LLVM_PASS(lowering) .run = mica_llvm_run_lowering, .user_data = (void *)(lowering)
// An option that any such pass may have. Zero leaves the width to the data layout.
#define MICA_LLVM_INDEX_OPTION "index-bitwidth: int = 0"

// The `run` hook of such a pass.
MICA_API bool mica_llvm_run_lowering(mica_op *root, mica_pass *pass);
// As `mica_pass_option_int`, but zero if the pass has no such option, since rules run under the passes of others too.
MICA_API int64_t mica_llvm_option(const mica_pass *pass, const char *name);

// Building. Like the builder, these quietly give NULL when they are given NULL.

// What a type becomes. NULL, with a reason for declining, if LLVM has nothing for it.
MICA_API const mica_type *mica_llvm_convert_type(const mica_llvm_site *site, const mica_type *type);
// The op `name`, from the site's operands and types and the op's successors, with those of the op's attributes that it
// has a field for. Fast-math and overflow flags are translated.
MICA_API mica_op *mica_llvm_build_like(const mica_llvm_site *site, const char *name);
// Gives the op that made `value` the fast-math and overflow flags of the site's op, if it takes them. Returns `value`.
MICA_API mica_value *mica_llvm_carry_flags(const mica_llvm_site *site, mica_value *value);

// A constant of an integer type or of a vector of one, which may be scalable.
MICA_API mica_value *mica_llvm_int(mica_builder *builder, const mica_type *type, int64_t value);
// A constant or a value as one of the site's index type. A value may have that type, or `index`.
MICA_API mica_value *mica_llvm_index(const mica_llvm_site *site, mica_index index);
// Gives `a * b + c` of such indices, and builds ops only where it must.
MICA_API mica_index mica_llvm_multiply_add(const mica_llvm_site *site, mica_index a, mica_index b, mica_index c);
// `llvm.icmp` or `llvm.fcmp`, as suits the operands, with a predicate as it is written, such as "slt".
MICA_API mica_value *mica_llvm_compare(mica_builder *builder, const char *predicate, mica_value *a, mica_value *b);
// A member of an array or struct, and the aggregate with one replaced. With no position, the member is the whole.
MICA_API mica_value *mica_llvm_extract(mica_builder *builder, mica_value *whole, const int64_t *position, size_t count);
MICA_API mica_value *mica_llvm_insert(mica_builder *builder, mica_value *whole, mica_value *member,
                                      const int64_t *position, size_t count);
// Room for one value of an LLVM type, at the start of the function, so that a loop does not grow the stack.
MICA_API mica_value *mica_llvm_stack_slot(const mica_llvm_site *site, const mica_type *type);
// The bytes in `count` values of an LLVM type, as C's `size_t` on the module's target.
MICA_API mica_value *mica_llvm_size_of(const mica_llvm_site *site, const mica_type *type, mica_index count);
// A rule that branches starts with this. It moves the block's arguments and all before the op to a new block, and the
// builder to the end of that. Returns the block that now starts with the op, for the last branch to go to. Declines in
// a region of a single block.
MICA_API mica_block *mica_llvm_split_block(const mica_llvm_site *site);

// These two add to the module, so they decline under a pass that runs on less.

// Calls a function of a library, which is declared if need be. `result` is NULL if it has none.
MICA_API mica_op *mica_llvm_call(const mica_llvm_site *site, const char *name, mica_value *const *arguments,
                                 size_t count, const mica_type *result);
// A pointer to a constant copy of some text, with a zero byte after it.
MICA_API mica_value *mica_llvm_string(const mica_llvm_site *site, mica_str text);

// Whether a call of this name reaches a library, and not a symbol of the module. A private function that has the name
// is renamed.
MICA_API bool mica_llvm_claim_name(const mica_llvm_site *site, const char *name);
// Claims a function of C's library for a float type or a vector of one, and gives its name, such as "sinf" for "sin".
// If that is taken, the name is its other one, "sinf32", and `*is_usual` is false: an op that LLVM turns into a call
// will not do then. `is_usual` may be NULL. Declines if both are taken. The name lives in the scratch arena.
MICA_API const char *mica_llvm_math_function(const mica_llvm_site *site, const char *name, const mica_type *type,
                                             bool *is_usual);

// Memrefs. Each `memref` here is a value with a ranked memref type, as the op has it, and not its converted form.

typedef enum mica_llvm_memref_part {
  MICA_LLVM_ALLOCATED, // The pointer to free.
  MICA_LLVM_ALIGNED,   // The pointer from which the offset counts.
  MICA_LLVM_OFFSET,
  MICA_LLVM_SIZE,
  MICA_LLVM_STRIDE,
} mica_llvm_memref_part;

// One part, which is a constant if the type states it. `dimension` is for the last two.
MICA_API mica_index mica_llvm_memref_read(const mica_llvm_site *site, mica_value *memref, mica_llvm_memref_part part,
                                          size_t dimension);
// The converted form of a memref of `type` with these parts. The layout's `byte_shift` is ignored.
MICA_API mica_value *mica_llvm_memref_build(const mica_llvm_site *site, const mica_type *type, mica_value *allocated,
                                            mica_value *aligned, const mica_layout *layout);
// The address of an element, given an index for each dimension, converted or not. It may be outside the buffer unless
// `is_in_bounds`.
MICA_API mica_value *mica_llvm_element_address(const mica_llvm_site *site, mica_value *memref,
                                               mica_value *const *indices, bool is_in_bounds);

// Turns the converted form of a ranked memref of `type` into another of its forms: a descriptor, a pointer with sizes,
// or a bare pointer. `form` is the LLVM type of that.
MICA_API mica_value *mica_llvm_memref_change_form(const mica_llvm_site *site, const mica_type *type, mica_value *value,
                                                  const mica_type *form);
// The type of MLIR's descriptor for a memref type, whichever the convention is.
MICA_API const mica_type *mica_llvm_descriptor_type(const mica_llvm_site *site, const mica_type *type);

#endif
