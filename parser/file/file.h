// Whole readings of text, and the steps that reading bytecode shares with them. The public calls that read a file take
// either form, so they are in bytecode/.
#ifndef MICA_FILE_FILE_H
#define MICA_FILE_FILE_H

#include <mica/memory.h>
#include <mica/reading.h>

// The most bytes that an alias, or an attribute in bytecode, may stand for, beyond the size of its file.
enum { EXPANSION_LIMIT = 256 << 20 };

// Reads a file of text into a detached op. NULL after a diagnostic.
mica_op *parse_file(mica_context *context, const mica_source *source, const mica_reading_options *options);
// Reads one type or attribute. `distincts`, which may be NULL, gives a distinct attribute for its number plus one.
const mica_attr *parse_lone(mica_context *context, mica_str text, bool is_type, mica_map *distincts);

// The op that stands for the detached block of a file's ops: its one op, or else a module at `loc`. NULL after a
// diagnostic, with the block as it was.
mica_op *root_of_file(mica_block *block, bool implies_module, mica_loc loc);
// Such an attribute is written out once, however often others hold it.
bool attr_prints_as_alias(const mica_attr *attr);

#endif
