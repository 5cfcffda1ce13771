// A follower reads a part of its leader's text ahead of its turn, on any thread. Nothing that it does may show until
// the leader takes the result, and nobody hears its errors.
#ifndef MICA_LEX_FOLLOWER_H
#define MICA_LEX_FOLLOWER_H

#include "attr/draft_bodies.h"
#include "lex/parser.h"

// Less text than this is not worth a follower.
enum { SHORTEST_STRETCH = 64 << 10 };

// `parser_close` frees it.
void follower_open(mica_parser *follower, const mica_parser *leader);
// The cursor on a token after `from`, with the lines between them counted but not read.
cursor cursor_further_on(cursor from, const char *token);
void follower_move_to(mica_parser *follower, cursor position);
// It reads between these two, on one thread. The second returns whether there has been no diagnostic.
void follower_begin(mica_parser *follower, draft_bodies *bodies);
bool follower_end(mica_parser *follower);

#endif
