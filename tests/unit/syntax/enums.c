// Enums with formats of their own, and cases that need quotes.
#include "dialect.h"

static const mica_enum_def enums[] = {
    {MICA_ENUM("s.dim", "."), .cases = "x, y, z", .format = "$value"},
    {MICA_ENUM("s.map", "."), .cases = "none, to = 1, from = 2", .separator = "|", .format = "$value"},
    {MICA_ENUM("s.capture", "."), .cases = "to, link", .format = "`(` $value `)`"},
    {MICA_ENUM("s.flags", "."), .cases = "A = 1, B = 2, C = 4, AB = 3", .separator = "|", .quotes_flags = true},
    {MICA_ENUM("s.image", "."), .cases = "2D, cube"},
    {0}};

TEST_IN_CONTEXT(an_enum_follows_its_format) {
  DEFINE(.enums = enums);
  reads_back("[#s<dim x>, #s<map to|from>, #s<map none>, #s<capture(link)>]");
  reads_as("[#s<dim \"y\">, #s<map from | to>]", "[#s<dim y>, #s<map to|from>]");
  ck_assert_ptr_eq(attr_of(context, "#s<dim z>"), mica_attr_enum(context, "s.dim", 2));
  refuses("#s<dim w>", "'w' is no case of 's.dim'");
  refuses("#s.dim<x>", "expected the name of a case");
}

// MLIR prints `gpu.thread_id  x` with two spaces too.
TEST_IN_CONTEXT(an_op_shows_what_follows_the_name_of_an_enum) {
  static const mica_op_def ops[] = {{MICA_OP("s.id", "."), .attributes = "dim: s.dim", .format = "$dim attr-dict"},
                                    {MICA_OP("s.all", "."),
                                     .attributes = "map?: s.map, bare: s.dim, full: s.dim, how?: s.capture",
                                     .format = "($map^)? enum($bare) qualified($full) ($how^)? attr-dict"},
                                    {0}};
  DEFINE(.enums = enums, .ops = ops);
  op_reads_as("s.id x", "s.id  x");
  op_reads_as("s.id #s<dim y>", "s.id  y");
  op_reads_back("s.all  to|from x #s<dim y> (to)");
  op_reads_back("s.all z #s<dim y>");
}

TEST_IN_CONTEXT(what_is_no_keyword_is_in_quotes) {
  DEFINE(.enums = enums);
  reads_back("[#s.flags<C>, #s.flags<\"A|C\">, #s.flags<AB>, #s.flags<\"\">, #s.image<\"2D\">, #s.image<cube>]");
  reads_as("[#s.flags<C|A>, #s.flags<\"C | A\">, #s.flags<>]",
           "[#s.flags<\"A|C\">, #s.flags<\"A|C\">, #s.flags<\"\">]");
  refuses("#s.flags<\"A|D\">", "'D' is no case of 's.flags'");
}

TEST_IN_CONTEXT(a_separator_that_cannot_be_read_gets_a_warning) {
  static const mica_enum_def wordy[] = {{MICA_ENUM("s.a", "."), .cases = "foo = 1, bar = 2", .separator = " or "}, {0}};
  DEFINE(.enums = wordy);
  reads_back("#s.a<foo>");
  expect_error(context, "warning: 's.a' may not read the flags that it prints");
}

TEST_IN_CONTEXT(the_format_of_an_enum_is_checked) {
  static const mica_enum_def faulty[] = {{MICA_ENUM("s.a", "."), .cases = "x", .format = "$valeu"},
                                         {MICA_ENUM("s.b", "."), .cases = "x", .format = "$value", .integer_width = 8},
                                         {0}};
  DEFINE(.enums = faulty);
  refuses("#s<a x>", "did you mean 'value'?");
  refuses("#s<b x>", "has no name for a format to follow");
}
