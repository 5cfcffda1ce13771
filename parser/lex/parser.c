// The memory of a parser.
#include "lex/passage.h"
#include "lex/phrase.h"

void phrases_create(mica_parser *parser, size_t count) {
  heap_free(parser->context, parser->phrases);
  parser->phrases = heap_allocate_zeroed(parser->context, count * sizeof(phrase));
  parser->phrase_mask = count - 1;
}

void parser_open(mica_parser *parser, mica_context *context, const mica_attr *file, mica_str text) {
  *parser = (mica_parser){.context = context,
                          .arena = {.context = context},
                          .early_arena = {.context = context},
                          .text = text,
                          .released = text.data,
                          .last_alias = text.data,
                          .file = file,
                          .file_number = loc_file_number(file),
                          .default_dialect = MICA_STR("builtin")};
  size_t slots = 1;
  while (slots < FEW_PHRASES && slots < text.size / sizeof(phrase) / 4)
    slots *= 2;
  phrases_create(parser, slots);
  passages_create(parser);
  VECTOR_RESERVE(context, parser->attrs, FIRST_STACK_SIZE);
  VECTOR_RESERVE(context, parser->entries, FIRST_STACK_SIZE);
  VECTOR_RESERVE(context, parser->sizes, FIRST_STACK_SIZE);
}

void parser_take_over(mica_parser *parser) {
  parser->thread = context_thread(parser->context);
  parser->scratch = &parser->thread->scratch;
}

void parser_close(mica_parser *parser) {
  mica_context *context = parser->context;
  heap_free(context, parser->phrases);
  VECTOR_FREE(context, parser->attrs);
  VECTOR_FREE(context, parser->entries);
  VECTOR_FREE(context, parser->sizes);
  VECTOR_FREE(context, parser->parts);
  VECTOR_FREE(context, parser->results);
  VECTOR_FREE(context, parser->block_uses);
  VECTOR_FREE(context, parser->late_locs);
  VECTOR_FREE(context, parser->inner_names);
  name_table_free(context, &parser->aliases);
  name_table_free(context, &parser->affine_names);
  name_table_free(context, &parser->values);
  name_table_free(context, &parser->early_uses);
  name_table_free(context, &parser->blocks);
  arena_clear(&parser->early_arena);
  arena_clear(&parser->arena);
}
