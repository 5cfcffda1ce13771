// The functions of isl that Mica calls: `isl.set_intersect` is `isl_set_intersect`.
//
// As isl's headers say, most take over their arguments, and hand on a NULL among them as their result.
#ifndef MICA_DEPENDENCE_ISL_LIBRARY_H
#define MICA_DEPENDENCE_ISL_LIBRARY_H

#include <isl/aff.h>
#include <isl/ctx.h>
#include <isl/id.h>
#include <isl/ilp.h>
#include <isl/local_space.h>
#include <isl/map.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>
#include <stdbool.h>

// clang-format off
#define ISL_FUNCTIONS(X) \
  X(ctx_alloc) X(ctx_free) X(ctx_last_error) X(ctx_set_max_operations) X(options_set_on_error) \
  X(id_alloc) X(space_set_alloc) X(local_space_from_space) \
  X(val_cmp_si) X(val_free) X(val_get_num_si) X(val_int_from_si) X(val_is_int) \
  X(pw_aff_add) X(pw_aff_ceil) X(pw_aff_copy) X(pw_aff_div) X(pw_aff_floor) X(pw_aff_free) X(pw_aff_is_cst) \
  X(pw_aff_max) X(pw_aff_min) X(pw_aff_mod_val) X(pw_aff_mul) X(pw_aff_sub) \
  X(pw_aff_param_on_domain_id) X(pw_aff_val_on_domain) X(pw_aff_var_on_domain) \
  X(pw_aff_ge_set) X(pw_aff_lt_set) X(pw_aff_nonneg_set) X(pw_aff_zero_set) \
  X(set_complement) X(set_copy) X(set_dim_max_val) X(set_dim_min_val) X(set_fix_si) X(set_free) X(set_intersect) \
  X(set_foreach_basic_set) X(set_from_basic_set) \
  X(set_is_empty) X(set_lower_bound_si) X(set_universe) X(set_upper_bound_si) \
  X(map_apply_range) X(map_copy) X(map_deltas) X(map_flat_range_product) X(map_free) X(map_from_domain) \
  X(map_from_pw_aff) X(map_from_domain_and_range) X(map_intersect) X(map_lex_ge) X(map_lex_le) X(map_reverse)
// clang-format on

typedef struct isl_functions {
#define X(name) __typeof__(isl_##name) *(name);
  ISL_FUNCTIONS(X)
#undef X
} isl_functions;

extern isl_functions isl;

// Fills that in, once for the process. False if the system has no isl.
bool isl_open(void);

#endif
