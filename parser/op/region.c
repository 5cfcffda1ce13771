// Regions and blocks. A block is made when it is first named, and joins its region when its label is read.
#include "op/op.h"

#include "context/missing.h"
#include "ir/links.h"
#include "ir/make.h"
#include "ir/storage.h"
#include "lex/mention.h"
#include "op/recover.h"
#include "op/stretch.h"

name_entry *find_block(const mica_parser *parser, name_key key) {
  name_entry *entry = name_find(&parser->blocks, key);
  return entry && entry >= parser->blocks.entries + parser->first_block ? entry : NULL;
}

name_entry *add_block_name(mica_parser *parser, name_key key, mica_block *block, place where) {
  VECTOR_PUSH(parser->context, parser->block_uses, where);
  return name_push(parser->context, &parser->blocks, key, block);
}

// Takes `^name`. If the region has no such block yet, one is made.
static mica_block *parse_block_name(mica_parser *parser, bool is_label) {
  name_key key;
  const char *sigil = parser->cursor.at, *end = *sigil == '^' ? scan_name(parser, sigil + 1, &key) : sigil;
  if (end <= sigil + 1)
    return fail_expecting(parser, "a block such as ^name"), NULL;
  const name_entry *entry = find_block(parser, key);
  entry = entry ? entry : add_block_name(parser, key, block_allocate(parser->thread), here(parser));
  if (is_heard(parser))
    mention_block(parser, sigil, entry->meaning, is_label);
  advance(parser, end);
  return entry->meaning;
}

bool read_successor(mica_parser *parser, uint32_t field_index) {
  mica_block *block = parse_block_name(parser, false);
  if (block)
    add_part(parser, PART_SUCCESSOR, field_index)->successor = block;
  return block != NULL;
}

bool check_blocks(mica_parser *parser) {
  for (size_t i = parser->first_block; i < parser->blocks.count; i++)
    if (!((const mica_block *)parser->blocks.entries[i].meaning)->region)
      return FAIL_AT(parser, parser->block_uses.items[i], "this region has no block of this name");
  return true;
}

// Arguments

static bool add_argument(mica_parser *parser, mica_block *block, const mica_argument *source) {
  if (!source->type)
    return FAIL_AT(parser, source->name.where, "the op's parse hook gave this argument no type");
  block_argument *argument = argument_allocate(parser->thread, source->type, loc_of(parser, source->name.where));
  store_trailing_loc(parser, &source->loc, &argument->loc);
  argument->block = block;
  argument->value.index = block->argument_count;
  block_reserve_arguments(parser->thread, block, block->argument_count + 1);
  block->arguments[block->argument_count++] = argument;
  return define_values(parser, &source->name, &argument->value);
}

static bool parse_argument_name(mica_parser *parser, mica_argument *argument) {
  *argument = (mica_argument){.loc.loc = mica_parser_loc(parser)};
  return parse_value_name(parser, &argument->name);
}

mica_argument *mica_parse_argument(mica_parser *parser) {
  mica_argument *argument = arena_take(parser->scratch, sizeof *argument);
  if (!parser->draft)
    return FAIL(parser, "only the hook of an op can read an argument"), NULL;
  if (!parse_argument_name(parser, argument))
    return NULL;
  *parser->draft->last_argument = argument;
  parser->draft->last_argument = &argument->next;
  return argument;
}

void mica_argument_set_type(mica_argument *argument, const mica_type *type) {
  argument->type = type;
}

bool mica_parse_argument_loc(mica_parser *parser, mica_argument *argument) {
  trailing_loc dropped;
  return !is_loc_next(parser) || parse_trailing_loc(parser, argument ? &argument->loc : &dropped);
}

static bool parse_block_arguments(mica_parser *parser, mica_block *block) {
  for (bool more = peek(parser) != ')'; more; more = accept(parser, ',')) {
    mica_argument argument;
    if (!parse_argument_name(parser, &argument) || !expect(parser, ':') || !(argument.type = mica_parse_type(parser)) ||
        !mica_parse_argument_loc(parser, &argument) || !add_argument(parser, block, &argument))
      return false;
  }
  return expect(parser, ')');
}

// Blocks

NOINLINE bool parse_label(mica_parser *parser, mica_region *region) {
  const place where = here(parser);
  const char *sigil = parser->cursor.at;
  mica_block *block = parse_block_name(parser, true);
  if (!block || block->region)
    return block && FAIL_AT(parser, where, "{} is defined twice", name_at(sigil));
  block_list_link(block, region, NULL);
  return (!accept(parser, '(') || parse_block_arguments(parser, block)) && expect(parser, ':');
}

static bool open_entry_block(mica_parser *parser, mica_region *region, const mica_argument *arguments) {
  if (peek(parser) == '^')
    return !arguments || FAIL(parser, "the first block cannot have a label, since the op has named its arguments");
  if (peek(parser) != '}' || arguments)
    block_list_link(block_allocate(parser->thread), region, NULL);
  for (const mica_argument *argument = arguments; argument; argument = argument->next)
    if (!add_argument(parser, region->first, argument))
      return false;
  return true;
}

typedef struct region_reading {
  mica_parser *parser;
  mica_region *region;
  const mica_argument *arguments;
  bool is_entered; // Its ops have been read, even if some are broken.
} region_reading;

// There is no block yet if the first label was broken.
static bool parse_item_after_failure(mica_parser *parser, void *holder) {
  mica_region *region = holder;
  if (!region->last)
    block_list_link(block_allocate(parser->thread), region, NULL);
  return peek(parser) == '^' ? parse_label(parser, region) : parse_op(parser, region->last);
}

static bool parse_blocks(void *data) {
  region_reading *reading = data;
  mica_parser *parser = reading->parser;
  mica_region *region = reading->region;
  const item_list items = item_list_here(parser, parse_item_after_failure, region);
  if (!open_entry_block(parser, region, reading->arguments))
    return false;
  reading->is_entered = true;
  list_progress progress = list_progress_here(parser);
  while (!accept(parser, '}')) {
    if (UNLIKELY(is_at_end(parser)))
      return expect(parser, '}');
    if (read_in_stretches(parser, &progress, region->last))
      continue;
    const char *start = parser->cursor.at;
    if (!(*start == '^' ? parse_label(parser, region) : parse_op(parser, region->last)))
      return read_past_failure(parser, &items, start), false;
  }
  return check_blocks(parser);
}

// Regions

bool read_region(mica_parser *parser, uint32_t field_index) {
  op_draft *draft = parser->draft;
  region_reading reading = {parser, MICA_NEW(parser->scratch, mica_region, 1), draft->arguments, false};
  const char *brace = parser->cursor.at;
  const size_t values = parser->values.count, outer_first_block = parser->first_block;
  draft->arguments = NULL;
  draft->last_argument = &draft->arguments;
  parser->first_block = parser->blocks.count;
  const bool parsed = expect(parser, '{') && mica_descend(parse_blocks, &reading);
  if (UNLIKELY(!parsed)) {
    abandon_region(parser, reading.region);
    abandon_undefined_blocks(parser);
  }
  if (reading.is_entered)
    parser->region_end = parser->cursor.last_end;
  if (is_heard(parser) && reading.is_entered)
    mention_region(parser, brace);
  for (size_t i = values; parser->lists_inner_names && i < parser->values.count; i++)
    VECTOR_PUSH(parser->context, parser->inner_names, name_key_at(&parser->values.entries[i]));
  name_table_truncate(&parser->values, values);
  name_table_truncate(&parser->blocks, parser->first_block);
  parser->block_uses.count = parser->first_block;
  parser->first_block = outer_first_block;
  if (parsed)
    add_part(parser, PART_REGION, field_index)->region = reading.region;
  return parsed;
}

static bool ensure_terminator(mica_parser *parser, mica_block *block) {
  if (block->last && op_has(block->last, MICA_TRAIT_TERMINATOR))
    return true;
  const op_draft *draft = parser->draft;
  const size_t count = block->last && kind_has(draft->kind, MICA_TRAIT_WRAPPER) ? op_result_count(block->last) : 0;
  const mica_op_spec *spec = MICA_SPEC(draft->kind->implicit_terminator,
                                       .operands = count ? mica_op_results(block->last) : NULL, .operand_count = count);
  mica_op *terminator = op_make(parser->thread, spec, loc_of(parser, draft->where));
  if (!terminator)
    return false;
  for (size_t i = 0; op_has(terminator, MICA_TRAIT_NO_TERMINATOR) && i < op_region_count(terminator); i++)
    block_list_link(block_allocate(parser->thread), &op_regions(terminator)[i], NULL);
  op_list_link(terminator, block, NULL);
  return true;
}

bool read_custom_region(mica_parser *parser, uint32_t field_index) {
  const mica_op_kind *kind = parser->draft->kind;
  if (!read_region(parser, field_index))
    return false;
  mica_region *region = VECTOR_LAST(parser->parts).region;
  if (!region->first && (kind->implicit_terminator || kind_has(kind, MICA_TRAIT_NO_TERMINATOR)))
    block_list_link(block_allocate(parser->thread), region, NULL);
  return !kind->implicit_terminator || ensure_terminator(parser, region->last);
}

mica_builder *mica_parser_build_region(mica_parser *parser, const char *name, const mica_type *const *types,
                                       size_t count) {
  if (!GIVEN_ARRAY(mica_parser_context(parser), types, count))
    return NULL;
  const field *holder = require_field(parser, FIELD_REGION, name);
  if (!holder)
    return NULL;
  for (size_t i = 0; i < count; i++)
    if (!types[i]) // Its maker has said why.
      return parser->draft->is_misused = true, NULL;
  mica_region *stand_in = add_part(parser, PART_REGION, holder->index)->region =
      MICA_NEW(parser->scratch, mica_region, 1);
  mica_builder *builder = mica_builder_create(parser->scratch);
  mica_builder_set_loc(builder, mica_parser_op_loc(parser));
  mica_builder_add_block(builder, stand_in, types, count);
  return builder;
}

void adopt_blocks(mica_region *region, const mica_region *stand_in) {
  region->first = stand_in->first;
  region->last = stand_in->last;
  for (mica_block *block = region->first; block; block = block->next)
    block->region = region;
}
