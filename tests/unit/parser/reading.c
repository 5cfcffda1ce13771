// Reading with options: past errors, and with a listener.
#include "fixture.h"

#include <mica/container.h>
#include <mica/reading.h>

static const mica_source *source_of(mica_context *context, const char *text) {
  return mica_session_add_source(mica_context_session(context), "input", mica_str_from(text), 1);
}

static size_t count_errors(mica_context *context, const mica_reading_options *options) {
  mica_capture *capture = mica_capture_begin(context);
  const mica_source *source = source_of(context, "one\ntwo\nthree\n");
  ck_assert_ptr_null(options ? mica_parse_source_with(context, source, options) : mica_parse_source(context, source));
  size_t count = 0;
  for (const mica_diagnostic *next = mica_capture_first(capture); next; next = mica_diagnostic_next(next))
    count++;
  mica_capture_end(capture, false);
  return count;
}

TEST_IN_CONTEXT(only_a_limit_on_errors_makes_the_parser_go_on) {
  ck_assert_uint_eq(count_errors(context, NULL), 1);
  ck_assert_uint_eq(count_errors(context, &(mica_reading_options){MICA_READING_OPTIONS}), 1);
  ck_assert_uint_eq(count_errors(context, &(mica_reading_options){MICA_READING_OPTIONS, .error_limit = 2}), 2);
  ck_assert_uint_eq(count_errors(context, &(mica_reading_options){MICA_READING_OPTIONS, .error_limit = 9}), 3);
}

static void write_mention(const mica_mention *mention, void *log) {
  const bool is_whole = mention->kind == MICA_MENTION_OP || mention->kind == MICA_MENTION_REGION;
  const bool is_unknown = mention->kind == MICA_MENTION_VALUE && !mention->value;
  if (is_whole)
    mica_buffer_printf(log, "%c..%c ", *mention->text.data, mention->text.data[mention->text.size - 1]);
  else
    mica_buffer_printf(log, "%.*s%s ", (int)mention->text.size, mention->text.data,
                       mention->is_definition ? "="
                       : is_unknown           ? "?"
                                              : "");
}

TEST_IN_CONTEXT(a_listener_hears_of_an_early_use_again_once_it_is_defined) {
  mica_buffer *log = mica_buffer_create(mica_context_arena(context));
  const mica_reading_options options = {MICA_READING_OPTIONS, .listener = write_mention, .user_data = log};
  const char *text = "!t = i1 module @m { %a = unrealized_conversion_cast %a : !t to i1 }";
  ck_assert_ptr_nonnull(mica_parse_source_with(context, source_of(context, text), &options));
  ck_assert_str_eq(mica_buffer_text(log).data,
                   "!t= module @m unrealized_conversion_cast %a? !t %..1 %a= %a {..} m..} ");
}
