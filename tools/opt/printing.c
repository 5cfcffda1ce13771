// The flags that say how IR is printed: one for each field of `mica_print_options`.
#include "printing.h"

const flag printing_flags[] = {
    {"mlir-print-op-generic", FLAG_SWITCH(mica_print_options, generic), NULL, "Use no custom syntax"},
    {"mlir-print-local-scope", FLAG_SWITCH(mica_print_options, local_scope), NULL, "Use no aliases"},
    {"mlir-print-debuginfo", FLAG_SWITCH(mica_print_options, locations), NULL, "Show locations"},
    {"mlir-print-value-users", FLAG_SWITCH(mica_print_options, users), NULL, "Name each value's users in a comment"},
    {"mlir-print-skip-regions", FLAG_SWITCH(mica_print_options, skip_regions), NULL, "Show each region as {...}"},
    {"mlir-print-assume-verified", FLAG_SWITCH(mica_print_options, verified), NULL, "Do not verify before printing"},
    {"mlir-elide-elementsattrs-if-larger", FLAG_NUMBER(mica_print_options, elide_above), "N",
     "Leave out the data of constants with over N elements"},
    {"mlir-print-elementsattrs-with-hex-if-larger", FLAG_ABOVE(mica_print_options, hex_from), "N",
     "Write constants with over N elements in hexadecimal; by default 100, and -1 for never"},
    {"mlir-elide-resource-strings-if-larger", FLAG_ABOVE(mica_print_options, elide_resources_from), "N",
     "Leave out resources whose text has over N bytes"},
    {"mlir-print-unique-ssa-ids", FLAG_SWITCH(mica_print_options, unique_ids), NULL, "Give no two values one number"},
    {"mlir-use-nameloc-as-prefix", FLAG_SWITCH(mica_print_options, location_names), NULL,
     "Call values by the names in their locations"},
    {"print-stable-ids", FLAG_SWITCH(mica_print_options, stable_ids), NULL,
     "Name values and blocks by ids that last across dumps"},
    {0},
};

mica_print_options printing_options(const mica_print_options *flagged, const workspace *work, FILE *file) {
  mica_print_options options = *flagged;
  options.elide = options.elide_above != UINT64_MAX;
  options.color = workspace_has_color(work, file);
  return options;
}
