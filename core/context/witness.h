// Seeing the diagnostics that a thread reports, without holding them back.
#ifndef MICA_CONTEXT_WITNESS_H
#define MICA_CONTEXT_WITNESS_H

#include <mica/diagnostic.h>

// Begins a capture that shows each diagnostic to `witness` and passes it on at once. `mica_capture_end` ends it.
mica_capture *capture_begin_witness(mica_context *context, mica_handler_fn witness, void *user_data);

#endif
