// The pieces of text that dumps, diffs and reports share.
#ifndef MICA_WATCH_REPORT_H
#define MICA_WATCH_REPORT_H

#include "manager/pipeline.h"
#include "text/output.h"

// "Canonicalizer", "SymbolDCE".
void put_pass_title(output *out, const mica_pass_def *def);
// "('func.func' operation: @main)".
void put_op_heading(output *out, const mica_op *op);
// "... title ..." between two rules.
void put_report_heading(output *out, const char *title);
// One pass or nest with all its options, in the notation of pipelines.
void put_pass_step(output *out, const pipeline_step *step);
// The steps that run on an op called `root` itself: those inside the nest that stands for it, if there is one.
const pipeline_step *steps_of_root(const mica_pipeline *pipeline, mica_str root);

// Seconds on a clock that never goes back.
double seconds_now(void);

#endif
