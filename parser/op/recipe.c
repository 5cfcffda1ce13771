// Derives an op's recipe from the parts that its custom syntax gave, in whatever order: a counting sort by field, and
// then the types that the table implies.
#include "op/recipe.h"

#include "definition/index_list.h"

#include <mica/elements.h>

static const field_role role_of_part[SORTED_KINDS] = {FIELD_OPERAND, FIELD_RESULT, FIELD_OPERAND, FIELD_REGION,
                                                      FIELD_SUCCESSOR};

typedef struct assembly {
  mica_parser *parser;
  const mica_op_kind *kind;
  op_recipe *recipe;
  const op_part *parts, *end;
  // For each kind of part: how many each field has, and where its next one goes.
  uint32_t *lengths[SORTED_KINDS], *next[SORTED_KINDS];
  uint32_t untagged[SORTED_KINDS]; // How many belong to no one field. They stay in their order.
  uint32_t given_types;
} assembly;

static const field_list *fields_of(const assembly *work, part_kind kind) {
  return &work->kind->fields[role_of_part[kind]];
}

static void count_parts(assembly *work) {
  size_t size = 0;
  for (part_kind kind = 0; kind < (part_kind)SORTED_KINDS; kind++)
    size += fields_of(work, kind)->count;
  uint32_t *counters = MICA_NEW(work->parser->scratch, uint32_t, 2 * size);
  for (part_kind kind = 0; kind < (part_kind)SORTED_KINDS; counters += fields_of(work, kind++)->count) {
    work->lengths[kind] = counters;
    work->next[kind] = counters + size;
  }
  for (const op_part *part = work->parts; part < work->end; part++) {
    if (part->kind != PART_GROUP)
      ++*(part->field == ALL_FIELDS ? &work->untagged[part->kind] : &work->lengths[part->kind][part->field]);
    work->given_types += part->kind <= PART_RESULT_TYPE;
  }
}

// Shares out the untagged parts: one for each plain field, and the rest equally among the others.
static bool share_out(assembly *work, part_kind kind) {
  static const char *const nouns[SORTED_KINDS] = {"", "result", "operand", "region", "successor"};
  const field_list *fields = fields_of(work, kind);
  const uint32_t count = work->untagged[kind], plain = fields->count - fields->varying;
  if (count < plain || (fields->varying ? (count - plain) % fields->varying : count != plain))
    return DRAFT_FAIL(work->parser, "cannot have {} {}{}", count, nouns[kind], mica_plural(count));
  for (size_t i = 0; i < fields->count; i++)
    work->lengths[kind][i] = fields->items[i].arity == ARITY_ONE ? 1 : (count - plain) / fields->varying;
  return true;
}

static bool lay_out(assembly *work, part_kind kind) {
  const field_list *fields = fields_of(work, kind);
  if (work->untagged[kind] && !share_out(work, kind))
    return false;
  for (size_t i = 0; i < fields->count; i++) {
    uint32_t *length = &work->lengths[kind][i];
    const field_arity arity = fields->items[i].arity;
    if (arity == ARITY_ONE && !*length && (kind == PART_RESULT_TYPE || kind == PART_REGION))
      *length = 1;
    if (arity == ARITY_ONE ? *length != 1 : arity == ARITY_OPTIONAL && *length > 1)
      return DRAFT_FAIL(work->parser, "takes one '{}', not {}", fields->items[i].name, *length);
    work->next[kind][i] = work->recipe->totals[kind];
    work->recipe->totals[kind] += *length;
  }
  return true;
}

static bool refuse_type_count(const assembly *work, uint32_t operands, uint32_t types) {
  return DRAFT_FAIL(work->parser, "lists {} type{} for {} operand{}", types, mica_plural(types), operands,
                    mica_plural(operands));
}

static bool lay_out_operand_types(assembly *work) {
  const uint32_t untagged = work->untagged[PART_OPERAND_TYPE];
  if (untagged && untagged != work->recipe->totals[PART_OPERAND])
    return refuse_type_count(work, work->recipe->totals[PART_OPERAND], untagged);
  for (size_t i = 0; i < fields_of(work, PART_OPERAND)->count; i++) {
    const uint32_t given = work->lengths[PART_OPERAND_TYPE][i];
    if (given && given != work->lengths[PART_OPERAND][i])
      return refuse_type_count(work, work->lengths[PART_OPERAND][i], given);
    work->next[PART_OPERAND_TYPE][i] = work->next[PART_OPERAND][i];
  }
  return true;
}

static void place_parts(assembly *work) {
  uint32_t in_order[SORTED_KINDS] = {0};
  uint32_t *index = work->recipe->indices =
      MICA_NEW(work->parser->scratch, uint32_t, (size_t)(work->end - work->parts));
  for (const op_part *part = work->parts; part < work->end; part++, index++)
    if (part->kind != PART_GROUP)
      *index = part->field == ALL_FIELDS ? in_order[part->kind]++ : work->next[part->kind][part->field]++;
}

// Sizes that the op keeps as attributes

static void imply(const assembly *work, int32_t slot, const mica_attr *sizes) {
  if (!work->recipe->sizes)
    work->recipe->sizes = MICA_NEW(work->parser->scratch, const mica_attr *, kind_discardable_slot(work->kind));
  work->recipe->sizes[slot] = sizes;
}

static void set_sizes(const assembly *work, int32_t slot, const uint32_t *sizes, size_t count) {
  const mica_str data = {(const char *)sizes, count * sizeof *sizes};
  imply(work, slot, mica_attr_dense_array(mica_type_int(work->parser->context, 32), data));
}

static void set_group_sizes(const assembly *work, const field *grouped) {
  uint32_t *sizes = arena_take(work->parser->scratch, (size_t)(work->end - work->parts) * sizeof *sizes);
  size_t count = 0;
  for (const op_part *part = work->parts; part < work->end; part++)
    if (part->kind == PART_GROUP && part->field == grouped->index)
      sizes[count++] = (uint32_t)part->group_size;
  set_sizes(work, grouped->group_sizes, sizes, count);
}

static void set_segments(const assembly *work) {
  const mica_op_kind *kind = work->kind;
  const field_list *operands = &kind->fields[FIELD_OPERAND];
  if (kind->operand_segments != NO_FIELD && !work->untagged[PART_OPERAND])
    set_sizes(work, kind->operand_segments, work->lengths[PART_OPERAND], operands->count);
  if (kind->result_segments != NO_FIELD && !work->untagged[PART_RESULT_TYPE])
    set_sizes(work, kind->result_segments, work->lengths[PART_RESULT_TYPE], kind->fields[FIELD_RESULT].count);
  for (size_t i = 0; operands->varying && i < operands->count; i++) {
    const field *item = &operands->items[i];
    if (item->arity == ARITY_GROUPS)
      set_group_sizes(work, item);
    else if (is_index_list(item) && !work->parser->draft->properties[item->entries])
      imply(work, item->entries, index_list_attr(item, NULL, 0));
  }
}

// Types

// The properties as the op will have them.
static const mica_attr *const *complete_properties(const assembly *work) {
  const field_list *attrs = &work->kind->fields[FIELD_ATTR];
  const mica_attr *const *given = work->parser->draft->properties, *const *sizes = work->recipe->sizes;
  const mica_attr **properties = MICA_NEW(work->parser->scratch, const mica_attr *, attrs->count);
  for (size_t i = 0; i < attrs->count; i++)
    properties[i] = sizes && sizes[i] ? sizes[i] : given[i] ? given[i] : attrs->items[i].default_value;
  return properties;
}

static void place_types(const assembly *work) {
  op_recipe *recipe = work->recipe;
  const size_t operands = recipe->totals[PART_OPERAND], count = operands + recipe->totals[PART_RESULT_TYPE];
  const mica_type **types = recipe->types = MICA_NEW(work->parser->scratch, const mica_type *, count);
  for (const op_part *part = work->parts; part < work->end; part++)
    if (part->kind <= PART_RESULT_TYPE)
      types[(part->kind == PART_RESULT_TYPE ? operands : 0) + recipe->indices[part - work->parts]] = part->type;
}

static op_sketch sketch_of(const assembly *work) {
  const mica_type **types = work->recipe->types;
  return (op_sketch){work->kind,
                     mica_parser_op_loc(work->parser),
                     complete_properties(work),
                     {types, types + work->recipe->totals[PART_OPERAND]},
                     {work->lengths[PART_OPERAND], work->lengths[PART_RESULT_TYPE]}};
}

// All of a recipe but the types that the text leaves out.
static bool arrange(mica_parser *parser, op_recipe *recipe, assembly *work) {
  const op_part *parts = parser->parts.items;
  *work = (assembly){parser, parser->draft->kind, recipe, parts + parser->draft->first_part,
                     .end = parts + parser->parts.count};
  *recipe = (op_recipe){0};
  count_parts(work);
  for (part_kind kind = PART_RESULT_TYPE; kind < (part_kind)SORTED_KINDS; kind++)
    if (!lay_out(work, kind))
      return false;
  if (!lay_out_operand_types(work))
    return false;
  set_segments(work);
  place_parts(work);
  place_types(work);
  return true;
}

NOINLINE bool recipe_derive(mica_parser *parser, op_recipe *recipe) {
  assembly work;
  if (!arrange(parser, recipe, &work))
    return false;
  if (work.given_types == recipe->totals[PART_OPERAND] + recipe->totals[PART_RESULT_TYPE])
    return true;
  const op_sketch sketch = sketch_of(&work);
  return op_sketch_infer(&sketch);
}

// Results that a hook infers

static bool has_place_for_results(const op_draft *draft) {
  const format *syntax = draft->kind->format;
  for (const format_element *element = syntax ? syntax->elements : NULL; syntax && element < syntax->end; element++)
    if (element->kind == ELEMENT_TYPES && element->role == FIELD_RESULT)
      return true;
  return draft->has_result_types;
}

NOINLINE bool add_inferred_results(mica_parser *parser) {
  op_recipe recipe;
  assembly work;
  if (has_place_for_results(parser->draft))
    return true;
  if (!arrange(parser, &recipe, &work))
    return false;
  const op_sketch sketch = sketch_of(&work);
  mica_list *const *types = op_sketch_list_results(&sketch);
  for (uint32_t i = 0; types && i < work.kind->fields[FIELD_RESULT].count; i++)
    add_types(parser, FIELD_RESULT, i, mica_list_items(types[i]), mica_list_count(types[i]));
  return types != NULL;
}
