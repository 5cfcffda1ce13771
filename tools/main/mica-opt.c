// The `mica-opt` command, which is `mica opt` under the name that stands in for `mlir-opt`.
#include <mica/tool.h>

int main(int argc, char **argv) {
  return mica_opt_main(argc, argv, NULL);
}
