// `mica reflect`: the interface of a SPIR-V binary, as JSON or as a table.
#include "commands.h"

#include <mica/reflect.h>

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: mica reflect FILE.spv [options]\n"
    "Describes each entry point of a SPIR-V binary. FILE may be - for standard input.\n\n"
    "  -o, --out-path FILE        Write there instead of to standard output\n"
    "  --table                    Write a table instead of JSON\n"
    "  --specialize ID=VALUE      Give a specialization constant a value; may be repeated\n"
    "  --reference-all-resources  List what an entry point does not reach, too\n"
    "  --combine-image-samplers   Merge an image and a sampler at one binding\n"
    "  --generate-unique-names    Name whatever has no name\n";

typedef struct request {
  const char *input, *output;
  bool table, help;
  mica_reflect_options options;
} request;

static bool parse_specialization(const char *text, mica_reflect_specialization *result) {
  char *end;
  const unsigned long long id = strtoull(text, &end, 10);
  if (!isdigit((unsigned char)*text) || *end != '=' || id > UINT32_MAX) {
    fprintf(stderr, "mica reflect: error: --specialize takes ID=VALUE with a numeric id, not '%s'\n", text);
    return false;
  }
  *result = (mica_reflect_specialization){MICA_REFLECT_SPECIALIZATION((uint32_t)id), .text = end + 1};
  return true;
}

static bool parse_flags(int argc, char **argv, request *wanted, mica_reflect_specialization *values) {
  static const struct option flags[] = {
      {"out-path", required_argument, NULL, 'o'},
      {"table", no_argument, NULL, 't'},
      {"specialize", required_argument, NULL, 's'},
      {"reference-all-resources", no_argument, NULL, 'r'},
      {"combine-image-samplers", no_argument, NULL, 'c'},
      {"generate-unique-names", no_argument, NULL, 'g'},
      {"help", no_argument, NULL, 'h'},
      {0},
  };
  optind = 0;
  for (int flag; (flag = getopt_long(argc, argv, "o:h", flags, NULL)) != -1;) {
    if (flag == '?' || (flag == 's' && !parse_specialization(optarg, values++)))
      return false;
    wanted->output = flag == 'o' ? optarg : wanted->output;
    wanted->table |= flag == 't';
    wanted->help |= flag == 'h';
    wanted->options.reference_all_resources |= flag == 'r';
    wanted->options.combine_image_samplers |= flag == 'c';
    wanted->options.generate_unique_names |= flag == 'g';
  }
  wanted->input = argv[optind];
  if (wanted->help || optind + 1 == argc)
    return true;
  fputs(usage, stderr);
  return false;
}

// Reads a whole file into `*bytes`, which the caller frees.
static bool read_input(const char *path, char **bytes, size_t *size) {
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  FILE *copy = file ? open_memstream(bytes, size) : NULL;
  bool copied = copy != NULL;
  char chunk[BUFSIZ];
  while (copied && !feof(file))
    copied = mica_write_file((mica_str){chunk, fread(chunk, 1, sizeof chunk, file)}, copy) && !ferror(file);
  if (!copied)
    fprintf(stderr, "%s: error: cannot read: %s\n", path, strerror(errno));
  if (file && file != stdin)
    fclose(file);
  return copy && fclose(copy) == 0 && copied;
}

static mica_reflection *reflect_input(const request *wanted) {
  char *bytes = NULL;
  size_t size = 0;
  mica_reflection *reflection = NULL;
  mica_reflect_error error;
  if (read_input(wanted->input, &bytes, &size) &&
      !(reflection = mica_reflection_create(bytes, size, &wanted->options, &error))) {
    if (error.word == MICA_REFLECT_NONE)
      fprintf(stderr, "%s: error: %s\n", wanted->input, error.cause);
    else
      fprintf(stderr, "%s: word %" PRIu64 ": error: %s\n", wanted->input, error.word, error.cause);
  }
  free(bytes);
  return reflection;
}

static bool write_output(const request *wanted, const mica_reflection *reflection) {
  FILE *file = wanted->output ? fopen(wanted->output, "w") : stdout;
  bool written = file && (wanted->table ? mica_reflection_write_table
                                        : mica_reflection_write_json)(reflection, mica_write_file, file);
  if (file && (wanted->output ? fclose(file) : fflush(file)) != 0)
    written = false;
  if (!written)
    fprintf(stderr, "%s: error: cannot write: %s\n", wanted->output ? wanted->output : "<stdout>",
            strerror(errno));
  return written;
}

static bool run(const request *wanted) {
  if (wanted->help)
    return fputs(usage, stdout) >= 0;
  mica_reflection *reflection = reflect_input(wanted);
  const bool done = reflection && write_output(wanted, reflection);
  mica_reflection_destroy(reflection);
  return done;
}

int command_reflect(int argc, char **argv) {
  mica_reflect_specialization *values = calloc((size_t)argc, sizeof *values);
  request wanted = {.options = {MICA_REFLECT_OPTIONS, .specializations = values}};
  const bool done = parse_flags(argc, argv, &wanted, values) && run(&wanted);
  free(values);
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
