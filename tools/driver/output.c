// Writes a draft beside the file and renames it over the file at the end. The draft has no name until it is complete,
// where the file system allows that, so a killed command leaves nothing behind. A pipe or device is written directly.
#include "output.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool complain(const output *out) {
  // A reader that stops early, as `head` does, is no news to the user.
  if (errno != EPIPE || out->file != stdout)
    warn("error: cannot write %s", out->name);
  return false;
}

// The length of a path up to and including its last slash.
static int folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (int)(slash - path + 1) : 0;
}

// Where the symbolic links at `path` lead, which need not exist. The caller has ruled out a loop.
static const char *follow_links(const char *path, mica_arena *arena) {
  char link[PATH_MAX];
  for (ssize_t size; (size = readlink(path, link, sizeof link)) > 0;)
    path = mica_arena_printf(arena, "%.*s%.*s", link[0] == '/' ? 0 : folder_length(path), path, (int)size, link);
  return path;
}

static int create_draft(output *out, mode_t mode) {
  const char *folder = mica_arena_printf(out->arena, "%.*s.", folder_length(out->target), out->target);
  out->draft = mica_arena_printf(out->arena, "%smica-%08x", folder, arc4random());
  int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (descriptor < 0) {
    descriptor = open(out->draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    out->draft_exists = descriptor >= 0;
  }
  return descriptor;
}

static bool name_draft(output *out) {
  if (out->draft_exists)
    return true;
  const char *source = mica_arena_printf(out->arena, "/proc/self/fd/%d", fileno(out->file));
  out->draft_exists = linkat(AT_FDCWD, source, AT_FDCWD, out->draft, AT_SYMLINK_FOLLOW) == 0;
  return out->draft_exists;
}

static void release(output *out) {
  if (out->draft_exists)
    unlink(out->draft);
  mica_arena_destroy(out->arena);
}

// Only the superuser may give a file away, so the old owner and group are kept where they can be.
static bool inherit_permissions(int descriptor, const struct stat *old) {
  const bool same_owner = fchown(descriptor, old->st_uid, old->st_gid) == 0;
  const bool same_group = same_owner || fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
  return fchmod(descriptor, old->st_mode & (same_owner && same_group ? ALLPERMS : ACCESSPERMS)) == 0;
}

// `old` is NULL if there is no file yet.
static FILE *open_draft(output *out, const struct stat *old) {
  if (old && access(out->name, W_OK) != 0)
    return NULL;
  out->arena = mica_arena_create(NULL);
  out->target = follow_links(out->name, out->arena);
  const int descriptor = create_draft(out, old ? S_IRUSR | S_IWUSR : DEFFILEMODE);
  if (descriptor < 0)
    return NULL;
  FILE *file = !old || inherit_permissions(descriptor, old) ? fdopen(descriptor, "w") : NULL;
  if (!file)
    close(descriptor);
  return file;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// As /dev/stdout is. To replace that file would lose what the shell has put there, and what it will.
static bool is_standard_output(const struct stat *file) {
  struct stat standard;
  return fstat(STDOUT_FILENO, &standard) == 0 && is_same_file(&standard, file);
}

bool output_open(output *out, const char *path) {
  *out = (output){.file = stdout, .name = "standard output"};
  if (!path || strcmp(path, "-") == 0)
    return true;
  out->name = path;
  struct stat old;
  if (stat(path, &old) != 0)
    out->file = errno == ENOENT && *path ? open_draft(out, NULL) : NULL;
  else if (!is_standard_output(&old))
    out->file = S_ISREG(old.st_mode) ? open_draft(out, &old) : fopen(path, "we");
  if (out->file)
    return true;
  complain(out);
  release(out);
  return false;
}

// When a file is renamed over another, ext4 sends it to the disk first, which can take as long as writing it did. If
// the two swap their names it does not, and the old file then goes as a draft would.
static bool put_in_place(output *out) {
  if (out->can_be_remade && renameat2(AT_FDCWD, out->draft, AT_FDCWD, out->target, RENAME_EXCHANGE) == 0)
    return true;
  out->draft_exists = rename(out->draft, out->target) != 0;
  return !out->draft_exists;
}

bool output_close(output *out, bool keep) {
  bool written = (fflush(out->file) == 0 && !ferror(out->file)) || complain(out);
  if (keep && written && out->target)
    written = name_draft(out) || complain(out);
  if (out->file != stdout && fclose(out->file) != 0 && written)
    written = complain(out);
  if (keep && written && out->target)
    written = put_in_place(out) || complain(out);
  release(out);
  return keep && written;
}

static bool would_replace(const char *path, const char *input) {
  struct stat written, read;
  return strcmp(path, "-") != 0 && stat(path, &written) == 0 && S_ISREG(written.st_mode) &&
         (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &read) : stat(input, &read)) == 0 &&
         is_same_file(&written, &read);
}

void output_set_source(output *out, const char *input) {
  out->can_be_remade = out->target && !would_replace(out->target, input);
}

bool outputs_spare(const text_list *outputs, const text_list *inputs) {
  for (size_t i = 0; i < outputs->count; i++)
    for (size_t j = 0; j < inputs->count; j++)
      if (would_replace(outputs->items[i], inputs->items[j]))
        return warnx("error: %s is an input, and the output would replace it; name another file", outputs->items[i]),
               false;
  return true;
}

// The one true name of the file that an output would make or replace. NULL for a stream, or if it cannot be written.
static const char *destination_of(const char *path, mica_arena *arena) {
  struct stat old;
  if (strcmp(path, "-") == 0 ||
      (stat(path, &old) == 0 ? !S_ISREG(old.st_mode) || is_standard_output(&old) : errno != ENOENT))
    return NULL;
  const char *target = follow_links(path, arena);
  const int length = folder_length(target);
  char folder[PATH_MAX];
  return realpath(mica_arena_printf(arena, "%.*s.", length, target), folder)
             ? mica_arena_printf(arena, "%s/%s", folder, target + length)
             : NULL;
}

bool outputs_differ(const text_list *outputs, const text_list *others, mica_arena *arena) {
  mica_string_map *taken = mica_string_map_create(arena);
  for (size_t i = 0; i < others->count + outputs->count; i++) {
    const bool is_other = i < others->count;
    const char *path = is_other ? others->items[i] : outputs->items[i - others->count];
    const char *destination = destination_of(path, arena);
    if (destination && mica_string_map_set(taken, mica_str_from(destination), path) && !is_other)
      return warnx("error: two outputs would go to %s; give each a file of its own", path), false;
  }
  return true;
}

bool output_save(const char *path, mica_str text) {
  output out;
  return output_open(&out, path) && output_close(&out, mica_write_file(text, out.file));
}

bool output_flush_standard(void) {
  output out;
  return output_open(&out, NULL) && output_close(&out, true);
}
