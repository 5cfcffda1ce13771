// The dialect's table, and the ops that allocate, access and cast buffers. The others come from the parts.
#include <mica/memref.h>

#include "ops.h"

#include <mica/dependence.h>

// Rules that several ops share

int64_t *memref_strides(const mica_type *type) {
  if (!has_rank(type))
    return NULL;
  int64_t *numbers = MICA_SCRATCH(mica_type_context(type), int64_t, mica_type_rank(type) + 1);
  return mica_type_get_strides(type, numbers, &numbers[mica_type_rank(type)]) ? numbers : NULL;
}

bool memref_verify_memory(const mica_op *op, bool retypes) {
  const mica_type *source = mica_op_field_type(op, "source"), *result = mica_op_field_type(op, "result");
  if (!is_known(source) || !is_known(result))
    return true;
  if (mica_type_memory_space(source) != mica_type_memory_space(result))
    return MICA_OP_ERROR(op, "cannot make {} of {}: their memory spaces differ", result, source);
  return retypes || mica_type_element(source) == mica_type_element(result) ||
         MICA_OP_ERROR(op, "cannot make {} of {}: their elements differ", result, source);
}

bool memref_verify_no_layout(const mica_op *op, const char *field) {
  const mica_type *type = mica_op_field_type(op, field);
  const int64_t *strides = mica_type_rank(type) == 1 ? memref_strides(type) : NULL;
  return !mica_type_layout(type) || (strides && strides[0] == 1 && !strides[1]) ||
         MICA_OP_ERROR(op, "needs a {} with no layout, not {}", field, type);
}

// Allocation

size_t memref_count_dynamic(const int64_t *numbers, size_t count) {
  size_t dynamic = 0;
  for (size_t i = 0; i < count; i++)
    dynamic += numbers[i] == MICA_DYNAMIC;
  return dynamic;
}

// Each dynamic stride or offset is a symbol of the layout.
static size_t count_symbols(const mica_type *type) {
  const mica_attr *layout = mica_type_layout(type);
  if (mica_attr_kind_of(layout) != MICA_ATTR_STRIDED)
    return mica_affine_symbol_count(layout);
  return memref_count_dynamic(memref_strides(type), mica_type_rank(type) + 1);
}

bool memref_verify_count(const mica_op *op, const char *field, size_t wanted, const mica_type *type) {
  const size_t count = mica_op_field_count(op, field);
  return count == wanted || MICA_OP_ERROR(op, "has {} {}, but {} needs {}", count, field, type, wanted);
}

bool memref_verify_sizes(const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  return !is_known(type) ||
         memref_verify_count(op, "sizes", memref_count_dynamic(mica_type_shape(type), mica_type_rank(type)), type);
}

static bool verify_allocation(const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  return !is_known(type) || (memref_verify_sizes(op) && memref_verify_count(op, "symbols", count_symbols(type), type));
}

static bool verify_stack_allocation(const mica_op *op) {
  const mica_op *scope = mica_op_parent(op);
  while (scope && !mica_op_has_trait(scope, MICA_TRAIT_ALLOCATION_SCOPE) &&
         !mica_op_has_trait(scope, MICA_TRAIT_UNREGISTERED))
    scope = mica_op_parent(scope);
  return scope ? verify_allocation(op) : MICA_OP_ERROR(op, "must be inside an allocation scope, such as a function");
}

const mica_shape_interface memref_has_dynamic_sizes = {MICA_IMPLEMENT_SHAPE, .dynamic_sizes = "sizes"};

// Access

const mica_escape_interface memref_keeps_no_address = {MICA_IMPLEMENT_ESCAPE};

static bool is_stored(const mica_use *use) {
  return mica_use_value(use) == mica_op_field(mica_use_op(use), "value");
}

static const mica_escape_interface keeps_stored = {MICA_IMPLEMENT_ESCAPE, .escapes = is_stored};
static const mica_subscripts_interface subscripts = {MICA_IMPLEMENT_SUBSCRIPTS, .memref = "memref",
                                                     .indices = "indices"};
static const mica_access_interface load_access = {MICA_IMPLEMENT_ACCESS, .address = "memref"};
static const mica_access_interface store_access = {MICA_IMPLEMENT_ACCESS, .address = "memref", .stored = "value"};

bool memref_verify_indices(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "memref");
  return !is_known(type) || memref_verify_count(op, "indices", mica_type_rank(type), type);
}

// Sizes

static bool verify_dim(const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_operand(op, 0));
  return !is_known(type) || mica_type_rank(type) || MICA_OP_ERROR(op, "takes {}, which has no dimensions", type);
}

bool memref_has_dimension(const mica_type *type, int64_t dimension) {
  return has_rank(type) && (uint64_t)dimension < mica_type_rank(type);
}

static bool is_dimension_in_range(const mica_op *op) {
  int64_t dimension;
  return mica_attr_get_int(mica_value_constant(mica_op_operand(op, 1)), &dimension) &&
         memref_has_dimension(mica_value_type(mica_op_operand(op, 0)), dimension);
}

static const mica_speculation_interface dim_speculation = {MICA_IMPLEMENT_SPECULATION,
                                                           .is_speculatable = is_dimension_in_range};

static bool is_alignment(const mica_attr *attr, void *user_data) {
  (void)user_data;
  const int64_t bytes = mica_attr_int_value(attr);
  return mica_type_is_int(mica_attr_type(attr), 64) && bytes > 0 && !(bytes & (bytes - 1));
}

#define ALLOCATION                                                                                                     \
  .operands = "sizes*: index, symbols*: index", .results = "memref: memref & @ranked",                                 \
  .attributes = "alignment?: @alignment",                                                                              \
  .format = "`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)"

static const mica_op_def ops[] = {
    {
        MICA_OP("memref.alloc", "Allocates a buffer on the heap, given its dynamic sizes and its layout's symbols."),
        ALLOCATION,
        .traits = "allocates(memref), result_names(alloc)",
        .verify = verify_allocation,
        .interfaces = MICA_INTERFACES(&memref_has_dynamic_sizes, &memref_alloc_evaluation),
    },

    {
        MICA_OP("memref.alloca", "Allocates a buffer that is freed when control leaves the nearest allocation scope."),
        ALLOCATION,
        .traits = "allocates(memref), on_stack, result_names(alloca)",
        .verify = verify_stack_allocation,
        .interfaces = MICA_INTERFACES(&memref_stack_slot, &memref_has_dynamic_sizes, &memref_alloc_evaluation),
    },

    {
        MICA_OP("memref.dealloc", "Frees a buffer that came from `memref.alloc`."),
        .operands = "memref: memref",
        .traits = "frees(memref)",
        .format = "$memref attr-dict `:` type($memref)",
        .interfaces = MICA_INTERFACES(&memref_keeps_no_address, &memref_dealloc_evaluation),
        .fold = memref_fold_access,
    },

    {
        MICA_OP("memref.load", "Reads one element."),
        .operands = "memref: M, indices*: index",
        .results = "result: element(M)",
        .attributes = "nontemporal?: bool = false, alignment?: @alignment",
        .where = "M: memref & @ranked",
        .traits = "reads(memref)",
        .format = "$memref `[` $indices `]` attr-dict `:` type($memref)",
        .verify = memref_verify_indices,
        .interfaces = MICA_INTERFACES(&load_access, &subscripts, &memref_touches_element, &memref_keeps_no_address,
                                      &memref_load_evaluation),
        .fold = memref_fold_access,
    },

    {
        MICA_OP("memref.store", "Writes one element."),
        .operands = "value: element(M), memref: M, indices*: index",
        .attributes = "nontemporal?: bool = false, alignment?: @alignment",
        .where = "M: memref & @ranked",
        .traits = "writes(memref)",
        .format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
        .verify = memref_verify_indices,
        .interfaces = MICA_INTERFACES(&store_access, &subscripts, &memref_touches_element, &keeps_stored,
                                      &memref_store_evaluation),
        .fold = memref_fold_access,
    },

    {
        MICA_OP("memref.copy", "Copies every element of one buffer to another of the same shape."),
        .operands = "source: memref, target: memref",
        .relations = "same_element(source, target), same_shape(source, target)",
        .traits = "reads(source), writes(target)",
        .format = "$source `,` $target attr-dict `:` type($source) `to` type($target)",
        .interfaces = MICA_INTERFACES(&memref_keeps_no_address, &memref_copy_evaluation),
        .fold = memref_fold_copy,
    },

    {
        MICA_OP("memref.cast", "The same buffer, with a type that says more or less about its shape and layout."),
        .operands = "source: memref",
        .results = "result: memref",
        .traits = "pure, cast, result_names(cast)",
        .format = "$source attr-dict `:` type($source) `to` type($result)",
        .verify = memref_verify_cast,
        .interfaces = MICA_INTERFACES(&memref_same_view, &memref_cast_evaluation),
        .fold = memref_fold_cast,
    },

    {
        MICA_OP("memref.dim", "The size of one dimension of a buffer."),
        .operands = "source: memref, index: index",
        .results = "result: index",
        .traits = "no_effects, result_names(dim)",
        .format = "attr-dict $source `,` $index `:` type($source)",
        .interfaces = MICA_INTERFACES(&dim_speculation, &memref_keeps_no_address, &memref_dim_evaluation),
        .verify = verify_dim,
        .fold = memref_fold_dim,
    },

    {
        MICA_OP("memref.global",
                "Defines a buffer that lasts as long as the program, or with no contents declares one."),
        .attributes = "sym_name: string, sym_visibility?: string, type: type<memref & @static>, initial_value?: any, "
                      "constant?: unit, alignment?: @alignment",
        .traits = "symbol",
        .format = "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Contents>($type, $initial_value) "
                  "attr-dict",
        .verify = memref_verify_global,
    },

    {
        MICA_OP("memref.get_global", "The buffer of a `memref.global`."),
        .results = "result: memref & @static",
        .attributes = "name: flat_symbol",
        .traits = "pure",
        .format = "$name `:` type($result) attr-dict",
        .verify_symbols = memref_verify_get_global,
        .interfaces = MICA_INTERFACES(&memref_get_global_evaluation),
    },
    {0},
};

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("alignment", "a power of two of type i64"), .holds = is_alignment},
    {0},
};

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Contents"), .parse = memref_parse_contents, .print = memref_print_contents},
    {0},
};

static bool initialize(mica_dialect *dialect) {
  static const mica_shaped_ops_interface shaped_ops = {MICA_IMPLEMENT_SHAPED_OPS, .cast = "memref.cast",
                                                       .dim = "memref.dim", .empty = "memref.alloc"};
  return mica_interface_attach(mica_dialect_context(dialect), "!builtin.memref", &shaped_ops);
}

static const mica_dialect_def table = {
    MICA_DIALECT("memref", "Buffers on the heap, on the stack and in globals, and views of them."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .ops = ops,
    .predicates = predicates,
    .directives = directives,
    .patterns = memref_patterns,
    .parts = MICA_DIALECT_PARTS(&memref_view_part, &memref_metadata_part, &memref_lifetime_part, &memref_atomic_part,
                                &memref_transfer_part),
    .initialize = initialize,
};

const mica_dialect_def *mica_memref_dialect(void) {
  return &table;
}
