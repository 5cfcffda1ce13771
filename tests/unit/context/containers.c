// Buffers, vectors, string maps, and tables of other releases.
#include "fixture.h"

#include <stdio.h>

TEST_IN_CONTEXT(a_buffer_gathers_text_and_always_ends_in_a_zero) {
  mica_buffer *buffer = mica_buffer_create(mica_context_scratch(context));
  ck_assert_str_eq(mica_buffer_text(buffer).data, "");
  mica_buffer_append(buffer, (mica_str){0});
  mica_buffer_printf(buffer, "%d: ", 12);
  ck_assert(mica_type_print(mica_type_int(context, 8), mica_write_buffer, buffer));
  *mica_buffer_extend(buffer, 1) = '!';
  ck_assert_str_eq(mica_buffer_text(buffer).data, "12: i8!");
  mica_buffer_truncate(buffer, 100);
  mica_buffer_truncate(buffer, 2);
  ck_assert_str_eq(mica_buffer_text(buffer).data, "12");
  ck_assert(mica_buffer_extend(buffer, 2)[1] == 0);
  ck_assert(mica_str_equal(mica_buffer_text(buffer), MICA_STR("12\0\0")));
}

TEST_IN_CONTEXT(buffers_and_arenas_format_text_of_any_length) {
  mica_buffer *buffer = mica_buffer_create(mica_context_scratch(context));
  for (int width = 1; width < 600; width++) {
    char expected[600];
    snprintf(expected, sizeof expected, "%*d", width, 7);
    mica_buffer_truncate(buffer, 0);
    mica_buffer_printf(buffer, "%*d", width, 7);
    ck_assert(mica_str_is(mica_buffer_text(buffer), expected));
    ck_assert_str_eq(mica_arena_printf(mica_context_scratch(context), "%*d", width, 7), expected);
  }
}

TEST_IN_CONTEXT(a_buffer_can_append_its_own_text) {
  mica_buffer *buffer = mica_buffer_create(mica_context_scratch(context));
  mica_buffer_append(buffer, MICA_STR("ab"));
  for (int i = 0; i < 12; i++)
    mica_buffer_append(buffer, mica_buffer_text(buffer));
  const mica_str text = mica_buffer_text(buffer);
  ck_assert_uint_eq(text.size, 8192);
  ck_assert(memcmp(text.data, "ab", 2) == 0 && memcmp(text.data, text.data + 2, text.size - 2) == 0);
}

TEST_WITH_OPTION(writing_to_a_buffer_stops_at_the_memory_limit, MICA_OPTION_MEMORY_LIMIT, 4 << 20) {
  static const char piece[1 << 16];
  mica_buffer *buffer = mica_buffer_create(mica_context_scratch(context));
  size_t written = 0;
  while (written < 1000 && mica_write_buffer(MICA_BYTES(piece), buffer))
    written++;
  ck_assert_uint_le(written, 64);
  expect_error(context, "memory limit");
}

TEST_IN_CONTEXT(a_vector_grows_and_outlasts_a_later_rewind) {
  typedef struct span {
    size_t start, end;
  } span;
  mica_arena *arena = mica_context_scratch(context);
  MICA_VECTOR(span) *spans = mica_vector_create(arena);
  const mica_mark mark = mica_arena_mark(arena);
  MICA_VECTOR_PUSH(spans, {0, 1});
  while (spans->count < 1000)
    MICA_VECTOR_PUSH(spans, (span){spans->items[spans->count - 1].end, spans->count + 1});
  mica_arena_rewind(arena, mark);
  MICA_VECTOR_APPEND(spans, spans->items, 1000);
  ck_assert_uint_eq(spans->count, 2000);
  ck_assert_uint_eq(spans->items[1999].start, 999);
  spans->count = 1;
  const span *zeroed = MICA_VECTOR_APPEND(spans, NULL, 2);
  ck_assert(zeroed == &spans->items[1] && zeroed[1].end == 0 && spans->count == 3);
}

static const char *keys_of(mica_context *context, const mica_string_map *map) {
  mica_buffer *keys = mica_buffer_create(mica_context_scratch(context));
  for (const mica_string_entry *entry = mica_string_map_first(map); entry; entry = mica_string_entry_next(entry))
    mica_buffer_printf(keys, "%s=%s ", entry->key.data, (const char *)entry->value);
  return mica_buffer_text(keys).data;
}

TEST_IN_CONTEXT(a_string_map_copies_its_keys_and_keeps_their_order) {
  mica_string_map *map = mica_string_map_create(mica_context_scratch(context));
  for (char key = 'd'; key >= 'a'; key--)
    ck_assert_ptr_null(mica_string_map_set(map, MICA_BYTES(key), "1"));
  mica_string_map_set(map, (mica_str){0}, "2");
  ck_assert_str_eq(mica_string_map_set(map, MICA_STR("c"), "3"), "1");
  mica_string_map_set(map, MICA_STR("d"), NULL);
  mica_string_map_set(map, MICA_STR("absent"), NULL);
  mica_string_map_set(map, MICA_STR("d"), "4");
  ck_assert_str_eq(keys_of(context, map), "c=3 b=1 a=1 =2 d=4 ");
  ck_assert_str_eq(mica_string_map_get(map, MICA_STR("")), "2");
  ck_assert_ptr_null(mica_string_map_get(map, MICA_STR("a\0")));
}

TEST_IN_CONTEXT(a_string_map_agrees_with_an_array_under_random_changes) {
  const char *model[500] = {0};
  mica_string_map *map = mica_string_map_create(mica_context_scratch(context));
  size_t count = 0;
  for (uint64_t seed = 1, step = 0; step < 10000; step++) {
    const uint64_t key = random_below(&seed, MICA_COUNT(model));
    const char *value = random_below(&seed, 3) ? &"ab"[step % 2] : NULL;
    count = count - (model[key] != NULL) + (value != NULL);
    ck_assert(mica_string_map_set(map, MICA_BYTES(key), value) == model[key] && mica_string_map_count(map) == count);
    model[key] = value;
  }
}

TEST_IN_CONTEXT(containers_count_towards_their_context_until_their_arena_goes) {
  const size_t start = mica_context_memory(context);
  mica_arena *arena = mica_arena_create(context);
  const mica_str text = {mica_buffer_extend(mica_buffer_create(arena), 1 << 20), 1 << 20};
  mica_vector_append(mica_vector_create(arena), NULL, 1 << 20, 1);
  mica_string_map_set(mica_string_map_create(arena), text, arena);
  ck_assert_uint_ge(mica_context_memory(context), start + (3 << 20));
  mica_arena_destroy(arena);
  ck_assert_uint_eq(mica_context_memory(context), start);
}

TEST(containers_need_no_context) {
  mica_arena *arena = mica_arena_create(NULL);
  mica_buffer *buffer = mica_buffer_create(arena);
  ck_assert(mica_write_buffer(MICA_STR("text"), buffer));
  ck_assert_str_eq(mica_buffer_text(buffer).data, "text");
  mica_arena_destroy(arena);
}

TEST_WITH_OPTION(a_null_container_is_an_error_that_names_the_call, MICA_OPTION_CHECK_HANDLES, true) {
  ck_assert(!mica_write_buffer(MICA_STR("text"), NULL));
  expect_error(context, "mica_write_buffer was given a null handle");
  ck_assert_ptr_null(mica_vector_append(NULL, NULL, 1, 1));
  expect_error(context, "mica_vector_append was given a null handle");
  ck_assert_ptr_null(mica_string_map_set(NULL, MICA_STR("key"), context));
  expect_error(context, "mica_string_map_set was given a null handle");
}

TEST(tables_are_read_whether_they_are_shorter_or_longer) {
  const size_t shorter[][2] = {{16, 1}, {16, 2}, {0}}, longer[][4] = {{32, 1, 2, 3}, {32, 4, 5, 6}, {0}};
  size_t copy[4] = {9, 9, 9, 9};
  mica_table_read(copy, 3 * sizeof *copy, mica_table_at(longer, 1));
  ck_assert(copy[1] == 4 && copy[2] == 5 && copy[3] == 9);
  mica_table_read(copy, 3 * sizeof *copy, mica_table_at(shorter, 1));
  ck_assert(copy[1] == 2 && copy[2] == 0);
  mica_table_read(copy, 3 * sizeof *copy, NULL);
  ck_assert(copy[0] == 0 && copy[1] == 0);
  ck_assert(!mica_table_at(shorter, 2) && !mica_table_at(longer, 2) && !mica_table_at(NULL, 0));
}
