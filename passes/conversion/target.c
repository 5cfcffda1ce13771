// Describing a conversion: which ops are legal.
#include "context/missing.h"
#include "conversion/conversion.h"
#include "definition/misspelling.h"
#include "ir/misuse.h"

#include <string.h>

mica_conversion *mica_conversion_create(mica_arena *arena) {
  mica_conversion *conversion = MICA_NEW(arena, mica_conversion, 1);
  conversion->arena = arena;
  conversion->by_name = mica_map_create(arena);
  conversion->names = mica_list_create(arena);
  return conversion;
}

static void set_rule(mica_conversion *conversion, const char *names, legality_rule rule) {
  legality_rule *kept = names ? MICA_NEW(conversion->arena, legality_rule, 1) : &conversion->rest;
  *kept = rule;
  for (size_t size; names && *(names += strspn(names, ", ")); names += size) {
    size = strcspn(names, ", ");
    const mica_attr *name = mica_attr_string(conversion->arena->context, (mica_str){names, size});
    if (!mica_map_set(conversion->by_name, name, kept))
      mica_list_push(conversion->names, name);
  }
}

void mica_conversion_set_legal(mica_conversion *conversion, const char *names) {
  set_rule(conversion, names, (legality_rule){.fixed = LEGALITY_LEGAL});
}

void mica_conversion_set_illegal(mica_conversion *conversion, const char *names) {
  set_rule(conversion, names, (legality_rule){.fixed = LEGALITY_ILLEGAL});
}

void mica_conversion_set_dynamic(mica_conversion *conversion, const char *names, mica_legality_fn is_legal,
                                 void *user_data) {
  WARN_IF_NULL(conversion->arena->context, is_legal);
  set_rule(conversion, names, (legality_rule){.is_legal = is_legal, .user_data = user_data});
}

static void check_name(mica_context *context, mica_str name, mica_loc loc) {
  const char *const subject = "the conversion's target names";
  const mica_str dialect = name_dialect(name);
  if (definition_with_table(context, dialect.size ? SPACE_OP : SPACE_DIALECT, name) ||
      (!dialect.size && misspelling_warn(context, SPACE_DIALECT, name, loc, subject)))
    return;
  // With no dot it may be an op that lacks its dialect, unless it may be a dialect that is not registered.
  const bool admits_any = mica_context_option(context, MICA_OPTION_ALLOW_UNREGISTERED);
  if ((!dialect.size && admits_any) || misspelling_warn(context, SPACE_OP, name, loc, subject))
    return;
  if (!admits_any && registry_find_dialect(context, dialect))
    mica_diagnostic_emit(MICA_DIAGNOSTIC(context, MICA_WARNING, loc, "{} '{}', which is no op", subject, name));
}

void conversion_check_names(const mica_conversion *conversion, mica_loc loc) {
  for (size_t i = 0; i < mica_list_count(conversion->names); i++)
    check_name(conversion->arena->context, attr_str(mica_list_at(conversion->names, i)), loc);
}

const legality_rule *conversion_rule_for(const mica_conversion *conversion, const mica_op_kind *kind) {
  const mica_str dialect = {kind->name.data, strcspn(kind->name.data, ".")};
  const legality_rule *rule = mica_map_get(conversion->by_name, mica_attr_string(kind->context, kind->name));
  rule = rule ? rule : mica_map_get(conversion->by_name, mica_attr_string(kind->context, dialect));
  return rule ? rule : &conversion->rest;
}

static bool stays(const mica_conversion *conversion, const mica_attr *attr) {
  return conversion_try(conversion, attr) == attr;
}

bool mica_conversion_has_legal_types(const mica_op *op, const mica_conversion *conversion, void *user_data) {
  if (!USABLE(op))
    return false;
  (void)user_data;
  bool legal = true;
  for (size_t i = 0; legal && i < op_operand_count(op); i++)
    legal = stays(conversion, as_attr(op_operand(op, i)->type));
  for (size_t i = 0; legal && i < op_result_count(op); i++)
    legal = stays(conversion, as_attr(op_result(op, i)->type));
  for (size_t i = 0; legal && i < kind_slot_count(op->kind); i++)
    legal = stays(conversion, op_slot(op, i));
  for (size_t i = 0; i < op_region_count(op); i++)
    for (const mica_block *block = op_regions(op)[i].first; legal && block; block = block->next)
      for (size_t j = 0; legal && j < block->argument_count; j++)
        legal = stays(conversion, as_attr(block->arguments[j]->value.type));
  return legal;
}
