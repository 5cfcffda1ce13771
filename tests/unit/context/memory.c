// Arenas, and the lists, maps and chains in them.
#include "fixture.h"

static void record(void *log) {
  *(int *)log = *(int *)log * 10 + 1;
}

static void record_other(void *log) {
  *(int *)log = *(int *)log * 10 + 2;
}

TEST_IN_CONTEXT(rewinding_frees_what_came_after_the_mark_latest_first) {
  int log = 0;
  mica_arena *arena = mica_arena_create(context);
  const mica_str kept = mica_arena_copy(arena, MICA_STR("kept"));
  const mica_mark mark = mica_arena_mark(arena);
  mica_arena_defer(arena, record, &log);
  memset(mica_arena_allocate_uninitialized(arena, 3 << 20), 1, 3 << 20);
  mica_arena_defer(arena, record_other, &log);
  mica_arena_rewind(arena, mark);
  ck_assert_int_eq(log, 21);
  ck_assert_str_eq(kept.data, "kept");
  ck_assert_int_eq(MICA_NEW(arena, char, 3 << 20)[2 << 20], 0);
  ck_assert_ptr_eq(mica_arena_context(arena), context);
  mica_arena_destroy(arena);
}

TEST_IN_CONTEXT(an_arena_counts_towards_its_context_while_it_lives) {
  const size_t before = mica_context_memory(context);
  mica_arena *arena = mica_arena_create(context);
  mica_arena_allocate(arena, 1 << 20);
  ck_assert_uint_ge(mica_context_memory(context), before + (1 << 20));
  mica_arena_destroy(arena);
  ck_assert_uint_eq(mica_context_memory(context), before);
}

TEST_IN_CONTEXT(a_list_grows_and_outlasts_a_later_rewind) {
  static const char items[1000];
  mica_arena *arena = mica_context_scratch(context);
  mica_list *list = mica_list_create(arena);
  const mica_mark mark = mica_arena_mark(arena);
  for (size_t i = 0; i < sizeof items; i++)
    mica_list_push(list, &items[i]);
  mica_arena_rewind(arena, mark);
  ck_assert_ptr_eq(mica_list_pop(list), &items[999]);
  ck_assert_ptr_eq(((const char **)mica_list_items(list))[500], &items[500]);
  mica_list_truncate(list, 1);
  ck_assert_ptr_null(mica_list_at(list, 1));
  ck_assert_ptr_eq(mica_list_pop(list), items);
  ck_assert_ptr_null(mica_list_pop(list));
}

TEST_IN_CONTEXT(a_map_agrees_with_an_array_under_random_changes) {
  static const char *model[300];
  mica_map *map = mica_map_create(mica_context_scratch(context));
  size_t count = 0;
  for (uint64_t seed = 1, step = 0; step < 20000; step++) {
    const size_t key = random_below(&seed, MICA_COUNT(model));
    const char *value = random_below(&seed, 3) ? &"ab"[step % 2] : NULL;
    ck_assert(mica_map_set(map, &model[key], value) == model[key]);
    count += (size_t)(value != NULL) - (model[key] != NULL);
    model[key] = value;
  }
  ck_assert_uint_eq(mica_map_count(map), count);
  for (size_t key = 0; key < MICA_COUNT(model); key++)
    ck_assert_ptr_eq(mica_map_get(map, &model[key]), model[key]);
  mica_map_clear(map);
  ck_assert_uint_eq(mica_map_count(map), 0);
}

TEST_IN_CONTEXT(a_chain_links_items_that_show_no_links) {
  mica_arena *arena = mica_context_scratch(context);
  mica_chain *chain = mica_chain_create(arena);
  int *first = mica_arena_allocate_linked(arena, sizeof *first, true);
  int *second = mica_arena_allocate_linked(arena, sizeof *second, false);
  ck_assert_int_eq(*first, 0);
  mica_chain_insert(chain, NULL, second);
  mica_chain_insert(chain, second, first);
  *first = *second = -1;
  ck_assert_ptr_eq(mica_chain_next(chain, NULL), first);
  ck_assert_ptr_eq(mica_chain_previous(chain, NULL), second);
  mica_chain_remove(chain, second);
  ck_assert_ptr_null(mica_chain_next(chain, first));
}
