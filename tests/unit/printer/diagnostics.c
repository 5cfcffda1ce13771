// Diagnostics as text and as JSON.
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

// A location on the first line of a new source.
static mica_loc at(mica_context *context, const char *text, uint32_t column, uint32_t end_column) {
  mica_session_add_source(mica_context_session(context), "a.mlir", mica_str_from(text), 1);
  return mica_loc_span(&(mica_span){mica_attr_string(context, MICA_STR("a.mlir")), 1, column, 1, end_column});
}

static const char *take_in_style(mica_context *context, mica_diagnostic_style style) {
  char *text = NULL;
  size_t size = 0;
  FILE *file = open_memstream(&text, &size);
  ck_assert(mica_diagnostic_print(mica_session_first_diagnostic(mica_context_session(context)), style, mica_write_file,
                                  file));
  fclose(file);
  mica_session_clear_diagnostics(mica_context_session(context));
  const char *copy = mica_arena_copy(mica_context_arena(context), (mica_str){text, size}).data;
  free(text);
  return copy;
}

TEST_IN_CONTEXT(the_caret_lines_up_under_tabs_and_wide_characters) {
  MICA_ERROR_AT(context, at(context, "\t\"漢字e\xCC\x81\" bad", 14, 17), "here");
  ck_assert_str_eq(take_diagnostics(context), "a.mlir:1:14: error: here\n\t\"漢字e\xCC\x81\" bad\n\t        ^~~\n");
}

TEST_IN_CONTEXT(control_characters_never_reach_the_terminal) {
  MICA_ERROR_AT(context, at(context, "\033[2J\xFF x", 7, 7), "saw {}", "\033]0;");
  ck_assert_str_eq(take_diagnostics(context), "a.mlir:1:7: error: saw �]0;\n�[2J� x\n      ^\n");
}

TEST_IN_CONTEXT(a_very_long_line_is_shown_in_part) {
  enum { SIZE = 1 << 20 };
  char *line = memset(MICA_SCRATCH(context, char, SIZE + 1), '.', SIZE);
  line[SIZE / 2] = 'X';
  MICA_ERROR_AT(context, at(context, line, SIZE / 2 + 1, SIZE / 2 + 1), "here");
  const char *quoted = strchr(take_diagnostics(context), '\n') + 1, *carets = strchr(quoted, '\n') + 1;
  ck_assert_uint_lt(strlen(quoted), 250);
  ck_assert_int_eq(strchr(quoted, 'X') - quoted, strchr(carets, '^') - carets);
}

TEST_IN_CONTEXT(a_very_long_attribute_is_cut) {
  enum { SIZE = 1 << 20 };
  const mica_str text = {memset(MICA_SCRATCH(context, char, SIZE), 'x', SIZE), SIZE};
  MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "{} is wrong", mica_attr_string(context, text));
  const char *message = take_in_style(context, MICA_STYLE_MESSAGE);
  ck_assert_uint_lt(strlen(message), 2100);
  ck_assert_contains(message, "xx... is wrong");
}

TEST_IN_CONTEXT(a_place_is_a_file_or_a_name_or_the_session) {
  const mica_loc named = mica_loc_name(mica_attr_string(context, MICA_STR("layer")), MICA_LOC_UNKNOWN);
  MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "{}", -1);
  MICA_ERROR_AT(context, mica_loc_call_site(context, named, named), "{}", (size_t)2);
  ck_assert_str_eq(take_diagnostics(context), "test: error: -1\n"
                                              "loc(callsite(\"layer\" at \"layer\")): error: 2\n"
                                              "loc(\"layer\"): note: in a call from here\n");
}

static void report_with_note(mica_context *context) {
  const mica_loc loc = at(context, "x", 1, 1);
  mica_diagnostic *warning = MICA_DIAGNOSTIC(context, MICA_WARNING, loc, "\"{}\"\n\xFF", mica_type_index(context));
  MICA_ADD_NOTE(warning, loc, "too");
  mica_diagnostic_emit(warning);
}

TEST_IN_CONTEXT(json_is_one_valid_line) {
  report_with_note(context);
  ck_assert_str_eq(take_in_style(context, MICA_STYLE_JSON),
                   "{\"severity\":\"warning\",\"message\":\"\\\"index\\\"\\n�\",\"file\":\"a.mlir\",\"line\":1,"
                   "\"column\":1,\"notes\":[{\"severity\":\"note\",\"message\":\"too\",\"file\":\"a.mlir\",\"line\":1,"
                   "\"column\":1,\"notes\":[]}]}\n");
}

TEST_IN_CONTEXT(colour_marks_the_severity_and_a_note_does_not_quote_again) {
  report_with_note(context);
  ck_assert_str_eq(take_in_style(context, MICA_STYLE_COLOR),
                   "\033[1ma.mlir:1:1: \033[1;35mwarning:\033[0m \"index\"\n�\nx\n\033[1;32m^\033[0m\n"
                   "\033[1ma.mlir:1:1: \033[1;36mnote:\033[0m too\n");
}
