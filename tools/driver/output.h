// Where a command's result goes. A file is replaced whole and only on success, so a full disk, a kill or a refused
// input leaves the old one as it was, even when it is the input itself.
#ifndef MICA_TOOLS_OUTPUT_H
#define MICA_TOOLS_OUTPUT_H

#include "driver/text.h"

typedef struct output {
  FILE *file; // Write here, with stdio or `mica_write_file`. Failures are found when it is closed.
  const char *name;
  mica_arena *arena;
  const char *target, *draft; // The file to replace and the name that its successor has meanwhile. NULL for a stream.
  bool draft_exists, can_be_remade;
} output;

// Opens `path`, or standard output for NULL or "-". Returns false after telling the user why.
bool output_open(output *out, const char *path);
// Says what the output is made from. Unless it replaces that, it is not hurried to the disk.
void output_set_source(output *out, const char *input);
// Puts the file in place if `keep`, and otherwise drops it. Returns whether it was kept, and tells of any failure.
bool output_close(output *out, bool keep);

// Whether none of these outputs is one of these inputs, under any name. If one is, it tells the user.
bool outputs_spare(const text_list *outputs, const text_list *inputs);
// Whether each of these outputs has a file of its own, which none of `others` has either. If not, it tells the user.
bool outputs_differ(const text_list *outputs, const text_list *others, mica_arena *arena);

// Writes a whole file.
bool output_save(const char *path, mica_str text);
// Flushes standard output. Returns false, after telling the user, if any write to it has failed.
bool output_flush_standard(void);

#endif
