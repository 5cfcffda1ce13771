// What all followers have in common.
#include "lex/follower.h"

void follower_open(mica_parser *follower, const mica_parser *leader) {
  parser_open(follower, leader->context, leader->file, leader->text);
  follower->leader = leader;
  follower->source = leader->source;
  follower->words = leader->words;
}

// A follower counts all the text of those before it, so this goes by blocks, which the compiler vectorizes.
static size_t count_line_breaks(const char *at, const char *end) {
  enum { BLOCK = 128 };
  size_t count = 0;
  for (; end - at >= BLOCK; at += BLOCK) {
    uint8_t in_block = 0;
    for (size_t i = 0; i < BLOCK; i++)
      in_block += at[i] == '\n';
    count += in_block;
  }
  for (; at < end; at++)
    count += *at == '\n';
  return count;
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
