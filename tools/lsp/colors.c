// Semantic colours. Tokens give most, so text keeps its colours while it is broken; the parser adds which are the names
// of ops and which are definitions. A large file has a few hundred thousand numbers, which are written as text at once.
#include "query.h"

typedef enum color {
  COLOR_COMMENT,
  COLOR_STRING,
  COLOR_NUMBER,
  COLOR_VALUE,
  COLOR_BLOCK,
  COLOR_SYMBOL,
  COLOR_OP,
  COLOR_TYPE,
  COLOR_ATTR,
  COLOR_WORD,
} color;

json_t *colors_legend(void) {
  return json_pack("{s[ssssssssss] s[s]}", "tokenTypes", "comment", "string", "number", "variable", "label", "function",
                   "keyword", "type", "macro", "property", "tokenModifiers", "declaration");
}

static color color_of(mica_str text, token_kind kind, const name *heard) {
  if (heard && heard->kind == MICA_MENTION_OP_NAME)
    return COLOR_OP;
  switch (*text.data) {
  case '/':
    return COLOR_COMMENT;
  case '"':
    return COLOR_STRING;
  case '%':
    return COLOR_VALUE;
  case '^':
    return COLOR_BLOCK;
  case '@':
    return COLOR_SYMBOL;
  case '!':
    return COLOR_TYPE;
  case '#':
    return COLOR_ATTR;
  default:
    return kind == TOKEN_NUMBER ? COLOR_NUMBER : is_builtin_type(text) ? COLOR_TYPE : COLOR_WORD;
  }
}

typedef struct painter {
  const document *file;
  extent wanted; // In the file.
  mica_buffer *out;
  position last;
} painter;

// Writes a number and a comma backwards from `end`, and returns where they start.
static char *prepend_number(char *end, uint32_t number) {
  *--end = ',';
  do
    *--end = (char)('0' + number % 10);
  while (number /= 10);
  return end;
}

// A token's place is given from that of the one before.
static void paint(painter *brush, extent at, color shade, bool is_definition) {
  const position start = document_position(brush->file, at.start), end = document_position(brush->file, at.end);
  const uint32_t lines = start.line - brush->last.line;
  const uint32_t numbers[] = {lines, start.column - (lines ? 0 : brush->last.column), end.column - start.column, shade,
                              is_definition};
  char room[MICA_COUNT(numbers) * sizeof "4294967295"], *const room_end = room + sizeof room, *text = room_end;
  for (size_t i = MICA_COUNT(numbers); i-- > 0;)
    text = prepend_number(text, numbers[i]);
  mica_buffer_append(brush->out, (mica_str){text, (size_t)(room_end - text)});
  brush->last = start;
}

static void paint_part(painter *brush, const part *known) {
  const name *names = known->names->items;
  const uint32_t from = brush->wanted.start > known->offset ? brush->wanted.start - known->offset : 0;
  size_t index = 0;
  if (from >= known->text.size)
    return;
  for (token next = token_next(known->text, line_start_at(known->text, from));
       next.kind != TOKEN_END && known->offset + next.at.start < brush->wanted.end;
       next = token_next(known->text, next.at.end)) {
    while (index < known->names->count && names[index].at.start < next.at.start)
      index++;
    const name *heard = index < known->names->count && names[index].at.start == next.at.start ? &names[index] : NULL;
    if (next.kind != TOKEN_OTHER)
      paint(brush, (extent){known->offset + next.at.start, known->offset + next.at.end},
            color_of(text_at(known->text, next.at), next.kind, heard), heard && name_is_definition(heard));
  }
}

json_t *answer_colors(query *asked) {
  painter brush = {asked->file, {0, NOWHERE}, .out = mica_buffer_create(asked->arena)};
  const json_t *range = json_object_get(asked->params, "range");
  document_offset(asked->file, json_object_get(range, "start"), &brush.wanted.start);
  document_offset(asked->file, json_object_get(range, "end"), &brush.wanted.end);
  mica_buffer_append(brush.out, MICA_STR("{\"data\":[ "));
  for (size_t i = 0; i < mica_list_count(asked->file->parts); i++)
    paint_part(&brush, mica_list_at(asked->file->parts, i));
  mica_buffer_truncate(brush.out, mica_buffer_text(brush.out).size - 1); // The last comma, or else the space.
  mica_buffer_append(brush.out, MICA_STR("]}"));
  asked->answer_text = mica_buffer_text(brush.out);
  return NULL;
}
