// What alias analysis makes of two views that lie apart.
#include "fixture.h"

#include <mica/analysis.h>

#define HALVES(base)                                                                                                   \
  "  %low = memref.subview " base "[0] [2] [1] : memref<4xi8> to memref<2xi8>\n"                                       \
  "  %high = memref.reinterpret_cast " base " to offset: [2], sizes: [2], strides: [1]\n"                              \
  "      : memref<4xi8> to memref<2xi8, strided<[1], offset: 2>>\n"

static mica_value *result_of(mica_op *module, const char *name) {
  return mica_op_result(find(module, name), 0);
}

TEST_IN_CONTEXT(a_half_is_freed_with_the_other_but_not_written_with_it) {
  mica_op *module = parse(context, "func.func @f(%m: memref<4xi8>, %x: i8, %i: index) {\n" HALVES("%m") //
                          "  memref.store %x, %low[%i] : memref<2xi8>\n"
                          "  memref.dealloc %low : memref<2xi8>\n"
                          "  return\n"
                          "}");
  const mica_value *high = result_of(module, "memref.reinterpret_cast");
  ck_assert_int_eq(mica_value_alias(result_of(module, "memref.subview"), high), MICA_NO_ALIAS);
  ck_assert_uint_eq(mica_op_effects_on(find(module, "memref.store"), high), 0);
  ck_assert_uint_eq(mica_op_effects_on(find(module, "memref.dealloc"), high), MICA_EFFECT_FREE);
}

TEST_IN_CONTEXT(halves_of_a_buffer_that_changes_from_turn_to_turn_may_alias) {
  mica_op *module = parse(context, "func.func @f(%m: memref<4xi8>) {\n"
                                   "  cf.br ^loop(%m : memref<4xi8>)\n"
                                   "^loop(%now: memref<4xi8>):\n" HALVES("%now") //
                          "  %next = \"x.advance\"(%now) : (memref<4xi8>) -> memref<4xi8>\n"
                          "  cf.br ^loop(%next : memref<4xi8>)\n"
                          "}");
  ck_assert_int_eq(mica_value_alias(result_of(module, "memref.subview"), result_of(module, "memref.reinterpret_cast")),
                   MICA_MAY_ALIAS);
}
