// Writing the ops of a block, each by the translation for its name, and keeping what their values have become.
#include "writer.h"

// SPIR-V lets control flow nest 1,023 deep, and a discard adds a level.
enum { DEEPEST_BLOCK = 1000 };

datum spirv_datum(const writer *w, const mica_value *value) {
  const datum *known = mica_map_get(w->data, value);
  return known ? *known : (datum){0};
}

// A callee's values are bound anew at each call.
void spirv_bind(writer *w, const mica_value *value, datum meaning) {
  datum *known = mica_map_get(w->data, value);
  if (!known) {
    known = MICA_NEW(w->arena, datum, 1);
    mica_map_set(w->data, value, known);
  }
  *known = meaning;
}

uint32_t spirv_operand(const writer *w, size_t index) {
  return spirv_datum(w, mica_op_operand(w->op, index)).id;
}

uint32_t *spirv_operands(const writer *w) {
  uint32_t *ids = MICA_NEW(w->arena, uint32_t, mica_op_operand_count(w->op));
  for (size_t i = 0; i < mica_op_operand_count(w->op); i++)
    ids[i] = spirv_operand(w, i);
  return ids;
}

const mica_type *spirv_operand_type(const writer *w, size_t index) {
  return mica_value_type(mica_op_operand(w->op, index));
}

const mica_type *spirv_result_type(const writer *w) {
  return mica_value_type(mica_op_result(w->op, 0));
}

void spirv_set_result(writer *w, size_t index, uint32_t id) {
  spirv_bind(w, mica_op_result(w->op, index), (datum){.id = id});
}

static const translation *find_translation(writer *w, const mica_op *op) {
  static const translation *const tables[] = {spirv_arithmetic_ops, spirv_shader_ops, spirv_control_ops,
                                              spirv_math_ops};
  const translation *found = mica_map_get(w->translations, mica_op_kind_of(op));
  for (size_t i = 0; !found && i < MICA_COUNT(tables); i++)
    for (const translation *row = tables[i]; !found && row->name; row++)
      found = mica_op_is(op, row->name) ? row : NULL;
  mica_map_set(w->translations, mica_op_kind_of(op), found);
  return found;
}

static void write_op(writer *w, const mica_op *op) {
  w->op = op;
  const translation *how = find_translation(w, op);
  const uint32_t id = how ? how->write(w, how) : REFUSE(w, "the writer has no translation for it");
  if (id)
    spirv_set_result(w, 0, id);
}

typedef struct descent {
  writer *w;
  const mica_block *block;
} descent;

static bool write_ops(void *user_data) {
  const descent *at = user_data;
  for (const mica_op *op = mica_block_first_op(at->block); mica_op_next(op) && !at->w->has_failed;
       op = mica_op_next(op))
    write_op(at->w, op);
  return true;
}

const mica_op *spirv_write_block(writer *w, const mica_block *block) {
  const mica_op *owner = w->op, *terminator = mica_block_last_op(block);
  w->has_failed |= mica_context_is_halted(w->context);
  if (++w->depth > DEEPEST_BLOCK)
    REFUSE(w, "regions and calls nest more than {} deep", DEEPEST_BLOCK);
  mica_descend(write_ops, &(descent){w, block});
  w->depth--;
  w->op = terminator;
  if (mica_block_next(block) || !(mica_op_has_trait(terminator, MICA_TRAIT_RETURN) ||
                                  mica_op_is(terminator, "scf.condition") || mica_op_is(terminator, "scf.yield")))
    REFUSE(w, "control flow must be structured; use the ops of 'scf'");
  w->op = owner;
  return terminator;
}

void spirv_start_block(writer *w, uint32_t label) {
  EMIT(w, BODY, SpvOpLabel, label);
  w->label = label;
}
