-- Uses the server as a person would, in a Neovim that has the manual's init.lua, and prints what it sees.
local function wait_for(condition)
  assert(vim.wait(30000, condition, 10), "timed out")
end

local function ask(method, line, column, more)
  vim.api.nvim_win_set_cursor(0, { line, column })
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 30000))
  return answer.result
end

local function drive()
  wait_for(function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  io.write(("%d:%d %s\n"):format(found.lnum, found.col, found.message))
  vim.api.nvim_buf_set_text(0, found.lnum, found.col, found.lnum, found.end_col, { "%x" })
  wait_for(function() return #vim.diagnostic.get(0) == 0 end)
  io.write(ask("hover", 3, 8).contents.value)
  vim.lsp.util.apply_workspace_edit(ask("rename", 3, 8, { newName = "total" }), "utf-16")
  vim.lsp.util.apply_text_edits(ask("formatting", 1, 0), vim.api.nvim_get_current_buf(), "utf-16")
  vim.cmd("silent write")
end

local is_done, reason = pcall(drive)
io.stderr:write(reason or "")
vim.cmd(is_done and "quitall!" or "cquit")
