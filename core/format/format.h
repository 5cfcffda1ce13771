// An `assemblyFormat`, compiled: one flat list of elements, which parser/ and printer/ each interpret.
//
// Whatever does not depend on the op at hand is decided here, once: spaces, how each attribute is spelled, what the
// attribute dictionary leaves out. An element's children follow it in the list, and `element_next` steps over them.
#ifndef MICA_FORMAT_FORMAT_H
#define MICA_FORMAT_FORMAT_H

#include "attr/storage.h"
#include "definition/op_kind.h"

typedef enum element_kind {
  ELEMENT_LITERAL, // `token`
  ELEMENT_SPACE,   // Nothing to parse.
  ELEMENT_NEWLINE, // Likewise.

  // These four stand for one `field`, or with none for all that the op has of `role`. Values are separated by commas,
  // each group of a `name**` field is in parentheses, and an index list has its constants among its operands.
  ELEMENT_OPERANDS,
  ELEMENT_TYPES, // Of operands or results. `style` may be STYLE_STRIPPED.
  ELEMENT_REGIONS,
  ELEMENT_SUCCESSORS,

  ELEMENT_FUNCTION_TYPE, // Two children, both ELEMENT_TYPES: the inputs and the results.
  ELEMENT_ATTR,      // An op's attribute or a schema's parameter: `field`, in `style`, which for a list is that of each
                     // item.
  ELEMENT_UNIT,      // The unit attribute `field`. It has no text: the parser sets it on getting here.
  ELEMENT_ATTR_DICT, // Printed with its own space. See `has_keyword`.
  ELEMENT_PROP_DICT, // `<{...}>`, if there is any property to show. Printed with its own space.

  // Both have two children: an ELEMENT_ATTR that is an affine map, and the ELEMENT_OPERANDS that are its inputs.
  ELEMENT_AFFINE_EXPRS, // `%i + symbol(%n), 0`
  ELEMENT_AFFINE_APPLY, // `#map(%i)[%n]`. The attribute may also be a set.

  // Calls `directive` with `arguments`. Its children, one for each argument, only say what it covers.
  ELEMENT_CUSTOM,

  // `(then)? : (else)`. The first `then_length` elements after it are one branch, and the rest of its length the other.
  // The parser takes the first branch if that branch's first element, white space aside, is next in the input. The
  // printer takes it if `anchor` is present, or with `is_inverted` absent.
  ELEMENT_OPTIONAL,
  // Its children are clauses, which are read in any order and at most once each.
  ELEMENT_OILIST,
  // Its first child is a literal, which announces it. It is printed if any of the others is present.
  ELEMENT_CLAUSE,

  // Only for types and attributes. The children of both are ELEMENT_ATTRs, written with commas between; one that is
  // optional or has a default may be left out.
  ELEMENT_PARAMS,
  ELEMENT_STRUCT, // Each as `name = value`, read in any order.
} element_kind;

typedef enum element_style {
  STYLE_FULL,         // As it is written anywhere.
  STYLE_WITHOUT_TYPE, // With no `: type`, since that can only be `type`.
  STYLE_SYMBOL_NAME,  // A string, as `@name`.
  STYLE_KEYWORD,      // A string, with no quotes if it is one word.
  STYLE_DIMENSIONS,   // `4x?x`, and for a parameter that is absent `*x`.
  STYLE_ENUM_CASE,    // A case of the enum `name`, or its flags, as bare words. A string is read too.
  STYLE_ENUM_ANGLED,  // The same in angle brackets. The full form is read too.
  STYLE_STRIPPED, // The dialect's type or attribute `name`, without its `!name` or `#name`. The full form is read too.
  STYLE_DENSE_ARRAY, // `[1, 2]`, a dense array with elements of `type`. The full form is read too.
} element_style;

// Any literal's `text` can be read this far, so that the printer copies it in one move.
enum { LITERAL_PADDING = 32 };

typedef struct format_element {
  uint8_t kind;      // An `element_kind`.
  uint8_t style;     // An `element_style`.
  uint8_t role;      // A `field_role`.
  bool space_before; // For a literal, the space is part of `text` instead.
  bool has_keyword;  // `attr-dict-with-keyword`
  bool is_inverted;
  bool is_glued;     // A literal or number whose token goes on into the next element, as in `4xi8`.
  bool is_closed;    // No comma of the format can follow it, so one that does is its own.
  bool keeps_name;   // A stripped attribute that may be absent, and whose body could be what comes next instead.
  bool is_reference; // An argument in `ref(...)`, which an earlier element has read.
  uint32_t length;   // Itself and all its descendants.
  uint32_t then_length;
  // Where `field` starts among the op's values of its role, or NO_FIELD if it or a field before it varies.
  int32_t position;
  const field *field;
  union {
    struct {
      mica_str token; // With a zero after it.
      mica_str text;  // What is printed.
    };
    struct {
      const mica_type *type;
      const char *name;                 // With its dialect: "arith.overflow".
      const struct attr_schema *schema; // What `name` names.
    };
    struct {
      const mica_directive_def *directive;
      const char *const *arguments; // A field's name for each, or "attr-dict" and the like. Ends with NULL.
    };
    const struct format_element *anchor;
  };
} format_element;

typedef struct format {
  const format_element *elements, *end;
  // For each attribute field: whether the format shows or implies it, so that the dictionaries leave it out.
  const bool *is_shown;
  bool has_prop_dict;    // Properties go there, and not in the attribute dictionary.
  bool has_all_operands; // `operands` is used, so the fields' lengths follow from the count.
  bool shows_all_properties;
  const field *trailing_type; // An attribute's parameter `type`, if it is not shown and so follows as `: type`.
} format;

static inline const format_element *element_next(const format_element *element) {
  return element + element->length;
}

// The element whose first token announces a stripped type or attribute, or NULL if there is none to go by.
const format_element *format_opener(const struct attr_schema *schema);

// Each compiles a format into the context's lasting arena, or returns NULL after a diagnostic that names the table.

// Compiles `kind->def.format`. The rest of the kind must be complete.
const format *format_compile_op(const mica_op_kind *kind);
// Compiles the format of a type, attribute or enum. A NULL `text` stands for the parameters in angle brackets.
const format *format_compile_attr(const struct attr_schema *schema, const char *text, const field_list *parameters);

#endif
