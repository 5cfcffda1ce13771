// The `mica` command.
#include <mica/tool.h>

int main(int argc, char **argv) {
  return mica_main(argc, argv, NULL);
}
