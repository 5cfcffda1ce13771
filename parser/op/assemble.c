// Makes an op from the parts that its custom syntax gave, in whatever order: a counting sort by field, then the types
// that the table implies, then the op.
#include "op/op.h"

#include "ir/links.h"
#include "ir/storage.h"

#include <mica/elements.h>

enum { SORTED_KINDS = PART_GROUP };

static const field_role role_of_part[SORTED_KINDS] = {FIELD_OPERAND, FIELD_RESULT, FIELD_OPERAND, FIELD_REGION,
                                                      FIELD_SUCCESSOR};

typedef struct assembly {
  mica_parser *parser;
  const mica_op_kind *kind;
  op_part *parts, *end;
  // For each kind of part: how many each field has, where its next one goes, and how many there are in all.
  uint32_t *lengths[SORTED_KINDS], *next[SORTED_KINDS];
  uint32_t totals[SORTED_KINDS];
  uint32_t untagged[SORTED_KINDS]; // How many belong to no one field. They stay in their order.
  uint32_t given_types;
  const mica_type **types[2];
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
    return DRAFT_FAIL(work->parser, "cannot have {} {}{}", count, nouns[kind], count == 1 ? "" : "s");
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
    work->next[kind][i] = work->totals[kind];
    work->totals[kind] += *length;
  }
  return true;
}

static bool refuse_type_count(const assembly *work, uint32_t operands, uint32_t types) {
  return DRAFT_FAIL(work->parser, "lists {} type{} for {} operand{}", types, types == 1 ? "" : "s", operands,
                    operands == 1 ? "" : "s");
}

static bool lay_out_operand_types(assembly *work) {
  const uint32_t untagged = work->untagged[PART_OPERAND_TYPE];
  if (untagged && untagged != work->totals[PART_OPERAND])
    return refuse_type_count(work, work->totals[PART_OPERAND], untagged);
  for (size_t i = 0; i < fields_of(work, PART_OPERAND)->count; i++) {
    const uint32_t given = work->lengths[PART_OPERAND_TYPE][i];
    if (given && given != work->lengths[PART_OPERAND][i])
      return refuse_type_count(work, work->lengths[PART_OPERAND][i], given);
    work->next[PART_OPERAND_TYPE][i] = work->next[PART_OPERAND][i];
  }
  return true;
}

// Replaces each part's field by its index in the op.
static void place_parts(assembly *work) {
  uint32_t in_order[SORTED_KINDS] = {0};
  for (op_part *part = work->parts; part < work->end; part++)
    if (part->kind != PART_GROUP)
      part->field = part->field == ALL_FIELDS ? in_order[part->kind]++ : work->next[part->kind][part->field]++;
}

// Sizes that the op keeps as attributes

static void set_sizes(const assembly *work, int32_t slot, const uint32_t *sizes, size_t count) {
  const mica_str data = {(const char *)sizes, count * sizeof *sizes};
  work->parser->draft->properties[slot] = mica_attr_dense_array(mica_type_int(work->parser->context, 32), data);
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
  for (size_t i = 0; operands->varying && i < operands->count; i++)
    if (operands->items[i].arity == ARITY_GROUPS)
      set_group_sizes(work, &operands->items[i]);
}

// The op

static bool find_types(assembly *work) {
  const op_draft *draft = work->parser->draft;
  const size_t operands = work->totals[PART_OPERAND], count = operands + work->totals[PART_RESULT_TYPE];
  work->types[FIELD_OPERAND] = MICA_NEW(work->parser->scratch, const mica_type *, count);
  work->types[FIELD_RESULT] = work->types[FIELD_OPERAND] + operands;
  for (const op_part *part = work->parts; part < work->end; part++)
    if (part->kind <= PART_RESULT_TYPE)
      work->types[role_of_part[part->kind]][part->field] = part->type;
  if (work->given_types == count)
    return true;
  const field_list *attrs = &work->kind->fields[FIELD_ATTR];
  for (size_t i = 0; i < attrs->count; i++)
    draft->properties[i] = draft->properties[i] ? draft->properties[i] : attrs->items[i].default_value;
  return op_sketch_infer(&(op_sketch){work->kind,
                                      loc_of(work->parser, draft->where),
                                      draft->properties,
                                      {work->types[FIELD_OPERAND], work->types[FIELD_RESULT]},
                                      {work->lengths[PART_OPERAND], work->lengths[PART_RESULT_TYPE]}});
}

// A region that must be one block, and needs no terminator, is an empty block when the text leaves it out.
static void add_omitted_blocks(thread_state *thread, mica_op *op) {
  const field_list *regions = &op->kind->fields[FIELD_REGION];
  for (size_t i = 0; i < regions->count && regions->items[i].arity == ARITY_ONE; i++)
    if (regions->items[i].blocks == BLOCKS_ONE && !op_regions(op)[i].first)
      block_list_link(block_allocate(thread), &op_regions(op)[i], NULL);
}

static mica_op *build(const assembly *work) {
  mica_parser *parser = work->parser;
  const uint32_t *totals = work->totals;
  mica_op *op = op_allocate(parser->thread, work->kind, loc_of(parser, parser->draft->where), totals[PART_OPERAND],
                            totals[PART_RESULT_TYPE], totals[PART_SUCCESSOR], totals[PART_REGION]);
  for (size_t i = 0; i < totals[PART_RESULT_TYPE]; i++)
    op_result(op, i)->type = work->types[FIELD_RESULT][i];
  for (const op_part *part = work->parts; part < work->end; part++) {
    const size_t index = part->field;
    if (part->kind == PART_REGION)
      adopt_blocks(&op_regions(op)[index], part->region);
    else if (part->kind == PART_SUCCESSOR)
      edge_relink(&op_edges(op)[index], part->successor, NULL);
    else if (part->kind == PART_OPERAND &&
             !link_operand(parser, &op_uses(op)[index], &part->operand, work->types[FIELD_OPERAND][index]))
      return NULL;
  }
  if (op->has_tail && op_has(op, MICA_TRAIT_NO_TERMINATOR))
    add_omitted_blocks(parser->thread, op);
  return store_attributes(parser, op) ? op : NULL;
}

mica_op *assemble_op(mica_parser *parser) {
  op_part *parts = parser->parts.items;
  assembly work = {parser, parser->draft->kind, parts + parser->draft->first_part, .end = parts + parser->parts.count};
  count_parts(&work);
  for (part_kind kind = PART_RESULT_TYPE; kind < (part_kind)SORTED_KINDS; kind++)
    if (!lay_out(&work, kind))
      return NULL;
  if (!lay_out_operand_types(&work))
    return NULL;
  set_segments(&work);
  place_parts(&work);
  return find_types(&work) ? build(&work) : NULL;
}
