// Functions, their blocks and their values. A block's arguments become phis.
#include "writer.h"

// Names

static size_t number_of(const writer *w, const mica_value *value) {
  if (!mica_map_get(w->numbers, value))
    mica_map_set(w->numbers, value, (void *)(uintptr_t)(mica_map_count(w->numbers) + 1));
  return (uintptr_t)mica_map_get(w->numbers, value);
}

const char *value_text(writer *w, const mica_value *value) {
  const char *constant = constant_op_text(w, mica_value_op(value));
  return constant ? constant : TEXT(w, "%%v%zu", number_of(w, value));
}

const char *typed_text(writer *w, const mica_value *value) {
  const char *type = type_text(w, mica_value_type(value));
  return TEXT(w, "%s %s", type, value_text(w, value));
}

// A block is named by its place in its function, so that any other function can take its address.
static const char *label_text(const writer *w, const mica_block *block) {
  return TEXT(w, "b%zu", (size_t)(uintptr_t)mica_map_get(w->labels, block));
}

static void label_blocks(const writer *w, const mica_op *function) {
  uintptr_t count = 0;
  MICA_EACH_BLOCK (block, mica_op_region(function, 0)) {
    mica_map_set(w->labels, block, (void *)++count);
    MICA_EACH_OP (op, block)
      if (mica_op_is(op, "llvm.blocktag")) {
        const mica_attr *name = mica_symbol_name(function);
        const mica_attr *address[] = {mica_attr_symbol_ref(&name, 1), mica_op_attr(op, "tag")};
        mica_map_set(w->labels, mica_attr_get(w->context, "llvm.blockaddress", address, MICA_COUNT(address)), block);
      }
  }
}

void label_functions(const writer *w) {
  MICA_EACH_OP (op, mica_op_entry(w->module, 0))
    if (mica_op_is(op, "llvm.func"))
      label_blocks(w, op);
}

const char *block_address_text(writer *w, const mica_attr *address, const mica_type *pointer) {
  const mica_block *block = mica_map_get(w->labels, address);
  if (!block)
    return TEXT(w, "inttoptr (i32 1 to %s)", type_text(w, pointer));
  return TEXT(w, "blockaddress(%s, %%%s)", symbol_text(w, '@', mica_attr_parameter(address, "function")),
              label_text(w, block));
}

// Edges. A phi tells them apart only by the block that they come from. So where an op has several edges to a block with
// arguments, all but one make a detour through a block of their own.

typedef struct edge_key {
  const mica_op *branch;
  size_t index;
} edge_key;

static void plan_detours(const writer *w, const mica_block *block) {
  mica_map *seen = mica_map_create(mica_context_scratch(w->context));
  MICA_EACH_EDGE (edge, block) {
    const edge_key key = {mica_edge_op(edge), mica_edge_index(edge)};
    if (mica_map_set(seen, key.branch, edge))
      mica_string_map_set(w->detours, MICA_BYTES(key), edge);
  }
}

// NULL if the edge is direct.
static const char *detour_text(const writer *w, const mica_op *branch, size_t index) {
  const edge_key key = {branch, index};
  return mica_string_map_get(w->detours, MICA_BYTES(key))
             ? TEXT(w, "%s.%zu", label_text(w, mica_op_block(branch)), index)
             : NULL;
}

const char *successor_text(writer *w, const mica_op *branch, size_t index) {
  const char *detour = detour_text(w, branch, index);
  return TEXT(w, "label %%%s", detour ? detour : label_text(w, mica_op_successor(branch, index)));
}

static void write_detours(const writer *w, const mica_op *branch) {
  for (size_t i = 0; i < mica_op_successor_count(branch); i++)
    if (detour_text(w, branch, i))
      PUT(w, "%s:\n  br label %%%s\n", detour_text(w, branch, i), label_text(w, mica_op_successor(branch, i)));
}

// Blocks

static void write_phi(writer *w, const mica_block *block, size_t index) {
  const mica_value *argument = mica_block_argument(block, index);
  mica_buffer *incoming = new_piece(w);
  MICA_EACH_EDGE (edge, block) {
    const mica_op *branch = mica_edge_op(edge);
    mica_range passed;
    if (!mica_branch_operands(branch, mica_edge_index(edge), &passed))
      continue; // The op is refused when its turn comes.
    const char *detour = detour_text(w, branch, mica_edge_index(edge));
    add_item(incoming, TEXT(w, "[ %s, %%%s ]", value_text(w, mica_op_operand(branch, passed.start + index)),
                            detour ? detour : label_text(w, mica_op_block(branch))));
  }
  PUT(w, "  %s = phi %s %s\n", value_text(w, argument), type_text(w, mica_value_type(argument)), piece_text(incoming));
}

static void write_block(writer *w, const mica_block *block) {
  mica_arena *scratch = mica_context_scratch(w->context);
  const mica_mark mark = mica_arena_mark(scratch);
  PUT(w, "%s:\n", label_text(w, block));
  for (size_t i = 0; mica_block_previous(block) && i < mica_block_argument_count(block); i++) {
    write_phi(w, block, i);
    mica_arena_rewind(scratch, mark);
  }
  MICA_EACH_OP (op, block) {
    w->op = op;
    write_instruction(w, op);
    write_detours(w, op);
    mica_arena_rewind(scratch, mark);
  }
}

// Functions

static const char *parameters_text(writer *w, const mica_op *function, const mica_type *type) {
  const mica_type *signature = mica_llvm_signature(type);
  const mica_block *entry = mica_op_entry(function, 0);
  mica_buffer *parameters = new_piece(w);
  for (size_t i = 0; i < mica_type_input_count(signature); i++)
    add_item(parameters, TEXT(w, "%s%s%s%s", type_text(w, mica_type_inputs(signature)[i]),
                              parameter_attrs_text(w, function, "arg_attrs", i), entry ? " " : "",
                              entry ? value_text(w, mica_block_argument(entry, i)) : ""));
  if (mica_llvm_is_variadic(type))
    add_item(parameters, "...");
  return piece_text(parameters);
}

static void write_header(writer *w, const mica_op *function) {
  const mica_type *type = mica_attr_as_type(mica_op_attr(function, "function_type"));
  const mica_type *signature = mica_llvm_signature(type);
  const bool is_defined = mica_op_entry(function, 0) != NULL;
  PUT(w, "\n%s%s%s%s %s %s", is_defined ? "define" : "declare", linkage_text(w, function, ""),
      convention_text(w, function), parameter_attrs_text(w, function, "res_attrs", 0),
      mica_type_result_count(signature) ? type_text(w, mica_type_results(signature)[0]) : "void",
      symbol_text(w, '@', mica_symbol_name(function)));
  PUT(w, "(%s)", parameters_text(w, function, type));
  PUT(w, "%s%s%s", address_significance_text(w, function), function_attrs_text(w, function),
      placement_text(w, function, ""));
  if (mica_op_attr(function, "garbageCollector"))
    PUT(w, " gc %s", string_text(w, mica_op_attr(function, "garbageCollector")));
  if (is_defined && mica_op_attr(function, "personality"))
    PUT(w, " personality ptr %s", symbol_text(w, '@', mica_op_attr(function, "personality")));
}

void write_function(writer *w, const mica_op *function) {
  mica_arena *scratch = mica_context_scratch(w->context);
  w->numbers = mica_map_create(scratch);
  w->loops = mica_map_create(scratch);
  w->detours = mica_string_map_create(scratch);
  write_header(w, function);
  if (!mica_op_entry(function, 0)) {
    PUT(w, "\n");
    return;
  }
  w->subprogram = take_subprogram(w, function);
  PUT(w, "%s {\n", function_attachments_text(w, function));
  MICA_EACH_BLOCK (block, mica_op_region(function, 0))
    if (mica_block_argument_count(block))
      plan_detours(w, block);
  MICA_EACH_BLOCK (block, mica_op_region(function, 0))
    write_block(w, block);
  PUT(w, "}\n");
}
