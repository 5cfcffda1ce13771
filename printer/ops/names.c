// The light walk that names values, as MLIR does it: a region's values are numbered before those of the regions in it,
// which each count on from there. In the generic form no number is used twice, and later regions come first.
#include "ops/names.h"

#include "ir/walk.h"

#include <mica/location.h>

enum { UNNAMED = NAME_MEMBER };

typedef struct counters {
  uint32_t value, argument, conflict;
  uint32_t taken_count; // How many names the enclosing regions have taken.
} counters;

typedef struct pending_region {
  const mica_region *region;
  counters start;
} pending_region;

typedef struct names {
  mica_context *context;
  tagger *tags;      // The printer's, to be closed.
  bool writes_names; // Stable ids need no tags.
  bool seeks_aliases;
  counters next;
  uint32_t contents;
  VECTOR(pending_region) pending;
  taken_names taken;
  const mica_block *root_block;
  const mica_op *hooked_op;         // Whose results a hook may name now.
  const mica_region *hooked_region; // Whose arguments it may name.
  mica_map *named;                  // In a checked printer, all named values and blocks.
  mica_map *numbers;                // Of ops with no results, and of what lies outside; from one.
  size_t outer_counts[2];
} names;

static uint32_t code(name_form form, uint32_t payload) {
  return payload << NAME_PAYLOAD_SHIFT | form;
}

static void set_code(mica_printer *printer, const mica_value *value, uint32_t name) {
  value_set_tag(&printer->tags, value, name);
}

static bool may_be_named(const names *state, const mica_value *value) {
  const bool is_hooked = value->is_argument
                             ? state->hooked_region && value_argument(value)->block->region == state->hooked_region
                             : value_op(value) == state->hooked_op;
  return is_hooked && value_tag(state->tags, value) == UNNAMED;
}

// The first name in a location, itself included, or `otherwise`.
static mica_str first_name_in(mica_loc loc, mica_str otherwise) {
  if (mica_loc_kind_of(loc) == MICA_LOC_KIND_NAME)
    return attr_str(mica_loc_label(loc));
  mica_str name = {0};
  for (size_t i = 0; !name.data && i < mica_loc_part_count(loc); i++)
    name = first_name_in(mica_loc_part(loc, i), name);
  return name.data ? name : otherwise;
}

static mica_str name_from_location(const mica_printer *printer, const mica_value *value, mica_str otherwise) {
  return printer->options.location_names ? first_name_in(mica_value_loc(value), otherwise) : otherwise;
}

static uint32_t code_of_name(names *state, mica_str name) {
  return name.size ? code(NAME_TEXT, taken_names_add(&state->taken, name, &state->next.conflict))
                   : code(NAME_NUMBER, state->next.value++);
}

void mica_printer_name_value(mica_printer *printer, const mica_value *value, mica_str name) {
  names *state = printer->names;
  if (!state || !value || !may_be_named(state, value))
    return;
  set_code(printer, value, code_of_name(state, name_from_location(printer, value, name)));
}

static void run_hook(mica_printer *printer, const mica_op *op) {
  const mica_mark mark = arena_mark(printer->scratch);
  op->kind->def.name_values(printer, op);
  arena_rewind(printer->scratch, mark);
}

static void name_by_trait(mica_printer *printer, const mica_op *op) {
  const char *const *suggested = mica_op_trait_arguments(op, MICA_TRAIT_RESULT_NAMES);
  const field_list *results = &op->kind->fields[FIELD_RESULT];
  for (size_t i = 0; i < results->count && suggested[i]; i++) {
    const mica_range range = op_field_range(op, &results->items[i]);
    if (range.count)
      mica_printer_name_value(printer, op_result(op, range.start), mica_str_from(suggested[i]));
  }
}

static bool suggests_names(const mica_printer *printer, const mica_op *op) {
  return (op->kind->def.name_values || op_has(op, MICA_TRAIT_RESULT_NAMES)) && !printer->options.generic;
}

// A result with no name of its own joins the group of the one before it.
static void name_results(mica_printer *printer, const mica_op *op) {
  names *state = printer->names;
  const size_t count = op_result_count(op);
  for (size_t i = 0; i < count; i++)
    set_code(printer, op_result(op, i), UNNAMED);
  if (suggests_names(printer, op)) {
    state->hooked_op = op;
    (op->kind->def.name_values ? run_hook : name_by_trait)(printer, op);
    state->hooked_op = NULL;
  }
  if (code_of(printer, op_result(op, 0)) == UNNAMED)
    set_code(printer, op_result(op, 0),
             code_of_name(state, name_from_location(printer, op_result(op, 0), (mica_str){0})));
  for (size_t i = 1, leader = 0; i < count; i++) {
    if (code_of(printer, op_result(op, i)) != UNNAMED) {
      leader = i;
      continue;
    }
    set_code(printer, op_result(op, leader), code_of(printer, op_result(op, leader)) | NAME_LEADS_GROUP);
    set_code(printer, op_result(op, i), code(NAME_MEMBER, (uint32_t)(i - leader)));
  }
}

static COLD void note_op(mica_printer *printer, const mica_op *op) {
  names *state = printer->names;
  if (printer->options.users && !op_result_count(op))
    mica_map_set(state->numbers, op, (const void *)(uintptr_t)++state->next.value);
  for (size_t i = 0; state->named && i < op_result_count(op); i++)
    mica_map_set(state->named, op_result(op, i), op);
}

static void put_off_regions(mica_printer *printer, const mica_op *op) {
  names *state = printer->names;
  for (size_t i = 0; i < op_region_count(op); i++)
    if (op_regions(op)[i].first)
      VECTOR_PUSH(state->context, state->pending, (pending_region){.region = &op_regions(op)[i]});
}

static inline void name_in_op(mica_printer *printer, const mica_op *op) {
  names *state = printer->names;
  prefetch_after(op);
  if (state->seeks_aliases)
    state->contents |= op_contents(op);
  const size_t count = state->writes_names ? op->result_count : 0;
  if (LIKELY(count == 1 && !suggests_names(printer, op) && !printer->options.location_names))
    set_code(printer, op_result(op, 0), code(NAME_NUMBER, state->next.value++));
  else if (count)
    name_results(printer, op);
  if (UNLIKELY(printer->is_checked || printer->options.users))
    note_op(printer, op);
  if (op->has_tail)
    put_off_regions(printer, op);
}

static uint32_t code_of_argument(mica_printer *printer, const mica_value *argument, bool is_in_entry) {
  names *state = printer->names;
  const mica_str name = name_from_location(printer, argument, (mica_str){0});
  state->next.argument += is_in_entry;
  return is_in_entry && !name.data ? code(NAME_ARGUMENT, state->next.argument - 1) : code_of_name(state, name);
}

static void name_in_block(mica_printer *printer, const mica_block *block, bool was_hooked) {
  names *state = printer->names;
  if (state->named)
    mica_map_set(state->named, block, block);
  for (size_t i = 0; i < block->argument_count; i++) {
    mica_value *argument = &block->arguments[i]->value;
    state->contents |= argument->type ? as_attr(argument->type)->contents : 0;
    if (state->writes_names && (!was_hooked || code_of(printer, argument) == UNNAMED))
      set_code(printer, argument, code_of_argument(printer, argument, !block->previous));
    if (state->named)
      mica_map_set(state->named, argument, block);
  }
  // An op's own syntax may show the arguments of a region that is skipped.
  if (printer->options.skip_regions && block != state->root_block)
    return;
  for (const mica_op *op = block->first; op; op = op->next)
    name_in_op(printer, op);
}

static void hook_arguments(mica_printer *printer, const mica_region *region) {
  for (const mica_block *block = region->first; block; block = block->next)
    for (size_t i = 0; i < block->argument_count; i++)
      set_code(printer, &block->arguments[i]->value, UNNAMED);
  printer->names->hooked_region = region;
  run_hook(printer, region->op);
  printer->names->hooked_region = NULL;
}

static void name_in_region(mica_printer *printer, const mica_region *region, bool may_hook) {
  const bool is_hooked =
      may_hook && printer->names->writes_names && region->op->kind->def.name_values && !printer->options.generic;
  if (is_hooked)
    hook_arguments(printer, region);
  uint32_t count = 0;
  for (mica_block *block = region->first; block; block = block->next) {
    if (printer->names->writes_names)
      block_set_tag(&printer->tags, block, count++);
    name_in_block(printer, block, is_hooked);
  }
}

// Lets the regions that were put off since `first` count on from here.
static void start_pending(names *state, size_t first) {
  state->next.taken_count = (uint32_t)state->taken.entries.count;
  for (size_t i = first; i < state->pending.count; i++)
    state->pending.items[i].start = state->next;
}

static bool name_pending(mica_printer *printer) {
  names *state = printer->names;
  start_pending(state, 0);
  while (state->pending.count) {
    const pending_region next = VECTOR_POP(state->pending);
    const size_t first = state->pending.count;
    if (!printer->options.generic && !printer->options.unique_ids)
      state->next = next.start;
    taken_names_truncate(&state->taken, next.start.taken_count);
    name_in_region(printer, next.region, true);
    start_pending(state, first);
  }
  printer->name_texts = state->taken.texts.items;
  return state->contents & CONTENT_ALIAS;
}

static void release(void *data) {
  names *state = data;
  VECTOR_FREE(state->context, state->pending);
  taken_names_free(&state->taken);
  tagger_close(state->tags);
}

static void create_names_with(mica_printer *printer, tagger tags) {
  names *state = printer->names = MICA_NEW(printer_arena(printer), names, 1);
  state->context = state->taken.context = printer->context;
  printer->tags = tags;
  state->tags = &printer->tags;
  state->writes_names = !printer->options.stable_ids;
  state->seeks_aliases = ops_may_have_aliases(printer->context);
  state->named = printer->is_checked ? mica_map_create(printer->arena) : NULL;
  state->numbers = mica_map_create(printer->arena);
  mica_arena_defer(printer->arena, release, state);
}

static void create_names(mica_printer *printer) {
  create_names_with(printer, tagger_open(context_thread(printer->context)));
}

bool name_op(mica_printer *printer, const mica_op *op) {
  create_names(printer);
  name_in_op(printer, op);
  // The op's own number, which no text shows, is not kept from its regions.
  if (!op_result_count(op) && !op_operand_count(op) && !printer->options.generic)
    printer->names->next.value = 0;
  return name_pending(printer);
}

bool name_region(mica_printer *printer, const mica_region *region) {
  create_names(printer);
  name_in_region(printer, region, false);
  return name_pending(printer);
}

bool name_block(mica_printer *printer, const mica_block *block) {
  create_names(printer);
  if (printer->names->writes_names)
    block_set_tag(&printer->tags, block, 0);
  printer->names->root_block = block;
  name_in_block(printer, block, false);
  return name_pending(printer);
}

bool name_op_but_contents(mica_printer *printer, const mica_op *op) {
  create_names(printer);
  block_set_tag(&printer->tags, op_regions(op)->first, 0);
  return op_contents(op) & CONTENT_ALIAS;
}

bool name_contents(mica_printer *printer, const mica_op *first, const mica_op *end, uint32_t **texts) {
  create_names_with(printer, tagger_open_part(context_thread(printer->context), &printer->tags));
  for (const mica_op *op = first; op != end; op = op->next)
    name_in_op(printer, op);
  const bool may_have_alias = name_pending(printer);
  *texts = printer->names->taken.texts.items;
  printer->names->taken.texts.items = NULL;
  return may_have_alias;
}

bool is_named(const mica_printer *printer, const void *value_or_block) {
  return printer->names && mica_map_get(printer->names->named, value_or_block);
}

size_t outer_number(mica_printer *printer, const void *value_or_block, bool is_block) {
  if (!printer->names)
    create_names(printer);
  names *state = printer->names;
  if (!mica_map_get(state->numbers, value_or_block))
    mica_map_set(state->numbers, value_or_block, (const void *)++state->outer_counts[is_block]);
  return (uintptr_t)mica_map_get(state->numbers, value_or_block) - 1;
}

size_t op_number_of(const mica_printer *printer, const mica_op *op) {
  return (uintptr_t)mica_map_get(printer->names->numbers, op) - 1;
}
