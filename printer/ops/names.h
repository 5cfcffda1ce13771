// The names of values and blocks. A value's tag is a code for its name, and a block's is its number.
#ifndef MICA_OPS_NAMES_H
#define MICA_OPS_NAMES_H

#include "ops/taken_names.h"
#include "text/printer.h"

// A code is a payload, a flag and one of these.
typedef enum name_form {
  NAME_NUMBER,   // %7
  NAME_ARGUMENT, // %arg7
  NAME_TEXT,     // The payload is a position among the names' texts.
  NAME_MEMBER,   // %7#2, a later result of a group. The payload is its distance from the first.
} name_form;

enum { NAME_FORM_MASK = 3, NAME_LEADS_GROUP = 4, NAME_PAYLOAD_SHIFT = 3 };

static inline uint32_t code_of(const mica_printer *printer, const mica_value *value) {
  return value_tag(&printer->tags, value);
}

static inline name_form form_of(uint32_t code) {
  return code & NAME_FORM_MASK;
}

static inline uint32_t payload_of(uint32_t code) {
  return code >> NAME_PAYLOAD_SHIFT;
}

// Each names all that is defined in something, and says whether any type or attribute in there could have an alias.
bool name_op(mica_printer *printer, const mica_op *op);
bool name_region(mica_printer *printer, const mica_region *region);
bool name_block(mica_printer *printer, const mica_block *block);
// The same for an op whose regions hold ops with no results, so that each of those can be named by itself. The first
// names nothing inside those ops. The second names a run of them, and hands over its `name_texts`, on the heap.
bool name_op_but_contents(mica_printer *printer, const mica_op *op);
bool name_contents(mica_printer *printer, const mica_op *first, const mica_op *end, uint32_t **texts);

// The text of a NAME_TEXT, which is padded.
static inline mica_str name_text(const mica_printer *printer, uint32_t name) {
  return name_text_at(printer->name_texts, payload_of(name));
}

// Whether a value or block has been named. Only for a checked printer.
bool is_named(const mica_printer *printer, const void *value_or_block);
// The number of a value or block that has not, counting each sort from zero as they are asked for.
size_t outer_number(mica_printer *printer, const void *value_or_block, bool is_block);
// The number of an op with no results, if users are shown.
size_t op_number_of(const mica_printer *printer, const mica_op *op);

// The union of the `contents` of an op's attributes and result types.
static inline uint32_t op_contents(const mica_op *op) {
  uint32_t contents = 0;
  for (size_t i = 0, count = op_result_count(op); i < count; i++)
    contents |= op_result(op, i)->type ? as_attr(op_result(op, i)->type)->contents : 0;
  for (size_t i = 0, count = op->has_extra ? kind_slot_count(op->kind) : 1; i < count; i++)
    contents |= op_slot(op, i) ? op_slot(op, i)->contents : 0;
  return contents;
}

#endif
