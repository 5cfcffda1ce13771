// The public calls that print one thing: each sets up a printer, and takes it through its steps.
#include "attrs/alias.h"
#include "context/missing.h"
#include "ops/ops.h"
#include "ops/share_names.h"
#include "ops/shares.h"

#include <stdio.h>

static bool print_alone(const char *fault, mica_write_fn write, void *user_data) {
  mica_printer printer;
  printer_open(&printer, NULL, NULL, write, user_data);
  print_fault(&printer, fault);
  return printer_close(&printer);
}

// Once the printer knows how far it can trust the IR.
static void prepare(mica_printer *printer) {
  printer->has_plain_names = !printer->is_checked && !printer->options.color && !printer->options.stable_ids;
  printer_start_cache(printer);
}

static void set_root(mica_printer *printer, const mica_op *op) {
  printer_verify(printer, op);
  printer->root = op;
  printer->is_self_contained = op_has(op, MICA_TRAIT_ISOLATED) && !op_operand_count(op) && !op_successor_count(op);
  printer->is_checked = printer->is_broken || !printer->is_self_contained || (op->block && op_result_count(op));
  prepare(printer);
}

void printer_prepare_for_op(mica_printer *printer, const mica_op *op) {
  set_root(printer, op);
  printer->has_alias_content = name_op(printer, op);
}

static void rehearse(mica_printer *printer, const mica_op *op) {
  const mica_write_fn write = printer->out.write;
  aliases_create(printer);
  printer->out.write = NULL;
  printer->is_rehearsing = true;
  print_op(printer, op);
  output_flush(&printer->out);
  printer->is_rehearsing = false;
  printer->out.write = write;
}

void print_root(mica_printer *printer, const mica_op *op) {
  print_op(printer, op);
  print_complaint(printer, op, true);
}

static void print_in_place(mica_printer *printer, const mica_op *op) {
  printer_prepare_for_op(printer, op);
  print_root(printer, op);
}

static void print_file(mica_printer *printer, const mica_op *op) {
  set_root(printer, op);
  printer->can_share = printer_can_share(printer);
  const bool shares_names = printer->can_share && name_op_in_shares(printer, op);
  printer->has_alias_content = shares_names ? ops_may_have_aliases(printer->context) : name_op(printer, op);
  if (printer->has_alias_content || printer->options.locations)
    rehearse(printer, op);
  if (shares_names && !printer->share_names->has_alias_content && !printer->options.locations)
    printer->aliases = NULL; // The guess was wrong, and one thread would not have rehearsed.
  if (printer->aliases)
    print_leading_aliases(printer);
  print_root(printer, op);
  put_char(&printer->out, '\n');
  if (printer->aliases)
    print_deferred_aliases(printer);
  print_resources(printer);
}

bool mica_op_print(const mica_op *op, const mica_print_options *options, mica_write_fn write, void *user_data) {
  WARN_IF_NULL(mica_op_context(op), write);
  if (!op || op->is_erased)
    return print_alone(op ? "erased op" : "null op", write, user_data);
  mica_printer printer;
  printer_open(&printer, op_context(op), options, write, user_data);
  (op->block || printer.options.local_scope ? print_in_place : print_file)(&printer, op);
  return printer_close(&printer);
}

bool print_op_as_file(const mica_op *op, mica_write_fn write, void *user_data) {
  mica_printer printer;
  printer_open(&printer, op_context(op), NULL, write, user_data);
  print_file(&printer, op);
  return printer_close(&printer);
}

static void verify_ops(mica_printer *printer, const mica_block *block) {
  for (const mica_op *op = block->first; op; op = op->next)
    printer_verify(printer, op);
}

bool mica_block_print(const mica_block *block, const mica_print_options *options, mica_write_fn write,
                      void *user_data) {
  WARN_IF_NULL(mica_block_context(block), write);
  if (!block || block->is_erased)
    return print_alone(block ? "erased block" : "null block", write, user_data);
  mica_printer printer;
  printer_open(&printer, block->context, options, write, user_data);
  verify_ops(&printer, block);
  prepare(&printer);
  name_block(&printer, block);
  if (block_parent(block))
    printer.default_dialect = block_parent(block)->kind->default_dialect;
  print_block(&printer, block, true, true);
  return printer_close(&printer);
}

bool mica_region_print(const mica_region *region, const mica_print_options *options, mica_write_fn write,
                       void *user_data) {
  WARN_IF_NULL(NULL, write);
  if (!region || !region->op || region->op->is_erased)
    return print_alone(!region ? "null region" : region->op ? "erased region" : "region of no op", write, user_data);
  mica_printer printer;
  printer_open(&printer, op_context(region->op), options, write, user_data);
  for (const mica_block *block = region->first; block; block = block->next)
    verify_ops(&printer, block);
  prepare(&printer);
  name_region(&printer, region);
  mica_print_region(&printer, region, REGION_LABEL_IF_EMPTY);
  return printer_close(&printer);
}

static void print_argument(mica_printer *printer, const mica_value *argument) {
  const mica_op *owner = block_parent(value_argument(argument)->block);
  paint_begin(printer, PAINT_VALUE);
  put_text(&printer->out, printer->options.stable_ids ? "%" : "%arg");
  put_unsigned(&printer->out, printer->options.stable_ids ? mica_value_id(argument) : argument->index);
  paint_end(printer);
  PUT(&printer->out, ": ");
  mica_print_type(printer, argument->type);
  mica_print_argument_loc(printer, argument);
  paint_begin(printer, PAINT_COMMENT);
  PUT(&printer->out, "  // argument ");
  put_unsigned(&printer->out, argument->index);
  put_text(&printer->out, owner ? " of a block in " : " of a detached block");
  if (owner)
    put_str(&printer->out, owner->kind->name);
  paint_end(printer);
}

bool mica_value_print(const mica_value *value, const mica_print_options *options, mica_write_fn write,
                      void *user_data) {
  WARN_IF_NULL(NULL, write);
  if (!value || value->is_erased)
    return print_alone(value ? "erased value" : "null value", write, user_data);
  mica_printer printer;
  printer_open(&printer, value_context(value), options, write, user_data);
  if (value->is_argument) {
    print_argument(&printer, value);
    return printer_close(&printer);
  }
  // Only the generic form is safe for an op whose regions are not verified.
  const mica_op *op = printer.root = value_op(value);
  printer.options.skip_regions = true;
  if (op_region_count(op))
    printer.options.generic |= !printer.options.verified;
  else
    printer_verify(&printer, op);
  prepare(&printer);
  name_op(&printer, op);
  if (op_result_count(op) > 1) {
    print_value(&printer, value);
    PUT(&printer.out, " of ");
  }
  print_root(&printer, op);
  return printer_close(&printer);
}

bool mica_attr_print(const mica_attr *attr, mica_write_fn write, void *user_data) {
  WARN_IF_NULL(mica_attr_context(attr), write);
  mica_printer printer;
  printer_open(&printer, attr ? attr_context(attr) : NULL, NULL, write, user_data);
  print_attr(&printer, attr, TYPE_ALWAYS);
  return printer_close(&printer);
}

bool mica_type_print(const mica_type *type, mica_write_fn write, void *user_data) {
  WARN_IF_NULL(mica_type_context(type), write);
  return type ? mica_attr_print(as_attr(type), write, user_data) : print_alone("null type", write, user_data);
}

// As strings. The text is gathered on the heap, since the arena may be the scratch one, which printing rewinds.

static mica_str close_string(output *out, mica_arena *arena) {
  const mica_str text = mica_arena_copy(arena, output_since(out, 0));
  output_finish(out);
  return text;
}

mica_str mica_op_text(const mica_op *op, const mica_print_options *options, mica_arena *arena) {
  output out = output_in_memory();
  mica_op_print(op, options, put_piece, &out);
  return close_string(&out, arena);
}

mica_str mica_attr_text(const mica_attr *attr, mica_arena *arena) {
  output out = output_in_memory();
  mica_attr_print(attr, put_piece, &out);
  return close_string(&out, arena);
}

mica_str mica_type_text(const mica_type *type, mica_arena *arena) {
  output out = output_in_memory();
  mica_type_print(type, put_piece, &out);
  return close_string(&out, arena);
}

// For a debugger. Stable ids let one dump be read beside the next.

static mica_print_options dump_options(void) {
  return (mica_print_options){MICA_PRINT_OPTIONS, .local_scope = true, .stable_ids = true,
                              .color = mica_file_has_color(stderr)};
}

void mica_op_dump(const mica_op *op) {
  const mica_print_options options = dump_options();
  mica_op_print(op, &options, mica_write_file, stderr);
  fputc('\n', stderr);
}

void mica_block_dump(const mica_block *block) {
  const mica_print_options options = dump_options();
  mica_block_print(block, &options, mica_write_file, stderr);
}

void mica_region_dump(const mica_region *region) {
  const mica_print_options options = dump_options();
  mica_region_print(region, &options, mica_write_file, stderr);
  fputc('\n', stderr);
}

void mica_value_dump(const mica_value *value) {
  const mica_print_options options = dump_options();
  mica_value_print(value, &options, mica_write_file, stderr);
  fputc('\n', stderr);
}

void mica_type_dump(const mica_type *type) {
  mica_type_print(type, mica_write_file, stderr);
  fputc('\n', stderr);
}

void mica_attr_dump(const mica_attr *attr) {
  mica_attr_print(attr, mica_write_file, stderr);
  fputc('\n', stderr);
}
