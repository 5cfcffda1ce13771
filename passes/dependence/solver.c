// What is asked of isl, whatever the question: a context with a quota, and the box around a set.
#include "dependence/nest.h"

// What one question may cost, in isl's own operations.
enum { OPERATION_QUOTA = 1000000 };

static void release_context(void *context) {
  isl.ctx_free(context);
}

bool space_open(nest_space *space, mica_context *context, size_t depth) {
  isl_ctx *isl_context = isl_open() ? isl.ctx_alloc() : NULL;
  if (!isl_context)
    return false;
  mica_arena *arena = mica_arena_create(context);
  mica_arena_defer(arena, release_context, isl_context);
  isl.options_set_on_error(isl_context, ISL_ON_ERROR_CONTINUE);
  isl.ctx_set_max_operations(isl_context, OPERATION_QUOTA);
  *space = (nest_space){.arena = arena,
                        .isl = isl_context,
                        .depth = depth,
                        .affine = mica_interface_get(context, "mica.affine"),
                        .subscripts = mica_interface_get(context, "mica.subscripts"),
                        .buffers = mica_map_create(arena)};
  return true;
}

static int64_t take_bound(isl_val *value, int64_t none) {
  const bool fits = isl.val_is_int(value) == isl_bool_true && isl.val_cmp_si(value, INT64_MIN) > 0 &&
                    isl.val_cmp_si(value, INT64_MAX) < 0;
  const int64_t bound = fits ? isl.val_get_num_si(value) : none;
  isl.val_free(value);
  return bound;
}

// isl's own optimum over a union may count an empty part as zero, so the parts are taken one by one.
static isl_stat include_part(isl_basic_set *part, void *user_data) {
  box *hull = user_data;
  isl_set *points = isl.set_from_basic_set(part);
  const isl_bool is_empty = isl.set_is_empty(points);
  for (size_t i = hull->level; is_empty == isl_bool_false && i < hull->depth; i++) {
    const int64_t min = take_bound(isl.set_dim_min_val(isl.set_copy(points), (int)i), INT64_MIN);
    const int64_t max = take_bound(isl.set_dim_max_val(isl.set_copy(points), (int)i), INT64_MAX);
    mica_distance *so_far = &hull->sides[i];
    so_far->min = hull->has_points && so_far->min < min ? so_far->min : min;
    so_far->max = hull->has_points && so_far->max > max ? so_far->max : max;
  }
  hull->has_points |= is_empty == isl_bool_false;
  isl.set_free(points);
  return is_empty == isl_bool_error ? isl_stat_error : isl_stat_ok;
}

bool box_include(box *hull, isl_set *points) {
  const bool is_done = isl.set_foreach_basic_set(points, include_part, hull) == isl_stat_ok;
  isl.set_free(points);
  return is_done;
}
