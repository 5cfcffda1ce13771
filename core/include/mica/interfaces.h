// Traits and interfaces: how passes know what an op is without knowing its name.
#ifndef MICA_INTERFACES_H
#define MICA_INTERFACES_H

#include <mica/base.h>
#include <mica/fold.h>
#include <mica/ir.h>

// Traits. In a table each is spelled in lower case, and `pure` stands for `no_effects, speculatable`.

typedef uint32_t mica_trait;

enum {
  MICA_TRAIT_UNREGISTERED,      // No dialect defines the op, so it may have any trait. It cannot be declared.
  MICA_TRAIT_NO_EFFECTS,        // It reads and changes nothing.
  MICA_TRAIT_RECURSIVE_EFFECTS, // Its effects, and whether it may be speculated, are those of the ops inside.
  MICA_TRAIT_SPECULATABLE,      // It ends, and has no undefined behaviour, on any operands.
  MICA_TRAIT_COMMUTATIVE,
  MICA_TRAIT_IDEMPOTENT,  // f(f(x)) = f(x), or f(x, x) = x.
  MICA_TRAIT_INVOLUTION,  // f(f(x)) = x.
  MICA_TRAIT_ELEMENTWISE, // On vectors and tensors it works on each element. Scalar operands are repeated.
  MICA_TRAIT_CONSTANT,    // Its one result is its first attribute.
  MICA_TRAIT_CAST,        // It does nothing if its operands have the types of its results.
  MICA_TRAIT_TERMINATOR,
  MICA_TRAIT_RETURN,              // A terminator that hands all its operands to its parent op's control flow.
  MICA_TRAIT_NO_TERMINATOR,       // Its regions are single blocks that need no terminator.
  MICA_TRAIT_IMPLICIT_TERMINATOR, // implicit_terminator(op): its syntax may leave that terminator out.
  MICA_TRAIT_PARENT,              // parent(op, ...): it sits directly in one of those.
  MICA_TRAIT_ISOLATED,            // Nothing inside uses a value from outside.
  MICA_TRAIT_GRAPH,               // In its regions a value may be used before it is defined.
  MICA_TRAIT_NO_REGION_ARGUMENTS,
  MICA_TRAIT_SYMBOL,             // It is named by its `sym_name`, if it has one, and has a `sym_visibility`.
  MICA_TRAIT_SYMBOL_TABLE,       // The symbols directly inside have different names.
  MICA_TRAIT_ALLOCATION_SCOPE,   // Stack memory allocated inside is freed when control leaves it.
  MICA_TRAIT_FUNCTION,           // A symbol with a `function_type` and a body, which is empty if it is external.
  MICA_TRAIT_CALL,               // call(callee, arguments): fields for a symbol or a value, and for what is passed.
  MICA_TRAIT_READS,              // reads(field, ...): the memory of those operands, or with no arguments any memory.
  MICA_TRAIT_WRITES,             // writes(field, ...): likewise.
  MICA_TRAIT_FREES,              // frees(field, ...)
  MICA_TRAIT_ALLOCATES,          // allocates(field, ...): those results are new memory.
  MICA_TRAIT_ON_STACK,           // What it allocates is freed with the nearest allocation scope.
  MICA_TRAIT_BRANCH,             // Its `successors` say which operands go to each. It follows from that field.
  MICA_TRAIT_NO_INLINE,          // It must not be moved into another function.
  MICA_TRAIT_DEFAULT_DIALECT,    // default_dialect(name): ops directly inside may drop that prefix.
  MICA_TRAIT_RESULT_NAMES,       // result_names(name, ...): how its results are printed.
  MICA_TRAIT_SAME_OPERAND_SIZES, // Its variadic operand fields are equally long, so it has no segment sizes.
  MICA_TRAIT_SAME_RESULT_SIZES,
  MICA_TRAIT_WRAPPER, // It changes the meaning of the one op inside, which is not folded, rewritten or merged alone.
  MICA_TRAIT_NATIVE_PROPERTIES, // native_properties(field, ...): in MLIR those are plain data, and no attributes.
  MICA_TRAIT_DISCARDABLE,       // discardable(field, ...): in MLIR those are no properties, which bytecode must know.
};

// The id of a trait, such as "bits.narrow", which is the same until the context is destroyed.
MICA_API mica_trait mica_trait_get(mica_context *context, const char *name);
// A NULL op, such as the definer of a block argument, has no traits and no interfaces.
MICA_API bool mica_op_has_trait(const mica_op *op, mica_trait trait);
// The trait's arguments in the op's table, ending with NULL. NULL if the op lacks the trait.
MICA_API const char *const *mica_op_trait_arguments(const mica_op *op, mica_trait trait);
// Gives a trait, written as in a table, to the named op. Returns false after a diagnostic.
MICA_API bool mica_trait_attach(mica_context *context, const char *op, const char *trait);

// The `function_type` of an op, as one with the `function` trait has it, or NULL if it has none. If that is a dialect's
// type whose first parameter is a builtin function type, this is that parameter.
MICA_API const mica_type *mica_op_function_type(const mica_op *op);

// Interfaces. An interface is a name and a table that starts with these two fields, so to define one is to declare a
// struct. A table has at most MICA_INTERFACE_SIZE_LIMIT bytes, and fields past its own size read as zero. A hook finds
// its table, and so its `user_data`, by `mica_op_interface` or `mica_attr_interface`, which is an array access.

#define MICA_INTERFACE_HEADER                                                                                          \
  size_t size;                                                                                                         \
  const char *interface
#define MICA_IMPLEMENT(type, name) .size = sizeof(type), .interface = (name)
#define MICA_INTERFACE_SIZE_LIMIT 256

typedef uint32_t mica_interface;

// The ids of the interfaces that Mica defines. Their names are these in lower case, and those that follow `evaluation`
// have the prefix "mica.", so that they clash with none of a plugin's.
enum {
  MICA_INTERFACE_BRANCH,
  MICA_INTERFACE_REGION_FLOW,
  MICA_INTERFACE_LOOP,
  MICA_INTERFACE_SPECULATION,
  MICA_INTERFACE_EFFECTS,
  MICA_INTERFACE_INLINE,
  MICA_INTERFACE_SLOT, // This and the next two are in mica/promote.h.
  MICA_INTERFACE_ACCESS,
  MICA_INTERFACE_CARRY,
  MICA_INTERFACE_INT_RANGE,  // mica/range.h
  MICA_INTERFACE_EVALUATION, // mica/run.h
  MICA_INTERFACE_VIEW,
  MICA_INTERFACE_ESCAPE,
  MICA_INTERFACE_DATA_LAYOUT, // mica/data_layout.h
  MICA_INTERFACE_SHAPE,       // This and the next three are in mica/shape.h.
  MICA_INTERFACE_DESTINATION,
  MICA_INTERFACE_COMBINING,
  MICA_INTERFACE_SHAPED_OPS,
  MICA_INTERFACE_SLICE,      // mica/slice.h
  MICA_INTERFACE_REGROUPING, // mica/regrouping.h
  MICA_INTERFACE_STRUCTURED, // mica/structured.h
  MICA_INTERFACE_CALLABLE,
  MICA_INTERFACE_LINKAGE,
  MICA_INTERFACE_SPLIT, // mica/promote.h
};

// The id for an interface's name, which is the same until the context is destroyed.
MICA_API mica_interface mica_interface_get(mica_context *context, const char *name);
// The table with which an op, or a type or attribute, implements an interface, or NULL. It is the context's own copy.
MICA_API const void *mica_op_interface(const mica_op *op, mica_interface interface);
MICA_API const void *mica_attr_interface(const mica_attr *attr, mica_interface interface);
// Has the named op, `!type` or `#attribute` implement an interface, now or once it is defined. Like registering a
// dialect, this is for when no pipeline runs. Returns false after a diagnostic.
MICA_API bool mica_interface_attach(mica_context *context, const char *name, const void *table);

// Branches

#define MICA_IMPLEMENT_BRANCH MICA_IMPLEMENT(mica_branch_interface, "branch")

typedef struct mica_branch_interface {
  MICA_INTERFACE_HEADER;
  // Finds the successor that is taken if the operands are these constants (NULL for unknown).
  bool (*choose)(const mica_op *op, const mica_attr *const *constants, size_t *successor);
  void *user_data;
} mica_branch_interface;

// Finds the operands that go to a successor's arguments. Returns false if the op is no branch.
MICA_API bool mica_branch_operands(const mica_op *op, size_t successor, mica_range *operands);
// Replaces them. Returns false after a diagnostic if the op is no branch.
MICA_API bool mica_branch_set_operands(mica_op *op, size_t successor, mica_value *const *values, size_t count);
// The same for every successor at once, in one pass over the op. `counts` has a number for each successor, and `values`
// has their operands one after another.
MICA_API bool mica_branch_set_all_operands(mica_op *op, mica_value *const *values, const size_t *counts);
// Appends a value to those of every edge from `op` to `block`, with the same error.
MICA_API bool mica_branch_append_operand(mica_op *op, const mica_block *block, mica_value *value);

// Control flow through regions

// One way for control to go: into a region, or out to what follows the op. This layout is fixed.
typedef struct mica_flow {
  mica_region *target; // NULL for out.
  mica_range operands; // Of the op that control leaves.
  size_t first_input;  // They become the target's arguments, or the op's results, from this index on.
} mica_flow;

#define MICA_IMPLEMENT_REGION_FLOW MICA_IMPLEMENT(mica_region_flow_interface, "region_flow")

typedef struct mica_region_flow_interface {
  MICA_INTERFACE_HEADER;
  // Lists where control can go from `from`, which is `op` itself or a terminator that leaves one of its regions, and
  // returns the count. `constants`, if not NULL, has the known constant operands of `from`, which may rule ways out.
  // `flows` has room for one more than the op has regions.
  size_t (*flows)(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows);
  void *user_data;
} mica_region_flow_interface;

// Inlining

#define MICA_IMPLEMENT_INLINE MICA_IMPLEMENT(mica_inline_interface, "inline")

typedef struct mica_inline_interface {
  MICA_INTERFACE_HEADER;
  // For the op that returns from a function: the op that takes its place, which is a branch to one block and is passed
  // all its operands. Without it, only a body of one block can be inlined.
  const char *jump;
  void *user_data;
  // Optional, for an op whose rules depend on where it is. Whether `op`, which is somewhere in `callee`, would still be
  // valid with that function's body in the place of `call`.
  bool (*stays_valid)(const mica_op *op, const mica_op *call, const mica_op *callee);
} mica_inline_interface;

typedef struct mica_symbols mica_symbols; // mica/symbol.h

#define MICA_IMPLEMENT_CALLABLE MICA_IMPLEMENT(mica_callable_interface, "mica.callable")

// For a function whose calls may do more than run its body on their arguments. Every hook is optional.
typedef struct mica_callable_interface {
  MICA_INTERFACE_HEADER;
  // Whether this call does just that, or with NULL whether any may. If not, as when a linker may pick another body, no
  // facts flow through it.
  bool (*is_exact)(const mica_op *call, const mica_op *function);
  // Why the body can replace no call, or cannot replace this one, as in "it is variadic". NULL if it can.
  const char *(*body_obstacle)(const mica_op *function, mica_symbols *symbols);
  const char *(*call_obstacle)(const mica_op *call, const mica_op *function);
  // Fits a copy of the body to its call. The copy is the blocks from `first` up to `end`, which may be NULL. It still
  // has its returns, and is about to take the call's operands, which the hook may change.
  void (*adapt)(mica_op *call, const mica_op *function, mica_block *first, mica_block *end);
  // Whether `adapt` sees to it that the stack memory of this op in the body does not pile up in a loop.
  bool (*hoists)(const mica_op *allocation);
  void *user_data;
} mica_callable_interface;

#define MICA_IMPLEMENT_LINKAGE MICA_IMPLEMENT(mica_linkage_interface, "mica.linkage")

// For a symbol whose dialect has its own way to say who needs it.
typedef struct mica_linkage_interface {
  MICA_INTERFACE_HEADER;
  // Whether passes may take it for private. If other modules can still call it, it must not be an exact callable.
  bool (*is_private)(const mica_op *symbol);
  // Optional. Names a group of symbols that are erased all together or not at all. NULL if it is in none.
  const mica_attr *(*group)(const mica_op *symbol);
  void *user_data;
} mica_linkage_interface;

// Loops

// A counter goes from its lower bound, by a positive step, while it is below its upper bound, and never wraps. Each of
// the three is a constant or an operand of the loop, or neither if it is something else, such as the least of several
// operands. This layout is fixed.
typedef struct mica_counter {
  mica_value *value; // An argument of the body.
  mica_folded lower, upper, step;
  mica_sign sign; // How the bounds compare.
} mica_counter;

// A value that a loop hands from turn to turn. This layout is fixed.
typedef struct mica_carried {
  mica_use *initial;
  mica_value *argument; // Of the body. NULL if a turn does not see the value, as in a parallel reduction.
  mica_use *next;       // Of the body's terminator. NULL if no operand is simply what the next turn gets.
  mica_value *result;
} mica_carried;

#define MICA_IMPLEMENT_LOOP MICA_IMPLEMENT(mica_loop_interface, "loop")

// Marks an op whose regions all may run many times. Its body is its first block.
typedef struct mica_loop_interface {
  MICA_INTERFACE_HEADER;
  // Optional. Finds how many times the body runs, if that is constant, in place of counting by the counters.
  bool (*trip_count)(const mica_op *op, uint64_t *count);
  void *user_data;
  // Optional, for a body that runs once for each combination of its counters' values. Describes the counter that is the
  // body's argument `index`, or returns false past the last. `counter` comes empty, and signed.
  bool (*counter)(const mica_op *op, size_t index, mica_counter *counter);
  // Optional. The operand field that starts the carried values, which end as the op's results. The body takes them all
  // after its counters, or none of them, and hands them on if its terminator has the `return` trait.
  const char *initial;
} mica_loop_interface;

// Each describes one of a loop's counters or carried values. False past the last, and for an op that is no such loop.
MICA_API bool mica_op_loop_counter(const mica_op *op, size_t index, mica_counter *counter);
MICA_API bool mica_op_loop_carried(const mica_op *op, size_t index, mica_carried *carried);
// Each finds how many times a loop's body runs, or how many values a counter takes. False if that is not known.
MICA_API bool mica_op_trip_count(const mica_op *op, uint64_t *count);
MICA_API bool mica_counter_trip_count(const mica_counter *counter, uint64_t *count);

// Addresses

#define MICA_IMPLEMENT_VIEW MICA_IMPLEMENT(mica_view_interface, "mica.view")

typedef struct mica_layout mica_layout;                     // mica/layout.h
typedef struct mica_index_arithmetic mica_index_arithmetic; // mica/layout.h

// For an op whose first result points into the memory of an operand, as a cast, a slice or a field's address does.
typedef struct mica_view_interface {
  MICA_INTERFACE_HEADER;
  const char *source; // The field of that operand.
  // Optional, for a view of a memref with strides. Fills in `view`, which comes with its rank, room for its sizes and
  // strides, and the offset of `source`. Returns false if it cannot.
  bool (*describe)(const mica_op *op, const mica_layout *source, const mica_index_arithmetic *arithmetic,
                   mica_layout *view);
  void *user_data;
} mica_view_interface;

// The value that this one is a view of, which may be a view itself. NULL if it is no view.
MICA_API mica_value *mica_value_view_source(const mica_value *value);

#define MICA_IMPLEMENT_ESCAPE MICA_IMPLEMENT(mica_escape_interface, "mica.escape")

// An address escapes if an op stores it, or hands it on other than as a view. An op without this interface may do that
// to any operand but the source of a view.
typedef struct mica_escape_interface {
  MICA_INTERFACE_HEADER;
  // Optional. Whether the address in one of the op's operands may escape. Without it, none does.
  bool (*escapes)(const mica_use *use);
  void *user_data;
} mica_escape_interface;

// Whether an address may escape through one use, or through any: there, or later through the views that are made of it.
MICA_API bool mica_use_escapes(const mica_use *use);
MICA_API bool mica_value_escapes(const mica_value *value);

// Effects

typedef enum mica_effect {
  MICA_EFFECT_READ = 1,
  MICA_EFFECT_WRITE = 2,
  MICA_EFFECT_ALLOCATE = 4,
  MICA_EFFECT_FREE = 8,
  MICA_EFFECT_ANY = 15, // There will be no others.
} mica_effect;

// Receives effects, as a union of `mica_effect`s, on the memory that `target` points to, or on any if it is NULL.
typedef void (*mica_effect_fn)(uint32_t effects, mica_value *target, void *user_data);

#define MICA_IMPLEMENT_EFFECTS MICA_IMPLEMENT(mica_effects_interface, "effects")

// For effects that traits cannot state.
typedef struct mica_effects_interface {
  MICA_INTERFACE_HEADER;
  void (*list)(const mica_op *op, mica_effect_fn receive, void *receiver_data);
  void *user_data;
} mica_effects_interface;

#define MICA_IMPLEMENT_SPECULATION MICA_IMPLEMENT(mica_speculation_interface, "speculation")

// For an op that may be speculated only sometimes, such as a division by a constant.
typedef struct mica_speculation_interface {
  MICA_INTERFACE_HEADER;
  bool (*is_speculatable)(const mica_op *op);
  void *user_data;
} mica_speculation_interface;

// Lists the effects of an op and, if they are recursive, of the ops inside. An op that declares nothing has them all.
MICA_API void mica_op_list_effects(const mica_op *op, mica_effect_fn receive, void *user_data);
// The union of those.
MICA_API uint32_t mica_op_effects(const mica_op *op);
// Whether the op is safe to run where it would not have run, apart from its effects.
MICA_API bool mica_op_is_speculatable(const mica_op *op);
// Whether the op can be erased: it is unused, is no terminator or symbol, and at most reads and allocates.
MICA_API bool mica_op_is_dead(const mica_op *op);

// Whether stack memory that is allocated inside the op may be freed when control leaves it.
MICA_API bool mica_op_may_be_allocation_scope(const mica_op *op);
// The first block of the nearest such scope around the op, to which stack memory can be hoisted. NULL if there is none.
MICA_API mica_block *mica_op_allocation_entry(const mica_op *op);

#endif
