// What all followers have in common.
#include "lex/follower.h"

void follower_open(mica_parser *follower, const mica_parser *leader) {
  parser_open(follower, leader->context, leader->file, leader->text);
  follower->leader = leader;
  follower->source = leader->source;
  follower->words = leader->words;
}

cursor cursor_further_on(cursor from, const char *token) {
  const char *last_break = memrchr(from.at, '\n', (size_t)(token - from.at));
  return (cursor){.at = token,
                  .last_end = token,
                  .line_start = last_break ? last_break + 1 : from.line_start,
                  .line = from.line + (uint32_t)count_line_breaks(from.at, token)};
}

void follower_move_to(mica_parser *follower, cursor position) {
  follower->cursor = position;
  follower->released = position.at;
}

void follower_begin(mica_parser *follower, draft_bodies *bodies) {
  parser_take_over(follower);
  follower->thread->draft_bodies = bodies;
  follower->host_mode = float_mode_enter();
  follower->capture = mica_capture_begin(follower->context);
}

bool follower_end(mica_parser *follower) {
  const bool is_quiet = !mica_capture_first(follower->capture);
  mica_capture_end(follower->capture, false);
  float_mode_leave(follower->host_mode);
  follower->thread->draft_bodies = NULL;
  return is_quiet;
}
