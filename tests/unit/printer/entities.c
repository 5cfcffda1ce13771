// Printing one thing by itself, broken IR, and IR of any depth.
#include "fixture.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static const char FUNCTION[] = "func.func @f(%x: i32, %c: i1) -> i32 {\n"
                               "  %one = arith.constant 1 : i32\n"
                               "  %pair:2 = \"x.pair\"(%one) {m = affine_map<(d0) -> (d0)>} : (i32) -> (i32, i32)\n"
                               "  %r = scf.if %c -> i32 {\n"
                               "    %s = arith.addi %x, %pair#1 : i32\n"
                               "    scf.yield %s : i32\n"
                               "  } else {\n"
                               "    scf.yield %x : i32\n"
                               "  }\n"
                               "  cf.br ^end(%r : i32)\n"
                               "^end(%y: i32):\n"
                               "  return %y : i32\n"
                               "}";

typedef struct page {
  char text[4096];
  size_t size;
} page;

static bool append(mica_str text, void *data) {
  page *to = data;
  memcpy(to->text + to->size, text.data, text.size);
  to->text[to->size += text.size] = 0;
  return true;
}

#define ck_assert_prints(print, thing, options, expected)                                                              \
  do {                                                                                                                 \
    page printed = {0};                                                                                                \
    ck_assert(print(thing, options, append, &printed));                                                                \
    ck_assert_str_eq(printed.text, expected);                                                                          \
  } while (0)

#define OPTIONS(...) (&(mica_print_options){MICA_PRINT_OPTIONS, __VA_ARGS__})

TEST_IN_CONTEXT(what_lies_outside_is_named_by_first_use) {
  mica_op *module = parse(context, FUNCTION);
  ck_assert_prints(mica_op_print, find(module, "arith.addi"), NULL, "%0 = arith.addi %outer0, %outer1 : i32");
  ck_assert_prints(mica_op_print, find(module, "cf.br"), NULL, "cf.br ^outer0(%outer0 : i32)");
  ck_assert_prints(mica_region_print, mica_op_region(find(module, "scf.if"), 0), NULL,
                   "{\n  %0 = arith.addi %outer0, %outer1 : i32\n  scf.yield %0 : i32\n}");
  ck_assert_prints(mica_block_print, mica_op_block(find(module, "func.return")), NULL,
                   "^bb0(%0: i32):  // pred: ^outer0\n  return %0 : i32\n");
  ck_assert_prints(mica_op_print, find(module, "arith.addi"), OPTIONS(.users = true),
                   "%0 = arith.addi %outer0, %outer1 : i32 // user: scf.yield");
}

TEST_IN_CONTEXT(a_value_shows_its_definition) {
  mica_op *module = parse(context, FUNCTION), *addition = find(module, "arith.addi");
  ck_assert_prints(mica_value_print, mica_op_operand(addition, 0), NULL,
                   "%arg0: i32  // argument 0 of a block in func.func");
  ck_assert_prints(mica_value_print, mica_op_operand(addition, 1), NULL,
                   "%0#1 of %0:2 = \"x.pair\"(%outer0) {m = affine_map<(d0) -> (d0)>} : (i32) -> (i32, i32)");
  ck_assert_prints(mica_value_print, mica_op_result(find(module, "scf.if"), 0), OPTIONS(.verified = true),
                   "%0 = scf.if %outer0 -> (i32) {...} else {...}");
}

TEST_IN_CONTEXT(stable_ids_outlast_changes) {
  mica_op *module = parse(context, FUNCTION), *addition = find(module, "arith.addi");
  ck_assert_prints(mica_op_print, addition, OPTIONS(.stable_ids = true), "%2 = arith.addi %3, %6 : i32");
  mica_op_insert(mica_op_clone(addition, NULL), mica_op_block(addition), addition);
  const char *text = mica_op_text(module, OPTIONS(.stable_ids = true), mica_context_scratch(context)).data;
  ck_assert_contains(text, "%2 = arith.addi %3, %6 : i32");
  ck_assert_contains(text, "%5, %6 = \"x.pair\"");
}

TEST_IN_CONTEXT(colour_marks_each_sort_of_token) {
  ck_assert_prints(mica_op_print, find(parse(context, FUNCTION), "arith.constant"), OPTIONS(.color = true),
                   "\033[36m%c1_i32\033[0m = \033[1marith.constant\033[0m \033[33m1\033[0m : \033[32mi32\033[0m");
}

TEST_IN_CONTEXT(faults_are_marked_and_nothing_is_reported) {
  mica_op *module = parse(context, FUNCTION);
  mica_op_set_operand(find(module, "arith.addi"), 0, NULL);
  mica_op_erase(find(module, "func.return"));
  mica_op_detach(find(module, "arith.constant"));
  const char *text = text_of(module);
  ck_assert_contains(text, "\"arith.addi\"(<<null value>>, %0#1) <{overflowFlags = #arith.overflow<none>}> : "
                           "(<<null type>>, i32) -> i32 // error: 'arith.addi' has no value for operand 0\n");
  ck_assert_contains(text, "\"x.pair\"(<<value of a detached op>>)");
  ck_assert_contains(text, "^bb0\n    <<missing terminator>>\n");
}

TEST_IN_CONTEXT(what_belongs_to_another_function_is_marked) {
  mica_op *module = parse(context, FUNCTION), *other = find(parse(context, FUNCTION), "func.func");
  mica_op_set_operand(find(module, "cf.br"), 0, mica_block_argument(mica_op_entry(other, 0), 0));
  mica_op_set_successor(find(module, "cf.br"), 0, mica_block_next(mica_op_entry(other, 0)));
  ck_assert_contains(text_of(module), "\"cf.br\"(<<value from elsewhere>>)[<<block from elsewhere>>]");
}

TEST_WITH_OPTION(null_and_erased_handles_print, MICA_OPTION_CHECK_HANDLES, true) {
  mica_op *module = parse(context, FUNCTION), *branching = find(module, "scf.if");
  mica_value *result = mica_op_result(branching, 0);
  mica_block *block = mica_op_entry(branching, 0);
  mica_region *region = mica_op_region(branching, 0);
  mica_op_set_operand(find(module, "cf.br"), 0, NULL);
  mica_op_erase(branching);
  ck_assert_prints(mica_op_print, branching, NULL, "<<erased op>>");
  ck_assert_prints(mica_value_print, result, NULL, "<<erased value>>");
  ck_assert_prints(mica_block_print, block, NULL, "<<erased block>>");
  ck_assert_prints(mica_region_print, region, NULL, "<<erased region>>");
  ck_assert_prints(mica_op_print, NULL, NULL, "<<null op>>");
  ck_assert_str_eq(mica_type_text(NULL, mica_context_scratch(context)).data, "<<null type>>");
  ck_assert_str_eq(mica_attr_text(NULL, mica_context_scratch(context)).data, "<<null attribute>>");
}

static bool refuse(mica_str text, void *calls) {
  (void)text;
  ++*(int *)calls;
  return false;
}

TEST_IN_CONTEXT(a_writer_that_gives_up_ends_even_an_endless_text) {
  const mica_type *type = mica_type_index(context);
  for (size_t i = 0; i < 64; i++)
    type = mica_type_tuple(context, (const mica_type *[]){type, type}, 2);
  int calls = 0;
  ck_assert(!mica_type_print(type, refuse, &calls));
  ck_assert_int_eq(calls, 1);
}

TEST_IN_CONTEXT(numbers_and_bytes_are_spelled_as_printf_does) {
  uint64_t seed = 1;
  char expected[1024], bytes[201];
  mica_arena *arena = mica_context_scratch(context);
  for (size_t i = 0; i < 2000; i++) {
    const int64_t value = (int64_t)random_word(&seed) >> i % 64;
    snprintf(expected, sizeof expected, "%lld : i64", (long long)value);
    ck_assert_str_eq(mica_attr_text(mica_attr_int(mica_type_int(context, 64), value), arena).data, expected);
  }
  char *end = expected + sprintf(expected, "dense<\"0x");
  for (size_t i = 0; i < sizeof bytes; i++)
    end += sprintf(end, "%02X", (unsigned char)(bytes[i] = (char)random_below(&seed, 256)));
  sprintf(end, "\"> : tensor<201xi8>");
  const mica_type *type = mica_type_from_text(context, MICA_STR("tensor<201xi8>"));
  ck_assert_str_eq(mica_attr_text(mica_attr_dense(type, (mica_str){bytes, sizeof bytes}), arena).data, expected);
}

TEST_IN_CONTEXT(each_byte_of_a_string_is_escaped_wherever_it_stands) {
  for (unsigned byte = 0; byte < 256; byte++)
    for (int place = 0; place < 11; place++) {
      char text[] = "abcdefghijk", escape[4], expected[32];
      const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"';
      snprintf(escape, sizeof escape, byte == '\\' ? "\\%c" : is_plain ? "%c" : "\\%02X", byte);
      snprintf(expected, sizeof expected, "\"%.*s%s%s\"", place, text, escape, text + place + 1);
      text[place] = (char)byte;
      const mica_attr *string = mica_attr_string(context, (mica_str){text, sizeof text - 1});
      ck_assert_str_eq(mica_attr_text(string, mica_context_scratch(context)).data, expected);
    }
}

// Depth

enum { DEPTH = 20000, SMALL_STACK = 1 << 20 };

static bool count_bytes(mica_str text, void *total) {
  *(size_t *)total += text.size;
  return true;
}

static void *print_deep(void *context) {
  char *text = NULL;
  size_t size = 0, printed = 0, drawn = 0;
  FILE *file = open_memstream(&text, &size);
  for (size_t i = 0; i < 2 * DEPTH; i++)
    fputs(i < DEPTH ? "module {" : "}", file);
  fclose(file);
  mica_op *module = parse(context, text);
  free(text);
  ck_assert(mica_op_print(module, NULL, count_bytes, &printed));
  ck_assert_uint_eq(printed, (size_t)DEPTH * (sizeof "module {" + sizeof "}" + 2 * (DEPTH - 1)));
  ck_assert(mica_op_print_graph(module, NULL, count_bytes, &drawn));
  ck_assert_uint_gt(drawn, DEPTH * sizeof "builtin.module");
  return NULL;
}

TEST_IN_CONTEXT(regions_nest_deeply_on_a_small_stack) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, SMALL_STACK);
  ck_assert_int_eq(pthread_create(&thread, &attributes, print_deep, context), 0);
  pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
}
