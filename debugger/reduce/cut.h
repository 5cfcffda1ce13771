// A cut is one way to make IR smaller. It need not keep the IR valid or even shrink it: the search checks both, and
// takes it back otherwise. Cuts know only traits and interfaces, so they suit any dialect.
#ifndef MICA_REDUCE_CUT_H
#define MICA_REDUCE_CUT_H

#include <mica/core.h>

// A place where a cut might be made.
typedef struct cut_site {
  mica_op *op;
  mica_block *block;
  size_t index;
} cut_site;

// Which of several candidates a cut takes, where it has to choose.
typedef enum cut_choice { CHOOSE_FIRST, CHOOSE_LAST, CHOOSE_ARGUMENT, CHOOSE_CONSTANT } cut_choice;

// Adds the sites in `root` to a list, in the order of the text. They live in the scratch arena.
typedef void cut_find_fn(mica_op *root, mica_list *sites);
// Cuts at one site. A run of sites is cut from last to first, less those that have been erased meanwhile.
typedef void cut_make_fn(const cut_site *site, cut_choice choice);
// Cuts a run of sites as one.
typedef void cut_run_fn(const cut_site *const *sites, size_t count, cut_choice choice);

void cut_add_site(mica_list *sites, cut_site site);

// ops.c
cut_find_fn find_erasable_ops, find_unused_ops, find_symbol_users, find_unused_symbols, find_private_symbols;
cut_make_fn erase_op, erase_unused_op, publish_symbol;
// A value of `type` that may be used at `op`, or NULL. It is one of the op's operands if that is the choice.
mica_value *cut_stand_in(mica_op *op, const mica_type *type, cut_choice choice);
// Erases an op. Each result gives way to the offer at its index if that has its type, and else to a stand-in.
void cut_replace(mica_op *op, mica_value *const *offers, size_t count, cut_choice choice);

// parts.c
cut_find_fn find_discardable_attrs, find_optional_properties, find_operands, find_region_results;
cut_make_fn erase_discardable_attr, erase_property, erase_operand, erase_region_result;
// As `mica_op_attr` and `mica_op_set_attr`, but they also reach the properties of an unregistered op.
const mica_attr *cut_attr(const mica_op *op, const char *name);
void cut_set_attr(mica_op *op, const char *name, const mica_attr *value);

// data.c
cut_find_fn find_large_sizes, find_varied_constants;
cut_make_fn shrink_size, make_splat;

// flow.c
cut_find_fn find_forks, find_side_ways, find_chained_blocks, find_unreachable_blocks;
cut_find_fn find_inner_regions, find_erasable_arguments;
cut_make_fn merge_chained_block, hoist_region, clear_region, erase_argument;
cut_run_fn take_one_way, close_ways, erase_blocks;
void cut_unreachable_blocks(mica_op *root);

// functions.c
cut_find_fn find_returnable_ops, find_function_results;
cut_make_fn erase_function_result;
cut_run_fn return_early;
// Makes a function's type agree with its entry block again, after its arguments have changed. Ignores other ops.
void cut_retype_function(mica_op *function);

#endif
