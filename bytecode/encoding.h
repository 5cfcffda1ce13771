// The numbers that MLIR's bytecode assigns.
//
// A file is the magic bytes, a version, the name of its producer, and then sections in any order. All but the section
// of ops are tables, which ops and other tables refer to by index. Nearly every number is a prefix varint: the zeros at
// the low end of its first byte count the bytes that follow. A number "with a flag" has that in its lowest bit.
#ifndef MICA_BYTECODE_ENCODING_H
#define MICA_BYTECODE_ENCODING_H

#include <mica/bytecode.h>

// The version that brought each feature.
enum {
  SINCE_DIALECT_VERSIONS = 1,
  SINCE_NESTED_SECTIONS = 2, // The regions of an isolated op are a section of their own.
  SINCE_USE_ORDERS = 3,
  SINCE_OPTIONAL_LOCS = 4, // Of block arguments. It also brought the count of op names.
  SINCE_PROPERTIES = 5,
  SINCE_SPARSE_SEGMENTS = 6,
};

typedef enum section_id {
  SECTION_STRINGS,
  SECTION_DIALECTS,    // The names of dialects and of ops.
  SECTION_ENTRIES,     // Attributes and then types, with nothing between them.
  SECTION_ENTRY_SIZES, // The dialect and size of each of those.
  SECTION_OPS,
  SECTION_RESOURCES,
  SECTION_RESOURCE_SIZES,
  SECTION_DIALECT_VERSION, // Only inside the section of dialects.
  SECTION_PROPERTIES,
  SECTION_COUNT,
} section_id;

enum { SECTION_IS_ALIGNED = 0x80, PADDING_BYTE = 0xCB };

// The parts that follow an op's location.
enum {
  OP_HAS_ATTRS = 1,
  OP_HAS_RESULTS = 2,
  OP_HAS_OPERANDS = 4,
  OP_HAS_SUCCESSORS = 8,
  OP_HAS_REGIONS = 16,
  OP_HAS_USE_ORDERS = 32,
  OP_HAS_PROPERTIES = 64,
};

typedef enum resource_kind { RESOURCE_BLOB, RESOURCE_BOOL, RESOURCE_STRING } resource_kind;

// What an entry of the builtin dialect opens with.

typedef enum attr_code {
  CODE_ARRAY,
  CODE_DICTIONARY,
  CODE_STRING,
  CODE_TYPED_STRING,
  CODE_FLAT_SYMBOL_REF,
  CODE_SYMBOL_REF,
  CODE_TYPE,
  CODE_UNIT,
  CODE_INTEGER,
  CODE_FLOAT,
  CODE_CALL_SITE_LOC,
  CODE_FILE_LOC,
  CODE_FUSED_LOC,
  CODE_LABELLED_FUSED_LOC,
  CODE_NAME_LOC,
  CODE_UNKNOWN_LOC,
  CODE_DENSE_RESOURCE,
  CODE_DENSE_ARRAY,
  CODE_DENSE,
  CODE_DENSE_STRINGS,
  CODE_SPARSE,
  CODE_DISTINCT,
  CODE_SPAN_LOC,
} attr_code;

typedef enum type_code {
  CODE_INTEGER_TYPE,
  CODE_INDEX,
  CODE_FUNCTION,
  CODE_BF16,
  CODE_F16,
  CODE_F32,
  CODE_F64,
  CODE_F80,
  CODE_F128,
  CODE_COMPLEX,
  CODE_MEMREF,
  CODE_MEMREF_IN_SPACE,
  CODE_NONE,
  CODE_TENSOR,
  CODE_ENCODED_TENSOR,
  CODE_TUPLE,
  CODE_UNRANKED_MEMREF,
  CODE_UNRANKED_MEMREF_IN_SPACE,
  CODE_UNRANKED_TENSOR,
  CODE_VECTOR,
  CODE_SCALABLE_VECTOR,
} type_code;

// The formats of the codes from CODE_BF16 to CODE_F128. Any other is stored as text.
static const mica_float_format CODED_FLOATS[] = {MICA_FLOAT_BF16, MICA_FLOAT_F16, MICA_FLOAT_F32,
                                                 MICA_FLOAT_F64,  MICA_FLOAT_F80, MICA_FLOAT_F128};

// Each entry that is text numbers its distinct attributes afresh, so MLIR loses the ones that two entries share. Mica
// numbers each as this plus the index of the attribute's own entry, which to MLIR is a number like any other.
#define FIRST_SHARED_DISTINCT ((uint64_t)1 << 32)

// A constant of this many bytes is left where it is: in the file by the reader, and in the pool by the writer.
enum { LARGE_CONSTANT = 64 << 10 };

#endif
