// Functions, calls and branches. A block's arguments become phis.
#include "writer.h"

// Calls

// C expects a narrow integer to come extended.
static const char *parameter_text(writer *w, const mica_type *type) {
  const uint32_t width = mica_type_kind_of(type) == MICA_TYPE_INTEGER ? mica_type_width(type) : 0;
  const bool is_unsigned = width == 1 || mica_type_signedness(type) == MICA_UNSIGNED;
  return text(w, "%s%s", type_text(w, type), !width || width >= 32 ? "" : is_unsigned ? " zeroext" : " signext");
}

// Several results are one struct.
static const char *results_text(writer *w, const mica_type *const *types, size_t count) {
  const char *members = count ? type_text(w, types[0]) : "void";
  for (size_t i = 1; i < count; i++)
    members = text(w, "%s, %s", members, type_text(w, types[i]));
  return count > 1 ? text(w, "{ %s }", members) : members;
}

static void write_call(writer *w, const mica_op *op) {
  const mica_attr *reference = mica_op_is(op, "func.call") ? mica_op_attr(op, "callee") : NULL;
  const size_t count = mica_op_result_count(op), first = reference ? 0 : 1;
  const char *type = results_text(w, mica_value_types(mica_op_results(op), count), count);
  const char *result = count ? text(w, "%s%s", value_text(w, mica_op_result(op, 0)), count > 1 ? ".all" : "") : "";
  mica_buffer_printf(w->out, "  %s%scall %s %s(", result, count ? " = " : "", type,
                     reference ? reference_text(w, reference) : value_text(w, mica_op_operand(op, 0)));
  for (size_t i = first; i < mica_op_operand_count(op); i++) {
    const mica_value *argument = mica_op_operand(op, i);
    mica_buffer_printf(w->out, "%s%s ", i > first ? ", " : "", parameter_text(w, mica_value_type(argument)));
    put(w, value_text(w, argument));
  }
  put(w, ")\n");
  for (size_t i = 0; count > 1 && i < count; i++)
    WRITE_LINE(w, "%s = extractvalue %s %s, %zu", value_text(w, mica_op_result(op, i)), type, result, i);
}

// C's `main` must give an exit status.
static bool is_silent_main(const mica_op *function) {
  return mica_str_is(mica_attr_string_value(mica_symbol_name(function)), "main") &&
         !mica_type_result_count(mica_op_function_type(function));
}

static void write_return(writer *w, const mica_op *op) {
  const size_t count = mica_op_operand_count(op);
  if (count < 2) {
    write_pattern(w, op, count ? "ret $t $0" : is_silent_main(mica_op_parent(op)) ? "ret i32 0" : "ret void");
    return;
  }
  const char *type = results_text(w, mica_value_types(mica_op_operands(op), count), count), *whole = "poison";
  for (size_t i = 0; i < count; i++) {
    const char *fuller = text(w, "%%r%zu.%zu", number_of(w, mica_op_block(op)), i);
    WRITE_LINE(w, "%s = insertvalue %s %s, %s, %zu", fuller, type, whole, typed_text(w, mica_op_operand(op, i)), i);
    whole = fuller;
  }
  WRITE_LINE(w, "ret %s %s", type, whole);
}

// Branches

// A phi tells edges apart only by the block they come from, so where two might share one, each gets its own.
static bool has_own_block(const mica_op *branch, size_t successor) {
  return mica_op_successor_count(branch) > 1 && mica_block_argument_count(mica_op_successor(branch, successor));
}

static const char *source_label(const writer *w, const mica_op *branch, size_t successor) {
  const size_t block = number_of(w, mica_op_block(branch));
  return has_own_block(branch, successor) ? text(w, "b%zu.%zu", block, successor) : text(w, "b%zu", block);
}

static const char *target_label(const writer *w, const mica_op *branch, size_t successor) {
  return has_own_block(branch, successor) ? source_label(w, branch, successor)
                                          : text(w, "b%zu", number_of(w, mica_op_successor(branch, successor)));
}

static void write_edge_blocks(const writer *w, const mica_op *branch) {
  for (size_t i = 0; i < mica_op_successor_count(branch); i++)
    if (has_own_block(branch, i)) {
      mica_buffer_printf(w->out, "%s:\n", source_label(w, branch, i));
      WRITE_LINE(w, "br label %%b%zu", number_of(w, mica_op_successor(branch, i)));
    }
}

static void write_jump(writer *w, const mica_op *op) {
  WRITE_LINE(w, "br label %%%s", target_label(w, op, 0));
}

static void write_choice(writer *w, const mica_op *op) {
  const char *condition = value_text(w, mica_op_operand(op, 0)), *taken = target_label(w, op, 0);
  WRITE_LINE(w, "br i1 %s, label %%%s, label %%%s", condition, taken, target_label(w, op, 1));
  write_edge_blocks(w, op);
}

// LLVM refuses a repeated case, of which only the first could be taken.
static void write_switch(writer *w, const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_operand(op, 0));
  const char *flag = typed_text(w, mica_op_operand(op, 0));
  mica_map *seen = mica_map_create(mica_context_scratch(w->context));
  mica_number value = {0};
  WRITE_LINE(w, "switch %s, label %%%s [", flag, target_label(w, op, 0));
  for (size_t i = 1; i < mica_op_successor_count(op); i++) {
    mica_elements_get_number(mica_op_attr(op, "case_values"), i - 1, &value);
    if (!mica_map_set(seen, mica_attr_number(type, &value), op))
      WRITE_LINE(w, "  %s %s, label %%%s", type_text(w, type), number_text(w, type, &value), target_label(w, op, i));
  }
  mica_number_clear(&value);
  WRITE_LINE(w, "]");
  write_edge_blocks(w, op);
}

// It is a call, so that a block of the IR stays one block.
static void write_assertion(writer *w, const mica_op *op) {
  const mica_str message = mica_attr_string_value(mica_op_attr(op, "msg"));
  declare(w, "write", "declare i64 @write(i32, ptr, i64)");
  declare(w, "fflush", "declare i32 @fflush(ptr)");
  declare(w, "abort", "declare void @abort()");
  declare(w, "mica.assert",
          "define internal void @mica.assert(i1 %holds, ptr %message, i64 %size) alwaysinline {\n"
          "  br i1 %holds, label %pass, label %fail\n"
          "fail:\n  call i32 @fflush(ptr null)\n  call i64 @write(i32 2, ptr %message, i64 %size)\n"
          "  call void @abort()\n  unreachable\n"
          "pass:\n  ret void\n}");
  mica_buffer_printf(w->trailer, "@mica.message.%zu = private constant [%zu x i8] c\"%s\\0A\"\n", ++w->string_count,
                     message.size + 1, escaped_text(w, message));
  write_pattern(
      w, op,
      text(w, "call void @mica.assert(i1 $0, ptr @mica.message.%zu, i64 %zu)", w->string_count, message.size + 1));
}

const lowering control_lowerings[] = {
    WRITER("func.call", write_call),      WRITER("func.call_indirect", write_call), WRITER("func.return", write_return),
    WRITER("cf.br", write_jump),          WRITER("cf.cond_br", write_choice),       WRITER("cf.switch", write_switch),
    WRITER("cf.assert", write_assertion), PATTERN("ub.unreachable", "unreachable"), {0},
};

// Functions

static void write_phi(writer *w, const mica_block *block, size_t index) {
  const mica_value *argument = mica_block_argument(block, index);
  const char *separator = " ";
  mica_buffer_printf(w->out, "  %s = phi %s", value_text(w, argument), type_text(w, mica_value_type(argument)));
  MICA_EACH_EDGE (edge, block) {
    mica_range passed;
    if (!mica_branch_operands(mica_edge_op(edge), mica_edge_index(edge), &passed))
      continue; // The op is refused when its turn comes.
    mica_buffer_printf(w->out, "%s[ %s, ", separator,
                       value_text(w, mica_op_operand(mica_edge_op(edge), passed.start + index)));
    mica_buffer_printf(w->out, "%%%s ]", source_label(w, mica_edge_op(edge), mica_edge_index(edge)));
    separator = ", ";
  }
  put(w, "\n");
}

static void write_op(writer *w, const mica_op *op) {
  const lowering *how = mica_map_get(w->lowerings, mica_op_kind_of(op));
  const mica_mark mark = mica_arena_mark(mica_context_scratch(w->context));
  w->op = op;
  if (mica_op_has_trait(op, MICA_TRAIT_CONSTANT))
    typed_text(w, mica_op_result(op, 0)); // It is written where it is used, but is refused here.
  else if (!how)
    REFUSE(w, "has no form in LLVM IR; lower it to the built-in dialects first");
  else if (how->write)
    how->write(w, op);
  else
    write_pattern(w, op, how->pattern);
  mica_arena_rewind(mica_context_scratch(w->context), mark);
}

static void write_block(writer *w, const mica_block *block) {
  const mica_op *function = mica_block_parent(block);
  const bool is_entry = !mica_block_previous(block);
  mica_buffer_printf(w->out, "b%zu:\n", number_of(w, block));
  for (size_t i = 0; !is_entry && i < mica_block_argument_count(block); i++)
    write_phi(w, block, i);
  if (is_entry)
    MICA_EACH_NESTED_OP (op, function)
      if (is_fixed_alloca(op))
        write_op(w, op);
  MICA_EACH_OP (op, block)
    if (!is_fixed_alloca(op))
      write_op(w, op);
}

void write_function(writer *w, const mica_op *function) {
  const mica_type *type = mica_op_function_type(function);
  const mica_block *entry = mica_op_entry(function, 0);
  const char *results =
      is_silent_main(function) ? "i32" : results_text(w, mica_type_results(type), mica_type_result_count(type));
  mica_map_clear(w->numbers);
  w->temporary_count = 0;
  mica_buffer_printf(w->out, "\n%s %s %s(",
                     !entry                                            ? "declare"
                     : mica_symbol_visibility(function) == MICA_PUBLIC ? "define"
                                                                       : "define internal",
                     results, symbol_text(w, function));
  for (size_t i = 0; i < mica_type_input_count(type); i++)
    mica_buffer_printf(w->out, "%s%s%s%s", i ? ", " : "", parameter_text(w, mica_type_inputs(type)[i]),
                       entry ? " " : "", entry ? value_text(w, mica_block_argument(entry, i)) : "");
  put(w, entry ? ") {\n" : ")\n");
  MICA_EACH_BLOCK (block, mica_op_region(function, 0))
    write_block(w, block);
  put(w, entry ? "}\n" : "");
}
