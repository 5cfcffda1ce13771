// The pieces of the grammar of constraints. One that reads returns NULL after a diagnostic.
#ifndef MICA_DEFINITION_CONSTRAINT_SYNTAX_H
#define MICA_DEFINITION_CONSTRAINT_SYNTAX_H

#include "definition/constraint_tree.h"
#include "definition/reader.h"

// Reads what stands between `|` and `&`.
typedef constraint *(*operand_reader)(table_reader *reader);

constraint *syntax_node(const table_reader *reader, constraint_form form, const constraint *inner,
                        const constraint *other);
constraint *syntax_alternatives(table_reader *reader, operand_reader read_operand);
// The same, and then a closing bracket.
constraint *syntax_enclosed(table_reader *reader, operand_reader read_operand, char closing);
// After the `@`.
constraint *syntax_predicate(table_reader *reader, operand_reader read_operand);
constraint *syntax_schema(const table_reader *reader, name_space space, mica_str name);
// Whether `word` names a measure such as `rank` and a parenthesis is next, which this then takes.
bool syntax_opens_measure(table_reader *reader, mica_str word);
constraint *syntax_measure(table_reader *reader, mica_str word);

constraint *syntax_type_operand(table_reader *reader);
// A built-in node of the lattice.
constraint *syntax_lattice_node(const table_reader *reader, const char *id);
// Any node of the lattice or an integer type, or quietly NULL.
constraint *syntax_named_type(const table_reader *reader, mica_str word);

#endif
