// The comments that name the users of each value. An op is named by its results, or by a number if it has none.
#include "ops/ops.h"

static bool is_op_named(const mica_printer *printer, const mica_op *op) {
  return !printer->is_checked || is_named(printer, op->block) || op == printer->root;
}

static void print_user(mica_printer *printer, const mica_op *user) {
  if (!printer->options.stable_ids && !is_op_named(printer, user)) {
    put_str(&printer->out, user->kind->name);
  } else if (op_result_count(user)) {
    for (size_t i = 0; i < op_result_count(user); i++) {
      put_separator(&printer->out, i);
      print_value(printer, op_result(user, i));
    }
  } else {
    put_char(&printer->out, '%');
    put_unsigned(&printer->out, printer->options.stable_ids ? mica_op_id(user) : op_number_of(printer, user));
  }
}

static void print_users(mica_printer *printer, const mica_value *value) {
  const mica_mark mark = arena_mark(printer->scratch);
  mica_map *seen = mica_map_create(printer->scratch);
  if (!value->first_use)
    PUT(&printer->out, "unused");
  for (const mica_use *use = value->first_use; use; use = use->next) {
    if (mica_map_set(seen, use_op(use), use))
      continue;
    put_separator(&printer->out, mica_map_count(seen) - 1);
    print_user(printer, use_op(use));
  }
  arena_rewind(printer->scratch, mark);
}

// Whether all the users together have only one name.
static bool has_one_user(const mica_value *value) {
  const mica_op *only = use_op(value->first_use);
  for (const mica_use *use = value->first_use; use; use = use->next)
    if (use_op(use) != only)
      return false;
  return op_result_count(only) <= 1;
}

static void print_result_users(mica_printer *printer, const mica_op *op) {
  const size_t count = op_result_count(op);
  put_text(&printer->out, count == 1 && has_one_user(op_result(op, 0)) ? " // user: " : " // users: ");
  for (size_t i = 0; i < count; i++) {
    put_separator(&printer->out, i);
    put_short(&printer->out, "(", count > 1);
    print_users(printer, op_result(op, i));
    put_short(&printer->out, ")", count > 1);
  }
}

void print_op_users(mica_printer *printer, const mica_op *op) {
  if (!op_result_count(op) && !op_operand_count(op))
    return;
  paint_begin(printer, PAINT_COMMENT);
  if (!op_result_count(op)) {
    PUT(&printer->out, " // id: ");
    print_user(printer, op);
  } else if (mica_op_is_used(op)) {
    print_result_users(printer, op);
  } else {
    PUT(&printer->out, " // unused");
  }
  paint_end(printer);
}

void print_argument_users(mica_printer *printer, const mica_block *block) {
  for (size_t i = 0; i < block->argument_count && !printer->is_rehearsing; i++) {
    const mica_value *argument = &block->arguments[i]->value;
    put_spaces(&printer->out, printer->indentation);
    paint_begin(printer, PAINT_COMMENT);
    PUT(&printer->out, "// ");
    print_value(printer, argument);
    put_text(&printer->out, argument->first_use ? " is used by " : " is ");
    print_users(printer, argument);
    paint_end(printer);
    put_char(&printer->out, '\n');
  }
}
