// Making one op from its description.
#ifndef MICA_IR_MAKE_H
#define MICA_IR_MAKE_H

#include "ir/layout.h"

#include <mica/builder.h>

// A finished, detached op. `spec` has this release's full size. Fails as `mica_builder_build` does.
mica_op *op_make(thread_state *thread, const mica_op_spec *spec, mica_loc loc);
// The same for a spec that has `fields` or `index_lists`, and whose kind is found.
mica_op *op_make_by_field(thread_state *thread, const mica_op_kind *kind, const mica_op_spec *spec, mica_loc loc);

#endif
