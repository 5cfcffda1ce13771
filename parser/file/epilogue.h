// A file with locations ends in a long run of aliases. Each builds on those before it, so the run cannot be cut into
// stretches. But it does not depend on the ops, so a follower reads it meanwhile.
#ifndef MICA_FILE_EPILOGUE_H
#define MICA_FILE_EPILOGUE_H

#include "lex/parser.h"

// Whether the file has an epilogue, after the cursor, of which something is left to read.
bool epilogue_is_pending(mica_parser *leader);
// Reads on in it, on any thread, while `busy` is not zero.
void epilogue_read(const mica_parser *leader, const _Atomic size_t *busy);
// If the cursor is at its start, takes all that has been read of it, unless reading that in turn might have had another
// result. Returns whether it did.
bool epilogue_join(mica_parser *leader);

#endif
