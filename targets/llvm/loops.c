// A loop's annotation as LLVM has it: one node that starts with itself, and lists the loop's place and each hint.
#include "writer.h"

#include <inttypes.h>

typedef enum hint_style {
  IF_TRUE,  // Its name alone, or nothing.
  IF_FALSE, // Likewise.
  AS_BOOL,  // Its name and an i1.
  NEGATED,  // The same, for a parameter that says the opposite.
  AS_I32,   // Its name and a number.
  FOLLOWUP, // Its name and another loop's node.
} hint_style;

static const struct hint {
  const char *group, *parameter; // The group is the annotation's parameter that holds it, or NULL.
  const char *name;              // After "llvm.".
  hint_style style;
} hints[] = {
    {NULL, "disableNonforced", "loop.disable_nonforced", IF_TRUE},
    {NULL, "mustProgress", "loop.mustprogress", IF_TRUE},
    {NULL, "isVectorized", "loop.isvectorized", AS_I32},
    {"vectorize", "disable", "loop.vectorize.enable", NEGATED},
    {"vectorize", "predicateEnable", "loop.vectorize.predicate.enable", AS_BOOL},
    {"vectorize", "scalableEnable", "loop.vectorize.scalable.enable", AS_BOOL},
    {"vectorize", "width", "loop.vectorize.width", AS_I32},
    {"vectorize", "followupVectorized", "loop.vectorize.followup_vectorized", FOLLOWUP},
    {"vectorize", "followupEpilogue", "loop.vectorize.followup_epilogue", FOLLOWUP},
    {"vectorize", "followupAll", "loop.vectorize.followup_all", FOLLOWUP},
    {"interleave", "count", "loop.interleave.count", AS_I32},
    {"unroll", "disable", "loop.unroll.disable", IF_TRUE},
    {"unroll", "disable", "loop.unroll.enable", IF_FALSE},
    {"unroll", "count", "loop.unroll.count", AS_I32},
    {"unroll", "runtimeDisable", "loop.unroll.runtime.disable", IF_TRUE},
    {"unroll", "full", "loop.unroll.full", IF_TRUE},
    {"unroll", "followupUnrolled", "loop.unroll.followup_unrolled", FOLLOWUP},
    {"unroll", "followupRemainder", "loop.unroll.followup_remainder", FOLLOWUP},
    {"unroll", "followupAll", "loop.unroll.followup_all", FOLLOWUP},
    {"unrollAndJam", "disable", "loop.unroll_and_jam.disable", IF_TRUE},
    {"unrollAndJam", "disable", "loop.unroll_and_jam.enable", IF_FALSE},
    {"unrollAndJam", "count", "loop.unroll_and_jam.count", AS_I32},
    {"unrollAndJam", "followupOuter", "loop.unroll_and_jam.followup_outer", FOLLOWUP},
    {"unrollAndJam", "followupInner", "loop.unroll_and_jam.followup_inner", FOLLOWUP},
    {"unrollAndJam", "followupRemainderOuter", "loop.unroll_and_jam.followup_remainder_outer", FOLLOWUP},
    {"unrollAndJam", "followupRemainderInner", "loop.unroll_and_jam.followup_remainder_inner", FOLLOWUP},
    {"unrollAndJam", "followupAll", "loop.unroll_and_jam.followup_all", FOLLOWUP},
    {"licm", "disable", "licm.disable", IF_TRUE},
    {"licm", "versioningDisable", "loop.licm_versioning.disable", IF_TRUE},
    {"distribute", "disable", "loop.distribute.enable", NEGATED},
    {"distribute", "followupCoincident", "loop.distribute.followup_coincident", FOLLOWUP},
    {"distribute", "followupSequential", "loop.distribute.followup_sequential", FOLLOWUP},
    {"distribute", "followupFallback", "loop.distribute.followup_fallback", FOLLOWUP},
    {"distribute", "followupAll", "loop.distribute.followup_all", FOLLOWUP},
    {"pipeline", "disable", "loop.pipeline.disable", AS_BOOL},
    {"pipeline", "initiationinterval", "loop.pipeline.initiationinterval", AS_I32},
    {"peeled", "count", "loop.peeled.count", AS_I32},
    {"unswitch", "partialDisable", "loop.unswitch.partial.disable", IF_TRUE},
};

// What follows the hint's name, or NULL if it is left out.
static const char *setting_text(writer *w, hint_style style, const mica_attr *value) {
  const int64_t number = mica_attr_int_value(value);
  switch (style) {
  case IF_TRUE:
  case IF_FALSE:
    return (number != 0) == (style == IF_TRUE) ? "" : NULL;
  case AS_BOOL:
  case NEGATED:
    return (number != 0) == (style == AS_BOOL) ? ", i1 true" : ", i1 false";
  case AS_I32:
    return TEXT(w, ", i32 %" PRId32, (int32_t)number);
  default:
    return TEXT(w, ", %s", loop_text(w, value));
  }
}

static void add_hints(writer *w, const mica_attr *annotation, mica_buffer *items) {
  for (const struct hint *hint = hints; hint < hints + MICA_COUNT(hints); hint++) {
    const mica_attr *group = hint->group ? mica_attr_parameter(annotation, hint->group) : annotation;
    const mica_attr *value = group ? mica_attr_parameter(group, hint->parameter) : NULL;
    const char *setting = value ? setting_text(w, hint->style, value) : NULL;
    if (setting)
      add_item(items, TEXT(w, "!{!\"llvm.%s\"%s}", hint->name, setting));
  }
  const mica_attr *groups = mica_attr_parameter(annotation, "parallelAccesses");
  if (mica_attr_child_count(groups))
    add_item(items, TEXT(w, "!{!\"llvm.loop.parallel_accesses\", %s}", children_text(w, groups)));
}

// Each function has nodes of its own, since a place must lie in the function.
const char *loop_text(writer *w, const mica_attr *annotation) {
  static const char *const places[] = {"startLoc", "endLoc"};
  if (mica_map_get(w->loops, annotation))
    return numbered_text(w, (uintptr_t)mica_map_get(w->loops, annotation));
  mica_map_set(w->loops, annotation, (void *)++w->node_count);
  const char *name = numbered_text(w, w->node_count);
  mica_buffer *items = new_piece(w);
  add_item(items, name);
  for (size_t i = 0; i < MICA_COUNT(places); i++) {
    const char *place = location_text(w, mica_attr_as_loc(mica_attr_parameter(annotation, places[i])), NULL);
    if (place)
      add_item(items, place);
  }
  add_hints(w, annotation, items);
  mica_buffer_printf(w->metadata, "%s = distinct !{%s}\n", name, piece_text(items));
  return name;
}
