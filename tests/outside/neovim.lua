-- Uses the editor's own commands, as an author would.

local function await(what, condition)
  assert(vim.wait(30000, condition, 20), "timed out: " .. what)
end

local function file_name()
  return vim.fs.basename(vim.api.nvim_buf_get_name(0))
end

vim.cmd("filetype on")
vim.cmd.edit("cellar.storyarc")
await("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)
assert(#found == 1 and found[1].message:find("did you mean `lamp`"), vim.inspect(found))
assert(vim.fn.getline(5):sub(found[1].col + 1, found[1].end_col) == "lmap", vim.inspect(found))

vim.api.nvim_win_set_cursor(0, { 5, found[1].col })
vim.lsp.buf.code_action({ apply = true })
await("the quick fix", function() return #vim.diagnostic.get(0) == 0 end)

vim.api.nvim_win_set_cursor(0, { 3, 7 })
local place = vim.lsp.util.make_position_params(0, "utf-16")
local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/completion", place, 30000))
local labels = vim.tbl_map(function(item) return item.label end, reply.result)
assert(vim.deep_equal(labels, { "cellar", "hall", "block" }), vim.inspect(labels))

vim.api.nvim_win_set_cursor(0, { 5, found[1].col })
vim.lsp.buf.definition()
await("the definition", function() return file_name() == "game.storyarc" end)
assert(vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 5, 6 }))

await("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.lsp.buf.rename("lantern")
await("the rename", function() return vim.fn.getline(5) == "thing lantern in hall" end)
vim.cmd.wall()

vim.fn.append("$", { "on sing", "    gain(lantern)" })
vim.api.nvim_win_set_cursor(0, { 9, 5 })
vim.lsp.buf.definition()
await("Cosmos", function() return file_name():find("%.prelude$") ~= nil end)
assert(vim.api.nvim_get_current_line():find("^block gain%(") and vim.bo.readonly)
