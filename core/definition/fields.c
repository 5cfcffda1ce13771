// The language of fields: `name: C`, `name?: C`, `name*: C`, `name**(sizes): C`, `name[entries]: C`,
// `name: C = default` and `name(operands)`.
#include "definition/fields.h"

#include "attr/storage.h"
#include "definition/constraint_syntax.h"

#include <string.h>

typedef struct field_target {
  field_list *fields;
  field_role role;
} field_target;

const char *field_role_name(field_role role) {
  static const char *const names[] = {"operand", "result", "attribute", "region", "successor"};
  return names[role];
}

const field *field_list_find(const field_list *list, mica_str name) {
  for (size_t i = 0; i < list->count; i++)
    if (mica_str_equal(attr_str(list->items[i].key), name))
      return &list->items[i];
  return NULL;
}

const field *kind_find_property(const mica_op_kind *kind, const mica_attr *name) {
  const field_list *attrs = &kind->fields[FIELD_ATTR];
  for (size_t i = 0; i < attrs->count; i++)
    if (attrs->items[i].key == name)
      return &attrs->items[i];
  // Files from before properties spell it so.
  if (kind->operand_segments != NO_FIELD && mica_str_is(attr_str(name), "operand_segment_sizes"))
    return &attrs->items[kind->operand_segments];
  return NULL;
}

const char *field_list_nearest(const field_list *list, mica_str name) {
  if (!list->count)
    return NULL;
  mica_arena *scratch = mica_context_scratch(attr_context(list->items->key));
  const mica_mark mark = arena_mark(scratch);
  const char **names = MICA_NEW(scratch, const char *, list->count);
  for (size_t i = 0; i < list->count; i++)
    names[i] = list->items[i].name;
  const char *nearest = mica_nearest_name(name, names, list->count);
  arena_rewind(scratch, mark);
  return nearest;
}

static void make_room(const table_reader *reader, field_list *list, size_t extra) {
  field *items = MICA_NEW(reader->arena, field, list->count + extra);
  if (list->count)
    memcpy(items, list->items, list->count * sizeof *items);
  list->items = items;
}

static field_arity read_arity(table_reader *reader) {
  if (reader_accept(reader, '?'))
    return ARITY_OPTIONAL;
  if (!reader_accept(reader, '*'))
    return ARITY_ONE;
  return reader_accept(reader, '*') ? ARITY_GROUPS : ARITY_MANY;
}

static mica_str join(mica_arena *arena, mica_str first, mica_str second) {
  char *text = memcpy(MICA_NEW(arena, char, first.size + second.size + 1), first.data, first.size);
  memcpy(text + first.size, second.data, second.size);
  return (mica_str){text, first.size + second.size};
}

// The width of the elements of an attribute that must be a dense array of signless integers, or else zero.
static uint32_t array_width(const field_list *fields, int32_t attribute) {
  const constraint_summary array = constraint_summarize(fields[FIELD_ATTR].items[attribute].constraint);
  const uint32_t width = array.sort == SORT_DENSE_ARRAY ? mica_type_width(array.type) : 0;
  return mica_type_is_int(array.type, width) ? width : 0;
}

// What follows the `[` of an index list.
static bool read_entries(table_reader *reader, field_list *fields, field *made) {
  if (made->role != FIELD_OPERAND || made->arity != ARITY_ONE)
    return MISTAKE(reader, "only operands form an index list, which takes no '?' or '*'");
  mica_str name = reader_word(reader);
  name = name.size ? name : join(reader->arena, MICA_STR("static_"), attr_str(made->key));
  if (!reader_expect(reader, ']'))
    return false;
  made->arity = ARITY_MANY;
  made->entries = fields_imply_attr(reader, fields, join(reader->arena, name, MICA_STR(": dense_array<i64>")).data);
  if (made->entries == NO_FIELD)
    return false;
  for (size_t i = 0; i < fields[FIELD_OPERAND].count; i++)
    if (fields[FIELD_OPERAND].items[i].entries == made->entries)
      return MISTAKE(reader, "'{}' holds the entries of another list", name);
  if (fields[FIELD_ATTR].items[made->entries].arity != ARITY_ONE)
    return MISTAKE(reader, "the entries of a list, '{}', cannot be optional", name);
  made->entry_type = constraint_summarize(fields[FIELD_ATTR].items[made->entries].constraint).type;
  const uint32_t width = array_width(fields, made->entries);
  return width == 32 || width == 64 ||
         MISTAKE(reader, "the entries of a list, '{}', must be a dense_array<i64> or a dense_array<i32>", name);
}

static bool read_group_sizes(table_reader *reader, field_list *fields, field *made) {
  mica_str name;
  if (!reader_expect(reader, '(') || !reader_need_word(reader, "the attribute with the groups' sizes", &name) ||
      !reader_expect(reader, ')'))
    return false;
  made->group_sizes = fields_imply_attr(reader, fields, join(reader->arena, name, MICA_STR(": dense_array<i32>")).data);
  if (made->group_sizes == NO_FIELD)
    return false;
  return array_width(fields, made->group_sizes) == 32 ||
         MISTAKE(reader, "the sizes of groups, '{}', must be a dense_array<i32>", name);
}

static bool read_values(table_reader *reader, field_list *fields, field *made) {
  if (made->arity == ARITY_GROUPS && !read_group_sizes(reader, fields, made))
    return false;
  made->constraint = reader_expect(reader, ':') ? reader_type_constraint(reader) : NULL;
  if (made->constraint && (reader_peek(reader, '*') || reader_peek(reader, '?')))
    return MISTAKE(reader, "'*' and '?' go after the name, as in '{}*: ...'", made->name);
  return made->constraint != NULL;
}

// A parameter `name*: C` is an `array<C>` that is empty unless it is given.
static bool read_list_parameter(table_reader *reader, field *made) {
  if (strcmp(reader->member, "parameters") != 0)
    return MISTAKE(reader, "an attribute cannot be variadic; make it an 'array<...>'");
  const constraint *item = reader_attr_constraint(reader);
  if (!item)
    return false;
  constraint *list = syntax_node(reader, FORM_ARRAY, item, NULL);
  list->text = join(reader->arena, join(reader->arena, MICA_STR("array<"), item->text), MICA_STR(">"));
  made->constraint = list;
  made->default_value = made->elided_value = mica_attr_array(reader->context, NULL, 0);
  return true;
}

// For a symbol's name, a plain `string` stands for `symbol_name`.
static const constraint *read_symbol_constraint(table_reader *reader) {
  reader_peek(reader, 0);
  const mica_str word = {reader->next, strcspn(reader->next, ", ")};
  if (!mica_str_is(word, "string"))
    return reader_attr_constraint(reader);
  reader->next = "symbol_name";
  const constraint *name = reader_attr_constraint(reader);
  reader->next = word.data + word.size;
  return name;
}

static bool read_attr(table_reader *reader, field *made) {
  if (!reader_expect(reader, ':'))
    return false;
  if (made->arity == ARITY_MANY)
    return read_list_parameter(reader, made);
  made->constraint =
      strcmp(made->name, "sym_name") == 0 ? read_symbol_constraint(reader) : reader_attr_constraint(reader);
  if (!made->constraint || !reader_accept(reader, '='))
    return made->constraint != NULL;
  made->elided_value = reader_default_value(reader, made->constraint);
  made->default_value = made->arity == ARITY_OPTIONAL ? NULL : made->elided_value;
  attr_note_held(made->default_value);
  return made->elided_value != NULL;
}

const char *region_blocks_name(region_blocks blocks) {
  static const char *const words[] = {
      [BLOCKS_ANY] = "any", [BLOCKS_AT_MOST_ONE] = "optional_block", [BLOCKS_ONE] = "block"};
  return words[blocks];
}

static bool read_region(table_reader *reader, field *made) {
  if (!reader_expect(reader, ':'))
    return false;
  const mica_str word = reader_word(reader);
  for (made->blocks = BLOCKS_ANY; made->blocks <= BLOCKS_ONE; made->blocks++)
    if (mica_str_is(word, region_blocks_name(made->blocks)))
      return true;
  return MISTAKE(reader, "a region is 'any', 'block' or 'optional_block', not '{}'", word);
}

static bool read_successor(table_reader *reader, const field_list *fields, field *made) {
  if (!reader_accept(reader, '(') || reader_accept(reader, ')'))
    return true;
  const mica_str name = reader_word(reader);
  const field *operands = field_list_find(&fields[FIELD_OPERAND], name);
  if (!operands)
    return reader_fail_unknown(reader, "operand field", name, field_list_nearest(&fields[FIELD_OPERAND], name));
  if ((operands->arity == ARITY_GROUPS) != (made->arity == ARITY_MANY))
    return MISTAKE(reader, "variadic successors, and no others, take groups of operands, 'name**(sizes)'");
  made->forwarded = (int32_t)operands->index;
  return reader_expect(reader, ')');
}

static bool read_details(table_reader *reader, field_list *fields, field *made) {
  if (reader_accept(reader, '[') && !read_entries(reader, fields, made))
    return false;
  if (made->arity == ARITY_GROUPS && made->role != FIELD_OPERAND)
    return MISTAKE(reader, "only operands come in groups");
  if (made->role <= FIELD_RESULT)
    return read_values(reader, fields, made);
  if (made->role == FIELD_ATTR)
    return read_attr(reader, made);
  if (made->arity != ARITY_ONE && fields[made->role].varying)
    return MISTAKE(reader, "only one {} field may vary in length", field_role_name(made->role));
  return made->role == FIELD_REGION ? read_region(reader, made) : read_successor(reader, fields, made);
}

static bool read_field(table_reader *reader, void *state) {
  const field_target *target = state;
  if (!reader_need_word(reader, "a name", &reader->item))
    return false;
  if (*reader->item.data == '$')
    return MISTAKE(reader, "only a format puts '$' before a field's name");
  for (field_role role = 0; role < FIELD_ROLES; role++)
    if (field_list_find(&target->fields[role], reader->item))
      return MISTAKE(reader, "another field has this name");
  field_list *list = &target->fields[target->role];
  field made = {.role = target->role, .index = list->count};
  made.group_sizes = made.entries = made.forwarded = NO_FIELD;
  made.key = mica_attr_string(reader->context, reader->item);
  made.name = attr_str(made.key).data;
  made.arity = read_arity(reader);
  if (!read_details(reader, target->fields, &made))
    return false;
  ((field *)list->items)[list->count++] = made;
  list->varying += made.arity != ARITY_ONE;
  return true;
}

bool fields_read(table_reader *reader, field_list *fields, field_role role, const char *member, const char *text) {
  if (text)
    make_room(reader, &fields[role], reader_most_items(text));
  return reader_list(reader, member, text, read_field, &(field_target){fields, role});
}

int32_t fields_imply_attr(table_reader *reader, field_list *fields, const char *text) {
  const field *found = field_list_find(&fields[FIELD_ATTR], (mica_str){text, strcspn(text, "?:")});
  if (found)
    return (int32_t)found->index;
  table_reader aside = *reader;
  return fields_read(&aside, fields, FIELD_ATTR, reader->member, text) ? (int32_t)fields[FIELD_ATTR].count - 1
                                                                       : NO_FIELD;
}
