// The generic form: `"name"(operands)[successors] <properties> (regions) {attributes} : (types) -> types`.
#include "op/op.h"

#include "ir/links.h"

// Reads one or more parts and then `close`, and counts them.
static bool read_list(mica_parser *parser, bool (*read)(mica_parser *, uint32_t), char close, size_t *count) {
  do {
    if (!read(parser, ALL_FIELDS))
      return false;
    ++*count;
  } while (accept(parser, ','));
  return expect(parser, close);
}

typedef struct generic_op {
  size_t operands, successors, regions;
  const mica_attr *properties; // Of an unregistered op.
} generic_op;

static bool read_successors(mica_parser *parser, size_t *count) {
  const mica_op_kind *kind = parser->draft->kind;
  if (!kind_has(kind, MICA_TRAIT_UNREGISTERED) && !kind_has(kind, MICA_TRAIT_TERMINATOR))
    return FAIL(parser, "'{}' is no terminator, so it cannot have successors", kind->name);
  return accept(parser, '[') && read_list(parser, read_successor, ']', count);
}

static bool read_any_properties(mica_parser *parser, generic_op *shape) {
  if (!kind_has(parser->draft->kind, MICA_TRAIT_UNREGISTERED))
    return read_properties(parser);
  return accept(parser, '<') && (shape->properties = mica_parse_attr(parser)) && expect(parser, '>');
}

static bool read_parts(mica_parser *parser, generic_op *shape) {
  if (!expect(parser, '(') || !read_operands(parser, ALL_FIELDS) || !expect(parser, ')'))
    return false;
  shape->operands = parser->parts.count - parser->draft->first_part;
  return (peek(parser) != '[' || read_successors(parser, &shape->successors)) &&
         (peek(parser) != '<' || read_any_properties(parser, shape)) &&
         (!accept(parser, '(') || read_list(parser, read_region, ')', &shape->regions)) &&
         (peek(parser) != '{' || (push_entries(parser) && claim_entries(parser)));
}

static NOINLINE mica_op *finish(mica_parser *parser, const generic_op *shape) {
  const op_draft *draft = parser->draft;
  const place where = here(parser);
  size_t inputs, count, base = parser->attrs.count;
  if (!push_signature(parser, &inputs))
    return NULL;
  if (inputs != shape->operands)
    return FAIL_AT(parser, where, "the op has {} operand{}, but this type has {}", shape->operands,
                   mica_plural(shape->operands), inputs),
           NULL;
  const mica_type *const *types = pop_attrs(parser, base, &count);
  const op_part *part = parser->parts.items + draft->first_part;
  mica_op *op = op_allocate(parser->thread, draft->kind, loc_of(parser, draft->where), inputs, count - inputs,
                            shape->successors, shape->regions);
  for (size_t i = 0; i < inputs; i++)
    if (!link_operand(parser, &op_uses(op)[i], &part++->operand, types[i]))
      return abandon_op(parser, op);
  for (size_t i = inputs; i < count; i++)
    op_result(op, i - inputs)->type = types[i];
  for (size_t i = 0; i < shape->successors; i++)
    edge_relink(&op_edges(op)[i], part++->successor, NULL);
  for (size_t i = 0; i < shape->regions; i++)
    adopt_blocks(&op_regions(op)[i], part++->region);
  if (shape->properties)
    op_store_slot(parser->thread, op, kind_discardable_slot(draft->kind) + 1, shape->properties);
  return store_attributes(parser, op) ? op : abandon_op(parser, op);
}

NOINLINE mica_op *parse_generic_op(mica_parser *parser) {
  generic_op shape = {0};
  return read_parts(parser, &shape) && expect(parser, ':') ? finish(parser, &shape) : NULL;
}
