// A dialect of digital circuits: modules with named ports, instances of them, wires, registers, arrays and structs.
#ifndef HARDWARE_H
#define HARDWARE_H

#include <mica/core.h>

// The parts of the dialect, each in the file of its name.
extern const mica_dialect_def hw_aggregates, hw_modules, hw_signals, hw_flatten;

// The members of a struct. Any other type has none.
size_t hw_member_count(const mica_type *type);
const mica_attr *hw_member_name(const mica_type *type, size_t index);
const mica_type *hw_member_type(const mica_type *type, size_t index);

// `outer.inner`
const mica_attr *hw_join_names(const mica_attr *outer, const mica_attr *inner);
// A port, wire or register is called what its value is, unless a string says otherwise: `%y_z "y z"`.
const mica_attr *hw_parse_name(mica_parser *parser, mica_str value_name);
void hw_print_name(mica_printer *printer, const mica_value *value, const mica_attr *name);

// The types of the ports of a module or an instance, as a function's.
const mica_type *hw_signature(const mica_op *op);
// A name that two ports of a module or an instance have, or NULL.
const mica_attr *hw_repeated_port(const mica_op *op);

// The syntax of a module, and of the ports of an instance.
bool hw_parse_module(mica_parser *parser);
void hw_print_module(mica_printer *printer, const mica_op *op);
bool hw_parse_connections(mica_parser *parser, const char *const *fields, void *user_data);
void hw_print_connections(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data);

#endif
