// shader-dispatch FILE THREADS optimized|unoptimized NAME...
//
// Runs the compute shader @kernel. Each NAME is a buffer, which is read from the file of that name and written back.
#include "pipeline.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_NAME = 4, LARGEST_FILE = 1 << 20 };

int main(int argc, char **argv) {
  if (argc < FIRST_NAME || argc > FIRST_NAME + MOST_BINDINGS)
    errx(1, "usage: FILE THREADS optimized|unoptimized NAME...");
  gpu g;
  gpu_open(&g);
  const program shaders = program_compile(
      &g, argv[1], &(mica_spirv_options){MICA_SPIRV_OPTIONS, .unoptimized = strcmp(argv[3], "unoptimized") == 0});
  const pipeline kernel = pipeline_lay_out(&shaders, (const char *[]){"kernel", NULL});
  struct {
    FILE *file;
    size_t size;
    gpu_buffer buffer;
  } bound[MOST_BINDINGS];
  static char bytes[LARGEST_FILE];
  for (int i = 0; i < argc - FIRST_NAME; i++) {
    bound[i].file = fopen(argv[FIRST_NAME + i], "r+b");
    if (!bound[i].file)
      err(1, "%s", argv[FIRST_NAME + i]);
    bound[i].size = fread(bytes, 1, sizeof bytes, bound[i].file);
    bound[i].buffer = gpu_create_buffer(&g, bytes, bound[i].size);
    pipeline_set_buffer(&kernel, argv[FIRST_NAME + i], bound[i].buffer);
  }
  pipeline_dispatch(&kernel, (uint32_t)strtoul(argv[2], NULL, 10), 1, NULL);
  for (int i = 0; i < argc - FIRST_NAME; i++)
    if (fseek(bound[i].file, 0, SEEK_SET) || !fwrite(bound[i].buffer.bytes, bound[i].size, 1, bound[i].file) ||
        fclose(bound[i].file))
      err(1, "%s", argv[FIRST_NAME + i]);
  mica_reflection_destroy(shaders.reflection);
  return !gpu_close(&g);
}
