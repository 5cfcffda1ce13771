// Files that are cut, damaged or made to do harm.
#include "passage.h"

#include <mica/container.h>
#include <mica/verify.h>

TEST_IN_CONTEXT(a_file_that_is_cut_anywhere_is_refused_with_an_offset) {
  const mica_str bytes = write_version(parse(context, samples(context)[3]), MICA_BYTECODE_VERSION);
  for (size_t size = strlen(MICA_BYTECODE_MAGIC); size < bytes.size; size++) {
    ck_assert_ptr_null(read_bytes(context, (mica_str){bytes.data, size}));
    expect_error(context, "error: at byte ");
  }
}

TEST_IN_CONTEXT(a_damaged_file_is_read_or_refused_with_an_offset) {
  uint64_t state = 1;
  for (const char *const *sample = samples(context); *sample; sample++) {
    const mica_str bytes = write_version(parse(context, *sample), MICA_BYTECODE_VERSION);
    for (size_t round = 0, kept = strlen(MICA_BYTECODE_MAGIC); round < 300; round++) {
      char *byte = (char *)bytes.data + kept + random_below(&state, bytes.size - kept), before = *byte;
      *byte = (char)(before ^ 1 << random_below(&state, 8));
      const mica_op *root = read_bytes(context, bytes);
      ck_assert_contains(take_diagnostics(context), root ? "" : "at byte ");
      if (root && !mica_op_verify(root))
        take_diagnostics(context);
      *byte = before;
    }
  }
}

// Files of version 0 that are made here. Their one op is `builtin.builtin`, and their first attribute is its location.

static void add_number(mica_buffer *out, uint64_t number) {
  mica_buffer_append(out, MICA_STR("\0"));
  mica_buffer_append(out, MICA_BYTES(number));
}

static void add_section(mica_buffer *out, char id, mica_str bytes) {
  mica_buffer_append(out, MICA_BYTES(id));
  add_number(out, bytes.size);
  mica_buffer_append(out, bytes);
}

// The last attribute is the unknown location. Any other is a call site of the one `step` further on, whose caller is
// that one too if it `doubles`, and otherwise the last.
static mica_op *read_chain(mica_context *context, size_t count, size_t step, bool doubles, mica_str ops) {
  mica_arena *arena = mica_context_arena(context);
  mica_buffer *file = mica_buffer_create(arena), *entries = mica_buffer_create(arena),
              *sizes = mica_buffer_create(arena);
  const uint64_t counts[] = {count, 0, 0, count};
  for (size_t i = 0; i < MICA_COUNT(counts); i++)
    add_number(sizes, counts[i]);
  for (size_t i = 0; i < count; i++) {
    const size_t start = mica_buffer_text(entries).size;
    add_number(entries, i + 1 < count ? 10 : 15);
    for (size_t part = 0; part < 2 && i + 1 < count; part++)
      add_number(entries, part && !doubles ? count - 1 : i + step);
    add_number(sizes, (mica_buffer_text(entries).size - start) << 1 | 1);
  }
  mica_buffer_append(file, MICA_STR(MICA_BYTECODE_MAGIC "\1\0"));
  add_section(file, 0, MICA_STR("\3\21builtin\0"));
  add_section(file, 1, MICA_STR("\3\1\1\3\1"));
  add_section(file, 2, mica_buffer_text(entries));
  add_section(file, 3, mica_buffer_text(sizes));
  add_section(file, 4, ops);
  return read_bytes(context, mica_buffer_text(file));
}

#define ONE_OP MICA_STR("\5\1\0\1")

TEST_IN_CONTEXT(attributes_nest_to_the_limit_and_no_further) {
  ck_assert_ptr_nonnull(read_chain(context, MICA_NESTING_LIMIT, 1, false, ONE_OP));
  ck_assert_ptr_null(read_chain(context, MICA_NESTING_LIMIT + 1, 1, false, ONE_OP));
  expect_error(context, "at most 1000 deep");
  ck_assert_ptr_null(read_chain(context, 100000, 1, false, ONE_OP));
  expect_error(context, "at most 1000 deep");
}

TEST_IN_CONTEXT(an_attribute_cannot_hold_itself) {
  ck_assert_ptr_null(read_chain(context, 2, 0, false, ONE_OP));
  expect_error(context, "holds itself");
}

TEST_IN_CONTEXT(an_attribute_cannot_double_without_end) {
  ck_assert_ptr_null(read_chain(context, 100, 1, true, ONE_OP));
  expect_error(context, "expands to more than 256 MiB");
}

TEST_IN_CONTEXT(a_count_that_the_file_cannot_fill_takes_no_memory) {
  const size_t memory = mica_context_memory(context);
  ck_assert_ptr_null(read_chain(context, 1, 0, false, MICA_STR("\5\1\20\1\5\3\10\0\0\377")));
  expect_error(context, "no room in the file for 267386880 more");
  ck_assert_uint_lt(mica_context_memory(context) - memory, 1 << 20);
}

TEST_WITH_OPTION(reading_stops_at_the_memory_limit, MICA_OPTION_MEMORY_LIMIT, 8 << 20) {
  enum { COUNT = 200000 };
  mica_buffer *ops = mica_buffer_create(mica_context_arena(context));
  add_number(ops, COUNT << 1);
  for (size_t i = 0; i < COUNT; i++)
    mica_buffer_append(ops, MICA_STR("\1\0\1"));
  ck_assert_ptr_null(read_chain(context, 1, 0, false, mica_buffer_text(ops)));
  expect_error(context, "memory limit");
}

TEST_WITH_OPTION(an_op_asks_for_room_before_it_takes_its_operands, MICA_OPTION_MEMORY_LIMIT, 8 << 20) {
  enum { COUNT = 300000 };
  mica_buffer *ops = mica_buffer_create(mica_context_arena(context));
  mica_buffer_append(ops, MICA_STR("\5\1\4\1"));
  add_number(ops, COUNT);
  mica_buffer_append(ops, (mica_str){MICA_NEW(mica_context_arena(context), char, COUNT), COUNT});
  ck_assert_ptr_null(read_chain(context, 1, 0, false, mica_buffer_text(ops)));
  expect_error(context, "memory limit");
}
