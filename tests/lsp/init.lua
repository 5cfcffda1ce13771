vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.mlir",
  callback = function(event)
    local start = vim.lsp.start or vim.lsp.start_client
    vim.lsp.buf_attach_client(event.buf, start({ name = "mica", cmd = { "mica", "lsp" } }))
  end,
})
