// Structured control flow: `scf` becomes SPIR-V's selections and loops, with phis for the values that they pass.
#include "writer.h"

static uint32_t id_of(const writer *w, const mica_op *op, size_t operand) {
  return spirv_datum(w, mica_op_operand(op, operand)).id;
}

// Calls and other regions that run once

static void bind_results(writer *w, const mica_op *terminator, size_t first) {
  for (size_t i = 0; !w->has_failed && i < mica_op_result_count(w->op); i++)
    spirv_bind(w, mica_op_result(w->op, i), spirv_datum(w, mica_op_operand(terminator, first + i)));
}

static void bind_arguments(writer *w, const mica_block *block, const mica_op *source, size_t first) {
  for (size_t i = 0; !w->has_failed && i < mica_block_argument_count(block); i++)
    spirv_bind(w, mica_block_argument(block, i), spirv_datum(w, mica_op_operand(source, first + i)));
}

static uint32_t write_call(writer *w, const translation *how) {
  const mica_attr *name = mica_op_attr(w->op, "callee");
  const mica_op *callee = mica_symbols_resolve(w->symbols, w->op, name);
  const mica_block *body = mica_op_entry(callee, 0);
  if (!body)
    return REFUSE(w, "{} has no body", name);
  if (mica_map_set(w->open_functions, callee, how))
    return REFUSE(w, "{} is recursive", name);
  bind_arguments(w, body, w->op, 0);
  bind_results(w, spirv_write_block(w, body), 0);
  mica_map_set(w->open_functions, callee, NULL);
  return 0;
}

static uint32_t write_region(writer *w, const translation *how) {
  (void)how;
  bind_results(w, spirv_write_block(w, mica_op_entry(w->op, 0)), 0);
  return 0;
}

// Selections

// Writes each of the op's regions after its label. A region that is empty only goes on to `merge`.
static void write_alternatives(writer *w, const uint32_t *labels, uint32_t merge) {
  const size_t regions = mica_op_region_count(w->op), results = mica_op_result_count(w->op);
  uint32_t *incoming = MICA_NEW(w->arena, uint32_t, 2 * regions * results);
  for (size_t i = 0; i < regions; i++) {
    spirv_start_block(w, labels[i]);
    const mica_op *yield = mica_op_entry(w->op, i) ? spirv_write_block(w, mica_op_entry(w->op, i)) : NULL;
    for (size_t j = 0; j < results && !w->has_failed; j++) {
      incoming[2 * (j * regions + i)] = id_of(w, yield, j);
      incoming[2 * (j * regions + i) + 1] = w->label;
    }
    EMIT(w, BODY, SpvOpBranch, merge);
  }
  spirv_start_block(w, merge);
  for (size_t j = 0; j < results; j++) {
    const uint32_t type = spirv_type(w, mica_value_type(mica_op_result(w->op, j)));
    spirv_set_result(w, j, spirv_define(w, BODY, SpvOpPhi, type, incoming + 2 * j * regions, 2 * regions));
  }
}

// A label for each region, and then one for where they merge.
static uint32_t *open_selection(writer *w) {
  const size_t regions = mica_op_region_count(w->op);
  uint32_t *labels = MICA_NEW(w->arena, uint32_t, regions + 1);
  for (size_t i = 0; i <= regions; i++)
    labels[i] = spirv_new_id(w);
  EMIT(w, BODY, SpvOpSelectionMerge, labels[regions], SpvSelectionControlMaskNone);
  return labels;
}

static uint32_t write_if(writer *w, const translation *how) {
  (void)how;
  const uint32_t *labels = open_selection(w);
  EMIT(w, BODY, SpvOpBranchConditional, spirv_operand(w, 0), labels[0], labels[1]);
  write_alternatives(w, labels, labels[2]);
  return 0;
}

static uint32_t write_switch(writer *w, const translation *how) {
  (void)how;
  enum { MOST_CASES = 16383 };
  const mica_attr *cases = mica_op_attr(w->op, "cases");
  const uint32_t *labels = open_selection(w);
  const size_t start = spirv_begin(w, BODY, SpvOpSwitch);
  spirv_append(w, BODY, WORDS(spirv_operand(w, 0), labels[0]));
  for (size_t i = 0; i < mica_elements_count(cases); i++) {
    const int64_t value = mica_elements_int(cases, i);
    if (value != (int32_t)value || i == MOST_CASES)
      return REFUSE(w, "a switch has at most {} cases, each of 32 bits", MOST_CASES);
    spirv_append(w, BODY, WORDS((uint32_t)value, labels[1 + i]));
  }
  spirv_end(w, BODY, start);
  write_alternatives(w, labels, labels[mica_op_region_count(w->op)]);
  return 0;
}

// OpKill ends a block, so it goes into a selection that is always taken, and what follows stays well formed.
static uint32_t write_discard(writer *w, const translation *how) {
  (void)how;
  if (!mica_op_is(w->entry, "shader.fragment"))
    return REFUSE(w, "only a fragment shader can discard, and @{} is none",
                  mica_attr_string_value(mica_symbol_name(w->entry)));
  const uint32_t always = spirv_constant(w, mica_attr_bool(w->context, true));
  const uint32_t merge = *open_selection(w), taken = spirv_new_id(w);
  EMIT(w, BODY, SpvOpBranchConditional, always, taken, merge);
  spirv_start_block(w, taken);
  spirv_emit(w, BODY, SpvOpKill, NULL, 0);
  spirv_start_block(w, merge);
  return 0;
}

// Loops

// A phi of a loop's header: opcode, type, id, then a value and a label from before the loop and from its last turn.
enum { PHI_WORDS = 7, PHI_CARRIED = 5 };

typedef struct loop {
  uint32_t header, latch, merge;
  size_t phis; // Where they start in the body.
} loop;

// Gives each argument of `block` a phi, with its first value, and leaves the writer in the block that tests.
static loop open_loop(writer *w, const mica_block *block, const uint32_t *initial) {
  loop made = {.header = spirv_new_id(w)};
  made.latch = spirv_new_id(w);
  made.merge = spirv_new_id(w);
  const uint32_t before = w->label, test = spirv_new_id(w);
  EMIT(w, BODY, SpvOpBranch, made.header);
  spirv_start_block(w, made.header);
  made.phis = w->sections[BODY]->count;
  for (size_t i = 0; i < mica_block_argument_count(block); i++) {
    const mica_value *argument = mica_block_argument(block, i);
    spirv_bind(w, argument,
               (datum){.id = COMPUTE(w, SpvOpPhi, mica_value_type(argument), initial[i], before, 0, made.latch)});
  }
  EMIT(w, BODY, SpvOpLoopMerge, made.merge, made.latch, SpvLoopControlMaskNone);
  EMIT(w, BODY, SpvOpBranch, test);
  spirv_start_block(w, test);
  return made;
}

static void carry(writer *w, const loop *open, size_t argument, uint32_t id) {
  w->sections[BODY]->items[open->phis + PHI_WORDS * argument + PHI_CARRIED] = id;
}

// Writes the block that runs while `condition` holds, whose yield gives the arguments from `first` on.
static void write_turn(writer *w, const loop *open, uint32_t condition, const mica_block *block, size_t first) {
  const uint32_t label = spirv_new_id(w);
  EMIT(w, BODY, SpvOpBranchConditional, condition, label, open->merge);
  spirv_start_block(w, label);
  const mica_op *yield = spirv_write_block(w, block);
  for (size_t i = 0; !w->has_failed && i < mica_op_operand_count(yield); i++)
    carry(w, open, first + i, id_of(w, yield, i));
  EMIT(w, BODY, SpvOpBranch, open->latch);
  spirv_start_block(w, open->latch);
}

static void close_loop(writer *w, const loop *open) {
  EMIT(w, BODY, SpvOpBranch, open->header);
  spirv_start_block(w, open->merge);
}

// A step that would pass the bound might overflow, so it goes to the bound instead.
static uint32_t advance(writer *w, uint32_t counter, uint32_t bound, uint32_t step) {
  const mica_type *type = spirv_operand_type(w, 0);
  const uint32_t next = COMPUTE(w, SpvOpIAdd, type, counter, step);
  if (mica_attr_is_int(mica_value_constant(mica_op_operand(w->op, 2)), 1))
    return next;
  const uint32_t left = COMPUTE(w, SpvOpISub, type, bound, counter);
  const uint32_t goes_on = COMPUTE(w, SpvOpUGreaterThan, spirv_with_width(type, 1), left, step);
  return COMPUTE(w, SpvOpSelect, type, goes_on, next, bound);
}

static uint32_t write_for(writer *w, const translation *how) {
  (void)how;
  const mica_block *body = mica_op_entry(w->op, 0);
  if (spirv_width(spirv_operand_type(w, 0)) == 1)
    return REFUSE(w, "a loop cannot count in i1");
  uint32_t *operands = spirv_operands(w);
  const uint32_t bound = operands[1], step = operands[2];
  operands[2] = operands[0];
  const loop open = open_loop(w, body, operands + 2);
  const uint32_t counter = spirv_datum(w, mica_block_argument(body, 0)).id;
  const SpvOp less = mica_op_attr(w->op, "unsignedCmp") ? SpvOpULessThan : SpvOpSLessThan;
  write_turn(w, &open, COMPUTE(w, less, mica_type_int(w->context, 1), counter, bound), body, 1);
  carry(w, &open, 0, advance(w, counter, bound, step));
  close_loop(w, &open);
  for (size_t i = 0; i < mica_op_result_count(w->op); i++)
    spirv_set_result(w, i, spirv_datum(w, mica_block_argument(body, 1 + i)).id);
  return 0;
}

static uint32_t write_while(writer *w, const translation *how) {
  (void)how;
  const mica_block *before = mica_op_entry(w->op, 0), *after = mica_op_entry(w->op, 1);
  const loop open = open_loop(w, before, spirv_operands(w));
  const mica_op *condition = spirv_write_block(w, before);
  if (w->has_failed)
    return 0;
  bind_arguments(w, after, condition, 1);
  bind_results(w, condition, 1);
  write_turn(w, &open, id_of(w, condition, 0), after, 0);
  close_loop(w, &open);
  return 0;
}

const translation spirv_control_ops[] = {
    {"func.call", write_call, 0, 0},
    {"scf.execute_region", write_region, 0, 0},
    {"scf.if", write_if, 0, 0},
    {"scf.index_switch", write_switch, 0, 0},
    {"scf.for", write_for, 0, 0},
    {"scf.while", write_while, 0, 0},
    {"shader.discard", write_discard, 0, 0},
    {0},
};
