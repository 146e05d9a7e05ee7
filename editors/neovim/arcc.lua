-- For Neovim 0.9 and later. Put this file in ~/.config/nvim/plugin/.
vim.filetype.add({
  extension = { storyarc = "arcturus", granule = "arcturus", prelude = "arcturus", zil = "zil" },
})

vim.api.nvim_create_autocmd("FileType", {
  pattern = { "arcturus", "zil" },
  callback = function(event)
    vim.bo.commentstring = event.match == "zil" and ';"%s"' or "// %s"
    -- The server finds each file's story itself, so one serves them all.
    vim.lsp.start({ name = "arcc", cmd = { "arcc", "lsp" } })
  end,
})
