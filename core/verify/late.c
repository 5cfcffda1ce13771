// Late checks. An op or a type that still has a type variable in it is passed over: it is checked in each instance.
#include "verify/late.h"

#include "definition/schema.h"

static bool has_variable(const mica_attr *attr) {
  return attr && attr->contents & MICA_CONTENT_TYPE_VARIABLE;
}

static bool check_parts(late_memory *memory, const mica_attr *attr, mica_loc loc) {
  if (!attr || !(attr->contents & CONTENT_LATE_CHECK))
    return true;
  if (!memory->arena) {
    memory->arena = mica_arena_create(attr_context(attr));
    memory->passed = mica_map_create(memory->arena);
  }
  if (mica_map_set(memory->passed, attr, attr))
    return true;
  for (uint32_t i = 0; i < attr->child_count; i++)
    if (!check_parts(memory, attr->children[i], loc))
      return false;
  const attr_schema *schema = attr->class->schema;
  return !schema || !schema->def.verify_late || has_variable(attr) || schema->def.verify_late(attr, loc);
}

static bool check_arguments(late_memory *memory, const mica_op *op) {
  for (size_t i = 0; i < op_region_count(op); i++)
    for (const mica_block *block = op_regions(op)[i].first; block; block = block->next)
      for (size_t j = 0; j < block->argument_count; j++) {
        const block_argument *argument = block->arguments[j];
        if (!check_parts(memory, as_attr(argument->value.type), argument->loc ? argument->loc : op->loc))
          return false;
      }
  return true;
}

static bool check_types(late_memory *memory, const mica_op *op) {
  bool holds = check_arguments(memory, op);
  for (size_t i = 0; holds && i < op_result_count(op); i++)
    holds = check_parts(memory, as_attr(op_result(op, i)->type), op->loc);
  for (size_t i = 0; holds && i < kind_slot_count(op->kind); i++)
    holds = check_parts(memory, op_slot(op, i), op->loc);
  return holds;
}

static bool is_generic(const mica_op *op) {
  bool found = false;
  for (size_t i = 0; i < op_operand_count(op); i++)
    found |= op_operand(op, i) && has_variable(as_attr(op_operand(op, i)->type));
  for (size_t i = 0; i < op_result_count(op); i++)
    found |= has_variable(as_attr(op_result(op, i)->type));
  for (size_t i = 0; i < kind_slot_count(op->kind); i++)
    found |= has_variable(op_slot(op, i));
  return found;
}

bool late_check(late_memory *memory, const mica_op *op) {
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  bool (*hook)(const mica_op *op) = op->kind->def.verify_late;
  const bool holds = check_types(memory, op) && (!hook || is_generic(op) || hook(op));
  arena_rewind(scratch, mark);
  return holds;
}

void late_forget(late_memory *memory) {
  mica_arena_destroy(memory->arena);
}
