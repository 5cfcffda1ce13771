// A dependence in words, for the remark of a transformation that it forbids.
#include <mica/dependence.h>

static void append_distance(mica_diagnostic *diagnostic, mica_distance distance) {
  if (distance.min == distance.max)
    MICA_APPEND(diagnostic, "{}", distance.min);
  else if (distance.min == INT64_MIN)
    MICA_APPEND(diagnostic, distance.max == INT64_MAX ? "any" : "{} or less", distance.max);
  else
    MICA_APPEND(diagnostic, distance.max == INT64_MAX ? "{} or more" : "{} to {}", distance.min, distance.max);
}

mica_diagnostic *mica_dependence_explain(const mica_dependence *dependence, mica_diagnostic *diagnostic) {
  static const struct {
    const char *article, *name, *source, *target;
  } words[] = {
      [MICA_DEPENDENCE_FLOW] = {"a", "flow", "writes", "reads"},
      [MICA_DEPENDENCE_ANTI] = {"an", "anti", "reads", "writes"},
      [MICA_DEPENDENCE_OUTPUT] = {"an", "output", "writes", "writes"},
      [MICA_DEPENDENCE_VALUE] = {"a", "value", "gives the value", "uses it"},
  };
  if (!diagnostic || !dependence)
    return diagnostic;
  if (dependence->kind >= MICA_DEPENDENCE_UNKNOWN) {
    MICA_APPEND(diagnostic, "dependences that could not be analyzed");
    return diagnostic;
  }
  MICA_APPEND(diagnostic, "{} {} dependence", dependence->is_assumed ? "a possible" : words[dependence->kind].article,
              words[dependence->kind].name);
  for (size_t i = 0; i < dependence->depth; i++) {
    MICA_APPEND(diagnostic, i ? ", " : " at distance (");
    append_distance(diagnostic, dependence->distances[i]);
  }
  MICA_APPEND(diagnostic, dependence->depth ? ")" : "");
  MICA_ADD_NOTE(diagnostic, mica_op_loc(dependence->source), "first '{}' {}", mica_op_name(dependence->source),
                words[dependence->kind].source);
  MICA_ADD_NOTE(diagnostic, mica_op_loc(dependence->target), "then '{}' {}", mica_op_name(dependence->target),
                words[dependence->kind].target);
  return diagnostic;
}
