# `mica lsp`, driven by a small client and by Neovim.
mica_add_python_tests(lsp)
