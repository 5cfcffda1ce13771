// A whole reading: starting and ending it, and the top level of a file, where aliases and resources stand among ops.
#include "file/file.h"

#include "file/alias.h"
#include "file/epilogue.h"
#include "file/resources.h"
#include "op/op.h"
#include "op/recover.h"
#include "op/stretch.h"

#include "definition/misspelling.h"
#include "ir/links.h"
#include "ir/storage.h"

#include <mica/builder.h>

// Starting and ending

static void parser_begin(mica_parser *parser, mica_context *context, const char *name, mica_str text, uint32_t line) {
  const size_t byte_order_mark =
      strncmp(text.data, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) ? 0 : strlen(BYTE_ORDER_MARK);
  text = (mica_str){text.data + byte_order_mark, text.size - byte_order_mark};
  parser_open(parser, context, mica_attr_string(context, mica_str_from(name)), text);
  parser_take_over(parser);
  parser->cursor = (cursor){.line_start = text.data, .line = line};
  parser->capture = mica_capture_begin(context);
  parser->host_mode = float_mode_enter();
  parser->words = word_table_create(&parser->arena);
  advance(parser, text.data);
}

static bool has_error(const mica_capture *capture) {
  const mica_diagnostic *diagnostic = mica_capture_first(capture);
  while (diagnostic && mica_diagnostic_severity(diagnostic) != MICA_ERROR)
    diagnostic = mica_diagnostic_next(diagnostic);
  return diagnostic != NULL;
}

// Sees to it that a failure has a located error, and that an error is a failure, even if a hook was careless.
static bool parser_end(mica_parser *parser, bool parsed) {
  mica_context *context = parser->context;
  parsed = !context_is_halted(context) && parsed;
  if (!parsed && !has_error(parser->capture) && !context_is_halted(context))
    FAIL(parser, "a dialect's parse hook stopped here without saying why");
  parsed = parsed && !has_error(parser->capture);
  mica_capture_locate(parser->capture, mica_parser_loc(parser));
  float_mode_leave(parser->host_mode);
  mica_capture_end(parser->capture, true);
  parser_close(parser);
  return parsed;
}

// Files

static bool check_is_text(mica_parser *parser) {
  const char *start = parser->text.data;
  if (strncmp(start, "\xFF\xFE", 2) == 0 || strncmp(start, "\xFE\xFF", 2) == 0 ||
      (parser->text.size >= 2 && !start[0] != !start[1]))
    return FAIL(parser, "this file is in UTF-16; save it as UTF-8");
  return true;
}

static bool parse_top_item(mica_parser *parser, void *block) {
  if (may_start_alias(peek(parser)))
    return parse_alias_definition(parser);
  return is_next(parser, MICA_STR("{-#")) ? parse_resource_section(parser) : parse_op(parser, block);
}

static bool parse_top_level(mica_parser *parser, mica_block *block) {
  const item_list items = item_list_here(parser, parse_top_item, block);
  list_progress progress = list_progress_here(parser);
  while (!is_at_end(parser)) {
    if (read_in_stretches(parser, &progress, block) || epilogue_join(parser))
      continue;
    const char *start = parser->cursor.at;
    if (!context_is_halted(parser->context) && parse_top_item(parser, block)) {
      // Aliases are no sign of many ops. After them there is usually one module, whose own list is the long one.
      progress = may_start_alias(*start) ? list_progress_here(parser) : progress;
      continue;
    }
    if (read_past_failure(parser, &items, start) && !parser->lacks_values && has_room_for_error(parser))
      check_early_uses(parser);
    return false;
  }
  keep_external_resources(parser);
  return check_early_uses(parser) && check_blocks(parser) && resolve_late_locs(parser);
}

mica_op *root_of_file(mica_block *block, bool implies_module, mica_loc loc) {
  thread_state *thread = context_thread(block->context);
  const mica_op_kind *module = op_kind_get(block->context, MICA_STR("builtin.module"), MICA_LOC_UNKNOWN);
  mica_op *root = block->first;
  if (root && root == block->last && (root->kind == module || !implies_module)) {
    op_list_unlink(root);
    block_free(thread, block);
    return root;
  }
  if (!implies_module)
    return MICA_ERROR_AT(block->context, root ? root->next->loc : loc,
                         "with no module implied, the file must hold exactly one op"),
           NULL;
  root = op_allocate(thread, module, loc, 0, 0, 0, 1);
  block_list_link(block, op_regions(root), NULL);
  return root;
}

static mica_op *make_root(mica_parser *parser, mica_block *block) {
  const bool implies_module = !parser->options.no_implicit_module;
  return root_of_file(block, implies_module, implies_module ? loc_of(parser, (place){0, 0}) : mica_parser_loc(parser));
}

mica_op *parse_file(mica_context *context, const mica_source *source, const mica_reading_options *options) {
  misspelling_check_awaited(context);
  mica_parser parser;
  parser_begin(&parser, context, source->name, source->text, source->first_line);
  parser.source = source;
  parser.options = *options;
  prepare_for_ops(&parser);
  thread_state *thread = parser.thread;
  const mica_mark mark = arena_mark(&thread->scratch);
  const bool is_watched = thread->is_watched;
  thread->is_watched = false;
  parser.tags = tagger_open(thread);
  mica_block *block = block_allocate(thread);
  mica_op *root = check_is_text(&parser) && parse_top_level(&parser, block) ? make_root(&parser, block) : NULL;
  if (!root) {
    abandon_block(&parser, block);
    abandon_undefined_blocks(&parser);
  }
  source_release(source, source->text.data, source->text.data + source->text.size);
  tagger_close(&parser.tags);
  thread->is_watched = is_watched;
  arena_rewind(&thread->scratch, mark);
  if (!parser_end(&parser, root != NULL)) {
    if (root)
      abandon_op(&parser, root);
    erase_abandoned(&parser);
    return NULL;
  }
  mica_op_finish(root);
  return root;
}

// Lone types and attributes. Their text is not kept in the session, which would grow with each call.

const mica_attr *parse_lone(mica_context *context, mica_str text, bool is_type, mica_map *distincts) {
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  char *padded = mica_arena_allocate(scratch, text.size + SOURCE_PADDING);
  if (text.size)
    memcpy(padded, text.data, text.size);
  mica_parser parser;
  parser_begin(&parser, context, is_type ? "<type>" : "<attribute>", (mica_str){padded, text.size}, 1);
  parser.distincts = distincts;
  const mica_attr *attr = is_type ? as_attr(mica_parse_type(&parser)) : mica_parse_attr(&parser);
  const bool parsed = parser_end(&parser, attr && (is_at_end(&parser) || fail_wanting(&parser, "nothing more")));
  arena_rewind(scratch, mark);
  return parsed ? attr : NULL;
}

const mica_type *mica_type_from_text(mica_context *context, mica_str text) {
  return as_type(parse_lone(context, text, true, NULL));
}

const mica_attr *mica_attr_from_text(mica_context *context, mica_str text) {
  return parse_lone(context, text, false, NULL);
}
