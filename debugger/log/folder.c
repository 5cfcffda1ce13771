// The folders of `--mlir-print-ir-tree-dir`. A file's name starts with a number for each op from the outermost in,
// which counts that op's dumps so far, so those numbers sort the files by when they were written.
#include "log/reader.h"

#include "diff/scanner.h"
#include "text/output.h"

#include <mica/container.h>

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>

// Takes a number and the `_` after it off a name. Returns one more than the number, or zero if there is none.
static uint64_t take_number(const char **name) {
  char *end = NULL;
  const uint64_t number = is_digit(**name) ? strtoull(*name, &end, 10) : 0;
  if (!end || *end != '_')
    return 0;
  *name = end + 1;
  return number + 1;
}

static int compare_paths(const void *first, const void *second) {
  const char *path = *(const char *const *)first, *other_path = *(const char *const *)second;
  const char *name = strrchr(path, '/') + 1, *other_name = strrchr(other_path, '/') + 1;
  for (;;) {
    const uint64_t number = take_number(&name), other = take_number(&other_name);
    if (number != other)
      return number < other ? -1 : 1;
    if (!number)
      return strcmp(path, other_path);
  }
}

static bool list_files(const char *folder, mica_list *paths, mica_arena *arena) {
  FTS *walk = fts_open((char *const[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
  int fault = walk ? 0 : errno;
  for (const FTSENT *entry; !fault && (entry = fts_read(walk));) {
    const char *path = mica_arena_copy(arena, mica_str_from(entry->fts_path)).data;
    if (entry->fts_info == FTS_F && ends_with(mica_str_from(path), ".mlir"))
      mica_list_push(paths, path);
    if ((fault = entry->fts_errno))
      folder = path;
  }
  if (walk)
    fts_close(walk);
  return !fault ||
         MICA_ERROR_AT(mica_arena_context(arena), MICA_LOC_UNKNOWN, "cannot read '{}': {}", folder, strerror(fault));
}

bool log_read(mica_context *context, const char *path, const log_receiver *receiver) {
  struct stat status;
  if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
    return log_read_file(context, path, receiver);
  mica_arena *arena = mica_arena_create(context);
  mica_list *paths = mica_list_create(arena);
  bool is_read = list_files(path, paths, arena);
  if (mica_list_count(paths))
    qsort(mica_list_items(paths), mica_list_count(paths), sizeof(const char *), compare_paths);
  for (size_t i = 0; is_read && i < mica_list_count(paths); i++)
    is_read = log_read_file(context, mica_list_at(paths, i), receiver);
  mica_arena_destroy(arena);
  return is_read;
}
