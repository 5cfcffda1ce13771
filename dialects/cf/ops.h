// What the files of the `cf` dialect share.
#ifndef MICA_CF_OPS_H
#define MICA_CF_OPS_H

#include <mica/core.h>
#include <mica/rewrite.h>
#include <mica/run.h>

// A block to branch to, and the values for its arguments.
typedef struct cf_target {
  mica_block *block;
  mica_value **values; // In the scratch arena.
  size_t count;
} cf_target;

cf_target cf_target_of(const mica_op *branch, size_t successor);
// The successor that a `cf.switch` takes on a number: zero for the default, and each case after it.
size_t cf_switch_successor(const mica_op *op, const mica_number *flag);
// The `case_values` of a switch on `element`, from a list of integer attributes.
const mica_attr *cf_case_values(const mica_type *element, const mica_list *numbers);

extern const mica_pattern_def cf_patterns[];

bool cf_switch_parse(mica_parser *parser);
void cf_switch_print(mica_printer *printer, const mica_op *op);

// evaluate.c
extern const mica_evaluation_interface cf_conditional_evaluation, cf_switch_evaluation, cf_assert_evaluation;

#endif
