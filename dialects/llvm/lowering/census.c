// Which kinds of ops a module holds. Many steps ask, and one walk answers them all until the IR next changes.
#include "run.h"

static void count_anew(lowering_job *job) {
  mica_map *seen = mica_map_create(mica_context_scratch(job->context));
  job->samples = mica_list_create(job->arena);
  job->sampled_at = mica_context_change_count(job->context);
  MICA_EACH_NESTED_OP (op, job->root)
    if (!mica_map_get(seen, mica_op_kind_of(op))) {
      mica_map_set(seen, mica_op_kind_of(op), op);
      mica_list_push(job->samples, op);
    }
}

const mica_list *llvm_lowering_samples(lowering_job *job) {
  if (!job->samples || job->sampled_at != mica_context_change_count(job->context))
    count_anew(job);
  return job->samples;
}

bool llvm_lowering_meets(lowering_job *job, const char *name) {
  const mica_dialect *dialect = mica_dialect_find(job->context, name);
  const mica_list *samples = dialect ? llvm_lowering_samples(job) : NULL;
  for (size_t i = 0; samples && i < mica_list_count(samples); i++)
    if (mica_op_kind_dialect(mica_op_kind_of(mica_list_at(samples, i))) == dialect)
      return true;
  return false;
}
