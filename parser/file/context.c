// Puts a context together from the core and the parser, which reads the defaults in its tables.
#include "context/create.h"

#include <mica/parse.h>

mica_context *mica_context_create(mica_session *session) {
  return context_create(session, mica_attr_from_text);
}
