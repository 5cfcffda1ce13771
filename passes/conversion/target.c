// Describing a conversion: which ops are legal, and what becomes of each type.
#include "conversion/conversion.h"
#include "ir/misuse.h"

#include <string.h>

mica_conversion *mica_conversion_create(mica_arena *arena) {
  mica_conversion *conversion = MICA_NEW(arena, mica_conversion, 1);
  conversion->arena = arena;
  conversion->by_name = mica_map_create(arena);
  return conversion;
}

static void set_rule(mica_conversion *conversion, const char *names, legality_rule rule) {
  legality_rule *kept = names ? MICA_NEW(conversion->arena, legality_rule, 1) : &conversion->rest;
  *kept = rule;
  for (size_t size; names && *(names += strspn(names, ", ")); names += size) {
    size = strcspn(names, ", ");
    mica_map_set(conversion->by_name, mica_attr_string(conversion->arena->context, (mica_str){names, size}), kept);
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
  set_rule(conversion, names, (legality_rule){.is_legal = is_legal, .user_data = user_data});
}

const legality_rule *conversion_rule_for(const mica_conversion *conversion, const mica_op_kind *kind) {
  const mica_str dialect = {kind->name.data, strcspn(kind->name.data, ".")};
  const legality_rule *rule = mica_map_get(conversion->by_name, mica_attr_string(kind->context, kind->name));
  rule = rule ? rule : mica_map_get(conversion->by_name, mica_attr_string(kind->context, dialect));
  return rule ? rule : &conversion->rest;
}

void mica_conversion_add_type_rule(mica_conversion *conversion, mica_type_rule_fn rule, void *user_data) {
  type_rule *added = MICA_NEW(conversion->arena, type_rule, 1);
  *added = (type_rule){rule, user_data, conversion->type_rules};
  conversion->type_rules = added;
}

void mica_conversion_add_materializer(mica_conversion *conversion, mica_materialize_fn materialize, void *user_data) {
  materializer *added = MICA_NEW(conversion->arena, materializer, 1);
  *added = (materializer){materialize, user_data, conversion->materializers};
  conversion->materializers = added;
}

static const mica_attr *apply_type_rules(const mica_attr *attr, void *user_data) {
  const mica_conversion *conversion = user_data;
  if (attr->kind != MICA_ATTR_TYPE) {
    const bool holds_types =
        attr->kind == MICA_ATTR_ARRAY || attr->kind == MICA_ATTR_DICTIONARY || attr->kind == MICA_ATTR_DIALECT;
    return holds_types ? NULL : attr;
  }
  const mica_type *converted = NULL;
  for (const type_rule *rule = conversion->type_rules; rule && !converted; rule = rule->earlier)
    converted = rule->convert(as_type(attr), conversion, rule->user_data);
  return converted || attr->child_count ? as_attr(converted) : attr;
}

const mica_type *mica_conversion_type(const mica_conversion *conversion, const mica_type *type) {
  return as_type(mica_attr_substitute(as_attr(type), apply_type_rules, (void *)conversion));
}

const mica_attr *conversion_try(const mica_conversion *conversion, const mica_attr *attr) {
  if (!attr || !conversion || !conversion->type_rules)
    return attr;
  mica_capture *capture = mica_capture_begin(attr_context(attr));
  const mica_attr *converted = mica_attr_substitute(attr, apply_type_rules, (void *)conversion);
  mica_capture_end(capture, false);
  return converted;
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
