// What the cursor rests on: a value's type, the text that defines another name, or an entry of the reference.
#include "query.h"

#include "doc/reference.h"

#include <stdlib.h>
#include <string.h>

// An indented block of code has no fence that its text could close.
static void write_quote(mica_str text, FILE *page) {
  text_skip_blanks(&text);
  const mica_str line = text_take_line(&text);
  const size_t size = strcspn(line.data, "\r\n"), shown = size < LONGEST_QUOTE ? size : LONGEST_QUOTE;
  fprintf(page, "    %.*s%s\n", (int)shown, line.data, shown < size ? " ..." : "");
}

static void write_definition(const query *asked, const name *defined, FILE *page) {
  const mica_str text = asked->known->text;
  if (defined->detail) {
    mica_buffer *typed = mica_buffer_create(asked->arena);
    mica_buffer_append(typed, text_at(text, defined->at));
    mica_buffer_printf(typed, " : %s", defined->detail);
    write_quote(mica_buffer_text(typed), page);
  } else {
    write_quote(text_at(text, (extent){line_start_at(text, defined->at.start), (uint32_t)text.size}), page);
  }
}

static extent write_page(const query *asked, FILE *page) {
  const name *touched = part_name_at(asked->known, asked->offset), *defined = part_definition(asked->known, touched);
  const token word = token_at(asked->known->text, asked->offset);
  if (defined)
    write_definition(asked, defined, page);
  else if (touched && touched->kind == MICA_MENTION_OP_NAME)
    reference_write_entry(asked->work->context, mica_str_from(touched->detail), page);
  else if (word.kind == TOKEN_NAME || word.kind == TOKEN_WORD)
    reference_write_entry(asked->work->context, text_at(asked->known->text, word.at), page);
  return touched ? touched->at : word.at;
}

json_t *answer_hover(query *asked) {
  char *text = NULL;
  size_t size = 0;
  FILE *page = open_memstream(&text, &size);
  if (!page)
    return refuse_query(asked, "out of memory");
  const extent at = write_page(asked, page);
  fclose(page);
  json_t *hover =
      size ? json_pack("{s{ssso} so}", "contents", "kind", "markdown", "value", string_json((mica_str){text, size}),
                       "range", document_range(asked->file, asked->known, at))
           : NULL;
  free(text);
  return hover;
}
