// flags: --allow-unregistered-dialect 
"t.use"() {a = dense_resource<blob> : tensor<2xi16>, b = dense_resource<"never set"> : tensor<?xi8>} : () -> ()
{-#
  dialect_resources: { builtin: { blob: "0x0200000001000200" } },
  external_resources: { tool: { on: true, "its note": "kept" }, idle: {} }
#-}
// ----- output -----
module {
  "t.use"() {a = dense_resource<blob> : tensor<2xi16>, b = dense_resource<"never set"> : tensor<?xi8>} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      blob: "0x0200000001000200"
    }
  },
  external_resources: {
    tool: {
      on: true,
      "its note": "kept"
    }
  }
#-}
