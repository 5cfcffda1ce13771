// What all followers have in common.
#include "lex/follower.h"

void follower_open(mica_parser *follower, const mica_parser *leader) {
  parser_open(follower, leader->context, leader->file, leader->text);
  follower->leader = leader;
  follower->source = leader->source;
  follower->words = leader->words;
}

void follower_move_to(mica_parser *follower, const char *token) {
  cursor *position = &follower->cursor;
  *position = follower->leader->cursor;
  const char *last_break = memrchr(position->at, '\n', (size_t)(token - position->at));
  if (last_break) {
    position->line += count_line_breaks(position->at, token);
    position->line_start = last_break + 1;
  }
  position->at = position->last_end = follower->released = token;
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
