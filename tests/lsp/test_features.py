"""What the server says about a text."""
from client import URI, place
from served import PROGRAM, ServedTest


class Diagnostics(ServedTest):
    def test_they_follow_edits(self):
        self.serve(PROGRAM)
        self.assertEqual(self.client.diagnostics(), [])
        self.client.edit(self.at("arith.|addi"), self.at("arith.addi|"), "adi")
        found, = self.client.diagnostics()
        self.assertEqual(found["range"], {"start": place(6, 9), "end": place(6, 18)})
        self.assertIn("arith.addi", found["message"])
        self.client.edit(place(6, 16), place(6, 16), "d")
        self.assertEqual(self.client.diagnostics(), [])

    def test_the_verifier_points_into_the_text_whatever_the_location(self):
        self.serve('func.func @f() -> i32 {\n  return loc(#far)\n}\n#far = loc("other.c":1:1)\n')
        self.assertEqual(self.error_lines(), [1])

    def test_a_note_is_related_information(self):
        self.serve("%a = arith.constant 1 : i32\n%a = arith.constant 2 : i32\n")
        note, = self.client.diagnostics()[0]["relatedInformation"]
        self.assertEqual(note["location"]["range"]["start"]["line"], 0)

    def test_parts_are_files_of_their_own_and_move_with_edits(self):
        part = 'func.func private @f(!llvm.struct<"s", ({})>)\n'
        self.serve("// -----\n".join([part.format("i32"), part.format("f32"), "oops\n", "oops\n"]))
        self.assertEqual(self.error_lines(), [4, 6])
        self.client.edit(place(0, 0), place(0, 0), "// ----------\n")
        self.assertEqual(self.error_lines(), [5, 7])


class Names(ServedTest):
    def test_each_use_leads_to_its_definition(self):
        self.serve(PROGRAM)
        for use, definition in [("addi %|x", "@twice(|%x"), ("extended %x|", "@main(|%x"), ("n |%late", "|%late ="),
                                ("(%pa|ir#0", "|%pair:2"), ("br ^de|fine", "|^define:"), ("apply #m|ap", "|#map ="),
                                (": !re|al", "|!real ="), ("call @tw|ice", "func |@twice"),
                                ("= @in|ner", "module |@inner"), ("::@tw|ice", "private |@twice")]:
            with self.subTest(use):
                self.assertEqual(self.ask("definition", use)["range"]["start"], self.at(definition))
        self.assertIsNone(self.ask("definition", "arith.ad|di"))

    def test_references_include_repeated_attributes(self):
        self.serve(PROGRAM)
        for wanted, lines in [(True, [5, 16, 16, 17, 17]), (False, [16, 16, 17, 17])]:
            found = self.ask("references", "func @tw|ice", context={"includeDeclaration": wanted})
            self.assertEqual([each["range"]["start"]["line"] for each in found], lines)
        self.assertEqual(len(self.ask("documentHighlight", "%la|te")), 3)

    def test_names_are_known_around_a_half_typed_op(self):
        self.serve(PROGRAM.replace("%sum = ", "%half = arith.muli %x,\n  %sum = ").replace("n %sum", "n %sum, %half"))
        self.assertEqual(self.error_lines(), [7])
        for use, definition in [("n %s|um", "|%sum ="), (", %ha|lf", "|%half ="), ("call @tw|ice", "func |@twice")]:
            self.assertEqual(self.ask("definition", use)["range"]["start"], self.at(definition))

    def test_symbols_nest(self):
        def outline(symbols):
            return [(each["name"], each["kind"], outline(each["children"])) for each in symbols]
        self.serve(PROGRAM + "// -----\nmemref.global @data : memref<f32>\n")
        self.assertEqual(outline(self.ask("documentSymbol")), [
            ("@inner", 2, [("@twice", 12, [])]), ("@twice", 12, []), ("@main", 12, []), ("@data", 13, [])])

    def test_hover_gives_types_definitions_and_the_reference(self):
        self.serve(PROGRAM + "func.func private @p(!llvm.ptr)\n")
        for marked, wanted in [("return %s|um", "%sum : i32"), ("(%pa|ir", "%pair : i32, i1"),
                               ("call @t|wice", "@twice : (i32) -> i32"), ("apply #|map", "(d0 + 1)"),
                               ("= ca|ll", "### `func.call`"), ("!llvm.p|tr", "### `!llvm.ptr`")]:
            self.assertIn(wanted, self.ask("hover", marked)["contents"]["value"])
        self.assertIn(self.ask("hover", "arith.ad|di")["contents"]["value"], self.output("mica doc arith"))
        self.assertIsNone(self.ask("hover", "in|dex"))

    def test_a_vast_type_is_cut_short(self):
        aliases = "".join(f"!t{i + 1} = tuple<!t{i}, !t{i}>\n" for i in range(16))
        self.serve(f"!t0 = i8\n{aliases}func.func private @f(!t16)\n")
        detail = self.ask("documentSymbol")[0]["detail"]
        self.assertEqual((detail[:13], detail[1000:]), ("(tuple<tuple<", " ..."))

    def labels(self, typed):
        self.open(PROGRAM.replace("  cf.br ^use", f"  {typed}\n  cf.br ^use"))
        return [item["label"] for item in self.ask("completion", f"{typed}|\n  cf.br ^use")["items"]]

    def test_completion_offers_what_is_in_scope(self):
        self.serve("")
        self.assertEqual(self.labels("%y = arith.addi %"), ["%y", "%more", "%late", "%pair", "%next", "%r", "%i", "%x"])
        self.assertEqual(self.labels("cf.br ^"), ["^define", "^use"])
        self.assertEqual(self.labels("call @"), ["@main", "@twice", "@inner"])
        self.assertEqual(self.labels("return {a = @inner::@"), ["@twice"])
        self.assertEqual(self.labels("return {a = @nothing::@"), [])
        self.assertEqual(self.labels("%y = arith.addi %x, %x : ind"), ["index"])
        self.assertEqual(self.labels("%y = affine.apply #map")[0], "#map")
        self.assertIn("!llvm.ptr", self.labels("%y = llvm.mlir.zero : !ll"))
        self.assertIn("arith.muli", self.labels("%y = muli"))
        self.assertIn("arith.muli", self.labels('%y = "arith.'))
        self.assertEqual(self.labels("// arith."), [])

    def test_a_dialect_file_and_a_plugin_are_served(self):
        self.write("toy.dialect",
                   "mica-dialect 1\n\ndialect toy: Toys.\n\nop toy.nap: Takes a nap.\n  format attr-dict\n")
        plugin = f"{self.environment['BUILD']}/lib/bits.so"
        self.serve("toy.nap\nbits.rot", f"--dialect-file={self.folder}/toy.dialect", f"--load-dialect-plugin={plugin}")
        self.assertEqual(self.error_lines(), [1])
        self.assertIn("Takes a nap.", self.ask("hover", "toy.n|ap")["contents"]["value"])
        self.assertIn("bits.rotl", [item["label"] for item in self.ask("completion", "bits.rot|")["items"]])

    def test_colours(self):
        self.serve('// é😀\n%a = "a.b"() {n = 2} : () -> tensor<4xf32>\n"a.c"(%a) : (tensor<4xf32>) -> ()',
                   "--allow-unregistered-dialect")
        kinds = self.client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
        data = self.ask("semanticTokens/full")["data"]
        self.assertEqual([(*data[i:i + 3], kinds[data[i + 3]], data[i + 4]) for i in range(0, 50, 5)], [
            (0, 0, 6, "comment", 0), (1, 0, 2, "variable", 1), (0, 5, 5, "keyword", 0), (0, 9, 1, "property", 0),
            (0, 4, 1, "number", 0), (0, 11, 6, "type", 0), (0, 7, 1, "number", 0), (0, 2, 3, "type", 0),
            (1, 0, 5, "keyword", 0), (0, 6, 2, "variable", 0)])
        last_line = self.ask("semanticTokens/range", range={"start": place(2, 0), "end": place(3, 0)})["data"]
        self.assertEqual(last_line, [2, *data[41:]])


class Edits(ServedTest):
    def renamed(self, marked, name):
        return self.applied(self.ask("rename", marked, newName=name)["changes"][URI])

    def test_rename_changes_one_name_everywhere(self):
        self.serve(PROGRAM)
        self.assertEqual(self.renamed("%la|te", "early"), PROGRAM.replace("%late", "%early"))
        self.assertEqual(self.renamed("%s|um", "%late"), PROGRAM.replace("%sum", "%late"))
        self.assertEqual(self.renamed("^u|se", "^end"), PROGRAM.replace("^use", "^end"))
        self.assertEqual(self.renamed("#m|ap", "step"), PROGRAM.replace("#map", "#step"))
        self.assertEqual(self.renamed("::@tw|ice", "a b"),
                         PROGRAM.replace("::@twice", '::@"a b"').replace("private @twice", 'private @"a b"'))
        self.assertEqual(self.ask("prepareRename", "%s|um"), {"start": self.at("%|sum"), "end": self.at("%sum|")})

    def test_rename_reaches_the_generic_form(self):
        self.serve('"func.func"() <{function_type = () -> (), sym_name = "f"}> ({\n'
                   '  "func.call"() <{callee = @f}> : () -> ()\n  "func.return"() : () -> ()\n}) : () -> ()\n')
        self.assertEqual(self.renamed("@|f", "g"), self.text.replace('"f"', '"g"').replace("@f", "@g"))

    def test_rename_declines_what_would_change_the_meaning(self):
        self.serve(PROGRAM, "--allow-unregistered-dialect")
        for marked, name, reason in [("%s|um", "x", "taken"), ("@m|ain", "twice", "taken"),
                                     ("^u|se", "define", "taken"), ("#m|ap", "a.b", "cannot stand"),
                                     ("%s|um", "a b", "letters"), ("%s|um", "", "empty"),
                                     ("arith.a|ddi", "x", "no value")]:
            self.assertIn(reason, self.refusal("rename", marked, newName=name))
        self.open(PROGRAM + "oops")
        self.assertIn("errors", self.refusal("rename", "@m|ain", newName="start"))

    def test_rename_leaves_no_use_of_a_symbol_behind(self):
        self.serve("", "--allow-unregistered-dialect")
        caller = 'module { func.func @f() { "func.call"() {callee = #c} : () -> () return } }'
        for text, reason in [('func.func private @f() attributes {c = #a.d<@f>}', "cannot tell"),
                             ("module attributes {a.entry = @f} { func.func private @f() }", "cannot tell"),
                             ("irdl.dialect @d { irdl.type @f irdl.operation @o { irdl.base @d::@f } }", "cannot tell"),
                             (f"#c = @f {caller}", "cannot tell"),
                             (f"#c = @f func.func private @f() {caller}", "new error")]:
            with self.subTest(text):
                self.open(text)
                self.assertIn(reason, self.refusal("rename", "type @|f" if "irdl" in text else "@|f(", newName="g"))

    def test_rename_leaves_what_only_looks_like_the_name(self):
        self.serve('func.func private @d(%x: i8) attributes {a = {sym_name = "d"}}\nfunc.func @f(%x: i1) { return }')
        self.assertEqual(self.renamed("%|x: i1", "y"), self.text.replace("%x: i1", "%y: i1"))
        self.assertEqual(self.renamed("@|d", "e"), self.text.replace("@d", "@e"))
        self.open('"func.func"() <{function_type = () -> (), sym_name = "f" : none}> ({}) : () -> ()')
        self.assertIn("no value", self.refusal("rename", '"|f" :', newName="g"))

    def formatted(self, text):
        self.open(text)
        return self.applied(self.ask("formatting"))

    def test_formatting_indents_as_the_printer_does(self):
        self.serve("")
        printed = self.output("mica-opt", PROGRAM)
        self.assertEqual(self.formatted("".join(f"\t{line.strip()}  \n" for line in printed.splitlines())), printed)
        self.open(printed)
        self.assertEqual(self.ask("formatting"), [])

    def test_formatting_keeps_comments_opaque_text_and_broken_parts(self):
        self.serve("", "--allow-unregistered-dialect")
        self.assertEqual(
            self.formatted('module {\r\n// margin\n // own line \n"a.b"() {c = #a.d<1  \n 2>} // after\n'
                           '    : () -> ()\n     // last\n }\n// -----\n   oops  \n'),
            'module {\r\n// margin\n  // own line\n  "a.b"() {c = #a.d<1  \n 2>} // after\n'
            '      : () -> ()\n  // last\n}\n// -----\n   oops  \n')
        self.open('module {\n"a.b"() {c = "1\r2"} : () -> ()\n}')
        self.assertEqual([edit["range"]["start"] for edit in self.ask("formatting")], [place(1, 0)])
        self.open("  oops")
        self.assertIn("errors", self.refusal("formatting", "|oops"))
