// The type registry.
#include "fixture.h"

#include <mica/type_registry.h>

#define ENTRY(kind, ...) (&(mica_type_entry){MICA_ENTRY(MICA_ENTRY_##kind), __VA_ARGS__})

static mica_type_registry *with_two_leaves(mica_context *context) {
  mica_type_registry *registry = mica_type_registry_create(mica_context_arena(context), 1);
  ck_assert_uint_eq(mica_type_registry_get(registry, ENTRY(LEAF, .type = mica_type_int(context, 32))), 0);
  ck_assert_uint_eq(mica_type_registry_get(registry, ENTRY(LEAF, .type = mica_type_int(context, 64))), 1);
  return registry;
}

static mica_type_handle get_struct(mica_type_registry *registry, const char *name, const char *member,
                                   mica_type_handle type, uint32_t offset) {
  return mica_type_registry_get(registry, ENTRY(STRUCT, .name = mica_str_from(name), .member_count = 1,
                                                .members = &(mica_type_member){mica_str_from(member), type, offset}));
}

TEST_IN_CONTEXT(handles_are_dense_and_entries_stay_where_they_are) {
  mica_type_registry *registry = with_two_leaves(context);
  const mica_type_entry *first = mica_type_registry_at(registry, 0);
  for (uint32_t i = 2; i < 100; i++)
    ck_assert_uint_eq(mica_type_registry_get(registry, ENTRY(ARRAY, .element = i - 1, .length = 2)), i);
  ck_assert_uint_eq(mica_type_registry_count(registry), 100);
  ck_assert_ptr_eq(mica_type_registry_at(registry, 0), first);
  ck_assert_uint_eq(mica_type_registry_at(registry, 99)->element, 98);
  ck_assert_ptr_null(mica_type_registry_at(registry, 100));
}

TEST_IN_CONTEXT(every_part_of_name_and_structure_tells_entries_apart) {
  mica_type_registry *registry = with_two_leaves(context);
  for (size_t round = 0; round < 2; round++) {
    ck_assert_uint_eq(get_struct(registry, "S", "a", 0, 0), 2);
    ck_assert_uint_eq(get_struct(registry, "T", "a", 0, 0), 3);
    ck_assert_uint_eq(get_struct(registry, "S", "b", 0, 0), 4);
    ck_assert_uint_eq(get_struct(registry, "S", "a", 1, 0), 5);
    ck_assert_uint_eq(get_struct(registry, "S", "a", 0, 4), 6);
    ck_assert_uint_eq(mica_type_registry_get(registry, ENTRY(ARRAY, .element = 2, .stride = 4)), 7);
    ck_assert_uint_eq(mica_type_registry_get(registry, ENTRY(ARRAY, .element = 2, .stride = 16)), 8);
    ck_assert_uint_eq(mica_type_registry_get(registry, ENTRY(ARRAY, .element = 3, .stride = 4)), 9);
    ck_assert_uint_eq(mica_type_registry_get(registry, ENTRY(POINTER, .element = 3, .space = 1)), 10);
    ck_assert_uint_eq(mica_type_registry_get(registry, ENTRY(POINTER, .element = 3, .space = 2)), 11);
  }
}

TEST_IN_CONTEXT(an_appended_entry_is_never_found) {
  mica_type_registry *registry = with_two_leaves(context);
  const mica_type_entry *array = ENTRY(ARRAY, .length = 4);
  ck_assert_uint_eq(mica_type_registry_append(registry, array), 2);
  ck_assert_uint_eq(mica_type_registry_find(registry, array), MICA_TYPE_HANDLE_NONE);
  ck_assert_uint_eq(mica_type_registry_get(registry, array), 3);
  ck_assert_uint_eq(mica_type_registry_append(registry, array), 4);
  ck_assert_uint_eq(mica_type_registry_get(registry, array), 3);
  ck_assert(mica_type_registry_rename(registry, 2, MICA_STR("A")));
  ck_assert_uint_eq(mica_type_registry_find(registry, mica_type_registry_at(registry, 2)), MICA_TYPE_HANDLE_NONE);
}

TEST_IN_CONTEXT(renaming_keeps_the_handle_and_merges_nothing) {
  mica_type_registry *registry = with_two_leaves(context);
  const mica_type_handle s = get_struct(registry, "S", "a", 0, 0), t = get_struct(registry, "T", "a", 0, 0);
  ck_assert(mica_type_registry_rename(registry, s, MICA_STR("T")));
  ck_assert_uint_eq(get_struct(registry, "T", "a", 0, 0), s);
  ck_assert_str_eq(mica_type_registry_at(registry, t)->name.data, "T");
  ck_assert_uint_eq(get_struct(registry, "S", "a", 0, 0), 4);
  ck_assert(mica_type_registry_rename(registry, s, MICA_STR("U")));
  ck_assert_uint_eq(get_struct(registry, "U", "a", 0, 0), s);
  ck_assert_uint_eq(get_struct(registry, "T", "a", 0, 0), t);
}

TEST_IN_CONTEXT(an_unknown_handle_is_reported) {
  mica_type_registry *registry = with_two_leaves(context);
  ck_assert_uint_eq(get_struct(registry, "S", "a", 7, 0), MICA_TYPE_HANDLE_NONE);
  expect_error(context, "no handle 7");
  ck_assert_uint_eq(mica_type_registry_append(registry, ENTRY(POINTER, .element = 2)), MICA_TYPE_HANDLE_NONE);
  expect_error(context, "no handle 2");
  ck_assert(!mica_type_registry_rename(registry, 9, MICA_STR("S")));
  expect_error(context, "no handle 9");
  ck_assert_uint_eq(mica_type_registry_count(registry), 2);
}
