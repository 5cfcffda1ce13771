// Picks the dumps and diagnostics out of a log, as it streams by.
#ifndef MICA_LOG_READER_H
#define MICA_LOG_READER_H

#include <mica/diagnostic.h>

typedef struct dump {
  mica_loc loc;  // Of its heading.
  mica_str pass; // The flag, or the title if the heading has none.
  // The op that the pass runs on, if the heading names it. The text is then that of the outermost op.
  mica_str op_name, symbol;
  bool is_before, has_failed;
  bool is_cut; // The text lacks its end, and may be empty.
  mica_str text;
} dump;

// What they are given lasts until they return.
typedef struct log_receiver {
  bool (*take_dump)(const dump *found, void *user_data); // Returns false to stop.
  void (*take_message)(mica_severity severity, mica_str text, void *user_data);
  void *user_data;
} log_receiver;

// Reads a file, or standard input for "-". Returns false after a diagnostic, or if the receiver stopped it.
bool log_read_file(mica_context *context, const char *path, const log_receiver *receiver);
// The same, or if the path is a folder of dumps, for each in the order in which they were made.
bool log_read(mica_context *context, const char *path, const log_receiver *receiver);

// noise.c: what terminals, build tools and CI services add.

// Takes the escape codes, a byte order mark and the blanks at the end out of a line.
mica_str line_clean(char *line, size_t size);
// Takes the like of `stamp` off the start of a line, if it is there. Any number stands for any other.
mica_str line_unstamp(mica_str line, mica_str stamp);
// Whether a line starts a diagnostic or a note, or tells of a crash.
bool line_is_message(mica_str line, mica_severity *severity);
// Whether a line starts with `|` or `12 |`, as the source that a C compiler quotes does.
bool line_has_gutter(mica_str line);
// Gives the receiver each diagnostic among some lines, with the source that it quotes and its notes.
void find_messages(mica_str lines, mica_str stamp, const log_receiver *receiver, mica_arena *arena);

#endif
