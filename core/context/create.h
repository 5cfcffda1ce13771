// Making a context. Tables may state their defaults as the IR's text does, which core/ cannot read. So a context is
// handed a reader, by `mica_context_create` in parser/.
#ifndef MICA_CONTEXT_CREATE_H
#define MICA_CONTEXT_CREATE_H

#include <mica/context.h>

// Reads a whole string. NULL after a diagnostic.
typedef const mica_attr *(*attr_reader)(mica_context *context, mica_str text);

mica_context *context_create(mica_session *session, attr_reader read_attr);

#endif
