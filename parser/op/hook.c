// The calls with which an op's hook fills its fields by name.
#include "context/missing.h"
#include "definition/misspelling.h"
#include "op/op.h"

static bool has_draft(mica_parser *parser) {
  return parser->draft || FAIL(parser, "only the hook of an op can read its parts");
}

static const field *find_field(const mica_op_kind *kind, field_role role, const char *name) {
  const field_list *fields = &kind->fields[role];
  for (size_t i = 0; i < fields->count; i++)
    if (strcmp(fields->items[i].name, name) == 0)
      return &fields->items[i];
  return NULL;
}

const field *require_field(mica_parser *parser, field_role role, const char *name) {
  static const char *const nouns[FIELD_ROLES] = {"operand", "operand or result", "attribute", "region", "successor"};
  const field *found = has_draft(parser) ? find_field(parser->draft->kind, role, name) : NULL;
  if (!found && parser->draft) {
    parser->draft->is_misused = true;
    DRAFT_FAIL(parser, "has no {} '{}', which its parse hook names", nouns[role], name);
  }
  return found;
}

const field *require_values(mica_parser *parser, const char *name) {
  const field *operands = parser->draft ? find_field(parser->draft->kind, FIELD_OPERAND, name) : NULL;
  return operands ? operands : require_field(parser, FIELD_RESULT, name);
}

static bool read_into(mica_parser *parser, field_role role, const char *name, bool (*read)(mica_parser *, uint32_t)) {
  const field *found = require_field(parser, role, name);
  return found && read(parser, found->index);
}

mica_loc mica_parser_op_loc(const mica_parser *parser) {
  return parser->draft ? loc_of(parser, parser->draft->where) : MICA_LOC_UNKNOWN;
}

bool mica_parse_operand(mica_parser *parser, const char *name) {
  if (!GIVEN(mica_parser_context(parser), name))
    return false;
  return read_into(parser, FIELD_OPERAND, name, read_operand);
}

bool mica_parse_operands(mica_parser *parser, const char *name, size_t *count) {
  if (!GIVEN(mica_parser_context(parser), name))
    return false;
  const field *found = require_field(parser, FIELD_OPERAND, name);
  const size_t before = parser->parts.count;
  if (!found || !read_operands(parser, found->index))
    return false;
  const size_t size = parser->parts.count - before;
  if (found->arity == ARITY_GROUPS)
    add_part(parser, PART_GROUP, found->index)->group_size = size;
  if (count)
    *count = size;
  return true;
}

bool mica_parse_successor(mica_parser *parser, const char *name) {
  return read_into(parser, FIELD_SUCCESSOR, name, read_successor);
}

bool mica_parse_region(mica_parser *parser, const char *name) {
  return read_into(parser, FIELD_REGION, name, read_custom_region);
}

void mica_parser_add_types(mica_parser *parser, const char *name, const mica_type *const *types, size_t count) {
  if (!GIVEN(mica_parser_context(parser), name) || !GIVEN_ARRAY(mica_parser_context(parser), types, count))
    return;
  const field *found = require_values(parser, name);
  if (!found)
    return;
  for (size_t i = 0; i < count; i++)
    parser->draft->is_misused |= !types[i]; // Its maker has said why.
  parser->draft->has_result_types |= found->role == FIELD_RESULT;
  add_types(parser, found->role, found->index, types, count);
}

bool mica_parse_arrow_types(mica_parser *parser, const char *name) {
  const mica_type **types = NULL;
  size_t count = 0;
  if (!GIVEN(mica_parser_context(parser), name) ||
      (mica_parser_accept(parser, "->") && !mica_parse_result_types(parser, &types, &count)))
    return false;
  mica_parser_add_types(parser, name, types, count);
  return true;
}

// Attributes

static named_entry *find_entry(const mica_parser *parser, const char *name) {
  for (size_t i = parser->draft->first_entry; i < parser->entries.count; i++)
    if (mica_str_is(attr_str(parser->entries.items[i].name), name))
      return &parser->entries.items[i];
  return NULL;
}

void mica_parser_set_attr(mica_parser *parser, const char *name, const mica_attr *value) {
  WARN_IF_NULL(mica_parser_context(parser), name);
  if (!has_draft(parser))
    return;
  const field *property = find_field(parser->draft->kind, FIELD_ATTR, name);
  named_entry *entry = property ? NULL : find_entry(parser, name);
  if (!property && UNLIKELY(parser->context->checks_handles))
    misspelling_check_attr(parser->draft->kind, name, mica_parser_op_loc(parser), __func__);
  if (property)
    parser->draft->properties[property->index] = value;
  else if (entry)
    *entry = VECTOR_POP(parser->entries);
  if (!property && value) {
    const named_entry added = {mica_attr_string(parser->context, mica_str_from(name)), value, here(parser)};
    VECTOR_PUSH(parser->context, parser->entries, added);
  }
}

const mica_attr *mica_parser_attr(const mica_parser *parser, const char *name) {
  WARN_IF_NULL(mica_parser_context(parser), name);
  if (!parser->draft)
    return NULL;
  const field *property = find_field(parser->draft->kind, FIELD_ATTR, name);
  const named_entry *entry = property ? NULL : find_entry(parser, name);
  if (!property && !entry && UNLIKELY(parser->context->checks_handles))
    misspelling_check_attr(parser->draft->kind, name, mica_parser_op_loc(parser), __func__);
  return property ? parser->draft->properties[property->index] : entry ? entry->value : NULL;
}

bool mica_parse_attr_dict(mica_parser *parser, bool keyword) {
  if (keyword ? !accept_token(parser, MICA_STR("attributes")) : peek(parser) != '{')
    return true;
  return has_draft(parser) && push_entries(parser) && claim_entries(parser);
}
