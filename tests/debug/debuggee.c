// A program for gdb to stop in, with a handle of each kind at hand.
#include <mica/core.h>
#include <mica/dialects.h>
#include <mica/parse.h>

#include <stdio.h>

static void inspect(mica_op *op) {
  mica_op *function = mica_op_parent(op), *none = NULL, *wild = (mica_op *)8;
  mica_value *result = mica_op_result(op, 0), *argument = mica_op_operand(op, 0);
  mica_block *block = mica_op_block(op);
  mica_region *region = mica_op_region(function, 0);
  const mica_type *type = mica_value_type(result);
  const mica_attr *name = mica_op_attr(function, "sym_name");
  mica_str text = {"twice upon a time", 5};
  puts("the program goes on"); // Stop here.
  (void)none, (void)wild, (void)argument, (void)block, (void)region, (void)type, (void)name, (void)text;
}

int main(void) {
  mica_context *context = mica_context_create(NULL);
  mica_dialect_register_all(context);
  const mica_str text = MICA_STR("func.func @twice(%x: i32) -> i32 { %y = arith.addi %x, %x : i32 return %y : i32 }");
  mica_op *function = mica_block_first_op(mica_op_entry(mica_parse_text(context, text, "twice.mlir"), 0));
  inspect(mica_block_first_op(mica_op_entry(function, 0)));
  mica_context_destroy(context);
  return 0;
}
