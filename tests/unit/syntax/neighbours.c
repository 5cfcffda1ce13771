// A format reads what it prints, or else it gets a warning.
#include "dialect.h"

TEST_IN_CONTEXT(a_literal_may_touch_what_follows_it) {
  static const mica_attr_def types[] = {
      {MICA_TYPE("s.row", "."), .parameters = "n: i64, of: type", .format = "`<` $n `` `x` `` $of `>`"},
      {MICA_TYPE("s.grid", "."), .parameters = "m: i64, n?: i64", .format = "`<` `v` `` $m (`` `x` `` $n^)? `-` `>`"},
      {0}};
  static const mica_op_def ops[] = {{MICA_OP("s.op", "."), .results = "r: any", .attributes = "n: i32, m?: i32",
                                     .format = "(`by` `` $m^)? `of` $n `` `x` `` type($r) attr-dict"},
                                    {0}};
  ck_assert(mica_dialect_check(DEFINE(.types = types, .ops = ops)));
  reads_back("[!s.row<4xi8>, !s.row<0xf32>, !s.row<0xbf16>, !s.row<1x!s.row<2xindex>>]");
  reads_back("[!s.grid<v0x4 ->, !s.grid<v12 ->]");
  reads_as("[!s.row<4 x i8>, !s.row<0x10 x i8>]", "[!s.row<4xi8>, !s.row<16xi8>]");
  op_reads_back("%0 = s.op by2 of 0xf32");
}

TEST_IN_CONTEXT(a_token_is_cut_short_only_where_it_must_be) {
  static const mica_attr_def types[] = {
      {MICA_TYPE("s.a", "."), .parameters = "m?: i64, n: i64", .format = "`<` (`-` `` $m^)? `->` $n `` `k` `>`"}, {0}};
  ck_assert(mica_dialect_check(DEFINE(.types = types)));
  reads_as("[!s.a<-> 0x10k>, !s.a<-1 -> 2k>]", "[!s.a< -> 16k>, !s.a<-1 -> 2k>]");
}

typedef struct sample {
  const char *fields, *format;
  const char *warning; // Empty if there must be none.
} sample;

static const sample OF_TYPES[] = {
    {"of: type, n: i64", "`<` $of `` `x` `` $n `>`", "`x` can run together with $of"},
    {"a: i64, b: i64", "`<` $a `` $b `>`", "$b can run together with $a"},
    {"a: keyword, b?: string, c: i64", "`<` $a (`` $b^)? `` $c `>`", "$c can run together with $a"},
    {"of: type, n: i64", "`<` $of `<` $n `>` `>`", "`<` can run together with $of"},
    {"a?: i64, b: i64", "`<` $a $b `>`", "$b can be taken for $a"},
    {"a?: i64, b: i64", NULL, "$b can be taken for $a"},
    {"a*: type, b: type", NULL, "$b can be taken for $a"},
    {"a?: i64, b?: string", "`<` `k` (`,` $a^)? (`,` $b^)? `>`", "`,` can be taken for `,`"},
    {"a?: i64", "`<` (`by` `` $a^)? `bytes` `>`", "`bytes` can be taken for `by`"},
    {"a?: keyword", "`<` ($a^)? `end` `>`", "`end` can be taken for $a"},
    {"a?: type", "`<` ($a^)? `index` `>`", "`index` can be taken for $a"},
    {"a*: i64, b: i32", "`<` $a `,` $b `>`", "`,` can be read as part of $a"},
    {"a: any, b: type", "`<` $a `:` $b `>`", "`:` can be read as part of $a"},
    {"a: i32, b: i32", "`<` struct($a) `,` $b `>`", "`,` can be read as part of 'struct'"},
    {"a?: string, b: i64", NULL, ""},
    {"a?: type", "`<` ($a^)? `end` `>`", ""},
    {"a*: i64, b: type", "`<` $a `,` $b `>`", ""},
    {"a: string, b: i64", "`<` $a `` $b `>`", ""},
    {"a?: i64, b: i64", "`<` (`from` $a^)? $b `>`", ""},
};

static const sample OF_OPS[] = {
    {"a*: i1, b: i1", "$a `,` $b attr-dict", "`,` can be read as part of $a"},
    {"a?: i1, b: i1", "$a $b attr-dict", "$b can be taken for $a"},
    {"a: i1", "$a `` `x` attr-dict", "`x` can run together with $a"},
    {"a: i1", "attr-dict `{` $a `}`", "`{` can be taken for 'attr-dict'"},
    {"a?: i1, b: i1", "oilist(`in` $a) `in` $b attr-dict", "`in` can be taken for `in`"},
    {"a*: any, b: i1", "($a^ `:` type($a))? `(` $b `)` attr-dict", ""},
    {"a?: any, b: i1", "oilist(`in` $a `:` type($a)) `(` $b `)` attr-dict", ""},
};

static void expect_verdict(const sample *each, bool is_op) {
  mica_context *context = mica_context_create(NULL);
  const mica_attr_def types[] = {{MICA_TYPE("s.it", "."), .parameters = each->fields, .format = each->format}, {0}};
  const mica_op_def ops[] = {{MICA_OP("s.it", "."), .operands = each->fields, .format = each->format}, {0}};
  ck_assert_msg(mica_dialect_check(is_op ? DEFINE(.ops = ops) : DEFINE(.types = types)), "%s",
                take_diagnostics(context));
  const char *found = take_diagnostics(context);
  if (*each->warning) {
    ck_assert_contains(found, "warning: the format of 's.it' may not read what it prints: ");
    ck_assert_contains(found, each->warning);
  } else {
    ck_assert_str_eq(found, "");
  }
  mica_context_destroy(context);
}

TEST(neighbours_that_can_be_misread_get_a_warning) {
  for (size_t i = 0; i < MICA_COUNT(OF_TYPES); i++)
    expect_verdict(&OF_TYPES[i], false);
  for (size_t i = 0; i < MICA_COUNT(OF_OPS); i++)
    expect_verdict(&OF_OPS[i], true);
}
