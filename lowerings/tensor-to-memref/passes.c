// The passes, and what `one-shot-bufferize` tells the dialect-free bufferizer: which rule an op has, how tensors and
// buffers turn into each other, and where constants go.

#include "rules.h"

#include <mica/print.h>
#include <mica/rewrite.h>

#include <inttypes.h>
#include <string.h>

typedef struct lowering {
  const char *dialects;       // Those to bufferize, with commas between. Empty for all.
  const mica_attr *alignment; // Or NULL.
  mica_string_map *tables;    // By the op's name.
  mica_bufferization_interface constant_table;
  mica_symbols *symbols;
  mica_string_map *globals; // By their symbol table and contents.
} lowering;

// Constants

static mica_tensor_origin is_read_only(const mica_value *result, const mica_type **type) {
  (void)result, (void)type;
  return MICA_TENSOR_READ_ONLY;
}

static const mica_attr *global_name(mica_arena *arena, const mica_type *type) {
  mica_buffer *name = mica_buffer_create(arena);
  mica_buffer_append(name, MICA_STR("__constant_"));
  for (size_t i = 0; i < mica_type_rank(type); i++)
    mica_buffer_printf(name, "%s%" PRId64, i ? "x" : "", mica_type_shape(type)[i]);
  mica_buffer_append(name, MICA_STR("x"));
  mica_type_print(mica_type_element(type), mica_write_buffer, name);
  return mica_attr_string(mica_type_context(type), mica_buffer_text(name));
}

static mica_op *find_global(lowering *self, const mica_op *constant) {
  mica_context *context = mica_op_context(constant);
  mica_op *table = mica_symbol_scope(constant);
  const mica_attr *contents = mica_op_attr(constant, "value");
  const void *const key[] = {table, contents};
  mica_op *global = mica_string_map_get(self->globals, MICA_BYTES(key));
  if (global)
    return global;
  mica_builder *detached = mica_builder_create(mica_context_scratch(context));
  mica_builder_set_loc(detached, mica_op_loc(constant));
  global =
      MICA_BUILD(detached, "memref.global",
                 MICA_NAMED_ATTRS({"sym_name", global_name(mica_context_scratch(context), type_of_result(constant))},
                                  {"sym_visibility", mica_attr_string(context, MICA_STR("private"))},
                                  {"type", mica_type_as_attr(type_of_result(constant))}, {"initial_value", contents},
                                  {"constant", mica_attr_unit(context)}, {"alignment", self->alignment}));
  mica_symbols_insert(self->symbols, table, global, mica_block_first_op(mica_op_entry(table, 0)));
  mica_string_map_set(self->globals, MICA_BYTES(key), global);
  return global;
}

static bool rewrite_constant(mica_op *op, mica_builder *builder, void *user_data) {
  const mica_attr *name = mica_symbol_name(find_global(user_data, op));
  return buffer_replace(op, MICA_BUILD_VALUE(builder, "memref.get_global", MICA_RESULTS(type_of_result(op)),
                                             MICA_NAMED_ATTRS({"name", mica_attr_symbol_ref(&name, 1)})));
}

// Hooks of the bufferizer

static bool is_tensor(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_TENSOR;
}

static bool works_on_each_element(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_ELEMENTWISE) && mica_op_operand_count(op) && mica_op_result_count(op) &&
         is_tensor(mica_op_result(op, 0)) && (!mica_op_is(op, "arith.select") || is_tensor(mica_op_operand(op, 0)));
}

// Loops would keep an unused op alive.
static const mica_bufferization_interface *find_table(const mica_op *op, void *user_data) {
  const lowering *self = user_data;
  if (works_on_each_element(op))
    return mica_op_is_dead(op) ? NULL : &buffer_elementwise_table;
  return mica_string_map_get(self->tables, mica_str_from(mica_op_name(op)));
}

static bool is_filtered_out(const mica_op *op, void *user_data) {
  const char *name = mica_op_name(op);
  const size_t length = strcspn(name, ".");
  for (const char *item = ((const lowering *)user_data)->dialects; *item; item += strspn(item, ", ")) {
    const size_t size = strcspn(item, ", ");
    if (mica_str_equal((mica_str){item, size}, (mica_str){name, length}))
      return false;
    item += size;
  }
  return true;
}

static mica_value *convert(mica_builder *builder, mica_value *value, const mica_type *type, void *user_data) {
  (void)user_data;
  if (!is_tensor(value))
    return MICA_BUILD_VALUE(builder, "bufferization.to_tensor", MICA_OPERANDS(value), MICA_RESULTS(type));
  return MICA_BUILD_VALUE(builder, "bufferization.to_buffer", MICA_OPERANDS(value), MICA_RESULTS(type),
                          MICA_NAMED_ATTRS({"read_only", mica_attr_unit(mica_type_context(type))}));
}

static mica_value *allocate_unranked(mica_builder *builder, mica_value *like, void *user_data) {
  (void)user_data;
  return buffer_allocate_unranked(builder, like, mica_value_type(like));
}

// Aligns a new allocation, or erases it if it has turned out not to be needed.
static void finish_allocation(mica_op *op, void *user_data) {
  if (!mica_op_is(op, "memref.alloc"))
    return;
  if (mica_op_is_used(op))
    mica_op_set_attr(op, "alignment", ((const lowering *)user_data)->alignment);
  else
    mica_op_erase(op);
}

// `one-shot-bufferize`

static void add_rules(const lowering *self, const buffer_rule *rules) {
  for (; rules->op; rules++)
    mica_string_map_set(self->tables, mica_str_from(rules->op), &rules->table);
}

static bool bufferize(lowering *self, mica_op *root, const mica_pass *pass) {
  const mica_bufferize_options options = {
      MICA_BUFFERIZE_OPTIONS,
      .copy = "memref.copy",
      .convert = convert,
      .allocate_unranked = allocate_unranked,
      .find = find_table,
      .excludes = *self->dialects ? is_filtered_out : NULL,
      .finish_allocation = finish_allocation,
      .user_data = self,
      .converts_functions = mica_pass_option_int(pass, "bufferize-function-boundaries"),
      .allows_unknown_ops = mica_pass_option_int(pass, "allow-unknown-ops"),
      .copies_before_writing = mica_pass_option_int(pass, "copy-before-write"),
      .function_layout = (mica_layout_rule)mica_pass_option_int(pass, "function-boundary-type-conversion"),
      .unknown_layout = (mica_layout_rule)mica_pass_option_int(pass, "unknown-type-conversion"),
  };
  return mica_op_bufferize(root, &options);
}

static bool run_bufferize(mica_op *root, mica_pass *pass) {
  mica_context *context = mica_op_context(root);
  const int64_t alignment = mica_pass_option_int(pass, "buffer-alignment");
  if (alignment < 0 || alignment & (alignment - 1))
    return MICA_ERROR_AT(context, mica_op_loc(root), "'buffer-alignment' must be a power of two or 0, not {}",
                         alignment);
  mica_arena *arena = mica_arena_create(context);
  lowering self = {
      .dialects = mica_pass_option_text(pass, "dialect-filter"),
      .alignment = alignment ? mica_attr_int(mica_type_int(context, 64), alignment) : NULL,
      .tables = mica_string_map_create(arena),
      .constant_table = {MICA_IMPLEMENT_BUFFERIZATION, .origin = is_read_only, .rewrite = rewrite_constant,
                         .user_data = &self, .leaves_function = true},
      .symbols = mica_symbols_create(arena),
      .globals = mica_string_map_create(arena),
  };
  add_rules(&self, buffer_rules);
  add_rules(&self, buffer_loop_rules);
  mica_string_map_set(self.tables, MICA_STR("arith.constant"), &self.constant_table);
  const bool is_done = bufferize(&self, root, pass);
  mica_arena_destroy(arena);
  return is_done;
}

// Passes that replace one kind of op

static bool replace_each(mica_op *root, const char *name, bool (*replace)(mica_op *op, mica_builder *builder)) {
  for (mica_op *op = mica_op_walk_next(root, root, true), *next; op; op = next) {
    next = mica_op_walk_next(op, root, true);
    if (!mica_op_is(op, name) || !mica_rewrite_begin(op, name))
      continue;
    const bool is_replaced = replace(op, mica_builder_before(op));
    mica_rewrite_end(mica_op_context(root));
    if (!is_replaced)
      return false;
  }
  return true;
}

static bool replace_empty(mica_op *empty, mica_builder *builder) {
  return buffer_replace(
      empty, MICA_BUILD_VALUE(builder, "bufferization.alloc_tensor", MICA_RESULTS(type_of_result(empty)),
                              MICA_FIELDS({"sizes", mica_op_operands(empty), mica_op_operand_count(empty)})));
}

static bool run_empty_to_alloc(mica_op *root, mica_pass *pass) {
  (void)pass;
  return replace_each(root, "tensor.empty", replace_empty);
}

static bool replace_clone(mica_op *clone, mica_builder *builder) {
  return buffer_replace(clone, buffer_copy_to_result(builder, clone, mica_op_field(clone, "source")));
}

static bool run_to_memref(mica_op *root, mica_pass *pass) {
  (void)pass;
  return replace_each(root, "bufferization.clone", replace_clone) &&
         replace_each(root, "bufferization.dealloc", buffer_lower_dealloc);
}

#define LAYOUTS "infer-layout-map | fully-dynamic-layout-map | identity-layout-map"

const mica_pass_def tensor_to_memref_passes[] = {
    {MICA_PASS("one-shot-bufferize", "Gives each tensor a buffer, and copies only what would be overwritten too soon."),
     .description = "`allow-return-allocs-from-loops` does nothing, since a loop may always yield a new buffer.",
     .anchor = "builtin.module",
     .options = "bufferize-function-boundaries: bool = false, "
                "function-boundary-type-conversion: " LAYOUTS " = infer-layout-map, "
                "unknown-type-conversion: " LAYOUTS " = fully-dynamic-layout-map, allow-unknown-ops: bool = false, "
                "allow-return-allocs-from-loops: bool = false, copy-before-write: bool = false, "
                "buffer-alignment: int = 64, dialect-filter: string",
     .title = "OneShotBufferizePass", .depends = "arith, bufferization, memref, scf", .run = run_bufferize,
     .gives_way = true},
    {MICA_PASS("eliminate-empty-tensors", "Has what is computed in an empty tensor be computed where it is copied to."),
     .title = "EmptyTensorEliminationPass", .depends = "bufferization, tensor", .run = buffer_eliminate_empty_tensors,
     .gives_way = true},
    {MICA_PASS("empty-tensor-to-alloc-tensor", "Turns each `tensor.empty` into a `bufferization.alloc_tensor`."),
     .title = "EmptyTensorToAllocTensorPass", .depends = "bufferization", .run = run_empty_to_alloc, .gives_way = true},
    {MICA_PASS("convert-bufferization-to-memref",
               "Turns clones into allocations and copies, and lowers deallocations."),
     .title = "ConvertBufferizationToMemRefPass", .depends = "arith, memref, scf", .run = run_to_memref,
     .gives_way = true},
    {0},
};
